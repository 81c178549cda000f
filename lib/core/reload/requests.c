/* The events and moves that wait, in the new chart's terms. One that has no place there is dropped
 * while the machine still has the old chart, which can name it. */
#include "../snapshot/wire.h"
#include "../step/waiting.h"
#include "reload.h"

/* 0 if the new chart has lost it. */
static hpsm_id new_event(const struct reload *r, hpsm_id old) {
    struct event_label label;
    const char *name = hpsm__event_label(r->live->chart, old, &label);
    const unsigned char *bytes = (const unsigned char *)name;
    return hpsm__event_called(r->draft->chart,
                              (struct wire_reader){bytes, bytes + strlen(name), false});
}

static state_index new_state(const struct reload *r, state_index old) {
    const struct state *state = namesake(r, state_of(r->live, old));
    return state ? state->index : 0;
}

/* Gives the reason if it cannot, and then leaves the request as it was. */
static hpsm_result translate(const struct reload *r, struct request *request) {
    if (!request->op) {
        hpsm_id event = new_event(r, request->id);
        if (!event)
            return HPSM_E_UNKNOWN_EVENT;
        request->id = event;
    } else if (request->target) {
        state_index target = new_state(r, request->target);
        if (!target)
            return HPSM_E_UNKNOWN_STATE;
        request->target = target;
    }
    return HPSM_OK;
}

static hpsm_result draft_event(const struct reload *r, hpsm_call *call, struct queue *queue,
                               uint32_t index) {
    bool delayed = queue == delayed_of(r->live);
    struct request request = entries_of(queue)[index].request;
    struct payload_room room;
    const hpsm_payload read = hpsm__read_payload(queue, index, &room);
    const hpsm_payload *payload = read.value ? &read : NULL;
    if (request.token && !hpsm__find_token(r->draft, request.token))
        return HPSM_E_STALE;
    hpsm_result result = translate(r, &request);
    if (result != HPSM_OK)
        return result;
    if (!hpsm__can_wait(r->draft_call, delayed, payload)) {
        call->refusal.limit = r->draft_call->refusal.limit;
        return HPSM_E_QUEUE_FULL;
    }
    if (!delayed) {
        hpsm__add_deferred(r->draft, &request, payload);
        return HPSM_OK;
    }
    const struct delays *delays = delays_of(r->live);
    hpsm_id key = new_event(r, delays->each[index].key);
    hpsm__add_delayed(r->draft, &request, payload, delay_left(delays, index),
                      delays->each[index].slack, key ? key : request.id);
    return HPSM_OK;
}

static void draft_queue(const struct reload *r, hpsm_call *call, struct queue *queue) {
    for (uint32_t i = 0; queue && i < queue->count;) {
        hpsm_result result = draft_event(r, call, queue, i);
        if (result == HPSM_OK)
            i++;
        else
            hpsm__drop_entry(call, queue, i, result);
    }
}

void hpsm__draft_requests(const struct reload *r, hpsm_call *call) {
    draft_queue(r, call, delayed_of(r->live));
    draft_queue(r, call, deferred_of(r->live));
    struct queue *asked = hpsm__call_queue(call);
    for (uint32_t i = 0; i < asked->count;) {
        struct entry *entry = &entries_of(asked)[i];
        hpsm_result result = translate(r, &entry->request);
        if (result != HPSM_OK) {
            hpsm__drop_entry(call, asked, i, result);
            continue;
        }
        if (entry->request.op)
            entry->asker = new_state(r, entry->asker);
        i++;
    }
}
