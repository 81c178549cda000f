/** @file
 * What a hook can read and ask for.
 *
 * Hooks never nest. When a hook asks for a move or sends an event, the call returns #HPSM_QUEUED,
 * and the request is carried out after the current step. If the request is then dropped, hpsm calls
 * the chart's `on_drop`. machine.h explains "the stack nearest to the target".
 *
 * "The activation" below is the current stay in the hook's state. For a guard or an action, it is
 * the stay in the transition's source. There is no activation in an action whose source has exited,
 * or in a transition from #HPSM_ROOT or #HPSM_ANY_STATE.
 */
#ifndef HPSM_CALL_H
#define HPSM_CALL_H

#include <hpsm/machine.h>
#include <hpsm/observer.h>

HPSM_BEGIN_DECLS

/** The machine's owner: the pointer to your own data that the machine was made with. */
HPSM_API void *hpsm_owner(const hpsm_call *call);

/** The machine, for queries such as hpsm_machine_is_in(). */
HPSM_API const hpsm_machine *hpsm_machine_of(const hpsm_call *call);

/** The state whose hook this is, or the transition's source. */
HPSM_API hpsm_id hpsm_state(const hpsm_call *call);

/** In a guard, an action or an `after_fn`: the transition's `user` pointer. Elsewhere the
 * state's. */
HPSM_API void *hpsm_user(const hpsm_call *call);

/** The activation's data block, or NULL. The block stays at one address until the activation exits.
 * For another state's data, such as a parent's, see hpsm_machine_find(). */
HPSM_API void *hpsm_data(const hpsm_call *call);

/** The activation's token, or 0. */
HPSM_API hpsm_token hpsm_token_of(const hpsm_call *call);

/** Seconds that the activation has been active. Time spent suspended does not count. */
HPSM_API double hpsm_time(const hpsm_call *call);

/** The `dt` of the update or fixed update that is running, or 0. */
HPSM_API double hpsm_dt(const hpsm_call *call);

/** The event that caused this step, or 0. */
HPSM_API hpsm_id hpsm_event(const hpsm_call *call);

/** The payload of this step's event or move, or NULL. It stays valid until the hook returns,
 * whatever the hook asks for or cancels. The hook can pass it on with a new event or move. */
HPSM_API const hpsm_payload *hpsm_payload_of(const hpsm_call *call);

/** A pointer to this step's payload if it is a T, or else NULL. */
#define HPSM_GET(T, call) HPSM_READ(T, hpsm_payload_of(call))

/** The move that this hook or action is part of, as observers will get it. An exit hook can read
 * where the move goes, and an enter hook where it came from. Outside a move, such as in a guard or
 * an update, `op`, `from` and `to` are 0. The pointer is never NULL, and is valid until the hook
 * returns. */
HPSM_API const hpsm_move *hpsm_move_of(const hpsm_call *call);

/** In `on_resume`, returns the pushed state that closed, and sets `*how` to #HPSM_POP or
 * #HPSM_POP_TO. `how` may be NULL. The step's payload is the closed state's result, and no payload
 * means "cancelled". Returns 0 in other hooks, and after a switch, which closes nothing. */
HPSM_API hpsm_id hpsm_closed(const hpsm_call *call, hpsm_op *how);

/** Asks for a move. `op` is a change, push, pop, reset, pop to or switch. For a pop, `target` is
 * 0. */
HPSM_API hpsm_result hpsm_ask(hpsm_call *call, hpsm_op op, hpsm_id target,
                              const hpsm_payload *payload);

/** Asks to replace the top of the stack nearest to the target. */
static inline hpsm_result hpsm_change(hpsm_call *call, hpsm_id target,
                                      const hpsm_payload *payload) {
    return hpsm_ask(call, HPSM_CHANGE, target, payload);
}

/** Asks to suspend the top of the stack nearest to the target, and enter the target over it. */
static inline hpsm_result hpsm_push(hpsm_call *call, hpsm_id target, const hpsm_payload *payload) {
    return hpsm_ask(call, HPSM_PUSH, target, payload);
}

/** Asks to close this activation if it was pushed, or else its nearest ancestor that was. The pop
 * is dropped as stale if the activation exits first, so asking twice closes only one state. */
static inline hpsm_result hpsm_pop(hpsm_call *call, const hpsm_payload *result) {
    return hpsm_ask(call, HPSM_POP, 0, result);
}

/** Asks to clear the stack nearest to the target, and enter the target. */
static inline hpsm_result hpsm_reset(hpsm_call *call, hpsm_id target, const hpsm_payload *payload) {
    return hpsm_ask(call, HPSM_RESET, target, payload);
}

/** Asks to close whatever covers the newest suspended activation of the target. */
static inline hpsm_result hpsm_pop_to(hpsm_call *call, hpsm_id target, const hpsm_payload *result) {
    return hpsm_ask(call, HPSM_POP_TO, target, result);
}

/** Asks to close whatever covers the token's activation, as hpsm_machine_pop_to_token(). */
HPSM_API hpsm_result hpsm_pop_to_token(hpsm_call *call, hpsm_token token,
                                       const hpsm_payload *result);

/** Asks to bring the target to the top of its stack, as hpsm_machine_switch(). */
static inline hpsm_result hpsm_switch(hpsm_call *call, hpsm_id target,
                                      const hpsm_payload *payload) {
    return hpsm_ask(call, HPSM_SWITCH, target, payload);
}

/** Sends an event, which is offered after everything else that is queued. */
HPSM_API hpsm_result hpsm_send(hpsm_call *call, hpsm_id event, const hpsm_payload *payload);

/** Raises an event, which is offered before deferred and sent events. */
HPSM_API hpsm_result hpsm_raise(hpsm_call *call, hpsm_id event, const hpsm_payload *payload);

/** Sends an event with a token or a delay. A delayed event carries this activation's token, unless
 * the message has another token or sets `outlives`. */
HPSM_API hpsm_result hpsm_post(hpsm_call *call, const hpsm_message *message);

/** As hpsm_machine_cancel(). */
HPSM_API hpsm_result hpsm_cancel(hpsm_call *call, hpsm_id key);

/** As hpsm_machine_discard(). */
HPSM_API hpsm_result hpsm_discard(hpsm_call *call, hpsm_id event);

/** Sets the activation's clock to 0, so that its timed transitions count again. */
HPSM_API hpsm_result hpsm_restart_clock(hpsm_call *call);

/** Calls `after_fn` again for the timed transitions of all the machine's activations. Use it when
 * the settings that those functions read have changed. The time that has passed so far still
 * counts. The hook's own state is included, even in `on_enter` and `on_exit`, so call this only
 * while that state's data is safe to read. */
HPSM_API hpsm_result hpsm_retime(hpsm_call *call);

HPSM_END_DECLS

#endif
