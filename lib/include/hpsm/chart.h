/** @file
 * Describing a chart and compiling it.
 *
 * Compiling copies the description with its arrays, lists and names, so none of them has to outlive
 * the call.
 *
 * With the C interface, a hook must return normally: it must not throw or `longjmp` out. The C++
 * interface, hpsm.hpp, catches a hook's exception, and throws it again once that is safe.
 */
#ifndef HPSM_CHART_H
#define HPSM_CHART_H

#include <hpsm/payload.h>
#include <hpsm/result.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_STATES 60000        /**< The most states in a chart. */
#define HPSM_MAX_TRANSITIONS 1000000 /**< The most transitions in a chart. */
#define HPSM_MAX_EVENTS 1000000      /**< The most named events in a chart. */
#define HPSM_MAX_DEPTH 128           /**< The most levels of states, or of event families. */

/** A state's hook or a transition's action. The moves and events that it asks for happen after it
 * returns. It must not throw or `longjmp` out. */
typedef void hpsm_hook(hpsm_call *call);
/** Draws a state. `context` is what hpsm_machine_draw() was given. */
typedef void hpsm_draw_hook(const hpsm_call *call, void *context);
/** Returns whether a transition may be taken. It should have no side effect. */
typedef bool hpsm_guard(const hpsm_call *call);
/** Returns a transition's `after`, in seconds. INFINITY means never. */
typedef double hpsm_duration(const hpsm_call *call);

/** The kinds of state. A state with no kind is compound if it has children, and a leaf if not. */
typedef enum hpsm_kind {
    HPSM_PARALLEL = 1, /**< All its children, the regions, are active together. */
    HPSM_FINAL,        /**< Marks its parent as finished. At the top level it stops the machine. */
    HPSM_HISTORY,      /**< A target that stands for the child that its parent was last in. */
    HPSM_DEEP_HISTORY  /**< Like #HPSM_HISTORY, but for every level below the parent. */
} hpsm_kind;

/** Describes a state. Only `id` is required. Siblings keep their order in the array. */
typedef struct hpsm_state_desc {
    hpsm_id id;       /**< Positive, and unique among the states. */
    const char *name; /**< Unique. Used in messages and snapshots; by default the id's digits. */
    hpsm_id parent;   /**< By default #HPSM_ROOT. */
    hpsm_kind kind;   /**< By default an ordinary state. */
    /** The descendant to enter along with this state; by default its first child. For a history
     * state: what to enter while no history is recorded; by default the parent's initial state. */
    hpsm_id initial;
    const hpsm_id *also_initial; /**< More initial states, in other regions. See HPSM_IDS(). */
    bool overlay;                /**< The state beneath this one is still drawn. */
    bool repeats;                /**< A stack may hold this state more than once. */
    /** A move that enters this state must carry a payload of this type. A payload lasts only for
     * that step: to use it later, set `data` too, and copy the payload there in `on_enter`. */
    hpsm_type payload;
    /** Each activation (a stay in the state) gets a zeroed block of this type: see hpsm_data(). */
    hpsm_type data;
    const hpsm_id *defer;       /**< Events to put off until after the next move. See HPSM_IDS(). */
    hpsm_id done_event;         /**< Raised when this state has finished: see #HPSM_FINAL. */
    hpsm_hook *on_enter;        /**< Called when the state is entered. */
    hpsm_hook *on_update;       /**< Called once in each update while the state is active. */
    hpsm_hook *on_fixed_update; /**< Called once in each fixed update while it is active. */
    hpsm_draw_hook *on_draw;    /**< Called while it is active, or covered only by overlays. */
    hpsm_hook *on_pause;        /**< Called when a push or a switch suspends the state. */
    hpsm_hook *on_resume;       /**< Called when the state resumes. See hpsm_closed(). */
    hpsm_hook *on_exit;         /**< Called when the state exits, whether active or suspended. */
    hpsm_hook *on_initial;      /**< Called just before `initial`, or its default, is entered. */
    hpsm_hook *on_restore;      /**< Called in place of `on_enter` when a snapshot is restored. */
    void *user;                 /**< For the state's hooks: see hpsm_user(). */
    /** Called once in each update while the state is suspended but still drawn, because only
     * overlays cover it. Its clock stands still, so animate with hpsm_dt(). */
    hpsm_hook *on_covered_update;
} hpsm_state_desc;

/** A transition: where an event or a timeout leads from a state.
 *
 * hpsm tries the innermost state's transitions first, in the order of the array, and then its
 * parent's. A transition that has no target and does not pop only runs its action.
 */
