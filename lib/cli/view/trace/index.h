/* Where in a trace the entries of each timeline are. All but the newest few of each are kept in a
 * temporary file, so that a longer trace takes no more memory. */
#ifndef HPSM_CLI_TRACE_INDEX_H
#define HPSM_CLI_TRACE_INDEX_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Offsets of lines. */
struct entry {
    uint64_t step;   /* The first record of its step. */
    uint64_t record; /* Its own. */
    uint64_t state;  /* The state that it left; 0 for none. */
    /* These two are no offsets. */
    uint32_t chart;   /* The chart's number. */
    uint32_t repeats; /* How many like it came just before, for which it stands too. */
};

enum { INDEX_BATCH = 16, INDEX_EXTENTS = 32 };

/* It starts zeroed. */
struct timeline {
    size_t count;
    struct entry newest[INDEX_BATCH];
    /* Runs of the file, each with room for twice as many batches as the last. */
    uint64_t extents[INDEX_EXTENTS];
};

struct index {
    FILE *file;
    uint64_t size;
};

/* False, with errno set, if the file cannot be written. */
bool index_add(struct index *index, struct timeline *timeline, struct entry entry);

/* The newest entry of a timeline that has one, which may still be changed. */
struct entry *index_newest(struct timeline *timeline);

bool index_read(const struct index *index, const struct timeline *timeline, size_t number,
                struct entry *entry);

#endif
