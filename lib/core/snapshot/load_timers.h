/* Matching an activation's saved timers to the timed transitions that its state has now. */
#ifndef HPSM_CORE_LOAD_TIMERS_H
#define HPSM_CORE_LOAD_TIMERS_H

#include "load.h"

/* With no `slot`, it only checks them. */
void hpsm__load_timers(struct loader *l, struct wire_reader in, struct slot *slot);

#endif
