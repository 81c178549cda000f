/* Putting the described states in document order, as nodes. */
#include "compile.h"

#include <string.h>

/* Until the nodes are made, the table of ids gives a state's described index plus one. */
static bool index_state_ids(struct compiler *c) {
    bool sound = true;
    for (uint32_t i = 0; i < c->desc.state_count; i++) {
        const hpsm_state_desc *state = &c->chart->states[i];
        struct cell *cell = id_cell(&c->chart->state_ids, state->id);
        sound = sound && state->id > 0 && !cell->value;
        if (state->id <= 0)
            hpsm__reject_state(c, state, HPSM_E_BAD_ID, "has id %d: ids start at 1",
                               (int)state->id);
        else if (cell->value)
            hpsm__reject_state(c, state, HPSM_E_DUPLICATE, "has the same id as " NAMED,
                               c->chart->states[cell->value - 1].name);
        else
            *cell = (struct cell){(uint32_t)state->id, i + 1};
    }
    return sound;
}

static bool find_parents(struct compiler *c) {
    bool sound = true;
    for (size_t i = 0; i < c->desc.state_count; i++) {
        const hpsm_state_desc *state = &c->chart->states[i];
        uint32_t found = id_cell(&c->chart->state_ids, state->parent)->value;
        c->outlines[i].parent = (uint16_t)(found ? found - 1 : c->desc.state_count);
        if (!found && state->parent != HPSM_ROOT) {
            hpsm__reject_state(c, state, HPSM_E_UNKNOWN_STATE, "has an unknown parent, %d",
                               (int)state->parent);
            sound = false;
        }
    }
    return sound;
}

static bool measure_subtrees(struct compiler *c) {
    size_t root = c->desc.state_count;
    for (size_t i = 0; i < root; i++) {
        size_t depth = 0;
        size_t at = i;
        for (; at != root && depth <= root; at = c->outlines[at].parent, depth++)
            c->outlines[at].size++;
        if (at != root) {
            hpsm__reject_state(c, &c->chart->states[at], HPSM_E_CYCLE, "is its own ancestor");
            return false;
        }
        if (depth > HPSM_MAX_DEPTH) {
            hpsm__reject_state(c, &c->chart->states[i], HPSM_E_LIMIT, "is more than %d levels deep",
                               HPSM_MAX_DEPTH);
            return false;
        }
        c->outlines[i].depth = (uint8_t)depth;
    }
    c->outlines[root] = (struct outline){.size = (uint16_t)(root + 1), .next_child = 1};
    return true;
}

/* Level by level, each state takes the next free run of indexes within its parent's. */
static void number_states(struct compiler *c) {
    size_t left = c->desc.state_count;
    for (unsigned depth = 1; left > 0; depth++) {
        for (size_t i = 0; i < c->desc.state_count; i++) {
            struct outline *outline = &c->outlines[i];
            if (outline->depth != depth)
                continue;
            struct outline *parent = &c->outlines[outline->parent];
            outline->index = parent->next_child;
            outline->next_child = (node_index)(outline->index + 1);
            parent->next_child = (node_index)(parent->next_child + outline->size);
            left--;
        }
    }
}

static void make_nodes(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    size_t count = c->desc.state_count;
    for (size_t i = 0; i <= count; i++) {
        const struct outline *outline = &c->outlines[i];
        struct node *node = &chart->nodes[outline->index];
        node->chart = chart;
        node->nodes = chart->nodes;
        node->alone[0] = outline->index;
        node->desc = &chart->states[i];
        node->index = outline->index;
        node->end = (node_index)(outline->index + outline->size);
        node->depth = outline->depth;
        if (i < count) {
            node->parent = &chart->nodes[c->outlines[outline->parent].index];
            id_cell(&chart->state_ids, node->desc->id)->value = node->index;
        }
    }
    struct node *any = &chart->nodes[count + 1];
    any->chart = chart;
    any->nodes = chart->nodes;
    any->desc = &chart->states[count + 1];
    any->index = (node_index)(count + 1);
    chart->any = any;
}

/* Children come first, as a state with nothing but history in it is atomic. */
static void classify_nodes(hpsm_chart *chart) {
    for (size_t i = chart->desc.state_count + 1; i-- > 0;) {
        struct node *node = &chart->nodes[i];
        hpsm_kind kind = node->desc->kind;
        if (kind == HPSM_HISTORY || kind == HPSM_DEEP_HISTORY)
            node->kind = NODE_HISTORY;
        else if (kind == HPSM_FINAL)
            node->kind = NODE_FINAL;
        else if (next_child(node, NULL))
            node->kind = kind == HPSM_PARALLEL ? NODE_PARALLEL : NODE_COMPOUND;
    }
}

static void index_state_names(struct compiler *c) {
    for (size_t i = 0; i < c->desc.state_count; i++) {
        const hpsm_state_desc *state = &c->chart->states[i];
        size_t length = strlen(state->name);
        struct cell *cell = hpsm__state_name_cell(c->chart, state->name, length);
        if (cell->value)
            hpsm__reject_state(c, state, HPSM_E_DUPLICATE, "has the name of another state");
        *cell = (struct cell){hpsm__name_key(state->name, length), c->outlines[i].index};
    }
}

/* Leaves `chart->any` unset if the states do not form a tree. */
void hpsm__build_tree(struct compiler *c) {
    bool sound = index_state_ids(c);
    if (!find_parents(c) || !sound || !measure_subtrees(c))
        return;
    number_states(c);
    make_nodes(c);
    classify_nodes(c->chart);
    index_state_names(c);
}
