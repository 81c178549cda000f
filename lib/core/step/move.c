/* One step: every exit and pause, then every action, then every enter and resume. */
#include "run.h"

static HOT void exit_slots(hpsm_call *call, struct slot *first, struct slot *end) {
    hpsm_machine *m = call->machine;
    if (chart_of(m)->has_history)
        hpsm__record_history(m, first, end);
    while (end > first) {
        const struct node *state = node_at(m, --end);
        trace_state(call, HPSM_TRACE_EXIT, state);
        run_hook(call, end, state->desc->on_exit);
        remove_slot(m, end, state);
    }
}

void hpsm__exit(hpsm_call *call, struct slot *first, struct slot *end) {
    exit_slots(call, first, end);
}

void hpsm__pause(hpsm_call *call, struct slot *first, struct slot *end) {
    hpsm_machine *m = call->machine;
    while (end > first) {
        if (!is_active(--end))
            continue;
        const struct node *state = node_at(m, end);
        trace_state(call, HPSM_TRACE_PAUSE, state);
        run_hook(call, end, state->desc->on_pause);
        end->flags = (uint8_t)((end->flags | SLOT_SUSPENDED) & ~SLOT_DUE);
    }
}

static void resume(hpsm_call *call, const struct move *move, struct slot *slot,
                   const struct slot *end) {
    hpsm_machine *m = call->machine;
    begin_resume(call, move->closed, (hpsm_op)move->op);
    while (slot < end) {
        if (slot->flags & SLOT_COVERED) {
            slot = subtree_end(m, slot);
            continue;
        }
        const struct node *state = node_at(m, slot);
        slot->flags &= (uint8_t)~SLOT_SUSPENDED;
        trace_state(call, HPSM_TRACE_RESUME, state);
        run_hook(call, slot++, state->desc->on_resume);
    }
    call->flags &= ~(uint32_t)CALL_RESUMING;
}

/* Closes whatever covers `target` or a state that holds it, outer stacks first. */
static OUT_OF_LINE void uncover(hpsm_call *call, const struct slot *target) {
    hpsm_machine *m = call->machine;
    for (struct slot *slot = m->slots; slot <= target;) {
        struct slot *above = subtree_end(m, slot);
        if (above <= target) {
            slot = above;
            continue;
        }
        if (slot->flags & SLOT_COVERED) {
            hpsm__exit(call, above, subtree_end(m, stack_top(m, above)));
            set_covered(m, slot, false);
        }
        slot++;
    }
}

static HOT void leave(hpsm_call *call, struct move *move) {
    hpsm_machine *m = call->machine;
    struct slot *first = move->top;
    move->from = top_leaf(m, first);
    move->closed = is_active(first) ? node_at(m, first) : NULL;
    move->tail = (uint16_t)(end_of_slots(m) - move->end);
    if (move->op == HPSM_PUSH) {
        hpsm__pause(call, first, move->end);
        set_covered(m, first, true);
    } else if (move->op == HPSM_POP_TO) {
        uncover(call, move->uncovered);
    } else {
        bool uncovers = move->op == HPSM_POP && !(first->flags & SLOT_COVERED);
        if (move->op == HPSM_RESET)
            first = stack_bottom(m, first);
        exit_slots(call, first, move->end);
        if (uncovers)
            set_covered(m, move->uncovered, false);
    }
}

static HOT void act(hpsm_call *call, const struct move *move) {
    const struct row *row = move->row;
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace_state(call, HPSM_TRACE_ACTION, row->source, row);
    if (!row->timed && !row->desc.action)
        return;
    struct slot *source = hpsm__find_token(call->machine, move->source);
    if (row->timed && source)
        hpsm__timer_fired(call->machine, source, row);
    if (row->desc.action) {
        begin_row(call, row, source);
        row->desc.action(call);
        end_row(call);
    }
}

/* Earlier scopes have grown or shrunk by now, so this one is found from the end. */
static HOT void arrive(hpsm_call *call, struct move *move) {
    hpsm_machine *m = call->machine;
    struct slot *end = end_of_slots(m) - move->tail;
    struct slot *top = end;
    if (move->op != HPSM_POP && move->op != HPSM_POP_TO) {
        hpsm__enter(call, move, top);
    } else if (move->closed) {
        while (node_at(m, --top)->parent != move->scope)
            continue;
        resume(call, move, top, end);
    } else { /* What closed was suspended, so nothing takes its place. */
        move->to = hpsm__node(chart_of(m), hpsm_machine_state(m));
        return;
    }
    move->to = top_leaf(m, top);
}

/* Scopes do not overlap, and are mostly in order already. Rows that are no move are left out. */
static HOT unsigned sort_by_scope(struct move *moves, unsigned count) {
    unsigned sorted = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!moves[i].op)
            continue;
        unsigned n = sorted++;
        for (; n > 0 && moves[moves[n - 1].nth].scope > moves[i].scope; n--)
            moves[n].nth = moves[n - 1].nth;
        moves[n].nth = (uint16_t)i;
    }
    return sorted;
}

static HOT void finish_step(hpsm_call *call, const struct move *moves, unsigned count) {
    hpsm_machine *m = call->machine;
    m->tip = node_at(m, end_of_slots(m) - 1);
    for (const struct move *move = moves; move < moves + count; move++) {
        call->latest = move->op ? move->to : move->row->source;
        if (!move->op)
            continue;
        set_machine_flag(m, MACHINE_SURVEYED, false);
        if (RARELY(m->flags & MACHINE_KEEPING))
            hpsm__release_kept(m, true);
        /* At once, or a state that is often entered would fill the queue with dead events. */
        if (RARELY(m->flags & MACHINE_DELAYING))
            hpsm__drop_stale(call, PART(m, delayed));
        if (m->flags & MACHINE_OBSERVED)
            hpsm__tell(call, move);
    }
}

void hpsm__finish_step(hpsm_call *call, const struct move *moves, unsigned count) {
    finish_step(call, moves, count);
}

static HOT void step(hpsm_call *call, struct move *moves, unsigned count) {
    unsigned scopes = sort_by_scope(moves, count);
    for (unsigned n = scopes; n-- > 0;)
        leave(call, &moves[count > 1 ? moves[n].nth : 0]);
    for (unsigned i = 0; i < count; i++)
        if (moves[i].row)
            act(call, &moves[i]);
    for (unsigned n = 0; n < scopes; n++)
        arrive(call, &moves[count > 1 ? moves[n].nth : 0]);
    finish_step(call, moves, count);
}

/* Most steps have one move, and told so, the compiler takes the loops out. */
void hpsm__step(hpsm_call *call, struct move *moves, unsigned count) {
    if (OPTIMIZED_FOR_SPEED && count == 1)
        step(call, moves, 1);
    else
        step(call, moves, count);
}
