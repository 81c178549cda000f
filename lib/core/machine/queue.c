#include "queue.h"

#include <string.h>

/* Moves `*offset` past a stored value if a new one of this type would overlap it. */
static bool skip_stored(uint64_t *offset, const hpsm_type *type, uint64_t start, uint32_t size) {
    if (start >= *offset + type->size || start + size <= *offset)
        return false;
    *offset = round_up(start + size, type->align);
    return true;
}

const void *hpsm__store(struct queue *queue, const hpsm_payload *payload,
                        const hpsm_payload *in_use) {
    const hpsm_type *type = &payload->type;
    uintptr_t pinned = in_use ? (uintptr_t)in_use->value - (uintptr_t)queue->bytes : UINTPTR_MAX;
    uint64_t offset = 0;
    for (bool moved = true; moved;) {
        moved = in_use && pinned < queue->byte_capacity &&
                skip_stored(&offset, type, pinned, in_use->type.size);
        for (uint32_t i = 0; i < queue->count; i++)
            moved |=
                skip_stored(&offset, type, queue->entries[i].offset, queue->entries[i].type.size);
    }
    if (offset + type->size > queue->byte_capacity)
        return NULL;
    return memcpy(queue->bytes + offset, payload->value, type->size);
}

struct entry *hpsm__append(struct queue *queue, const struct request *request,
                           const hpsm_payload *payload, const hpsm_payload *in_use) {
    if (queue->count == queue->capacity)
        return NULL;
    struct entry *entry = &queue->entries[queue->count];
    *entry = (struct entry){.request = *request};
    if (payload) {
        const unsigned char *copy = hpsm__store(queue, payload, in_use);
        if (!copy)
            return NULL;
        entry->type = payload->type;
        entry->offset = (uint32_t)(copy - queue->bytes);
    }
    queue->count++;
    return entry;
}

void hpsm__unqueue(struct queue *queue, struct entry *entry) {
    const struct entry *end = &queue->entries[--queue->count];
    if (entry != end)
        memmove(entry, entry + 1, (size_t)(end - entry) * sizeof *entry);
}
