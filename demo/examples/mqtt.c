/* An MQTT client that prints a topic's messages, and stays connected to one of several brokers.
 *
 * libmosquitto speaks the protocol, libuv waits, and the connection kit decides when to dial, ping
 * and hang up. It signs in as $MQTT_USER with $MQTT_PASSWORD if they are set, without TLS.
 *
 *     cc mqtt.c -o mqtt $(pkg-config --cflags --libs hpsm libmosquitto libuv)
 */
#define _DEFAULT_SOURCE

#include <ctype.h>
#include <errno.h>
#include <hpsm/connection.h>
#include <hpsm/hpsm.h>
#include <mosquitto.h>
#include <mqtt_protocol.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

typedef struct broker {
    const char *host;
    int port;
    unsigned lookups; /* Counted, so that each address of the host gets its turn. */
} broker;

/* What belongs to one attempt. It outlives the attempt, until libuv has let go of it. */
typedef struct wire {
    struct client *client;
    hpsm_token attempt;
    broker *broker;
    uv_getaddrinfo_t lookup;
    bool resolving;
    struct mosquitto *mosquitto;
    int fd;
    uv_poll_t poll;
    bool polling;
} wire;

typedef struct client {
    const char *topic;
    int keepalive;
    broker *brokers;
    uint32_t broker_count;
    hpsm_connection *connection;
    wire *wire; /* Of the attempt under way, or NULL. */
    uv_loop_t loop;
    uv_prepare_t before_sleep;
    uv_timer_t timer;
    uv_signal_t interrupt;
    uint64_t updated_at;
} client;

/* Each callback from libuv begins with this, so that the time asleep is counted before its news. */
static void catch_up(client *self) {
    uint64_t now = uv_now(&self->loop);
    hpsm_connection_update(self->connection, (double)(now - self->updated_at) / 1000);
    self->updated_at = now;
}

/* These two end the attempt if `code` is an error, and say whether it was none. */
static bool mqtt_ok(const wire *link, int code) {
    if (code == MOSQ_ERR_SUCCESS)
        return true;
    hpsm_connection_lost(link->client->connection, link->attempt, code, mosquitto_strerror(code));
    return false;
}

static bool libuv_ok(const wire *link, int code) {
    if (code >= 0)
        return true;
    hpsm_connection_lost(link->client->connection, link->attempt, code, uv_strerror(code));
    return false;
}

/* A terminal would obey control characters, so they are shown as \xNN. MQTT's UTF-8 has none. */
static void print_text(const char *text, int length) {
    bool is_utf8 = mosquitto_validate_utf8(text, length) == MOSQ_ERR_SUCCESS;
    for (int i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (isprint(byte) || (is_utf8 && byte >= 0x80))
            putchar(byte);
        else
            printf("\\x%02x", byte);
    }
}

static void on_message(struct mosquitto *mosquitto, void *user,
                       const struct mosquitto_message *message) {
    (void)mosquitto;
    const wire *link = user;
    print_text(message->topic, (int)strlen(message->topic));
    fputs(": ", stdout);
    print_text(message->payload, message->payloadlen);
    if (putchar('\n') == EOF || fflush(stdout) == EOF)
        hpsm_connection_fatal(link->client->connection, link->attempt, errno,
                              "the messages cannot be printed");
}

/* Each link has a clean session, so each subscribes afresh. */
static void on_signed_in(struct mosquitto *mosquitto, void *user, int answer) {
    const wire *link = user;
    hpsm_connection *connection = link->client->connection;
    if (answer == CONNACK_REFUSED_SERVER_UNAVAILABLE)
        hpsm_connection_lost(connection, link->attempt, answer, mosquitto_connack_string(answer));
    else if (answer != CONNACK_ACCEPTED)
        hpsm_connection_fatal(connection, link->attempt, answer, mosquitto_connack_string(answer));
    else if (mqtt_ok(link, mosquitto_subscribe(mosquitto, NULL, link->client->topic, 0)))
        hpsm_connection_next_stage(connection, link->attempt);
}

