/* Reading a snapshot's activations into a chart that may have changed since. */
#include "load.h"

#include <string.h>

struct saved_activation {
    const struct node *state; /* NULL after a fault. */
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

uint32_t hpsm__count_saved(struct loader *l, struct wire_reader in, const struct node *state) {
    uint32_t count = 0;
    while (hpsm__load_more(l, &in)) {
        struct saved_activation saved;
        read_saved(l, &in, &saved);
        if (saved.state == state)
            count++;
        else if (saved.state && node_holds(saved.state, state))
            count += hpsm__count_saved(l, saved.children, state);
    }
    return count;
}

static bool spells(struct wire_reader string, const char *name) {
    return strlen(name) == wire_left(&string) && memcmp(name, string.at, wire_left(&string)) == 0;
}

/* Rows have no names, so a timer is known by its event, its target and its turn among those alike.
 * Returns false if the snapshot has none for this row. */
static bool find_saved_timer(struct loader *l, struct wire_reader in, const struct row *row,
                             uint64_t clock, struct timer *timer) {
    struct event_label label;
    const char *event = hpsm__event_label(l->chart, row->on, &label);
    uint32_t turn = 0;
    for (const struct row *other = row->source->timed; other != row; other = other->next_timed)
        turn += other->on == row->on && other->desc.to == row->desc.to;
    while (hpsm__load_more(l, &in)) {
        bool same_event = spells(hpsm__get_string(&in), event);
        bool same_target = spells(hpsm__get_string(&in), hpsm__target_label(row));
        timer->since = clock - hpsm__get(&in, 8);
        timer->period = hpsm__get(&in, 8);
        timer->spent = hpsm__get(&in, 1) != 0 && row->desc.once;
        if (!in.failed && same_event && same_target && turn-- == 0)
            return true;
    }
    return false;
}

/* A fixed `after` comes from the chart, and a new row counts from its source's entry. */
static OUT_OF_LINE void load_timers(struct loader *l, const struct saved_activation *saved,
                                    struct slot *slot) {
    for (const struct row *row = saved->state->timed; row; row = row->next_timed) {
        struct timer timer;
        bool found = find_saved_timer(l, saved->timers, row, saved->clock, &timer);
        if (found && !row->desc.after_fn)
            timer.period = to_nanoseconds(row->desc.after);
        if (slot && found)
            hpsm__timers(l->call->machine, slot)[row->timer] = timer;
        else if (slot)
            hpsm__arm_timer(l->call, slot, row);
    }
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
                                 slot ? hpsm__data(l->call->machine, slot) : NULL) &&
             !slot)
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has data for " NAMED " that the codec refuses",
                         state->name);
}

static OUT_OF_LINE struct slot *add_saved(struct loader *l, const struct saved_activation *saved,
                                          bool covered, bool suspended) {
    hpsm_machine *m = l->call->machine;
    struct slot *slot = end_of_slots(m);
    next_serial(m);
    add_slot(m, slot, saved->state, saved->rank);
    slot->clock = saved->clock;
    if (suspended)
        slot->flags |= SLOT_SUSPENDED;
    if (covered)
        set_covered(m, slot, true);
    struct stacks *stacks = PART(m, stacks);
    if (saved->rank && saved->rank > stacks->last_order)
        stacks->last_order = saved->rank;
    return slot;
}

static bool fits_in(struct loader *l, const struct saved_activation *saved,
                    const struct node *parent, bool pushed) {
    const struct node *state = saved->state;
    if (!state)
        return false;
    if (state->parent != parent || state->kind == NODE_HISTORY ||
        (state->kind == NODE_FINAL && parent->depth == 0) || (saved->rank > 0) != pushed)
        return hpsm__load_fault(l, HPSM_E_MISMATCH,
                                "has " NAMED " in " NAMED ", where the chart does not allow it",
                                state->desc->name, parent->desc->name);
    l->copies += pushed && state->desc->repeats;
    if (pushed && (!parent->stacks || l->copies > l->chart->desc.limits.repeats))
        return hpsm__load_fault(l, HPSM_E_STACK_FULL,
                                "has " NAMED " pushed, and the chart's limits leave no room",
                                state->desc->name);
    return true;
}

/* Passes over siblings up to one of `state`, and returns whether there is one. */
static OUT_OF_LINE bool seek_saved(struct loader *l, struct wire_reader *in,
                                   const struct node *state) {
    for (struct wire_reader next = *in; hpsm__load_more(l, &next); *in = next) {
        struct saved_activation saved;
        read_saved(l, &next, &saved);
        if (saved.state == state)
            return true;
    }
    return false;
}

/* What the chart has gained is entered after the restore, when there is no payload to give. */
static void check_gained(struct loader *l, const struct node *first, node_index end) {
    for (const struct node *state = first; state->index < end; state++)
        if (state->desc->payload.name)
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "is older than " NAMED ", which requires a payload",
                             state->desc->name);
}

static OUT_OF_LINE void check_children(struct loader *l, const struct node *parent,
                                       const struct wire_reader *children) {
    struct wire_reader in = *children;
    if (parent->kind == NODE_COMPOUND && wire_left(&in) == 0)
        check_gained(l, parent + 1, parent->end);
    for (bool pushed = false; hpsm__load_more(l, &in); pushed = parent->kind != NODE_PARALLEL) {
        struct saved_activation saved;
        read_saved(l, &in, &saved);
        struct wire_reader rest = in;
        if (fits_in(l, &saved, parent, pushed) && !saved.state->desc->repeats &&
            seek_saved(l, &rest, saved.state))
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "has " NAMED " twice, and it is not marked repeats",
                             saved.state->desc->name);
    }
}

/* What the recursion keeps of an activation while it loads the children. */
struct loaded {
    const struct node *state;
    struct wire_reader children;
    bool suspended;
};

static OUT_OF_LINE void load_next(struct loader *l, struct wire_reader *in,
                                  const struct loaded *parent, struct loaded *loaded) {
    struct saved_activation saved;
    read_saved(l, in, &saved);
    bool covered = parent->state->kind == NODE_COMPOUND && wire_left(in) > 0;
    *loaded = (struct loaded){saved.state, saved.children, parent->suspended || covered};
    struct slot *slot = l->loading ? add_saved(l, &saved, covered, loaded->suspended) : NULL;
    load_data(l, &saved, slot);
    load_timers(l, &saved, slot);
}

/* Moves `in` to the next region, in the chart's order, that the snapshot has. */
static OUT_OF_LINE bool seek_region(struct loader *l, const struct loaded *parent,
                                    struct wire_reader *in, const struct node *region) {
    while ((region = next_child(parent->state, region)) != NULL) {
        if (seek_saved(l, in, region))
            return true;
        *in = parent->children;
        if (seek_saved(l, in, region))
            return true;
        check_gained(l, region, region->end);
    }
    return false;
}

/* Recurses once for each level of the chart, so its frame is kept small. */
static void load_children(struct loader *l, const struct loaded *parent) {
    struct wire_reader in = parent->children;
    struct loaded child = {0};
    if (!l->loading)
        check_children(l, parent->state, &in);
    while (parent->state->kind == NODE_PARALLEL ? seek_region(l, parent, &in, child.state)
                                                : hpsm__load_more(l, &in)) {
        load_next(l, &in, parent, &child);
        load_children(l, &child);
    }
}

void hpsm__load_activations(struct loader *l) {
    load_children(l, &(struct loaded){l->chart->nodes, l->activations, false});
}
