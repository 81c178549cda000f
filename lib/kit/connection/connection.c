/* Driving a connection: what the program asks of it, and what the transport reports. */
#include "internal.h"

#include <math.h>

hpsm_machine *hpsm_connection_machine(hpsm_connection *connection) {
    return connection ? connection->machine : NULL;
}

hpsm_result hpsm_connection_open(hpsm_connection *connection) {
    /* There is room to defer one, and a second would ask nothing more. */
    if (connection && connection->status.state == HPSM_CONNECTION_CLOSING)
        hpsm_machine_discard(connection->machine, CONNECTION_ON_OPEN);
    return hpsm_machine_send(hpsm_connection_machine(connection), CONNECTION_ON_OPEN, NULL);
}

hpsm_result hpsm_connection_close(hpsm_connection *connection) {
    return hpsm_machine_send(hpsm_connection_machine(connection), CONNECTION_ON_CLOSE, NULL);
}

hpsm_result hpsm_connection_retry_now(hpsm_connection *connection) {
    return hpsm_machine_send(hpsm_connection_machine(connection), CONNECTION_ON_RETRY, NULL);
}

hpsm_result hpsm_connection_set_online(hpsm_connection *connection, bool online) {
    if (!connection || !connection->desc.goes_offline)
        return HPSM_E_ARGUMENT;
    if (online != connection->network_down)
        return HPSM_OK;
    connection->network_down = !online;
    hpsm_id event = online ? CONNECTION_ON_ONLINE : CONNECTION_ON_OFFLINE;
    hpsm_result result = hpsm_machine_send(connection->machine, event, NULL);
    if (hpsm__kit_was_refused(result))
        connection->network_down = online;
    /* While no link is wanted there is no move to make, and the next open asks the guard. */
    return result == HPSM_UNHANDLED ? HPSM_OK : result;
}

double hpsm_connection_next_deadline(const hpsm_connection *connection) {
    return connection ? hpsm_machine_next_deadline(connection->machine) : (double)INFINITY;
}

static double connection_at_least(double seconds, double period) {
    return isfinite(period) && period > seconds ? period : seconds;
}

/* Seconds until the current state times out. A link that never does gets time enough for its ping,
 * and for each of the clocks that run beside that one. */
static double connection_time_left(const hpsm_connection *connection) {
    const struct connection_times *times = &connection->times;
    hpsm_activation connected;
    if (!hpsm_machine_find(connection->machine, HPSM_CONNECTION_CONNECTED, &connected))
        return hpsm_connection_next_deadline(connection);
    double limit = times->silence_timeout;
    if (isfinite(limit))
        return limit > connected.time ? limit - connected.time : 0;
    double next = hpsm_connection_next_deadline(connection);
    return connection_at_least(connection_at_least(next, times->keepalive), times->min_uptime);
}

/* `ping` may end the link, close it or retime it. That begins now, and not at the moment that the
 * ping fell due, so time stops there to see whether the rest of it still counts. */
static hpsm_result connection_pass_time(hpsm_connection *connection, double seconds) {
    const hpsm_connection_status *status = &connection->status;
    const hpsm_token attempt = status->token;
    while (status->state == HPSM_CONNECTION_CONNECTED && !connection->pinged) {
        double next = hpsm_connection_next_deadline(connection);
        if (seconds - next <= CONNECTION_INSTANT)
            break;
        hpsm_result result = hpsm_machine_update(connection->machine, next);
        if (result != HPSM_OK || connection->retimed || status->token != attempt ||
            status->state != HPSM_CONNECTION_CONNECTED)
            return result;
        seconds -= next;
    }
    return hpsm_machine_update(connection->machine, seconds);
}

/* A dial happens now, not at the moment it fell due, so what is left of `dt` after a timeout must
 * not count against the next state. That also keeps a long sleep from replaying its attempts. */
