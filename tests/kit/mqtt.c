/* Runs the MQTT example against mosquitto brokers that each test starts on loopback.
 *
 * Each program writes to a log, and a test waits for what the logs say. When a test fails, Check
 * kills its process group, and so all that it started, stopped or not. */
#define _DEFAULT_SOURCE

#include <arpa/inet.h>
#include <fcntl.h>
#include <mosquitto.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "suite.h"

/* A wait is given up after a minute or more. The keepalive is the least that libmosquitto takes. */
enum { PAUSE_MILLISECONDS = 10, MOST_PAUSES = 6000, KEEPALIVE = 5 };

typedef struct broker {
    const char *name;
    int socket; /* It stays bound, so that the port goes to nobody else while the broker is down. */
    int port;
    char port_text[8];
    pid_t pid;
    FILE *log;
    struct mosquitto *publisher;
} broker;

static broker first = {.name = "first"}, second = {.name = "second"};
static char example[4096];
static pid_t client;
static FILE *messages, *states;
static const char *topic = "news";

static void end_process(pid_t *pid) {
    if (*pid > 0 && kill(*pid, SIGKILL) == 0)
        waitpid(*pid, NULL, 0);
    *pid = 0;
}

static pid_t start(const char *const words[], FILE *out, FILE *errors) {
    pid_t pid = fork();
    if (pid == 0) {
        char *argv[16] = {0};
        for (size_t i = 0; words[i]; i++)
            argv[i] = strdup(words[i]);
        signal(SIGPIPE, SIG_DFL);
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(errors), STDERR_FILENO);
        execvp(argv[0], argv);
        _exit(127);
    }
    return pid;
}

#define START(out, errors, ...) start((const char *const[]){__VA_ARGS__, NULL}, (out), (errors))

/* Makes an empty log, and returns its end for writing. */
static FILE *new_log(const char *name, FILE **reader) {
    unlink(name);
    FILE *writer = fopen(name, "w");
    if (*reader)
        fclose(*reader);
    *reader = fopen(name, "r");
    ck_assert(writer && *reader);
    return writer;
}

static void publish(const broker *at, const char *payload, size_t size) {
    mosquitto_publish(at->publisher, NULL, topic, (int)size, payload, 0, false);
}

/* The topic is busy whenever a test waits: each broker that has a publisher sends its own name. */
static void pause_for(const char *what, int pauses) {
    ck_assert_msg(pauses < MOST_PAUSES, "waited in vain for \"%s\"", what);
    if (first.publisher)
        publish(&first, first.name, strlen(first.name));
    if (second.publisher)
        publish(&second, second.name, strlen(second.name));
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_MILLISECONDS * 1000000L}, NULL);
}

/* Reads on to the first whole line that holds `text`. */
static const char *await(FILE *log, const char *text) {
    static char line[512];
    for (int pauses = 0;;) {
        long place = ftell(log);
        if (!fgets(line, sizeof line, log) || feof(log)) {
            ck_assert_int_eq(fseek(log, place, SEEK_SET), 0);
            pause_for(text, pauses++);
        } else if (strstr(line, text)) {
            line[strcspn(line, "\n")] = '\0';
            return line;
        }
    }
}

