/* The system's sockets, with one name for each thing that Windows does in another way than POSIX.
 * Both have socket(), bind(), connect(), listen(), accept() and getsockname(). */
#ifndef NET_SOCKETS_H
#define NET_SOCKETS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#include <ws2tcpip.h>

typedef SOCKET socket_handle;
#define NO_SOCKET INVALID_SOCKET
enum { SOCKET_HUNG_UP = WSAECONNRESET, SOCKET_OVERLONG = WSAEMSGSIZE };
#else
#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <sys/socket.h>

typedef int socket_handle;
#define NO_SOCKET (-1)
enum { SOCKET_HUNG_UP = ECONNRESET, SOCKET_OVERLONG = EMSGSIZE };
#endif

/* A TCP socket, or NO_SOCKET. */
socket_handle socket_open(void);
void socket_close(socket_handle socket);

/* Makes a socket never block. */
bool socket_prepare(socket_handle socket);

/* Lets a socket bind a port that has only just been closed. */
bool socket_allow_rebinding(socket_handle socket);

/* Whether bytes, the end of them, or an error can be read at once. */
bool socket_has_news(socket_handle socket);

/* As send() and recv(). Neither can end the game with a signal. */
ptrdiff_t socket_send(socket_handle socket, const char *bytes, size_t size);
ptrdiff_t socket_receive(socket_handle socket, char *bytes, size_t size);

/* Why the last call failed, and whether that was only because it could not finish at once. */
int socket_error(void);
bool socket_is_busy(void);

/* The text lasts until the next call. */
const char *socket_error_text(int error);

#endif
