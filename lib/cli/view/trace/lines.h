/* Reads a trace line by line from any offset, as UTF-8 however the file was saved. */
#ifndef HPSM_CLI_TRACE_LINES_H
#define HPSM_CLI_TRACE_LINES_H

#include "../../../base/encoding.h"
#include "source.h"

#include <cJSON.h>

/* Set `source` and `piece`, and zero the rest. */
struct lines {
    struct source *source;
    size_t piece; /* The bytes to read at a time. */

    bool sniffed;
    enum encoding encoding;
    unsigned char line_end; /* LF, or CR in a file that has only those. */
    uint64_t offset;        /* Of the buffer. */
    char *buffer;
    size_t next, end, room; /* In the buffer. */
    char *decoded;
};

enum line_kind {
    LINE_WHOLE,
    LINE_UNFINISHED, /* The last, with no end yet. It may be empty, and is read again next time. */
    LINE_TOO_LONG
};

struct line {
    enum line_kind kind;
    uint64_t offset;
    struct span text; /* Trimmed, and valid until the next line is read. */
};

struct line lines_next(struct lines *lines);

/* Where the next line starts. */
uint64_t lines_tell(const struct lines *lines);
void lines_seek(struct lines *lines, uint64_t offset);

/* Frees its memory and forgets what it has read, so that it can start again. */
void lines_clear(struct lines *lines);

/* The object that a line holds, for the caller to delete; NULL if it holds anything else. */
cJSON *line_parse(struct line line);

#endif
