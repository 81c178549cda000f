/* Asking where a machine is. These also answer mid-step, when a state may be half entered. */
#include "../step/run.h"

void *hpsm_machine_owner(const hpsm_machine *machine) {
    return machine ? machine->owner : NULL;
}

const hpsm_chart *hpsm_machine_chart(const hpsm_machine *machine) {
    return machine ? chart_of(machine) : NULL;
}

hpsm_id hpsm_machine_state(const hpsm_machine *machine) {
    if (!machine || machine->count == 0)
        return 0;
    if (!(machine->flags & MACHINE_BUSY) && !chart_of(machine)->has_regions)
        return machine->tip->desc->id;
    const struct node *inner = NULL;
    for (const struct slot *slot = machine->slots; slot < end_of_slots(machine); slot++) {
        if (!is_active(slot))
            continue;
        if (inner && node_at(machine, slot)->parent != inner)
            break;
        inner = node_at(machine, slot);
    }
    return inner ? inner->desc->id : 0;
}

hpsm_id hpsm_machine_final(const hpsm_machine *machine) {
    if (!machine || hpsm_machine_is_in(machine, HPSM_ROOT) || machine->tip->kind != NODE_FINAL)
        return 0;
    return machine->tip->desc->id;
}

static struct slot *newest_of(const hpsm_machine *machine, hpsm_id state) {
    const struct node *node = machine ? hpsm__node(chart_of(machine), state) : NULL;
    return node ? hpsm__find_newest(machine, node, 0) : NULL;
}

bool hpsm_machine_is_in(const hpsm_machine *machine, hpsm_id state) {
    if (machine && state == HPSM_ROOT)
        return machine->flags & MACHINE_BUSY ? !(machine->call->flags & CALL_STOPPING)
                                             : machine->count > 0;
    const struct slot *slot = newest_of(machine, state);
    return slot && is_active(slot);
}

/* Mid-step, the push may not have entered its target yet, or may just have lost it. */
static uint32_t suspending_rank(const hpsm_machine *m, struct slot *slot) {
    while (slot && !(slot->flags & SLOT_COVERED))
        slot = hpsm__parent_slot(m, slot);
    const struct slot *above = slot ? subtree_end(m, slot) : end_of_slots(m);
    if (above < end_of_slots(m) && (above->flags & SLOT_PUSHED))
        return hpsm__push_rank(m, above);
    return ((const struct stacks *)PART(m, stacks))->pushed + 1;
}

static bool read_activation(const hpsm_machine *m, struct slot *slot, hpsm_activation *activation) {
    if (activation && slot)
        *activation =
            (hpsm_activation){.state = node_at(m, slot)->desc->id,
                              .token = token_at(slot),
                              .time = to_seconds(slot->clock),
                              .data = hpsm__data(m, slot),
                              .depth = node_at(m, slot)->depth,
                              .pushed = hpsm__push_rank(m, slot),
                              .suspended = is_active(slot) ? 0 : suspending_rank(m, slot)};
    else if (activation)
        *activation = (hpsm_activation){0};
    return slot != NULL;
}

bool hpsm_machine_activation(const hpsm_machine *machine, size_t index,
                             hpsm_activation *activation) {
    bool listed = machine && index < machine->count;
    return read_activation(machine, listed ? &slots_of(machine)[index] : NULL, activation);
}

bool hpsm_machine_find(const hpsm_machine *machine, hpsm_id state, hpsm_activation *activation) {
    return read_activation(machine, newest_of(machine, state), activation);
}
