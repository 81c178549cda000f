/* Saying why a request came to nothing: to hpsm_machine_error(), to tracers and to `on_drop`.
 *
 * A request is refused when its caller is told, and dropped when only `on_drop` is left to tell.
 */
#ifndef HPSM_CORE_REFUSAL_H
#define HPSM_CORE_REFUSAL_H

#include "call.h"

/* Records and traces a refusal, and returns its code. */
hpsm_result hpsm__report_refusal(hpsm_call *call, struct refusal *refusal,
                                 const hpsm_payload *payload, bool dropped);
void hpsm__tell_on_drop(hpsm_call *call, const struct refusal *refusal,
                        const hpsm_payload *payload);

/* Reports a request that had its turn. Selecting or planning it has left the details in the call.
 */
static HOT hpsm_result report_outcome(hpsm_call *call, const struct request *request,
                                      hpsm_result why, bool dropped) {
    call->refusal.code = why;
    call->refusal.id = request->id;
    call->refusal.op = request->op;
    return hpsm__report_refusal(call, &call->refusal, call_payload(call), dropped);
}

/* Each reports a request that did not have its turn. */
hpsm_result hpsm__refuse(hpsm_call *call, const struct request *request,
                         const hpsm_payload *payload, hpsm_result why);
void hpsm__drop(hpsm_call *call, const struct request *request, const hpsm_payload *payload,
                hpsm_result why);
/* The same for one that finds no room in a queue, because of the limit with this name. */
hpsm_result hpsm__report_full(hpsm_call *call, const struct request *request,
                              const hpsm_payload *payload, const char *limit, bool dropped);

/* Traces why a transition is enabled or not. `left` is what its timer has to go. */
void hpsm__trace_verdict(hpsm_call *call, const struct transition *transition, hpsm_result verdict,
                         uint64_t left);

#endif