static void reserve_port(broker *self) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    self->socket = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_ge(self->socket, 0);
    ck_assert_int_eq(fcntl(self->socket, F_SETFD, FD_CLOEXEC), 0);
    ck_assert_int_eq(setsockopt(self->socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    ck_assert_int_eq(bind(self->socket, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(getsockname(self->socket, (struct sockaddr *)&address, &size), 0);
    self->port = ntohs(address.sin_port);
    snprintf(self->port_text, sizeof self->port_text, "%d", self->port);
}

/* Without `user root`, a broker that root starts becomes a user who cannot read this folder. */
static void start_broker_with(broker *self, const char *settings) {
    FILE *config = fopen("broker.conf", "w");
    ck_assert_ptr_nonnull(config);
    fprintf(config, "user root\nlog_dest stderr\nlog_type all\nlistener %d 127.0.0.1\n%s\n",
            self->port, settings);
    ck_assert_int_eq(fclose(config), 0);
    FILE *log = new_log(self->name, &self->log);
    self->pid = START(log, log, "mosquitto", "-c", "broker.conf");
    fclose(log);
    ck_assert_int_gt(self->pid, 0);
    await(self->log, " running");
}

/* A client that sends nothing unless it is told to, not even a ping. */
static struct mosquitto *join(const broker *at, const char *name, int keepalive) {
    struct mosquitto *guest = mosquitto_new(name, true, NULL);
    ck_assert_int_eq(mosquitto_connect(guest, "127.0.0.1", at->port, keepalive), MOSQ_ERR_SUCCESS);
    return guest;
}

static void start_broker(broker *self) {
    start_broker_with(self, "allow_anonymous true");
    self->publisher = join(self, "publisher", 600);
}

static void kill_broker(broker *self) {
    end_process(&self->pid);
    mosquitto_destroy(self->publisher);
    self->publisher = NULL;
}

static void freeze(pid_t pid) {
    ck_assert_int_eq(kill(pid, SIGSTOP), 0);
    ck_assert_int_eq(waitpid(pid, NULL, WUNTRACED), pid);
}

static void start_client_with(const char *keepalive, const char *port) {
    ck_assert_msg(access(example, X_OK) == 0, "%s is not built", example);
    FILE *out = new_log("messages", &messages);
    FILE *errors = new_log("states", &states);
    client = START(out, errors, example, "-k", keepalive, topic, "127.0.0.1", port, "127.0.0.1",
                   second.port_text);
    fclose(out);
    fclose(errors);
    ck_assert_int_gt(client, 0);
}

static void start_client(void) {
    start_client_with("5", first.port_text);
}

/* The client's very next line about its state must be of this broker, and start with `state`. */
static void expect(const broker *at, const char *state) {
    char expected[256];
    snprintf(expected, sizeof expected, "127.0.0.1 port %d: %s", at->port, state);
    const char *line = await(states, "");
    ck_assert_msg(strncmp(line, expected, strlen(expected)) == 0, "expected \"%s\", got \"%s\"",
                  expected, line);
}

static void expect_dial(const broker *at) {
    expect(at, "resolving");
    expect(at, "signing_in");
}

static void expect_link(const broker *at) {
    expect_dial(at);
    expect(at, "subscribing");
    expect(at, "connected");
}

static void expect_messages(const broker *at) {
    ck_assert_int_eq(fseek(messages, 0, SEEK_END), 0);
    await(messages, at->name);
}

static void expect_exit(int expected) {
    int status = 0;
    for (int pauses = 0; waitpid(client, &status, WNOHANG) != client; pauses++)
        pause_for("the client to end", pauses);
    client = 0;
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == expected, "wait status %d", status);
    ck_assert_int_eq(fgetc(states), EOF);
}

static void quit(const broker *at) {
    ck_assert_int_eq(kill(client, SIGINT), 0);
    expect(at, "closing");
    expect(at, "disconnected");
    expect_exit(0);
}

static void end_processes(void) {
    end_process(&client);
    kill_broker(&first);
    kill_broker(&second);
}

static void set_up(void) {
    end_processes(); /* With CK_FORK=no, a test that failed has left its own. */
    topic = "news";
    unsetenv("MQTT_USER");
    unsetenv("MQTT_PASSWORD");
    reserve_port(&first);
    reserve_port(&second);
}

static void tear_down(void) {
    end_processes();
    close(first.socket);
    close(second.socket);
}

static void connect_to_first(void) {
    start_broker(&first);
    start_broker(&second);
    start_client();
    expect_link(&first);
    expect_messages(&first);
}

/* A mute client joins later, with the same keepalive. When the broker has dropped that one, the
 * example is past its limit too. */
START_TEST(pings_keep_the_link_up_on_a_busy_topic_for_longer_than_the_broker_allows_silence) {
    set_up();
    topic = "ping"; /* The one that its pings would otherwise unsubscribe from. */
    connect_to_first();
    struct mosquitto *mute = join(&first, "mute", KEEPALIVE);
    const char *line;
    do {
        line = await(first.log, "");
        ck_assert_msg(!strstr(line, "PINGREQ"), "libmosquitto's own timer ran: %s", line);
    } while (!strstr(line, "has exceeded timeout"));
    ck_assert_msg(strstr(line, "Client mute "), "the example was dropped: %s", line);
    mosquitto_destroy(mute);
    expect_messages(&first);
    quit(&first);
    tear_down();
}
END_TEST

START_TEST(a_killed_broker_is_left_for_the_next_and_each_link_subscribes) {
    set_up();
    connect_to_first();
    kill_broker(&first);
    expect(&first, "reconnecting");
    expect_link(&second);
    expect_messages(&second);
    start_broker(&first);
    kill_broker(&second);
    expect(&second, "reconnecting");
    expect_link(&first);
    expect_messages(&first);
    quit(&first);
    tear_down();
}
END_TEST

START_TEST(a_frozen_broker_is_noticed_and_left_for_the_next) {
    set_up();
    connect_to_first();
    freeze(first.pid);
    expect(&first, "reconnecting: the link went silent");
    expect_link(&second);
    expect_messages(&second);
    quit(&second);
    tear_down();
}
END_TEST

START_TEST(a_broker_that_is_down_is_passed_over) {
    set_up();
    start_broker(&second);
    start_client();
    expect_dial(&first);
    expect(&first, "reconnecting: Connection refused");
    expect_link(&second);
    quit(&second);
    tear_down();
}
END_TEST

START_TEST(the_goodbye_reaches_the_broker_as_a_clean_disconnect) {
    set_up();
    connect_to_first();
    quit(&first);
    await(first.log, "Received DISCONNECT");
    ck_assert_ptr_nonnull(strstr(await(first.log, "Client "), " disconnected."));
    tear_down();
}
END_TEST

START_TEST(a_goodbye_to_a_frozen_broker_ends_all_the_same) {
    set_up();
    connect_to_first();
    freeze(first.pid);
    quit(&first);
    tear_down();
}
END_TEST

START_TEST(an_interrupt_before_the_link_is_up_needs_no_goodbye) {
    set_up();
    start_broker(&first);
    freeze(first.pid);
    start_client();
    expect_dial(&first);
    ck_assert_int_eq(kill(client, SIGINT), 0);
    expect(&first, "disconnected");
    expect_exit(0);
    tear_down();
}
END_TEST

START_TEST(a_wrong_password_is_fatal_and_the_right_one_signs_in) {
    set_up();
    int status = -1;
    waitpid(START(stderr, stderr, "mosquitto_passwd", "-c", "-b", "passwords", "ann", "right"),
            &status, 0);
    ck_assert_int_eq(status, 0);
    start_broker_with(&first, "password_file passwords");
    start_broker(&second);
    setenv("MQTT_USER", "ann", 1);
    setenv("MQTT_PASSWORD", "wrong", 1);
    start_client();
    expect_dial(&first);
    expect(&first, "gave_up: Connection Refused: not authorised");
    expect_exit(1);

    setenv("MQTT_PASSWORD", "right", 1);
    start_client();
    expect_link(&first);
    quit(&first);
    tear_down();
}
END_TEST

/* Plays the first broker, for what mosquitto cannot be set to say or show. Returns the link. */
static int answer_with(const char *packets, size_t size) {
    ck_assert_int_eq(listen(first.socket, 1), 0);
    start_client();
    expect_dial(&first);
    int link = accept(first.socket, NULL, NULL);
    ck_assert_int_eq(write(link, packets, size), (ssize_t)size);
    return link;
}

START_TEST(a_broker_that_says_it_is_unavailable_is_left_for_the_next) {
    set_up();
    start_broker(&second);
    int link = answer_with("\x20\x02\x00\x03", 4); /* CONNACK: unavailable. */
    expect(&first, "reconnecting: Connection Refused: broker unavailable");
    expect_link(&second);
    quit(&second);
    close(link);
    tear_down();
}
END_TEST

START_TEST(a_refused_topic_is_fatal) {
    set_up();
    int link = answer_with("\x20\x02\x00\x00"      /* CONNACK: accepted. */
                           "\x90\x03\x00\x01\x80", /* SUBACK: failure. */
                           9);
    expect(&first, "subscribing");
    expect(&first, "gave_up: the broker refused the topic");
    expect_exit(1);
    close(link);
    tear_down();
}
END_TEST

/* The client is held still while messages pile up. A reset could destroy a goodbye on its way. */
START_TEST(a_goodbye_with_messages_unread_does_not_reset_the_link) {
    set_up();
    int link = answer_with("\x20\x02\x00\x00"      /* CONNACK: accepted. */
                           "\x90\x03\x00\x01\x00", /* SUBACK: granted. */
                           9);
    expect(&first, "subscribing");
    expect(&first, "connected");
    freeze(client);
    for (int i = 0; i < 1000; i++)
        ck_assert_int_eq(write(link, "\x30\x06\x00\x04news", 8), 8); /* An empty PUBLISH. */
    ck_assert_int_eq(kill(client, SIGINT), 0);
    ck_assert_int_eq(kill(client, SIGCONT), 0);
    expect(&first, "closing");
    ck_assert_int_eq(shutdown(link, SHUT_WR), 0);
    expect(&first, "disconnected");
    expect_exit(0);
    char heard[512];
    ssize_t count = recv(link, heard, sizeof heard, MSG_WAITALL);
    ck_assert_int_ge(count, 2);
    ck_assert_mem_eq(heard + count - 2, "\xe0\x00", 2); /* DISCONNECT. */
    ck_assert_int_eq(recv(link, heard, sizeof heard, 0), 0);
    close(link);
    tear_down();
}
END_TEST

START_TEST(a_message_is_printed_as_one_line_of_text_whatever_it_holds) {
    set_up();
    connect_to_first();
    publish(&first, "1 \x1b[2J\r\n\0\x7f", 10);
    publish(&first, "2 \xc2\x9b", 4); /* A control character in UTF-8. */
    publish(&first, "3 \xff", 3);
    publish(&first, "4 caf\xc3\xa9", 7);
    publish(&first, NULL, 0);
    ck_assert_str_eq(await(messages, ": 1"), "news: 1 \\x1b[2J\\x0d\\x0a\\x00\\x7f");
    ck_assert_str_eq(await(messages, ""), "news: 2 \\xc2\\x9b");
    ck_assert_str_eq(await(messages, ""), "news: 3 \\xff");
    ck_assert_str_eq(await(messages, ""), "news: 4 caf\xc3\xa9");
    ck_assert_str_eq(await(messages, ""), "news: ");
    quit(&first);
    tear_down();
}
END_TEST

static void expect_refusal(const char *keepalive, const char *port, const char *why) {
    start_client_with(keepalive, port);
    ck_assert_str_eq(await(states, ""), why);
    expect_exit(2);
}

START_TEST(a_bad_argument_is_named_and_nothing_is_dialled) {
    set_up();
    expect_refusal("4", first.port_text, "the keepalive must be from 5 to 65535, not \"4\"");
    expect_refusal("5", "65536", "the port must be from 1 to 65535, not \"65536\"");
    expect_refusal("5", NULL, "usage: mqtt [-k KEEPALIVE_SECONDS] TOPIC HOST PORT [HOST PORT]...");
    topic = "rooms/#/heat";
    expect_refusal("5", first.port_text,
                   "the topic must be text such as news, rooms/+/heat or rooms/#");
    tear_down();
}
END_TEST

static int run_tests(void) {
    return RUN_SUITES(SUITE(
        "mqtt", pings_keep_the_link_up_on_a_busy_topic_for_longer_than_the_broker_allows_silence,
        a_killed_broker_is_left_for_the_next_and_each_link_subscribes,
        a_frozen_broker_is_noticed_and_left_for_the_next, a_broker_that_is_down_is_passed_over,
        the_goodbye_reaches_the_broker_as_a_clean_disconnect,
        a_goodbye_to_a_frozen_broker_ends_all_the_same,
        an_interrupt_before_the_link_is_up_needs_no_goodbye,
        a_wrong_password_is_fatal_and_the_right_one_signs_in,
        a_broker_that_says_it_is_unavailable_is_left_for_the_next, a_refused_topic_is_fatal,
        a_goodbye_with_messages_unread_does_not_reset_the_link,
        a_message_is_printed_as_one_line_of_text_whatever_it_holds,
        a_bad_argument_is_named_and_nothing_is_dialled));
}

/* The broker is installed in a folder that is often on root's PATH alone. */
static bool find_broker(void) {
    char path[8192];
    const char *old = getenv("PATH");
    snprintf(path, sizeof path, "%s:/usr/local/sbin:/usr/sbin", old ? old : "/usr/bin");
    setenv("PATH", path, 1);
    int status = 0;
    waitpid(START(stderr, stderr, "sh", "-c", "command -v mosquitto >/dev/null"), &status, 0);
    return status == 0;
}

int main(void) {
    if (!find_broker()) {
        puts("1..0 # SKIP the mosquitto broker is not installed");
        return EXIT_SUCCESS;
    }
    char here[2048], folder[2048];
    const char *build = getenv("HPSM_BUILD"), *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/hpsm-mqtt-XXXXXX", temporary ? temporary : "/tmp");
    if (!getcwd(here, sizeof here) || !mkdtemp(folder) || chdir(folder) != 0) {
        perror(folder);
        return EXIT_FAILURE;
    }
    snprintf(example, sizeof example, "%s/demo/examples/mqtt", build ? build : here);
    signal(SIGPIPE, SIG_IGN);
    mosquitto_lib_init();
    int status = run_tests();
    end_processes();
    mosquitto_lib_cleanup();
    waitpid(START(stderr, stderr, "rm", "-r", folder), NULL, 0);
    return status;
}
