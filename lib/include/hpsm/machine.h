/** @file
 * Creating a machine, driving it from outside, and asking which states it is in.
 *
 * A machine is at rest when it has nothing left to do. A call to a machine at rest runs until the
 * machine is at rest again, and returns what happened. A call during a step, as from the machine's
 * own hook or observer, returns #HPSM_QUEUED and runs later. If the queued event or move is then
 * dropped, hpsm calls the chart's `on_drop`. Calls that cannot wait (start, update, draw, destroy)
 * return #HPSM_E_BUSY during a step.
 *
 * A change, push, reset or switch works on "the stack nearest to the target". That is the stack of
 * the target's nearest ancestor that is both compound and active.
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
    /** Ties the event to an activation. The event waits while that activation is suspended, and is
     * dropped as stale once the activation has exited. */
    hpsm_token token;
    double delay; /**< Seconds to wait, on the machine's clock. */
    /** The event id by which hpsm_machine_cancel() finds a delayed event; by default `event`. */
    hpsm_id key;
    bool outlives;        /**< For hpsm_post(): do not tie the event to the hook's activation. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_message;

/** Makes a machine that has not started, with the chart's allocator. Returns NULL if the chart is
 * NULL or memory runs out. The machine never allocates again. */
HPSM_API hpsm_machine *hpsm_machine_create(const hpsm_chart *chart, void *owner);

/** The bytes that one machine of this chart takes, or 0 for NULL. */
HPSM_API size_t hpsm_machine_size(const hpsm_chart *chart);

/** As hpsm_machine_create(), in a buffer aligned for `max_align_t`. The machine must then stay at
 * that address. */
HPSM_API hpsm_machine *hpsm_machine_init(void *buffer, size_t size, const hpsm_chart *chart,
                                         void *owner, hpsm_error *error);

/** Stops the machine, unsubscribes its observers, and frees it if hpsm_machine_create() made it.
 * NULL is allowed. */
HPSM_API hpsm_result hpsm_machine_destroy(hpsm_machine *machine);

/** Makes a machine's tokens differ from those of machines with other seeds. A token given to the
 * wrong machine is then stale, except for a chance of about 1 in 10^12. Any seed will do, such as a
 * count or an address. Call this once, before the first start. Returns #HPSM_E_RUNNING while the
 * machine runs. */
HPSM_API hpsm_result hpsm_machine_seed_tokens(hpsm_machine *machine, uint64_t seed);

/** Enters the initial state, with no history. A stopped machine can start again. */
HPSM_API hpsm_result hpsm_machine_start(hpsm_machine *machine, const hpsm_payload *payload);

/** Starts in a chosen state, for a test or a shortcut. Enters only that state, its ancestors and
 * their other regions, each with its initial children. 0 chooses the initial state. */
HPSM_API hpsm_result hpsm_machine_start_in(hpsm_machine *machine, hpsm_id state,
                                           const hpsm_payload *payload);

/** Exits every activation and drops every waiting event. Does nothing to a stopped machine. */
HPSM_API hpsm_result hpsm_machine_stop(hpsm_machine *machine);

/** Moves a machine at rest to another version of its chart, and carries on from where it is.
 *
 * States and events are matched by name. An activation whose state survives keeps its clock, its
 * token and its data, at the same address, and no exit or enter hook is called for it. Any other
 * activation exits, using the old chart's hooks, and its parent enters its initial child instead.
 * Observers are then called with one move, #HPSM_RELOAD, and the old chart is no longer needed.
 *
 * Both charts must set the same `limits.machine_bytes`. Working memory comes from the new chart's
 * allocator. An error changes nothing, except for #HPSM_E_STEP_LIMIT, which means that the machine
 * has the new chart and did not come to rest.
 */
HPSM_API hpsm_result hpsm_machine_reload(hpsm_machine *machine, const hpsm_chart *chart,
                                         hpsm_error *error);

/** Lets `dt` seconds pass: fires timers and delayed events, tries eventless transitions, then runs
 * `on_update` and `on_covered_update`. Refuses a negative or non-finite `dt`. Does nothing to a
 * stopped machine. */
HPSM_API hpsm_result hpsm_machine_update(hpsm_machine *machine, double dt);

/** Runs `on_fixed_update` for the active states. Does not advance any clock. */
HPSM_API hpsm_result hpsm_machine_fixed_update(hpsm_machine *machine, double dt);

/** Runs `on_draw` for the states that can be seen: parents before their children, and each stack
 * from the bottom. Draw hooks cannot drive the machine. */
HPSM_API hpsm_result hpsm_machine_draw(hpsm_machine *machine, void *context);

/** Offers an event to the active states. Eventless transitions are tried next, even if no
 * transition took the event. If they end in #HPSM_E_STEP_LIMIT, an event that was neither taken nor
 * deferred goes to `on_drop` with its payload. */
HPSM_API hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event,
                                       const hpsm_payload *payload);

/** Sends an event with a token or a delay. */
HPSM_API hpsm_result hpsm_machine_post(hpsm_machine *machine, const hpsm_message *message);

