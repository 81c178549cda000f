/* A programming mistake that no result can carry: keeping it for hpsm_machine_mistake(), and having
 * the chart speak of it. */
#ifndef HPSM_CORE_MISTAKE_H
#define HPSM_CORE_MISTAKE_H

#include "refusal.h"

/* Notes a dropped request, unless it is a routine outcome. */
void hpsm__judge_drop(const hpsm_call *call, const struct refusal *refusal);
/* For an eventless transition that has just been refused for the payload of the call's `culprit`.
 */
void hpsm__note_payload_needed(const hpsm_call *call, const struct transition *transition);
/* For an update of a stopped machine, which is a mistake if it has never run. */
void hpsm__judge_idle_update(hpsm_machine *m);

/* Whether the chart alone shows that a transition can never fire. If so, it fills in the mistake.
 */
bool hpsm__is_dead(const hpsm_chart *chart, const struct transition *transition,
                   struct refusal *mistake);
/* Names the place, the cause and the cure. */
void hpsm__describe_mistake(const hpsm_chart *chart, const struct refusal *mistake,
                            hpsm_error *error);

#endif
