/* What a hook can read and ask for. */
#include "../machine/timers.h"
#include "descent.h"
#include "step.h"
#include "waiting.h"

static struct slot *activation_of(const hpsm_call *call) {
    return call ? call->slot : NULL;
}

static const hpsm_state_desc *desc_of(const hpsm_call *call) {
    if (call->flags & CALL_TRANSITION)
        return call->transition->source->desc;
    if (call->flags & CALL_INITIAL)
        return call->initial->desc;
    return state_at(call->machine, call->slot)->desc;
}

void *hpsm_owner(const hpsm_call *call) {
    return call ? call->machine->owner : NULL;
}

const hpsm_machine *hpsm_machine_of(const hpsm_call *call) {
    return call ? call->machine : NULL;
}

hpsm_id hpsm_state(const hpsm_call *call) {
    return call ? desc_of(call)->id : 0;
}

void *hpsm_user(const hpsm_call *call) {
    if (!call)
        return NULL;
    return call->flags & CALL_TRANSITION ? call->transition->desc.user : desc_of(call)->user;
}

int32_t hpsm_transition(const hpsm_call *call) {
    return call && (call->flags & CALL_TRANSITION) ? transition_number(call->transition) : -1;
}

void *hpsm_data(const hpsm_call *call) {
    const struct slot *slot = activation_of(call);
    return slot ? data_of(call->machine, slot) : NULL;
}

hpsm_token hpsm_token_of(const hpsm_call *call) {
    const struct slot *slot = activation_of(call);
    return slot ? token_at(call->machine, slot) : 0;
}

double hpsm_time(const hpsm_call *call) {
    const struct slot *slot = activation_of(call);
    return slot ? to_seconds(slot->clock) : 0;
}

double hpsm_dt(const hpsm_call *call) {
    return call && (call->flags & CALL_DT) ? call->dt : 0;
}

hpsm_id hpsm_event(const hpsm_call *call) {
    return call ? call->request.id : 0;
}

const hpsm_payload *hpsm_payload_of(const hpsm_call *call) {
    return call ? call_payload(call) : NULL;
}

/* A move that enters states notes where it ends only as it gets there, to spare the moves whose
 * hooks never ask. */
static state_index destination(hpsm_call *call) {
    const struct plan *plan = call->plan;
    if (plan->op == HPSM_POP || plan->op == HPSM_POP_TO || plan->op == HPSM_STOP ||
        plan->op == HPSM_RESTORE || plan->op == HPSM_RELOAD ||
        (plan->op == HPSM_SWITCH && lifts(running_move(call))))
        return running_move(call)->to;
    if (plan->leaf)
        return plan->leaf->index;
    return hpsm__first_leaf_entered(call, plan)->index;
}

const hpsm_move *hpsm_move_of(const hpsm_call *call) {
    static const hpsm_move no_move = {.transition = -1};
    if (!call || (call->flags & (CALL_NO_MOVE | CALL_READ_ONLY)) || !call->plan->op)
        return &no_move;
    hpsm_call *lender = call->machine->call;
    HPSM_ASSERT(lender == call);
    lender->lent_move =
        public_move(call, call->plan, running_move(call)->from, destination(lender));
    return &call->lent_move;
}

hpsm_id hpsm_closed(const hpsm_call *call, hpsm_op *how) {
    const struct move *move = call && (call->flags & CALL_RESUMING) ? running_move(call) : NULL;
    if (move && lifts(move))
        move = NULL;
    if (how)
        *how = (hpsm_op)(move ? move->plan.op : 0);
    return move ? call->machine->chart->states[move->closed].id : 0;
}

static hpsm_result enqueue_event(hpsm_call *call, enum request_kind kind, hpsm_id event,
                                 const hpsm_payload *payload) {
    if (!call)
        return HPSM_E_ARGUMENT;
    return hpsm__enqueue(call, &(struct request){.id = event, .kind = (uint8_t)kind}, payload);
}

hpsm_result hpsm_send(hpsm_call *call, hpsm_id event, const hpsm_payload *payload) {
    return enqueue_event(call, REQUEST_SENT, event, payload);
}

hpsm_result hpsm_raise(hpsm_call *call, hpsm_id event, const hpsm_payload *payload) {
    return enqueue_event(call, REQUEST_RAISED, event, payload);
}

hpsm_result hpsm_post(hpsm_call *call, const hpsm_message *message) {
    if (!call || !message)
        return HPSM_E_ARGUMENT;
    hpsm_message tied = *message;
    if (tied.delay > 0 && !tied.token && !tied.outlives)
        tied.token = hpsm_token_of(call);
    return hpsm_machine_post(call->machine, &tied);
}

hpsm_result hpsm_cancel(hpsm_call *call, hpsm_id key) {
    return call ? hpsm_machine_cancel(call->machine, key) : HPSM_E_ARGUMENT;
}

hpsm_result hpsm_discard(hpsm_call *call, hpsm_id event) {
    return call ? hpsm_machine_discard(call->machine, event) : HPSM_E_ARGUMENT;
}

hpsm_result hpsm_pop_to_token(hpsm_call *call, hpsm_token token, const hpsm_payload *result) {
    return call ? hpsm_machine_pop_to_token(call->machine, token, result) : HPSM_E_ARGUMENT;
}

hpsm_result hpsm_restart_clock(hpsm_call *call) {
    struct slot *slot = activation_of(call);
    if (!slot)
        return call ? HPSM_E_STALE : HPSM_E_ARGUMENT;
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    hpsm__restart_clock(call->machine, slot);
    return HPSM_OK;
}

static void retime_activation(hpsm_call *call, struct slot *slot) {
    const struct state *state = state_at(call->machine, slot);
    for (uint32_t i = 0; i < state->timer_count; i++) {
        struct timer *timer = &timers_of(call->machine, slot, state)[i];
        const struct timer before = *timer;
        hpsm__arm_timer(call, slot, timed_of(state)[i]);
        timer->since = before.since;
        timer->spent = before.spent;
    }
}

hpsm_result hpsm_retime(hpsm_call *call) {
    if (!call)
        return HPSM_E_ARGUMENT;
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    /* Each `after_fn` borrows the call, which the hook that asked then needs back as it was. */
    const uint32_t flags = call->flags;
    const struct transition *asking = flags & CALL_TRANSITION ? call->transition : NULL;
    struct slot *activation = call->slot;
    call->flags |= CALL_READ_ONLY;
    struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(call->machine, i)) != NULL; i++)
        retime_activation(call, slot);
    call->flags = flags | CALL_UNSETTLED; /* A timer may have come due. */
    call->transition = asking;
    call->slot = activation;
    clear_machine_flags(call->machine, MACHINE_KNOWS_DEADLINE);
    return HPSM_OK;
}
