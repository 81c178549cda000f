/* Checking a move before its first hook, and finding what the chart cannot know of it.
 *
 * Each function completes a plan, or says why the move is refused and sets the call's `culprit`.
 */
#ifndef HPSM_CORE_PLAN_H
#define HPSM_CORE_PLAN_H

#include "call.h"

/* For a transition of `leaf`, or of what holds it. The plan starts as the transition's own.
 * `claimed` is how many copies the other moves of the step will take. */
hpsm_result hpsm__plan_transition(hpsm_call *call, struct plan *plan, struct slot *leaf,
                                  unsigned claimed);
/* For a move that a call asks for. */
hpsm_result hpsm__plan_request(hpsm_call *call, struct plan *plan, const struct request *request);
/* For a plan that is otherwise complete: every state that it enters must get what it requires. */
hpsm_result hpsm__check_payload(hpsm_call *call, const struct plan *plan);

#endif
