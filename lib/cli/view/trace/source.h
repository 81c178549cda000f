/* The bytes of a trace, by offset. Those of a pipe are first copied to a temporary file. */
#ifndef HPSM_CLI_TRACE_SOURCE_H
#define HPSM_CLI_TRACE_SOURCE_H

#include <hpsm/result.h>
#include <stdio.h>

struct source {
    char *path;  /* Of a file, to see whether another has taken its place; or NULL. */
    int input;   /* What was opened. */
    FILE *spool; /* NULL for a file. */
    bool drained;
    int failure; /* An errno, once reading or spooling has failed. */

    uint64_t size; /* What may be read, as of the last refresh. */
    /* A file's bytes before `size`. They change if it is written anew, even to a greater size. */
    char tail[1024];
};

enum source_change { SOURCE_SAME, SOURCE_GREW, SOURCE_REPLACED };

bool source_open(struct source *source, const char *path, hpsm_error *error);
void source_close(struct source *source);

/* Takes in what has arrived. Unless it is `wanted`, what a pipe brings is thrown away, so that its
 * writer is not held up. */
enum source_change source_refresh(struct source *source, bool wanted);

/* Returns how many bytes it has read: fewer only at the end, or after a failure. */
size_t source_read(struct source *source, uint64_t offset, char *bytes, size_t size);

/* Waits until a pipe has more to refresh. */
void source_wait(const struct source *source);

/* Whether the writer has gone, or has left the file alone for longer than any line takes. */
bool source_is_still(const struct source *source);

#endif
