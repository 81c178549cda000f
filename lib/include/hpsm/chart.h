/** @file
 * Describing a chart and compiling it.
 *
 * Compiling copies the description with its arrays, lists and names, so none of them has to
 * outlive the call. Hooks must return: no longjmp or exception may pass through the library.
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

/** A state's hook or a transition's action. What it asks for happens after it returns. */
typedef void hpsm_hook(hpsm_call *call);
/** Draws a state. `context` is what hpsm_machine_draw() was given. */
typedef void hpsm_draw_hook(const hpsm_call *call, void *context);
/** Says whether a transition may be taken. It should have no side effect. */
typedef bool hpsm_guard(const hpsm_call *call);
/** Gives a transition's `after`, in seconds. INFINITY means never. */
typedef double hpsm_duration(const hpsm_call *call);

/** The kinds of state. One with no kind is compound if it has children, and atomic if not. */
typedef enum hpsm_kind {
    HPSM_PARALLEL = 1, /**< All its children, the regions, are active together. */
    HPSM_FINAL,        /**< Makes its parent done. At the top level it stops the machine. */
    HPSM_HISTORY,      /**< A target that stands for the child its parent last held. */
    HPSM_DEEP_HISTORY  /**< The same, at every level below the parent. */
} hpsm_kind;

/** A state. Only `id` is required. Siblings are in the order of their descriptions. */
typedef struct hpsm_state_desc {
    hpsm_id id;       /**< Positive, and unique among the states. */
    const char *name; /**< Unique. Used in messages and snapshots; by default the id's digits. */
    hpsm_id parent;   /**< By default #HPSM_ROOT. */
    hpsm_kind kind;   /**< By default an ordinary state. */
    /** The descendant to enter with it; by default its first child. Of a history state: what to
     * enter while there is no record; by default its parent's initial state. */
    hpsm_id initial;
    const hpsm_id *also_initial; /**< More of those, in other regions. See HPSM_IDS(). */
    bool overlay;                /**< What it covers is still drawn. */
    bool repeats;                /**< A stack may hold it more than once. */
    /** A move that enters it must carry this type. A payload lasts for that one step: to keep it,
     * set `data` too, and copy the payload there in `on_enter`. */
    hpsm_type payload;
    hpsm_type data;             /**< Each activation gets one of these, zeroed: hpsm_data(). */
    const hpsm_id *defer;       /**< Events to defer. See HPSM_IDS(). */
    hpsm_id done_event;         /**< Raised when it is done: see #HPSM_FINAL. */
    hpsm_hook *on_enter;        /**< The activation begins. */
    hpsm_hook *on_update;       /**< Once in each update while it is active. */
    hpsm_hook *on_fixed_update; /**< Once in each fixed update while it is active. */
    hpsm_draw_hook *on_draw;    /**< While it is active, or covered only by overlays. */
    hpsm_hook *on_pause;        /**< A push or a switch suspends it. */
    hpsm_hook *on_resume;       /**< It is active again. See hpsm_closed(). */
    hpsm_hook *on_exit;         /**< The activation ends, whether active or suspended. */
    hpsm_hook *on_initial;      /**< `initial` or its default is about to be entered. */
    hpsm_hook *on_restore;      /**< A snapshot has brought it back, in place of `on_enter`. */
    void *user;                 /**< For its hooks: hpsm_user(). */
    /** Once in each update while it is suspended but still drawn, as only overlays cover it. Its
     * clock stands still, so animate by hpsm_dt(). */
    hpsm_hook *on_covered_update;
} hpsm_state_desc;

/** A transition: where an event or a timeout leads from a state.
 *
 * Transitions are tried innermost state first, then in the order described. A transition with no
 * target, unless it pops, only runs its action.
 */
typedef struct hpsm_transition_desc {
    /** The source: a state, #HPSM_ROOT, or #HPSM_ANY_STATE. An any-state transition resets unless
     * it pushes, and is skipped while its target is active or suspended. A pop from the root closes
     * the active state pushed last. */
    hpsm_id from;
    /** An event, #HPSM_ANY_EVENT or #HPSM_NO_EVENT. With `after`, `after_fn` or `polled` it may
     * be left out, which means #HPSM_NO_EVENT. */
    hpsm_id on;
    hpsm_id to;             /**< The target. */
    const hpsm_id *also_to; /**< More targets of a change, in other regions. See HPSM_IDS(). */
    hpsm_op op;             /**< By default #HPSM_CHANGE. */
    hpsm_guard *guard;      /**< The transition is enabled only while this says yes. */
    const char *guard_name; /**< For traces and diagrams. */
    hpsm_hook *action;      /**< Runs between the exits and the enters. */
    /** Seconds that the source must have been active: alone a timeout, with a guard a minimum
     * stay, with an event a cooldown. It counts again from each firing that keeps the source. */
    double after;
    hpsm_duration *after_fn; /**< Gives `after` instead, each time the source has been entered. */
    bool once;               /**< A timed transition fires at most once in an activation. */
    bool polled;             /**< If eventless, it is tried once in each update, and only then. */
    bool internal;           /**< A change to descendants of the source does not exit it. */
    void *user;              /**< For its guard, action and `after_fn`: hpsm_user(). */
    const char *after_name;  /**< What diagrams call the time that `after_fn` gives. */
} hpsm_transition_desc;

