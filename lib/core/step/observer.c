/* The observer list, and telling it of moves and traces. */
#include "run.h"

/* An observer's reserved words. LATE is set if it subscribed while a move was being told. */
enum { NEXT_WORD, MACHINE_WORD, LATE_WORD };

static hpsm_observer *first_observer(const hpsm_machine *m) {
    if (!(m->flags & MACHINE_OBSERVED))
        return NULL;
    return m->flags & MACHINE_BUSY ? m->call->observers : m->observers;
}

static void set_first_observer(hpsm_machine *m, hpsm_observer *first) {
    *(m->flags & MACHINE_BUSY ? &m->call->observers : &m->observers) = first;
    set_machine_flag(m, MACHINE_OBSERVED, first != NULL);
}

/* The observer that `next` follows, or NULL if it is the first. For NULL, the last. */
static hpsm_observer *observer_before(const hpsm_machine *m, const hpsm_observer *next) {
    hpsm_observer *before = NULL;
    for (hpsm_observer *at = first_observer(m); at != next; at = at->reserved[NEXT_WORD])
        before = at;
    return before;
}

static void link_after(hpsm_machine *m, hpsm_observer *before, hpsm_observer *next) {
    if (before)
        before->reserved[NEXT_WORD] = next;
    else
        set_first_observer(m, next);
    bool traced = false;
    for (const hpsm_observer *at = first_observer(m); at; at = at->reserved[NEXT_WORD])
        traced |= at->on_trace != NULL;
    set_machine_flag(m, MACHINE_TRACED, traced);
}

hpsm_result hpsm_machine_subscribe(hpsm_machine *machine, hpsm_observer *observer) {
    if (!machine || !observer || (!observer->on_state_changed && !observer->on_trace))
        return HPSM_E_ARGUMENT;
    if (observer->reserved[MACHINE_WORD])
        return HPSM_E_DUPLICATE;
    hpsm_call *call = machine->flags & MACHINE_BUSY ? machine->call : NULL;
    observer->reserved[NEXT_WORD] = NULL;
    observer->reserved[MACHINE_WORD] = machine;
    observer->reserved[LATE_WORD] = call && (call->flags & CALL_TELLING) ? machine : NULL;
    link_after(machine, observer_before(machine, NULL), observer);
    if (call)
        call->flags |= CALL_ASKED;
    return HPSM_OK;
}

hpsm_result hpsm_machine_unsubscribe(hpsm_machine *machine, hpsm_observer *observer) {
    if (!machine || !observer)
        return HPSM_E_ARGUMENT;
    const hpsm_observer *listed = first_observer(machine);
    while (listed && listed != observer)
        listed = listed->reserved[NEXT_WORD];
    if (!listed)
        return HPSM_E_ARGUMENT;
    hpsm_observer *next = observer->reserved[NEXT_WORD];
    hpsm_call *call = machine->flags & MACHINE_BUSY ? machine->call : NULL;
    if (call && (call->flags & CALL_TELLING) && call->next_observer == observer)
        call->next_observer = next;
    if (call && (call->flags & CALL_TRACING) && call->next_tracer == observer)
        call->next_tracer = next;
    link_after(machine, observer_before(machine, observer), next);
    observer->reserved[MACHINE_WORD] = NULL;
    return HPSM_OK;
}

hpsm_machine *hpsm_observer_machine(const hpsm_observer *observer) {
    return observer ? observer->reserved[MACHINE_WORD] : NULL;
}

void hpsm__unsubscribe_all(hpsm_machine *m) {
    while (first_observer(m))
        hpsm_machine_unsubscribe(m, first_observer(m));
}

static hpsm_id id_or_none(const struct node *state) {
    return state ? state->desc->id : 0;
}

void hpsm__tell(hpsm_call *call, const struct move *move) {
    hpsm_machine *m = call->machine;
    const hpsm_move told = {.machine = m,
                            .op = (hpsm_op)move->op,
                            .from = id_or_none(move->from),
                            .to = id_or_none(move->to),
                            .scope = move->scope->desc->id,
                            .event = call->event,
                            .transition = row_number(chart_of(m), move->row),
                            .payload = call_payload(call)};
    if (call->flags & CALL_TRACED)
        hpsm__trace(call, &(hpsm_trace){.kind = HPSM_TRACE_MOVE,
                                        .state = told.to,
                                        .event = told.event,
                                        .transition = told.transition,
                                        .payload = told.payload,
                                        .move = &told});
    call->flags |= CALL_TELLING;
    for (hpsm_observer *at = first_observer(m); at; at = call->next_observer) {
        call->next_observer = at->reserved[NEXT_WORD];
        if (at->on_state_changed && !at->reserved[LATE_WORD])
            at->on_state_changed(&told, at->user);
    }
    call->flags &= ~(uint32_t)CALL_TELLING;
    if (RARELY(call->flags & CALL_ASKED))
        for (hpsm_observer *at = first_observer(m); at; at = at->reserved[NEXT_WORD])
            at->reserved[LATE_WORD] = NULL;
}

void hpsm__trace(hpsm_call *call, hpsm_trace *trace) {
    uint32_t added = (CALL_READ_ONLY | CALL_TRACING) & ~call->flags;
    trace->machine = call->machine;
    call->flags |= added;
    if (call->flags & CALL_PROBING)
        call->probe->on_trace(trace, call->probe->user);
    hpsm_observer *first = call->flags & CALL_PROBING ? NULL : first_observer(call->machine);
    for (hpsm_observer *at = first; at; at = call->next_tracer) {
        call->next_tracer = at->reserved[NEXT_WORD];
        if (at->on_trace)
            at->on_trace(trace, at->user);
    }
    call->flags &= ~added;
}

void hpsm__trace_state(hpsm_call *call, hpsm_trace_kind kind, const struct node *state,
                       const struct row *row) {
    hpsm__trace(call, &(hpsm_trace){.kind = kind,
                                    .state = id_or_none(state),
                                    .event = call->event,
                                    .transition = row_number(chart_of(call->machine), row),
                                    .payload = call_payload(call)});
}
