/* What a hook can read and ask for. */
#include "run.h"

static struct slot *activation_of(const hpsm_call *call) {
    if (!call)
        return NULL;
    if (call->flags & CALL_SLOT)
        return call->slot;
    /* The shortcut runs an action only in a chain of slots, one for each depth. */
    hpsm_machine *m = call->machine;
    unsigned depth = call->flags & CALL_ROW ? call->row->source->depth : m->count;
    return depth > 0 && depth <= m->count ? &m->slots[depth - 1] : NULL;
}

static const hpsm_state_desc *state_of(const hpsm_call *call) {
    if (call->flags & CALL_ROW)
        return call->row->source->desc;
    if (call->flags & CALL_HISTORY)
        return call->history->desc;
    return node_at(call->machine, activation_of(call))->desc;
}

void *hpsm_owner(const hpsm_call *call) {
    return call ? call->machine->owner : NULL;
}

const hpsm_machine *hpsm_machine_of(const hpsm_call *call) {
    return call ? call->machine : NULL;
}

hpsm_id hpsm_state(const hpsm_call *call) {
    return call ? state_of(call)->id : 0;
}

void *hpsm_user(const hpsm_call *call) {
    if (!call)
        return NULL;
    return call->flags & CALL_ROW ? call->row->desc.user : state_of(call)->user;
}

int32_t hpsm_transition(const hpsm_call *call) {
    return call && (call->flags & CALL_ROW) ? row_number(chart_of(call->machine), call->row) : -1;
}

void *hpsm_data(const hpsm_call *call) {
    const struct slot *slot = activation_of(call);
    return slot ? hpsm__data(call->machine, slot) : NULL;
}

hpsm_token hpsm_token_of(const hpsm_call *call) {
    const struct slot *slot = activation_of(call);
    return slot ? token_at(slot) : 0;
}

double hpsm_time(const hpsm_call *call) {
    const struct slot *slot = activation_of(call);
    return slot ? to_seconds(slot->clock) : 0;
}

double hpsm_dt(const hpsm_call *call) {
    return call && (call->flags & CALL_DT) ? call->dt : 0;
}

hpsm_id hpsm_event(const hpsm_call *call) {
    return call ? call->event : 0;
}

const hpsm_payload *hpsm_payload_of(const hpsm_call *call) {
    return call ? call_payload(call) : NULL;
}

hpsm_id hpsm_closed(const hpsm_call *call, hpsm_op *how) {
    bool resuming = call && (call->flags & CALL_RESUMING);
    if (how)
        *how = resuming ? call->closed_by : (hpsm_op)0;
    return resuming ? call->closed->desc->id : 0;
}

static hpsm_machine *driven_by(const hpsm_call *call) {
    return call ? call->machine : NULL;
}

hpsm_result hpsm_ask(hpsm_call *call, hpsm_op op, hpsm_id target, const hpsm_payload *payload) {
    if (op == HPSM_POP && target == 0 && hpsm_state(call) > 0)
        return hpsm_machine_close(call->machine, hpsm_token_of(call), payload);
    return hpsm_machine_move(driven_by(call), op, target, payload);
}

hpsm_result hpsm_send(hpsm_call *call, hpsm_id event, const hpsm_payload *payload) {
    return hpsm_machine_send(driven_by(call), event, payload);
}

hpsm_result hpsm_raise(hpsm_call *call, hpsm_id event, const hpsm_payload *payload) {
    const struct request request = {.id = event, .kind = REQUEST_RAISED};
    return hpsm__submit(driven_by(call), &request, payload);
}

hpsm_result hpsm_post(hpsm_call *call, const hpsm_message *message) {
    if (!message)
        return HPSM_E_ARGUMENT;
    hpsm_message tied = *message;
    if (tied.delay > 0 && !tied.token && !tied.outlives)
        tied.token = hpsm_token_of(call);
    return hpsm_machine_post(driven_by(call), &tied);
}

hpsm_result hpsm_cancel(hpsm_call *call, hpsm_id key) {
    return hpsm_machine_cancel(driven_by(call), key);
}

hpsm_result hpsm_restart_clock(hpsm_call *call) {
    struct slot *slot = activation_of(call);
    if (!slot)
        return call ? HPSM_E_STALE : HPSM_E_ARGUMENT;
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    hpsm__restart_clock(call->machine, slot);
    return HPSM_OK;
}
