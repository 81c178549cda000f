/* A ring of letters with many senders and one receiver. A sender first reserves room, so that the
 * place it then draws is known to be empty, and marks its letter ready once it is written. */
#include <hpsm/mailbox.h>

#include "../base/atomic.h"
#include "kit.h"

typedef struct mailbox_letter {
    hpsm__atomic ready;
    hpsm_message message;
    hpsm_payload payload;
} mailbox_letter;

struct hpsm_mailbox {
    hpsm_mailbox_desc desc;
    hpsm_machine *machine;
    unsigned char *ring; /* Each letter is followed by the room for its payload. */
    size_t stride;
    uint32_t places; /* A power of two, so that the counters below may wrap. */
    hpsm__atomic reserved;
    hpsm__atomic tail;
    uint32_t head;
    bool draining;
};

static mailbox_letter *mailbox_letter_at(const hpsm_mailbox *mailbox, uint32_t position) {
    return (mailbox_letter *)(void *)(mailbox->ring +
                                      (position & (mailbox->places - 1)) * mailbox->stride);
}

static bool mailbox_complete_desc(hpsm_mailbox_desc *desc, hpsm_error *error) {
    if (desc->capacity > HPSM_MAX_MAILBOX_CAPACITY)
        return hpsm__refuse_named(error, HPSM_E_LIMIT, "mailbox",
                                  "capacity is over HPSM_MAX_MAILBOX_CAPACITY");
    if (desc->payload_bytes > HPSM_MAX_MAILBOX_PAYLOAD)
        return hpsm__refuse_named(error, HPSM_E_LIMIT, "mailbox",
                                  "payload_bytes is over HPSM_MAX_MAILBOX_PAYLOAD: post a pointer");
    if (!desc->capacity)
        desc->capacity = 64;
    if (!desc->payload_bytes)
        desc->payload_bytes = 128;
    return true;
}

hpsm_mailbox *hpsm_mailbox_create_sized(hpsm_machine *machine, const hpsm_mailbox_desc *desc,
                                        size_t size, hpsm_error *error) {
    hpsm_mailbox_desc ours;
    if (!machine) {
        hpsm__refuse_named(error, HPSM_E_ARGUMENT, "mailbox", "its machine is NULL");
        return NULL;
    }
    if (!hpsm__kit_read(&ours, sizeof ours, desc, size, "mailbox", error) ||
        !mailbox_complete_desc(&ours, error))
        return NULL;

    uint32_t places = 1;
    while (places < ours.capacity)
        places *= 2;
    size_t header = hpsm__kit_aligned(sizeof(hpsm_mailbox));
    size_t stride =
        hpsm__kit_aligned(sizeof(mailbox_letter)) + hpsm__kit_aligned(ours.payload_bytes);
    hpsm_mailbox *mailbox =
        hpsm__allocate_object(&ours.allocator, header + places * stride, "mailbox", error);
    if (!mailbox)
        return NULL;
    *mailbox = (hpsm_mailbox){.desc = ours,
                              .machine = machine,
                              .ring = (unsigned char *)mailbox + header,
                              .stride = stride,
                              .places = places};
    return mailbox;
}

static bool mailbox_reserve(hpsm_mailbox *mailbox) {
    uint32_t reserved = hpsm__atomic_load(&mailbox->reserved);
    while (reserved < mailbox->desc.capacity)
        if (hpsm__atomic_replace(&mailbox->reserved, &reserved, reserved + 1))
            return true;
    return false;
}

hpsm_result hpsm_mailbox_post(hpsm_mailbox *mailbox, const hpsm_message *message) {
    if (!mailbox || !message || message->event <= 0)
        return HPSM_E_ARGUMENT;
    if (!hpsm__kit_payload_fits(message->payload, mailbox->desc.payload_bytes))
        return HPSM_E_PAYLOAD;
    if (!mailbox_reserve(mailbox))
        return HPSM_E_QUEUE_FULL;

    mailbox_letter *letter = mailbox_letter_at(mailbox, hpsm__atomic_add(&mailbox->tail, 1));
    void *room = (unsigned char *)letter + hpsm__kit_aligned(sizeof *letter);
    letter->message = *message;
    letter->payload = hpsm__kit_keep_payload(message->payload, room);
    letter->message.payload = message->payload ? &letter->payload : NULL;
    /* The receiver may destroy the mailbox as soon as it has the last letter that it expects. */
    hpsm_mailbox_desc desc = mailbox->desc;
    hpsm__atomic_store(&letter->ready, true);
    if (desc.wake)
        desc.wake(desc.user);
    return HPSM_QUEUED;
}

