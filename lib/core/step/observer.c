#include "observer.h"

static hpsm_call *call_of(const hpsm_machine *m) {
    return m->flags & MACHINE_BUSY ? m->call : NULL;
}

static hpsm_observer **list_of(hpsm_machine *m) {
    return m->flags & MACHINE_BUSY ? &m->call->observers : &m->observers;
}

static hpsm_observer *observer_before(const hpsm_observer *observer) {
    return observer->reserved[OBSERVER_PREVIOUS];
}

hpsm_result hpsm_machine_subscribe(hpsm_machine *machine, hpsm_observer *observer) {
    if (!machine || !observer || (!observer->on_state_changed && !observer->on_trace))
        return HPSM_E_ARGUMENT;
    if (observer->reserved[OBSERVER_MACHINE])
        return HPSM_E_DUPLICATE;
    hpsm_observer **first = list_of(machine);
    observer->reserved[OBSERVER_NEXT] = NULL;
    observer->reserved[OBSERVER_MACHINE] = machine;
    observer->reserved[OBSERVER_SELF] = observer;
    if (*first) {
        observer->reserved[OBSERVER_PREVIOUS] = observer_before(*first);
        observer_before(*first)->reserved[OBSERVER_NEXT] = observer;
    } else {
        *first = observer;
    }
    (*first)->reserved[OBSERVER_PREVIOUS] = observer;
    if (observer->on_trace)
        machine->flags |= MACHINE_TRACED;

    hpsm_call *call = call_of(machine);
    if (call) {
        call->flags |= CALL_UNSETTLED;
        if ((call->flags & CALL_NOTIFYING) && !call->late_observer)
            call->late_observer = observer;
    }
    return HPSM_OK;
}

/* Looks both ways at once, so that taking many tracers off a list is quick in any order. */
static bool has_other_tracer(const hpsm_observer *first, const hpsm_observer *tracer) {
    const hpsm_observer *before = tracer;
    const hpsm_observer *after = tracer;
    while (before || after) {
        before = before && before != first ? observer_before(before) : NULL;
        after = after ? observer_after(after) : NULL;
        if ((before && before->on_trace) || (after && after->on_trace))
            return true;
    }
    return false;
}

/* The loops that call observers must not be left holding one that has gone. */
static void pass_over(hpsm_call *call, const hpsm_observer *observer) {
    if ((call->flags & CALL_NOTIFYING) && call->next_observer == observer)
        call->next_observer = observer_after(observer);
    if ((call->flags & CALL_NOTIFYING) && call->late_observer == observer)
        call->late_observer = observer_after(observer);
    if ((call->flags & CALL_TRACING) && call->next_tracer == observer)
        call->next_tracer = observer_after(observer);
}

hpsm_result hpsm_machine_unsubscribe(hpsm_machine *machine, hpsm_observer *observer) {
    /* A copy of a subscribed observer names the machine too, but is not on its list. */
    if (!machine || hpsm_observer_machine(observer) != machine ||
        observer->reserved[OBSERVER_SELF] != observer || !*list_of(machine))
        return HPSM_E_ARGUMENT;
    hpsm_observer **first = list_of(machine);
    hpsm_observer *before = observer_before(observer);
    hpsm_observer *after = observer_after(observer);
    if (observer->on_trace && !has_other_tracer(*first, observer))
        clear_machine_flags(machine, MACHINE_TRACED);
    if (call_of(machine))
        pass_over(machine->call, observer);
    (after ? after : *first)->reserved[OBSERVER_PREVIOUS] = before;
    if (*first == observer)
        *first = after;
    else
        before->reserved[OBSERVER_NEXT] = after;
    observer->reserved[OBSERVER_MACHINE] = NULL;
    return HPSM_OK;
}

hpsm_machine *hpsm_observer_machine(const hpsm_observer *observer) {
    return observer ? observer->reserved[OBSERVER_MACHINE] : NULL;
}

void hpsm__trace(hpsm_call *call, hpsm_trace *trace) {
    uint32_t added = (CALL_READ_ONLY | CALL_TRACING) & ~call->flags;
    trace->machine = call->machine;
    call->flags |= added;
    if (call->flags & CALL_PROBING) {
        call->probe->on_trace(trace, call->probe->user);
    } else {
        for (hpsm_observer *at = call->observers; at; at = call->next_tracer) {
            call->next_tracer = observer_after(at);
            if (at->on_trace)
                at->on_trace(trace, at->user);
        }
    }
    clear_call_flags(call, added);
}

void hpsm__trace_step(hpsm_call *call, hpsm_trace *trace) {
    trace->event = call->request.id;
    trace->payload = call_payload(call);
    hpsm__trace(call, trace);
}

void hpsm__trace_state(hpsm_call *call, hpsm_trace_kind kind, const struct state *state,
                       const struct transition *transition) {
    hpsm__trace_step(call, &(hpsm_trace){.kind = kind,
                                         .state = state ? state->desc->id : 0,
                                         .transition = transition_number(transition)});
}
