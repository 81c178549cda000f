/* Events that outlive a call: keeping them for after the next move, and dropping them. */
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

void hpsm__drop_entry(hpsm_call *call, struct queue *queue, struct entry *entry, hpsm_result why) {
    struct request request = entry->request;
    hpsm_payload payload = entry_payload(queue, entry);
    hpsm__unqueue(queue, entry);
    hpsm__note_waiting(call->machine);
    hpsm__drop(call, &request, payload.value ? &payload : NULL, why);
}

void hpsm__drop_all(hpsm_call *call, struct queue *queue, hpsm_result why) {
    while (queue->count > 0)
        hpsm__drop_entry(call, queue, queue->entries, why);
}

void hpsm__drop_stale(hpsm_call *call, struct queue *queue) {
    for (uint32_t i = 0; i < queue->count;) {
        hpsm_token token = queue->entries[i].request.token;
        if (token && !hpsm__find_token(call->machine, token))
            hpsm__drop_entry(call, queue, &queue->entries[i], HPSM_E_STALE);
        else
            i++;
    }
}
