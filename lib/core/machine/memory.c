/* A machine's memory as a whole: setting it up, and copying it. */
#include "queue.h"

size_t hpsm_machine_size(const hpsm_chart *chart) {
    return chart ? chart->layout.size : 0;
}

static void set_up_queue(hpsm_machine *m, uint32_t offset, uint32_t capacity) {
    if (!offset)
        return;
    struct queue *queue = machine_part(m, offset);
    queue->capacity = capacity;
    queue->byte_capacity = m->chart->desc.limits.payload_bytes;
}

static void free_all_copies(hpsm_machine *m) {
    struct stacks *stacks = stacks_of(m);
    struct copy *copies = PART(m, copies);
    stacks->free_copy = 1;
    stacks->free_copies = (uint16_t)m->chart->desc.limits.repeats;
    for (uint32_t i = 0; i < stacks->free_copies; i++)
        copies[i].next_free = (uint16_t)(i + 2);
}

hpsm_machine *hpsm_machine_init(void *buffer, size_t size, const hpsm_chart *chart, void *owner,
                                hpsm_error *error) {
    if (!chart) {
        hpsm__fail(error, HPSM_E_ARGUMENT, "there is no chart");
        return NULL;
    }
    if (!hpsm__check_buffer(buffer, size, chart->layout.size, error))
        return NULL;
    hpsm_machine *m = memset(buffer, 0, chart->layout.size);
    m->chart = chart;
    m->owner = owner;
    m->flags = MACHINE_STOPPED;
    m->slots->flags = SLOT_NEVER_USED;
    if (chart->layout.stacks) {
        stacks_of(m)->parked = (slot_index)chart->layout.slot_count;
        /* Data never moves, so it begins as far as can be from the parts that a reload may grow. */
        uint32_t spare = chart->layout.size - chart->layout.blocks - blocks_span(&chart->layout);
        stacks_of(m)->blocks_raised = align_down(spare);
    }
    set_up_queue(m, chart->layout.deferred, chart->desc.limits.deferred);
    set_up_queue(m, chart->layout.delayed, chart->desc.limits.delayed);
    if (chart->layout.copies)
        free_all_copies(m);
    hpsm__succeed(error);
    return m;
}

hpsm_result hpsm_machine_seed_tokens(hpsm_machine *machine, uint64_t seed) {
    if (!machine)
        return HPSM_E_ARGUMENT;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (!(machine->flags & MACHINE_STOPPED))
        return HPSM_E_RUNNING;
    /* Steps of the golden ratio put neighbouring seeds as far apart as any rule can. */
    uint64_t serial = seed * 0x9E3779B97F4A7C15U >> (64U - HPSM_SERIAL_BITS);
    machine->epoch = (uint8_t)(serial >> (HPSM_SERIAL_BITS - 8U));
    machine->serial = (uint32_t)serial & LOW_SERIAL_MASK;
    return HPSM_OK;
}

static void copy_bytes(hpsm_machine *to, const hpsm_machine *from, size_t offset, size_t size) {
    memcpy(machine_part(to, offset), machine_part(from, offset), size);
}

/* Queues are most of a machine and mostly empty, so only what they hold is copied. */
static void copy_queue(hpsm_machine *to, const hpsm_machine *from, uint32_t offset) {
    if (!offset)
        return;
    struct queue *queue = machine_part(from, offset);
    copy_bytes(to, from, offset, sizeof *queue + queue->count * sizeof(struct entry));
    memcpy(values_of(machine_part(to, offset)), values_of(queue), queue->bytes);
}

/* It keeps its place, unless it is over-aligned and that place will not do in this machine. */
static void copy_pinned_data(hpsm_machine *to, const hpsm_machine *from, struct slot *slot) {
    const struct state *state = state_at(to, slot);
    const hpsm_type *type = &state->desc->data;
    if (!(slot->flags & SLOT_PINNED) || type->size == 0)
        return;
    if ((uintptr_t)data_of(to, slot) % type->align != 0)
        place_of(to, slot)->data = offset_in(to, block_base(to, slot, state) + state->block);
    memcpy(data_of(to, slot), data_of(from, slots_of(from) + index_of(to, slot)), type->size);
}

hpsm_result hpsm_machine_copy(hpsm_machine *to, const hpsm_machine *from) {
    const unsigned own = MACHINE_TRACED | MACHINE_OWNED | MACHINE_RETIRED;
    if (!to || !from || to->chart != from->chart)
        return HPSM_E_ARGUMENT;
    if ((from->flags & MACHINE_BUSY) || (to->flags & (MACHINE_BUSY | MACHINE_RETIRED)))
        return HPSM_E_BUSY;
    if (to == from)
        return HPSM_OK;
    if (to->chart->desc.no_restore)
        return HPSM_E_MISMATCH;
    const struct layout *layout = &from->chart->layout;
    uint8_t flags = (uint8_t)((to->flags & own) | (from->flags & ~own));
    size_t start = offsetof(hpsm_machine, count);
    bool was_used = !(to->slots->flags & SLOT_NEVER_USED); /* Or it is a pool's. */
    copy_bytes(to, from, start, layout->head_size - start);
    if (was_used)
        to->slots->flags &= (uint8_t)~SLOT_NEVER_USED;
    to->flags = flags;
    copy_queue(to, from, layout->deferred);
    copy_queue(to, from, layout->delayed);
    const struct queue *delayed = delayed_of(from);
    if (delayed)
        copy_bytes(to, from, layout->delays,
                   sizeof(struct delays) + delayed->count * sizeof(struct delay));
    if (layout->blocks)
        memcpy(hpsm__blocks(to), hpsm__blocks(from), layout->block_bytes);
    for (size_t i = 0; to->chart->desc.limits.machine_bytes && i < to->count; i++)
        copy_pinned_data(to, from, &to->slots[i]);
    return HPSM_OK;
}
