#define _DEFAULT_SOURCE

#include "net/sockets.h"

#ifdef _WIN32

socket_handle socket_open(void) {
    static bool started;
    WSADATA unused;
    started = started || WSAStartup(MAKEWORD(2, 2), &unused) == 0;
    return socket(AF_INET, SOCK_STREAM, 0);
}

void socket_close(socket_handle socket) {
    closesocket(socket);
}

bool socket_prepare(socket_handle socket) {
    u_long yes = 1;
    return ioctlsocket(socket, (long)FIONBIO, &yes) == 0;
}

/* Windows allows that anyway. Its SO_REUSEADDR would let the game take a port that is in use. */
bool socket_allow_rebinding(socket_handle socket) {
    (void)socket;
    return true;
}

bool socket_has_news(socket_handle socket) {
    return WSAPoll(&(WSAPOLLFD){.fd = socket, .events = POLLIN}, 1, 0) > 0;
}

ptrdiff_t socket_send(socket_handle socket, const char *bytes, size_t size) {
    return send(socket, bytes, (int)size, 0);
}

ptrdiff_t socket_receive(socket_handle socket, char *bytes, size_t size) {
    return recv(socket, bytes, (int)size, 0);
}

int socket_error(void) {
    return WSAGetLastError();
}

bool socket_is_busy(void) {
    return WSAGetLastError() == WSAEWOULDBLOCK;
}

const char *socket_error_text(int error) {
    static char text[256];
    DWORD on_one_line =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageA(on_one_line, NULL, (DWORD)error, 0, text, sizeof text, NULL))
        return "The network failed";
    return text;
}

#else

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

socket_handle socket_open(void) {
    return socket(AF_INET, SOCK_STREAM, 0);
}

void socket_close(socket_handle socket) {
    close(socket);
}

bool socket_prepare(socket_handle socket) {
    return fcntl(socket, F_SETFL, O_NONBLOCK) != -1 && fcntl(socket, F_SETFD, FD_CLOEXEC) != -1;
}

bool socket_allow_rebinding(socket_handle socket) {
    int yes = 1;
    return setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0;
}

bool socket_has_news(socket_handle socket) {
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 0) > 0;
}

ptrdiff_t socket_send(socket_handle socket, const char *bytes, size_t size) {
    return send(socket, bytes, size, MSG_NOSIGNAL);
}

ptrdiff_t socket_receive(socket_handle socket, char *bytes, size_t size) {
    return recv(socket, bytes, size, 0);
}

int socket_error(void) {
    return errno;
}

/* An interrupted connect goes on by itself, as one in progress does. */
bool socket_is_busy(void) {
    return errno == EAGAIN || errno == EWOULDBLOCK || errno == EINPROGRESS || errno == EINTR;
}

const char *socket_error_text(int error) {
    return strerror(error);
}

#endif
