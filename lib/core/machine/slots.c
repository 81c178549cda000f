#include "slots.h"

/* A later activation of the same state is not held by it, so `slot` must be strictly inside. */
static bool lies_within(const struct state *state, const struct slot *slot) {
    return slot->state > state->index && slot->state < state->end;
}

struct slot *hpsm__subtree_end(const hpsm_machine *m, struct slot *slot) {
    const struct state *state = state_at(m, slot);
    while (++slot < end_of_slots(m) && lies_within(state, slot))
        continue;
    return slot;
}

struct slot *hpsm__stack_top(const hpsm_machine *m, struct slot *slot) {
    while (slot->flags & SLOT_COVERED) {
        slot = hpsm__subtree_end(m, slot);
        HPSM_ASSERT(slot < end_of_slots(m));
    }
    return slot;
}

struct slot *hpsm__stack_bottom(const hpsm_machine *m, struct slot *slot) {
    while (slot->flags & SLOT_PUSHED)
        slot = slot_beneath(m, slot);
    return slot;
}

state_index hpsm__top_leaf(const hpsm_machine *m, struct slot *slot) {
    while (!is_leaf(state_at(m, slot)))
        slot = hpsm__stack_top(m, slot + 1);
    return slot->state;
}

size_t hpsm__slot_count(const hpsm_machine *m) {
    const struct layout *layout = &m->chart->layout;
    return layout->stacks ? m->count + layout->slot_count - stacks_of(m)->parked : m->count;
}

struct slot *hpsm__slot_at(const hpsm_machine *m, size_t index) {
    if (index < m->count)
        return &slots_of(m)[index];
    size_t count = hpsm__slot_count(m);
    return index < count ? &slots_of(m)[m->chart->layout.slot_count - count + index] : NULL;
}

size_t hpsm__skip_subtree(const hpsm_machine *m, size_t index) {
    const struct slot *slot = hpsm__slot_at(m, index);
    HPSM_ASSERT(slot);
    const struct state *state = state_at(m, slot);
    while ((slot = hpsm__slot_at(m, ++index)) != NULL && lies_within(state, slot))
        continue;
    return index;
}

const struct state *hpsm__innermost_active(const hpsm_machine *m) {
    const struct state *inner = m->chart->states;
    const struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(m, i)) != NULL; i++) {
        if (!is_active(slot))
            continue;
        if (inner->depth > 0 && state_at(m, slot)->parent != inner)
            break;
        inner = state_at(m, slot);
    }
    return inner;
}

struct slot *hpsm__find_token(const hpsm_machine *m, hpsm_token token) {
    for (size_t i = hpsm__slot_count(m); i-- > 0;) {
        struct slot *slot = hpsm__slot_at(m, i);
        HPSM_ASSERT(slot);
        if (token_at(m, slot) == token)
            return slot;
    }
    return NULL;
}

/* Two activations of one state are in one stack, or held by two that are: the later is newer. */
slot_index hpsm__find_newest(const hpsm_machine *m, const struct state *state, unsigned flags) {
    for (size_t i = hpsm__slot_count(m); i-- > 0;) {
        const struct slot *slot = hpsm__slot_at(m, i);
        HPSM_ASSERT(slot);
        if (slot->state == state->index && (slot->flags & flags) == flags)
            return (slot_index)i;
    }
    return NO_SLOT;
}

/* Orders have gaps only within a step that closes some push other than the last. */
uint32_t hpsm__push_rank(const hpsm_machine *m, const struct slot *slot) {
    if (!(slot->flags & SLOT_PUSHED))
        return 0;
    uint32_t order = place_of(m, slot)->order;
    if (stacks_of(m)->gaps == 0)
        return order;
    uint32_t rank = 0;
    for (size_t i = 0; (slot = hpsm__slot_at(m, i)) != NULL; i++)
        rank += (slot->flags & SLOT_PUSHED) && place_of(m, slot)->order <= order;
    return rank;
}

/* Looks at the children of `parent` that follow `child`, which begin at `index`. A compound state
 * is done if one of them is final, and a parallel state if each is there and done. */
static bool is_done(const hpsm_machine *m, const struct state *parent, const struct state *child,
                    size_t index) {
    const struct slot *slot;
    if (parent->kind != STATE_PARALLEL) {
        for (; (slot = hpsm__slot_at(m, index)) != NULL && lies_within(parent, slot);
             index = hpsm__skip_subtree(m, index))
            if (state_at(m, slot)->kind == STATE_FINAL)
                return true;
        return false;
    }
    for (; (child = hpsm__next_child(parent, child)) != NULL; index = hpsm__skip_subtree(m, index))
        if ((slot = hpsm__slot_at(m, index)) == NULL || slot->state != child->index ||
            !is_done(m, child, NULL, index + 1))
            return false;
    return true;
}

bool hpsm__is_done(const hpsm_machine *m, size_t index) {
    return is_done(m, state_at(m, hpsm__slot_at(m, index)), NULL, index + 1);
}

/* The later regions come first. When many finish in one step, the next has yet to, which ends the
 * search at once. */
