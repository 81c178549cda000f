/* What history states remember: a list of targets, empty until the parent has exited. */
#ifndef HPSM_CORE_HISTORY_H
#define HPSM_CORE_HISTORY_H

#include "slots.h"

static inline state_index *record_of(const hpsm_machine *m, const struct state *history) {
    return (state_index *)PART(m, records) + history->block;
}

/* Writes the list that `history` would remember if its parent, at `slot`, exited now. */
void hpsm__remember(const hpsm_machine *m, struct slot *slot, const struct state *history,
                    state_index *record);
/* Does so for each slot from `first` on, before they exit. */
void hpsm__record_history(hpsm_machine *m, const struct slot *first);
void hpsm__forget_history(hpsm_machine *m);

#endif