typedef struct hpsm_transition_desc {
    /** The source: a state, #HPSM_ROOT, or #HPSM_ANY_STATE. A transition from #HPSM_ANY_STATE makes
     * a reset unless `op` is a push, and is skipped while its target is active or suspended. A pop
     * from the root closes the active state that was pushed last. */
    hpsm_id from;
    /** An event, #HPSM_ANY_EVENT or #HPSM_NO_EVENT. With `after`, `after_fn` or `polled` it may
     * be left out, which means #HPSM_NO_EVENT. */
    hpsm_id on;
    hpsm_id to;             /**< The target. */
    const hpsm_id *also_to; /**< More targets of a change, in other regions. See HPSM_IDS(). */
    hpsm_op op;             /**< By default #HPSM_CHANGE. */
    hpsm_guard *guard;      /**< The transition can be taken only if this returns true. */
    const char *guard_name; /**< For traces and diagrams. */
    hpsm_hook *action;      /**< Called after the exit hooks and before the enter hooks. */
    /** Seconds that the source must have been active. `after` alone is a timeout. With a guard, it
     * is the least time to stay. With an event, it is a cooldown. If the transition fires and the
     * source does not exit, the time counts again from that firing. */
    double after;
    /** Computes the time in place of `after`. Called each time that the source has been entered. */
    hpsm_duration *after_fn;
    bool once; /**< A timed transition fires at most once in an activation. */
    /** If the transition is eventless, it is tried once in each update, and at no other time. */
    bool polled;
    bool internal;          /**< A change to a state inside the source does not exit the source. */
    void *user;             /**< For its guard, action and `after_fn`: see hpsm_user(). */
    const char *after_name; /**< The name in diagrams for the time that `after_fn` returns. */
} hpsm_transition_desc;

/** An event's name. Naming events is optional; messages, diagrams and snapshots use the names. */
typedef struct hpsm_event_desc {
    hpsm_id id;       /**< Positive, and unique among the events. */
    const char *name; /**< Unique. By default the id's digits. */
    /** Another named event, which stands for a group. A transition or a defer list that matches the
     * family matches this event too. */
    hpsm_id family;
} hpsm_event_desc;

/** How much room each machine of a chart has for what it stores between calls. */
typedef struct hpsm_limits {
    /** Makes machines small, for crowds: each has only the room that the transitions need and the
     * fields below ask for. Hooks can then push only where a transition could, and
     * hpsm_machine_error() reports nothing unless the chart sets `keeps_errors`. */
    bool lean;
    uint32_t repeats;  /**< How many `repeats` states can be pushed at once; by default 16. */
    uint32_t deferred; /**< Events deferred or waiting on a token; by default 16. */
    uint32_t delayed;  /**< Delayed events; by default 16. */
    /** Bytes for the payloads of deferred events, and as many for delayed events; by default
     * 1024. */
    uint32_t payload_bytes;
    /** The most steps that a machine may take before it comes to rest; by default 4096. If more
     * than 32 leaves can be active at once, each further leaf adds two steps, for done events. */
    uint32_t steps;
    uint32_t reserved[3]; /**< For the library. */
    /** Allows hpsm_machine_reload(), and makes each machine at least this large, so that later
     * versions of the chart fit in it too. Give every version the same figure. */
    uint32_t machine_bytes;
} hpsm_limits;

/** An event or a move that was dropped when there was no caller to return a result to. */
typedef struct hpsm_drop {
    const hpsm_machine *machine; /**< `on_drop` may query the machine, but not drive it. */
    hpsm_result why;             /**< Such as #HPSM_E_STALE or #HPSM_UNHANDLED. */
    hpsm_id event;               /**< The event, or 0 for a move. */
    hpsm_op op;                  /**< The kind of move, or 0 for an event. */
    hpsm_id target;              /**< The move's target, or 0. */
    const hpsm_payload *payload; /**< Its payload, or NULL. Free whatever the payload owns. */
    const char *message;         /**< The drop, described in words. */
} hpsm_drop;

