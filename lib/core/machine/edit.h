/* Adding activations to a machine and taking them out, one at a time. No hook runs here. */
#ifndef HPSM_CORE_EDIT_H
#define HPSM_CORE_EDIT_H

#include "activation.h"

#include <string.h>

/* Only a machine with regions has slots after those that a move changes. */
void hpsm__shift_slots(hpsm_machine *m, struct slot *to, struct slot *from);
void hpsm__assign_copy(hpsm_machine *m, struct slot *slot);
void hpsm__release_copy(hpsm_machine *m, const struct slot *slot);

static HOT uint64_t next_order(hpsm_machine *m) {
    return ++((struct stacks *)PART(m, stacks))->last_order;
}

/* The count for each state lets a push skip the search of its stack. */
static HOT void set_covered(hpsm_machine *m, struct slot *slot, bool covered) {
    uint16_t *count = (uint16_t *)PART(m, covered) + slot->state;
    *count = (uint16_t)(*count + (covered ? 1 : -1));
    slot->flags ^= SLOT_COVERED;
}

/* Makes a fresh activation at `slot`, moving later ones up. `order` is 0 unless it is pushed. */
static HOT void add_slot(hpsm_machine *m, struct slot *slot, const struct node *state,
                         uint64_t order) {
    if (RARELY(slot != end_of_slots(m)))
        hpsm__shift_slots(m, slot + 1, slot);
    *slot = (struct slot){.state = state->index,
                          .flags = order ? SLOT_PUSHED : 0,
                          .epoch = m->epoch,
                          .serial = m->serial};
    m->count++;
    if (order) {
        place_of(m, slot)->order = order;
        ((struct stacks *)PART(m, stacks))->pushed++;
        m->flags |= MACHINE_STACKED;
    }
    if (RARELY(state->in_repeats) && (m->flags & MACHINE_STACKED))
        hpsm__assign_copy(m, slot);
    if (state->block_size)
        memset(hpsm__block(m, slot), 0, state->block_size);
}

/* Takes out an activation of `state` that holds no others. */
static HOT void remove_slot(hpsm_machine *m, struct slot *slot, const struct node *state) {
    bool pushed = slot->flags & SLOT_PUSHED;
    if (RARELY(slot->flags & SLOT_COVERED))
        set_covered(m, slot, false);
    if (RARELY(pushed && state->desc->repeats))
        hpsm__release_copy(m, slot);
    if (m->flags & MACHINE_STACKED)
        *place_of(m, slot) = (struct place){0};
    if (RARELY(slot + 1 != end_of_slots(m)))
        hpsm__shift_slots(m, slot, slot + 1);
    m->count--;
    if (pushed && --((struct stacks *)PART(m, stacks))->pushed == 0)
        set_machine_flag(m, MACHINE_STACKED, false);
}

#endif