/** An event's name. Naming events is optional; messages, diagrams and snapshots use the names. */
typedef struct hpsm_event_desc {
    hpsm_id id;       /**< Positive, and unique among the events. */
    const char *name; /**< Unique. By default the id's digits. */
    hpsm_id family;   /**< Another named event: whatever matches that one matches this one too. */
} hpsm_event_desc;

/** The room in each machine of a chart for what outlives a call. */
typedef struct hpsm_limits {
    /** For crowds: no room beyond what the transitions need and the fields below ask for. Hooks can
     * push only where a transition could, and hpsm_machine_error() has nothing to tell. */
    bool lean;
    uint32_t repeats;       /**< Pushed `repeats` states at once; by default 16. */
    uint32_t deferred;      /**< Events deferred or waiting on a token; by default 16. */
    uint32_t delayed;       /**< Delayed events; by default 16. */
    uint32_t payload_bytes; /**< Payload room for each of those two queues; by default 1024. */
    /** Steps between one rest and the next; by default 4096. If more than 32 leaves can be active
     * at once, each past 32 adds two, for done events. */
    uint32_t steps;
    uint32_t reserved[3]; /**< For the library. */
    /** Allows hpsm_machine_reload(), and makes each machine at least this large, so that later
     * versions of the chart fit in it too. Give them all the same figure. */
    uint32_t machine_bytes;
} hpsm_limits;

/** A request that came to nothing when no caller was left to tell. */
typedef struct hpsm_drop {
    const hpsm_machine *machine; /**< It can be read, but not driven, while this is reported. */
    hpsm_result why;             /**< Such as #HPSM_E_STALE or #HPSM_UNHANDLED. */
    hpsm_id event;               /**< The event, or 0 for a move. */
    hpsm_op op;                  /**< The kind of move, or 0 for an event. */
    hpsm_id target;              /**< The move's target, or 0. */
    const hpsm_payload *payload; /**< Its payload, or NULL: free what that owns. */
    const char *message;         /**< The same in words. */
} hpsm_drop;

/** A chart. Only the states are required. */
typedef struct hpsm_chart_desc {
    const char *name;                        /**< For traces and diagrams; by default "chart". */
    const hpsm_state_desc *states;           /**< At least one. */
    size_t state_count;                      /**< See HPSM_STATES(). */
    const hpsm_transition_desc *transitions; /**< The transitions. */
    size_t transition_count;                 /**< See HPSM_TRANSITIONS(). */
    const hpsm_event_desc *events;           /**< Names and families. */
    size_t event_count;                      /**< See HPSM_EVENTS(). */
    hpsm_id initial;                         /**< Where to start; by default the first state. */
    const hpsm_id *also_initial;             /**< More of those, in other regions. */
    double max_dt;                           /**< A longer update counts as this many seconds. */
    hpsm_limits limits;                      /**< The room in each machine. */
    hpsm_allocator allocator;                /**< For the chart, and its machines and pools. */
    /** Hears of each dropped request, exactly once. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    /** Hears of every rule that the description breaks, not only the first. */
    void (*on_error)(const hpsm_error *error, void *user);
    void *user; /**< Passed to those two. */
    /** Writes nothing to standard error. Otherwise a chart from hpsm_chart_create() that has
     * neither of those two says each mistake there, once: see hpsm_machine_mistake(). */
    bool quiet;
    /** Its machines refuse to be restored or copied into, as #HPSM_E_MISMATCH. For hooks that keep
     * something in step with the machine which no snapshot can bring back, such as a socket. */
    bool no_restore;
    /** Gives a machine's own name from its owner, for hpsm_machine_name(). */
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

/** Validates and compiles a chart. Returns NULL, with the first error, if it breaks a rule. */
static inline hpsm_chart *hpsm_chart_create(const hpsm_chart_desc *desc, hpsm_error *error) {
    return hpsm_chart_create_sized(desc, hpsm_desc_sizes_here(), error);
}

/** The bytes that hpsm_chart_init() needs, or 0 if the description cannot be read. */
static inline size_t hpsm_chart_size(const hpsm_chart_desc *desc) {
    return hpsm_chart_size_sized(desc, hpsm_desc_sizes_here());
}

/** As hpsm_chart_create(), in a buffer aligned for `max_align_t`. This links no malloc or stdio. */
static inline hpsm_chart *hpsm_chart_init(void *buffer, size_t size, const hpsm_chart_desc *desc,
                                          hpsm_error *error) {
    return hpsm_chart_init_sized(buffer, size, desc, hpsm_desc_sizes_here(), error);
}

/** Frees a chart, after its machines. Does nothing for NULL or a chart in the caller's buffer. */
HPSM_API void hpsm_chart_destroy(hpsm_chart *chart);

/** A state's name. Never NULL: "(none)" for 0, "(root)", "(any)", or "(unknown)". */
HPSM_API const char *hpsm_state_name(const hpsm_chart *chart, hpsm_id state);

/** An event's name. Never NULL: "(none)" for 0 and #HPSM_NO_EVENT, "*", or "(unnamed)". */
HPSM_API const char *hpsm_event_name(const hpsm_chart *chart, hpsm_id event);

/** The id of the state with this name, or 0. */
HPSM_API hpsm_id hpsm_state_id(const hpsm_chart *chart, const char *name);

/** The id of the event with this name, or 0. */
HPSM_API hpsm_id hpsm_event_id(const hpsm_chart *chart, const char *name);

HPSM_END_DECLS

#endif
