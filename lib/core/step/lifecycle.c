/* Starting a machine, and ending it or the activations that a token picks out. */
#include "../machine/heap.h"
#include "../machine/history.h"
#include "plan.h"
#include "step.h"
#include "waiting.h"

static hpsm_result run_start(hpsm_call *call, hpsm_id state, const hpsm_payload *payload) {
    hpsm_machine *m = call->machine;
    const struct state *root = m->chart->states;
    call->request = (struct request){.id = state, .op = HPSM_START};
    hpsm_result result = hpsm__admit(call, &call->request, payload);
    if (result != HPSM_OK)
        return result;
    if (payload)
        hpsm__adopt_payload(call, payload);
    hpsm__forget_history(m);
    call->move =
        (struct move){.plan = {.scope = root, .target = call->request.target, .op = HPSM_START}};
    if (m->chart->requires_payloads && hpsm__check_descent(call, &call->move.plan, NULL) != HPSM_OK)
        return hpsm__report_outcome(call, HPSM_E_PAYLOAD, false);
    hpsm__begin_run(call);
    return hpsm__settle(call);
}

hpsm_result hpsm_machine_start_in(hpsm_machine *machine, hpsm_id state,
                                  const hpsm_payload *payload) {
    if (!machine)
        return HPSM_E_ARGUMENT;
    if (machine->flags & (MACHINE_BUSY | MACHINE_RETIRED))
        return HPSM_E_BUSY;
    if (!(machine->flags & MACHINE_STOPPED))
        return HPSM_E_RUNNING;
    hpsm_call call;
    open_call(&call, machine, GENERAL);
    clear_machine_flags(machine, MACHINE_STOPPED);
    hpsm_result result = run_start(&call, state, payload);
    if (machine->count == 0)
        machine->flags |= MACHINE_STOPPED;
    return close_call(&call, result);
}

hpsm_result hpsm_machine_start(hpsm_machine *machine, const hpsm_payload *payload) {
    return hpsm_machine_start_in(machine, 0, payload);
}

hpsm_result hpsm_machine_stop(hpsm_machine *machine) {
    if (machine && (machine->flags & MACHINE_STOPPED))
        return HPSM_OK;
    return hpsm__submit(machine, &(struct request){.op = HPSM_STOP}, NULL);
}

static hpsm_result move_by_token(hpsm_machine *m, uint8_t op, hpsm_token token,
                                 const hpsm_payload *result) {
    if (m && !token)
        return HPSM_E_STALE;
    return hpsm__submit(m, &(struct request){.token = token, .op = op}, result);
}

hpsm_result hpsm_machine_close(hpsm_machine *machine, hpsm_token token,
                               const hpsm_payload *result) {
    return move_by_token(machine, HPSM_POP, token, result);
}

hpsm_result hpsm_machine_pop_to_token(hpsm_machine *machine, hpsm_token token,
                                      const hpsm_payload *result) {
    return move_by_token(machine, HPSM_POP_TO, token, result);
}

hpsm_id hpsm_machine_final(const hpsm_machine *machine) {
    if (!machine || !(machine->flags & MACHINE_STOPPED))
        return 0;
    if (machine->count == 0)
        return final_state(machine)->id;
    HPSM_ASSERT(machine->flags & MACHINE_BUSY); /* It is stopping, or being restored. */
    return machine->call->flags & CALL_STOPPING ? machine->call->final->id : 0;
}

hpsm_result hpsm_machine_destroy(hpsm_machine *machine) {
    if (!machine)
        return HPSM_OK;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    hpsm_machine_stop(machine);
    while (hpsm_machine_unsubscribe(machine, machine->observers) == HPSM_OK)
        continue;
    if (machine->flags & MACHINE_OWNED) {
        union heap_prefix *prefix = (union heap_prefix *)(void *)machine - 1;
        prefix->heap.release(prefix->heap.user, prefix);
    }
    return HPSM_OK;
}
