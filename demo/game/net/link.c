#include "net/link.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void dial(hpsm_connection *connection, hpsm_token attempt, void *user) {
    struct link *link = user;
    (void)connection;
    (void)attempt;
    /* Without the port, whatever answers there is not the game's own server. */
    if (link->server.listener.error)
        link->wire.error = link->server.listener.error;
    else if (link->live)
        wire_dial(&link->wire, link->server.port);
}

static void hang_up(hpsm_connection *connection, hpsm_token attempt, void *user) {
    struct link *link = user;
    (void)connection;
    (void)attempt;
    wire_close(&link->wire);
}

static void ping(hpsm_connection *connection, hpsm_token attempt, void *user) {
    struct link *link = user;
    (void)connection;
    (void)attempt;
    wire_send(&link->wire, (struct message){VERB_PING, 0});
}

bool link_open(struct link *link, bool live, uint64_t seed, hpsm_error *error) {
    /* Far quicker than the defaults, so that the backoff is worth watching. */
    hpsm_connection_desc desc = {.dial = dial,
                                 .hang_up = hang_up,
                                 .ping = ping,
                                 .user = link,
                                 .first_delay = 0.5,
                                 .max_delay = 8,
                                 .connect_timeout = 3,
                                 .heartbeat = 2,
                                 .seed = seed};
    *link = (struct link){.connection = hpsm_connection_create(&desc, error), .live = live};
    link_toggle_server(link);
    return link->connection != NULL;
}

void link_close(struct link *link) {
    hpsm_connection_destroy(link->connection);
    server_close(&link->server);
}

void link_toggle_server(struct link *link) {
    link->server_wanted = !link->server_wanted;
    if (link->live && link->server_wanted)
        server_start(&link->server);
    else if (link->live)
        server_stop(&link->server);
}

bool link_reconnect(struct link *link) {
    hpsm_id state = hpsm_connection_status_of(link->connection).state;
    if (state != HPSM_CONNECTION_RECONNECTING && state != HPSM_CONNECTION_GAVE_UP)
        return false;
    return hpsm_connection_retry_now(link->connection) == HPSM_OK;
}

void link_submit(struct link *link, int points) {
    if (points > link->own_best)
        link->own_best = points;
    if (hpsm_connection_status_of(link->connection).state == HPSM_CONNECTION_CONNECTED)
        wire_send(&link->wire, (struct message){VERB_SCORE, link->own_best});
}

static const char *why_lost(const struct wire *wire) {
    return wire->error == SOCKET_HUNG_UP ? "The server hung up" : socket_error_text(wire->error);
}

bool link_poll(struct link *link, struct input *news) {
    server_serve(&link->server);
    if (wire_receive(&link->wire, link->line))
        *news = (struct input){.source = SOURCE_LINE, .data = link->line};
    else if (link->wire.error)
        *news = (struct input){.source = SOURCE_LINK_LOST, .data = why_lost(&link->wire)};
    else
        return false;
    news->size = strlen(news->data);
    return true;
}

static void obey(struct link *link, hpsm_token attempt, struct message message) {
    if (message.verb == VERB_BEST)
        link->server_best = message.number;
    if (message.verb != VERB_HELLO) {
        hpsm_connection_heard(link->connection, attempt);
    } else if (message.number == PROTOCOL_VERSION) {
        hpsm_connection_established(link->connection, attempt);
        link_submit(link, link->own_best);
    } else {
        hpsm_connection_fatal(link->connection, attempt, EPROTO, "The server is another version");
    }
}

/* Hanging up closes the one socket, so news is always of the attempt under way. */
void link_hear(struct link *link, const struct input *news) {
    hpsm_token attempt = hpsm_connection_status_of(link->connection).token;
    char text[128] = "";
    struct message message;
    if (news->size > 0)
        snprintf(text, sizeof text, "%.*s", (int)news->size, (const char *)news->data);
    if (news->source == SOURCE_LINK_LOST)
        hpsm_connection_lost(link->connection, attempt, 0, text);
    else if (message_parse(text, &message))
        obey(link, attempt, message);
    else
        hpsm_connection_lost(link->connection, attempt, EPROTO, "The server made no sense");
}
