/* Joining a valid chart's nodes and rows to each other, and filling in the defaults. */
#include "compile.h"

static const node_index *link_list(struct compiler *c, hpsm_id first, const hpsm_id *more) {
    const node_index *list = c->lists;
    if (first)
        *c->lists++ = hpsm__node(c->chart, first)->index;
    for (; more && *more; more++)
        *c->lists++ = hpsm__node(c->chart, *more)->index;
    *c->lists++ = 0;
    return list;
}

static void link_state(struct compiler *c, struct node *node) {
    hpsm_chart *chart = c->chart;
    hpsm_state_desc *state = &chart->states[node->desc - chart->states];
    if (node->kind == NODE_COMPOUND && !state->initial)
        state->initial = next_child(node, NULL)->desc->id;
    hpsm_id initial = state->initial;
    if (node->kind == NODE_HISTORY) {
        struct node *parent = &chart->nodes[node->parent->index];
        node->histories = parent->histories;
        parent->histories = node;
        /* Falling back on the parent's initial state would lead here again. */
        if (!initial && parent->desc->initial == state->id)
            initial = next_child(parent, NULL)->desc->id;
    }
    node->initial = link_list(c, initial, state->also_initial);
    node->in_repeats = state->repeats || (node->parent && node->parent->in_repeats);
    chart->has_regions |= node->kind == NODE_PARALLEL;
    chart->has_history |= node->kind == NODE_HISTORY;
    chart->has_defers |= state->defer != NULL;
    chart->requires_payloads |= state->payload.name != NULL;
}

static bool is_domain(const struct node *node, const node_index *targets) {
    for (; *targets; targets++)
        if (*targets <= node->index || *targets >= node->end)
            return false;
    return node->kind == NODE_COMPOUND;
}

/* The transition domain of SCXML, with a history target standing for itself. */
static const struct node *domain_of(const struct row *row) {
    const struct node *domain = row->source;
    if (domain->parent && !row->desc.internal)
        domain = domain->parent;
    while (!is_domain(domain, row->targets))
        domain = domain->parent;
    return domain;
}

static hpsm_op op_of(const hpsm_transition_desc *desc) {
    if (desc->op != 0 && desc->op != HPSM_CHANGE)
        return desc->op;
    if (!desc->to)
        return (hpsm_op)0;
    return desc->from == HPSM_ANY_STATE ? HPSM_RESET : HPSM_CHANGE;
}

static void link_move(struct compiler *c, struct row *row) {
    row->desc.on = row->on;
    row->desc.op = op_of(&row->desc);
    row->op = (uint8_t)row->desc.op;
    row->needs_source = row->desc.from > 0 &&
                        (row->timed || row->desc.guard || row->desc.action || row->op == HPSM_POP);
    row->targets = link_list(c, row->desc.to, row->desc.also_to);
    if (row->op == HPSM_CHANGE)
        row->anchor = domain_of(row);
    else if (row->desc.to)
        row->anchor = c->chart->nodes[*row->targets].parent;
}

/* Puts a row at the head of each list that it belongs to. */
static void chain_row(hpsm_chart *chart, struct row *row) {
    struct node *source = &chart->nodes[row->source->index];
    struct cell *cell = row_cell(source, row->on);
    row->next_alike = cell->value ? &chart->rows[cell->value - 1] : NULL;
    *cell = (struct cell){(uint32_t)row->on, (uint32_t)row_number(chart, row) + 1};
    row->next = source->rows;
    source->rows = row;
    source->heeds |= event_bit(row->on);
    if (row->on == HPSM_ANY_EVENT)
        source->wildcards = row;
    if (row->on == HPSM_NO_EVENT) {
        source->eventless = row;
        source->restless |= !row->timed;
        chart->has_eventless = true;
    }
    if (row->timed) {
        row->next_timed = source->timed;
        source->timed = row;
        row->timer = source->timer_count++;
        chart->has_timers = true;
    }
}

void hpsm__link(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    for (size_t i = 0; i <= c->desc.state_count; i++)
        link_state(c, &chart->nodes[i]);
    for (size_t i = c->desc.transition_count; i-- > 0;) {
        link_move(c, &chart->rows[i]);
        chain_row(chart, &chart->rows[i]);
    }
    chart->nodes->watchful = chart->nodes->eventless || chart->any->eventless;
    for (struct node *node = chart->nodes + 1; node < chart->any; node++) {
        node->heeds |= node->parent->heeds;
        node->watchful = node->eventless || node->parent->watchful ||
                         (node->kind == NODE_PARALLEL && chart->has_eventless);
    }
    chart->desc.initial = chart->nodes->desc->initial;
    chart->max_dt =
        c->desc.max_dt > 0 && c->desc.max_dt < MAX_SECONDS ? c->desc.max_dt : MAX_SECONDS;
}
