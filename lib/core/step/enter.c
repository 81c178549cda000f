/* Going down from a move's scope to the leaves, through targets, initial states and history.
 *
 * One walk serves twice: dry, to check a plan, and then to enter the states.
 */
#include "run.h"

struct descent {
    hpsm_call *call;
    const struct move *move;
    struct slot *slot;         /* Where the next state goes; NULL in a dry walk. */
    const struct node *unpaid; /* What a dry walk found. */
};

/* Whether a state's stack holds a final state; of a parallel one, whether every region's does. */
static bool is_done(const hpsm_machine *m, struct slot *slot) {
    const struct node *state = node_at(m, slot);
    const struct node *region = next_child(state, NULL);
    for (const struct slot *end = subtree_end(m, slot++); slot < end; slot = subtree_end(m, slot)) {
        if (state->kind != NODE_PARALLEL && node_at(m, slot)->kind == NODE_FINAL)
            return true;
        if (state->kind == NODE_PARALLEL && !is_done(m, slot))
            return false;
        if (state->kind == NODE_PARALLEL)
            region = next_child(state, region);
    }
    return state->kind == NODE_PARALLEL && !region;
}

static void raise_done(hpsm_call *call, const struct node *state) {
    struct request done = {.id = state->desc->done_event, .kind = REQUEST_RAISED};
    call->flags |= CALL_ASKED;
    if (done.id && !hpsm__append(call_queue(call), &done, NULL, NULL))
        hpsm__drop(call, &done, NULL, HPSM_E_QUEUE_FULL);
}

static OUT_OF_LINE void reach_final(hpsm_call *call, struct slot *slot, const struct node *parent) {
    if (parent->depth == 0) {
        call->flags |= CALL_FINISHED;
        return;
    }
    raise_done(call, parent);
    const struct node *outer = parent->parent;
    if (outer->kind == NODE_PARALLEL && is_done(call->machine, slot_back_to(slot, outer)))
        raise_done(call, outer);
}

static HOT void enter_state(hpsm_call *call, struct slot *slot, const struct node *state,
                            uint64_t order) {
    add_slot(call->machine, slot, state, order);
    trace_state(call, HPSM_TRACE_ENTER, state);
    run_hook(call, slot, state->desc->on_enter);
    if (state->timed)
        hpsm__arm_timers(call, slot);
    if (state->kind == NODE_FINAL)
        reach_final(call, slot, state->parent);
}

/* History is read after the move's exits, so a dry walk has to foresee them. */
static const node_index *recall(const struct descent *d, const struct node *history) {
    const hpsm_machine *m = d->call->machine;
    const struct move *move = d->move;
    if (d->slot || move->op == HPSM_PUSH || move->op == HPSM_START ||
        history->parent == move->scope)
        return hpsm__record(m, history);
    struct slot *slot = move->op == HPSM_RESET ? stack_bottom(m, move->top) : move->top;
    while (slot < move->end && slot->state != history->parent->index)
        slot++;
    if (slot == move->end)
        return hpsm__record(m, history);
    node_index *spare = (node_index *)PART(m, records) + chart_of(m)->layout.spare_record;
    hpsm__remember(m, slot, history, spare);
    return spare;
}

/* `state` is `parent`, or a history state of it. */
static const node_index *take_default(const struct descent *d, const struct node *parent,
                                      const struct node *state) {
    if (d->slot && state->desc->on_initial) {
        d->call->history = state;
        d->call->flags |= CALL_HISTORY;
        run_hook(d->call, slot_back_to(d->slot - 1, parent), state->desc->on_initial);
        d->call->flags &= ~(uint32_t)CALL_HISTORY;
    }
    return state->initial;
}

static const struct node *target_within(const struct node *parent, const node_index *targets) {
    for (; *targets; targets++)
        if (*targets > parent->index && *targets < parent->end)
            return &parent->nodes[*targets];
    return NULL;
}

/* Replaces `*targets` with defaults and history until they lead into a child of `parent`, and
 * returns that child. A parallel state needs none, and may get NULL. */
static const struct node *aim(const struct descent *d, const struct node *parent,
                              const node_index **targets) {
    for (;;) {
        const struct node *target = target_within(parent, *targets);
        if (!target && parent->kind == NODE_PARALLEL)
            return NULL;
        if (!target) {
            *targets = take_default(d, parent, parent);
        } else if (target->kind == NODE_HISTORY && target->parent == parent) {
            *targets = recall(d, target);
            if (!**targets)
                *targets = take_default(d, parent, target);
        } else {
            return child_toward(parent, target);
        }
    }
}

static bool is_paid(const hpsm_call *call, const struct node *state) {
    const hpsm_payload *payload = call_payload(call);
    const hpsm_type *required = &state->desc->payload;
    return !required->name || (payload && hpsm__same_type(&payload->type, required));
}

/* Recurses once for each level of the chart, so at most HPSM_MAX_DEPTH deep. */
static void descend(struct descent *d, const struct node *parent, const node_index *targets,
                    uint64_t order) {
    const struct node *child = aim(d, parent, &targets);
    if (parent->kind == NODE_PARALLEL)
        child = next_child(parent, NULL);
    for (; child; child = parent->kind == NODE_PARALLEL ? next_child(parent, child) : NULL) {
        if (d->slot)
            enter_state(d->call, d->slot++, child, order);
        else if (!d->unpaid && !is_paid(d->call, child))
            d->unpaid = child;
        if (!node_is_leaf(child))
            descend(d, child, targets, 0);
    }
}

const struct node *hpsm__child_entered(hpsm_call *call, const struct move *move) {
    const node_index *targets = move->targets;
    return aim(&(struct descent){.call = call, .move = move}, move->scope, &targets);
}

const struct node *hpsm__find_unpaid(hpsm_call *call, const struct move *move) {
    struct descent dry = {.call = call, .move = move};
    descend(&dry, move->scope, move->targets, 0);
    return dry.unpaid;
}

void hpsm__enter(hpsm_call *call, const struct move *move, struct slot *slot) {
    hpsm_machine *m = call->machine;
    const struct node *target = &m->tip->nodes[*move->targets];
    uint64_t order = move->op == HPSM_PUSH ? next_order(m) : move->order;
    next_serial(m);
    if (target->parent == move->scope && node_is_leaf(target))
        enter_state(call, slot, target, order);
    else
        descend(&(struct descent){.call = call, .move = move, .slot = slot}, move->scope,
                move->targets, order);
}

void hpsm__enter_default(hpsm_call *call, struct slot *slot, const struct node *region) {
    static const node_index no_targets[] = {0};
    struct descent d = {.call = call, .slot = slot};
    next_serial(call->machine);
    if (region)
        enter_state(call, d.slot++, region, 0);
    const struct node *parent = node_at(call->machine, d.slot - 1);
    if (!node_is_leaf(parent))
        descend(&d, parent, no_targets, 0);
}
