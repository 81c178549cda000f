/* An update: the clocks, then the eventless rows, then the hooks of the active states. */
#include "run.h"

#include <float.h>

static hpsm_hook *update_hook(const hpsm_machine *m, const struct slot *slot, bool fixed) {
    const hpsm_state_desc *state = node_at(m, slot)->desc;
    return fixed ? state->on_fixed_update : state->on_update;
}

/* A move in between takes the mark from what it exits or pauses, and gives none to what it enters
 * or resumes. It also shifts the slots, so the search starts again. */
static hpsm_result tick(hpsm_call *call, bool fixed) {
    hpsm_machine *m = call->machine;
    hpsm_result result = HPSM_OK;
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        if (is_active(slot) && update_hook(m, slot, fixed))
            slot->flags |= SLOT_DUE;
    for (struct slot *next = m->slots; next < end_of_slots(m);) {
        struct slot *slot = next++;
        if (!(slot->flags & SLOT_DUE))
            continue;
        slot->flags &= (uint8_t)~SLOT_DUE;
        if (result != HPSM_OK)
            continue;
        trace_state(call, HPSM_TRACE_TICK, node_at(m, slot));
        call->flags &= ~(uint32_t)CALL_ASKED;
        run_hook(call, slot, update_hook(m, slot, fixed));
        if (call->flags & CALL_ASKED) {
            result = hpsm__settle(call);
            next = m->slots;
        }
    }
    return result;
}

static bool is_awake(const hpsm_machine *m) {
    return !(m->flags & MACHINE_SURVEYED) || ((const struct watch *)PART(m, watch))->awake;
}

static hpsm_result run_update(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    trace_time(call, HPSM_TRACE_UPDATE, call->dt);
    hpsm_result result = hpsm__advance(call, to_nanoseconds(call->dt));
    if (result == HPSM_OK && m->count > 0 && chart_of(m)->has_eventless && is_awake(m) &&
        (hpsm__try_eventless(call, true) || (call->flags & CALL_ASKED)))
        result = hpsm__settle(call);
    return result == HPSM_OK ? tick(call, false) : result;
}

static hpsm_result update_by(hpsm_machine *m, double dt, bool fixed) {
    if (!m || !(dt >= 0 && dt <= DBL_MAX))
        return HPSM_E_ARGUMENT;
    if (m->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (m->count == 0)
        return HPSM_OK;
    hpsm_call call;
    open_call(&call, m);
    call.dt = fixed || dt < chart_of(m)->max_dt ? dt : chart_of(m)->max_dt;
    call.flags |= CALL_DT;
    return close_call(&call, fixed ? tick(&call, true) : run_update(&call));
}

hpsm_result hpsm__update(hpsm_machine *m, double dt) {
    return update_by(m, dt, false);
}

hpsm_result hpsm_machine_fixed_update(hpsm_machine *machine, double dt) {
    return update_by(machine, dt, true);
}
