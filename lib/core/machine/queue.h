/* Requests that wait their turn, in order, with a copy of each one's payload.
 *
 * The payloads lie end to end with no padding, so all the room that is free can be used. That
 * leaves them unaligned, and they shift as entries leave: one is copied out before anyone reads it.
 */
#ifndef HPSM_CORE_QUEUE_H
#define HPSM_CORE_QUEUE_H

#include "slots.h"

/* Room for any one payload's value. */
struct payload_room {
    _Alignas(hpsm__max_align) unsigned char bytes[HPSM_QUEUE_BYTES];
};

static inline struct entry *entries_of(struct queue *queue) {
    return (struct entry *)(queue + 1);
}

static inline unsigned char *values_of(struct queue *queue) {
    return (unsigned char *)(entries_of(queue) + queue->capacity);
}

static inline bool has_room(const struct queue *queue, const hpsm_payload *payload) {
    return queue->count < queue->capacity &&
           (!payload || payload->type.size <= queue->byte_capacity - queue->bytes);
}

/* Adds an entry at the end of a queue that has room for it. */
static HOT struct entry *append(struct queue *queue, const struct request *request,
                                const hpsm_payload *payload) {
    HPSM_ASSERT(has_room(queue, payload));
    struct entry *entry = &entries_of(queue)[queue->count++];
    entry->request = *request;
    entry->type_name = NULL;
    entry->asker = 0;
    entry->offset = queue->bytes;
    if (payload) {
        entry->type_name = payload->type.name;
        entry->align = (uint16_t)payload->type.align;
        queue->bytes += payload->type.size;
        memcpy(values_of(queue) + entry->offset, payload->value, payload->type.size);
    }
    return entry;
}

/* An entry's payload, with its value copied to `room`. The value is NULL if it has none. */
hpsm_payload hpsm__read_payload(struct queue *queue, uint32_t index, struct payload_room *room);
/* Takes an entry out of any queue of the machine, or of its call. */
void hpsm__unqueue(hpsm_machine *m, struct queue *queue, uint32_t index);

static inline struct queue *waiting_queue(const hpsm_machine *m, uint32_t offset) {
    struct queue *queue = machine_part(m, offset);
    return (m->flags & MACHINE_WAITING) && offset && queue->count > 0 ? queue : NULL;
}

/* Each gives a machine's queue, or NULL if it is empty. */
static inline struct queue *deferred_of(const hpsm_machine *m) {
    return waiting_queue(m, m->chart->layout.deferred);
}

static inline struct queue *delayed_of(const hpsm_machine *m) {
    return waiting_queue(m, m->chart->layout.delayed);
}

/* Each adds to a queue that has room. A delayed event is due in `left` nanoseconds. */
void hpsm__add_deferred(hpsm_machine *m, const struct request *request,
                        const hpsm_payload *payload);
void hpsm__add_delayed(hpsm_machine *m, const struct request *request, const hpsm_payload *payload,
                       uint64_t left, uint32_t slack, hpsm_id key);

static SHARED struct delays *delays_of(const hpsm_machine *m) {
    return PART(m, delays);
}

/* Nanoseconds until the delayed event at `index` is due. */
static inline uint64_t delay_left(const struct delays *delays, uint32_t index) {
    return delays->each[index].due - delays->clock;
}

#endif
