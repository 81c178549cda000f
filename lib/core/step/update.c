/* An update: the clocks, then the eventless transitions, then the states' hooks. */
#include "../../base/seconds.h"
#include "candidate.h"
#include "mistake.h"
#include "observer.h"
#include "step.h"

static SHARED void trace_time(hpsm_call *call, hpsm_trace_kind kind, double seconds, unsigned may) {
    if (is_traced(call, may))
        hpsm__trace(call, &(hpsm_trace){.kind = kind, .transition = -1, .seconds = seconds});
}

/* Returns the last slot. */
static HOT struct slot *run_clocks(hpsm_call *call, hpsm_machine *m, uint64_t span, unsigned may) {
    struct slot *last = end_of_slots(m) - 1;
    last->clock += span;
    for (struct slot *slot = m->slots; slot != last; slot++)
        if (!(may & MAY_STACK) || is_active(slot))
            slot->clock += span;
    if ((may & MAY_DETOUR) && RARELY(delayed_of(m)))
        delays_of(m)->clock += span;
    trace_time(call, HPSM_TRACE_TIME, to_seconds(span), may);
    return last;
}

/* Each due event runs to rest before the next is looked for, so one can cancel another. */
static HOT hpsm_result run_what_is_due(hpsm_call *call, const hpsm_machine *m) {
    for (;;) {
        hpsm_result result = hpsm__settle(call);
        struct queue *delayed = delayed_of(m);
        if (result != HPSM_OK || !delayed)
            return result;
        uint32_t due = 0;
        while (delay_left(delays_of(m), due) > 0)
            if (++due == delayed->count)
                return HPSM_OK;
        hpsm__perform_delayed(call, due);
    }
}

/* Stops the clocks at each deadline on the way, and comes to rest there. `polls` is then whether
 * an eventless transition could be enabled. */
static HOT hpsm_result pass_by_stops(hpsm_call *call, hpsm_machine *m, uint64_t nanoseconds,
                                     bool *polls, unsigned may) {
    struct deadline *deadline = deadline_of(m);
    do {
        /* With no `grace` the stop is not known, which matters only if something comes due. */
        bool known = FOR_SPEED && (m->flags & MACHINE_KNOWS_DEADLINE) &&
                     (deadline->grace < UINT32_MAX || nanoseconds < deadline->quiet);
        uint64_t span = known ? deadline->quiet + deadline->grace : hpsm__learn_deadline(m);
        bool quiet = nanoseconds < deadline->quiet;
        if (span > nanoseconds)
            span = nanoseconds;
        run_clocks(call, m, span, may | MAY_DETOUR); /* A stop may have delayed an event. */
        if (quiet) {
            deadline->quiet -= span;
            *polls = deadline->may_fire;
            return HPSM_OK;
        }
        *deadline = (struct deadline){.quiet = 0, .grace = UINT32_MAX, .may_fire = true};
        nanoseconds -= span;
        if (nanoseconds == 0)
            hpsm__meet_near_deadlines(m);
        hpsm_result result = run_what_is_due(call, m);
        if (result != HPSM_OK || (m->flags & MACHINE_STOPPED))
            return result;
    } while (nanoseconds > 0);
    *polls = may_fire(call, m);
    return HPSM_OK;
}

static HOT hpsm_hook *update_hook(const hpsm_machine *m, const struct slot *slot, bool fixed) {
    if (!is_active(slot))
        return fixed ? NULL : state_at(m, slot)->desc->on_covered_update;
    return fixed ? state_at(m, slot)->desc->on_fixed_update : state_at(m, slot)->on_update;
}

/* Returns whether the hook asked for anything. */
static HOT bool tick_slot(hpsm_call *call, struct slot *slot, hpsm_hook *hook, unsigned may) {
    trace_state(call, HPSM_TRACE_TICK, state_at(call->machine, slot), may);
    run_hook(call, slot, hook);
    return call->flags & CALL_UNSETTLED;
}