/** Describes a chart. Only the states are required. */
typedef struct hpsm_chart_desc {
    const char *name;                        /**< For traces and diagrams; by default "chart". */
    const hpsm_state_desc *states;           /**< At least one. */
    size_t state_count;                      /**< See HPSM_STATES(). */
    const hpsm_transition_desc *transitions; /**< The transitions. */
    size_t transition_count;                 /**< See HPSM_TRANSITIONS(). */
    const hpsm_event_desc *events;           /**< Names and families. */
    size_t event_count;                      /**< See HPSM_EVENTS(). */
    hpsm_id initial;                         /**< Where to start; by default the first state. */
    const hpsm_id *also_initial;             /**< More initial states, in other regions. */
    double max_dt;                           /**< A longer update counts as this many seconds. */
    hpsm_limits limits;                      /**< The room in each machine. */
    hpsm_allocator allocator;                /**< For the chart, and its machines and pools. */
    /** Called exactly once for each event or move that is dropped. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    /** Called for every rule that the description breaks, not only the first. */
    void (*on_error)(const hpsm_error *error, void *user);
    void *user; /**< Passed to `on_drop` and `on_error`. */
    /** Turns off the messages on standard error. By default, a chart from hpsm_chart_create() that
     * has neither `on_drop` nor `on_error` prints each mistake once: see hpsm_machine_mistake(). */
    bool quiet;
    /** Restoring or copying into the chart's machines fails with #HPSM_E_MISMATCH. Set this if your
     * hooks manage something that no snapshot can bring back, such as a socket. If any state also
     * has `data`, hpsm_search() refuses `run_hooks` for the chart. */
    bool no_restore;
    /** Lean machines too have room for what hpsm_machine_error() and hpsm_machine_mistake() report.
     */
    bool keeps_errors;
    /** Returns a machine's own name, given its owner. See hpsm_machine_name(). */
    const char *(*name_machine)(const void *owner);
} hpsm_chart_desc;

/** Sets a chart description's `states` and `state_count` from an array. */
#define HPSM_STATES(array) .states = (array), .state_count = HPSM_COUNT(array)
/** Sets a chart description's `transitions` and `transition_count` from an array. */
#define HPSM_TRANSITIONS(array) .transitions = (array), .transition_count = HPSM_COUNT(array)
/** Sets a chart description's `events` and `event_count` from an array. */
#define HPSM_EVENTS(array) .events = (array), .event_count = HPSM_COUNT(array)

/** @cond */
typedef struct hpsm_desc_sizes {
    uint16_t chart, state, transition, event;
} hpsm_desc_sizes;

static inline hpsm_desc_sizes hpsm_desc_sizes_here(void) {
    hpsm_desc_sizes sizes = {sizeof(hpsm_chart_desc), sizeof(hpsm_state_desc),
                             sizeof(hpsm_transition_desc), sizeof(hpsm_event_desc)};
    return sizes;
}

HPSM_API hpsm_chart *hpsm_chart_create_sized(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                                             hpsm_error *error);
HPSM_API size_t hpsm_chart_size_sized(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes);
HPSM_API hpsm_chart *hpsm_chart_init_sized(void *buffer, size_t size, const hpsm_chart_desc *desc,
                                           hpsm_desc_sizes sizes, hpsm_error *error);
/** @endcond */

/** Checks a description and compiles it into a chart. If the description breaks a rule, returns
 * NULL and puts the first error in `error`. */
static inline hpsm_chart *hpsm_chart_create(const hpsm_chart_desc *desc, hpsm_error *error) {
    return hpsm_chart_create_sized(desc, hpsm_desc_sizes_here(), error);
}

/** The bytes that hpsm_chart_init() needs, or 0 if the description cannot be read. */
static inline size_t hpsm_chart_size(const hpsm_chart_desc *desc) {
    return hpsm_chart_size_sized(desc, hpsm_desc_sizes_here());
}

/** As hpsm_chart_create(), in a buffer aligned for `max_align_t`. Using this function does not link
 * malloc or stdio into your program. */
static inline hpsm_chart *hpsm_chart_init(void *buffer, size_t size, const hpsm_chart_desc *desc,
                                          hpsm_error *error) {
    return hpsm_chart_init_sized(buffer, size, desc, hpsm_desc_sizes_here(), error);
}

/** Frees a chart. Destroy its machines first. Does nothing for NULL, or for a chart in your own
 * buffer. */
HPSM_API void hpsm_chart_destroy(hpsm_chart *chart);

/** A state's name. Never NULL: it is "(none)" for 0, "(root)" for #HPSM_ROOT, "(any)" for
 * #HPSM_ANY_STATE, and "(unknown)" for an id that the chart lacks. */
HPSM_API const char *hpsm_state_name(const hpsm_chart *chart, hpsm_id state);

/** An event's name. Never NULL: it is "(none)" for 0 and #HPSM_NO_EVENT, "*" for #HPSM_ANY_EVENT,
 * and "(unnamed)" for an event that the chart does not name. */
HPSM_API const char *hpsm_event_name(const hpsm_chart *chart, hpsm_id event);

/** The id of the state with this name, or 0. */
HPSM_API hpsm_id hpsm_state_id(const hpsm_chart *chart, const char *name);

/** The id of the event with this name, or 0. */
HPSM_API hpsm_id hpsm_event_id(const hpsm_chart *chart, const char *name);

HPSM_END_DECLS

#endif
