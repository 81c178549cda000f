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

/** Describes a mailbox. Every field is optional. */
typedef struct hpsm_mailbox_desc {
    uint32_t capacity;      /**< Events that can wait; by default 64. */
    uint32_t payload_bytes; /**< The largest payload; by default 128. */
    /** Called by the posting thread after each post, to wake a loop that sleeps. */
    void (*wake)(void *user);
    /** Called on the machine's thread for each event that the machine did not take charge of: an
     * event that was stale, unhandled or refused, or still waiting when the mailbox was destroyed.
     * By default the chart's `on_drop` is called instead, with the chart's `user`. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    void *user;               /**< Passed to `wake` and `on_drop`. */
    hpsm_allocator allocator; /**< Used only while the mailbox is created and destroyed. */
} hpsm_mailbox_desc;

/** @cond */
HPSM_API hpsm_mailbox *hpsm_mailbox_create_sized(hpsm_machine *machine,
                                                 const hpsm_mailbox_desc *desc, size_t size,
                                                 hpsm_error *error);
/** @endcond */

/** Makes a mailbox for a machine. The machine must outlive the mailbox. `desc` may be NULL. Returns
 * NULL on failure. */
static inline hpsm_mailbox *hpsm_mailbox_create(hpsm_machine *machine,
                                                const hpsm_mailbox_desc *desc, hpsm_error *error) {
    return hpsm_mailbox_create_sized(machine, desc, sizeof *desc, error);
}

/** Drops the waiting events as #HPSM_CANCELLED, and frees the mailbox. Call it only when no other
 * thread can still post. NULL is allowed. Returns #HPSM_E_BUSY during a drain. */
HPSM_API hpsm_result hpsm_mailbox_destroy(hpsm_mailbox *mailbox);

/** Copies an event and its payload into the mailbox, from any thread, and returns #HPSM_QUEUED. A
 * delay counts from hpsm_mailbox_drain(). After #HPSM_E_QUEUE_FULL, or #HPSM_E_PAYLOAD for a
 * payload that is too large, the payload is still the sender's. */
HPSM_API hpsm_result hpsm_mailbox_post(hpsm_mailbox *mailbox, const hpsm_message *message);

/** Gives the machine the events that are waiting now; later events wait for the next drain. Call it
 * on the machine's thread.
 *
 * Returns #HPSM_E_BUSY if the mailbox is being drained already, or if the machine is in a step and
 * can queue no more. The remaining events then stay in the mailbox. If an event runs into the step
 * limit, the drain carries on, and returns #HPSM_E_STEP_LIMIT at the end.
 */
HPSM_API hpsm_result hpsm_mailbox_drain(hpsm_mailbox *mailbox);

HPSM_END_DECLS

#endif
