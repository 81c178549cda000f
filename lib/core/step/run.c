/* Run to completion: what the machine does next, until nothing is left to do. */
#include "run.h"

/* How many of the last steps before the limit are watched, to name the cycle. */
enum { TRAIL_STEPS = 64 };

hpsm_result hpsm__perform_move(hpsm_call *call, const struct request *request) {
    if (request->op == HPSM_STOP) {
        hpsm__halt(call);
        return HPSM_OK;
    }
    struct move move;
    call->culprit = NULL;
    hpsm_result result = hpsm__plan_request(call, &move, request);
    call->verdict.row = NULL;
    call->verdict.culprit = call->culprit;
    if (result != HPSM_OK)
        return result;
    hpsm__step(call, &move, 1);
    if (!move.closed && call_payload(call)) /* Nothing resumed to read the result. */
        hpsm__drop(call, request, call_payload(call), HPSM_UNHANDLED);
    return HPSM_OK;
}

hpsm_result hpsm__weigh_event(hpsm_call *call, hpsm_token token, struct selection *selection) {
    const hpsm_machine *m = call->machine;
    const struct node *keeper = NULL;
    trace_state(call, HPSM_TRACE_EVENT, NULL);
    if (token) {
        const struct slot *slot = hpsm__find_token(m, token);
        call->verdict.row = NULL;
        if (!slot)
            return HPSM_E_STALE;
        keeper = is_active(slot) ? NULL : node_at(m, slot);
    }
    if (!keeper) {
        hpsm_result result = hpsm__select(call, selection, false);
        keeper = result == HPSM_OK ? NULL : hpsm__find_deferring(m, call->event);
        if (!keeper)
            return result;
    }
    trace_state(call, HPSM_TRACE_KEEP, keeper);
    return HPSM_DEFERRED;
}

hpsm_result hpsm__perform_event(hpsm_call *call, const struct request *request) {
    struct selection selection;
    hpsm_result result = hpsm__weigh_event(call, request->token, &selection);
    if (result == HPSM_OK)
        hpsm__step(call, selection.moves, selection.count);
    return result == HPSM_DEFERRED ? hpsm__keep(call, request) : result;
}

void hpsm__perform_entry(hpsm_call *call, struct queue *queue, struct entry *entry) {
    struct request request = entry->request;
    hpsm_payload payload = entry_payload(queue, entry);
    hpsm__unqueue(queue, entry);
    set_cause(call, request.op ? 0 : request.id, &payload);
    hpsm_result result = perform(call, &request);
    if (result != HPSM_OK && result != HPSM_DEFERRED)
        hpsm__refuse(call, &request, result, true);
}

static HOT bool take_queued(hpsm_call *call, enum request_kind kind) {
    for (uint32_t i = 0; (call->flags & CALL_QUEUE) && i < call->queue.count; i++) {
        if (call->entries[i].request.kind == kind) {
            hpsm__perform_entry(call, &call->queue, &call->entries[i]);
            return true;
        }
    }
    return false;
}

bool hpsm__try_eventless(hpsm_call *call, bool polling) {
    struct selection selection;
    if (!call->machine->tip->watchful)
        return false;
    set_cause(call, 0, NULL);
    if (hpsm__select(call, &selection, polling) != HPSM_OK)
        return false;
    hpsm__step(call, selection.moves, selection.count);
    return true;
}

static bool take_next_step(hpsm_call *call) {
    if (call->flags & CALL_FINISHED)
        hpsm__halt(call);
    if (call->machine->count == 0)
        return false;
    return take_queued(call, REQUEST_MOVE) || hpsm__try_eventless(call, false) ||
           take_queued(call, REQUEST_RAISED) ||
           ((call->machine->flags & MACHINE_KEEPING) && hpsm__offer_kept(call)) ||
           take_queued(call, REQUEST_SENT) ||
           ((call->flags & CALL_QUEUE) && call->queue.count > 0); /* A guard has queued it. */
}

static void add_to_trail(node_index trail[TRAIL_STATES], const struct node *state) {
    for (int i = 0; state && i < TRAIL_STATES && trail[i] != state->index; i++) {
        if (trail[i] == 0) {
            trail[i] = state->index;
            return;
        }
    }
}

static hpsm_result give_up(hpsm_call *call, const node_index trail[TRAIL_STATES]) {
    hpsm__drop_all(call, call_queue(call), HPSM_E_STEP_LIMIT);
    if (call->machine->flags & MACHINE_KEEPING) {
        hpsm__release_kept(call->machine, false);
        hpsm__drop_stale(call, PART(call->machine, kept));
    }
    hpsm__report_cycle(call, trail);
    return HPSM_E_STEP_LIMIT;
}

hpsm_result hpsm__settle(hpsm_call *call) {
    node_index trail[TRAIL_STATES] = {0};
    call->latest = NULL;
    for (uint32_t left = chart_of(call->machine)->desc.limits.steps; take_next_step(call);) {
        if (left < TRAIL_STEPS)
            add_to_trail(trail, call->latest);
        if (left > 0)
            left--;
        else if (call->machine->count > 0 && !(call->flags & CALL_FINISHED))
            return give_up(call, trail);
    }
    set_cause(call, 0, NULL);
    call->flags &= ~(uint32_t)CALL_ASKED;
    return HPSM_OK;
}

void hpsm__halt(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    const hpsm_chart *chart = chart_of(m);
    struct move stop = {.op = HPSM_STOP, .scope = chart->nodes};
    stop.from = hpsm__node(chart, hpsm_machine_state(m));
    m->tip = call->flags & CALL_FINISHED ? stop.from : chart->nodes;
    call->flags = (call->flags | CALL_STOPPING) & ~(uint32_t)CALL_FINISHED;
    set_cause(call, 0, NULL);
    hpsm__exit(call, m->slots, end_of_slots(m));
    hpsm__drop_all(call, call_queue(call), HPSM_E_NOT_RUNNING);
    if (chart->layout.kept)
        hpsm__drop_all(call, PART(m, kept), HPSM_E_NOT_RUNNING);
    if (chart->layout.delayed)
        hpsm__drop_all(call, PART(m, delayed), HPSM_E_NOT_RUNNING);
    if (m->flags & MACHINE_OBSERVED)
        hpsm__tell(call, &stop);
}
