/* Requests that wait their turn, in order, with a copy of each one's payload. */
#ifndef HPSM_CORE_QUEUE_H
#define HPSM_CORE_QUEUE_H

#include "../chart/common.h"

/* In the order in which a machine takes them. */
enum request_kind { REQUEST_MOVE, REQUEST_RAISED, REQUEST_SENT };

/* A move or an event. */
struct request {
    hpsm_token token; /* The activation that a pop closes, or an event is tied to; or 0. */
    hpsm_id id;       /* The target, or the event. */
    uint8_t kind;
    uint8_t op; /* 0 for an event. */
};

struct entry {
    struct request request;
    hpsm_type type;
    uint64_t left;  /* Of a delayed event: nanoseconds to go, */
    uint32_t slack; /* how many of those the end of an update may skip, */
    hpsm_id key;    /* and what cancels it. */
    uint32_t offset;
    bool released; /* Of a kept event: a move has happened since it was last offered. */
};

struct queue {
    struct entry *entries;
    unsigned char *bytes;
    uint32_t count, capacity, byte_capacity;
};

/* Finds room for a value among the queue's bytes, and copies it there; NULL if there is none.
 * Values never move, and `in_use` is one that must survive although no entry holds it. */
const void *hpsm__store(struct queue *queue, const hpsm_payload *payload,
                        const hpsm_payload *in_use);
/* Adds an entry at the end; NULL if the queue is full. */
struct entry *hpsm__append(struct queue *queue, const struct request *request,
                           const hpsm_payload *payload, const hpsm_payload *in_use);
/* Takes an entry out. Its payload stays readable until the next value is stored. */
void hpsm__unqueue(struct queue *queue, struct entry *entry);

/* An entry's payload, whose value is NULL if it has none. */
static inline hpsm_payload entry_payload(const struct queue *queue, const struct entry *entry) {
    return (hpsm_payload){entry->type, entry->type.name ? queue->bytes + entry->offset : NULL};
}

#endif
