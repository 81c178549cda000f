/* A connection's chart. One activation of `attempt` lasts from dialling to hanging up, so its token
 * tells a current report from a late one. */
#include "internal.h"

static hpsm_connection *connection_of(const hpsm_call *call) {
    return hpsm_owner(call);
}

/* SplitMix64, so that seeds as alike as 1 and 2 still part at once. From -1 to 1. */
static double connection_random(hpsm_connection *connection) {
    uint64_t bits = connection->random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return (double)((bits ^ (bits >> 31U)) >> 11U) * 0x1p-52 - 1;
}

static void connection_grow_delay(hpsm_connection *connection) {
    const hpsm_connection_desc *desc = &connection->desc;
    /* With no wait at all, a dial that fails at once would never come to rest. */
    const double shortest = 0.001;
    double grown =
        connection->backoff > 0 ? connection->backoff * desc->multiplier : desc->first_delay;
    connection->backoff = grown < desc->max_delay ? grown : desc->max_delay;
    double delay = connection->backoff * (1 + desc->jitter * connection_random(connection));
    connection->delay = delay > shortest ? delay : shortest;
}

static void connection_reset_backoff(hpsm_call *call) {
    connection_of(call)->status.attempt = 0;
    connection_of(call)->backoff = 0;
}

static void connection_start_over(hpsm_call *call) {
    connection_reset_backoff(call);
    connection_of(call)->status.cause = HPSM_CAUSE_NONE;
    connection_of(call)->status.error = (hpsm_connection_error){0};
}

static void connection_fail(hpsm_call *call, hpsm_connection_cause cause, const char *otherwise) {
    hpsm_connection_status *status = &connection_of(call)->status;
    const hpsm_connection_error *reported = HPSM_GET(hpsm_connection_error, call);
    bool worded = reported && reported->message[0];
    status->cause = cause;
    status->error.code = reported ? reported->code : 0;
    hpsm__kit_copy_text(status->error.message, sizeof status->error.message,
                        worded ? reported->message : otherwise);
    connection_grow_delay(connection_of(call));
}

/* Noted as the attempt exits, not by the transitions' actions, so that `hang_up` can read it. */
static void connection_note_cause(hpsm_call *call) {
    const hpsm_connection *connection = connection_of(call);
    hpsm_id event = hpsm_event(call);
    if (event == CONNECTION_ON_CLOSE || connection->dying)
        return;
    if (event == HPSM_CONNECTION_ON_LOST)
        connection_fail(call, HPSM_CAUSE_LOST, "the link was lost");
    else if (event == HPSM_CONNECTION_ON_FATAL)
        connection_fail(call, HPSM_CAUSE_FATAL, "the transport gave up");
    else if (connection->status.state == HPSM_CONNECTION_CONNECTING)
        connection_fail(call, HPSM_CAUSE_TIMEOUT, "connecting timed out");
    else
        connection_fail(call, HPSM_CAUSE_SILENCE, "the link went silent");
}

static void connection_note_state(hpsm_call *call) {
    connection_of(call)->status.state = hpsm_state(call);
}

static void connection_begin_attempt(hpsm_call *call) {
    hpsm_connection_status *status = &connection_of(call)->status;
    status->token = hpsm_token_of(call);
    if (status->attempt < UINT32_MAX)
        status->attempt++;
}

static void connection_dial(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    connection_note_state(call);
    connection->desc.dial(connection, connection->status.token, connection->desc.user);
}

static void connection_hang_up(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    connection_note_cause(call);
    connection->status.token = 0;
    if (connection->desc.hang_up)
        connection->desc.hang_up(connection, hpsm_token_of(call), connection->desc.user);
}

static void connection_ping(hpsm_call *call) {
    hpsm_connection *connection = connection_of(call);
    if (connection->pinged)
        return;
    connection->pinged = true;
    connection->desc.ping(connection, connection->status.token, connection->desc.user);
}

static void connection_end_silence(hpsm_call *call) {
    hpsm_restart_clock(call);
}

static bool connection_out_of_attempts(const hpsm_call *call) {
    const hpsm_connection *connection = connection_of(call);
    uint32_t limit = connection->desc.max_attempts;
    return limit && connection->status.attempt >= limit;
}

static double connection_connect_timeout(const hpsm_call *call) {
    return connection_of(call)->desc.connect_timeout;
}

static double connection_silence_timeout(const hpsm_call *call) {
    return connection_of(call)->desc.silence_timeout;
}

static double connection_heartbeat(const hpsm_call *call) {
    return connection_of(call)->desc.heartbeat;
}

static double connection_delay(const hpsm_call *call) {
    return connection_of(call)->delay;
}

