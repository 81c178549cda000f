#include "waiting.h"

#include "../../base/move_names.h"

hpsm_result hpsm__admit(hpsm_call *call, struct request *request, const hpsm_payload *payload) {
    if (call->flags & CALL_READ_ONLY)
        return HPSM_E_BUSY;
    hpsm_result result = HPSM_E_NOT_RUNNING;
    if (!(call->machine->flags & MACHINE_STOPPED))
        result = check_request(call->machine, request, payload);
    return result == HPSM_OK ? HPSM_OK : hpsm__refuse(call, request, payload, result);
}

void hpsm__adopt_payload(hpsm_call *call, const hpsm_payload *payload) {
    call->flags |= CALL_PAYLOAD;
    call->payload = (hpsm_payload){payload->type, call->room.bytes};
    memcpy(call->room.bytes, payload->value, payload->type.size);
}

struct queue *hpsm__call_queue(hpsm_call *call) {
    if (!(call->flags & CALL_QUEUE)) {
        call->queue = (struct queue){0, HPSM_QUEUE_ENTRIES, 0, HPSM_QUEUE_BYTES};
        call->done_raised = call->done_taken = 0;
        if (FOR_SPEED && (call->flags & CALL_LONE_MOVE)) {
            const struct request lone = {.target = call->lone_target, .op = call->lone_op};
            struct entry *entry = append(&call->queue, &lone, NULL);
            entry->done_before = 0;
            entry->asker = call->asker;
        }
        call->flags = (call->flags | CALL_QUEUE) & ~(uint32_t)CALL_LONE_MOVE;
    }
    return &call->queue;
}

static bool add_to_call(hpsm_call *call, const struct request *request,
                        const hpsm_payload *payload) {
    struct queue *queue = hpsm__call_queue(call);
    if (RARELY(!has_room(queue, payload))) {
        call->refusal.limit = has_room(queue, NULL) ? "HPSM_QUEUE_BYTES" : "HPSM_QUEUE_ENTRIES";
        return false;
    }
    call->flags |= CALL_UNSETTLED;
    append(queue, request, payload)->done_before = call->done_raised;
    return true;
}

hpsm_result hpsm__enqueue(hpsm_call *call, struct request *request, const hpsm_payload *payload) {
    hpsm_result result = hpsm__admit(call, request, payload);
    if (result == HPSM_OK && !add_to_call(call, request, payload))
        return hpsm__refuse(call, request, payload, HPSM_E_QUEUE_FULL);
    return result == HPSM_OK ? HPSM_QUEUED : result;
}

/* An action that runs after its source has exited has no activation. */
static HOT state_index running_state(const hpsm_call *call) {
    if (!RARELY(!call->slot))
        return call->slot->state;
    return call->transition->source->depth > 0 ? call->transition->source->index : 0;
}

/* A state's pop is tied to its activation, so that asking twice closes one state. */
static OUT_OF_LINE hpsm_result enqueue_move(hpsm_call *call, hpsm_op op, hpsm_id target,
                                            const hpsm_payload *payload) {
    struct request request = {.id = target, .op = (uint8_t)op};
    bool of_state = !(call->flags & CALL_TRANSITION) || call->transition->source->depth > 0;
    if (op == HPSM_POP && target == 0 && of_state) {
        if (!call->slot)
            return HPSM_E_STALE;
        request.token = token_at(call->machine, call->slot);
    }
    hpsm_result result = hpsm__enqueue(call, &request, payload);
    if (result == HPSM_QUEUED)
        call->entries[call->queue.count - 1].asker = running_state(call);
    return result;
}

hpsm_result hpsm_ask(hpsm_call *call, hpsm_op op, hpsm_id target, const hpsm_payload *payload) {
    if (RARELY(!call || !hpsm__can_ask_for(op)))
        return HPSM_E_ARGUMENT;
    const hpsm_machine *m = call->machine;
    if (!FOR_SPEED || RARELY(op == HPSM_POP || payload || (m->flags & MACHINE_STOPPED) ||
                             (call->flags & (CALL_QUEUE | CALL_LONE_MOVE | CALL_READ_ONLY))))
        return enqueue_move(call, op, target, payload);
    call->lone_target = (state_index)id_cell(&m->chart->state_ids, target)->value;
    if (RARELY(!call->lone_target))
        return enqueue_move(call, op, target, payload);
    call->lone_op = (uint8_t)op;
    call->asker = running_state(call);
    call->flags |= CALL_LONE_MOVE | CALL_UNSETTLED;
    return HPSM_QUEUED;
}

