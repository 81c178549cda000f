/* The engine: what the rest of the core may ask of step.c. */
#ifndef HPSM_CORE_STEP_H
#define HPSM_CORE_STEP_H

#include "../machine/timers.h"
#include "descent.h"

/* Queues a request for a machine that is mid-step, and runs it for one at rest. */
hpsm_result hpsm__submit(hpsm_machine *m, struct request *request, const hpsm_payload *payload);
/* Takes steps until the machine is at rest. */
hpsm_result hpsm__settle(hpsm_call *call);

/* The machine must settle after each of these three. This one takes an eventless transition, if one
 * is enabled. */
bool hpsm__try_any_eventless(hpsm_call *call);
/* Makes a step of one move, with no regions or tracers. */
void hpsm__execute_plan(hpsm_call *call, const struct plan *plan);
/* Sends a delayed event that is due. */
void hpsm__perform_delayed(hpsm_call *call, uint32_t index);

/* Says what the call's event, or for none the eventless transitions, would do. */
hpsm_result hpsm__select_only(hpsm_call *call);

/* Enters the first states, by the plan in the call's `move`. */
void hpsm__begin_run(hpsm_call *call);
/* Exits every activation, and drops whatever waits. */
void hpsm__halt(hpsm_call *call);

/* For restoring and reloading, which put the activations in place themselves. */
void hpsm__arm_timer(hpsm_call *call, struct slot *slot, const struct transition *transition);
/* Enters states at the end of the slots. */
void hpsm__fill_vacancy(hpsm_call *call, const struct vacancy *vacancy);
/* Exits one activation after another from a stack, until the slots end at `first`. */
void hpsm__exit_down_to(hpsm_call *call, const struct slot *first);
/* Tells the observers of the call's `move`. */
void hpsm__notify_observers(hpsm_call *call);

static HOT bool has_eventless(const hpsm_machine *m) {
    return m->chart->has_eventless && m->count > 0 && last_state(m)->has_eventless;
}

/* Whether it is worth trying the eventless transitions. Those that wait for a timer are passed over
 * until one is due, unless a tracer is to hear that it is too soon. */
static HOT bool may_fire(const hpsm_call *call, hpsm_machine *m) {
    if (!FOR_SPEED)
        return has_eventless(m);
    if (!m->chart->has_eventless)
        return false;
    if (!(m->flags & MACHINE_KNOWS_DEADLINE) || (call->flags & CALL_TRACED)) {
        if (!has_eventless(m) || !m->chart->has_timers || (call->flags & CALL_TRACED))
            return has_eventless(m);
        hpsm__learn_deadline(m);
    }
    return deadline_of(m)->may_fire;
}

#endif