/* A suspended state gets its update only while it can be seen. */
static void unmark_hidden(hpsm_machine *m) {
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        for (const struct slot *seen = skip_hidden(state_of(m, 0), slot); slot < seen; slot++)
            slot->flags &= (uint8_t)~SLOT_DUE;
}

/* Takes over once a hook has asked for something, or if a suspended state may have one. Those still
 * to run are marked. A move takes the mark from what it exits, pauses or resumes, and gives none to
 * what it enters. */
static APART hpsm_result tick_rest(hpsm_call *call, struct slot *next, bool fixed) {
    hpsm_machine *m = call->machine;
    for (; next < end_of_slots(m); next++)
        if (update_hook(m, next, fixed))
            next->flags |= SLOT_DUE;
    hpsm_result result = HPSM_OK;
    for (bool asked = true; asked;) {
        if (call->flags & CALL_UNSETTLED)
            result = hpsm__settle(call);
        if (RARELY(m->chart->has_covered_updates))
            unmark_hidden(m);
        call->flags |= CALL_NO_MOVE;
        asked = false;
        for (struct slot *slot = m->slots; !asked && slot < end_of_slots(m); slot++) {
            if (!(slot->flags & SLOT_DUE))
                continue;
            slot->flags &= (uint8_t)~SLOT_DUE;
            asked =
                result == HPSM_OK && tick_slot(call, slot, update_hook(m, slot, fixed), GENERAL);
        }
    }
    return result;
}

static HOT hpsm_result tick(hpsm_call *call, hpsm_machine *m, const struct slot *last, bool fixed,
                            unsigned may) {
    struct slot *slot = m->slots;
    do {
        if (!is_active(slot)) {
            if (may == GENERAL && RARELY(m->chart->has_covered_updates))
                return tick_rest(call, slot, fixed);
            continue;
        }
        hpsm_hook *hook = update_hook(m, slot, fixed);
        if (hook && RARELY(tick_slot(call, slot, hook, may)))
            return tick_rest(call, slot + 1, fixed);
    } while (++slot <= last);
    return HPSM_OK;
}

static OUT_OF_LINE hpsm_result tick_all(hpsm_call *call, bool fixed) {
    call->flags |= CALL_NO_MOVE;
    return tick(call, call->machine, end_of_slots(call->machine) - 1, fixed, GENERAL);
}

/* Tries the eventless transitions. Polled ones are tried too, so there is no need to ask which are.
 * Returns whether the machine must settle: even a guard that says no may ask for something. */
static HOT bool poll_guards(hpsm_call *call, hpsm_machine *m, const struct state *last,
                            unsigned may) {
    call->flags = (call->flags | CALL_POLLING) & ~(uint32_t)CALL_NO_MOVE;
    return try_eventless(call, m, last, (may | MAY_CHECK) & ~(unsigned)CHECK_POLLED) ||
           (call->flags & CALL_UNSETTLED);
}

/* A caller that leaves CHECK_TIMER out of `may` has counted `span` off the deadline and found
 * nothing due. It then says by CHECK_POLLED whether an eventless transition could be enabled. A
 * lean chart with no timers has no deadline, and its clocks just run. */
static HOT hpsm_result run_update(hpsm_call *call, hpsm_machine *m, uint64_t span, unsigned may) {
    trace_time(call, HPSM_TRACE_UPDATE, call->dt, may);
    bool polls = false;
    struct slot *last;
    if ((may & CHECK_TIMER) && m->chart->layout.deadline) {
        hpsm_result result = pass_by_stops(call, m, span, &polls, may);
        if (RARELY(result != HPSM_OK || m->count == 0))
            return result;
        last = end_of_slots(m) - 1;
    } else {
        last = run_clocks(call, m, span, may);
        polls = may & CHECK_TIMER ? has_eventless(m) : may & CHECK_POLLED;
    }
    const struct state *state = state_at(m, last);
    if (polls && RARELY(poll_guards(call, m, state, may))) {
        hpsm_result result = hpsm__settle(call);
        return result != HPSM_OK || call->machine->count == 0 ? result : tick_all(call, false);
    }
    if (may & (CHECK_TIMER | CHECK_POLLED))
        call->flags |= CALL_NO_MOVE;
    if (may == MAY_STACK)
        return tick(call, m, last, false, may);
    if ((may & MAY_TRACE) || m->count > m->chart->update_depth)
        return tick_all(call, false);
    /* No slot but the last can have a hook, and that one is active. */
    run_hook(call, last, state->on_update);
    return RARELY(call->flags & CALL_UNSETTLED) ? hpsm__settle(call) : HPSM_OK;
}

