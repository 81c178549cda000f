/* Checking a move before its first hook, and finding what the chart cannot know of it.
 *
 * Each function completes a move's plan, or says why it is refused and sets the call's `culprit`.
 */
#ifndef HPSM_CORE_PLAN_H
#define HPSM_CORE_PLAN_H

#include "../chart/payload.h"
#include "descent.h"

/* For any move, given its `op` and `target`. A transition's has its `source` and `leaf` too.
 * The `source` of a move that a call asks for is its token's activation, or NULL. */
hpsm_result hpsm__plan(hpsm_call *call, struct move *move, struct slot *leaf);
/* For the move that the call's request asks for. */
hpsm_result hpsm__plan_request(hpsm_call *call);
/* Whether there is a copy for a `repeats` state that the move puts on top of others. */
bool hpsm__claim_copy(hpsm_call *call, struct move *move);
/* As check_payload(), by a dry walk, which needs no fixed leaf. */
hpsm_result hpsm__check_descent(hpsm_call *call, const struct plan *plan, struct slot *inside);

static HOT hpsm_result blame(hpsm_call *call, const struct state *culprit, hpsm_result why) {
    call->culprit = culprit;
    return why;
}

static HOT bool is_missing_payload(const hpsm_call *call, const struct state *state) {
    const hpsm_type *required = &state->desc->payload;
    const hpsm_type *given = &call->payload.type;
    if (!required->name)
        return false;
    return !(call->flags & CALL_PAYLOAD) || given->size != required->size ||
           (given->name != required->name && !hpsm__same_type_name(given->name, required->name));
}

/* The culprit is the first state that would be entered without the payload that it requires.
 * `inside` is as a move's, or NULL for the last slot. */
static HOT hpsm_result check_payload(hpsm_call *call, const struct plan *plan,
                                     struct slot *inside) {
    if (!FOR_SPEED || RARELY(!plan->leaf))
        return hpsm__check_descent(call, plan, inside ? inside : end_of_slots(call->machine) - 1);
    hpsm_result result = HPSM_OK;
    for (const struct state *state = plan->leaf;; state = state->parent) {
        if (RARELY(is_missing_payload(call, state)))
            result = blame(call, state, HPSM_E_PAYLOAD);
        if (state->parent == plan->scope)
            return result;
    }
}

static HOT bool lies_beneath(const hpsm_machine *m, struct slot *slot, const struct state *state) {
    if (!(slot->flags & SLOT_PUSHED) || *covered_count(m, state->index) == 0)
        return false;
    do {
        slot = slot_beneath(m, slot);
    } while (slot->state != state->index && (slot->flags & SLOT_PUSHED));
    return slot->state == state->index;
}

/* The rules for a state that will lie on top of others. */
static HOT hpsm_result check_stack(hpsm_call *call, const hpsm_machine *m, struct move *move,
                                   struct slot *top, const struct state *child, bool pushes) {
    const struct state *scope = move->plan.scope;
    if (RARELY(child->parent != scope)) {
        if (pushes && child->desc->overlay)
            return blame(call, child, HPSM_E_BARE_OVERLAY);
        child = child_toward(scope, child);
    }
    if (RARELY(child->kind == STATE_HISTORY))
        child = hpsm__child_entered(call, &move->plan);
    HPSM_ASSERT(child);
    bool repeats = child->desc->repeats;
    if (!repeats && RARELY((pushes && top->state == child->index) || lies_beneath(m, top, child)))
        return blame(call, child, HPSM_E_ON_STACK);
    if (RARELY(!scope->has_stack || (repeats && !hpsm__claim_copy(call, move))))
        return blame(call, child, HPSM_E_STACK_FULL);
    return HPSM_OK;
}

/* For a change, a push or a reset, whose scope has `top` on top. */
static HOT hpsm_result plan_entry(hpsm_call *call, const hpsm_machine *m, struct move *move,
                                  struct slot *top, unsigned op) {
    const struct state *target = state_of(m, move->plan.target);
    move->inside = top;
    move->plan.scope = state_at(m, top)->parent;
    move->plan.leaf = FOR_SPEED ? fixed_leaf(move->plan.scope, target) : NULL;
    if (op == HPSM_PUSH || (op == HPSM_CHANGE && RARELY(top->flags & SLOT_PUSHED))) {
        hpsm_result result = check_stack(call, m, move, top, target, op == HPSM_PUSH);
        if (result != HPSM_OK)
            return result;
    }
    if (!m->chart->requires_payloads || check_payload(call, &move->plan, top) == HPSM_OK)
        return HPSM_OK;
    if (move->plan.takes_copy)
        call->claimed--;
    return HPSM_E_PAYLOAD;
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

static inline struct slot *parent_slot(const hpsm_machine *m, struct slot *slot) {
    const struct state *parent = state_at(m, slot)->parent;
    return parent->depth > 0 ? slot_back_to(slot, parent) : NULL;
}

/* Closes the nearest pushed state that is or holds `slot`. */
static HOT hpsm_result plan_pop(hpsm_call *call, const hpsm_machine *m, struct move *move,
                                struct slot *slot) {
    while (slot && !(slot->flags & SLOT_PUSHED))
        slot = m->flags & MACHINE_STACKED ? parent_slot(m, slot) : NULL;
    if (RARELY(!slot))
        return blame(call, NULL, HPSM_E_NOTHING_TO_POP);
    move->inside = slot;
    move->plan.scope = state_at(m, slot)->parent;
    return HPSM_OK;
}

/* As hpsm__plan_request(), for a change, a push or a pop with no token and no regions. */
static HOT hpsm_result plan_request(hpsm_call *call, const hpsm_machine *m, struct slot *last,
                                    unsigned op) {
    struct move *move = &call->move;
    move->plan = (struct plan){.target = call->request.target, .op = (uint8_t)op};
    if (op == HPSM_POP) /* The last push is then the nearest above the last slot. */
        return plan_pop(call, m, move, last);
    return plan_entry(call, m, move, find_top(m, last, move->plan.target), op);
}

#endif
