#include "plan.h"

#include "../chart/payload.h"
#include "descent.h"

static HOT bool is_missing_payload(const hpsm_call *call, const struct state *state) {
    const hpsm_type *required = &state->desc->payload;
    return required->name &&
           !((call->flags & CALL_PAYLOAD) && same_type(required, &call->payload.type));
}

static void note_missing_payload(struct descent *descent, const struct state *state) {
    if (!descent->call->culprit && is_missing_payload(descent->call, state))
        descent->call->culprit = state;
}

/* The culprit is the first state that would be entered without its payload. */
hpsm_result hpsm__check_payload(hpsm_call *call, const struct plan *plan) {
    call->culprit = NULL;
    if (!plan->leaf)
        hpsm__descend_plan(&(struct descent){call, note_missing_payload, plan, 0}, plan);
    for (const struct state *state = plan->leaf; state && state != plan->scope;
         state = state->parent)
        if (is_missing_payload(call, state))
            call->culprit = state;
    return call->culprit ? HPSM_E_PAYLOAD : HPSM_OK;
}

static HOT bool lies_beneath(const hpsm_machine *m, struct slot *slot, const struct state *state) {
    if (!(slot->flags & SLOT_PUSHED) || *covered_count(m, state->index) == 0)
        return false;
    do {
        slot = slot_beneath(m, slot);
    } while (slot->state != state->index && (slot->flags & SLOT_PUSHED));
    return slot->state == state->index;
}

static bool frees_copy(const hpsm_machine *m, struct slot *top) {
    for (const struct slot *end = hpsm__subtree_end(m, top); top < end; top++)
        if ((top->flags & SLOT_PUSHED) && state_at(m, top)->desc->repeats)
            return true;
    return false;
}

/* The rules for a state that will lie on top of others. */
static HOT hpsm_result check_stack(hpsm_call *call, struct plan *plan, struct slot *top,
                                   const struct state *target, unsigned claimed) {
    const hpsm_machine *m = call->machine;
    bool pushes = plan->op == HPSM_PUSH;
    call->culprit = target;
    if (target->parent != plan->scope && pushes && target->desc->overlay)
        return HPSM_E_BARE_OVERLAY;
    const struct state *child = child_toward(plan->scope, target);
    if (RARELY(child->kind == STATE_HISTORY))
        child = hpsm__child_entered(call, plan);
    HPSM_ASSERT(child);
    call->culprit = child;
    if (!child->desc->repeats &&
        ((pushes && top->state == child->index) || lies_beneath(m, top, child)))
        return HPSM_E_ON_STACK;
    if (!plan->scope->has_stack)
        return HPSM_E_STACK_FULL;
    if (RARELY(child->desc->repeats) && (pushes || !frees_copy(m, top))) {
        plan->takes_copy = true;
        if (stacks_of(m)->free_copies <= claimed)
            return HPSM_E_STACK_FULL;
    }
    return HPSM_OK;
}

/* Completes the plan of a change, a push or a reset, whose scope has `top` on top. */
static HOT hpsm_result plan_entry(hpsm_call *call, struct plan *plan, struct slot *top,
                                  unsigned claimed) {
    const hpsm_machine *m = call->machine;
    const struct state *target = &m->chart->states[plan->target];
    plan->top = index_of(m, top);
    plan->scope = state_at(m, top)->parent;
    plan->leaf = fixed_leaf(plan->scope, target);
    if (plan->op == HPSM_PUSH || (plan->op == HPSM_CHANGE && (top->flags & SLOT_PUSHED))) {
        hpsm_result result = check_stack(call, plan, top, target, claimed);
        if (result != HPSM_OK)
            return result;
    }
    return m->chart->requires_payloads ? hpsm__check_payload(call, plan) : HPSM_OK;
}

/* The top of the stack of the target's nearest proper ancestor that is compound and active. A
 * deeper one lies later, so it is the first to be found going back from `slot`. */