bool hpsm__are_regions_done(const hpsm_machine *m, const struct state *region) {
    const struct state *parallel = region->parent;
    return is_done(m, parallel, region, m->count) &&
           is_done(m, parallel, NULL,
                   index_of(m, slot_back_to(end_of_slots(m) - 1, parallel)) + 1U);
}

void hpsm__move_gap(hpsm_machine *m, size_t count) {
    for (; m->count > count; m->count--)
        move_slot(m, &m->slots[--stacks_of(m)->parked], end_of_slots(m) - 1);
    for (; m->count < count; m->count++)
        move_slot(m, end_of_slots(m), &m->slots[stacks_of(m)->parked++]);
}

uint16_t hpsm__reserve_order(hpsm_machine *m, const struct slot *slot) {
    struct stacks *stacks = stacks_of(m);
    uint16_t order = place_of(m, slot)->order;
    if (stacks->last_order < order) {
        stacks->last_order = order;
        stacks->gaps++;
    }
    return order;
}

/* A counting sort. No order passes the number of slots, as each push covers a slot of its own. */
void hpsm__renumber_pushes(hpsm_machine *m) {
    struct stacks *stacks = stacks_of(m);
    HPSM_ASSERT(hpsm__slot_count(m) == m->count &&
                stacks->last_order < m->chart->layout.slot_count);
    for (size_t order = 0; order <= stacks->last_order; order++)
        *note_at(m, order) = 0;
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        if (slot->flags & SLOT_PUSHED)
            ++*note_at(m, place_of(m, slot)->order);
    uint16_t pushed = 0;
    for (size_t order = 1; order <= stacks->last_order; order++)
        *note_at(m, order) = pushed += *note_at(m, order);
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        if (slot->flags & SLOT_PUSHED)
            place_of(m, slot)->order = ++*note_at(m, place_of(m, slot)->order - 1U);
    stacks->last_order = pushed;
    stacks->gaps = 0;
    if (pushed == 0 && stacks->sunk == 0)
        clear_machine_flags(m, MACHINE_STACKED);
}

unsigned char *hpsm__blocks(const hpsm_machine *m) {
    unsigned char *blocks = PART(m, blocks);
    if (m->chart->desc.limits.machine_bytes)
        blocks += stacks_of(m)->blocks_raised;
    return blocks + ((0 - (uintptr_t)blocks) & (m->chart->layout.block_align - 1));
}

static struct copy *copy_numbered(const hpsm_machine *m, uint16_t number) {
    HPSM_ASSERT(number >= 1 && number <= m->chart->desc.limits.repeats);
    return (struct copy *)PART(m, copies) + (number - 1);
}

unsigned char *hpsm__block_base(const hpsm_machine *m, const struct slot *slot) {
    const hpsm_chart *chart = m->chart;
    if (!(slot->flags & SLOT_COPIED))
        return hpsm__blocks(m);
    uint16_t copy = place_of(m, slot)->copy;
    return hpsm__blocks(m) + (chart->layout.first_copy + (copy - 1U) * chart->layout.copy_bytes -
                              chart->states[copy_numbered(m, copy)->state].block);
}

void hpsm__hold_copy(hpsm_machine *m, struct slot *slot) {
    struct stacks *stacks = stacks_of(m);
    HPSM_ASSERT(stacks->free_copies > 0); /* The move's plan has made sure. */
    struct copy *copy = copy_numbered(m, stacks->free_copy);
    slot->flags |= SLOT_HOLDS_COPY;
    place_of(m, slot)->held = stacks->free_copy;
    copy->state = slot->state;
    stacks->free_copy = copy->next_free;
    stacks->free_copies--;
    if (!(slot->flags & SLOT_PUSHED))
        stacks->sunk++;
    m->flags |= MACHINE_STACKED;
}

void hpsm__choose_copy(hpsm_machine *m, struct slot *slot, const struct state *state) {
    /* A pushed `repeats` state takes a copy, and what it holds lives in the same one. */
    uint16_t number = 0;
    if ((slot->flags & SLOT_PUSHED) && state->desc->repeats) {
        hpsm__hold_copy(m, slot);
        number = place_of(m, slot)->held;
    } else if (state->parent->in_repeats) {
        const struct slot *parent = slot_back_to(slot, state->parent);
        number = parent->flags & SLOT_COPIED ? place_of(m, parent)->copy : 0;
    }
    if (number) {
        slot->flags |= SLOT_COPIED;
        place_of(m, slot)->copy = number;
    }
}

void hpsm__release_copy(hpsm_machine *m, const struct slot *slot) {
    struct stacks *stacks = stacks_of(m);
    uint16_t number = place_of(m, slot)->held;
    copy_numbered(m, number)->next_free = stacks->free_copy;
    stacks->free_copy = number;
    stacks->free_copies++;
    if (!(slot->flags & SLOT_PUSHED) && --stacks->sunk == 0 && stacks->last_order == 0)
        clear_machine_flags(m, MACHINE_STACKED);
}
