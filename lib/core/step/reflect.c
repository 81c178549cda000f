/* Looking inside charts and machines, for tools. */
#include "run.h"

#include <string.h>

const hpsm_chart_desc *hpsm_chart_describe(const hpsm_chart *chart) {
    return chart ? &chart->desc : NULL;
}

const hpsm_state_desc *hpsm_chart_state(const hpsm_chart *chart, size_t index) {
    return chart && index < chart->desc.state_count ? chart->nodes[index + 1].desc : NULL;
}

int32_t hpsm_chart_state_index(const hpsm_chart *chart, hpsm_id state) {
    const struct node *node = chart ? hpsm__node(chart, state) : NULL;
    return node ? node->index - 1 : -1;
}

const hpsm_transition_desc *hpsm_chart_transition(const hpsm_chart *chart, size_t index) {
    return chart && index < chart->desc.transition_count ? &chart->rows[index].desc : NULL;
}

const hpsm_event_desc *hpsm_chart_event(const hpsm_chart *chart, size_t index) {
    return chart && index < chart->desc.event_count ? &chart->events[index] : NULL;
}

/* Each of these reads the wait at `*index`, or takes its own count off that. */
static bool read_timer(const hpsm_machine *m, size_t *index, hpsm_wait *wait) {
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++) {
        for (const struct row *row = node_at(m, slot)->timed; row; row = row->next_timed) {
            if ((*index)-- > 0)
                continue;
            *wait = (hpsm_wait){.transition = row_number(chart_of(m), row),
                                .token = token_at(slot),
                                .seconds = seconds_left(hpsm__timer_left(m, slot, row)),
                                .frozen = !is_active(slot)};
            return true;
        }
    }
    return false;
}

static bool read_waiting(const hpsm_machine *m, uint32_t offset, size_t *index, hpsm_wait *wait) {
    const struct queue *queue = machine_part(m, offset);
    if (!offset)
        return false;
    if (*index >= queue->count) {
        *index -= queue->count;
        return false;
    }
    const struct entry *entry = &queue->entries[*index];
    *wait = (hpsm_wait){.transition = -1,
                        .event = entry->request.id,
                        .token = entry->request.token,
                        .seconds = to_seconds(entry->left),
                        .kept = offset == chart_of(m)->layout.kept};
    return true;
}

bool hpsm_machine_wait(const hpsm_machine *machine, size_t index, hpsm_wait *wait) {
    if (!machine || !wait)
        return false;
    const struct layout *layout = &chart_of(machine)->layout;
    return read_timer(machine, &index, wait) ||
           read_waiting(machine, layout->delayed, &index, wait) ||
           read_waiting(machine, layout->kept, &index, wait);
}

static bool can_keep(const hpsm_machine *m, const hpsm_payload *payload) {
    struct queue *kept = PART(m, kept);
    return chart_of(m)->layout.kept && kept->count < kept->capacity &&
           (!payload || hpsm__store(kept, payload, NULL));
}

hpsm_result hpsm_machine_probe(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload,
                               hpsm_trace_fn *on_trace, void *user) {
    if (!machine || (event <= 0 && event != HPSM_NO_EVENT))
        return HPSM_E_ARGUMENT;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (machine->count == 0)
        return HPSM_E_NOT_RUNNING;
    if (is_bad_payload(payload))
        return HPSM_E_PAYLOAD;
    const hpsm_observer listener = {.on_trace = on_trace, .user = user};
    struct selection selection;
    hpsm_call call;
    open_call(&call, machine);
    call.flags = CALL_SLOT | CALL_READ_ONLY | (on_trace ? CALL_TRACED | CALL_PROBING : 0);
    call.probe = &listener;
    if (event == HPSM_NO_EVENT)
        return close_call(&call, hpsm__select(&call, &selection, true));
    set_cause(&call, event, payload);
    hpsm_result result = hpsm__weigh_event(&call, 0, &selection);
    if (result == HPSM_DEFERRED && !can_keep(machine, payload))
        result = HPSM_E_QUEUE_FULL;
    return close_call(&call, result);
}

static void copy_bytes(hpsm_machine *to, const hpsm_machine *from, uint32_t offset, size_t size) {
    memcpy(machine_part(to, offset), machine_part(from, offset), size);
}

static void copy_queue(hpsm_machine *to, const hpsm_machine *from, uint32_t offset) {
    if (!offset)
        return;
    struct queue *copy = machine_part(to, offset);
    const struct queue *queue = machine_part(from, offset);
    copy->count = queue->count;
    for (uint32_t i = 0; i < queue->count; i++) {
        const struct entry *entry = &queue->entries[i];
        copy->entries[i] = *entry;
        memcpy(copy->bytes + entry->offset, queue->bytes + entry->offset, entry->type.size);
    }
}

hpsm_result hpsm_machine_copy(hpsm_machine *to, const hpsm_machine *from) {
    const unsigned own = MACHINE_OBSERVED | MACHINE_TRACED | MACHINE_OWNED;
    if (!to || !from || chart_of(to) != chart_of(from))
        return HPSM_E_ARGUMENT;
    if ((to->flags | from->flags) & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (to == from)
        return HPSM_OK;
    const struct layout *layout = &chart_of(from)->layout;
    uint8_t flags = (uint8_t)((to->flags & own) | (from->flags & ~own));
    to->tip = from->tip;
    to->stamp = from->stamp;
    to->flags = flags;
    copy_bytes(to, from, sizeof *to, layout->plain_size - sizeof *to);
    copy_queue(to, from, layout->kept);
    copy_queue(to, from, layout->delayed);
    memcpy(hpsm__blocks(to), hpsm__blocks(from), layout->block_bytes);
    return HPSM_OK;
}
