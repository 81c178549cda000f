/* A history record whose states were found by name, in a chart that may have been edited. */
#ifndef HPSM_CORE_RECORD_H
#define HPSM_CORE_RECORD_H

#include "../chart/chart.h"

/* Puts the states in document order. Returns the first of two neighbours that cannot be active
 * together, or NULL if they all can. */
const state_index *hpsm__sort_record(const hpsm_chart *chart, state_index *states, uint32_t count);

#endif
