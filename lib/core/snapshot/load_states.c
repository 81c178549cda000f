#include "load_states.h"

#include "load_timers.h"

struct saved_activation {
    const struct state *state; /* NULL after a fault. */
    uint32_t rank;
    uint64_t clock;
    struct wire_reader timers, data, children;
};

static OUT_OF_LINE void read_saved(struct loader *l, struct wire_reader *in,
                                   struct saved_activation *saved) {
    struct wire_reader name = hpsm__get_string(in);
    saved->rank = (uint32_t)hpsm__get(in, 4);
    saved->clock = hpsm__get(in, 8);
    saved->timers = hpsm__get_string(in);
    saved->data = hpsm__get_string(in);
    saved->children = hpsm__get_string(in);
    hpsm__load_more(l, in);
    saved->state = hpsm__load_state(l, name);
}

uint32_t hpsm__count_saved(struct loader *l, struct wire_reader in, const struct state *state) {
    uint32_t count = 0;
    while (hpsm__load_more(l, &in)) {
        struct saved_activation saved;
        read_saved(l, &in, &saved);
        if (saved.state == state)
            count++;
        else if (saved.state && holds(saved.state, state))
            count += hpsm__count_saved(l, saved.children, state);
    }
    return count;
}

static OUT_OF_LINE void load_data(struct loader *l, const struct saved_activation *saved,
                                  struct slot *slot) {
    const hpsm_state_desc *state = saved->state->desc;
    size_t size = wire_left(&saved->data);
    if (size == 0 || state->data.size == 0)
        return;
    if (!l->codec.load_data)
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has data for " NAMED ": give a codec with load_data",
                         state->name);
    else if (!l->codec.load_data(l->codec.user, state->id, saved->data.at, size,
                                 slot ? data_of(l->call->machine, slot) : NULL) &&
             !slot)
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has data for " NAMED " that the codec refuses",
                         state->name);
}

static OUT_OF_LINE struct slot *add_saved(struct loader *l, const struct saved_activation *saved,
                                          bool covered, bool suspended) {
    hpsm_machine *m = l->call->machine;
    struct slot *slot = end_of_slots(m);
    next_serial(m);
    prepare_slot(m, slot, saved->state);
    add_slot(m, slot, saved->rank);
    open_block(m, slot, saved->state);
    slot->clock = saved->clock;
    if (suspended)
        slot->flags |= SLOT_SUSPENDED;
    if (covered)
        cover(m, slot);
    if (saved->rank && saved->rank > stacks_of(m)->last_order)
        stacks_of(m)->last_order = (uint16_t)saved->rank;
    return slot;
}

static bool fits_in(struct loader *l, const struct saved_activation *saved,
                    const struct state *parent, bool pushed) {
    const struct state *state = saved->state;
    if (!state)
        return false;
    if (state->parent != parent || state->kind == STATE_HISTORY ||
        (state->kind == STATE_FINAL && parent->depth == 0) || (saved->rank > 0) != pushed)
        return hpsm__load_fault(l, HPSM_E_MISMATCH,
                                "has " NAMED " in " NAMED ", where the chart does not allow it",
                                state->desc->name, parent->desc->name);
    l->copies += pushed && state->desc->repeats;
    if (pushed && (!parent->has_stack || l->copies > l->chart->desc.limits.repeats ||
                   saved->rank >= l->chart->layout.slot_count))
        return hpsm__load_fault(l, HPSM_E_STACK_FULL,
                                "has " NAMED " pushed, and the chart's limits leave no room",
                                state->desc->name);
    return true;
}

/* What the chart has gained is entered after the restore, when there is no payload to give. */
static void check_gained(struct loader *l, const struct state *first, state_index end) {
    for (const struct state *state = first; state->index < end; state++)
        if (state->desc->payload.name)
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "is older than " NAMED ", which requires a payload",
                             state->desc->name);
}

/* What the recursion keeps of an activation while it loads the children. */
struct loaded {
    const struct state *state;
    struct wire_reader children;
    bool suspended;
    /* Of a parallel state, by ordinal: where each region lies among `children`, from 1; or 0. */
    uint32_t *regions;
};

/* Whether a sibling before this one was of the same state. The notes are in parts of the machine
 * that mean nothing between steps, so a snapshot that is refused still changes nothing. */
