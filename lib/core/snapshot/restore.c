/* Restoring a machine: check all of a snapshot, stop, load it, and run the hooks. */
#include "load.h"

#include <string.h>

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
    else if (checksum != hpsm__checksum(bytes, size - wire_left(&in) - CHECKSUM_BYTES))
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

/* Returns the end of what it entered. */
static struct slot *enter_gained(hpsm_call *call, const struct slot *parent, struct slot *slot,
                                 const struct node *region) {
    const hpsm_machine *m = call->machine;
    ptrdiff_t tail = end_of_slots(m) - slot;
    hpsm__enter_default(call, slot, region);
    if (!is_active(parent))
        hpsm__pause(call, slot, end_of_slots(m) - tail);
    call->flags |= CALL_ASKED;
    return end_of_slots(m) - tail;
}

/* Enters the children and regions that the chart has gained since the snapshot was saved. */
static void complete_activation(hpsm_call *call, struct slot *slot) {
    const hpsm_machine *m = call->machine;
    const struct node *state = node_at(m, slot);
    struct slot *child = slot + 1;
    if (state->kind == NODE_COMPOUND && child == subtree_end(m, slot))
        enter_gained(call, slot, child, NULL);
    const struct node *region = NULL;
    while (state->kind == NODE_PARALLEL && (region = next_child(state, region)) != NULL) {
        bool saved = child < end_of_slots(m) && child->state == region->index;
        child = saved ? subtree_end(m, child) : enter_gained(call, slot, child, region);
    }
}

static hpsm_result wake_up(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    struct move move = {.op = HPSM_RESTORE, .scope = chart_of(m)->nodes};
    call->flags = CALL_SLOT | (call->flags & CALL_TRACED);
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        run_hook(call, slot, node_at(m, slot)->desc->on_restore);
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        complete_activation(call, slot);
    m->tip = node_at(m, end_of_slots(m) - 1);
    move.to = hpsm__node(chart_of(m), hpsm_machine_state(m));
    set_machine_flag(m, MACHINE_SURVEYED, false);
    hpsm__tell(call, &move);
    /* The machine was at rest when it was saved. */
    return call->flags & CALL_ASKED ? hpsm__settle(call) : HPSM_OK;
}

static hpsm_result run_restore(struct loader *l, const void *snapshot, size_t size) {
    hpsm_call *call = l->call;
    struct wire_reader body = open_snapshot(l, snapshot, size);
    call->flags |= CALL_READ_ONLY;
    if (l->result == HPSM_OK)
        hpsm__load_body(l, body);
    if (l->result != HPSM_OK)
        return l->result;
    call->flags &= ~(uint32_t)CALL_READ_ONLY;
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
    hpsm_call call;
    struct loader l = {.call = &call, .chart = chart_of(machine), .error = error};
    if (codec)
        l.codec = *codec;
    hpsm__succeed(error);
    open_call(&call, machine);
    return close_call(&call, run_restore(&l, snapshot, size));
}
