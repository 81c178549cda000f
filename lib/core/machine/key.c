/* The bytes by which a search tells one configuration from another. */
#include "../snapshot/wire.h"

#include <string.h>

static void key_history(const hpsm_machine *m, struct wire_writer *out) {
    for (const struct node *node = chart_of(m)->nodes; node < chart_of(m)->any; node++) {
        if (node->kind != NODE_HISTORY)
            continue;
        const node_index *record = hpsm__record(m, node);
        size_t length = 0;
        while (record[length++])
            continue;
        hpsm__put_bytes(out, record, length * sizeof *record);
    }
}

static void key_kept(const hpsm_machine *m, struct wire_writer *out) {
    const struct queue *kept = PART(m, kept);
    for (uint32_t i = 0; i < kept->count; i++) {
        const struct request *request = &kept->entries[i].request;
        const struct slot *slot = hpsm__find_token(m, request->token);
        hpsm__put(out, (uint32_t)request->id, 4);
        hpsm__put(out, slot ? (uint64_t)(slot - m->slots) + 1 : 0, 4);
    }
}

size_t hpsm_machine_key(const hpsm_machine *machine, void *buffer, size_t room) {
    if (!machine)
        return 0;
    struct wire_writer out = {buffer, buffer ? room : 0, 0};
    node_index head[] = {machine->count, machine->tip->index};
    hpsm__put_bytes(&out, head, sizeof head);
    if (machine->count == 0)
        return out.size;
    size_t count = machine->count;
    if (buffer && out.size + count * sizeof(node_index) <= out.room)
        for (size_t i = 0; i < count; i++)
            memcpy((unsigned char *)buffer + sizeof head + i * sizeof(node_index),
                   &machine->slots[i].state, sizeof(node_index));
    out.size += count * sizeof(node_index);
    for (size_t i = 0; (machine->flags & MACHINE_STACKED) && i < count; i++)
        hpsm__put(&out, hpsm__push_rank(machine, &machine->slots[i]), 2);
    if (chart_of(machine)->has_history)
        key_history(machine, &out);
    if (machine->flags & MACHINE_KEEPING)
        key_kept(machine, &out);
    return out.size;
}
