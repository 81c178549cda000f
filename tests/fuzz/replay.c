/* Any bytes either are refused with a message, or play exactly what their summary promises. */
#include "fuzz.h"

#include <hpsm/replay.h>
#include <stdlib.h>
#include <string.h>

enum { PREAMBLE = 16, HEAD = 8, CHECK = 4 };

static void play(const uint8_t *data, size_t size) {
    hpsm_error error;
    hpsm_replay *replay = hpsm_replay_open_buffer(data, size, NULL, &error);
    if (!replay) {
        require(error.code < 0 && error.message[0]);
        return;
    }
    const hpsm_recording_info *info = hpsm_replay_info(replay);
    uint64_t frames = 0;
    size_t bytes = strlen(info->program);
    for (hpsm_entry entry; hpsm_replay_next(replay, &entry);) {
        require(entry.dt >= 0 && !entry.data == !entry.size);
        frames += entry.kind == HPSM_ENTRY_FRAME;
        bytes += entry.size;
    }
    require(frames == info->frames && bytes < size);
    hpsm_result result = hpsm_replay_close(replay, &error);
    require(result == HPSM_OK || (result == HPSM_E_MISMATCH && !strchr(error.message, '\n')));
}

static uint32_t feed_crc(uint32_t state, const uint8_t *bytes, size_t size) {
    for (size_t bit = 0; bit < 8 * size; bit++)
        state = state >> 1 ^ ((state ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1) * 0xEDB88320u;
    return state;
}

/* Makes the checks right, as docs/replay.md describes them, so that mutations get past them. */
static void mend(uint8_t *data, size_t size) {
    uint32_t state = feed_crc(0xFFFFFFFF, data, PREAMBLE);
    for (uint8_t *entry = data + PREAMBLE; data + size - entry >= HEAD;) {
        for (int i = 0; i < 4; i++)
            entry[4 + i] = (uint8_t)~entry[i];
        size_t length = HEAD + (entry[1] | (size_t)entry[2] << 8 | (size_t)entry[3] << 16);
        if (length + CHECK > (size_t)(data + size - entry))
            return;
        state = feed_crc(state, entry, length);
        entry += length;
        for (int i = 0; i < CHECK; i++)
            *entry++ = (uint8_t)(~state >> 8 * i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play(data, size);
    uint8_t *copy = size >= PREAMBLE ? malloc(size) : NULL;
    if (copy) {
        mend(memcpy(copy, data, size), size);
        play(copy, size);
    }
    free(copy);
    return 0;
}
