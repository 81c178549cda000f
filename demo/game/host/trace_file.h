/* The file or pipe that --trace names, for `hpsm view` to follow. */
#ifndef HOST_TRACE_FILE_H
#define HOST_TRACE_FILE_H

#include "host/arguments.h"

#include <hpsm/inspect.h>

/* Its log points into it, so it must stay where it is. */
struct trace_file {
    hpsm_trace_log log;
    const char *path;
    FILE *stream;
    bool holds_old_text; /* It is emptied only once there is a game to trace. */
    int failure;         /* The errno of the write that failed, or 0. */
};

/* Does nothing without --trace. A FIFO waits here for its reader. Close the file even if this
 * fails. */
bool trace_file_open(struct trace_file *file, const struct arguments *arguments,
                     struct problem *problem);

/* Fails if some of the trace could not be written, unless that is because its reader went away. */
bool trace_file_close(struct trace_file *file, struct problem *problem);

#endif
