/* An update: the clocks, then the eventless rows, then the hooks of the active states. */
#include "run.h"

#include <float.h>

static HOT hpsm_hook *update_hook(const hpsm_machine *m, const struct slot *slot, bool fixed) {
    const hpsm_state_desc *state = node_at(m, slot)->desc;
    if (!is_active(slot))
        return NULL;
    return fixed ? state->on_fixed_update : state->on_update;
}

/* Returns whether the hook asked for anything. */
static HOT bool tick_slot(hpsm_call *call, struct slot *slot, hpsm_hook *hook) {
    trace_state(call, HPSM_TRACE_TICK, node_at(call->machine, slot));
    run_hook(call, slot, hook);
    return call->flags & CALL_ASKED;
}

/* Once a hook has asked for something, those still to run are marked. A move takes the mark from
 * what it exits or pauses, and gives none to what it enters or resumes. */
static OUT_OF_LINE hpsm_result tick_rest(hpsm_call *call, struct slot *next, bool fixed) {
    hpsm_machine *m = call->machine;
    for (; next < end_of_slots(m); next++)
        if (update_hook(m, next, fixed))
            next->flags |= SLOT_DUE;
    hpsm_result result = hpsm__settle(call);
    for (next = m->slots; next < end_of_slots(m);) {
        struct slot *slot = next++;
        if (!(slot->flags & SLOT_DUE))
            continue;
        slot->flags &= (uint8_t)~SLOT_DUE;
        if (result == HPSM_OK && tick_slot(call, slot, update_hook(m, slot, fixed))) {
            result = hpsm__settle(call);
            next = m->slots;
        }
    }
    return result;
}

static HOT hpsm_result tick(hpsm_call *call, bool fixed) {
    hpsm_machine *m = call->machine;
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++) {
        hpsm_hook *hook = update_hook(m, slot, fixed);
        if (hook && tick_slot(call, slot, hook))
            return tick_rest(call, slot + 1, fixed);
    }
    return HPSM_OK;
}

static bool is_awake(const hpsm_machine *m) {
    return !(m->flags & MACHINE_SURVEYED) || ((const struct watch *)PART(m, watch))->awake;
}

static hpsm_result run_update(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    trace_time(call, HPSM_TRACE_UPDATE, call->dt);
    hpsm_result result = hpsm__advance(call, to_nanoseconds(call->dt));
    if (result == HPSM_OK && m->tip->watchful && m->count > 0 && is_awake(m) &&
        (hpsm__try_eventless(call, true) || (call->flags & CALL_ASKED)))
        result = hpsm__settle(call);
    return result == HPSM_OK ? tick(call, false) : result;
}

static HOT hpsm_result update_by(hpsm_machine *m, double dt, bool fixed) {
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
