/* The quick look that each line gets while a trace is being opened. */
#ifndef HPSM_CLI_TRACE_GLANCE_H
#define HPSM_CLI_TRACE_GLANCE_H

#include "lines.h"

/* As line_parse(), but the object is lent until the next call, and a list of `activations` may hold
 * just one 0 in place of its items. NULL too for a line of more than a few thousand values. */
const cJSON *line_glance(struct line line);

#endif