static state_index *done_at(const hpsm_machine *m, uint32_t number) {
    return (state_index *)PART(m, done) + number % m->chart->layout.done_count;
}

static struct request done_event_of(const struct state *state) {
    return (struct request){.id = state->desc->done_event, .kind = REQUEST_RAISED};
}

/* Any number of regions may finish in one step, so their done events have room of their own. With
 * no regions there is one at a time, and it is queued like any raised event. */
void hpsm__raise_done(hpsm_call *call, const struct state *state) {
    const struct request done = done_event_of(state);
    call->flags |= CALL_UNSETTLED;
    if (!done.id)
        return;
    hpsm__call_queue(call);
    if (call->done_raised - call->done_taken < call->machine->chart->layout.done_count)
        *done_at(call->machine, call->done_raised++) = state->index;
    else if (!add_to_call(call, &done, NULL))
        hpsm__drop(call, &done, NULL, HPSM_E_QUEUE_FULL);
}

bool hpsm__take_done(hpsm_call *call, const struct entry *entry) {
    const hpsm_machine *m = call->machine;
    HPSM_ASSERT(call->flags & CALL_QUEUE);
    if (call->done_taken >= (entry ? entry->done_before : call->done_raised))
        return false;
    clear_call_flags(call, CALL_PAYLOAD);
    call->request = done_event_of(&m->chart->states[*done_at(m, call->done_taken++)]);
    return true;
}

bool hpsm__can_wait(hpsm_call *call, bool delayed, const hpsm_payload *payload) {
    const hpsm_machine *m = call->machine;
    uint32_t offset = delayed ? m->chart->layout.delayed : m->chart->layout.deferred;
    const struct queue *queue = machine_part(m, offset);
    if (offset && has_room(queue, NULL)) {
        call->refusal.limit = "limits.payload_bytes";
        return has_room(queue, payload);
    }
    call->refusal.limit = delayed ? "limits.delayed" : "limits.deferred";
    return false;
}

/* Its own frame, because the payload of the running step must stay where its hooks have it. */
OUT_OF_LINE void hpsm__drop_entry(hpsm_call *call, struct queue *queue, uint32_t index,
                                  hpsm_result why) {
    struct payload_room room;
    const struct request request = entries_of(queue)[index].request;
    const hpsm_payload payload = hpsm__read_payload(queue, index, &room);
    hpsm__unqueue(call->machine, queue, index);
    hpsm__drop(call, &request, payload.value ? &payload : NULL, why);
}

static void drop_stale(hpsm_call *call, struct queue *queue) {
    for (uint32_t i = 0; queue && i < queue->count;) {
        hpsm_token token = entries_of(queue)[i].request.token;
        if (token && !hpsm__find_token(call->machine, token))
            hpsm__drop_entry(call, queue, i, HPSM_E_STALE);
        else
            i++;
    }
}

static void set_released(struct queue *deferred, bool released) {
    for (uint32_t i = 0; deferred && i < deferred->count; i++)
        entries_of(deferred)[i].released = released;
}

void hpsm__review_waiting(hpsm_call *call) {
    struct queue *deferred = deferred_of(call->machine);
    set_released(deferred, true);
    if (deferred)
        call->flags |= CALL_UNSETTLED;
    /* At once, or a state that is often entered would fill the queue with dead events. */
    drop_stale(call, delayed_of(call->machine));
}

static void drop_queued(hpsm_call *call, hpsm_result why) {
    struct queue *queue = hpsm__call_queue(call);
    for (;;) {
        if (hpsm__take_done(call, queue->count > 0 ? call->entries : NULL))
            hpsm__drop(call, &call->request, NULL, why);
        else if (queue->count > 0)
            hpsm__drop_entry(call, queue, 0, why);
        else
            break;
    }
    forget_cause(call);
}

void hpsm__drop_everything(hpsm_call *call) {
    drop_queued(call, HPSM_E_NOT_RUNNING);
    struct queue *queue;
    while ((queue = deferred_of(call->machine)) || (queue = delayed_of(call->machine)))
        hpsm__drop_entry(call, queue, 0, HPSM_E_NOT_RUNNING);
}

void hpsm__drop_unsettled(hpsm_call *call) {
    drop_queued(call, HPSM_E_STEP_LIMIT);
    set_released(deferred_of(call->machine), false);
    drop_stale(call, deferred_of(call->machine));
}
