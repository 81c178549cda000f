#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include "index.h"

#include "../../../base/assertion.h"

#include <errno.h>
#include <unistd.h>

#define BATCH_BYTES (INDEX_BATCH * sizeof(struct entry))

/* Extent n holds the 2^n batches from number 2^n - 1. */
struct place {
    unsigned extent;
    uint64_t batch; /* Within it. */
};

static struct place place_of(uint64_t batch) {
    unsigned extent = 0;
    while ((batch + 1) >> (extent + 1))
        extent++;
    HPSM_ASSERT(extent < INDEX_EXTENTS); /* That would take a trace of terabytes. */
    return (struct place){extent, batch + 1 - ((uint64_t)1 << extent)};
}

static bool write_batch(struct index *index, struct timeline *timeline) {
    struct place place = place_of(timeline->count / INDEX_BATCH - 1);
    if (place.batch == 0) {
        timeline->extents[place.extent] = index->size;
        index->size += (uint64_t)BATCH_BYTES << place.extent;
    }
    uint64_t offset = timeline->extents[place.extent] + place.batch * BATCH_BYTES;
    errno = ENOSPC; /* A short write sets none. */
    return pwrite(fileno(index->file), timeline->newest, BATCH_BYTES, (off_t)offset) ==
           (ssize_t)BATCH_BYTES;
}

bool index_add(struct index *index, struct timeline *timeline, struct entry entry) {
    bool full = timeline->count > 0 && timeline->count % INDEX_BATCH == 0;
    if (full && !write_batch(index, timeline))
        return false;
    timeline->newest[timeline->count++ % INDEX_BATCH] = entry;
    return true;
}

struct entry *index_newest(struct timeline *timeline) {
    HPSM_ASSERT(timeline->count > 0);
    return &timeline->newest[(timeline->count - 1) % INDEX_BATCH];
}

bool index_read(const struct index *index, const struct timeline *timeline, size_t number,
                struct entry *entry) {
    if (number >= timeline->count)
        return false;
    if (number / INDEX_BATCH == (timeline->count - 1) / INDEX_BATCH) {
        *entry = timeline->newest[number % INDEX_BATCH];
        return true;
    }
    struct place place = place_of(number / INDEX_BATCH);
    uint64_t offset = timeline->extents[place.extent] + place.batch * BATCH_BYTES +
                      number % INDEX_BATCH * sizeof *entry;
    return pread(fileno(index->file), entry, sizeof *entry, (off_t)offset) ==
           (ssize_t)sizeof *entry;
}
