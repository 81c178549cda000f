/* TCP sockets on loopback that never block, and carry messages. */
#ifndef NET_WIRE_H
#define NET_WIRE_H

#include "net/protocol.h"
#include "net/sockets.h"

#include <stdint.h>

/* All zero is a closed wire. */
struct wire {
    bool open;
    socket_handle socket;
    int error; /* The socket_error() that broke it, or 0. Only wire_close() clears it. */
    struct inbox inbox;
};

/* Each of these opens a closed wire, or sets its `error`. Port 0 binds any free one, and `*port`
 * is set to that. */
void wire_dial(struct wire *wire, uint16_t port);
void wire_bind(struct wire *wire, uint16_t *port);

void wire_listen(struct wire *wire);

/* Opens `wire` if someone waits at the listener. */
bool wire_accept(struct wire *wire, const struct wire *listener);

void wire_send(struct wire *wire, struct message message);

/* False if no whole line has arrived. */
bool wire_receive(struct wire *wire, char line[LONGEST_LINE]);

void wire_close(struct wire *wire);

#endif
