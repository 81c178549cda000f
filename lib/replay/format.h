/* What the writer and the reader of recordings share. docs/replay.md describes the format. */
#ifndef HPSM_REPLAY_FORMAT_H
#define HPSM_REPLAY_FORMAT_H

#include "../base/allocator.h"
#include "../base/crc.h"
#include "../base/seconds.h"

#include <hpsm/replay.h>

#define JOURNAL_SIGNATURE "\x89HPSMREC\r\n\x1a\n"

enum {
    JOURNAL_VERSION = 1,
    JOURNAL_SIGNATURE_BYTES = 12,
    JOURNAL_PREAMBLE_BYTES = JOURNAL_SIGNATURE_BYTES + 4,
    JOURNAL_HEAD_BYTES = 8,
    JOURNAL_CHECK_BYTES = 4,
    JOURNAL_FRAMING_BYTES = JOURNAL_HEAD_BYTES + JOURNAL_CHECK_BYTES,
    /* The header, a frame and an input each begin with one 64-bit word. */
    JOURNAL_WORD_BYTES = 8,
    JOURNAL_MAX_PROGRAM = 255,
    JOURNAL_MAX_MOVE = 1023
};

enum {
    JOURNAL_HEADER = 'H',
    JOURNAL_FRAME = 'F',
    JOURNAL_INPUT = 'I',
    JOURNAL_MOVE = 'M',
    JOURNAL_END = 'E'
};

/* Writes a move as the text that a recording holds. False for a move that recordings leave out. */
bool hpsm__journal_move_text(const hpsm_move *move, char text[JOURNAL_MAX_MOVE + 1]);

/* Checks a description, which may be NULL, and copies it. */
hpsm_result hpsm__journal_options(const hpsm_recording_desc *desc, hpsm_recording_desc *options,
                                  hpsm_error *error);

#endif
