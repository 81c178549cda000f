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
    /** Saves an activation's data block. Without this, or if it returns 0, the block is restored as
     * zeros. */
    size_t (*save_data)(void *user, hpsm_id state, const void *data, void *bytes, size_t room);
    /** Loads saved data into a zeroed block. Without this, a snapshot that holds data is
     * refused. */
    bool (*load_data)(void *user, hpsm_id state, const void *bytes, size_t size, void *data);
    /** Saves a waiting event's payload. Without this, a machine that holds such a payload cannot be
     * saved. */
    size_t (*save_payload)(void *user, hpsm_id event, const hpsm_payload *payload, void *bytes,
                           size_t room);
    /** Loads a payload: sets `*type`, to the same type in both calls, and loads a value of that
     * type. */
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

/** Restores a machine from a snapshot. The machine must be at rest, and `size` is what
 * hpsm_machine_save() returned.
 *
 * hpsm checks the whole snapshot first, so a refused snapshot leaves the machine as it was. Then a
 * running machine is stopped, the activations come back with new tokens, and their `on_restore`
 * hooks run, outermost first. No `on_enter` runs, except for regions and children that were added
 * to the chart after the save, and that the machine must be in.
 *
 * If the chart has been edited, hpsm matches each saved timer to the transition that it belonged
 * to. The snapshot is refused if the match is in doubt and would make a difference, or if the chart
 * no longer has a delayed event's key. The error then names the timer or the key.
 */
HPSM_API hpsm_result hpsm_machine_restore(hpsm_machine *machine, const void *snapshot, size_t size,
                                          const hpsm_codec *codec, hpsm_error *error);

HPSM_END_DECLS

#endif
