/** @file
 * Creating a machine, driving it from outside, and asking where it is.
 *
 * A call to a machine at rest runs until it is at rest again, and returns what happened. A call
 * to one that is mid-step, from its own hook or observer, returns #HPSM_QUEUED and runs in its
 * turn; if it then comes to nothing, the chart's `on_drop` hears of it. Calls that cannot wait
 * (start, update, draw, destroy) return #HPSM_E_BUSY there.
 */
#ifndef HPSM_MACHINE_H
#define HPSM_MACHINE_H

#include <hpsm/payload.h>
#include <hpsm/result.h>

HPSM_BEGIN_DECLS

/** An event with options. Only `event` is required. */
typedef struct hpsm_message {
    hpsm_id event;               /**< The event. */
    const hpsm_payload *payload; /**< Its payload. */
    /** The event is dropped as stale once this activation has exited, and waits while it is
     * suspended. */
    hpsm_token token;
    double delay;         /**< Seconds to wait, on the machine's clock. */
    hpsm_id key;          /**< What cancels it while delayed: an event id, by default `event`. */
    bool outlives;        /**< For hpsm_post(): do not tie it to the hook's activation. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_message;

/** Makes a machine that has not started, with the chart's allocator. Returns NULL if the chart is
 * NULL or memory runs out. The machine never allocates again. */
HPSM_API hpsm_machine *hpsm_machine_create(const hpsm_chart *chart, void *owner);

/** The bytes that one machine of this chart takes, or 0 for NULL. */
HPSM_API size_t hpsm_machine_size(const hpsm_chart *chart);

/** As hpsm_machine_create(), in a buffer aligned for `max_align_t`, where it must then stay. */
HPSM_API hpsm_machine *hpsm_machine_init(void *buffer, size_t size, const hpsm_chart *chart,
                                         void *owner, hpsm_error *error);

/** Stops the machine, unsubscribes its observers, and frees it if hpsm_machine_create() made it.
 * NULL is allowed. */
HPSM_API hpsm_result hpsm_machine_destroy(hpsm_machine *machine);

/** Makes a machine's tokens unlike those of machines with other seeds, so that one given to the
 * wrong machine is stale, but for a chance of about 1 in 10^12. Any number will do, such as a count
 * or an address. Call it once, before the first start: #HPSM_E_RUNNING while the machine runs. */
HPSM_API hpsm_result hpsm_machine_seed_tokens(hpsm_machine *machine, uint64_t seed);

/** Enters the initial state, with no history. A stopped machine can start again. */
HPSM_API hpsm_result hpsm_machine_start(hpsm_machine *machine, const hpsm_payload *payload);

/** Starts in a chosen state, for a test or a shortcut. Only it, the states that hold it and their
 * other regions are entered, each with its initial children. 0 chooses the initial state. */
HPSM_API hpsm_result hpsm_machine_start_in(hpsm_machine *machine, hpsm_id state,
                                           const hpsm_payload *payload);

/** Exits every activation and drops every waiting event. Does nothing to a stopped machine. */
HPSM_API hpsm_result hpsm_machine_stop(hpsm_machine *machine);

/** Moves a machine at rest to another version of its chart, and carries on from where it is.
 *
 * States and events are matched by name. An activation whose state survives keeps its data, at the
 * same address, with its clock and token, and runs no exit or enter. Any other exits by the old
 * chart's hooks, and its parent falls back to its initial child. Observers then hear one move,
 * #HPSM_RELOAD, and the old chart is no longer needed.
 *
 * Both charts must set the same `limits.machine_bytes`. Working memory comes from the new chart's
 * allocator. An error changes nothing, except #HPSM_E_STEP_LIMIT, which the new chart has run into.
 */
HPSM_API hpsm_result hpsm_machine_reload(hpsm_machine *machine, const hpsm_chart *chart,
                                         hpsm_error *error);

/** Lets `dt` seconds pass: fires timers and delayed events, tries eventless transitions, then runs
 * `on_update` and `on_covered_update`. Refuses a negative or non-finite `dt`. Does nothing to a
 * stopped machine. */
HPSM_API hpsm_result hpsm_machine_update(hpsm_machine *machine, double dt);

/** Runs `on_fixed_update` for the active states. Moves no clock. */
HPSM_API hpsm_result hpsm_machine_fixed_update(hpsm_machine *machine, double dt);

/** Runs `on_draw` for what can be seen, outermost and bottom first. Those hooks cannot drive the
 * machine. */
HPSM_API hpsm_result hpsm_machine_draw(hpsm_machine *machine, void *context);

/** Offers an event to the active states. Eventless transitions are tried next, even if nothing took
 * it. Should they end in #HPSM_E_STEP_LIMIT, an event that was neither taken nor deferred goes to
 * `on_drop` with its payload. */
HPSM_API hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event,
                                       const hpsm_payload *payload);

/** Sends an event with a token or a delay. */
HPSM_API hpsm_result hpsm_machine_post(hpsm_machine *machine, const hpsm_message *message);

/** Cancels the delayed events with this key, if any, and reports each to `on_drop` at once. */
HPSM_API hpsm_result hpsm_machine_cancel(hpsm_machine *machine, hpsm_id key);

/** Discards the events that match `event` and are deferred, or wait for a suspended token. It may
 * be a family, or #HPSM_ANY_EVENT. Each goes to `on_drop` at once, as #HPSM_CANCELLED. */
HPSM_API hpsm_result hpsm_machine_discard(hpsm_machine *machine, hpsm_id event);

