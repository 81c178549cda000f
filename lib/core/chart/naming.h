/* How messages name a chart's events and transitions. */
#ifndef HPSM_CORE_NAMING_H
#define HPSM_CORE_NAMING_H

#include "../../base/text.h"
#include "lookup.h"

void hpsm__say_event(struct text *text, const hpsm_chart *chart, hpsm_id event);
/* Such as "transition 3 (paused, on back)". */
void hpsm__say_transition(struct text *text, const hpsm_chart *chart,
                          const struct transition *transition);

#endif
