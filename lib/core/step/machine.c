/* A machine's life: made, started, stopped, destroyed. */
#include "../chart/text.h"
#include "run.h"

#include <string.h>

size_t hpsm_machine_size(const hpsm_chart *chart) {
    return chart ? chart->layout.size : 0;
}

static void attach_queue(hpsm_machine *m, uint32_t offset, uint32_t capacity) {
    if (!offset)
        return;
    struct queue *queue = machine_part(m, offset);
    offset += (uint32_t)round_up(sizeof *queue, MAX_ALIGN);
    queue->entries = machine_part(m, offset);
    offset += (uint32_t)round_up(capacity * sizeof *queue->entries, MAX_ALIGN);
    queue->bytes = machine_part(m, offset);
    queue->capacity = capacity;
    queue->byte_capacity = chart_of(m)->desc.limits.payload_bytes;
}

static void free_all_copies(hpsm_machine *m) {
    struct stacks *stacks = PART(m, stacks);
    struct copy *copies = PART(m, copies);
    stacks->free_copy = 1;
    stacks->free_copies = (uint16_t)chart_of(m)->desc.limits.repeats;
    for (uint32_t i = 0; i < stacks->free_copies; i++)
        copies[i].next_free = (uint16_t)(i + 2);
}

hpsm_machine *hpsm_machine_init(void *buffer, size_t size, const hpsm_chart *chart, void *owner,
                                hpsm_error *error) {
    if (!chart) {
        hpsm__fail(error, HPSM_E_ARGUMENT, "there is no chart");
        return NULL;
    }
    if (!hpsm__check_buffer(buffer, size, chart->layout.size, error))
        return NULL;
    hpsm_machine *m = memset(buffer, 0, chart->layout.size);
    m->tip = chart->nodes;
    m->owner = owner;
    attach_queue(m, chart->layout.kept, chart->desc.limits.deferred);
    attach_queue(m, chart->layout.delayed, chart->desc.limits.delayed);
    if (chart->layout.copies)
        free_all_copies(m);
    hpsm__succeed(error);
    return m;
}

static hpsm_result run_start(hpsm_call *call, const hpsm_payload *payload) {
    hpsm_machine *m = call->machine;
    const struct node *root = chart_of(m)->nodes;
    const struct request request = {.op = HPSM_START};
    struct move move = {.op = HPSM_START, .scope = root, .targets = root->initial};
    call->flags &= ~(uint32_t)CALL_STOPPING;
    hpsm_result result = hpsm__admit(call, &request, payload);
    if (result != HPSM_OK)
        return result;
    if (payload)
        hpsm__adopt(call, payload);
    hpsm__forget_history(m);
    call->verdict.row = NULL;
    call->verdict.culprit = root->chart->requires_payloads ? hpsm__find_unpaid(call, &move) : NULL;
    if (call->verdict.culprit)
        return hpsm__refuse(call, &request, HPSM_E_PAYLOAD, false);
    m->tip = root;
    hpsm__enter(call, &move, m->slots);
    move.to = top_leaf(m, m->slots);
    hpsm__finish_step(call, &move, 1);
    return hpsm__settle(call);
}

hpsm_result hpsm_machine_start(hpsm_machine *machine, const hpsm_payload *payload) {
    if (!machine)
        return HPSM_E_ARGUMENT;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (machine->count > 0)
        return HPSM_E_RUNNING;
    hpsm_call call;
    open_call(&call, machine);
    return close_call(&call, run_start(&call, payload));
}

hpsm_result hpsm_machine_stop(hpsm_machine *machine) {
    if (machine && !hpsm_machine_is_in(machine, HPSM_ROOT))
        return HPSM_OK;
    return hpsm__submit(machine, &(struct request){.op = HPSM_STOP}, NULL);
}

hpsm_result hpsm_machine_destroy(hpsm_machine *machine) {
    if (!machine)
        return HPSM_OK;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    hpsm_machine_stop(machine);
    hpsm__unsubscribe_all(machine);
    if (machine->flags & MACHINE_OWNED) {
        union heap_prefix *prefix = (union heap_prefix *)(void *)machine - 1;
        prefix->heap.release(prefix->heap.user, prefix);
    }
    return HPSM_OK;
}
