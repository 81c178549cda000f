/* Choosing the rows of a step: any-state rows first, then for each active leaf the first enabled
 * row from the leaf outward, less those that conflict. */
#include "run.h"

struct selector {
    hpsm_call *call;
    struct selection *selection;
    hpsm_id event;
    bool polling;
    unsigned claimed; /* Copies that the selected moves will take. */
    /* By depth, the states above the current leaf that an earlier leaf has already asked. */
    bool asked[HPSM_MAX_DEPTH + 1];
};

static HOT hpsm_result plan_row(const struct selector *s, struct move *move, struct slot *source) {
    const struct row *row = move->row;
    move->op = row->op;
    move->takes_copy = false;
    move->targets = row->targets;
    if (row->op == HPSM_POP)
        return hpsm__plan_pop(s->call->machine, move, source);
    if (row->op == HPSM_POP_TO)
        return hpsm__plan_pop_to(s->call->machine, move);
    return row->op ? hpsm__plan_entry(s->call, move, row->anchor, s->claimed) : HPSM_OK;
}

static bool guard_agrees(hpsm_call *call, const struct row *row, struct slot *source) {
    begin_row(call, row, source);
    bool agrees = row->desc.guard(call);
    end_row(call);
    return agrees;
}

static HOT bool is_enabled(const struct selector *s, struct move *move, struct slot *leaf) {
    hpsm_call *call = s->call;
    const struct row *row = move->row;
    /* Finding the source takes time under a deep stack, so only a row that needs it does. */
    struct slot *source = row->needs_source ? slot_back_to(leaf, row->source) : NULL;
    uint64_t left = row->timed ? hpsm__timer_left(call->machine, source, row) : 0;
    hpsm_result verdict = HPSM_TOO_SOON;
    call->culprit = NULL;
    if (left == 0)
        verdict = !row->desc.guard || guard_agrees(call, row, source) ? plan_row(s, move, source)
                                                                      : HPSM_GUARDED;
    move->source = source ? token_at(source) : 0;
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace_verdict(call, row, verdict, left);
    if (verdict != HPSM_OK && !call->verdict.row) {
        call->verdict.code = verdict;
        call->verdict.row = row;
        call->verdict.culprit = call->culprit;
    }
    return verdict == HPSM_OK;
}

/* An any-state row is passed over while its target is active or suspended. */
static bool is_redundant(const struct selector *s, const struct row *row) {
    const struct node *target = &row->source->nodes[*row->targets];
    s->call->culprit = target->kind == NODE_HISTORY ? target->parent : target;
    if (!row->op || !hpsm__find_newest(s->call->machine, s->call->culprit, 0))
        return false;
    if (s->call->flags & CALL_TRACED)
        hpsm__trace_verdict(s->call, row, HPSM_E_ON_STACK, 0);
    return true;
}

/* `leaf` is NULL for the any-state rows. */
static HOT bool find_enabled(const struct selector *s, const struct node *state, struct slot *leaf,
                             struct move *move) {
    for (const struct row *row = NULL; (row = next_row(state, s->event, row)) != NULL;) {
        move->row = row;
        if ((s->polling || !row->desc.polled) && (leaf || !is_redundant(s, row)) &&
            is_enabled(s, move, leaf))
            return true;
    }
    return false;
}

static OUT_OF_LINE bool find_any_state_row(const struct selector *s, struct move *move) {
    return find_enabled(s, chart_of(s->call->machine)->any, NULL, move);
}

/* Climbs from a leaf until a row is enabled or a state defers the event. */
static HOT bool climb(struct selector *s, struct slot *leaf, struct move *move, bool in_regions) {
    for (const struct node *state = node_at(s->call->machine, leaf); state; state = state->parent) {
        if (in_regions) {
            if (s->asked[state->depth])
                return false;
            s->asked[state->depth] = true;
        }
        if (state->rows && find_enabled(s, state, leaf, move))
            return true;
        if (state->desc->defer && hpsm__defers(state, s->event))
            return false;
    }
    return false;
}

static bool conflict(const struct move *a, const struct move *b) {
    return a->op && b->op && (node_holds(a->scope, b->scope) || node_holds(b->scope, a->scope));
}

static void overrule(const struct selector *s, const struct move *move) {
    if (s->call->flags & CALL_TRACED)
        hpsm__trace_verdict(s->call, move->row, HPSM_OVERRULED, 0);
}

/* Of two moves that conflict the earlier wins, unless the later's source lies within its own. */
static void add_move(struct selector *s, const struct move *move) {
    struct selection *selection = s->selection;
    const struct move *end = selection->moves + selection->count;
    for (const struct move *other = selection->moves; other < end; other++) {
        if (conflict(other, move) && !node_holds(other->row->source, move->row->source)) {
            overrule(s, move);
            return;
        }
    }
    struct move *kept = selection->moves;
    for (const struct move *other = kept; other < end; other++) {
        if (conflict(other, move)) {
            overrule(s, other);
            s->claimed -= other->takes_copy;
        } else if (kept++ != other) {
            kept[-1] = *other;
        }
    }
    *kept++ = *move;
    s->claimed += move->takes_copy;
    selection->count = (unsigned)(kept - selection->moves);
}

static OUT_OF_LINE void select_in_regions(struct selector *s) {
    hpsm_machine *m = s->call->machine;
    s->selection->moves = PART(m, moves);
    s->asked[0] = false;
    const struct node *nodes = m->tip->nodes;
    uint64_t bits = hpsm__event_bits(chart_of(m), s->event);
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++) {
        const struct node *state = &nodes[slot->state];
        s->asked[state->depth] = false;
        if ((state->heeds & bits) && is_active(slot) && node_is_leaf(state) &&
            climb(s, slot, &s->selection->only, true))
            add_move(s, &s->selection->only);
    }
}

hpsm_result hpsm__select(hpsm_call *call, struct selection *selection, bool polling) {
    const hpsm_machine *m = call->machine;
    struct selector s;
    s.call = call;
    s.selection = selection;
    s.event = call->event ? call->event : HPSM_NO_EVENT;
    s.polling = polling;
    s.claimed = 0;
    call->verdict.code = HPSM_UNHANDLED;
    call->verdict.row = NULL;
    selection->moves = &selection->only;
    selection->count = 0;
    if (chart_of(m)->any->rows && find_any_state_row(&s, &selection->only))
        selection->count = 1;
    else if (chart_of(m)->has_regions)
        select_in_regions(&s);
    else
        selection->count = climb(&s, end_of_slots(m) - 1, &selection->only, false);
    return selection->count ? HPSM_OK : call->verdict.code;
}

const struct node *hpsm__find_deferring(const hpsm_machine *m, hpsm_id event) {
    for (const struct slot *slot = end_of_slots(m); chart_of(m)->has_defers && slot > m->slots;)
        if (hpsm__defers(node_at(m, --slot), event))
            return node_at(m, slot);
    return NULL;
}