/** Makes a move, of any kind that is not only reported. A pop's target is 0. */
HPSM_API hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                                       const hpsm_payload *payload);

/** Pops the nearest pushed state that holds the token's activation, even when it is covered. If
 * nothing resumes, the result goes to `on_drop`. */
HPSM_API hpsm_result hpsm_machine_close(hpsm_machine *machine, hpsm_token token,
                                        const hpsm_payload *result);

/** Replaces the top of the stack nearest to the target. An active target is entered afresh. */
static inline hpsm_result hpsm_machine_change(hpsm_machine *machine, hpsm_id target,
                                              const hpsm_payload *payload) {
    return hpsm_machine_move(machine, HPSM_CHANGE, target, payload);
}

/** Suspends the top of the stack nearest to the target, and enters the target over it. */
static inline hpsm_result hpsm_machine_push(hpsm_machine *machine, hpsm_id target,
                                            const hpsm_payload *payload) {
    return hpsm_machine_move(machine, HPSM_PUSH, target, payload);
}

/** Closes the active state that was pushed last. */
static inline hpsm_result hpsm_machine_pop(hpsm_machine *machine, const hpsm_payload *result) {
    return hpsm_machine_move(machine, HPSM_POP, 0, result);
}

/** Clears the stack nearest to the target, and enters the target. */
static inline hpsm_result hpsm_machine_reset(hpsm_machine *machine, hpsm_id target,
                                             const hpsm_payload *payload) {
    return hpsm_machine_move(machine, HPSM_RESET, target, payload);
}

/** Closes whatever covers the newest suspended activation of the target. */
static inline hpsm_result hpsm_machine_pop_to(hpsm_machine *machine, hpsm_id target,
                                              const hpsm_payload *result) {
    return hpsm_machine_move(machine, HPSM_POP_TO, target, result);
}

/** The same for the activation that a token names, such as one of several of a `repeats` state. */
HPSM_API hpsm_result hpsm_machine_pop_to_token(hpsm_machine *machine, hpsm_token token,
                                               const hpsm_payload *result);

/** For tabs. If the stack nearest to the target holds it suspended, the top pauses, and the target
 * moves to the top and resumes as it was left. Otherwise the target is pushed. Either way hooks
 * and observers are told #HPSM_SWITCH. */
static inline hpsm_result hpsm_machine_switch(hpsm_machine *machine, hpsm_id target,
                                              const hpsm_payload *payload) {
    return hpsm_machine_move(machine, HPSM_SWITCH, target, payload);
}

/** The innermost active state, of the first region if there are several. 0 when stopped. */
HPSM_API hpsm_id hpsm_machine_state(const hpsm_machine *machine);

/** The top-level final state that stopped the machine, or 0. */
HPSM_API hpsm_id hpsm_machine_final(const hpsm_machine *machine);

/** Whether a state is active. A suspended one is not. #HPSM_ROOT is while the machine runs. */
HPSM_API bool hpsm_machine_is_in(const hpsm_machine *machine, hpsm_id state);

/** One stay in a state. */
typedef struct hpsm_activation {
    hpsm_id state;    /**< The state. */
    hpsm_token token; /**< Names this stay. */
    double time;      /**< Seconds it has been active. */
    void *data;       /**< Its data block, or NULL. */
    uint32_t depth;   /**< 1 for a top-level state. */
    /** 0 at the bottom of its stack. Otherwise the place of its push among those still open,
     * where 1 is the oldest. */
    uint32_t pushed;
    uint32_t suspended;   /**< 0 while active. Otherwise the place of the push that suspended it. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_activation;

/** Reads the activation at `index`; false past the last. They are listed as they are drawn: each
 * state before its children, and each stack from the bottom. */
HPSM_API bool hpsm_machine_activation(const hpsm_machine *machine, size_t index,
                                      hpsm_activation *activation);

/** Reads a state's newest activation, active or suspended; false, and all zero, if it has none. */
HPSM_API bool hpsm_machine_find(const hpsm_machine *machine, hpsm_id state,
                                hpsm_activation *activation);

/** Seconds until the next timeout or delayed event, or INFINITY: how long a loop may sleep. A
 * transition that is due and waits for its guard does not count. */
HPSM_API double hpsm_machine_next_deadline(const hpsm_machine *machine);

/** Gives the latest refusal of a move or an event, with its message, and returns its code.
 * #HPSM_OK if there has been none, or the chart's limits are `lean`. */
HPSM_API hpsm_result hpsm_machine_error(const hpsm_machine *machine, hpsm_error *error);

/** Gives the latest programming mistake that no result could carry, and returns its code: a hook's
 * move that was refused for its payload or had nothing to pop, say, or an update before the first
 * start. Routine refusals never replace it. If the machine has made none, or its chart is `lean`,
 * this gives a transition of the chart that can never fire, or else #HPSM_OK. */
HPSM_API hpsm_result hpsm_machine_mistake(const hpsm_machine *machine, hpsm_error *error);

/** The owner that the machine was made with. */
HPSM_API void *hpsm_machine_owner(const hpsm_machine *machine);

/** What traces and the inspector call the machine: what its chart's `name_machine` gives, or else
 * the chart's name. Never NULL. */
HPSM_API const char *hpsm_machine_name(const hpsm_machine *machine);

/** The machine's chart. */
HPSM_API const hpsm_chart *hpsm_machine_chart(const hpsm_machine *machine);

HPSM_END_DECLS

#endif
