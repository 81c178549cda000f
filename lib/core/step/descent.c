#include "descent.h"

#include "../machine/history.h"

/* History is read after the move's exits, so a dry walk has to foresee them. */
static OUT_OF_LINE const state_index *recall(const struct descent *descent,
                                             const struct state *history) {
    const hpsm_machine *m = descent->call->machine;
    const struct plan *plan = descent->foreseen;
    if (!plan || covers(plan->op) || plan->op == HPSM_START || history->parent == plan->scope)
        return record_of(m, history);
    struct slot *slot = child_back_to(m, descent->inside, plan->scope);
    const struct slot *end = hpsm__subtree_end(m, slot);
    if (plan->op == HPSM_RESET)
        slot = hpsm__stack_bottom(m, slot);
    while (slot < end && slot->state != history->parent->index)
        slot++;
    if (slot == end)
        return record_of(m, history);
    HPSM_ASSERT(m->chart->requires_payloads); /* Only then is there a spare record. */
    state_index *spare = (state_index *)PART(m, records) + m->chart->layout.spare_record;
    hpsm__remember(m, slot, history, spare);
    return spare;
}

/* `state` is `parent`, or a history state of it. */
static const state_index *take_default(const struct descent *descent, const struct state *parent,
                                       const struct state *state) {
    hpsm_call *call = descent->call;
    if (!descent->foreseen && state->desc->on_initial) {
        call->initial = state;
        call->flags |= CALL_INITIAL;
        run_hook(call, slot_back_to(end_of_slots(call->machine) - 1, parent),
                 state->desc->on_initial);
        clear_call_flags(call, CALL_INITIAL);
    }
    return state->initial;
}

static const struct state *target_within(const struct state *parent, const state_index *targets) {
    for (; *targets; targets++)
        if (*targets > parent->index && *targets < parent->end)
            return parent + (*targets - parent->index);
    return NULL;
}

/* Replaces `*targets` with defaults and history until they lead into a child of `parent`, and
 * returns that child. A parallel state needs none, and may get NULL. */
static const struct state *aim(const struct descent *descent, const struct state *parent,
                               const state_index **targets) {
    for (;;) {
        const struct state *target = target_within(parent, *targets);
        if (!target) {
            if (parent->kind == STATE_PARALLEL)
                return NULL;
            *targets = take_default(descent, parent, parent);
        } else if (target->kind == STATE_HISTORY && target->parent == parent) {
            *targets = recall(descent, target);
            if (!**targets)
                *targets = take_default(descent, parent, target);
        } else {
            return child_toward(parent, target);
        }
    }
}

/* Recurses once for each level of the chart, so at most HPSM_MAX_DEPTH deep. */
void hpsm__descend(struct descent *descent, const struct state *parent,
                   const state_index *targets) {
    if (is_leaf(parent))
        return;
    const struct state *child = aim(descent, parent, &targets);
    if (parent->kind == STATE_PARALLEL)
        child = hpsm__next_child(parent, NULL);
    while (child) {
        /* History lists its targets in order, so each region finds its own at the front. */
        while (*targets && *targets < child->index)
            targets++;
        descent->visit(descent, child);
        hpsm__descend(descent, child, targets);
        child = parent->kind == STATE_PARALLEL ? hpsm__next_child(parent, child) : NULL;
    }
}

void hpsm__descend_plan(struct descent *descent, const struct plan *plan) {
    const state_index alone[] = {plan->target, 0};
    hpsm__descend(descent, plan->scope, plan->transition ? plan->transition->targets : alone);
}

void hpsm__descend_vacancy(struct descent *descent, const struct vacancy *vacancy) {
    if (vacancy->region)
        descent->visit(descent, vacancy->region);
    hpsm__descend(descent, vacancy->region ? vacancy->region : vacancy->parent, vacancy->targets);
}

const struct state *hpsm__child_entered(hpsm_call *call, const struct plan *plan) {
    const state_index alone[] = {plan->target, 0};
    const state_index *targets = alone;
    return aim(&(struct descent){.call = call, .foreseen = plan}, plan->scope, &targets);
}

static const struct state *first_leaf(hpsm_call *call, const struct state *state,
                                      const state_index *targets) {
    /* As for a start, no hook is to run and no exit has to be foreseen. */
    static const struct plan start = {.op = HPSM_START};
    while (!is_leaf(state)) {
        const struct state *child =
            aim(&(struct descent){.call = call, .foreseen = &start}, state, &targets);
        state = state->kind == STATE_PARALLEL ? hpsm__next_child(state, NULL) : child;
    }
    return state;
}

const struct state *hpsm__default_leaf(hpsm_call *call, const struct state *parent) {
    static const state_index no_targets[] = {0};
    return first_leaf(call, parent, no_targets);
}

const struct state *hpsm__first_leaf_entered(hpsm_call *call, const struct plan *plan) {
    const state_index alone[] = {plan->target, 0};
    return first_leaf(call, plan->scope, plan->transition ? plan->transition->targets : alone);
}
