/* The game's connection to the score server: the transport for the connection kit. */
#ifndef NET_LINK_H
#define NET_LINK_H

#include "input.h"
#include "net/server.h"

#include <hpsm/connection.h>

/* The connection points to it, so an open link must stay where it is. */
struct link {
    hpsm_connection *connection;
    bool live; /* False in a replay, which opens no socket. */
    bool server_wanted;
    struct server server;
    struct wire wire;
    char line[LONGEST_LINE];
    int own_best;
    int server_best;
};

/* Starts the server too. The connection is left disconnected, so that it can be observed first. */
bool link_open(struct link *link, bool live, uint64_t seed, hpsm_error *error);
void link_close(struct link *link);

void link_toggle_server(struct link *link);

/* Dials now if the link is down, and says whether it was. */
bool link_reconnect(struct link *link);

/* Sends a score now, or whenever the link is next up. */
void link_submit(struct link *link, int points);

/* Gives the next piece of news from the socket, which is valid until the next call. */
bool link_poll(struct link *link, struct input *news);

/* Acts on that news, whether it is fresh or replayed. */
void link_hear(struct link *link, const struct input *news);

#endif
