#define _POSIX_C_SOURCE 200809L

#include "net/wire.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BACKLOG = 4 };

static bool works(const struct wire *wire) {
    return wire->open && !wire->error;
}

static bool check(struct wire *wire, bool succeeded) {
    if (!succeeded)
        wire->error = errno;
    return succeeded;
}

static bool adopt(struct wire *wire, int socket) {
    *wire = (struct wire){.open = socket >= 0, .socket = socket};
    return check(wire, wire->open && fcntl(socket, F_SETFL, O_NONBLOCK) != -1 &&
                           fcntl(socket, F_SETFD, FD_CLOEXEC) != -1);
}

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

void wire_dial(struct wire *wire, uint16_t port) {
    struct sockaddr_in address = loopback(port);
    /* An interrupted connect goes on by itself, as one in progress does. */
    if (adopt(wire, socket(AF_INET, SOCK_STREAM, 0)))
        check(wire, connect(wire->socket, (struct sockaddr *)&address, sizeof address) == 0 ||
                        errno == EINPROGRESS || errno == EINTR);
}

void wire_bind(struct wire *wire, uint16_t *port) {
    struct sockaddr_in address = loopback(*port);
    socklen_t size = sizeof address;
    int yes = 1;
    if (adopt(wire, socket(AF_INET, SOCK_STREAM, 0)) &&
        check(wire, setsockopt(wire->socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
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
        ssize_t sent = send(wire->socket, line + done, length - done, MSG_NOSIGNAL);
        if (sent >= 0)
            done += (size_t)sent;
        else
            check(wire, errno == EINTR);
    }
}

/* Polls first, as some systems refuse to read a socket that is still connecting. */
static void fill_inbox(struct wire *wire) {
    struct inbox *inbox = &wire->inbox;
    struct pollfd wait = {.fd = wire->socket, .events = POLLIN};
    if (poll(&wait, 1, 0) <= 0)
        return;
    ssize_t got = recv(wire->socket, inbox->bytes + inbox->size, LONGEST_LINE - inbox->size, 0);
    if (got > 0)
        inbox->size += (size_t)got;
    else if (got == 0)
        wire->error = ECONNRESET;
    else
        check(wire, errno == EAGAIN || errno == EWOULDBLOCK || errno == EINTR);
}

bool wire_receive(struct wire *wire, char line[LONGEST_LINE]) {
    if (inbox_take_line(&wire->inbox, line))
        return true;
    if (wire->inbox.size == LONGEST_LINE)
        wire->error = EMSGSIZE;
    if (works(wire))
        fill_inbox(wire);
    return inbox_take_line(&wire->inbox, line);
}

void wire_close(struct wire *wire) {
    if (wire->open)
        close(wire->socket);
    *wire = (struct wire){0};
}
