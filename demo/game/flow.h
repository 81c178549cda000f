/* The chart of the game's screens. */
#ifndef FLOW_H
#define FLOW_H

#include <hpsm/effects.h>

hpsm_chart *flow_chart_create(hpsm_error *error);

/* What each move of the flow looks like. A new screen's time waits for it, unless `time_runs`. */
hpsm_effects *flow_effects_create(hpsm_machine *flow, bool time_runs, hpsm_error *error);

#endif
