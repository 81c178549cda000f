#include "activation.h"

#include <string.h>

struct slot *hpsm__parent_slot(const hpsm_machine *m, struct slot *slot) {
    const struct node *parent = node_at(m, slot)->parent;
    return parent->depth ? slot_back_to(slot, parent) : NULL;
}

struct slot *hpsm__find_token(const hpsm_machine *m, hpsm_token token) {
    for (struct slot *slot = end_of_slots(m); slot > m->slots;)
        if (token_at(--slot) == token)
            return slot;
    return NULL;
}

/* Two activations of one state are in one stack, or held by two that are: the later is newer. */
struct slot *hpsm__find_newest(const hpsm_machine *m, const struct node *state, unsigned flags) {
    for (struct slot *slot = end_of_slots(m); slot > m->slots;)
        if ((--slot)->state == state->index && (slot->flags & flags) == flags)
            return slot;
    return NULL;
}

const struct node *hpsm__top_leaf(const hpsm_machine *m, struct slot *slot) {
    while (!node_is_leaf(node_at(m, slot)))
        for (slot++; slot->flags & SLOT_COVERED;)
            slot = subtree_end(m, slot);
    return node_at(m, slot);
}

uint32_t hpsm__push_rank(const hpsm_machine *m, const struct slot *slot) {
    uint32_t rank = 0;
    if (slot->flags & SLOT_PUSHED)
        for (const struct slot *other = m->slots; other < end_of_slots(m); other++)
            rank += (other->flags & SLOT_PUSHED) &&
                    place_of(m, other)->order <= place_of(m, slot)->order;
    return rank;
}

unsigned char *hpsm__blocks(const hpsm_machine *m) {
    unsigned char *blocks = PART(m, blocks);
    return blocks + (-(uintptr_t)blocks & (chart_of(m)->layout.block_align - 1));
}

static struct copy *copy_numbered(const hpsm_machine *m, uint16_t number) {
    return (struct copy *)PART(m, copies) + (number - 1);
}

unsigned char *hpsm__block(const hpsm_machine *m, const struct slot *slot) {
    const hpsm_chart *chart = chart_of(m);
    uint32_t offset = node_at(m, slot)->block;
    uint16_t copy = chart->layout.copies ? place_of(m, slot)->copy : 0;
    if (copy)
        offset = chart->layout.first_copy + (copy - 1U) * chart->layout.copy_bytes + offset -
                 chart->nodes[copy_numbered(m, copy)->state].block;
    return hpsm__blocks(m) + offset;
}

void *hpsm__data(const hpsm_machine *m, const struct slot *slot) {
    return node_at(m, slot)->desc->data.size ? hpsm__block(m, slot) : NULL;
}

struct timer *hpsm__timers(const hpsm_machine *m, const struct slot *slot) {
    uint64_t data = round_up(node_at(m, slot)->desc->data.size, _Alignof(struct timer));
    return (void *)(hpsm__block(m, slot) + data);
}

static uint16_t take_copy(hpsm_machine *m, const struct node *state) {
    struct stacks *stacks = PART(m, stacks);
    uint16_t number = stacks->free_copy;
    struct copy *copy = copy_numbered(m, number);
    stacks->free_copy = copy->next_free;
    stacks->free_copies--;
    copy->state = state->index;
    return number;
}

static void give_back_copy(hpsm_machine *m, uint16_t number) {
    struct stacks *stacks = PART(m, stacks);
    copy_numbered(m, number)->next_free = stacks->free_copy;
    stacks->free_copy = number;
    stacks->free_copies++;
}

static void place_slot(hpsm_machine *m, struct slot *slot, const struct node *state,
                       uint64_t order) {
    struct place *place = place_of(m, slot);
    *place = (struct place){order, 0};
    if (order) {
        struct stacks *stacks = PART(m, stacks);
        stacks->pushed++;
        slot->flags = SLOT_PUSHED;
        m->flags |= MACHINE_STACKED;
    }
    if (order && state->desc->repeats)
        place->copy = take_copy(m, state);
    else if (state->parent->in_repeats)
        place->copy = place_of(m, hpsm__parent_slot(m, slot))->copy;
}

/* Only a machine with regions has slots after those that a move changes. */
static void shift_slots(hpsm_machine *m, struct slot *to, const struct slot *from) {
    size_t count = (size_t)(end_of_slots(m) - from);
    memmove(to, from, count * sizeof *to);
    if (chart_of(m)->layout.places)
        memmove(place_of(m, to), place_of(m, from), count * sizeof(struct place));
}

void hpsm__add_slot(hpsm_machine *m, struct slot *slot, const struct node *state, uint64_t order) {
    if (slot != end_of_slots(m))
        shift_slots(m, slot + 1, slot);
    m->count++;
    *slot = (struct slot){.state = state->index, .epoch = m->epoch, .serial = m->serial};
    if (state->chart->layout.places)
        place_slot(m, slot, state, order);
    if (state->block_size)
        memset(hpsm__block(m, slot), 0, state->block_size);
}

void hpsm__remove_slot(hpsm_machine *m, struct slot *slot) {
    if (slot->flags & SLOT_COVERED)
        hpsm__set_covered(m, slot, false);
    if (slot->flags & SLOT_PUSHED) {
        struct stacks *stacks = PART(m, stacks);
        if (node_at(m, slot)->desc->repeats)
            give_back_copy(m, place_of(m, slot)->copy);
        set_machine_flag(m, MACHINE_STACKED, --stacks->pushed > 0);
    }
    if (slot + 1 != end_of_slots(m))
        shift_slots(m, slot, slot + 1);
    m->count--;
    if (chart_of(m)->layout.places)
        *place_of(m, end_of_slots(m)) = (struct place){0};
}

/* The count for each state lets a push skip the search of its stack. */
void hpsm__set_covered(hpsm_machine *m, struct slot *slot, bool covered) {
    uint16_t *counts = PART(m, covered);
    counts[slot->state] = (uint16_t)(counts[slot->state] + (covered ? 1 : -1));
    slot->flags ^= SLOT_COVERED;
}
