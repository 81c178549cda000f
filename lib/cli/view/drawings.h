/* Has Graphviz lay out charts, and keeps the last few results. */
#ifndef HPSM_CLI_VIEW_DRAWINGS_H
#define HPSM_CLI_VIEW_DRAWINGS_H

#include "job.h"

#include <cJSON.h>
#include <hpsm/diagram.h>
#include <hpsm/scxml.h>

struct drawing {
    size_t chart; /* Its number in the trace. */
    struct job job;
    cJSON *result; /* {svg} or {error}, or {} while the job runs. NULL if this one is unused. */
};

/* Starts all zero. */
struct drawings {
    struct drawing kept[8];
    size_t oldest;
};

/* The drawing of a chart, finished or not, or NULL if it has none. */
struct drawing *drawings_find(struct drawings *drawings, size_t chart);

/* Begins one, of `desc.chart`. If that came from a `file`, the file's content is drawn too. */
struct drawing *drawings_begin(struct drawings *drawings, size_t chart, const hpsm_scxml *file,
                               hpsm_diagram_desc desc);

/* Brings `result` up to date, and gives it. */
cJSON *drawing_result(struct drawing *drawing, bool wait);

void drawings_clear(struct drawings *drawings);

#endif