static bool note_child(struct loader *l, const struct loaded *parent, const struct state *child,
                       const unsigned char *at) {
    if (parent->state->kind == STATE_PARALLEL) {
        bool seen = parent->regions[child->ordinal] != 0;
        parent->regions[child->ordinal] = (uint32_t)(at - parent->children.at) + 1;
        return seen;
    }
    if (!parent->state->has_stack)
        return false;
    const hpsm_machine *m = l->call->machine;
    for (size_t i = 0; at == parent->children.at && i < parent->state->children; i++)
        *note_at(m, i) = false;
    bool twice = *note_at(m, child->ordinal);
    *note_at(m, child->ordinal) = true;
    return twice;
}

/* Checks that the children can be where they are, and notes where each region is. */
static OUT_OF_LINE void index_children(struct loader *l, const struct loaded *parent) {
    const struct state *state = parent->state;
    struct wire_reader in = parent->children;
    if (state->kind == STATE_COMPOUND && wire_left(&in) == 0)
        check_gained(l, state + 1, state->end);
    if (state->kind == STATE_PARALLEL)
        memset(parent->regions, 0, state->children * sizeof *parent->regions);
    for (bool pushed = false; hpsm__load_more(l, &in); pushed = state->kind != STATE_PARALLEL) {
        const unsigned char *at = in.at;
        struct saved_activation saved;
        read_saved(l, &in, &saved);
        if (fits_in(l, &saved, state, pushed) && note_child(l, parent, saved.state, at) &&
            !saved.state->desc->repeats)
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "has " NAMED " twice, and it is not marked repeats",
                             saved.state->desc->name);
    }
}

static OUT_OF_LINE void load_next(struct loader *l, struct wire_reader *in,
                                  const struct loaded *parent, struct loaded *loaded) {
    struct saved_activation saved;
    read_saved(l, in, &saved);
    HPSM_ASSERT(saved.state); /* index_children() has read it. */
    bool covered = parent->state->kind == STATE_COMPOUND && wire_left(in) > 0;
    *loaded =
        (struct loaded){saved.state, saved.children, parent->suspended || covered, parent->regions};
    /* A lone region has been found, so its note is free. That keeps the notes of a whole path
     * within two for each leaf. */
    if (parent->state->kind == STATE_PARALLEL && parent->state->children > 1)
        loaded->regions += parent->state->children;
    struct slot *slot = l->loading ? add_saved(l, &saved, covered, loaded->suspended) : NULL;
    load_data(l, &saved, slot);
    if (saved.state->timer_count > 0)
        hpsm__load_timers(l, saved.timers, slot);
}

/* Moves `in` to the next region, in the chart's order, that the snapshot has. */
static OUT_OF_LINE bool seek_region(struct loader *l, const struct loaded *parent,
                                    struct wire_reader *in, const struct state *region) {
    while (l->result == HPSM_OK && (region = hpsm__next_child(parent->state, region)) != NULL) {
        HPSM_ASSERT(parent->regions);
        if (parent->regions[region->ordinal]) {
            in->at = parent->children.at + parent->regions[region->ordinal] - 1;
            return true;
        }
        check_gained(l, region, region->end);
    }
    return false;
}

/* Recurses once for each level of the chart, so its frame is kept small. */
static void load_children(struct loader *l, const struct loaded *parent) {
    struct wire_reader in = parent->children;
    struct loaded child = {0};
    HPSM_ASSERT(parent->regions || parent->state->kind != STATE_PARALLEL);
    index_children(l, parent);
    while (parent->state->kind == STATE_PARALLEL ? seek_region(l, parent, &in, child.state)
                                                 : hpsm__load_more(l, &in)) {
        load_next(l, &in, parent, &child);
        load_children(l, &child);
    }
}

void hpsm__load_activations(struct loader *l) {
    hpsm_machine *m = l->call->machine;
    uint32_t *notes = l->chart->has_regions ? PART(m, moves) : NULL;
    load_children(l, &(struct loaded){l->chart->states, l->activations, false, notes});
    if (l->loading && (m->flags & MACHINE_STACKED)) /* The ranks may have gaps, or ties. */
        hpsm__renumber_pushes(m);
}
