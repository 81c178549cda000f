/* Restoring a machine: check all of a snapshot, stop, load it, and run the hooks. */
#include "../../base/crc.h"
#include "../machine/history.h"
#include "../step/step.h"
#include "load_events.h"
#include "load_states.h"

static struct wire_reader open_snapshot(struct loader *l, const unsigned char *bytes, size_t size) {
    struct wire_reader in = {bytes, bytes + size, false};
    if (memcmp(bytes, SNAPSHOT_MAGIC, size < MAGIC_BYTES ? size : MAGIC_BYTES) != 0)
        hpsm__load_fault(l, HPSM_E_FORMAT,
                         "does not begin with " SNAPSHOT_MAGIC ": it is another kind of file");
    hpsm__get(&in, MAGIC_BYTES);
    uint64_t version = hpsm__get(&in, 4);
    struct wire_reader body = hpsm__get_string(&in);
    uint64_t checksum = hpsm__get(&in, CHECKSUM_BYTES);
    if (in.failed)
        hpsm__load_fault(l, HPSM_E_FORMAT, "is truncated after %d bytes", (int)size);
    else if (checksum != hpsm__crc32(0, bytes, size - wire_left(&in) - CHECKSUM_BYTES))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: its checksum does not match");
    else if (wire_left(&in) > 0)
        hpsm__load_fault(l, HPSM_E_FORMAT,
                         "has %d bytes after its end: pass the size that saving gave",
                         (int)wire_left(&in));
    else if (version != SNAPSHOT_VERSION)
        hpsm__load_fault(l, HPSM_E_VERSION, "is of version %d, and this hpsm reads up to %d",
                         (int)version, SNAPSHOT_VERSION);
    return body;
}

static void load_record(struct loader *l, const struct state *history, struct wire_reader in) {
    if (history->kind != STATE_HISTORY) {
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has history for " NAMED ", which is no history state",
                         history->desc->name);
        return;
    }
    uint32_t count = 0;
    for (; hpsm__load_more(l, &in); count++) {
        const struct state *target = hpsm__load_state(l, hpsm__get_string(&in));
        if (!target)
            return;
        if (count == record_room(history) || target->kind == STATE_HISTORY ||
            target == history->parent || !holds(history->parent, target))
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "has " NAMED " in history " NAMED ", where it cannot be",
                             target->desc->name, history->desc->name);
        else if (l->loading)
            record_of(l->call->machine, history)[count] = target->index;
    }
    if (l->loading)
        record_of(l->call->machine, history)[count] = 0;
}

static void load_history(struct loader *l, struct wire_reader in) {
    if (l->loading)
        hpsm__forget_history(l->call->machine);
    while (hpsm__load_more(l, &in)) {
        const struct state *history = hpsm__load_state(l, hpsm__get_string(&in));
        if (history)
            load_record(l, history, hpsm__get_string(&in));
    }
}

static void load_final(struct loader *l, bool finished, struct wire_reader name) {
    const struct state *final = finished ? hpsm__load_state(l, name) : l->chart->states;
    if (final && finished && (final->kind != STATE_FINAL || final->depth != 1))
        hpsm__load_fault(l, HPSM_E_MISMATCH, "ends in " NAMED ", which is no top-level final state",
                         final->desc->name);
    else if (final && l->loading)
        l->call->machine->slots->state = final->index;
}

static void load_body(struct loader *l, struct wire_reader body) {
    bool finished = hpsm__get(&body, 1) != 0;
    struct wire_reader final_name = hpsm__get_string(&body);
    l->activations = hpsm__get_string(&body);
    struct wire_reader history = hpsm__get_string(&body);
    struct wire_reader delayed = hpsm__get_string(&body);
    struct wire_reader deferred = hpsm__get_string(&body);
    bool running = wire_left(&l->activations) > 0;
    if (hpsm__load_more(l, &body) || (running && finished) ||
        (!running && wire_left(&delayed) + wire_left(&deferred) > 0))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: its sections do not agree");
    l->copies = 0;
    load_final(l, finished, final_name);
    if (running)
        hpsm__load_activations(l);
    load_history(l, history);
    hpsm__load_queue(l, delayed, true);
    hpsm__load_queue(l, deferred, false);
}

/* Enters a region, or for NULL the first child, of the activation at `parent`, at `index`. */
static void enter_gained(hpsm_call *call, size_t parent, size_t index, const struct state *region) {
    hpsm_machine *m = call->machine;
    hpsm__move_gap(m, index);
    hpsm__enter_default(call, &m->slots[parent], region);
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

static hpsm_result wake_up(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    call->flags &= CALL_TRACED;
    clear_machine_flags(m, MACHINE_STOPPED);
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        run_hook(call, slot, state_at(m, slot)->desc->on_restore);
    const struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(m, i)) != NULL; i++)
        complete_activation(call, i, state_at(m, slot));
    hpsm__move_gap(m, hpsm__slot_count(m));
    call->move = (struct move){.plan = {.scope = m->chart->states, .op = HPSM_RESTORE}};
    call->move.to = hpsm__innermost_active(m)->index;
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
    hpsm__notify_observers(call);
    /* The machine was at rest when it was saved. */
    return call->flags & CALL_UNSETTLED ? hpsm__settle(call) : HPSM_OK;
}

static hpsm_result run_restore(struct loader *l, const void *snapshot, size_t size) {
    hpsm_call *call = l->call;
    struct wire_reader body = open_snapshot(l, snapshot, size);
    call->flags |= CALL_READ_ONLY;
    if (l->result == HPSM_OK)
        load_body(l, body);
    if (l->result != HPSM_OK)
        return l->result;
    clear_call_flags(call, CALL_READ_ONLY);
    if (call->machine->count > 0)
        hpsm__halt(call);
    call->flags |= CALL_READ_ONLY;
    l->loading = true;
    load_body(l, body);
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
    hpsm_call call;
    struct loader l = {.call = &call, .chart = machine->chart, .error = error};
    if (codec)
        l.codec = *codec;
    hpsm__succeed(error);
    open_call(&call, machine, GENERAL);
    return close_call(&call, run_restore(&l, snapshot, size));
}
