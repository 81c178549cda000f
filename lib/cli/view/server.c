/* One thread takes turns between the requests and the trace, so nothing here needs a lock. */
#define _DEFAULT_SOURCE

#include "server.h"

#include "page.h"
#include "routes.h"

#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_BODY_BYTES = 64 * 1024,
    MOST_CONNECTIONS = 128,
    IDLE_SECONDS = 60,
    FOLLOW_MICROSECONDS = 50000
};

struct server {
    struct viewer *viewer;
    unsigned port;
};

/* Takes charge of `text`. */
static enum MHD_Result reply(struct MHD_Connection *connection, unsigned status, const char *type,
                             char *text) {
    static const char *const headers[][2] = {
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", "frame-ancestors 'none'"}, /* The page holds the rest. */
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
    };
    struct MHD_Response *response =
        text ? MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY) : NULL;
    free(text);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < HPSM_COUNT(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why) {
    return reply(connection, status, "text/plain; charset=utf-8", strdup(why));
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Another name that leads here is a web site's, whose pages could then read the answers. */
static bool is_our_host(const struct server *server, const char *host) {
    struct span rest = hpsm__span(host ? host : "");
    char port[16];
    snprintf(port, sizeof port, ":%u", server->port);
    return (hpsm__span_skip(&rest, "127.0.0.1") || hpsm__span_skip(&rest, "localhost")) &&
           (hpsm__span_is(rest, port) || (server->port == 80 && rest.size == 0));
}

/* A browser names the origin of every POST, and of every request whose answer another could read.
 */
static bool is_from_our_page(const struct server *server, struct MHD_Connection *connection) {
    const char *host = header(connection, MHD_HTTP_HEADER_HOST);
    const char *origin = header(connection, MHD_HTTP_HEADER_ORIGIN);
    if (!is_our_host(server, host))
        return false;
    struct span rest = hpsm__span(origin ? origin : "");
    return !origin || (hpsm__span_skip(&rest, "http://") && hpsm__span_is(rest, host));
}

/* Another site's <img> or <script> has no Origin, and could not read the answer, but it could keep
 * Graphviz busy. A link from there to the page itself is harmless. */
static bool is_embedded_elsewhere(struct MHD_Connection *connection, const char *path) {
    const char *site = header(connection, "Sec-Fetch-Site");
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 &&
           strcmp(path, "/") != 0;
}

static size_t read_number(const char *text) {
    if (!text || *text < '0' || *text > '9')
        return SIZE_MAX;
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, 10);
    return *end || number > SIZE_MAX / 2 ? SIZE_MAX : (size_t)number;
}

static size_t argument(struct MHD_Connection *connection, const char *name) {
    return read_number(MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name));
}

/* All that can be judged from the headers is, before any of a body is read. */
static enum MHD_Result admit(const struct server *server, struct MHD_Connection *connection,
                             const char *path, const char *method, void **kept) {
    if (!is_from_our_page(server, connection) || is_embedded_elsewhere(connection, path))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Use the address that hpsm view printed.\n");
    const struct route *route = find_route(path);
    if (!route && strcmp(path, "/") != 0)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "There is nothing at this address.\n");
    if (strcmp(method, route ? route->method : "GET") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "That is not the method here.\n");
    const char *length = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && read_number(length) > MOST_BODY_BYTES)
        return refuse(connection, 413, "The request is too large.\n");
    const char *name = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "name");
    struct request *request = resize(NULL, 1, sizeof *request);
    *request = (struct request){.machine = argument(connection, "machine"),
                                .chart = argument(connection, "chart"),
                                .entry = argument(connection, "entry"),
                                .finding = argument(connection, "finding"),
                                .first = argument(connection, "first"),
                                .count = argument(connection, "count"),
                                .name = name ? name : ""};
    *kept = request;
    return MHD_YES;
}

/* A body that gave no length, and turns out too large, ends its connection. */
static enum MHD_Result take_body(struct request *request, const char *bytes, size_t *size) {
    if (*size > MOST_BODY_BYTES - request->size)
        return MHD_NO;
    request->body = resize(request->body, request->size + *size, 1);
    memcpy(request->body + request->size, bytes, *size);
    request->size += *size;
    *size = 0;
    return MHD_YES;
}

