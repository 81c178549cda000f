/* For charts that are too large to write out: the rig's chart, with states added one by one. */
#ifndef TESTS_CORE_LARGE_H
#define TESTS_CORE_LARGE_H

#include "rig.h"

/* Begins a new chart, with no hooks and no `on_drop`. build() and start() then work as usual. */
void begin_large(void);
hpsm_state_desc *large_state(hpsm_state_desc desc);
void large_transition(hpsm_transition_desc desc);

#define LARGE_STATE(...) large_state((hpsm_state_desc){.id = __VA_ARGS__})
#define LARGE_TRANSITION(source, trigger, ...)                                                     \
    large_transition((hpsm_transition_desc){.from = (source), .on = (trigger), .to = __VA_ARGS__})

#endif
