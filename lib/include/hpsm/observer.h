/** @file
 * Hearing a machine's moves, or every detail of its steps.
 */
#ifndef HPSM_OBSERVER_H
#define HPSM_OBSERVER_H

#include <hpsm/payload.h>
#include <hpsm/result.h>

HPSM_BEGIN_DECLS

/** A completed move. Starting, stopping, restoring and reloading are told as moves too. */
typedef struct hpsm_move {
    hpsm_machine *machine;       /**< What an observer asks of it is queued. */
    hpsm_op op;                  /**< The kind of move. */
    hpsm_id from;                /**< The innermost state left; 0 for a start or a restore. */
    hpsm_id to;                  /**< The innermost state active in its place; 0 for a stop. */
    hpsm_id scope;               /**< The state whose stack moved, or #HPSM_ROOT. */
    hpsm_id event;               /**< The event that caused it, or 0. */
    int32_t transition;          /**< The index of its transition, or -1 if a call asked for it. */
    const hpsm_payload *payload; /**< Its payload, or NULL. See HPSM_READ(). */
} hpsm_move;

/** What a trace record tells, and which of its fields are set. */
typedef enum hpsm_trace_kind {
    HPSM_TRACE_UPDATE = 1, /**< An update begins: `seconds` is its dt. */
    HPSM_TRACE_TIME,       /**< The clocks have advanced by `seconds`. */
    HPSM_TRACE_EVENT,      /**< `event` is offered, with `payload`. */
    /** `transition` of `state` was tried. `result` is #HPSM_OK if it is enabled; if not, `message`
     * says why, and for #HPSM_TOO_SOON `seconds` is what is left. An enabled one can be told
     * again as #HPSM_OVERRULED. */
    HPSM_TRACE_TRANSITION,
    HPSM_TRACE_EXIT,   /**< `state` exits. This and the next three are told with no hook too. */
    HPSM_TRACE_PAUSE,  /**< `state` is suspended. */
    HPSM_TRACE_ENTER,  /**< `state` is entered. */
    HPSM_TRACE_RESUME, /**< `state` is resumed. */
    HPSM_TRACE_ACTION, /**< `transition` of `state` fires, and runs its action if it has one. */
    HPSM_TRACE_TICK,   /**< One of the update hooks of `state` runs. */
    HPSM_TRACE_MOVE,   /**< `move` is complete. */
    HPSM_TRACE_KEEP,   /**< `state` defers `event`, or is its token's and suspended, so it waits. */
    /** A request came to nothing: `result` and `message` say why. It was `event`, or a move to
     * `state`. */
    HPSM_TRACE_REFUSAL
} hpsm_trace_kind;

/** One detail of a step. Later versions may add kinds, so ignore those you do not know. */
typedef struct hpsm_trace {
    const hpsm_machine *machine; /**< It can be read, but not driven, by a tracer. */
    hpsm_trace_kind kind;        /**< What happened. */
    hpsm_id state;               /**< A state, or 0. */
    hpsm_id event;               /**< The step's event, or 0. */
    int32_t transition;          /**< The index of a transition, or -1. */
    hpsm_result result;          /**< A verdict. */
    double seconds;              /**< A duration. */
    const hpsm_payload *payload; /**< The step's payload, or NULL. */
    const hpsm_move *move;       /**< The move, or NULL. */
    const char *message;         /**< Why not, in words; or NULL. */
} hpsm_trace;

/** Hears each completed move, after its hooks and before the next move. */
typedef void hpsm_move_fn(const hpsm_move *move, void *user);

/** Hears each detail of a step. */
typedef void hpsm_trace_fn(const hpsm_trace *trace, void *user);

/** A node of a machine's observer list. The caller owns it, and keeps it in place until it is
 * unsubscribed or the machine is destroyed. Set either callback, or both, before subscribing. */
typedef struct hpsm_observer {
    hpsm_move_fn *on_state_changed; /**< May subscribe, unsubscribe and ask for moves. */
    hpsm_trace_fn *on_trace;        /**< Subscribed mid-step, it may miss the rest of that call. */
    void *user;                     /**< Passed to both. */
    void *reserved[5];              /**< For the library. */
} hpsm_observer;

/** Adds an observer at the end of the list. Added while a move is being told, it first hears the
 * next one. #HPSM_E_DUPLICATE if the node is on a list already. */
HPSM_API hpsm_result hpsm_machine_subscribe(hpsm_machine *machine, hpsm_observer *observer);

/** Takes an observer off the list, after which it may be freed, even from its own
 * `on_state_changed`. #HPSM_E_ARGUMENT if it is not on this machine's list. */
HPSM_API hpsm_result hpsm_machine_unsubscribe(hpsm_machine *machine, hpsm_observer *observer);

/** The machine whose list an observer is on; NULL once it is unsubscribed or that is destroyed. */
HPSM_API hpsm_machine *hpsm_observer_machine(const hpsm_observer *observer);

HPSM_END_DECLS

#endif
