/* A chart's file, which is loaded again each time that it is saved. */
#ifndef HPSM_CLI_VIEW_CHART_FILE_H
#define HPSM_CLI_VIEW_CHART_FILE_H

#include "findings.h"

#include <sys/stat.h>

/* Set `options`, and zero the rest. */
struct chart_file {
    const struct options *options;

    struct stat seen; /* All zero if the file was not there. */
    double seen_at;
    bool is_pending; /* It has changed since the last load. */

    bool is_broken;  /* The last load failed. */
    cJSON *problems; /* Of the last load: [{level, line, message}]. */
    size_t unlisted;
    struct findings findings; /* Of the last load that worked. */
};

/* Gives the caller a chart for a session, or NULL. Errors go to standard error as well. */
hpsm_scxml *chart_file_load(struct chart_file *file);

/* Whether it is time to load it again. */
bool chart_file_was_saved(struct chart_file *file);

void chart_file_close(struct chart_file *file);

#endif
