/* Drawing what can be seen: the active states, and those covered only by overlays. */
#include "call.h"

/* The lowest activation of the stack that begins at `bottom` to have only overlays above it. */
static struct slot *lowest_visible(const hpsm_machine *m, struct slot *bottom) {
    struct slot *lowest = bottom;
    const struct state *parent = state_at(m, bottom)->parent;
    for (struct slot *slot = bottom; slot->flags & SLOT_COVERED;) {
        while (!((++slot)->flags & SLOT_PUSHED) || state_at(m, slot)->parent != parent)
            HPSM_ASSERT(slot < end_of_slots(m));
        if (!state_at(m, slot)->desc->overlay)
            lowest = slot;
    }
    return lowest;
}

hpsm_result hpsm_machine_draw(hpsm_machine *machine, void *context) {
    if (!machine)
        return HPSM_E_ARGUMENT;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    hpsm_call call;
    open_call(&call, machine, PLAIN);
    call.flags |= CALL_READ_ONLY;
    for (struct slot *slot = machine->slots, *end = end_of_slots(machine); slot < end; slot++) {
        if (RARELY(slot->flags & SLOT_COVERED) && !(slot->flags & SLOT_PUSHED))
            slot = lowest_visible(call.machine, slot);
        hpsm_draw_hook *on_draw = state_at(call.machine, slot)->desc->on_draw;
        call.slot = slot;
        if (on_draw)
            on_draw(&call, context);
    }
    return close_call(&call, HPSM_OK);
}
