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
            if (slot->flags & SLOT_HOLDS_COPY)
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
    if (!move->plan.transition && move->source)
        move->resumed = index_of(m, move->source);
    else
        move->resumed = hpsm__find_newest(m, state_of(m, move->plan.target), SLOT_SUSPENDED);
    if (move->resumed == NO_SLOT || is_active(&m->slots[move->resumed]))
        return blame(call, NULL, HPSM_E_NOT_SUSPENDED);
    struct slot *outermost = &slots_of(m)[move->resumed];
    for (struct slot *slot; (slot = parent_slot(m, outermost)) != NULL && !is_active(slot);)
        outermost = slot;
    move->inside = hpsm__stack_top(m, outermost);
    move->plan.scope = state_at(m, outermost)->parent;
    move->to = leaf_uncovered(m, outermost, &m->slots[move->resumed]);
    return HPSM_OK;
}

/* Whether `target` would be active if a suspended activation resumed. */
static bool would_resume(const hpsm_machine *m, struct slot *slot, const struct state *target) {
    for (const struct slot *end = hpsm__subtree_end(m, slot); slot->state != target->index;) {
        if (++slot == end)
            return false;
        slot = hpsm__stack_top(m, slot);
    }
    return true;
}

/* The highest activation in the stack of `top` that is a switch's target, or has it on top within
 * it. A history state stands for its parent, or in that parent's own stack for what it recalls. */
static struct slot *find_switched(hpsm_call *call, const struct plan *plan, struct slot *top) {
    const hpsm_machine *m = call->machine;
    const struct state *target = state_of(m, plan->target);
    if (target->kind == STATE_HISTORY)
        target = target->parent == plan->scope ? hpsm__child_entered(call, plan) : target->parent;
    const struct state *child = child_toward(plan->scope, target);
    for (struct slot *slot = top;; slot = slot_beneath(m, slot)) {
        if (slot->state == child->index && would_resume(m, slot, target))
            return slot;
        if (!(slot->flags & SLOT_PUSHED) || *covered_count(m, child->index) == 0)
            return NULL;
    }
}

/* It leaves a switch that finds nothing to lift to be planned as a push. */
static hpsm_result plan_switch(hpsm_call *call, struct move *move, struct slot *top) {
    const hpsm_machine *m = call->machine;
    move->inside = top;
    move->plan.scope = state_at(m, top)->parent;
    struct slot *lifted = find_switched(call, &move->plan, top);
    move->below = lifted ? (uint16_t)(top - lifted) : 0;
    if (!lifted)
        return HPSM_OK;
    const struct state *state = state_at(m, lifted);
    if (lifted == top)
        return blame(call, state_of(m, move->plan.target), HPSM_E_ON_STACK);
    move->to = hpsm__top_leaf(m, lifted);
    if (lifted->flags & SLOT_PUSHED)
        return HPSM_OK;
    const struct state *next = state_at(m, hpsm__subtree_end(m, lifted));
    if (next->desc->overlay)
        return blame(call, next, HPSM_E_BARE_OVERLAY);
    if (state->desc->repeats && !(lifted->flags & SLOT_HOLDS_COPY) && !hpsm__claim_copy(call, move))
        return blame(call, state, HPSM_E_STACK_FULL);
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
    unsigned op = plan->op;
    if (op == HPSM_SWITCH) {
        hpsm_result result = plan_switch(call, move, top);
        if (result != HPSM_OK || lifts(move))
            return result;
        op = HPSM_PUSH;
    }
    return plan_entry(call, m, move, top, op);
}

hpsm_result hpsm__plan_request(hpsm_call *call) {
    struct request *request = &call->request;
    struct move *move = &call->move;
    move->source = request->token ? hpsm__find_token(call->machine, request->token) : NULL;
    if (request->token && !move->source)
        return blame(call, NULL, HPSM_E_STALE);
    if (move->source && request->op == HPSM_POP_TO)
        request->target = move->source->state;
    move->plan = (struct plan){.target = request->target, .op = request->op};
    return hpsm__plan(call, move, end_of_slots(call->machine) - 1);
}
