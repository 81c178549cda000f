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

/* Of the active states. */
static struct slot *find_pushed_last(const hpsm_machine *m) {
    struct slot *last = NULL;
    for (struct slot *slot = slots_of(m); slot < end_of_slots(m); slot++)
        if ((slot->flags & SLOT_PUSHED) && is_active(slot) &&
            (!last || place_of(m, slot)->order > place_of(m, last)->order))
            last = slot;
    return last;
}

/* The leaf on top within `slot` once whatever covers `target`, which it holds, has closed. */
static state_index leaf_uncovered(const hpsm_machine *m, struct slot *slot,
                                  const struct slot *target) {
    while (!is_leaf(state_at(m, slot))) {
        bool holds_target = slot < target && target < hpsm__subtree_end(m, slot);
        slot++;
        while ((slot->flags & SLOT_COVERED) &&
               (!holds_target || hpsm__subtree_end(m, slot) <= target))
            slot = hpsm__subtree_end(m, slot);
    }
    return slot->state;
}

/* Its scope is that of the outermost suspended activation that is or holds the target. */
static hpsm_result plan_pop_to(hpsm_call *call, struct move *move) {
    const hpsm_machine *m = call->machine;
    move->resumed = hpsm__find_newest(m, state_of(m, move->plan.target), SLOT_SUSPENDED);
    if (move->resumed == NO_SLOT)
        return blame(call, NULL, HPSM_E_NOT_SUSPENDED);
    struct slot *outermost = &slots_of(m)[move->resumed];
    for (struct slot *slot; (slot = parent_slot(m, outermost)) != NULL && !is_active(slot);)
        outermost = slot;
    move->inside = hpsm__stack_top(m, outermost);
    move->plan.scope = state_at(m, outermost)->parent;
    move->to = leaf_uncovered(m, outermost, &m->slots[move->resumed]);
    return HPSM_OK;
}

hpsm_result hpsm__plan(hpsm_call *call, struct move *move, struct slot *leaf) {
    const hpsm_machine *m = call->machine;
    const struct plan *plan = &move->plan;
    if (plan->op == HPSM_POP)
        return plan_pop(call, m, move, move->source ? move->source : find_pushed_last(m));
    if (plan->op == HPSM_POP_TO)
        return plan_pop_to(call, move);
    /* Only a target in another region can have its scope beyond the leaf. */
    const struct state *region = state_of(m, plan->target)->region;
    if (!plan->scope && region && !holds(region, state_at(m, leaf)))
        leaf = end_of_slots(m) - 1;
    struct slot *top =
        plan->scope ? child_back_to(m, leaf, plan->scope) : find_top(m, leaf, plan->target);
    return plan_entry(call, m, move, top, plan->op);
}

hpsm_result hpsm__plan_request(hpsm_call *call) {
    const struct request *request = &call->request;
    struct move *move = &call->move;
    move->plan = (struct plan){.target = request->target, .op = request->op};
    move->source = request->token ? hpsm__find_token(call->machine, request->token) : NULL;
    if (request->token && !move->source)
        return blame(call, NULL, HPSM_E_STALE);
    return hpsm__plan(call, move, end_of_slots(call->machine) - 1);
}
