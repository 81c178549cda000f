/* Posting events with a delay, and cancelling them. clock.c sends them when they are due. */
#include "run.h"

static struct request request_of(const hpsm_message *message) {
    return (struct request){.token = message->token, .id = message->event, .kind = REQUEST_SENT};
}

static hpsm_result delay_event(hpsm_call *call, const hpsm_message *message) {
    const struct request request = request_of(message);
    hpsm_machine *m = call->machine;
    const hpsm_payload *payload = message->payload;
    hpsm_result result = hpsm__admit(call, &request, payload);
    if (result != HPSM_OK)
        return result;
    if (!(message->delay > 0 && message->delay <= MAX_SECONDS) || message->key < 0)
        return hpsm__turn_away(call, &request, payload, HPSM_E_ARGUMENT);
    if (request.token && !hpsm__find_token(m, request.token))
        return hpsm__turn_away(call, &request, payload, HPSM_E_STALE);
    struct entry *entry = chart_of(m)->layout.delayed ? hpsm__append(PART(m, delayed), &request,
                                                                     payload, call_payload(call))
                                                      : NULL;
    if (!entry)
        return hpsm__turn_away(call, &request, payload, HPSM_E_QUEUE_FULL);
    /* At least 1, so that time passes between one stop of the clocks and the next. */
    entry->left = message->delay < 1e-9 ? 1 : to_nanoseconds(message->delay);
    entry->slack = hpsm__slack(entry->left);
    entry->key = message->key ? message->key : message->event;
    hpsm__note_waiting(m);
    call->flags |= CALL_ASKED;
    return HPSM_QUEUED;
}

/* Runs `job` in the call that a machine is in, or else in a new one. */
typedef hpsm_result waiting_job(hpsm_call *call, const hpsm_message *message);

static OUT_OF_LINE hpsm_result in_new_call(hpsm_machine *m, waiting_job *job,
                                           const hpsm_message *message) {
    hpsm_call call;
    open_call(&call, m);
    return close_call(&call, job(&call, message));
}

static hpsm_result in_call(hpsm_machine *m, waiting_job *job, const hpsm_message *message) {
    return m->flags & MACHINE_BUSY ? job(m->call, message) : in_new_call(m, job, message);
}

hpsm_result hpsm_machine_post(hpsm_machine *machine, const hpsm_message *message) {
    if (!machine || !message)
        return HPSM_E_ARGUMENT;
    struct request request = request_of(message);
    return message->delay == 0 ? hpsm__submit(machine, &request, message->payload)
                               : in_call(machine, delay_event, message);
}

static hpsm_result cancel_key(hpsm_call *call, const hpsm_message *message) {
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    struct queue *delayed = PART(call->machine, delayed);
    for (uint32_t i = 0; (call->machine->flags & MACHINE_DELAYING) && i < delayed->count;) {
        if (delayed->entries[i].key == message->key)
            hpsm__drop_entry(call, delayed, &delayed->entries[i], HPSM_CANCELLED);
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
