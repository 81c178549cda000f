/* Durations as charts and scripts write them. */
#ifndef HPSM_BASE_DURATION_H
#define HPSM_BASE_DURATION_H

#include "span.h"

enum duration_form { DURATION_BAD, DURATION_BARE, DURATION_WITH_UNIT };

/* Reads "1.5s", "1500ms", or a bare number of milliseconds, of up to 30 years. */
enum duration_form hpsm__read_duration(struct span text, double *seconds);

#endif
