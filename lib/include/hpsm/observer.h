/** @file
 * Observers: your functions that hpsm calls after each move, or for every detail of a step.
 */
#ifndef HPSM_OBSERVER_H
#define HPSM_OBSERVER_H

#include <hpsm/payload.h>
#include <hpsm/result.h>

HPSM_BEGIN_DECLS

/** A completed move. Starting, stopping, restoring and reloading are reported as moves too. */
typedef struct hpsm_move {
    hpsm_machine *machine;       /**< The machine. An observer's requests to it are queued. */
    hpsm_op op;                  /**< The kind of move. */
    hpsm_id from;                /**< The innermost state left; 0 for a start or a restore. */
    hpsm_id to;                  /**< The innermost state active in its place; 0 for a stop. */
    hpsm_id scope;               /**< The state whose stack changed, or #HPSM_ROOT. */
    hpsm_id event;               /**< The event that caused it, or 0. */
    int32_t transition;          /**< The index of its transition, or -1 if a call asked for it. */
    const hpsm_payload *payload; /**< Its payload, or NULL. See HPSM_READ(). */
} hpsm_move;

/** What a trace record reports, and which of its fields are set. */
typedef enum hpsm_trace_kind {
    HPSM_TRACE_UPDATE = 1, /**< An update begins: `seconds` is its dt. */
    HPSM_TRACE_TIME,       /**< The clocks have advanced by `seconds`. */
    HPSM_TRACE_EVENT,      /**< `event` is offered, with `payload`. */
    /** `transition` of `state` was tried. `result` is #HPSM_OK if the transition is enabled. If
     * not, `message` gives the reason, and for #HPSM_TOO_SOON `seconds` is the time left. An
     * enabled transition may be reported a second time, as #HPSM_OVERRULED. */
    HPSM_TRACE_TRANSITION,
    /** `state` exits. This kind and the next three are reported even if there is no hook. */
    HPSM_TRACE_EXIT,
    HPSM_TRACE_PAUSE,  /**< `state` is suspended. */
    HPSM_TRACE_ENTER,  /**< `state` is entered. */
    HPSM_TRACE_RESUME, /**< `state` is resumed. */
    HPSM_TRACE_ACTION, /**< `transition` of `state` fires, and runs its action if it has one. */
    HPSM_TRACE_TICK,   /**< One of the update hooks of `state` runs. */
    HPSM_TRACE_MOVE,   /**< `move` is complete. */
    /** `event` must wait: `state` defers it, or the event's token names `state`, which is
     * suspended. */
    HPSM_TRACE_KEEP,
    /** `event`, or a move to `state`, was refused or dropped. `result` and `message` give the
     * reason. */
    HPSM_TRACE_REFUSAL
} hpsm_trace_kind;

/** One detail of a step. Later versions may add kinds, so ignore those you do not know. */
typedef struct hpsm_trace {
    const hpsm_machine *machine; /**< A tracer may query the machine, but not drive it. */
    hpsm_trace_kind kind;        /**< What happened. */
    hpsm_id state;               /**< A state, or 0. */
    hpsm_id event;               /**< The step's event, or 0. */
    int32_t transition;          /**< The index of a transition, or -1. */
    hpsm_result result;          /**< The outcome: see #hpsm_trace_kind. */
    double seconds;              /**< A duration: see #hpsm_trace_kind. */
    const hpsm_payload *payload; /**< The step's payload, or NULL. */
    const hpsm_move *move;       /**< The move, or NULL. */
    const char *message;         /**< The reason for a refusal, in words; or NULL. */
} hpsm_trace;

/** Called for each completed move, after its hooks and before the next move. */
typedef void hpsm_move_fn(const hpsm_move *move, void *user);

/** Called for each detail of a step. */
typedef void hpsm_trace_fn(const hpsm_trace *trace, void *user);

/** An observer. You own this struct, and it must stay at the same address until it is unsubscribed
 * or the machine is destroyed. Set either callback, or both, before subscribing. */
typedef struct hpsm_observer {
    hpsm_move_fn *on_state_changed; /**< May subscribe, unsubscribe and ask for moves. */
    /** If subscribed during a step, it may miss the rest of that call to the machine. */
    hpsm_trace_fn *on_trace;
    void *user;        /**< Passed to both. */
    void *reserved[5]; /**< For the library. */
} hpsm_observer;

/** Adds an observer at the end of the machine's list. An observer that is added while a move is
 * being reported is first called for the next move. Returns #HPSM_E_DUPLICATE if the observer is on
 * a list already. */
HPSM_API hpsm_result hpsm_machine_subscribe(hpsm_machine *machine, hpsm_observer *observer);

/** Takes an observer off the list. You may then free the observer, even in its own
 * `on_state_changed`. Returns #HPSM_E_ARGUMENT if it is not on this machine's list. */
HPSM_API hpsm_result hpsm_machine_unsubscribe(hpsm_machine *machine, hpsm_observer *observer);

/** The machine that an observer is subscribed to. NULL once the observer is unsubscribed or the
 * machine is destroyed. */
HPSM_API hpsm_machine *hpsm_observer_machine(const hpsm_observer *observer);

HPSM_END_DECLS

#endif
