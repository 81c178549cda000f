/* Runs the client example against a server on loopback, whose part each test plays. */
#define _DEFAULT_SOURCE

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "suite.h"

static struct sockaddr_in address;
static int listener, peer, keyboard;
static pid_t client;
static FILE *screen;

static int keep_from_client(int fd) {
    ck_assert_int_ge(fd, 0);
    ck_assert_int_eq(fcntl(fd, F_SETFD, FD_CLOEXEC), 0);
    return fd;
}

/* A stopped server stays bound, so that its port refuses the client and goes to nobody else. */
static void bind_server(void) {
    socklen_t size = sizeof address;
    listener = keep_from_client(socket(AF_INET, SOCK_STREAM, 0));
    ck_assert_int_eq(setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    ck_assert_int_eq(bind(listener, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(getsockname(listener, (struct sockaddr *)&address, &size), 0);
}

static void start_server(void) {
    ck_assert_int_eq(listen(listener, 4), 0);
}

static void stop_server(void) {
    close(listener);
    bind_server();
    close(peer);
}

static void say(const char *text) {
    ck_assert_int_eq(send(peer, text, strlen(text), MSG_NOSIGNAL), (ssize_t)strlen(text));
}

static void accept_and_say(const char *text) {
    struct pollfd fds[] = {{.fd = listener, .events = POLLIN}, {.fd = fileno(screen)}};
    ck_assert_msg(poll(fds, 2, -1) > 0 && fds[0].revents, "the client ended before it dialled");
    peer = keep_from_client(accept(listener, NULL, NULL));
    say(text);
}

static void reset_on_close(void) {
    struct linger at_once = {.l_onoff = 1};
    ck_assert_int_eq(setsockopt(peer, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once), 0);
}

static void pause_for(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static void start_client(const char *program, const char *first_delay, const char *heartbeat) {
    address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    bind_server();
    char path[4096], port[8];
    const char *build = getenv("HPSM_BUILD");
    snprintf(path, sizeof path, "%s/%s", build ? build : ".", program);
    snprintf(port, sizeof port, "%u", (unsigned)ntohs(address.sin_port));
    int in[2], out[2];
    ck_assert(pipe(in) == 0 && pipe(out) == 0);
    keyboard = keep_from_client(in[1]);
    screen = fdopen(keep_from_client(out[0]), "r");
    client = fork();
    if (client == 0) {
        signal(SIGPIPE, SIG_DFL);
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        execl(path, path, "127.0.0.1", port, first_delay, heartbeat, (char *)NULL);
        _exit(127);
    }
    ck_assert_int_gt(client, 0);
    close(in[0]);
    close(out[1]);
}

/* Reads on to the first line that starts with `start`. */
static const char *await(const char *start) {
    static char line[512];
    do
        ck_assert_msg(fgets(line, sizeof line, screen), "the client ended before \"%s\"", start);
    while (strncmp(line, start, strlen(start)) != 0);
    return line;
}

static void await_loss(const char *why) {
    const char *line = await("reconnecting");
    ck_assert_msg(strstr(line, why), "expected \"%s\" in: %s", why, line);
}

static void connect_client(const char *first_delay, const char *heartbeat) {
    start_client("demo/examples/client", first_delay, heartbeat);
    await_loss("refused");
    start_server();
    ck_assert_int_eq(write(keyboard, "\n", 1), 1);
    accept_and_say("hello\n");
    await("connected");
}

static void expect_exit(int expected) {
    int status;
    close(keyboard);
    ck_assert_int_eq(waitpid(client, &status, 0), client);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == expected, "wait status %d", status);
    fclose(screen);
    close(peer);
    close(listener);
}

static void survive_restarts(const char *program) {
    start_client(program, "0.01", "600");
    for (int restarts = 0; restarts <= 20; restarts++) {
        while (!strstr(await("reconnecting"), "refused"))
            continue;
        start_server();
        accept_and_say("hello\nstill here\n");
        await("connected");
        await("received: still here\n");
        if (restarts % 2)
            reset_on_close();
        if (restarts < 20)
            stop_server();
    }
    expect_exit(0);
}

START_TEST(the_client_survives_twenty_restarts_of_its_server) {
    survive_restarts("demo/examples/client");
}
END_TEST

START_TEST(the_client_survives_them_while_signals_interrupt_it) {
    survive_restarts("tests/kit/interrupted-client");
}
END_TEST

START_TEST(enter_skips_the_wait) {
    connect_client("1000", "600");
    expect_exit(0);
}
END_TEST

START_TEST(lines_arrive_whole_however_they_are_split) {
    connect_client("1000", "600");
    say("one\r\ntw");
    ck_assert_str_eq(await(""), "received: one\n");
    say("o\nthree\n");
    ck_assert_str_eq(await(""), "received: two\n");
    ck_assert_str_eq(await(""), "received: three\n");
    expect_exit(0);
}
END_TEST

START_TEST(a_line_that_is_too_long_ends_the_attempt_and_spoils_no_other) {
    connect_client("0.01", "600");
    char line[400] = "";
    memset(line, 'x', sizeof line - 1);
    say(line);
    await_loss("too long");
    close(peer);
    accept_and_say("hello\n");
    await("connected");
    expect_exit(0);
}
END_TEST

START_TEST(a_server_that_accepts_and_drops_does_not_reset_the_delay) {
    connect_client("0.02", "600");
    double delay = 0;
    for (int drops = 0; drops < 6; drops++) {
        close(peer);
        delay = strtod(await("reconnecting in ") + strlen("reconnecting in "), NULL);
        accept_and_say("");
    }
    ck_assert_double_ge(delay, 0.16); /* 0.02 * 1.6^5, less 20 %. */
    expect_exit(0);
}
END_TEST

START_TEST(a_silent_server_is_pinged_and_then_noticed) {
    connect_client("1000", "0.05");
    char heard[6] = "";
    ck_assert_int_eq(recv(peer, heard, 5, MSG_WAITALL), 5);
    ck_assert_str_eq(heard, "ping\n");
    await_loss("silent");
    expect_exit(0);
}
END_TEST

/* The client is held still while the server goes and a ping falls due, so it sends before it reads.
 */
START_TEST(a_ping_to_a_server_that_has_gone_raises_no_sigpipe) {
    connect_client("1000", "1");
    ck_assert_int_eq(kill(client, SIGSTOP), 0);
    ck_assert_int_eq(waitpid(client, NULL, WUNTRACED), client);
    shutdown(peer, SHUT_WR);
    reset_on_close();
    stop_server();
    peer = -1;
    pause_for(1100);
    ck_assert_int_eq(kill(client, SIGCONT), 0);
    await("reconnecting");
    expect_exit(0);
}
END_TEST

START_TEST(a_client_that_is_denied_gives_up) {
    connect_client("0.01", "600");
    say("denied\n");
    ck_assert_str_eq(await(""), "gave_up: the server denied access\n");
    ck_assert_int_eq(fgetc(screen), EOF);
    expect_exit(1);
}
END_TEST

int main(void) {
    return RUN_SUITES(SUITE("client", the_client_survives_twenty_restarts_of_its_server,
                            the_client_survives_them_while_signals_interrupt_it,
                            enter_skips_the_wait, lines_arrive_whole_however_they_are_split,
                            a_line_that_is_too_long_ends_the_attempt_and_spoils_no_other,
                            a_server_that_accepts_and_drops_does_not_reset_the_delay,
                            a_silent_server_is_pinged_and_then_noticed,
                            a_ping_to_a_server_that_has_gone_raises_no_sigpipe,
                            a_client_that_is_denied_gives_up));
}
