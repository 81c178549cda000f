/* A tiny score server on loopback. It remembers the best score it was sent since it started. */
#ifndef NET_SERVER_H
#define NET_SERVER_H

#include "net/wire.h"

enum { MOST_CLIENTS = 4 };

/* All zero is a server that has never run. */
struct server {
    struct wire listener;
    struct wire clients[MOST_CLIENTS];
    uint16_t port; /* Chosen by the system at the first start, and kept. */
    bool running;
    int best;
};

/* False, with the cause in `listener.error`, if it cannot listen. */
bool server_start(struct server *server);

/* Drops its clients. It keeps the port bound, so that the game never dials another program. */
void server_stop(struct server *server);

void server_close(struct server *server);

/* Greets new clients and answers the others, without blocking. */
void server_serve(struct server *server);

#endif