static HOT hpsm_result update_by(hpsm_machine *m, double dt, uint64_t span, bool fixed,
                                 unsigned may) {
    hpsm_call call;
    open_call(&call, m, may);
    call.dt = dt;
    call.flags |= CALL_DT | CALL_NO_MOVE;
    return close_call(&call, fixed ? tick_all(&call, true) : run_update(&call, m, span, may));
}

static OUT_OF_LINE hpsm_result update_any(hpsm_machine *m, double dt, bool fixed) {
    if (!m || !hpsm__is_time(dt))
        return HPSM_E_ARGUMENT;
    if (m->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (m->flags & MACHINE_STOPPED) {
        hpsm__judge_idle_update(m);
        return HPSM_OK;
    }
    /* A fixed update moves no clock, so its `dt` need not fit in nanoseconds. */
    if (!fixed && dt >= m->chart->max_dt)
        dt = m->chart->max_dt;
    return update_by(m, dt, fixed ? 0 : to_nanoseconds(dt), fixed, GENERAL);
}

/* Positive doubles are in the order of their bits, and all others have greater bits than those. */
static HOT bool is_up_to(double seconds, const double *most) {
    uint64_t bits[2];
    memcpy(&bits[0], &seconds, sizeof seconds);
    memcpy(&bits[1], most, sizeof *most);
    return bits[0] <= bits[1];
}

/* Copies of update_by(), among which choose_update() chooses. */
#define UPDATE_COPY(name, may)                                                                     \
    static OUT_OF_LINE hpsm_result name(hpsm_machine *m, double dt, uint64_t span) {               \
        return update_by(m, dt, span, false, may);                                                 \
    }
UPDATE_COPY(update_timed, CHECK_TIMER | MAY_STACK)
UPDATE_COPY(update_polling, CHECK_POLLED)
UPDATE_COPY(update_stacked, MAY_STACK)
UPDATE_COPY(update_plain, PLAIN)

static HOT hpsm_result choose_update(hpsm_machine *m, double dt, bool stacked, bool waiting) {
    if (RARELY(!is_up_to(dt, &m->chart->max_dt)))
        return update_any(m, dt, false);
    uint64_t span = to_nanoseconds(dt);
    if (waiting) /* Only that copy runs the clock of delayed events. */
        return update_timed(m, dt, span);
    if (m->chart->minds_time) {
        if (RARELY(!(m->flags & MACHINE_KNOWS_DEADLINE) || span >= deadline_of(m)->quiet) ||
            (stacked && (deadline_of(m)->may_fire || m->chart->has_covered_updates)))
            return update_timed(m, dt, span);
        deadline_of(m)->quiet -= span;
        if (deadline_of(m)->may_fire)
            return update_polling(m, dt, span);
    }
    return stacked ? update_stacked(m, dt, span) : update_plain(m, dt, span);
}

hpsm_result hpsm_machine_update(hpsm_machine *machine, double dt) {
    if (is_ready(machine, MACHINE_WAITING | MACHINE_STACKED))
        return choose_update(machine, dt, false, false);
    if (is_ready(machine, MACHINE_WAITING))
        return choose_update(machine, dt, true, false);
    if (is_ready(machine, 0))
        return choose_update(machine, dt, true, true);
    return update_any(machine, dt, false);
}

hpsm_result hpsm_machine_fixed_update(hpsm_machine *machine, double dt) {
    return update_any(machine, dt, true);
}
