/* Checking a recording's bytes, and walking the entries of one that has passed. */
#ifndef HPSM_REPLAY_SCAN_H
#define HPSM_REPLAY_SCAN_H

#include "format.h"

typedef struct journal_entry {
    uint32_t kind;
    const unsigned char *body;
    size_t size; /* Of the body. */
    size_t next; /* The offset of the entry after it. */
} journal_entry;

typedef struct journal_summary {
    hpsm_recording_info info; /* All but `program`. */
    char program[JOURNAL_MAX_PROGRAM + 1];
    size_t end; /* The offset after the last whole entry. */
    size_t largest_input;
} journal_summary;

/* Checks only the signature and the version. Messages begin with `name`. */
hpsm_result hpsm__journal_recognise(const unsigned char *bytes, size_t size, const char *name,
                                    hpsm_error *error);

/* Checks all of a recording. */
hpsm_result hpsm__journal_scan(const unsigned char *bytes, size_t size, const char *name,
                               journal_summary *summary, hpsm_error *error);

journal_entry hpsm__journal_entry(const unsigned char *bytes, size_t offset);

/* Reads a little-endian number. */
uint64_t hpsm__journal_number(const unsigned char *bytes, size_t size);

double hpsm__journal_frame_time(const journal_entry *frame);

#endif
