/* Asking what an event would do, without doing it. */
#include "step.h"
#include "waiting.h"

hpsm_result hpsm_machine_probe(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload,
                               hpsm_trace_fn *on_trace, void *user) {
    if (!machine || (event <= 0 && event != HPSM_NO_EVENT))
        return HPSM_E_ARGUMENT;
    if (machine->flags & (MACHINE_BUSY | MACHINE_STOPPED))
        return machine->flags & MACHINE_BUSY ? HPSM_E_BUSY : HPSM_E_NOT_RUNNING;
    if (is_bad_payload(payload))
        return HPSM_E_PAYLOAD;
    hpsm_call call;
    open_call(&call, machine, GENERAL);
    call.flags = CALL_READ_ONLY | CALL_POLLING | (on_trace ? CALL_TRACED | CALL_PROBING : 0);
    call.probe = &(const hpsm_observer){.on_trace = on_trace, .user = user};
    call.request = (struct request){.id = event == HPSM_NO_EVENT ? 0 : event};
    if (payload && event != HPSM_NO_EVENT)
        hpsm__adopt_payload(&call, payload);
    hpsm_result result = hpsm__select_only(&call);
    if (result == HPSM_DEFERRED && !hpsm__can_wait(&call, false, payload))
        result = HPSM_E_QUEUE_FULL;
    return close_call(&call, result);
}
