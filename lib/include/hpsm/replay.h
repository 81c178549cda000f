/** @file
 * Recording all that a program gets from outside, and playing it back.
 *
 * Machines read no clock and no device, so a program that takes the same seed, frame times and
 * inputs in the same order makes the same moves. Record each time and input on the thread that
 * drives the machines, just before acting on it. One thread uses a recorder or a replay at a time.
 */
#ifndef HPSM_REPLAY_H
#define HPSM_REPLAY_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_INPUT_BYTES (1 << 20)       /**< The most data in one input. */
#define HPSM_MAX_RECORDING_BYTES (256 << 20) /**< The longest recording. */

/** Writes a recording. */
typedef struct hpsm_recorder hpsm_recorder;

/** Reads a recording. */
typedef struct hpsm_replay hpsm_replay;

/** Options for a recorder or a replay. NULL stands for all zero. */
typedef struct hpsm_recording_desc {
    /** Names the program and the version of its inputs, in at most 255 bytes. A replay that sets
     * it refuses another program's recording with #HPSM_E_MISMATCH. */
    const char *program;
    uint64_t seed;            /**< For a recorder: the seed of the program's random numbers. */
    hpsm_allocator allocator; /**< Where memory comes from. */
    uint64_t reserved[4];     /**< For the library. */
} hpsm_recording_desc;

/** Starts a recording in a file, which is replaced. Returns NULL on an error. */
HPSM_API hpsm_recorder *hpsm_recorder_open(const char *path, const hpsm_recording_desc *desc,
                                           hpsm_error *error);

/** Records that `dt` seconds pass. Every entry, whether a frame or an input, has left the process
 * before its call returns, so a crash cannot lose it. After one entry has failed, the recorder
 * refuses all later entries. */
HPSM_API hpsm_result hpsm_recorder_frame(hpsm_recorder *recorder, double dt);

/** Records an input. The program chooses what `source`, `event` and the bytes mean. Pointers and
 * tokens do not carry over to another run. */
HPSM_API hpsm_result hpsm_recorder_input(hpsm_recorder *recorder, uint32_t source, hpsm_id event,
                                         const void *data, size_t size);

/** An #hpsm_move_fn whose `user` is a recorder. It records the move, for a replay to check. */
HPSM_API void hpsm_recorder_observe(const hpsm_move *move, void *recorder);

/** Marks the recording as complete and frees the recorder. If an entry failed, returns the first
 * such error, and the file reads as cut short before that entry. NULL is allowed. */
HPSM_API hpsm_result hpsm_recorder_close(hpsm_recorder *recorder, hpsm_error *error);

/** What a recording holds. */
typedef struct hpsm_recording_info {
    const char *program; /**< The program that made it, or "". */
    uint64_t seed;       /**< Its seed. */
    uint64_t frames;     /**< How many frames it has. */
    double seconds;      /**< The sum of their times. */
    bool cut_short;      /**< It was never closed, as after a crash. It plays up to the cut. */
} hpsm_recording_info;

/** The kinds of entry. */
typedef enum hpsm_entry_kind {
    HPSM_ENTRY_FRAME = 1, /**< From hpsm_recorder_frame(). */
    HPSM_ENTRY_INPUT      /**< From hpsm_recorder_input(). */
} hpsm_entry_kind;

/** One recorded frame or input. */
typedef struct hpsm_entry {
    hpsm_entry_kind kind; /**< Which of the fields below are set. */
    double dt;            /**< A frame's seconds, exactly as recorded. */
    uint32_t source;      /**< An input's source. */
    hpsm_id event;        /**< An input's event. */
    /** An input's bytes, or NULL. Aligned for any type, and valid until the next entry is read. */
    const void *data;
    size_t size;          /**< The size of `data`. Check it before you read the bytes. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_entry;

/** Reads a recording and checks all of it. Returns NULL if the recording is damaged, is of a later
 * version, or is another program's. A recording that is only cut short can be opened. */
HPSM_API hpsm_replay *hpsm_replay_open(const char *path, const hpsm_recording_desc *desc,
                                       hpsm_error *error);

/** As hpsm_replay_open(), from bytes, which are copied. */
HPSM_API hpsm_replay *hpsm_replay_open_buffer(const void *bytes, size_t size,
                                              const hpsm_recording_desc *desc, hpsm_error *error);

/** What the recording holds, valid until the replay is closed; NULL for NULL. */
HPSM_API const hpsm_recording_info *hpsm_replay_info(const hpsm_replay *replay);

/** Reads the next frame or input, in the order recorded; false after the last. */
HPSM_API bool hpsm_replay_next(hpsm_replay *replay, hpsm_entry *entry);

/** An #hpsm_move_fn whose `user` is a replay. It compares the move with the next one recorded.
 * Subscribe it wherever hpsm_recorder_observe() was. */
HPSM_API void hpsm_replay_observe(const hpsm_move *move, void *user);

/** Frees the replay. NULL is allowed. Returns #HPSM_E_MISMATCH if an observed move differed from
 * the recorded move, or if a recorded move was not made in the part that was played. The error
 * names the frame and the move. */
HPSM_API hpsm_result hpsm_replay_close(hpsm_replay *replay, hpsm_error *error);

HPSM_END_DECLS

#endif
