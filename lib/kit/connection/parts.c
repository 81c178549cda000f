/* The optional parts of a connection's chart, of which it has only those that its description uses:
 *
 *     attempt ( connecting ( each stage )   up ( keeping_alive ( connected ) )   closing ) offline
 *
 * The two states around `connected` are there for their clocks, since restarting a clock restarts
 * all of its state's timers. That of `connected` counts from the last thing heard, that of
 * `keeping_alive` from the last thing sent, and that of `up` from the handshake.
 */
#include "chart.h"

#include "../../base/assertion.h"
#include "../../base/out_of_line.h"

#include <hpsm/reflect.h>

enum { CONNECTION_UP = 30, CONNECTION_KEEPING_ALIVE };

static const hpsm_event_desc connection_optional_events[] = {
    {.id = HPSM_CONNECTION_ON_SENT, .name = "sent"},
    {.id = HPSM_CONNECTION_ON_NEXT_STAGE, .name = "next_stage"},
    {.id = CONNECTION_ON_OFFLINE, .name = "offline"},
    {.id = CONNECTION_ON_ONLINE, .name = "online"},
};

static const hpsm_transition_desc connection_keepalive_transitions[] = {
    {.from = CONNECTION_KEEPING_ALIVE,
     CONNECTION_AFTER(keepalive),
     .action = hpsm__connection_ping},
    {.from = CONNECTION_KEEPING_ALIVE,
     .on = HPSM_CONNECTION_ON_SENT,
     .action = hpsm__connection_note_sent},
};

/* These go before the others, as a link that falls silent too soon may be the last attempt. */
static const hpsm_transition_desc connection_min_uptime_transitions[] = {
    {.from = CONNECTION_UP,
     CONNECTION_AFTER(min_uptime),
     .once = true,
     .action = hpsm__connection_trust_link},
    {.from = HPSM_CONNECTION_CONNECTED,
     CONNECTION_AFTER(silence_timeout),
     CONNECTION_IF(out_of_attempts),
     .to = HPSM_CONNECTION_GAVE_UP},
};

static const hpsm_id connection_closing_defers[] = {CONNECTION_ON_OPEN, 0};

static const hpsm_state_desc connection_closing = {.id = HPSM_CONNECTION_CLOSING,
                                                   .name = "closing",
                                                   .parent = HPSM_CONNECTION_ATTEMPT,
                                                   .defer = connection_closing_defers,
                                                   .on_enter = hpsm__connection_say_goodbye};

static const hpsm_transition_desc connection_goodbye_transitions[] = {
    {.from = HPSM_CONNECTION_CONNECTED, .on = CONNECTION_ON_CLOSE, .to = HPSM_CONNECTION_CLOSING},
    {.from = HPSM_CONNECTION_CLOSING,
     .on = CONNECTION_ON_CLOSE,
     .action = hpsm__connection_forget_open},
    {.from = HPSM_CONNECTION_CLOSING,
     CONNECTION_AFTER(close_timeout),
     .to = HPSM_CONNECTION_DISCONNECTED},
    {.from = HPSM_CONNECTION_CLOSING,
     .on = HPSM_CONNECTION_ON_LOST,
     .to = HPSM_CONNECTION_DISCONNECTED},
    {.from = HPSM_CONNECTION_CLOSING,
     .on = HPSM_CONNECTION_ON_FATAL,
     .to = HPSM_CONNECTION_DISCONNECTED},
};

static const hpsm_state_desc connection_offline = {
    .id = HPSM_CONNECTION_OFFLINE, .name = "offline", .on_enter = hpsm__connection_note_state};

