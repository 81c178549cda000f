/* What `hpsm check` would find in a chart, searched for in the background. */
#ifndef HPSM_CLI_VIEW_FINDINGS_H
#define HPSM_CLI_VIEW_FINDINGS_H

#include "../../base/span.h"
#include "../cli.h"
#include "job.h"

#include <cJSON.h>

/* Adds {level, line, message} to a list of findings, or of the loader's problems. NULL if the list
 * is full. Warnings can take only half the room. */
cJSON *list_problem(cJSON *list, bool is_error, uint32_t line, const char *message);

/* Starts all zero. */
struct findings {
    struct job job;
    /* NULL until a search has ended. Then
     * {summary, unlisted, list: [{level, line, message, script, caveat}]}. */
    cJSON *result;
};

/* Forgets the last search, and begins one of the chart in a file's bytes. */
void findings_begin(struct findings *findings, struct span bytes, const struct options *options);

/* Whether the search has just ended. */
bool findings_collect(struct findings *findings, bool wait);

/* The finding at `index` in the list, or NULL. */
cJSON *findings_at(const struct findings *findings, size_t index);

void findings_clear(struct findings *findings);

#endif
