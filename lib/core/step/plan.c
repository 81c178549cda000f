/* Checking a move before its first hook, and finding the slots that it works on. */
#include "run.h"

/* The top of the stack of the nearest active compound state that is or holds `anchor`. A deeper
 * one lies later, so it is the first to be found from the end. */
static HOT struct slot *find_top(const hpsm_machine *m, const struct node *anchor) {
    struct slot *slot = end_of_slots(m);
    for (;;) {
        const struct node *parent = node_at(m, --slot)->parent;
        if (is_active(slot) && parent->kind == NODE_COMPOUND && node_holds(parent, anchor))
            return slot;
    }
}

static bool lies_beneath(const hpsm_machine *m, struct slot *slot, const struct node *state) {
    if (!(slot->flags & SLOT_PUSHED) || ((const uint16_t *)PART(m, covered))[state->index] == 0)
        return false;
    do {
        slot = slot_beneath(m, slot);
    } while (slot->state != state->index && (slot->flags & SLOT_PUSHED));
    return slot->state == state->index;
}

static bool frees_copy(const hpsm_machine *m, const struct move *move) {
    for (const struct slot *slot = move->top; move->op == HPSM_CHANGE && slot < move->end; slot++)
        if ((slot->flags & SLOT_PUSHED) && node_at(m, slot)->desc->repeats)
            return true;
    return false;
}

/* The rules for a state that will lie on top of others. */
static OUT_OF_LINE hpsm_result check_stack(hpsm_call *call, struct move *move, unsigned claimed) {
    const hpsm_machine *m = call->machine;
    const struct node *target = &chart_of(m)->nodes[*move->targets];
    bool pushes = move->op == HPSM_PUSH;
    call->culprit = target;
    if (pushes && target->desc->overlay && target->parent != move->scope)
        return HPSM_E_BARE_OVERLAY;
    const struct node *child = child_toward(move->scope, target);
    if (child->kind == NODE_HISTORY)
        child = hpsm__child_entered(call, move);
    call->culprit = child;
    if (!child->desc->repeats &&
        ((pushes && move->top->state == child->index) || lies_beneath(m, move->top, child)))
        return HPSM_E_ON_STACK;
    move->takes_copy = child->desc->repeats && !frees_copy(m, move);
    if (!move->scope->stacks ||
        (move->takes_copy && ((const struct stacks *)PART(m, stacks))->free_copies <= claimed))
        return HPSM_E_STACK_FULL;
    return HPSM_OK;
}

hpsm_result hpsm__plan_entry(hpsm_call *call, struct move *move, const struct node *anchor,
                             unsigned claimed) {
    const hpsm_machine *m = call->machine;
    move->top = find_top(m, anchor);
    move->end = subtree_end(m, move->top);
    move->scope = node_at(m, move->top)->parent;
    move->order = 0;
    if (move->op == HPSM_CHANGE && (move->top->flags & SLOT_PUSHED))
        move->order = place_of(m, move->top)->order;
    hpsm_result result =
        move->op == HPSM_PUSH || move->order ? check_stack(call, move, claimed) : HPSM_OK;
    if (result != HPSM_OK || !chart_of(m)->requires_payloads)
        return result;
    call->culprit = hpsm__find_unpaid(call, move);
    return call->culprit ? HPSM_E_PAYLOAD : HPSM_OK;
}

/* With no regions that is the last active one, as an outer push would have suspended it. */
static struct slot *find_pushed_last(const hpsm_machine *m) {
    struct slot *last = NULL;
    for (struct slot *slot = end_of_slots(m); slot > m->slots;) {
        if (!is_active(--slot) || !(slot->flags & SLOT_PUSHED))
            continue;
        if (!chart_of(m)->has_regions)
            return slot;
        if (!last || place_of(m, slot)->order > place_of(m, last)->order)
            last = slot;
    }
    return last;
}

hpsm_result hpsm__plan_pop(const hpsm_machine *m, struct move *move, struct slot *source) {
    if (!source)
        source = find_pushed_last(m);
    while (source && !(source->flags & SLOT_PUSHED))
        source = hpsm__parent_slot(m, source);
    if (!source)
        return HPSM_E_NOTHING_TO_POP;
    move->top = source;
    move->end = subtree_end(m, source);
    move->uncovered = slot_beneath(m, source);
    move->scope = node_at(m, source)->parent;
    return HPSM_OK;
}

hpsm_result hpsm__plan_pop_to(const hpsm_machine *m, struct move *move) {
    move->uncovered = hpsm__find_newest(m, &chart_of(m)->nodes[*move->targets], SLOT_SUSPENDED);
    if (!move->uncovered)
        return HPSM_E_NOT_SUSPENDED;
    move->top = move->uncovered;
    for (struct slot *slot = move->top; slot && !is_active(slot); slot = hpsm__parent_slot(m, slot))
        move->top = slot;
    move->top = stack_top(m, move->top);
    move->end = subtree_end(m, move->top);
    move->scope = node_at(m, move->top)->parent;
    return HPSM_OK;
}

hpsm_result hpsm__plan_request(hpsm_call *call, struct move *move, const struct request *request) {
    const hpsm_machine *m = call->machine;
    move->row = NULL;
    move->op = request->op;
    if (request->op == HPSM_POP) {
        struct slot *source = request->token ? hpsm__find_token(m, request->token) : NULL;
        return source || !request->token ? hpsm__plan_pop(m, move, source) : HPSM_E_STALE;
    }
    const struct node *state = find_node(chart_of(m), request->id);
    move->targets = state->alone;
    if (request->op == HPSM_POP_TO)
        return hpsm__plan_pop_to(m, move);
    return hpsm__plan_entry(call, move, state->parent, 0);
}
