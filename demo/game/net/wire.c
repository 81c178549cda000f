#include "net/wire.h"

enum { BACKLOG = 4 };

static bool works(const struct wire *wire) {
    return wire->open && !wire->error;
}

static bool check(struct wire *wire, bool succeeded) {
    if (!succeeded)
        wire->error = socket_error();
    return succeeded;
}

static bool adopt(struct wire *wire, socket_handle socket) {
    *wire = (struct wire){.open = socket != NO_SOCKET, .socket = socket};
    return check(wire, wire->open && socket_prepare(socket));
}

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

void wire_dial(struct wire *wire, uint16_t port) {
    struct sockaddr_in address = loopback(port);
    if (adopt(wire, socket_open()))
        check(wire, connect(wire->socket, (struct sockaddr *)&address, sizeof address) == 0 ||
                        socket_is_busy());
}

void wire_bind(struct wire *wire, uint16_t *port) {
    struct sockaddr_in address = loopback(*port);
    socklen_t size = sizeof address;
    if (adopt(wire, socket_open()) &&
        check(wire, socket_allow_rebinding(wire->socket) &&
                        bind(wire->socket, (struct sockaddr *)&address, size) == 0 &&
                        getsockname(wire->socket, (struct sockaddr *)&address, &size) == 0))
        *port = ntohs(address.sin_port);
}

void wire_listen(struct wire *wire) {
    if (works(wire))
        check(wire, listen(wire->socket, BACKLOG) == 0);
}

bool wire_accept(struct wire *wire, const struct wire *listener) {
    if (works(listener) && adopt(wire, accept(listener->socket, NULL, NULL)))
        return true;
    wire_close(wire);
    return false;
}

/* Lines are tiny and rare, so a peer that leaves no room for one has stopped reading. */
void wire_send(struct wire *wire, struct message message) {
    char line[LONGEST_LINE];
    size_t length = message_print(message, line);
    for (size_t done = 0; done < length && works(wire);) {
        ptrdiff_t sent = socket_send(wire->socket, line + done, length - done);
        if (check(wire, sent >= 0))
            done += (size_t)sent;
    }
}

/* Polls first, as some systems refuse to read a socket that is still connecting. */
static void fill_inbox(struct wire *wire) {
    struct inbox *inbox = &wire->inbox;
    if (!socket_has_news(wire->socket))
        return;
    ptrdiff_t got =
        socket_receive(wire->socket, inbox->bytes + inbox->size, LONGEST_LINE - inbox->size);
    if (got > 0)
        inbox->size += (size_t)got;
    else if (got == 0)
        wire->error = SOCKET_HUNG_UP;
    else
        check(wire, socket_is_busy());
}

bool wire_receive(struct wire *wire, char line[LONGEST_LINE]) {
    if (inbox_take_line(&wire->inbox, line))
        return true;
    if (wire->inbox.size == LONGEST_LINE)
        wire->error = SOCKET_OVERLONG;
    if (works(wire))
        fill_inbox(wire);
    return inbox_take_line(&wire->inbox, line);
}

void wire_close(struct wire *wire) {
    if (wire->open)
        socket_close(wire->socket);
    *wire = (struct wire){0};
}
