/* An update: the clocks, then the eventless transitions, then the hooks of the active states. */
#include "../machine/timers.h"
#include "observer.h"
#include "step.h"

#include <float.h>

static HOT void trace_time(hpsm_call *call, hpsm_trace_kind kind, double seconds) {
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace(call, &(hpsm_trace){.kind = kind, .transition = -1, .seconds = seconds});
}

static HOT void run_clocks(hpsm_call *call, uint64_t span) {
    hpsm_machine *m = call->machine;
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++)
        if (is_active(slot))
            slot->clock += span;
    if (RARELY(m->flags & MACHINE_WAITING) && m->chart->layout.delays)
        delays_of(m)->clock += span;
    trace_time(call, HPSM_TRACE_TIME, to_seconds(span));
}

/* Each due event runs to rest before the next is looked for, so one can cancel another. */
static hpsm_result run_what_is_due(hpsm_call *call) {
    const hpsm_machine *m = call->machine;
    for (;;) {
        hpsm_result result = hpsm__settle(call);
        struct queue *delayed = hpsm__delayed(m);
        if (result != HPSM_OK || !delayed)
            return result;
        uint32_t due = 0;
        while (delay_left(delays_of(m), due) > 0)
            if (++due == delayed->count)
                return HPSM_OK;
        hpsm__perform_entry(call, delayed, due);
    }
}

/* Whether `span` is known to pass with nothing coming due. If so, it is counted. */
static HOT bool passes_quietly(hpsm_machine *m, uint64_t span) {
    if (!m->chart->layout.deadline)
        return true;
    struct deadline *deadline = PART(m, deadline);
    if (RARELY(!(m->flags & MACHINE_KNOWS_DEADLINE) || span >= deadline->quiet))
        return false;
    deadline->quiet -= span;
    return true;
}

/* Stops the clocks at each deadline on the way, and comes to rest there. */
static OUT_OF_LINE hpsm_result advance_by_stops(hpsm_call *call, uint64_t nanoseconds) {
    hpsm_machine *m = call->machine;
    for (;;) {
        struct next_deadline next;
        hpsm__find_next_deadline(m, &next);
        *(struct deadline *)PART(m, deadline) = next.deadline;
        m->flags |= MACHINE_KNOWS_DEADLINE;
        bool quiet = passes_quietly(m, nanoseconds);
        uint64_t span = quiet || nanoseconds < next.stop ? nanoseconds : next.stop;
        if (!quiet)
            clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
        run_clocks(call, span);
        if (quiet)
            return HPSM_OK;
        nanoseconds -= span;
        if (nanoseconds == 0)
            hpsm__meet_near_deadlines(m);
        hpsm_result result = run_what_is_due(call);
        if (result != HPSM_OK || nanoseconds == 0 || !(m->flags & MACHINE_RUNNING))
            return result;
    }
}

static HOT bool may_fire(const hpsm_machine *m) {
    if ((m->flags & MACHINE_KNOWS_DEADLINE) && !((struct deadline *)PART(m, deadline))->may_fire)
        return false;
    return has_eventless(m);
}

static HOT hpsm_result pass_time(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    trace_time(call, HPSM_TRACE_UPDATE, call->dt);
    uint64_t span = to_nanoseconds(call->dt);
    if (passes_quietly(m, span)) {
        run_clocks(call, span);
    } else {
        hpsm_result result = advance_by_stops(call, span);
        if (result != HPSM_OK)
            return result;
    }
    /* A guard that says no may still have asked for something. */
    if (m->chart->has_eventless && may_fire(m) &&
        (hpsm__try_eventless(call, true) || (call->flags & CALL_UNSETTLED)))
        return hpsm__settle(call);
    return HPSM_OK;
}

static HOT hpsm_hook *update_hook(const hpsm_machine *m, const struct slot *slot, bool fixed) {
    const hpsm_state_desc *state = state_at(m, slot)->desc;
    if (!is_active(slot))
        return NULL;
    return fixed ? state->on_fixed_update : state->on_update;
}

/* Returns whether the hook asked for anything. */
static HOT bool tick_slot(hpsm_call *call, struct slot *slot, hpsm_hook *hook) {
    trace_state(call, HPSM_TRACE_TICK, state_at(call->machine, slot));
    run_hook(call, slot, hook);
    return call->flags & CALL_UNSETTLED;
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
        if (hook && RARELY(tick_slot(call, slot, hook)))
            return slot + 1 == end ? hpsm__settle(call) : tick_rest(call, slot + 1, fixed);
    }
    return HPSM_OK;
}

static HOT hpsm_result update_by(hpsm_machine *m, double dt, bool fixed) {
    if (RARELY(!m || !(dt >= 0 && dt <= DBL_MAX)))
        return HPSM_E_ARGUMENT;
    if (RARELY((m->flags & (MACHINE_RUNNING | MACHINE_BUSY)) != MACHINE_RUNNING))
        return m->flags & MACHINE_BUSY ? HPSM_E_BUSY : HPSM_OK;
    hpsm_call call;
    open_call(&call, m);
    call.dt = fixed || dt < m->chart->max_dt ? dt : m->chart->max_dt;
    call.flags |= CALL_DT;
    hpsm_result result = fixed ? HPSM_OK : pass_time(&call);
    return close_call(&call, result == HPSM_OK ? tick(&call, fixed) : result);
}

hpsm_result hpsm_machine_update(hpsm_machine *machine, double dt) {
    return update_by(machine, dt, false);
}

hpsm_result hpsm_machine_fixed_update(hpsm_machine *machine, double dt) {
    return update_by(machine, dt, true);
}
