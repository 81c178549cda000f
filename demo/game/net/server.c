#include "net/server.h"

/* A client that talks without end cannot hold up the frame. */
enum { LINES_EACH_TURN = 16 };

void server_close(struct server *server) {
    for (size_t i = 0; i < MOST_CLIENTS; i++)
        wire_close(&server->clients[i]);
    wire_close(&server->listener);
    server->running = false;
    server->best = 0;
}

void server_stop(struct server *server) {
    server_close(server);
    wire_bind(&server->listener, &server->port);
}

bool server_start(struct server *server) {
    server_stop(server);
    wire_listen(&server->listener);
    server->running = !server->listener.error;
    return server->running;
}

static bool answer(struct server *server, struct wire *client, const char *line) {
    struct message message;
    if (!message_parse(line, &message))
        return false;
    if (message.verb == VERB_PING) {
        wire_send(client, (struct message){VERB_PONG, message.number});
        return true;
    }
    if (message.verb != VERB_SCORE)
        return false;
    if (message.number > server->best)
        server->best = message.number;
    wire_send(client, (struct message){VERB_BEST, server->best});
    return true;
}

static void serve_client(struct server *server, struct wire *client) {
    char line[LONGEST_LINE];
    bool polite = true;
    for (int i = 0; polite && i < LINES_EACH_TURN && wire_receive(client, line); i++)
        polite = answer(server, client, line);
    if (!polite || client->error)
        wire_close(client);
}

void server_serve(struct server *server) {
    for (size_t i = 0; server->running && i < MOST_CLIENTS; i++) {
        struct wire *client = &server->clients[i];
        if (client->open)
            serve_client(server, client);
        else if (wire_accept(client, &server->listener))
            wire_send(client, (struct message){VERB_HELLO, PROTOCOL_VERSION});
    }
}
