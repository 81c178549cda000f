/** @file
 * Saving a machine as bytes, and restoring it.
 *
 * A snapshot holds the stacks, history, clocks, timers, and delayed and deferred events. It refers
 * to states and events by name and does not depend on byte order or word size.
 */
#ifndef HPSM_SNAPSHOT_H
#define HPSM_SNAPSHOT_H

#include <hpsm/payload.h>
#include <hpsm/result.h>

HPSM_BEGIN_DECLS

/** Turns data blocks and payloads into bytes and back. Every callback is optional.
 *
 * A save callback returns how many bytes it needs, and writes them only if they fit in `room`. A
 * load callback returns false to refuse the snapshot. It is called twice: first with `data` or
 * `value` NULL, to check the bytes while nothing has changed, and then to load them.
 */
typedef struct hpsm_codec {
    /** Saves an activation's data block. One that is not saved, or gives 0, comes back zeroed. */
    size_t (*save_data)(void *user, hpsm_id state, const void *data, void *bytes, size_t room);
    /** Loads it into a zeroed block. Without this, a snapshot that holds data is refused. */
    bool (*load_data)(void *user, hpsm_id state, const void *bytes, size_t size, void *data);
    /** Saves a waiting event's payload. Without this, a machine that holds one cannot be saved. */
    size_t (*save_payload)(void *user, hpsm_id event, const hpsm_payload *payload, void *bytes,
                           size_t room);
    /** Sets `*type`, the same both times, and loads a value of that type. */
    bool (*load_payload)(void *user, hpsm_id event, const void *bytes, size_t size, hpsm_type *type,
                         void *value);
    void *user;        /**< Passed to all four. */
    void *reserved[3]; /**< For the library. */
} hpsm_codec;

/** Writes a snapshot of a machine at rest, and returns its size; 0 on an error. If that size is
 * more than `room`, the buffer holds no snapshot and the error is #HPSM_E_BUFFER. So to ask for
 * the size, pass no buffer and look only at what is returned. `codec` may be NULL. */
HPSM_API size_t hpsm_machine_save(const hpsm_machine *machine, void *buffer, size_t room,
                                  const hpsm_codec *codec, hpsm_error *error);

/** Puts a machine at rest where a snapshot says. `size` is the one that saving gave.
 *
 * The whole snapshot is checked first, so a refused one leaves the machine as it was. Then a
 * running machine is stopped, the activations come back with new tokens, and their `on_restore`
 * hooks run, outermost first. No `on_enter` runs, except for regions and children that the chart
 * has gained since and that the machine must be in.
 *
 * If the chart has been edited, each saved timer goes to the transition that it belonged to. When
 * that is in doubt and matters, or the chart has lost a delayed event's key, the snapshot is
 * refused with the name.
 */
HPSM_API hpsm_result hpsm_machine_restore(hpsm_machine *machine, const void *snapshot, size_t size,
                                          const hpsm_codec *codec, hpsm_error *error);

HPSM_END_DECLS

#endif
