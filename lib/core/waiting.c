/* Events that outlive a call: those kept for after the next move, and those delayed. */
#include "run.h"

static bool holds_entries(const hpsm_machine *m, uint32_t offset) {
    return offset && ((const struct queue *)machine_part(m, offset))->count > 0;
}

void hpsm__note_waiting(hpsm_machine *m) {
    set_machine_flag(m, MACHINE_KEEPING, holds_entries(m, chart_of(m)->layout.kept));
    set_machine_flag(m, MACHINE_DELAYING, holds_entries(m, chart_of(m)->layout.delayed));
    set_machine_flag(m, MACHINE_SURVEYED, false);
}

hpsm_result hpsm__keep(hpsm_call *call, const struct request *request) {
    hpsm_machine *m = call->machine;
    call->verdict.row = NULL;
    if (!chart_of(m)->layout.kept ||
        !hpsm__append(PART(m, kept), request, call_payload(call), NULL))
        return HPSM_E_QUEUE_FULL;
    hpsm__note_waiting(m);
    return HPSM_DEFERRED;
}

void hpsm__release_kept(hpsm_machine *m, bool released) {
    struct queue *kept = PART(m, kept);
    for (uint32_t i = 0; i < kept->count; i++)
        kept->entries[i].released = released;
}

/* Returns false if the event is kept again, in the same place. */
static bool offer_again(hpsm_call *call, struct queue *kept, struct entry *entry) {
    struct request request = entry->request;
    hpsm_payload payload = entry_payload(kept, entry);
    struct selection selection;
    entry->released = false;
    set_cause(call, request.id, &payload);
    hpsm_result result = hpsm__weigh_event(call, request.token, &selection);
    if (result == HPSM_DEFERRED)
        return false;
    hpsm__unqueue(kept, entry);
    hpsm__note_waiting(call->machine);
    if (result == HPSM_OK)
        hpsm__step(call, selection.moves, selection.count);
    else
        hpsm__refuse(call, &request, result, true);
    return true;
}

bool hpsm__offer_kept(hpsm_call *call) {

    struct queue *kept = PART(call->machine, kept);
    for (uint32_t i = 0; i < kept->count; i++)
        if (kept->entries[i].released && offer_again(call, kept, &kept->entries[i]))
            return true;
    return false;
}

static void drop_entry(hpsm_call *call, struct queue *queue, struct entry *entry, hpsm_result why) {
    struct request request = entry->request;
    hpsm_payload payload = entry_payload(queue, entry);
    hpsm__unqueue(queue, entry);
    hpsm__note_waiting(call->machine);
    hpsm__drop(call, &request, payload.value ? &payload : NULL, why);
}

void hpsm__drop_all(hpsm_call *call, struct queue *queue, hpsm_result why) {
    while (queue->count > 0)
        drop_entry(call, queue, queue->entries, why);
}

void hpsm__drop_stale(hpsm_call *call, struct queue *queue) {
    for (uint32_t i = 0; i < queue->count;) {
        hpsm_token token = queue->entries[i].request.token;
        if (token && !hpsm__find_token(call->machine, token))
            drop_entry(call, queue, &queue->entries[i], HPSM_E_STALE);
        else
            i++;
    }
}

static hpsm_result delay_event(hpsm_call *call, const struct request *request,
                               const hpsm_message *message) {
    hpsm_machine *m = call->machine;
    const hpsm_payload *payload = message->payload;
    hpsm_result result = hpsm__admit(call, request, payload);
    if (result != HPSM_OK)
        return result;
    if (!(message->delay > 0 && message->delay <= MAX_SECONDS) || message->key < 0)
        return hpsm__turn_away(call, request, payload, HPSM_E_ARGUMENT);
    if (request->token && !hpsm__find_token(m, request->token))
        return hpsm__turn_away(call, request, payload, HPSM_E_STALE);
    struct entry *entry = chart_of(m)->layout.delayed
                              ? hpsm__append(PART(m, delayed), request, payload, call_payload(call))
                              : NULL;
    if (!entry)
        return hpsm__turn_away(call, request, payload, HPSM_E_QUEUE_FULL);
    /* At least 1, so that time passes between one stop of the clocks and the next. */
    entry->left = message->delay < 1e-9 ? 1 : to_nanoseconds(message->delay);
    entry->slack = hpsm__slack(entry->left);
    entry->key = message->key ? message->key : message->event;
    hpsm__note_waiting(m);
    call->flags |= CALL_ASKED;
    return HPSM_QUEUED;
}

hpsm_result hpsm_machine_post(hpsm_machine *machine, const hpsm_message *message) {
    if (!machine || !message)
        return HPSM_E_ARGUMENT;
    struct request request = {.token = message->token, .id = message->event, .kind = REQUEST_SENT};
    if (message->delay == 0)
        return hpsm__submit(machine, &request, message->payload);
    if (machine->flags & MACHINE_BUSY)
        return delay_event(machine->call, &request, message);
    hpsm_call call;
    open_call(&call, machine);
    return close_call(&call, delay_event(&call, &request, message));
}

static hpsm_result cancel_key(hpsm_call *call, hpsm_id key) {
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    struct queue *delayed = PART(call->machine, delayed);
    for (uint32_t i = 0; (call->machine->flags & MACHINE_DELAYING) && i < delayed->count;) {
        if (delayed->entries[i].key == key)
            drop_entry(call, delayed, &delayed->entries[i], HPSM_CANCELLED);
        else
            i++;
    }
    return HPSM_OK;
}

hpsm_result hpsm_machine_cancel(hpsm_machine *machine, hpsm_id key) {
    if (!machine || key <= 0)
        return HPSM_E_ARGUMENT;
    if (machine->flags & MACHINE_BUSY)
        return cancel_key(machine->call, key);
    hpsm_call call;
    open_call(&call, machine);
    return close_call(&call, cancel_key(&call, key));
}
