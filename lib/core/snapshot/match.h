/* Finding which of a state's transitions each saved timer belongs to, though the chart may have
 * been edited. docs/snapshots.md gives the rules. */
#ifndef HPSM_CORE_MATCH_H
#define HPSM_CORE_MATCH_H

#include "load.h"

/* `list` holds whole timers, of an activation of `state` whose clock read `clock`. It is a fault if
 * the future depends on a choice that nothing decides.
 *
 * Unless `timers` is NULL, each one's `since` becomes where its record lies in the list, from 1; or
 * 0 for a new transition. Their other fields are spoilt. */
void hpsm__match_timers(struct loader *l, const struct state *state, struct wire_reader list,
                        uint64_t clock, struct timer *timers);

#endif
