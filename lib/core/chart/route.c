/* Precompiling the shortcut: for each leaf, the steps whose every hook is known beforehand.
 *
 * A leaf's table gives, by the low bits of an event, the row that selection would pick first, its
 * ancestors' rows included. A row is there only if nothing can refuse it and nothing follows from
 * it. Whatever is missing, for any reason, is simply left to the engine.
 */
#include "../step/shortcut.h"
#include "compile.h"

#include <string.h>

enum { INHERITED_ROWS = 8, SMALLEST_TABLE = 8 };

static void do_nothing(hpsm_call *call) {
    (void)call;
}

static void enter_with_data(hpsm_call *call) {
    const hpsm_machine *m = call->machine;
    const struct slot *slot = end_of_slots(m) - 1;
    const struct node *state = node_at(m, slot);
    memset(hpsm__block(m, slot), 0, state->block_size);
    if (state->desc->on_enter)
        state->desc->on_enter(call);
}

/* Whether a leaf is the only one active, and no row above it waits for time or for a guard. */
static bool is_calm(const struct node *leaf) {
    for (const struct node *state = leaf; state; state = state->parent)
        if (state->kind == NODE_PARALLEL || state->eventless || state->timed)
            return false;
    return leaf->kind == NODE_ATOMIC && !leaf->chart->any->eventless;
}

static hpsm_hook *or_nothing(hpsm_hook *hook) {
    return hook ? hook : do_nothing;
}

static bool is_stackable(const struct node *leaf) {
    return is_calm(leaf) && leaf->parent->stacks && !leaf->in_repeats && !leaf->desc->payload.name;
}

/* Lists what a change enters, and returns the leaf; NULL if that is not plain and fixed. */
static const struct node *list_enters(struct row *row) {
    const struct node *nodes = row->source->nodes;
    const struct node *target = &nodes[*row->targets];
    const struct node *state = row->anchor;
    row->first_slot =
        (uint32_t)(offsetof(hpsm_machine, slots) + state->depth * sizeof(struct slot));
    for (int n = 0; n < ROUTE_ENTERS && state->kind == NODE_COMPOUND; n++) {
        if (state == target && state->desc->on_initial)
            return NULL;
        if (state == target)
            target = &nodes[*state->initial];
        state = child_toward(state, target);
        if (state->desc->payload.name)
            return NULL;
        row->enters[n].hook =
            state->block_size ? enter_with_data : or_nothing(state->desc->on_enter);
        row->enter_count++;
        row->enters[n].stamp = (struct slot){.state = state->index}.stamp;
    }
    return is_calm(state) ? state : NULL;
}

/* Whether a push or a pop is between sibling leaves is seen when it is taken. */
static take_fn *prepare_row(struct row *row) {
    bool acts = row->desc.action != NULL;
    if (row->on < 0 || row->timed || row->desc.guard || row->source == row->source->chart->any)
        return NULL;
    if (!row->op)
        return acts ? hpsm__take_action : NULL;
    if (row->op == HPSM_CHANGE && (row->tip = list_enters(row)) != NULL)
        return acts ? hpsm__take_change_and_action : hpsm__take_change;
    if (row->op == HPSM_PUSH && !acts) {
        row->tip = &row->source->nodes[*row->targets];
        return hpsm__take_push;
    }
    return row->op == HPSM_POP && !acts && node_is_leaf(row->source) ? hpsm__take_pop : NULL;
}

static const struct row *first_row(const struct node *leaf, hpsm_id event) {
    const struct row *row = next_row(leaf->chart->any, event, NULL);
    for (const struct node *state = leaf; state && !row; state = state->parent) {
        row = next_row(state, event, NULL);
        if (hpsm__defers(state, event))
            break;
    }
    return row;
}

static bool is_route(const struct node *leaf, const struct row *row) {
    if (!row->take || first_row(leaf, row->on) != row)
        return false;
    for (const struct node *state = leaf; state; state = state->parent)
        if (state->kind == NODE_PARALLEL ||
            (state->histories && row->op == HPSM_CHANGE && state > row->anchor))
            return false;
    return row->op || is_calm(leaf);
}

/* Counts a leaf's routes, and puts them in its table if it is given one. Ancestors may have any
 * number of rows, so only the first few are looked at. */
static size_t gather_routes(const struct node *leaf, const struct row **table) {
    size_t count = 0;
    int inherited = 0;
    for (const struct node *state = leaf; state; state = state->parent) {
        for (const struct row *row = state->rows; row; row = row->next) {
            if (state != leaf && ++inherited > INHERITED_ROWS)
                return count;
            if (!is_route(leaf, row))
                continue;
            count++;
            if (table && !table[(uint32_t)row->on & leaf->route_mask])
                table[(uint32_t)row->on & leaf->route_mask] = row;
        }
    }
    return count;
}

static void make_table(struct compiler *c, struct node *leaf) {
    size_t count = gather_routes(leaf, NULL);
    size_t size = SMALLEST_TABLE;
    while (size < 2 * count)
        size *= 2;
    if (count == 0 || size > c->routes_left)
        return;
    leaf->routes = c->routes;
    leaf->route_mask = (uint32_t)size - 1;
    gather_routes(leaf, c->routes);
    for (size_t i = 0; i < size; i++)
        if (!c->routes[i])
            c->routes[i] = c->chart->no_routes[i % 2];
    c->routes += size;
    c->routes_left -= size;
}

/* An update is precompiled where only the leaf has a hook for it. The bound is on the bits of dt,
 * so that one comparison also turns away what is negative or not a number. */
static void prepare_update(struct node *leaf) {
    for (const struct node *state = leaf->parent; state; state = state->parent)
        if (state->desc->on_update)
            return;
    leaf->slot_bytes = leaf->depth * (uint32_t)sizeof(struct slot);
    leaf->update = or_nothing(leaf->desc->on_update);
    memcpy(&leaf->dt_bound, &leaf->chart->max_dt, sizeof leaf->dt_bound);
}

static void prepare_node(struct compiler *c, struct node *node) {
    node->exit = or_nothing(node->desc->on_exit);
    node->stackable = is_stackable(node);
    node->routes = c->chart->no_routes;
    node->route_mask = 1;
    if (node->kind == NODE_ATOMIC)
        make_table(c, node);
    if (is_calm(node))
        prepare_update(node);
}

void hpsm__find_routes(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    /* An empty cell holds a row on an event that cannot land there: odd in an even cell. */
    chart->misses[0].on = 1;
    chart->no_routes[0] = &chart->misses[0];
    chart->no_routes[1] = &chart->misses[1];
    for (size_t i = 0; i < c->desc.transition_count; i++)
        chart->rows[i].take = prepare_row(&chart->rows[i]);
    for (size_t i = 0; i <= c->desc.state_count; i++)
        prepare_node(c, &chart->nodes[i]);
}
