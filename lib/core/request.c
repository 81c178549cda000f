/* The one way in for moves and events, whether a hook or an outsider asks. */
#include "run.h"

static hpsm_result fault_of_request(const hpsm_call *call, const struct request *request) {
    const hpsm_machine *m = call->machine;
    if (call->flags & CALL_STOPPING)
        return HPSM_E_NOT_RUNNING;
    if (request->kind != REQUEST_MOVE)
        return request->id > 0 ? HPSM_OK : HPSM_E_ARGUMENT;
    if (request->op == HPSM_POP || request->op >= HPSM_START)
        return request->id == 0 ? HPSM_OK : HPSM_E_ARGUMENT;
    return hpsm__node(chart_of(m), request->id) ? HPSM_OK : HPSM_E_UNKNOWN_STATE;
}

hpsm_result hpsm__admit(hpsm_call *call, const struct request *request,
                        const hpsm_payload *payload) {
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    hpsm_result fault = fault_of_request(call, request);
    if (fault == HPSM_OK && payload && (!payload->value || !hpsm__can_carry(&payload->type)))
        fault = HPSM_E_PAYLOAD;
    return fault == HPSM_OK ? HPSM_OK : hpsm__turn_away(call, request, payload, fault);
}

void hpsm__adopt(hpsm_call *call, const struct request *request, const hpsm_payload *payload) {
    call->event = request->op ? 0 : request->id;
    if (payload)
        set_cause(call, call->event,
                  &(hpsm_payload){payload->type, hpsm__store(call_queue(call), payload, NULL)});
}

static hpsm_result enqueue(hpsm_call *call, const struct request *request,
                           const hpsm_payload *payload) {
    hpsm_result result = hpsm__admit(call, request, payload);
    if (result != HPSM_OK)
        return result;
    if (!hpsm__append(call_queue(call), request, payload, call_payload(call)))
        return hpsm__turn_away(call, request, payload, HPSM_E_QUEUE_FULL);
    call->flags |= CALL_ASKED;
    return HPSM_QUEUED;
}

static hpsm_result run_request(hpsm_call *call, const struct request *request,
                               const hpsm_payload *payload) {
    hpsm_result result = hpsm__admit(call, request, payload);
    if (result != HPSM_OK)
        return result;
    hpsm__adopt(call, request, payload);
    result = hpsm__perform(call, request);
    if (result != HPSM_OK && result != HPSM_DEFERRED)
        hpsm__refuse(call, request, result, false);
    if (result != HPSM_OK && request->op) /* No step was taken, and no guard was asked. */
        return result;
    hpsm_result rest = hpsm__settle(call);
    return rest == HPSM_OK || (result != HPSM_OK && result != HPSM_DEFERRED) ? result : rest;
}

hpsm_result hpsm__submit(hpsm_machine *m, const struct request *request,
                         const hpsm_payload *payload) {
    if (!m)
        return HPSM_E_ARGUMENT;
    if (m->flags & MACHINE_BUSY)
        return enqueue(m->call, request, payload);
    hpsm_call call;
    open_call(&call, m);
    return close_call(&call, run_request(&call, request, payload));
}

hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                              const hpsm_payload *payload) {
    if (op < HPSM_CHANGE || op > HPSM_POP_TO)
        return HPSM_E_ARGUMENT;
    return hpsm__submit(machine, &(struct request){.id = target, .op = (uint8_t)op}, payload);
}

hpsm_result hpsm_machine_close(hpsm_machine *machine, hpsm_token token,
                               const hpsm_payload *result) {
    if (machine && !token)
        return HPSM_E_STALE;
    return hpsm__submit(machine, &(struct request){.token = token, .op = HPSM_POP}, result);
}
