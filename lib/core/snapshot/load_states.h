/* Reading a snapshot's activations into a chart that may have changed since. */
#ifndef HPSM_CORE_LOAD_STATES_H
#define HPSM_CORE_LOAD_STATES_H

#include "load.h"

void hpsm__load_activations(struct loader *l);
/* How many activations of `state` the snapshot holds. */
uint32_t hpsm__count_saved(struct loader *l, struct wire_reader in, const struct state *state);

#endif
