#include "queue.h"

static uint32_t value_size(struct queue *queue, uint32_t index) {
    const struct entry *entry = &entries_of(queue)[index];
    return (index + 1 < queue->count ? entry[1].offset : queue->bytes) - entry->offset;
}

hpsm_payload hpsm__read_payload(struct queue *queue, uint32_t index, struct payload_room *room) {
    HPSM_ASSERT(index < queue->count);
    const struct entry *entry = &entries_of(queue)[index];
    if (!entry->type_name)
        return (hpsm_payload){0};
    uint32_t size = value_size(queue, index);
    memcpy(room->bytes, values_of(queue) + entry->offset, size);
    return (hpsm_payload){{entry->type_name, size, entry->align}, room->bytes};
}

static void note_waiting(hpsm_machine *m) {
    m->flags = (uint8_t)((m->flags | MACHINE_WAITING) & ~MACHINE_KNOWS_DEADLINE);
    if (!deferred_of(m) && !delayed_of(m))
        clear_machine_flags(m, MACHINE_WAITING);
}

void hpsm__unqueue(hpsm_machine *m, struct queue *queue, uint32_t index) {
    HPSM_ASSERT(index < queue->count);
    struct entry *entries = entries_of(queue);
    bool delayed = queue == delayed_of(m);
    bool waited = delayed || queue == deferred_of(m);
    uint32_t size = value_size(queue, index);
    uint32_t offset = entries[index].offset;
    queue->count--;
    queue->bytes -= size;
    if (size > 0)
        memmove(values_of(queue) + offset, values_of(queue) + offset + size, queue->bytes - offset);
    for (uint32_t i = index; i < queue->count; i++) {
        entries[i] = entries[i + 1];
        entries[i].offset -= size;
    }
    if (delayed) {
        struct delay *delay = &delays_of(m)->each[index];
        memmove(delay, delay + 1, (queue->count - index) * sizeof *delay);
    }
    if (waited)
        note_waiting(m);
}

void hpsm__add_deferred(hpsm_machine *m, const struct request *request,
                        const hpsm_payload *payload) {
    append(PART(m, deferred), request, payload)->released = false;
    note_waiting(m);
}

void hpsm__add_delayed(hpsm_machine *m, const struct request *request, const hpsm_payload *payload,
                       uint64_t left, uint32_t slack, hpsm_id key) {
    struct queue *queue = PART(m, delayed);
    struct delays *delays = delays_of(m);
    delays->each[queue->count] = (struct delay){delays->clock + left, slack, key};
    append(queue, request, payload);
    note_waiting(m);
}
