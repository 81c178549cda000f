/* A connection's chart. One activation of `attempt` lasts from dialling to hanging up, so its token
 * tells a current report from a late one. The chart has only the parts that its description uses:
 *
 *     attempt ( connecting ( each stage )   up ( keeping_alive ( connected ) )   closing )
 *
 * The two states around `connected` are there for their clocks, since restarting a clock restarts
 * all of its state's timers. That of `connected` counts from the last thing heard, that of
 * `keeping_alive` from the last thing sent, and that of `up` from the handshake.
 */
#include "hooks.h"

#include "../../base/assertion.h"

#include <hpsm/reflect.h>

enum { CONNECTION_UP = 30, CONNECTION_KEEPING_ALIVE };

/* The fields of a transition that waits for one of the connection's times, or for a guard. */
#define CONNECTION_AFTER(time) .after_fn = hpsm__connection_##time, .after_name = #time
#define CONNECTION_IF(test) .guard = hpsm__connection_##test, .guard_name = #test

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
    {.id = HPSM_CONNECTION_OFFLINE, .name = "offline", .on_enter = hpsm__connection_note_state},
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
    {.id = CONNECTION_ON_OFFLINE, .name = "offline"},
    {.id = CONNECTION_ON_ONLINE, .name = "online"},
    {.id = HPSM_CONNECTION_ON_SENT, .name = "sent"},
    {.id = HPSM_CONNECTION_ON_NEXT_STAGE, .name = "next_stage"},
};

/* The last events, which a chart with no optional part has no use for. */
enum { CONNECTION_OPTIONAL_EVENTS = 2 };

/* Observers are told a transition's index, so a new one goes at the end. */
static const hpsm_transition_desc connection_transitions[] = {
    {.from = HPSM_CONNECTION_DISCONNECTED,
     .on = CONNECTION_ON_OPEN,
     CONNECTION_IF(is_online),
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
     CONNECTION_AFTER(delay),
     .to = HPSM_CONNECTION_CONNECTING},
    {.from = HPSM_CONNECTION_RECONNECTING,
     .on = CONNECTION_ON_RETRY,
     .to = HPSM_CONNECTION_CONNECTING},
    {.from = HPSM_CONNECTION_RECONNECTING,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},

    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_OPEN,
     CONNECTION_IF(is_online),
     .to = HPSM_CONNECTION_CONNECTING,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_RETRY,
     CONNECTION_IF(is_online),
     .to = HPSM_CONNECTION_CONNECTING,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_CLOSE,
     .to = HPSM_CONNECTION_DISCONNECTED},

    {.from = HPSM_CONNECTION_DISCONNECTED,
     .on = CONNECTION_ON_OPEN,
     .to = HPSM_CONNECTION_OFFLINE,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_OPEN,
     .to = HPSM_CONNECTION_OFFLINE,
     .action = hpsm__connection_start_over},
    {.from = HPSM_CONNECTION_GAVE_UP,
     .on = CONNECTION_ON_RETRY,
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

    {.from = HPSM_ROOT, .on = CONNECTION_ON_RETIME, .action = hpsm__connection_retime},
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
    {.from = HPSM_CONNECTION_CLOSING,
     .on = CONNECTION_ON_OFFLINE,
     .to = HPSM_CONNECTION_DISCONNECTED},
};

enum {
    CONNECTION_MOST_STATES = HPSM_COUNT(connection_states) + 3 + HPSM_MAX_CONNECTION_STAGES,
    CONNECTION_MOST_TRANSITIONS =
        HPSM_COUNT(connection_transitions) + HPSM_COUNT(connection_keepalive_transitions) +
        HPSM_COUNT(connection_min_uptime_transitions) + HPSM_COUNT(connection_goodbye_transitions) +
        (size_t)3 * HPSM_MAX_CONNECTION_STAGES
};

/* A chart's description, with the arrays that it points to. */
struct connection_draft {
    hpsm_chart_desc desc;
    hpsm_state_desc states[CONNECTION_MOST_STATES];
    hpsm_transition_desc transitions[CONNECTION_MOST_TRANSITIONS];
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

static void connection_describe(struct connection_draft *draft, const hpsm_connection_desc *desc) {
    const unsigned features = hpsm__connection_features(desc);
    draft->desc = (hpsm_chart_desc){
        .name = desc->name,
        .states = draft->states,
        .transitions = draft->transitions,
        HPSM_EVENTS(connection_events),
        /* In a lean machine the stages share their room, so that eight cost no more than one. */
        .limits = {.lean = desc->stage_count > 0,
                   .deferred = 1,
                   .delayed = 1,
                   .payload_bytes = sizeof(hpsm_connection_error)},
        .allocator = desc->allocator,
        .no_restore = true,
        .name_machine = hpsm__connection_name};
    if (!features && desc->stage_count == 0)
        draft->desc.event_count -= CONNECTION_OPTIONAL_EVENTS;
    connection_add_states(draft, connection_states, HPSM_COUNT(connection_states));
    if (features & CONNECTION_MIN_UPTIME) {
        connection_wrap_connected(draft, CONNECTION_UP, "up");
        CONNECTION_ADD(draft, connection_min_uptime_transitions);
    }
    CONNECTION_ADD(draft, connection_transitions);
    if (features & CONNECTION_KEEPALIVE) {
        connection_wrap_connected(draft, CONNECTION_KEEPING_ALIVE, "keeping_alive");
        CONNECTION_ADD(draft, connection_keepalive_transitions);
    }
    if (features & CONNECTION_GOODBYE) {
        connection_add_states(draft, &connection_closing, 1);
        CONNECTION_ADD(draft, connection_goodbye_transitions);
    }
    for (size_t i = 0; i < desc->stage_count; i++)
        connection_add_stage(draft, desc, i);
}

size_t hpsm__connection_chart_size(const hpsm_connection_desc *desc) {
    struct connection_draft draft;
    connection_describe(&draft, desc);
    return hpsm_chart_size(&draft.desc);
}

hpsm_chart *hpsm__connection_chart_init(void *buffer, size_t size, const hpsm_connection_desc *desc,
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