hpsm_result hpsm_connection_update(hpsm_connection *connection, double dt) {
    if (!connection || !hpsm__is_time(dt))
        return HPSM_E_ARGUMENT;
    double left = connection_time_left(connection);
    const bool pinged = connection->pinged, retimed = connection->retimed;
    connection->pinged = connection->retimed = false;
    hpsm_result result = connection_pass_time(connection, dt < left ? dt : left);
    /* An update from a callback is refused, and the one that runs it goes on. */
    connection->pinged = result == HPSM_E_BUSY && pinged;
    connection->retimed = result == HPSM_E_BUSY && retimed;
    connection->sent_is_queued = false; /* In case it came to nothing. */
    return result;
}

static hpsm_result connection_report(hpsm_connection *connection, hpsm_id event, hpsm_token attempt,
                                     const hpsm_payload *payload) {
    if (!connection)
        return HPSM_E_ARGUMENT;
    if (!attempt || attempt != connection->status.token)
        return HPSM_E_STALE;
    return hpsm_machine_post(connection->machine,
                             &(hpsm_message){.event = event, .payload = payload, .token = attempt});
}

static hpsm_result connection_report_error(hpsm_connection *connection, hpsm_id event,
                                           hpsm_token attempt, int32_t code, const char *message) {
    hpsm_connection_error error = {.code = code};
    hpsm__kit_copy_text(error.message, sizeof error.message, message ? message : "");
    return connection_report(connection, event, attempt,
                             HPSM_PAYLOAD(hpsm_connection_error, &error));
}

hpsm_result hpsm_connection_next_stage(hpsm_connection *connection, hpsm_token attempt) {
    return connection_report(connection, HPSM_CONNECTION_ON_NEXT_STAGE, attempt, NULL);
}

hpsm_result hpsm_connection_established(hpsm_connection *connection, hpsm_token attempt) {
    return connection_report(connection, HPSM_CONNECTION_ON_ESTABLISHED, attempt, NULL);
}

hpsm_result hpsm_connection_heard(hpsm_connection *connection, hpsm_token attempt) {
    return connection_report(connection, HPSM_CONNECTION_ON_HEARD, attempt, NULL);
}

/* A callback that flushes a backlog queues one report, or it would crowd out a loss. */
hpsm_result hpsm_connection_sent(hpsm_connection *connection, hpsm_token attempt) {
    bool on_link = connection && connection->status.state == HPSM_CONNECTION_CONNECTED &&
                   attempt == connection->status.token;
    if (on_link && connection->sent_is_queued)
        return HPSM_QUEUED;
    hpsm_result result = connection_report(connection, HPSM_CONNECTION_ON_SENT, attempt, NULL);
    if (on_link)
        connection->sent_is_queued = result == HPSM_QUEUED;
    return result;
}

hpsm_result hpsm_connection_lost(hpsm_connection *connection, hpsm_token attempt, int32_t code,
                                 const char *message) {
    return connection_report_error(connection, HPSM_CONNECTION_ON_LOST, attempt, code, message);
}

hpsm_result hpsm_connection_retry_after(hpsm_connection *connection, hpsm_token attempt,
                                        double seconds) {
    if (!hpsm__is_time(seconds))
        return HPSM_E_ARGUMENT;
    return connection_report(connection, HPSM_CONNECTION_ON_LOST, attempt,
                             HPSM_PAYLOAD(double, &seconds));
}

hpsm_result hpsm_connection_fatal(hpsm_connection *connection, hpsm_token attempt, int32_t code,
                                  const char *message) {
    return connection_report_error(connection, HPSM_CONNECTION_ON_FATAL, attempt, code, message);
}

hpsm_connection_status hpsm_connection_status_of(const hpsm_connection *connection) {
    hpsm_connection_status status = {.state = HPSM_CONNECTION_DISCONNECTED};
    if (connection)
        status = connection->status;
    status.retry_in = status.state == HPSM_CONNECTION_RECONNECTING
                          ? hpsm_connection_next_deadline(connection)
                          : (double)INFINITY;
    return status;
}