static HOT struct slot *find_top(const hpsm_machine *m, struct slot *slot, state_index target) {
    for (;; slot--) {
        HPSM_ASSERT(slot >= m->slots); /* The root is such an ancestor of every state. */
        const struct state *parent = state_at(m, slot)->parent;
        if (target > parent->index && target < parent->end && is_active(slot) &&
            parent->kind == STATE_COMPOUND)
            return slot;
    }
}

/* With no regions that is the last active one, as an outer push would have suspended it. */
static HOT struct slot *find_pushed_last(const hpsm_machine *m) {
    struct slot *last = NULL;
    for (struct slot *slot = end_of_slots(m); slot-- > m->slots;) {
        if ((slot->flags & (SLOT_PUSHED | SLOT_SUSPENDED)) != SLOT_PUSHED)
            continue;
        if (!state_at(m, slot)->region && !last)
            return slot;
        if (!last || place_of(m, slot)->order > place_of(m, last)->order)
            last = slot;
    }
    return last;
}

static struct slot *parent_slot(const hpsm_machine *m, struct slot *slot) {
    const struct state *parent = state_at(m, slot)->parent;
    return parent->depth > 0 ? slot_back_to(slot, parent) : NULL;
}

/* With no source, it closes the active state pushed last. */
static HOT hpsm_result plan_pop(const hpsm_machine *m, struct plan *plan, struct slot *source) {
    if (!(m->flags & MACHINE_STACKED))
        return HPSM_E_NOTHING_TO_POP;
    struct slot *top = source ? source : find_pushed_last(m);
    while (top && !(top->flags & SLOT_PUSHED))
        top = parent_slot(m, top);
    if (!top)
        return HPSM_E_NOTHING_TO_POP;
    plan->top = index_of(m, top);
    plan->scope = state_at(m, top)->parent;
    return HPSM_OK;
}

/* Its scope is that of the outermost suspended activation that is or holds the target. */
static OUT_OF_LINE hpsm_result plan_pop_to(const hpsm_machine *m, struct plan *plan) {
    slot_index target = hpsm__find_newest(m, &m->chart->states[plan->target], SLOT_SUSPENDED);
    if (target == NO_SLOT)
        return HPSM_E_NOT_SUSPENDED;
    struct slot *outermost = &slots_of(m)[target];
    for (struct slot *slot = outermost; slot && !is_active(slot); slot = parent_slot(m, slot))
        outermost = slot;
    plan->top = index_of(m, hpsm__stack_top(m, outermost));
    plan->scope = state_at(m, outermost)->parent;
    return HPSM_OK;
}

hpsm_result hpsm__plan_transition(hpsm_call *call, struct plan *plan, struct slot *leaf,
                                  unsigned claimed) {
    const hpsm_machine *m = call->machine;
    if (plan->op == HPSM_POP)
        return plan_pop(m, plan, plan->source == NO_SLOT ? NULL : &slots_of(m)[plan->source]);
    if (plan->op == HPSM_POP_TO)
        return plan_pop_to(m, plan);
    if (plan->op == HPSM_CHANGE)
        return plan_entry(call, plan, child_back_to(m, leaf, plan->scope), claimed);
    /* Only a target in another region can have its scope beyond the leaf. */
    const struct state *region = m->chart->states[plan->target].region;
    if (region && !holds(region, state_at(m, leaf)))
        leaf = end_of_slots(m) - 1;
    return plan_entry(call, plan, find_top(m, leaf, plan->target), claimed);
}

hpsm_result hpsm__plan_request(hpsm_call *call, struct plan *plan, const struct request *request) {
    const hpsm_machine *m = call->machine;
    *plan = (struct plan){.op = request->op};
    if (request->op == HPSM_POP) {
        struct slot *source = request->token ? hpsm__find_token(m, request->token) : NULL;
        return source || !request->token ? plan_pop(m, plan, source) : HPSM_E_STALE;
    }
    plan->target = (state_index)id_cell(&m->chart->state_ids, request->id)->value;
    HPSM_ASSERT(plan->target); /* The request was admitted. */
    if (RARELY(request->op == HPSM_POP_TO))
        return plan_pop_to(m, plan);
    return plan_entry(call, plan, find_top(m, end_of_slots(m) - 1, plan->target), 0);
}
