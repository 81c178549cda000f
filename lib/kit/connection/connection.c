#include "internal.h"

#include <math.h>

static bool connection_start_machine(hpsm_connection *connection, hpsm_error *error) {
    connection->chart = hpsm__connection_chart(&connection->desc, error);
    if (!connection->chart)
        return false;
    connection->machine = hpsm_machine_create(connection->chart, connection);
    if (!connection->machine)
        return hpsm__refuse_named(error, HPSM_E_MEMORY, connection->desc.name, "out of memory");
    hpsm_machine_start(connection->machine, NULL);
    return true;
}

hpsm_connection *hpsm_connection_create_sized(const hpsm_connection_desc *desc, size_t size,
                                              hpsm_error *error) {
    hpsm_connection_desc ours;
    if (!hpsm__kit_read(&ours, sizeof ours, desc, size, "connection", error) ||
        !hpsm__connection_complete_desc(&ours, error))
        return NULL;
    hpsm_connection *connection =
        hpsm__allocate_object(&ours.allocator, sizeof *connection, ours.name, error);
    if (!connection)
        return NULL;
    connection->desc = ours;
    connection->random = ours.seed ? ours.seed : (uintptr_t)connection;
    if (!connection_start_machine(connection, error)) {
        hpsm_connection_destroy(connection);
        return NULL;
    }
    return connection;
}

hpsm_result hpsm_connection_destroy(hpsm_connection *connection) {
    if (!connection)
        return HPSM_OK;
    connection->dying = true;
    if (hpsm_machine_destroy(connection->machine) == HPSM_E_BUSY) {
        connection->dying = false;
        return HPSM_E_BUSY;
    }
    hpsm_chart_destroy(connection->chart);
    hpsm__release(&connection->desc.allocator, connection);
    return HPSM_OK;
}

hpsm_machine *hpsm_connection_machine(hpsm_connection *connection) {
    return connection ? connection->machine : NULL;
}

hpsm_result hpsm_connection_open(hpsm_connection *connection) {
    return hpsm_machine_send(hpsm_connection_machine(connection), CONNECTION_ON_OPEN, NULL);
}

hpsm_result hpsm_connection_close(hpsm_connection *connection) {
    return hpsm_machine_send(hpsm_connection_machine(connection), CONNECTION_ON_CLOSE, NULL);
}

hpsm_result hpsm_connection_retry_now(hpsm_connection *connection) {
    return hpsm_machine_send(hpsm_connection_machine(connection), CONNECTION_ON_RETRY, NULL);
}

double hpsm_connection_next_deadline(const hpsm_connection *connection) {
    return connection ? hpsm_machine_next_deadline(connection->machine) : (double)INFINITY;
}

/* Seconds until the current state times out; or, for a link that never does, until its ping. */
static double connection_time_left(const hpsm_connection *connection) {
    hpsm_activation connected;
    double limit = connection->desc.silence_timeout;
    if (isfinite(limit) &&
        hpsm_machine_find(connection->machine, HPSM_CONNECTION_CONNECTED, &connected))
        return limit > connected.time ? limit - connected.time : 0;
    return hpsm_connection_next_deadline(connection);
}

/* A dial happens now, not at the moment it fell due, so what is left of `dt` after a timeout must
 * not count against the next state. That also keeps a long sleep from replaying its attempts. */
hpsm_result hpsm_connection_update(hpsm_connection *connection, double dt) {
    if (!connection || !isfinite(dt))
        return HPSM_E_ARGUMENT;
    double left = connection_time_left(connection);
    hpsm_result result = hpsm_machine_update(connection->machine, dt < left ? dt : left);
    if (result != HPSM_E_BUSY)
        connection->pinged = false;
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

hpsm_result hpsm_connection_established(hpsm_connection *connection, hpsm_token attempt) {
    return connection_report(connection, HPSM_CONNECTION_ON_ESTABLISHED, attempt, NULL);
}

hpsm_result hpsm_connection_heard(hpsm_connection *connection, hpsm_token attempt) {
    return connection_report(connection, HPSM_CONNECTION_ON_HEARD, attempt, NULL);
}

hpsm_result hpsm_connection_lost(hpsm_connection *connection, hpsm_token attempt, int32_t code,
                                 const char *message) {
    return connection_report_error(connection, HPSM_CONNECTION_ON_LOST, attempt, code, message);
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