static enum MHD_Result answer(const struct server *server, struct MHD_Connection *connection,
                              const char *path, const struct request *request) {
    const struct route *route = find_route(path);
    if (!route)
        return reply(connection, MHD_HTTP_OK, "text/html; charset=utf-8", page_text(NULL));
    cJSON *json = route->answer(server->viewer, request);
    if (!json)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such thing to show.\n");
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return reply(connection, MHD_HTTP_OK, "application/json", text);
}

/* Called once for the headers, once for each piece of the body, and once more. */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes,
                                  size_t *size, void **kept) {
    (void)version;
    if (!*kept)
        return admit(user, connection, path, method, kept);
    if (*size > 0)
        return take_body(*kept, bytes, size);
    return answer(user, connection, path, *kept);
}

static void on_request_end(void *user, struct MHD_Connection *connection, void **kept,
                           enum MHD_RequestTerminationCode why) {
    (void)user;
    (void)connection;
    (void)why;
    struct request *request = *kept;
    if (request)
        free(request->body);
    free(request);
    *kept = NULL;
}

/* Gives the socket, and sets `port` to the one that it got; or -1, with errno set. */
static int listen_on_loopback(unsigned *port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr = {.s_addr = htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    if (fcntl(listener, F_SETFD, FD_CLOEXEC) != 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, MOST_CONNECTIONS) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        int cause = errno;
        close(listener);
        errno = cause;
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

static volatile sig_atomic_t is_told_to_end;

/* A second signal ends the command at once, should a step of the chart be taking very long. */
static void on_signal(int number) {
    is_told_to_end = true;
    signal(number, SIG_DFL);
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

/* Sleeps until there is a request, more of a piped trace, or reason to look at the files. */
static void wait_for_work(struct MHD_Daemon *daemon, const struct viewer *viewer) {
    fd_set reading, writing, failing;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    FD_ZERO(&failing);
    int highest = trace_descriptor(viewer->trace);
    if (highest >= 0)
        FD_SET(highest, &reading);
    MHD_get_fdset(daemon, &reading, &writing, &failing, &highest);
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    bool is_due = MHD_get_timeout(daemon, &milliseconds) == MHD_YES && milliseconds == 0;
    struct timeval timeout = {.tv_usec = is_due || viewer->is_behind ? 0 : FOLLOW_MICROSECONDS};
    select(highest + 1, &reading, &writing, &failing, &timeout);
}

static void run(struct MHD_Daemon *daemon, struct viewer *viewer) {
    bool had_problem = false;
    while (!is_told_to_end) {
        bool has_problem = trace_status(viewer->trace).problem;
        if (has_problem && !had_problem)
            viewer_tell_problem(viewer);
        had_problem = has_problem;
        wait_for_work(daemon, viewer);
        viewer_follow(viewer);
        MHD_run(daemon);
    }
}

enum status serve(struct viewer *viewer) {
    struct server server = {viewer, (unsigned)viewer->options->port};
    int listener = listen_on_loopback(&server.port);
    if (listener < 0) {
        say(stderr, "hpsm", 0, "error", "cannot listen on 127.0.0.1:%u: %s%s", server.port,
            strerror(errno), server.port ? ": choose another --port, or leave it out" : "");
        return STATUS_FAILED;
    }
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_NO_FLAG, 0, NULL, NULL, on_request, &server, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL, MHD_OPTION_END);
    if (!daemon) {
        say(stderr, "hpsm", 0, "error", "cannot start the web server");
        return STATUS_FAILED;
    }
    catch_signals();
    printf("http://127.0.0.1:%u/\n", server.port);
    fflush(stdout);
    say(stderr, viewer->path, 0, "note", "open that address in a browser; Ctrl-C ends the view");
    run(daemon, viewer);
    MHD_stop_daemon(daemon);
    return STATUS_OK;
}
