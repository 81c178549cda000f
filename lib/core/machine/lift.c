#include "lift.h"

/* The bottom of a stack and the activation that covers it swap their parts. */
static void swap_bottom(hpsm_machine *m, struct slot *bottom, struct slot *next) {
    if (state_at(m, bottom)->desc->repeats && !(bottom->flags & SLOT_HOLDS_COPY))
        hpsm__hold_copy(m, bottom);
    if (bottom->flags & SLOT_HOLDS_COPY)
        stacks_of(m)->sunk--;
    if (next->flags & SLOT_HOLDS_COPY)
        stacks_of(m)->sunk++;
    bottom->flags |= SLOT_PUSHED;
    next->flags &= (uint8_t)~SLOT_PUSHED;
    place_of(m, bottom)->order = place_of(m, next)->order;
}

static void reverse(const hpsm_machine *m, struct slot *first, struct slot *end) {
    for (; end - first > 1; first++) {
        const struct slot slot = *--end;
        const struct place place = *place_of(m, end);
        *end = *first;
        *place_of(m, end) = *place_of(m, first);
        *first = slot;
        *place_of(m, first) = place;
    }
}

/* Gives the last orders to the pushes from `lifted` on: first to itself, then to those within it as
 * they were made. The other orders close up, the gaps among them too. */
static void count_as_pushed_now(hpsm_machine *m, const struct slot *lifted) {
    const unsigned last_order = stacks_of(m)->last_order;
    for (unsigned order = 1; order <= last_order; order++)
        *note_at(m, order) = false;
    unsigned own = last_order;
    for (const struct slot *slot = lifted + 1; slot < end_of_slots(m); slot++) {
        if (slot->flags & SLOT_PUSHED) {
            *note_at(m, place_of(m, slot)->order) = true;
            own--;
        }
    }
    unsigned outside = 0;
    unsigned within = own;
    for (unsigned order = 1; order <= last_order; order++) {
        uint16_t *note = note_at(m, order);
        if (order == place_of(m, lifted)->order)
            *note = (uint16_t)own;
        else if (*note)
            *note = (uint16_t)++within;
        else
            *note = (uint16_t)++outside;
    }
    HPSM_ASSERT(outside + 1 == own && within == last_order);
    const struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(m, i)) != NULL; i++)
        if (slot->flags & SLOT_PUSHED)
            place_of(m, slot)->order = *note_at(m, place_of(m, slot)->order);
}

void hpsm__lift(hpsm_machine *m, struct slot *lifted) {
    struct slot *next = hpsm__subtree_end(m, lifted);
    struct slot *end = end_of_slots(m);
    HPSM_ASSERT(next < end && stacks_of(m)->last_order < m->chart->layout.slot_count);
    if (!(lifted->flags & SLOT_PUSHED))
        swap_bottom(m, lifted, next);
    uncover(m, lifted);
    /* Three reversals exchange two runs in place. */
    reverse(m, lifted, next);
    reverse(m, next, end);
    reverse(m, lifted, end);
    count_as_pushed_now(m, end - (next - lifted));
}
