/* Posting events with a delay, which update.c sends when they are due, and taking back events that
 * are delayed or deferred. */
#include "../machine/timers.h"
#include "step.h"
#include "waiting.h"

static struct request request_of(const hpsm_message *message) {
    return (struct request){.token = message->token, .id = message->event, .kind = REQUEST_SENT};
}

static hpsm_result delay_event(hpsm_call *call, const hpsm_message *message) {
    struct request request = request_of(message);
    hpsm_machine *m = call->machine;
    const hpsm_payload *payload = message->payload;
    hpsm_result result = hpsm__admit(call, &request, payload);
    if (result != HPSM_OK)
        return result;
    if (!(message->delay > 0 && message->delay <= MAX_SECONDS) || message->key < 0)
        return hpsm__refuse(call, &request, payload, HPSM_E_ARGUMENT);
    if (request.token && !hpsm__find_token(m, request.token))
        return hpsm__refuse(call, &request, payload, HPSM_E_STALE);
    if (!hpsm__can_wait(call, true, payload))
        return hpsm__refuse(call, &request, payload, HPSM_E_QUEUE_FULL);
    /* At least 1, so that time passes between one stop of the clocks and the next. */
    uint64_t left = message->delay < 1e-9 ? 1 : to_nanoseconds(message->delay);
    hpsm__add_delayed(m, &request, payload, left, hpsm__slack(left),
                      message->key ? message->key : message->event);
    call->flags |= CALL_UNSETTLED;
    return HPSM_QUEUED;
}

/* Runs `job` in the call that a machine is in, or else in a new one. */
typedef hpsm_result waiting_job(hpsm_call *call, const hpsm_message *message);

static OUT_OF_LINE hpsm_result in_new_call(hpsm_machine *m, waiting_job *job,
                                           const hpsm_message *message) {
    hpsm_call call;
    open_call(&call, m, GENERAL);
    return close_call(&call, job(&call, message));
}

static hpsm_result in_call(hpsm_machine *m, waiting_job *job, const hpsm_message *message) {
    return m->flags & MACHINE_BUSY ? job(m->call, message) : in_new_call(m, job, message);
}

hpsm_result hpsm_machine_post(hpsm_machine *machine, const hpsm_message *message) {
    if (!machine || !message)
        return HPSM_E_ARGUMENT;
    struct request request = request_of(message);
    if (message->delay == 0)
        return hpsm__submit(machine, &request, message->payload);
    return in_call(machine, delay_event, message);
}

static hpsm_result cancel_key(hpsm_call *call, const hpsm_message *message) {
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    struct queue *delayed = delayed_of(call->machine);
    for (uint32_t i = 0; delayed && i < delayed->count;) {
        if (delays_of(call->machine)->each[i].key == message->key)
            hpsm__drop_entry(call, delayed, i, HPSM_CANCELLED);
        else
            i++;
    }
    return HPSM_OK;
}

hpsm_result hpsm_machine_cancel(hpsm_machine *machine, hpsm_id key) {
    if (!machine || key <= 0)
        return HPSM_E_ARGUMENT;
    return in_call(machine, cancel_key, &(hpsm_message){.key = key});
}

static hpsm_result discard_matching(hpsm_call *call, const hpsm_message *message) {
    /* A guard may be judging one of these very events. */
    const uint32_t guarding = CALL_TRANSITION | CALL_NO_MOVE;
    if ((call->flags & CALL_READ_ONLY) || (call->flags & guarding) == guarding)
        return HPSM_E_BUSY;
    const hpsm_machine *m = call->machine;
    struct queue *deferred = deferred_of(m);
    for (uint32_t i = 0; deferred && i < deferred->count;) {
        if (hpsm_chart_matches(m->chart, message->event, entries_of(deferred)[i].request.id))
            hpsm__drop_entry(call, deferred, i, HPSM_CANCELLED);
        else
            i++;
    }
    return HPSM_OK;
}

hpsm_result hpsm_machine_discard(hpsm_machine *machine, hpsm_id event) {
    if (!machine || (event <= 0 && event != HPSM_ANY_EVENT))
        return HPSM_E_ARGUMENT;
    return in_call(machine, discard_matching, &(hpsm_message){.event = event});
}