static const hpsm_state_desc connection_states[] = {
    {.id = HPSM_CONNECTION_DISCONNECTED, .name = "disconnected", .on_enter = connection_note_state},
    {.id = HPSM_CONNECTION_ATTEMPT,
     .name = "attempt",
     .on_enter = connection_begin_attempt,
     .on_exit = connection_hang_up},
    {.id = HPSM_CONNECTION_CONNECTING,
     .name = "connecting",
     .parent = HPSM_CONNECTION_ATTEMPT,
     .on_enter = connection_dial},
    {.id = HPSM_CONNECTION_CONNECTED,
     .name = "connected",
     .parent = HPSM_CONNECTION_ATTEMPT,
     .on_enter = connection_note_state},
    {.id = HPSM_CONNECTION_RECONNECTING, .name = "reconnecting", .on_enter = connection_note_state},
    {.id = HPSM_CONNECTION_GAVE_UP, .name = "gave_up", .on_enter = connection_note_state},
};

static const hpsm_event_desc connection_events[] = {
    {.id = HPSM_CONNECTION_ON_ESTABLISHED, .name = "established"},
    {.id = HPSM_CONNECTION_ON_HEARD, .name = "heard"},
    {.id = HPSM_CONNECTION_ON_LOST, .name = "lost"},
    {.id = HPSM_CONNECTION_ON_FATAL, .name = "fatal"},
    {.id = CONNECTION_ON_OPEN, .name = "open"},
    {.id = CONNECTION_ON_CLOSE, .name = "close"},
    {.id = CONNECTION_ON_RETRY, .name = "retry_now"},
};

static const hpsm_transition_desc connection_transitions[] = {
    {.from = HPSM_CONNECTION_DISCONNECTED,
     .on = CONNECTION_ON_OPEN,
     .to = HPSM_CONNECTION_CONNECTING,
     .action = connection_start_over},

    {.from = HPSM_CONNECTION_CONNECTING,
     .on = HPSM_CONNECTION_ON_ESTABLISHED,
     .to = HPSM_CONNECTION_CONNECTED,
     .action = connection_reset_backoff},
    {.from = HPSM_CONNECTION_CONNECTING,
     .after_fn = connection_connect_timeout,
     .guard = connection_out_of_attempts,
     .guard_name = "out_of_attempts",
     .to = HPSM_CONNECTION_GAVE_UP},
    {.from = HPSM_CONNECTION_CONNECTING,
     .after_fn = connection_connect_timeout,
     .to = HPSM_CONNECTION_RECONNECTING},

    {.from = HPSM_CONNECTION_CONNECTED,
     .on = HPSM_CONNECTION_ON_HEARD,
     .action = connection_end_silence},
    {.from = HPSM_CONNECTION_CONNECTED,
     .after_fn = connection_silence_timeout,
     .to = HPSM_CONNECTION_RECONNECTING},
    {.from = HPSM_CONNECTION_CONNECTED,
     .after_fn = connection_heartbeat,
     .action = connection_ping},

    {.from = HPSM_CONNECTION_ATTEMPT,
     .on = HPSM_CONNECTION_ON_LOST,
     .guard = connection_out_of_attempts,
     .guard_name = "out_of_attempts",
     .to = HPSM_CONNECTION_GAVE_UP},
    {.from = HPSM_CONNECTION_ATTEMPT,
     .on = HPSM_CONNECTION_ON_LOST,
     .to = HPSM_CONNECTION_RECONNECTING},
    {.from = HPSM_CONNECTION_ATTEMPT,
     .on = HPSM_CONNECTION_ON_FATAL,
     .to = HPSM_CONNECTION_GAVE_UP},
    {.from = HPSM_CONNECTION_ATTEMPT,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},

    {.from = HPSM_CONNECTION_RECONNECTING,
     .after_fn = connection_delay,
     .to = HPSM_CONNECTION_CONNECTING},
    {.from = HPSM_CONNECTION_RECONNECTING,
     .on = CONNECTION_ON_RETRY,
     .to = HPSM_CONNECTION_CONNECTING},
    {.from = HPSM_CONNECTION_RECONNECTING,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},

    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_OPEN,
     .to = HPSM_CONNECTION_CONNECTING,
     .action = connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_RETRY,
     .to = HPSM_CONNECTION_CONNECTING,
     .action = connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},
};

hpsm_chart *hpsm__connection_chart(const hpsm_connection_desc *desc, hpsm_error *error) {
    return hpsm_chart_create(
        &(hpsm_chart_desc){
            .name = desc->name,
            HPSM_STATES(connection_states),
            HPSM_TRANSITIONS(connection_transitions),
            HPSM_EVENTS(connection_events),
            .limits = {.deferred = 1, .delayed = 1, .payload_bytes = sizeof(hpsm_connection_error)},
            .allocator = desc->allocator},
        error);
}
