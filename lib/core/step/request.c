/* The one way in for moves and events, whether a hook or an outsider asks. */
#include "run.h"

static HOT hpsm_result fault_of_request(const hpsm_call *call, const struct request *request,
                                        const hpsm_payload *payload) {
    if (call->flags & CALL_STOPPING)
        return HPSM_E_NOT_RUNNING;
    if (is_bad_payload(payload))
        return HPSM_E_PAYLOAD;
    if (!request->op)
        return request->id > 0 ? HPSM_OK : HPSM_E_ARGUMENT;
    if (request->op == HPSM_POP || request->op >= HPSM_START)
        return request->id == 0 ? HPSM_OK : HPSM_E_ARGUMENT;
    return find_node(chart_of(call->machine), request->id) ? HPSM_OK : HPSM_E_UNKNOWN_STATE;
}

hpsm_result hpsm__admit(hpsm_call *call, const struct request *request,
                        const hpsm_payload *payload) {
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    hpsm_result fault = fault_of_request(call, request, payload);
    return fault == HPSM_OK ? HPSM_OK : hpsm__turn_away(call, request, payload, fault);
}

void hpsm__adopt(hpsm_call *call, const hpsm_payload *payload) {
    call->payload =
        (hpsm_payload){payload->type, memcpy(call->bytes, payload->value, payload->type.size)};
    call->flags |= CALL_PAYLOAD;
}

static OUT_OF_LINE hpsm_result enqueue(hpsm_call *call, const struct request *request,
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
    hpsm_result result = fault_of_request(call, request, payload);
    if (RARELY(result != HPSM_OK))
        return hpsm__turn_away(call, request, payload, result);
    if (payload)
        hpsm__adopt(call, payload);
    call->event = request->op ? 0 : request->id;
    result = perform(call, request);
    if (result == HPSM_OK)
        return come_to_rest(call);
    if (result == HPSM_DEFERRED)
        return come_to_rest(call) == HPSM_OK ? result : HPSM_E_STEP_LIMIT;
    hpsm__refuse(call, request, result, false);
    if (!request->op) /* As in SCXML, eventless rows are tried after any event. */
        come_to_rest(call);
    return result;
}

static OUT_OF_LINE hpsm_result run_now(hpsm_machine *m, const struct request *request,
                                       const hpsm_payload *payload) {
    hpsm_call call;
    open_call(&call, m);
    return close_call(&call, run_request(&call, request, payload));
}

hpsm_result hpsm__submit(hpsm_machine *m, const struct request *request,
                         const hpsm_payload *payload) {
    if (!m)
        return HPSM_E_ARGUMENT;
    return m->flags & MACHINE_BUSY ? enqueue(m->call, request, payload)
                                   : run_now(m, request, payload);
}

hpsm_result hpsm_machine_close(hpsm_machine *machine, hpsm_token token,
                               const hpsm_payload *result) {
    if (machine && !token)
        return HPSM_E_STALE;
    return hpsm__submit(machine, &(struct request){.token = token, .op = HPSM_POP}, result);
}