/** Cancels the delayed events with this key, if any, and reports each to `on_drop` at once. */
HPSM_API hpsm_result hpsm_machine_cancel(hpsm_machine *machine, hpsm_id key);

/** Discards the events that match `event` and are deferred, or are waiting for a suspended
 * activation. `event` may be a family, or #HPSM_ANY_EVENT. Each discarded event goes to `on_drop`
 * at once, as #HPSM_CANCELLED. */
HPSM_API hpsm_result hpsm_machine_discard(hpsm_machine *machine, hpsm_id event);

/** Makes a move. `op` is a change, push, pop, reset, pop to or switch. For a pop, `target` is 0. */
HPSM_API hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                                       const hpsm_payload *payload);

/** Pops the token's activation if it was pushed, or else its nearest ancestor that was. This works
 * even if that state is suspended. If no state resumes, `result` goes to `on_drop`. */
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

/** As hpsm_machine_pop_to(), for the activation that a token names. Use it to choose among several
 * activations of a `repeats` state. */
HPSM_API hpsm_result hpsm_machine_pop_to_token(hpsm_machine *machine, hpsm_token token,
                                               const hpsm_payload *result);

/** Switches to the target, as for tabs. If the target is suspended in the stack nearest to it, the
 * top state pauses, and the target moves to the top and resumes as it was left. Otherwise the
 * target is pushed. Either way, hooks and observers see the move as #HPSM_SWITCH. */
static inline hpsm_result hpsm_machine_switch(hpsm_machine *machine, hpsm_id target,
                                              const hpsm_payload *payload) {
    return hpsm_machine_move(machine, HPSM_SWITCH, target, payload);
}

/** The innermost active state, of the first region if there are several. 0 when stopped. */
HPSM_API hpsm_id hpsm_machine_state(const hpsm_machine *machine);

/** The top-level final state that stopped the machine, or 0. */
HPSM_API hpsm_id hpsm_machine_final(const hpsm_machine *machine);

/** Whether a state is active. A suspended state is not. #HPSM_ROOT is active while the machine
 * runs. */
HPSM_API bool hpsm_machine_is_in(const hpsm_machine *machine, hpsm_id state);

/** An activation: one stay in a state, from entering it to exiting it. */
typedef struct hpsm_activation {
    hpsm_id state;    /**< The state. */
    hpsm_token token; /**< Names this activation. */
    double time;      /**< Seconds it has been active. */
    void *data;       /**< Its data block, or NULL. */
    uint32_t depth;   /**< 1 for a top-level state. */
    /** 0 at the bottom of its stack. Otherwise the number of its push, counting the pushes that are
     * still open from 1 for the oldest. */
    uint32_t pushed;
    /** 0 while active. Otherwise the number of the push that suspended it, counted as for
     * `pushed`. */
    uint32_t suspended;
    uint64_t reserved[2]; /**< For the library. */
} hpsm_activation;

/** Reads the activation at `index`; false past the last. Activations are listed in drawing order:
 * each state before its children, and each stack from the bottom. */
HPSM_API bool hpsm_machine_activation(const hpsm_machine *machine, size_t index,
                                      hpsm_activation *activation);

/** Reads a state's newest activation, active or suspended; false, and all zero, if it has none. */
HPSM_API bool hpsm_machine_find(const hpsm_machine *machine, hpsm_id state,
                                hpsm_activation *activation);

/** Seconds until the next timeout or delayed event, or INFINITY: how long a loop may sleep. A
 * transition whose time has passed, and which only waits for its guard, does not count. */
HPSM_API double hpsm_machine_next_deadline(const hpsm_machine *machine);

/** Puts the latest refusal of a move or an event in `error`, and returns its code. Returns #HPSM_OK
 * if there has been no refusal, or if the chart is `lean` without `keeps_errors`. */
HPSM_API hpsm_result hpsm_machine_error(const hpsm_machine *machine, hpsm_error *error);

/** Puts the machine's latest mistake in `error`, and returns its code. A mistake is a bug in your
 * program that no call could return. Examples are a hook's move with the wrong payload, a hook's
 * pop with nothing to pop, and an update before the first start. Ordinary refusals never replace a
 * mistake.
 *
 * If the machine has made no mistake, or its chart is `lean` without `keeps_errors`, this reports a
 * transition of the chart that can never fire, or else returns #HPSM_OK.
 */
HPSM_API hpsm_result hpsm_machine_mistake(const hpsm_machine *machine, hpsm_error *error);

/** The owner: the pointer to your own data that the machine was made with. */
HPSM_API void *hpsm_machine_owner(const hpsm_machine *machine);

/** The machine's name in traces and in the inspector: what the chart's `name_machine` returns, or
 * else the chart's name. Never NULL. */
HPSM_API const char *hpsm_machine_name(const hpsm_machine *machine);

/** The machine's chart. */
HPSM_API const hpsm_chart *hpsm_machine_chart(const hpsm_machine *machine);

HPSM_END_DECLS

#endif