/* NULL while the sender that drew the first place is still writing, which keeps the order. That
 * sender's `wake` is yet to come, so nothing behind it is slept on. */
static const hpsm_message *mailbox_first(const hpsm_mailbox *mailbox) {
    mailbox_letter *letter = mailbox_letter_at(mailbox, mailbox->head);
    return hpsm__atomic_load(&letter->ready) ? &letter->message : NULL;
}

static void mailbox_remove_first(hpsm_mailbox *mailbox) {
    hpsm__atomic_store(&mailbox_letter_at(mailbox, mailbox->head++)->ready, false);
    hpsm__atomic_subtract(&mailbox->reserved, 1);
}

static void mailbox_drop(const hpsm_mailbox *mailbox, const hpsm_message *message,
                         hpsm_result why) {
    const hpsm_chart_desc *chart = hpsm_chart_describe(hpsm_machine_chart(mailbox->machine));
    hpsm_drop drop = {.machine = mailbox->machine,
                      .why = why,
                      .event = message->event,
                      .payload = message->payload,
                      .message = hpsm_result_text(why)};
    if (mailbox->desc.on_drop)
        mailbox->desc.on_drop(&drop, mailbox->desc.user);
    else if (chart->on_drop)
        chart->on_drop(&drop, chart->user);
}

/* A machine at rest that has no room must drop the event: keeping it would hold back the later
 * events that could make room. One that is mid-step will have room when the step has ended. */
static bool mailbox_must_wait(hpsm_machine *machine, const hpsm_message *message,
                              hpsm_result result) {
    if (result == HPSM_E_QUEUE_FULL)
        result = hpsm_machine_probe(machine, message->event, message->payload, NULL, NULL);
    return result == HPSM_E_BUSY;
}

static hpsm_result mailbox_deliver(hpsm_mailbox *mailbox, const hpsm_message *message) {
    hpsm_result result = hpsm_machine_post(mailbox->machine, message);
    if (mailbox_must_wait(mailbox->machine, message, result))
        return HPSM_E_BUSY;
    bool taken = result == HPSM_OK || result == HPSM_QUEUED || result == HPSM_DEFERRED ||
                 result == HPSM_E_STEP_LIMIT;
    if (!taken)
        mailbox_drop(mailbox, message, result);
    mailbox_remove_first(mailbox);
    return result == HPSM_E_STEP_LIMIT ? result : HPSM_OK;
}

hpsm_result hpsm_mailbox_drain(hpsm_mailbox *mailbox) {
    if (!mailbox)
        return HPSM_E_ARGUMENT;
    if (mailbox->draining)
        return HPSM_E_BUSY;
    mailbox->draining = true;
    hpsm_result result = HPSM_OK;
    uint32_t end = hpsm__atomic_load(&mailbox->tail);
    while (mailbox->head != end && mailbox_first(mailbox) && result != HPSM_E_BUSY) {
        hpsm_result delivered = mailbox_deliver(mailbox, mailbox_first(mailbox));
        if (delivered != HPSM_OK)
            result = delivered;
    }
    mailbox->draining = false;
    return result;
}

hpsm_result hpsm_mailbox_destroy(hpsm_mailbox *mailbox) {
    if (!mailbox)
        return HPSM_OK;
    if (mailbox->draining)
        return HPSM_E_BUSY;
    mailbox->draining = true;
    mailbox->desc.capacity = 0; /* So that an `on_drop` that posts again is refused. */
    for (; mailbox_first(mailbox); mailbox_remove_first(mailbox))
        mailbox_drop(mailbox, mailbox_first(mailbox), HPSM_CANCELLED);
    hpsm__release(&mailbox->desc.allocator, mailbox);
    return HPSM_OK;
}