/* These go before the others, so that nothing is dialled while the network is down. */
static const hpsm_transition_desc connection_offline_transitions[] = {
    {.from = HPSM_CONNECTION_DISCONNECTED,
     .on = CONNECTION_ON_OPEN,
     CONNECTION_IF(is_offline),
     .to = HPSM_CONNECTION_OFFLINE,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_OPEN,
     CONNECTION_IF(is_offline),
     .to = HPSM_CONNECTION_OFFLINE,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_RETRY,
     CONNECTION_IF(is_offline),
     .to = HPSM_CONNECTION_OFFLINE,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_ATTEMPT, .on = CONNECTION_ON_OFFLINE, .to = HPSM_CONNECTION_OFFLINE},
    {.from = HPSM_CONNECTION_RECONNECTING,
     .on = CONNECTION_ON_OFFLINE,
     .to = HPSM_CONNECTION_OFFLINE},
    {.from = HPSM_CONNECTION_OFFLINE,
     .on = CONNECTION_ON_ONLINE,
     .to = HPSM_CONNECTION_CONNECTING,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_OFFLINE,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},
};

static const hpsm_transition_desc connection_offline_goodbye_transitions[] = {
    {.from = HPSM_CONNECTION_CLOSING,
     .on = CONNECTION_ON_OFFLINE,
     .to = HPSM_CONNECTION_DISCONNECTED},
};

enum {
    CONNECTION_MOST_STATES = CONNECTION_PLAIN_STATES + 4 + HPSM_MAX_CONNECTION_STAGES,
    CONNECTION_MOST_TRANSITIONS =
        CONNECTION_PLAIN_TRANSITIONS + HPSM_COUNT(connection_keepalive_transitions) +
        HPSM_COUNT(connection_min_uptime_transitions) + HPSM_COUNT(connection_goodbye_transitions) +
        HPSM_COUNT(connection_offline_transitions) +
        HPSM_COUNT(connection_offline_goodbye_transitions) + (size_t)3 * HPSM_MAX_CONNECTION_STAGES
};

/* A chart's description, with the arrays that it points to. */
struct connection_draft {
    hpsm_chart_desc desc;
    hpsm_state_desc states[CONNECTION_MOST_STATES];
    hpsm_transition_desc transitions[CONNECTION_MOST_TRANSITIONS];
    hpsm_event_desc events[CONNECTION_PLAIN_EVENTS + HPSM_COUNT(connection_optional_events)];
};

static void connection_add_states(struct connection_draft *draft, const hpsm_state_desc *states,
                                  size_t count) {
    HPSM_ASSERT(draft->desc.state_count + count <= CONNECTION_MOST_STATES);
    memcpy(draft->states + draft->desc.state_count, states, count * sizeof *states);
    draft->desc.state_count += count;
}

static void connection_add_transitions(struct connection_draft *draft,
                                       const hpsm_transition_desc *transitions, size_t count) {
    HPSM_ASSERT(draft->desc.transition_count + count <= CONNECTION_MOST_TRANSITIONS);
    memcpy(draft->transitions + draft->desc.transition_count, transitions,
           count * sizeof *transitions);
    draft->desc.transition_count += count;
}

#define CONNECTION_ADD(draft, array) connection_add_transitions((draft), (array), HPSM_COUNT(array))

/* Puts a new state between `connected` and its parent. */
static void connection_wrap_connected(struct connection_draft *draft, hpsm_id id,
                                      const char *name) {
    hpsm_state_desc *connected = draft->states;
    while (connected->id != HPSM_CONNECTION_CONNECTED)
        connected++;
    const hpsm_state_desc wrapper = {.id = id, .name = name, .parent = connected->parent};
    connection_add_states(draft, &wrapper, 1);
    connected->parent = id;
}

static void connection_add_stage(struct connection_draft *draft, const hpsm_connection_desc *desc,
                                 size_t index) {
    const hpsm_id id = HPSM_CONNECTION_STAGE + (hpsm_id)index;
    const double timeout = hpsm__connection_stage_timeout(&desc->stages[index]);
    const hpsm_state_desc stage = {.id = id,
                                   .name = desc->stages[index].name,
                                   .parent = HPSM_CONNECTION_CONNECTING,
                                   .on_enter = hpsm__connection_note_stage};
    const hpsm_transition_desc onward[] = {
        {.from = id, .on = HPSM_CONNECTION_ON_NEXT_STAGE, .to = id + 1}};
    const hpsm_transition_desc timeouts[] = {
        {.from = id,
         .after = timeout,
         CONNECTION_IF(out_of_attempts),
         .to = HPSM_CONNECTION_GAVE_UP},
        {.from = id, .after = timeout, .to = HPSM_CONNECTION_RECONNECTING}};
    connection_add_states(draft, &stage, 1);
    if (index + 1 < desc->stage_count)
        CONNECTION_ADD(draft, onward);
    if (timeout > 0)
        CONNECTION_ADD(draft, timeouts);
}