static void on_subscribed(struct mosquitto *mosquitto, void *user, int id, int count,
                          const int *granted) {
    (void)mosquitto, (void)id;
    const wire *link = user;
    if (count == 1 && granted[0] < MQTT_RC_UNSPECIFIED)
        hpsm_connection_established(link->client->connection, link->attempt);
    else
        hpsm_connection_fatal(link->client->connection, link->attempt, 0,
                              "the broker refused the topic");
}

/* Closing a socket with messages unread resets the link, and the broker may then miss the goodbye.
 * So this reads on until the broker hangs up. */
static void drain(const wire *link) {
    char unwanted[4096];
    ssize_t count = read(link->fd, unwanted, sizeof unwanted);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        hpsm_connection_lost(link->client->connection, link->attempt, 0, NULL);
}

static void on_socket(uv_poll_t *poll, int status, int events) {
    wire *link = poll->data;
    catch_up(link->client);
    if (link != link->client->wire) /* The update ended this attempt. */
        return;
    if (mosquitto_socket(link->mosquitto) < 0) { /* It has sent the goodbye. */
        drain(link);
        return;
    }
    /* libuv gives one status for every broken socket. Reading finds the cause. */
    if (status < 0 || (events & UV_READABLE)) {
        if (!mqtt_ok(link, mosquitto_loop_read(link->mosquitto, 1)))
            return;
        hpsm_connection_heard(link->client->connection, link->attempt);
    }
    if (events & UV_WRITABLE)
        mqtt_ok(link, mosquitto_loop_write(link->mosquitto, 1));
}

static int take_address(broker *to, const struct addrinfo *first, char *text, socklen_t size) {
    const struct addrinfo *address = first;
    for (unsigned i = 0; i < to->lookups; i++)
        address = address->ai_next ? address->ai_next : first;
    to->lookups++;
    int code =
        getnameinfo(address->ai_addr, address->ai_addrlen, text, size, NULL, 0, NI_NUMERICHOST);
    return code == 0 ? 0 : UV_EAI_FAIL;
}

/* libmosquitto is given an address, because it would block to look up a name. Its header pairs
 * mosquitto_connect_async() with its own thread, but without TLS any loop can finish the job. */
static bool sign_in(wire *link, const char *address) {
    struct mosquitto *mosquitto = link->mosquitto = mosquitto_new(NULL, true, link);
    if (!mosquitto)
        return mqtt_ok(link, MOSQ_ERR_ERRNO);
    mosquitto_connect_callback_set(mosquitto, on_signed_in);
    mosquitto_subscribe_callback_set(mosquitto, on_subscribed);
    mosquitto_message_callback_set(mosquitto, on_message);
    int code = mosquitto_username_pw_set(mosquitto, getenv("MQTT_USER"), getenv("MQTT_PASSWORD"));
    if (code == MOSQ_ERR_SUCCESS)
        code = mosquitto_connect_async(mosquitto, address, link->broker->port,
                                       link->client->keepalive);
    return mqtt_ok(link, code);
}

/* libmosquitto closes its socket when it likes, which libuv forbids. So libuv watches a copy. */
static void watch_socket(wire *link) {
    link->fd = dup(mosquitto_socket(link->mosquitto));
    int code = link->fd < 0 ? uv_translate_sys_error(errno)
                            : uv_poll_init(&link->client->loop, &link->poll, link->fd);
    link->poll.data = link;
    link->polling = code == 0;
    libuv_ok(link, code);
}

static void free_wire(wire *link) {
    if (link->fd >= 0)
        close(link->fd);
    mosquitto_destroy(link->mosquitto);
    free(link);
}

static void on_resolved(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses) {
    wire *link = lookup->data;
    char address[128];
    catch_up(link->client);
    link->resolving = false;
    if (link != link->client->wire) { /* The answer came too late. */
        free_wire(link);
    } else if (libuv_ok(link, status) &&
               libuv_ok(link, take_address(link->broker, addresses, address, sizeof address))) {
        hpsm_connection_next_stage(link->client->connection, link->attempt);
        if (sign_in(link, address))
            watch_socket(link);
    }
    uv_freeaddrinfo(addresses);
}

