/* The chart of the game's screens. */
#ifndef FLOW_H
#define FLOW_H

#include <hpsm/hpsm.h>

hpsm_chart *flow_chart_create(hpsm_error *error);

#endif
