/* Requests that cannot run yet: queueing them, deferring them, and dropping them. */
#ifndef HPSM_CORE_WAITING_H
#define HPSM_CORE_WAITING_H

#include "../chart/payload.h"
#include "refusal.h"

/* Why a request cannot be taken at all, or HPSM_OK. For that, it also finds a move's target. */
static HOT hpsm_result check_request(const hpsm_machine *m, struct request *request,
                                     const hpsm_payload *payload) {
    if (RARELY(is_bad_payload(payload)))
        return HPSM_E_PAYLOAD;
    if (!request->op)
        return request->id > 0 ? HPSM_OK : HPSM_E_ARGUMENT;
    if (request->op == HPSM_POP)
        return request->id == 0 ? HPSM_OK : HPSM_E_ARGUMENT;
    /* These need no target. */
    if (request->id == 0 &&
        (request->token || request->op == HPSM_START || request->op == HPSM_STOP))
        return HPSM_OK;
    request->target = (state_index)id_cell(&m->chart->state_ids, request->id)->value;
    if (RARELY(!request->target))
        return HPSM_E_UNKNOWN_STATE;
    request->id = 0;
    return HPSM_OK;
}

/* The same for any machine and any call. It also refuses the request. */
hpsm_result hpsm__admit(hpsm_call *call, struct request *request, const hpsm_payload *payload);
/* Makes a copy of a caller's payload that of the step. */
void hpsm__adopt_payload(hpsm_call *call, const hpsm_payload *payload);
/* What hooks have asked for. From here on it holds a lone move too. */
struct queue *hpsm__call_queue(hpsm_call *call);
/* Queues a request for after the step that is running. */
hpsm_result hpsm__enqueue(hpsm_call *call, struct request *request, const hpsm_payload *payload);
/* Raises a state's done event, if it has one. */
void hpsm__raise_done(hpsm_call *call, const struct state *state);
/* Makes the next done event the call's request, if it was raised before `entry`, or for NULL if
 * there is one at all. */
bool hpsm__take_done(hpsm_call *call, const struct entry *entry);

/* Whether an event can be delayed, or deferred. If not, the call's `refusal` names the limit. */
bool hpsm__can_wait(hpsm_call *call, bool delayed, const hpsm_payload *payload);
/* After a move: every deferred event gets another turn, and stale delayed events are dropped. */
void hpsm__review_waiting(hpsm_call *call);

void hpsm__drop_entry(hpsm_call *call, struct queue *queue, uint32_t index, hpsm_result why);
/* Drops all that a machine which stops has left. */
void hpsm__drop_everything(hpsm_call *call);
/* Drops what would have made the steps beyond the step limit. */
void hpsm__drop_unsettled(hpsm_call *call);

#endif
