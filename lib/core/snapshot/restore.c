/* Restoring a machine: check all of a snapshot, stop, load it, and run the hooks. */
#include "../step/descent.h"
#include "../step/step.h"
#include "load.h"

/* Enters a region, or for NULL the first child, of the activation at `parent`, at `index`. */
static void enter_gained(hpsm_call *call, size_t parent, size_t index, const struct state *region) {
    hpsm_machine *m = call->machine;
    hpsm__move_gap(m, index);
    hpsm__fill_vacancy(call, &(struct vacancy){.parent = state_at(m, &m->slots[parent]),
                                               .region = region,
                                               .suspended = !is_active(&m->slots[parent])});
    call->flags |= CALL_UNSETTLED;
}

/* Enters the children and regions that the chart has gained since the snapshot was saved. */
static void complete_activation(hpsm_call *call, size_t index, const struct state *state) {
    const hpsm_machine *m = call->machine;
    size_t child = index + 1;
    if (state->kind == STATE_COMPOUND && child == hpsm__skip_subtree(m, index))
        enter_gained(call, index, child, NULL);
    const struct state *region = NULL;
    while (state->kind == STATE_PARALLEL && (region = hpsm__next_child(state, region)) != NULL) {
        const struct slot *saved = hpsm__slot_at(m, child);
        if (!saved || saved->state != region->index)
            enter_gained(call, index, child, region);
        child = hpsm__skip_subtree(m, child);
    }
}

/* The innermost state that will be active once what the chart has gained is entered. */
static const struct state *restored_leaf(hpsm_call *call) {
    const struct state *deepest = hpsm__innermost_active(call->machine);
    for (const struct state *state = deepest; state->parent; state = state->parent)
        if (state->region == state && state != hpsm__next_child(state->parent, NULL))
            deepest = state->parent; /* Its first region is new. */
    return hpsm__default_leaf(call, deepest);
}

static hpsm_result wake_up(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    call->flags &= CALL_TRACED;
    clear_machine_flags(m, MACHINE_STOPPED);
    call->move = (struct move){.plan = {.scope = m->chart->states, .op = HPSM_RESTORE},
                               .to = restored_leaf(call)->index};
    call->plan = &call->move.plan;
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        run_hook(call, slot, state_at(m, slot)->desc->on_restore);
    const struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(m, i)) != NULL; i++)
        complete_activation(call, i, state_at(m, slot));
    hpsm__move_gap(m, hpsm__slot_count(m));
    HPSM_ASSERT(call->move.to == hpsm__innermost_active(m)->index);
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
    hpsm__notify_observers(call);
    /* The machine was at rest when it was saved. */
    return call->flags & CALL_UNSETTLED ? hpsm__settle(call) : HPSM_OK;
}

static hpsm_result run_restore(struct loader *l, const void *snapshot, size_t size) {
    hpsm_call *call = l->call;
    struct wire_reader body = hpsm__open_snapshot(l, snapshot, size);
    call->flags |= CALL_READ_ONLY;
    if (l->result == HPSM_OK)
        hpsm__load_body(l, body);
    if (l->result != HPSM_OK)
        return l->result;
    clear_call_flags(call, CALL_READ_ONLY);
    if (call->machine->count > 0)
        hpsm__halt(call);
    call->flags |= CALL_READ_ONLY;
    l->loading = true;
    hpsm__load_body(l, body);
    hpsm_result result = call->machine->count > 0 ? wake_up(call) : HPSM_OK;
    if (result != HPSM_OK)
        hpsm__load_fault(l, result, "is restored, but %s", hpsm_result_text(result));
    return l->result;
}

hpsm_result hpsm_machine_restore(hpsm_machine *machine, const void *snapshot, size_t size,
                                 const hpsm_codec *codec, hpsm_error *error) {
    if (!machine || !snapshot)
        return hpsm__fail(error, HPSM_E_ARGUMENT, "there is no machine or no snapshot");
    if (machine->flags & MACHINE_BUSY)
        return hpsm__fail(error, HPSM_E_BUSY, "only a machine at rest can be restored");
    if (machine->flags & MACHINE_RETIRED)
        return hpsm__fail(error, HPSM_E_BUSY, "the machine's pool is being destroyed");
    if (machine->chart->desc.no_restore)
        return hpsm__fail(error, HPSM_E_MISMATCH,
                          "the machine's chart sets no_restore: it tracks what a snapshot lacks");
    hpsm_call call;
    struct loader l = {.call = &call, .chart = machine->chart, .error = error};
    if (codec)
        l.codec = *codec;
    hpsm__succeed(error);
    open_call(&call, machine, GENERAL);
    return close_call(&call, run_restore(&l, snapshot, size));
}