static void dial(hpsm_connection *connection, hpsm_token attempt, void *user) {
    client *self = user;
    wire *link = self->wire = malloc(sizeof *link);
    if (!link) {
        hpsm_connection_lost(connection, attempt, ENOMEM, strerror(ENOMEM));
        return;
    }
    broker *to = &self->brokers[hpsm_connection_status_of(connection).endpoint];
    *link = (wire){.client = self, .attempt = attempt, .broker = to, .lookup.data = link, .fd = -1};
    int code = uv_getaddrinfo(&self->loop, &link->lookup, on_resolved, to->host, NULL,
                              &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    link->resolving = code == 0;
    libuv_ok(link, code);
}

static void on_poll_closed(uv_handle_t *poll) {
    free_wire(poll->data);
}

static void hang_up(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt;
    client *self = user;
    wire *link = self->wire;
    self->wire = NULL;
    if (!link)
        return;
    if (link->resolving)
        uv_cancel((uv_req_t *)&link->lookup); /* on_resolved comes even so, and frees it. */
    else if (link->polling)
        uv_close((uv_handle_t *)&link->poll, on_poll_closed);
    else
        free_wire(link);
}

/* libmosquitto has no call that sends a PINGREQ, so this unsubscribes from a topic that it never
 * asked for, which changes nothing and which a broker must answer. libmosquitto's own timer never
 * runs, as nothing calls mosquitto_loop_misc(). */
static void ping(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt;
    const client *self = user;
    const char *other_topic = strcmp(self->topic, "ping") == 0 ? "pong" : "ping";
    mqtt_ok(self->wire, mosquitto_unsubscribe(self->wire->mosquitto, NULL, other_topic));
}

static void goodbye(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt;
    const client *self = user;
    mqtt_ok(self->wire, mosquitto_disconnect(self->wire->mosquitto));
}

static void on_interrupt(uv_signal_t *interrupt, int number) {
    (void)number;
    client *self = interrupt->loop->data;
    catch_up(self);
    hpsm_connection_close(self->connection);
}

static void on_deadline(uv_timer_t *timer) {
    catch_up(timer->loop->data);
}

/* Any callback may have changed what there is to wait for, so that is settled here, once a turn. */
static void before_sleep(uv_prepare_t *prepare) {
    client *self = prepare->loop->data;
    catch_up(self);
    wire *link = self->wire;
    if (link && link->polling) {
        int events = UV_READABLE | (mosquitto_want_write(link->mosquitto) ? UV_WRITABLE : 0);
        libuv_ok(link, uv_poll_start(&link->poll, events, on_socket));
    }
    double seconds = hpsm_connection_next_deadline(self->connection);
    uint64_t milliseconds = seconds < 3600 ? (uint64_t)(seconds * 1000) + 1 : 3600 * 1000;
    uv_timer_start(&self->timer, on_deadline, milliseconds, 0);
}

static void on_move(const hpsm_move *move, void *user) {
    client *self = user;
    if (!move->to)
        return;
    hpsm_connection_status status = hpsm_connection_status_of(self->connection);
    const broker *to = &self->brokers[status.endpoint];
    const char *name = hpsm_state_name(hpsm_machine_chart(move->machine), move->to);
    if (move->to == HPSM_CONNECTION_RECONNECTING || move->to == HPSM_CONNECTION_GAVE_UP)
        fprintf(stderr, "%s port %d: %s: %s\n", to->host, to->port, name, status.error.message);
    else
        fprintf(stderr, "%s port %d: %s\n", to->host, to->port, name);
    if (move->to == HPSM_CONNECTION_DISCONNECTED || move->to == HPSM_CONNECTION_GAVE_UP)
        uv_stop(&self->loop);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

/* Returns libuv's error, or 0. */
static int run_loop(client *self) {
    int code = uv_loop_init(&self->loop);
    if (code)
        return code;
    self->loop.data = self;
    self->updated_at = uv_now(&self->loop);
    uv_timer_init(&self->loop, &self->timer); /* These three cannot fail. */
    uv_prepare_init(&self->loop, &self->before_sleep);
    uv_prepare_start(&self->before_sleep, before_sleep);
    code = uv_signal_init(&self->loop, &self->interrupt);
    if (!code) /* Once only, so that a second Ctrl-C ends the program without waiting. */
        code = uv_signal_start_oneshot(&self->interrupt, on_interrupt, SIGINT);
    if (!code) {
        hpsm_connection_open(self->connection);
        uv_run(&self->loop, UV_RUN_DEFAULT);
    }
    uv_walk(&self->loop, close_handle, NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT); /* The last callbacks free what is left. */
    uv_loop_close(&self->loop);
    return code;
}

/* Returns the exit status. */
static int run(client *self) {
    static const hpsm_connection_stage stages[] = {{.name = "resolving", .timeout = 15},
                                                   {.name = "signing_in", .timeout = 10},
                                                   {.name = "subscribing", .timeout = 10}};
    /* A broker drops a client that says nothing for 1.5 of the keepalives that it promised. Pinging
     * twice as often leaves time to spare, and the kit allows the broker as long: three pings. */
    hpsm_connection_desc desc = {.dial = dial,
                                 .hang_up = hang_up,
                                 .ping = ping,
                                 .goodbye = goodbye,
                                 .user = self,
                                 .keepalive = self->keepalive / 2.0,
                                 .min_uptime = 10,
                                 .close_timeout = 2,
                                 .endpoint_count = self->broker_count,
                                 .stages = stages,
                                 .stage_count = HPSM_COUNT(stages),
                                 .seed = uv_hrtime()};
    hpsm_error error;
    self->connection = hpsm_connection_create(&desc, &error);
    if (!self->connection) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    hpsm_observer observer = {.on_state_changed = on_move, .user = self};
    hpsm_machine_subscribe(hpsm_connection_machine(self->connection), &observer);
    int code = run_loop(self);
    if (code)
        fprintf(stderr, "libuv: %s\n", uv_strerror(code));
    bool gave_up = hpsm_connection_status_of(self->connection).state == HPSM_CONNECTION_GAVE_UP;
    hpsm_connection_destroy(self->connection);
    return code || gave_up ? 1 : 0;
}

static bool read_number(const char *what, const char *text, int least, int *number) {
    char *end;
    long value = strtol(text, &end, 10);
    if (*end || value < least || value > UINT16_MAX) {
        fprintf(stderr, "the %s must be from %d to 65535, not \"%s\"\n", what, least, text);
        return false;
    }
    *number = (int)value;
    return true;
}

static bool read_arguments(client *self, int argc, char **argv) {
    int first = 1;
    if (argc > 2 && strcmp(argv[1], "-k") == 0) {
        if (!read_number("keepalive", argv[2], 5, &self->keepalive)) /* libmosquitto's least. */
            return false;
        first = 3;
    }
    if (argc - first < 3 || (argc - first) % 2 == 0) {
        fputs("usage: mqtt [-k KEEPALIVE_SECONDS] TOPIC HOST PORT [HOST PORT]...\n", stderr);
        return false;
    }
    const char *topic = self->topic = argv[first];
    if (!*topic || mosquitto_sub_topic_check(topic) != MOSQ_ERR_SUCCESS ||
        mosquitto_validate_utf8(topic, (int)strlen(topic)) != MOSQ_ERR_SUCCESS) {
        fputs("the topic must be text such as news, rooms/+/heat or rooms/#\n", stderr);
        return false;
    }
    for (int i = first + 1; i < argc; i += 2) {
        broker *next = &self->brokers[self->broker_count++];
        next->host = argv[i];
        if (!read_number("port", argv[i + 1], 1, &next->port))
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN); /* Or writing to a broker that has gone would kill the process. */
    client self = {.keepalive = 60, .brokers = calloc((size_t)argc, sizeof(broker))};
    int status = 1;
    if (!self.brokers || mosquitto_lib_init() != MOSQ_ERR_SUCCESS)
        perror("mqtt");
    else
        status = read_arguments(&self, argc, argv) ? run(&self) : 2;
    mosquitto_lib_cleanup();
    free(self.brokers);
    return status;
}
