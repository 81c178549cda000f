/* A TCP client that keeps itself connected, in a poll loop that sleeps until there is work.
 *
 * The protocol is lines of text. The server greets with "hello", or turns the client away with
 * "denied", and answers "ping" with any line. Enter retries now, and the end of input quits. */
#define _DEFAULT_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <hpsm/connection.h>
#include <hpsm/hpsm.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

/* What lasts for one attempt. */
typedef struct wire {
    int fd;
    hpsm_token attempt;
    bool dialling;
    const char *unsent;
    char line[256];
    size_t length;
} wire;

typedef struct client {
    hpsm_connection *connection;
    struct addrinfo *server;
    wire wire;
} client;

static const wire no_wire = {.fd = -1, .unsent = ""};

static void fail(client *self, int code) {
    hpsm_connection_lost(self->connection, self->wire.attempt, code, strerror(code));
}

static bool try_later(int code) {
    return code == EINTR || code == EAGAIN || code == EWOULDBLOCK;
}

static void dial(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection;
    client *self = user;
    int fd = socket(self->server->ai_family, SOCK_STREAM, 0);
    self->wire = (wire){.fd = fd, .attempt = attempt, .dialling = true, .unsent = ""};
    bool ready = fd >= 0 && fcntl(fd, F_SETFL, O_NONBLOCK) != -1;
    if (ready && connect(fd, self->server->ai_addr, self->server->ai_addrlen) == 0)
        return;
    if (errno != EINPROGRESS && errno != EINTR) /* After either, connecting goes on. */
        fail(self, errno);
}

static void hang_up(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt;
    client *self = user;
    if (self->wire.fd >= 0)
        close(self->wire.fd);
    self->wire = no_wire;
}

static void finish_dialling(client *self) {
    int code = 0;
    socklen_t size = sizeof code;
    self->wire.dialling = false;
    if (getsockopt(self->wire.fd, SOL_SOCKET, SO_ERROR, &code, &size) != 0)
        code = errno;
    if (code)
        fail(self, code);
}

static void transmit(client *self) {
    /* Without MSG_NOSIGNAL, sending to a peer that has gone would kill the process. */
    ssize_t sent = send(self->wire.fd, self->wire.unsent, strlen(self->wire.unsent), MSG_NOSIGNAL);
    if (sent >= 0)
        self->wire.unsent += sent;
    else if (!try_later(errno))
        fail(self, errno);
}

static void ping(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt;
    client *self = user;
    if (!*self->wire.unsent)
        self->wire.unsent = "ping\n";
    transmit(self);
}

static void take_line(client *self, const char *line) {
    hpsm_token attempt = self->wire.attempt;
    if (strcmp(line, "hello") == 0)
        hpsm_connection_established(self->connection, attempt);
    else if (strcmp(line, "denied") == 0)
        hpsm_connection_fatal(self->connection, attempt, 0, "the server denied access");
    else
        printf("received: %s\n", line);
}

static void take_byte(client *self, char byte) {
    wire *in = &self->wire;
    if (byte == '\n') {
        in->line[in->length] = '\0';
        in->length = 0;
        take_line(self, in->line);
    } else if (in->length == sizeof in->line - 1) {
        fail(self, EMSGSIZE);
    } else if (byte != '\r') {
        in->line[in->length++] = byte;
    }
}

/* One read may bring part of a line, or several; and any of them may end the attempt. */
static void receive(client *self) {
    char bytes[512];
    hpsm_token attempt = self->wire.attempt;
    ssize_t count = recv(self->wire.fd, bytes, sizeof bytes, 0);
    if (count > 0)
        hpsm_connection_heard(self->connection, attempt);
    else if (count == 0)
        hpsm_connection_lost(self->connection, attempt, 0, "the server closed the link");
    else if (!try_later(errno))
        fail(self, errno);
    for (ssize_t i = 0; i < count && self->wire.attempt == attempt; i++)
        take_byte(self, bytes[i]);
}