/* It starts with the plain chart's states and every event, but no transition. */
static void connection_begin_draft(struct connection_draft *draft, const hpsm_chart_desc *plain) {
    draft->desc = *plain;
    draft->desc.states = draft->states;
    draft->desc.state_count = 0;
    connection_add_states(draft, plain->states, plain->state_count);
    draft->desc.transitions = draft->transitions;
    draft->desc.transition_count = 0;
    draft->desc.events = draft->events;
    draft->desc.event_count = HPSM_COUNT(draft->events);
    memcpy(draft->events, plain->events, plain->event_count * sizeof *plain->events);
    memcpy(draft->events + plain->event_count, connection_optional_events,
           sizeof connection_optional_events);
}

static void connection_describe(struct connection_draft *draft, const hpsm_connection_desc *desc) {
    const unsigned features = hpsm__connection_features(desc);
    const hpsm_chart_desc plain = hpsm__connection_plain_chart(desc);
    connection_begin_draft(draft, &plain);
    /* In a lean machine the stages share their room, so that eight cost no more than one. */
    draft->desc.limits.lean = desc->stage_count > 0;
    if (features & CONNECTION_MIN_UPTIME) {
        connection_wrap_connected(draft, CONNECTION_UP, "up");
        CONNECTION_ADD(draft, connection_min_uptime_transitions);
    }
    if (features & CONNECTION_OFFLINE) {
        connection_add_states(draft, &connection_offline, 1);
        CONNECTION_ADD(draft, connection_offline_transitions);
    }
    connection_add_transitions(draft, plain.transitions, plain.transition_count);
    if (features & CONNECTION_KEEPALIVE) {
        connection_wrap_connected(draft, CONNECTION_KEEPING_ALIVE, "keeping_alive");
        CONNECTION_ADD(draft, connection_keepalive_transitions);
    }
    if (features & CONNECTION_GOODBYE) {
        connection_add_states(draft, &connection_closing, 1);
        CONNECTION_ADD(draft, connection_goodbye_transitions);
        if (features & CONNECTION_OFFLINE)
            CONNECTION_ADD(draft, connection_offline_goodbye_transitions);
    }
    for (size_t i = 0; i < desc->stage_count; i++)
        connection_add_stage(draft, desc, i);
}

OUT_OF_LINE size_t hpsm__connection_size_with_parts(const hpsm_connection_desc *desc) {
    struct connection_draft draft;
    connection_describe(&draft, desc);
    return hpsm_chart_size(&draft.desc);
}

OUT_OF_LINE hpsm_chart *hpsm__connection_init_with_parts(void *buffer, size_t size,
                                                         const hpsm_connection_desc *desc,
                                                         hpsm_error *error) {
    struct connection_draft draft;
    connection_describe(&draft, desc);
    return hpsm_chart_init(buffer, size, &draft.desc, error);
}

static double connection_timeout_of(const hpsm_chart *chart, hpsm_id stage) {
    const hpsm_transition_desc *transition;
    for (size_t i = 0; (transition = hpsm_chart_transition(chart, i)) != NULL; i++)
        if (transition->from == stage && transition->after > 0)
            return transition->after;
    return 0;
}

bool hpsm__connection_chart_has_stages(const hpsm_chart *chart, const hpsm_connection_desc *desc) {
    hpsm_id id = HPSM_CONNECTION_STAGE;
    for (size_t i = 0; i < desc->stage_count; i++, id++)
        if (hpsm_state_id(chart, desc->stages[i].name) != id ||
            connection_timeout_of(chart, id) != hpsm__connection_stage_timeout(&desc->stages[i]))
            return false;
    return hpsm_chart_state_index(chart, id) < 0;
}
