#include "edit.h"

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

void hpsm__assign_copy(hpsm_machine *m, struct slot *slot) {
    struct place *place = place_of(m, slot);
    if (!(slot->flags & SLOT_PUSHED) || !node_at(m, slot)->desc->repeats) {
        if (node_at(m, slot)->parent->in_repeats)
            place->copy = place_of(m, hpsm__parent_slot(m, slot))->copy;
        return;
    }
    struct stacks *stacks = PART(m, stacks);
    place->copy = stacks->free_copy;
    stacks->free_copy = copy_numbered(m, place->copy)->next_free;
    stacks->free_copies--;
    copy_numbered(m, place->copy)->state = slot->state;
}

void hpsm__release_copy(hpsm_machine *m, const struct slot *slot) {
    struct stacks *stacks = PART(m, stacks);
    uint16_t number = place_of(m, slot)->copy;
    copy_numbered(m, number)->next_free = stacks->free_copy;
    stacks->free_copy = number;
    stacks->free_copies++;
}

void hpsm__shift_slots(hpsm_machine *m, struct slot *to, struct slot *from) {
    size_t count = (size_t)(end_of_slots(m) - from);
    memmove(to, from, count * sizeof *to);
    if (m->flags & MACHINE_STACKED) {
        memmove(place_of(m, to), place_of(m, from), count * sizeof(struct place));
        *place_of(m, to > from ? from : to + count) = (struct place){0};
    }
}