static void serve_socket(client *self, short events) {
    if (self->wire.dialling)
        finish_dialling(self);
    else if (events == POLLOUT)
        transmit(self);
    else
        receive(self); /* This also finds the cause of POLLERR or POLLHUP. */
}

static bool serve_keyboard(client *self) {
    char keys[64];
    ssize_t count = read(STDIN_FILENO, keys, sizeof keys);
    if (count > 0)
        hpsm_connection_retry_now(self->connection);
    return count > 0 || (count < 0 && try_later(errno));
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Rounded up, or the loop would spin through the last millisecond. */
static int timeout_of(const hpsm_connection *connection) {
    double seconds = hpsm_connection_next_deadline(connection);
    return seconds < 3600 ? (int)(seconds * 1000) + 1 : 3600 * 1000;
}

static int run(client *self) {
    double then = now();
    hpsm_connection_open(self->connection);
    while (hpsm_connection_status_of(self->connection).state != HPSM_CONNECTION_GAVE_UP) {
        wire polled = self->wire;
        short events = polled.dialling || *polled.unsent ? POLLIN | POLLOUT : POLLIN;
        struct pollfd fds[] = {{.fd = polled.fd, .events = events},
                               {.fd = STDIN_FILENO, .events = POLLIN}};
        int ready = poll(fds, 2, timeout_of(self->connection));
        if (ready < 0 && !try_later(errno)) {
            perror("poll");
            return 1;
        }
        double dt = now() - then;
        then += dt;
        hpsm_connection_update(self->connection, dt); /* This may end the attempt polled. */
        if (ready > 0 && fds[0].revents && self->wire.attempt == polled.attempt)
            serve_socket(self, fds[0].revents);
        if (ready > 0 && fds[1].revents && !serve_keyboard(self))
            return 0;
    }
    return 1;
}

static void print_move(const hpsm_move *move, void *user) {
    hpsm_connection_status status = hpsm_connection_status_of(user);
    const char *name = hpsm_state_name(hpsm_machine_chart(move->machine), move->to);
    if (move->to == HPSM_CONNECTION_RECONNECTING)
        printf("%s in %.2f s: %s\n", name, status.retry_in, status.error.message);
    else if (move->to == HPSM_CONNECTION_GAVE_UP)
        printf("%s: %s\n", name, status.error.message);
    else if (move->to)
        puts(name);
}

/* What is not a number becomes -1, which the kit refuses by name. */
static double seconds_in(const char *text) {
    char *end;
    double seconds = strtod(text, &end);
    return *end ? -1 : seconds;
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 5) {
        fputs("usage: client HOST PORT [FIRST_DELAY [HEARTBEAT]]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    client self = {.wire = no_wire};
    int code =
        getaddrinfo(argv[1], argv[2], &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &self.server);
    if (code) {
        fprintf(stderr, "%s port %s: %s\n", argv[1], argv[2], gai_strerror(code));
        return 2;
    }

    hpsm_error error;
    hpsm_connection_desc desc = {.dial = dial,
                                 .hang_up = hang_up,
                                 .ping = ping,
                                 .user = &self,
                                 .first_delay = argc > 3 ? seconds_in(argv[3]) : 0,
                                 .heartbeat = argc > 4 ? seconds_in(argv[4]) : 0,
                                 .seed = (uint64_t)(now() * 1e9)};
    self.connection = hpsm_connection_create(&desc, &error);
    if (!self.connection)
        fprintf(stderr, "%s\n", error.message);
    hpsm_observer log = {.on_state_changed = print_move, .user = self.connection};
    hpsm_machine_subscribe(hpsm_connection_machine(self.connection), &log);

    int status = self.connection ? run(&self) : 2;
    hpsm_connection_destroy(self.connection);
    freeaddrinfo(self.server);
    return status;
}
