/* Drawing what can be seen: the active states, and those covered only by overlays. */
#include "call.h"

hpsm_result hpsm_machine_draw(hpsm_machine *machine, void *context) {
    if (!machine)
        return HPSM_E_ARGUMENT;
    if (machine->flags & (MACHINE_BUSY | MACHINE_STOPPED))
        return machine->flags & MACHINE_BUSY ? HPSM_E_BUSY : HPSM_OK;
    hpsm_call call;
    open_call(&call, machine, PLAIN);
    call.flags |= CALL_READ_ONLY;
    const struct state *states = state_of(machine, 0);
    struct slot *slot = machine->slots;
    const struct slot *end = end_of_slots(machine);
    do {
        slot = skip_hidden(states, slot);
        hpsm_draw_hook *on_draw = states[slot->state].desc->on_draw;
        call.slot = slot;
        if (on_draw)
            on_draw(&call, context);
    } while (++slot < end);
    return close_call(&call, HPSM_OK);
}
