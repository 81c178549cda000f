#include "tree.h"

static void index_event(struct compiler *c, uint32_t index) {
    const hpsm_event_desc *event = &c->chart->events[index];
    size_t length = strlen(event->name);
    struct cell *by_id = id_cell(&c->chart->event_ids, event->id);
    struct cell *by_name = hpsm__event_name_cell(c->chart, event->name, length);
    if (event->id <= 0) {
        hpsm__reject(c, HPSM_E_BAD_ID, "event " NAMED " has id %d: ids start at 1", event->name,
                     (int)event->id);
    } else if (by_id->value) {
        hpsm__reject(c, HPSM_E_DUPLICATE, "event " NAMED " has the same id as " NAMED, event->name,
                     c->chart->events[by_id->value - 1].name);
    } else {
        *by_id = (struct cell){(uint32_t)event->id, index + 1};
        if (by_name->value)
            hpsm__reject(c, HPSM_E_DUPLICATE, "two events are named " NAMED, event->name);
        *by_name = (struct cell){hpsm__name_key(event->name, length), index + 1};
    }
}

/* Returns false for an endless family, which would be reported again for each of its members. */
static bool check_family(struct compiler *c, const hpsm_event_desc *event) {
    c->chart->has_families = true;
    if (!hpsm__event(c->chart, event->family))
        hpsm__reject(c, HPSM_E_UNKNOWN_EVENT, "event " NAMED " has an unknown family, %d",
                     event->name, (int)event->family);
    const hpsm_event_desc *member = event;
    size_t depth = 0;
    for (; member && depth <= c->desc.event_count; depth++)
        member = hpsm__event(c->chart, member->family);
    if (member)
        hpsm__reject(c, HPSM_E_CYCLE, "event " NAMED " is in its own family", member->name);
    else if (depth > HPSM_MAX_DEPTH)
        hpsm__reject(c, HPSM_E_LIMIT, "event " NAMED " is more than %d levels deep", event->name,
                     HPSM_MAX_DEPTH);
    return !member && depth <= HPSM_MAX_DEPTH;
}

void hpsm__index_events(struct compiler *c) {
    for (uint32_t i = 0; i < c->desc.event_count; i++)
        index_event(c, i);
    for (uint32_t i = 0; i < c->desc.event_count; i++)
        if (c->chart->events[i].family && !check_family(c, &c->chart->events[i]))
            return;
}

/* Until the states are in order, the table of ids gives a state's described index plus one. */
static bool index_state_ids(struct compiler *c) {
    bool sound = true;
    for (uint32_t i = 0; i < c->desc.state_count; i++) {
        const hpsm_state_desc *state = &c->chart->descs[i];
        struct cell *cell = id_cell(&c->chart->state_ids, state->id);
        sound = sound && state->id > 0 && !cell->value;
        if (state->id <= 0)
            hpsm__reject_state(c, state, HPSM_E_BAD_ID, "has id %d: ids start at 1",
                               (int)state->id);
        else if (cell->value)
            hpsm__reject_state(c, state, HPSM_E_DUPLICATE, "has the same id as " NAMED,
                               c->chart->descs[cell->value - 1].name);
        else
            *cell = (struct cell){(uint32_t)state->id, i + 1};
    }
    return sound;
}

static bool find_parents(struct compiler *c) {
    bool sound = true;
    for (size_t i = 0; i < c->desc.state_count; i++) {
        const hpsm_state_desc *state = &c->chart->descs[i];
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
            hpsm__reject_state(c, &c->chart->descs[at], HPSM_E_CYCLE, "is its own ancestor");
            return false;
        }
        if (depth > HPSM_MAX_DEPTH) {
            hpsm__reject_state(c, &c->chart->descs[i], HPSM_E_LIMIT, "is more than %d levels deep",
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
            outline->next_child = (state_index)(outline->index + 1);
            parent->next_child = (state_index)(parent->next_child + outline->size);
            left--;
        }
    }
}

static OUT_OF_LINE void make_states(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    size_t count = c->desc.state_count;
    for (size_t i = 0; i <= count; i++) {
        const struct outline *outline = &c->outlines[i];
        struct state *state = &chart->states[outline->index];
        state->desc = &chart->descs[i];
        state->index = outline->index;
        state->end = (state_index)(outline->index + outline->size);
        state->depth = outline->depth;
        if (i < count) {
            state->parent = &chart->states[c->outlines[outline->parent].index];
            state->id = state->desc->id;
            id_cell(&chart->state_ids, state->id)->value = state->index;
        }
    }
    struct state *any = &chart->states[count + 1];
    any->desc = &chart->descs[count + 1];
    any->index = (state_index)(count + 1);
    chart->any = any;
}

/* Children come first, as a state with nothing but history in it is atomic. */
static void classify_states(hpsm_chart *chart) {
    for (size_t i = chart->desc.state_count + 1; i-- > 0;) {
        struct state *state = &chart->states[i];
        hpsm_kind kind = state->desc->kind;
        if (kind == HPSM_HISTORY || kind == HPSM_DEEP_HISTORY)
            state->kind = STATE_HISTORY;
        else if (kind == HPSM_FINAL)
            state->kind = STATE_FINAL;
        else if (state->children > 0)
            state->kind = kind == HPSM_PARALLEL ? STATE_PARALLEL : STATE_COMPOUND;
        if (state->parent && state->kind != STATE_HISTORY)
            state->ordinal = chart->states[state->parent->index].children++;
    }
}

static void index_state_names(struct compiler *c) {
    for (size_t i = 0; i < c->desc.state_count; i++) {
        const hpsm_state_desc *state = &c->chart->descs[i];
        size_t length = strlen(state->name);
        struct cell *cell = hpsm__state_name_cell(c->chart, state->name, length);
        if (cell->value)
            hpsm__reject_state(c, state, HPSM_E_DUPLICATE, "has the name of another state");
        *cell = (struct cell){hpsm__name_key(state->name, length), c->outlines[i].index};
    }
}

void hpsm__build_tree(struct compiler *c) {
    bool sound = index_state_ids(c);
    if (!find_parents(c) || !sound || !measure_subtrees(c))
        return;
    number_states(c);
    make_states(c);
    classify_states(c->chart);
    index_state_names(c);
}
