/** @file
 * A bounded queue through which any thread can post events to a machine.
 *
 * Posting takes no lock and does not allocate. Events arrive in the order they were posted.
 */
#ifndef HPSM_MAILBOX_H
#define HPSM_MAILBOX_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_MAILBOX_CAPACITY 1048576 /**< The most events that a mailbox can hold. */
#define HPSM_MAX_MAILBOX_PAYLOAD 1024     /**< The most that `payload_bytes` can be. */

/** A queue of events for one machine. */
typedef struct hpsm_mailbox hpsm_mailbox;

/** A mailbox. Every field is optional. */
typedef struct hpsm_mailbox_desc {
    uint32_t capacity;      /**< Events that can wait; by default 64. */
    uint32_t payload_bytes; /**< The largest payload; by default 128. */
    /** Called by the posting thread after each post, to wake a loop that sleeps. */
    void (*wake)(void *user);
    /** Hears, on the machine's thread, of each event that the machine did not take charge of: one
     * that was stale, unhandled or refused, or still waiting when the mailbox was destroyed. By
     * default the `on_drop` of the machine's chart does, with that chart's `user`. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    void *user;               /**< Passed to those two. */
    hpsm_allocator allocator; /**< Used only while the mailbox is created and destroyed. */
} hpsm_mailbox_desc;

/** @cond */
HPSM_API hpsm_mailbox *hpsm_mailbox_create_sized(hpsm_machine *machine,
                                                 const hpsm_mailbox_desc *desc, size_t size,
                                                 hpsm_error *error);
/** @endcond */

/** Makes a mailbox for a machine, which must outlive it. `desc` may be NULL. Returns NULL on
 * failure. */
static inline hpsm_mailbox *hpsm_mailbox_create(hpsm_machine *machine,
                                                const hpsm_mailbox_desc *desc, hpsm_error *error) {
    return hpsm_mailbox_create_sized(machine, desc, sizeof *desc, error);
}

/** Drops what waits as #HPSM_CANCELLED and frees the mailbox, once no other thread can post to it.
 * NULL is allowed. #HPSM_E_BUSY while it is being drained. */
HPSM_API hpsm_result hpsm_mailbox_destroy(hpsm_mailbox *mailbox);

/** Copies an event with its payload, from any thread, and returns #HPSM_QUEUED. A delay counts from
 * the drain. After #HPSM_E_QUEUE_FULL, or #HPSM_E_PAYLOAD for one that is too large, the payload is
 * still the sender's. */
HPSM_API hpsm_result hpsm_mailbox_post(hpsm_mailbox *mailbox, const hpsm_message *message);

/** On the machine's thread, gives it the events that wait now; later ones wait for the next drain.
 * #HPSM_E_BUSY if the mailbox is being drained already, or if the machine is mid-step and can take
 * no more: the rest then stay in the mailbox. #HPSM_E_STEP_LIMIT is passed on at the end. */
HPSM_API hpsm_result hpsm_mailbox_drain(hpsm_mailbox *mailbox);

HPSM_END_DECLS

#endif
