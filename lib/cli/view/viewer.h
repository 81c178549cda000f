/* What one `hpsm view` shows: a trace, and for a chart the simulator that writes it. Each result in
 * cJSON is the caller's, and its shape is in page/types.js. */
#ifndef HPSM_CLI_VIEW_VIEWER_H
#define HPSM_CLI_VIEW_VIEWER_H

#include "drawings.h"
#include "simulator.h"
#include "trace/trace.h"

struct viewer {
    const struct options *options;
    const char *path; /* For messages. */
    struct trace *trace;
    bool is_behind; /* The trace had more to read when it was last followed. */

    struct simulator *simulator; /* NULL for a trace. */
    FILE *simulated;             /* The trace that it writes. */

    struct drawings drawings;
    unsigned drawn_edition;
};

/* Reports a failure. Close the viewer either way. */
enum status viewer_open(struct viewer *viewer, const struct options *options);
void viewer_close(struct viewer *viewer);

/* Takes in a little of what has been saved or traced. Call it often. */
void viewer_follow(struct viewer *viewer);

/* Reads all that the simulator has traced. Call it after each use of that. */
void viewer_catch_up(struct viewer *viewer);

/* Says where the trace stops and why: an error if it leaves nothing to show, or else a warning. */
void viewer_tell_problem(const struct viewer *viewer);

cJSON *viewer_overview(const struct viewer *viewer);

/* These two give NULL if the trace has no such chart. */
cJSON *viewer_outline(struct viewer *viewer, size_t chart);
cJSON *viewer_drawing(struct viewer *viewer, size_t chart, bool wait);

#endif
