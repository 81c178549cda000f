#include "hooks.h"

#include <stdio.h>

static hpsm_connection *connection_of(const hpsm_call *call) {
    return hpsm_owner(call);
}

const char *hpsm__connection_name(const void *owner) {
    const hpsm_connection *connection = owner;
    return connection ? connection->desc.name : NULL;
}

void hpsm__connection_note_state(hpsm_call *call) {
    connection_of(call)->status.state = hpsm_state(call);
}

void hpsm__connection_note_stage(hpsm_call *call) {
    connection_of(call)->status.stage = (uint32_t)(hpsm_state(call) - HPSM_CONNECTION_STAGE);
}

void hpsm__connection_begin_attempt(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    hpsm_connection_status *status = &connection->status;
    status->token = hpsm_token_of(call);
    status->endpoint = hpsm__connection_take_endpoint(connection);
    status->stage = 0;
    status->ended_by = HPSM_CAUSE_NONE;
    if (status->attempt < UINT32_MAX)
        status->attempt++;
}

static hpsm_connection_cause connection_why_it_ends(const hpsm_call *call) {
    const hpsm_connection *connection = connection_of(call);
    hpsm_id event = hpsm_event(call);
    hpsm_id state = connection->status.state;
    if (event == CONNECTION_ON_CLOSE || state == HPSM_CONNECTION_CLOSING || connection->dying)
        return HPSM_CAUSE_CLOSED;
    if (event == CONNECTION_ON_OFFLINE)
        return HPSM_CAUSE_OFFLINE;
    if (event == HPSM_CONNECTION_ON_LOST)
        return HPSM_GET(double, call) ? HPSM_CAUSE_RETRY_AFTER : HPSM_CAUSE_LOST;
    if (event == HPSM_CONNECTION_ON_FATAL)
        return HPSM_CAUSE_FATAL;
    return state == HPSM_CONNECTION_CONNECTING ? HPSM_CAUSE_TIMEOUT : HPSM_CAUSE_SILENCE;
}

static hpsm_connection_error connection_error_of(const hpsm_call *call,
                                                 hpsm_connection_cause cause) {
    static const char *const words[] = {[HPSM_CAUSE_LOST] = "the link was lost",
                                        [HPSM_CAUSE_FATAL] = "the transport gave up",
                                        [HPSM_CAUSE_TIMEOUT] = "connecting timed out",
                                        [HPSM_CAUSE_SILENCE] = "the link went silent",
                                        [HPSM_CAUSE_RETRY_AFTER] =
                                            "the peer said to come back later"};
    const hpsm_connection *connection = connection_of(call);
    const hpsm_connection_error *reported = HPSM_GET(hpsm_connection_error, call);
    hpsm_connection_error error = {.code = reported ? reported->code : 0};
    bool worded = reported && reported->message[0];
    hpsm__kit_copy_text(error.message, sizeof error.message,
                        worded ? reported->message : words[cause]);
    if (cause == HPSM_CAUSE_TIMEOUT && connection->desc.stage_count > 0) {
        const char *stage =
            hpsm_state_name(hpsm_machine_chart(connection->machine),
                            HPSM_CONNECTION_STAGE + (hpsm_id)connection->status.stage);
        char text[2 * sizeof error.message]; /* Roomy, so that only the copy cuts a character. */
        (void)snprintf(text, sizeof text, "%s: %s", words[cause], stage);
        hpsm__kit_copy_text(error.message, sizeof error.message, text);
    }
    return error;
}

static void connection_fail(const hpsm_call *call, hpsm_connection_cause cause) {
    hpsm_connection *connection = connection_of(call);
    connection->status.cause = cause;
    connection->status.error = connection_error_of(call, cause);
    /* One that came through a mailbox has not been checked. */
    const double *named = HPSM_GET(double, call);
    hpsm__connection_back_off(connection, named && hpsm__is_time(*named) ? *named : 0);
}

/* The cause is noted here, not by the transitions' actions, so that `hang_up` can read it. */
void hpsm__connection_end_attempt(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    hpsm_connection_cause cause = connection_why_it_ends(call);
    connection->status.ended_by = cause;
    if (cause != HPSM_CAUSE_CLOSED && cause != HPSM_CAUSE_OFFLINE)
        connection_fail(call, cause);
    connection->status.token = 0;
    if (connection->desc.hang_up)
        connection->desc.hang_up(connection, hpsm_token_of(call), connection->desc.user);
}

void hpsm__connection_dial(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    hpsm__connection_note_state(call);
    connection->desc.dial(connection, connection->status.token, connection->desc.user);
}

void hpsm__connection_ping(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    if (connection->pinged)
        return;
    connection->pinged = true;
    connection->desc.ping(connection, connection->status.token, connection->desc.user);
}

void hpsm__connection_say_goodbye(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    hpsm__connection_note_state(call);
    connection->desc.goodbye(connection, connection->status.token, connection->desc.user);
}

void hpsm__connection_start_over(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    hpsm__connection_reset_backoff(connection);
    connection->backoff.next_endpoint = 0;
    connection->status.cause = HPSM_CAUSE_NONE;
    connection->status.error = (hpsm_connection_error){0};
}

void hpsm__connection_trust_link(hpsm_call *call) {
    hpsm__connection_reset_backoff(connection_of(call));
}

void hpsm__connection_establish(hpsm_call *call) {
    if (connection_of(call)->times.min_uptime == 0)
        hpsm__connection_trust_link(call);
}

void hpsm__connection_note_heard(hpsm_call *call) {
    hpsm_restart_clock(call);
}

void hpsm__connection_note_sent(hpsm_call *call) {
    connection_of(call)->sent_is_queued = false;
    hpsm_restart_clock(call);
}

void hpsm__connection_forget_open(hpsm_call *call) {
    hpsm_discard(call, CONNECTION_ON_OPEN);
}

void hpsm__connection_retime(hpsm_call *call) {
    hpsm_retime(call);
}

bool hpsm__connection_out_of_attempts(const hpsm_call *call) {
    const hpsm_connection *connection = connection_of(call);
    uint32_t limit = connection->desc.max_attempts;
    return limit && connection->status.attempt >= limit;
}

bool hpsm__connection_is_offline(const hpsm_call *call) {
    return connection_of(call)->network_down;
}

double hpsm__connection_connect_timeout(const hpsm_call *call) {
    return connection_of(call)->times.connect_timeout;
}

double hpsm__connection_close_timeout(const hpsm_call *call) {
    return connection_of(call)->times.close_timeout;
}

double hpsm__connection_silence_timeout(const hpsm_call *call) {
    return connection_of(call)->times.silence_timeout;
}

double hpsm__connection_heartbeat(const hpsm_call *call) {
    return connection_of(call)->times.heartbeat;
}

double hpsm__connection_keepalive(const hpsm_call *call) {
    return connection_of(call)->times.keepalive;
}

double hpsm__connection_min_uptime(const hpsm_call *call) {
    return connection_of(call)->times.min_uptime;
}

double hpsm__connection_wait(const hpsm_call *call) {
    return connection_of(call)->backoff.delay;
}
