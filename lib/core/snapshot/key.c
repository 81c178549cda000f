/* The bytes by which a search tells one configuration from another. */
#include "../machine/history.h"
#include "../machine/queue.h"
#include "wire.h"

static void key_history(const hpsm_machine *m, struct wire_writer *out) {
    for (const struct state *state = m->chart->states; state < m->chart->any; state++) {
        if (state->kind != STATE_HISTORY)
            continue;
        const state_index *record = record_of(m, state);
        size_t length = 0;
        while (record[length++])
            continue;
        hpsm__put_bytes(out, record, length * sizeof *record);
    }
}

static void key_deferred(const hpsm_machine *m, struct queue *deferred, struct wire_writer *out) {
    for (uint32_t i = 0; i < deferred->count; i++) {
        const struct request *request = &entries_of(deferred)[i].request;
        const struct slot *slot = hpsm__find_token(m, request->token);
        hpsm__put(out, (uint32_t)request->id, 4);
        hpsm__put(out, slot ? index_of(m, slot) + 1U : 0, 4);
    }
}

size_t hpsm_machine_key(const hpsm_machine *machine, void *buffer, size_t room) {
    if (!machine)
        return 0;
    struct wire_writer out = {buffer, buffer ? room : 0, 0};
    size_t count = hpsm__slot_count(machine);
    state_index head[] = {(state_index)count, count > 0 ? 0 : final_state(machine)->index};
    hpsm__put_bytes(&out, head, sizeof head);
    if (count == 0)
        return out.size;
    const struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(machine, i)) != NULL; i++) {
        hpsm__put(&out, slot->state, 2);
        if (machine->flags & MACHINE_STACKED)
            hpsm__put(&out, saved_rank(machine, slot), 2);
    }
    if (machine->chart->has_history)
        key_history(machine, &out);
    struct queue *deferred = deferred_of(machine);
    if (deferred)
        key_deferred(machine, deferred, &out);
    return out.size;
}
