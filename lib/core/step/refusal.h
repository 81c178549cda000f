/* Saying why a request came to nothing: to hpsm_machine_error(), to tracers and to `on_drop`.
 *
 * A request is refused when its caller is told, and dropped when only `on_drop` is left to tell.
 */
#ifndef HPSM_CORE_REFUSAL_H
#define HPSM_CORE_REFUSAL_H

#include "call.h"

/* Fills in all of an error but its message, and gives that to write in. */
struct text hpsm__begin_refusal(const hpsm_chart *chart, const struct refusal *refusal,
                                hpsm_error *error);
/* Says what was asked for, and why not. */
void hpsm__say_refusal(struct text *text, const hpsm_chart *chart, const struct refusal *refusal);

void hpsm__report_cycle(hpsm_call *call);
void hpsm__tell_on_drop(hpsm_call *call, const struct refusal *refusal,
                        const hpsm_payload *payload);

/* Reports the call's request, once selecting or planning it has left the details in the call. */
hpsm_result hpsm__report_outcome(hpsm_call *call, hpsm_result why, bool dropped);
/* Reports a request that did not have its turn, and returns `why`. For HPSM_E_QUEUE_FULL, the
 * call's `refusal` names the limit that was met. */
hpsm_result hpsm__refuse(hpsm_call *call, const struct request *request,
                         const hpsm_payload *payload, hpsm_result why);
void hpsm__drop(hpsm_call *call, const struct request *request, const hpsm_payload *payload,
                hpsm_result why);

/* Traces why a transition is enabled or not. `source` is its activation, for HPSM_TOO_SOON. */
void hpsm__trace_verdict(hpsm_call *call, const struct transition *transition, hpsm_result verdict,
                         const struct slot *source);

#endif
