#include "plan.h"

static void note_missing_payload(struct descent *descent, const struct state *state) {
    if (!descent->call->culprit && is_missing_payload(descent->call, state))
        descent->call->culprit = state;
}

hpsm_result hpsm__check_descent(hpsm_call *call, const struct plan *plan, struct slot *inside) {
    call->culprit = NULL;
    hpsm__descend_plan(&(struct descent){call, note_missing_payload, plan, inside, 0}, plan);
    return call->culprit ? HPSM_E_PAYLOAD : HPSM_OK;
}

bool hpsm__claim_copy(hpsm_call *call, struct move *move) {
    const hpsm_machine *m = call->machine;
    const struct slot *slot = move->inside;
    /* A change can use a copy that it frees. */
    if (move->plan.op == HPSM_CHANGE)
        for (const struct slot *end = hpsm__subtree_end(m, move->inside); slot < end; slot++)
            if ((slot->flags & SLOT_PUSHED) && state_at(m, slot)->desc->repeats)
                return true;
    if (move == &call->move) /* It is the only move of its step. */
        call->claimed = 0;
    move->plan.takes_copy = stacks_of(m)->free_copies > call->claimed;
    call->claimed += move->plan.takes_copy;
    return move->plan.takes_copy;
}

struct slot *hpsm__find_pushed_last(const hpsm_machine *m) {
    struct slot *last = NULL;
    for (struct slot *slot = slots_of(m); slot < end_of_slots(m); slot++)
        if ((slot->flags & SLOT_PUSHED) && is_active(slot) &&
            (!last || place_of(m, slot)->order > place_of(m, last)->order))
            last = slot;
    return last;
}

/* Its scope is that of the outermost suspended activation that is or holds the target. */
hpsm_result hpsm__plan_pop_to(hpsm_call *call, struct move *move) {
    const hpsm_machine *m = call->machine;
    slot_index target = hpsm__find_newest(m, state_of(m, move->plan.target), SLOT_SUSPENDED);
    if (target == NO_SLOT)
        return blame(call, NULL, HPSM_E_NOT_SUSPENDED);
    struct slot *outermost = &slots_of(m)[target];
    for (struct slot *slot = outermost; slot && !is_active(slot); slot = parent_slot(m, slot))
        outermost = slot;
    move->inside = hpsm__stack_top(m, outermost);
    move->plan.scope = state_at(m, outermost)->parent;
    return HPSM_OK;
}

hpsm_result hpsm__plan_transition(hpsm_call *call, struct move *move,
                                  const struct transition *transition, struct slot *leaf) {
    const hpsm_machine *m = call->machine;
    unsigned op = transition->plan.op;
    move->plan = transition->plan;
    if (op == HPSM_POP)
        return plan_pop(call, m, move, move->source ? move->source : hpsm__find_pushed_last(m));
    if (op == HPSM_POP_TO)
        return hpsm__plan_pop_to(call, move);
    /* Only a target in another region can have its scope beyond the leaf. */
    const struct state *region = m->chart->states[move->plan.target].region;
    if (op == HPSM_CHANGE)
        leaf = child_back_to(m, leaf, move->plan.scope);
    else if (region && !holds(region, state_at(m, leaf)))
        leaf = find_top(m, end_of_slots(m) - 1, move->plan.target);
    else
        leaf = find_top(m, leaf, move->plan.target);
    return plan_entry(call, m, move, leaf, op);
}

hpsm_result hpsm__plan_request(hpsm_call *call) {
    const hpsm_machine *m = call->machine;
    return plan_request(call, m, end_of_slots(m) - 1, call->request.op, GENERAL);
}
