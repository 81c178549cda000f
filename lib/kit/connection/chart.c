/* The chart that every connection has. One activation of `attempt` lasts from dialling to hanging
 * up, so its token tells a current report from a late one. parts.c adds the optional parts. */
#include "chart.h"

static const hpsm_state_desc connection_states[] = {
    {.id = HPSM_CONNECTION_DISCONNECTED,
     .name = "disconnected",
     .on_enter = hpsm__connection_note_state},
    {.id = HPSM_CONNECTION_ATTEMPT,
     .name = "attempt",
     .on_enter = hpsm__connection_begin_attempt,
     .on_exit = hpsm__connection_end_attempt},
    {.id = HPSM_CONNECTION_CONNECTING,
     .name = "connecting",
     .parent = HPSM_CONNECTION_ATTEMPT,
     .on_enter = hpsm__connection_dial},
    {.id = HPSM_CONNECTION_CONNECTED,
     .name = "connected",
     .parent = HPSM_CONNECTION_ATTEMPT,
     .on_enter = hpsm__connection_note_state},
    {.id = HPSM_CONNECTION_RECONNECTING,
     .name = "reconnecting",
     .on_enter = hpsm__connection_note_state},
    {.id = HPSM_CONNECTION_GAVE_UP, .name = "gave_up", .on_enter = hpsm__connection_note_state},
};

static const hpsm_event_desc connection_events[] = {
    {.id = HPSM_CONNECTION_ON_ESTABLISHED, .name = "established"},
    {.id = HPSM_CONNECTION_ON_HEARD, .name = "heard"},
    {.id = HPSM_CONNECTION_ON_LOST, .name = "lost"},
    {.id = HPSM_CONNECTION_ON_FATAL, .name = "fatal"},
    {.id = CONNECTION_ON_OPEN, .name = "open"},
    {.id = CONNECTION_ON_CLOSE, .name = "close"},
    {.id = CONNECTION_ON_RETRY, .name = "retry_now"},
    {.id = CONNECTION_ON_RETIME, .name = "retime"},
};

/* Observers are told a transition's index, and programs draw this chart into buffers of a fixed
 * size. So anything new goes in an optional part. */
static const hpsm_transition_desc connection_transitions[] = {
    {.from = HPSM_CONNECTION_DISCONNECTED,
     .on = CONNECTION_ON_OPEN,
     .to = HPSM_CONNECTION_CONNECTING,
     .action = hpsm__connection_start_over},

    {.from = HPSM_CONNECTION_CONNECTING,
     .on = HPSM_CONNECTION_ON_ESTABLISHED,
     .to = HPSM_CONNECTION_CONNECTED,
     .action = hpsm__connection_establish},
    {.from = HPSM_CONNECTION_CONNECTING,
     CONNECTION_AFTER(connect_timeout),
     CONNECTION_IF(out_of_attempts),
     .to = HPSM_CONNECTION_GAVE_UP},
    {.from = HPSM_CONNECTION_CONNECTING,
     CONNECTION_AFTER(connect_timeout),
     .to = HPSM_CONNECTION_RECONNECTING},

    {.from = HPSM_CONNECTION_CONNECTED,
     .on = HPSM_CONNECTION_ON_HEARD,
     .action = hpsm__connection_note_heard},
    {.from = HPSM_CONNECTION_CONNECTED,
     CONNECTION_AFTER(silence_timeout),
     .to = HPSM_CONNECTION_RECONNECTING},
    {.from = HPSM_CONNECTION_CONNECTED,
     CONNECTION_AFTER(heartbeat),
     .action = hpsm__connection_ping},

    {.from = HPSM_CONNECTION_ATTEMPT,
     .on = HPSM_CONNECTION_ON_LOST,
     CONNECTION_IF(out_of_attempts),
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
     CONNECTION_AFTER(wait),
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
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_RETRY,
     .to = HPSM_CONNECTION_CONNECTING,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},

    {.from = HPSM_CONNECTION_ATTEMPT,
     .on = CONNECTION_ON_RETIME,
     .action = hpsm__connection_retime},
};

_Static_assert(HPSM_COUNT(connection_states) == CONNECTION_PLAIN_STATES &&
                   HPSM_COUNT(connection_transitions) == CONNECTION_PLAIN_TRANSITIONS &&
                   HPSM_COUNT(connection_events) == CONNECTION_PLAIN_EVENTS,
               "a chart with optional parts has room for these");

hpsm_chart_desc hpsm__connection_plain_chart(const hpsm_connection_desc *desc) {
    return (hpsm_chart_desc){
        .name = desc->name,
        HPSM_STATES(connection_states),
        HPSM_TRANSITIONS(connection_transitions),
        HPSM_EVENTS(connection_events),
        .limits = {.deferred = 1, .delayed = 1, .payload_bytes = sizeof(hpsm_connection_error)},
        .allocator = desc->allocator,
        .no_restore = true,
        .keeps_errors = true,
        .name_machine = hpsm__connection_name};
}

/* Putting parts together takes 10 KB of stack, which a plain connection is spared. */
static bool connection_has_parts(const hpsm_connection_desc *desc) {
    return hpsm__connection_features(desc) || desc->stage_count > 0;
}

size_t hpsm__connection_chart_size(const hpsm_connection_desc *desc) {
    if (connection_has_parts(desc))
        return hpsm__connection_size_with_parts(desc);
    const hpsm_chart_desc plain = hpsm__connection_plain_chart(desc);
    return hpsm_chart_size(&plain);
}

hpsm_chart *hpsm__connection_chart_init(void *buffer, size_t size, const hpsm_connection_desc *desc,
                                        hpsm_error *error) {
    if (connection_has_parts(desc))
        return hpsm__connection_init_with_parts(buffer, size, desc, error);
    const hpsm_chart_desc plain = hpsm__connection_plain_chart(desc);
    return hpsm_chart_init(buffer, size, &plain, error);
}
