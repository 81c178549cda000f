#include "invariants.h"

#include "history.h"
#include "queue.h"

#ifdef HPSM_ASSERTIONS

/* A larger machine is looked over only now and then, or a test of one would take its size squared.
 */
enum { ALWAYS_CHECKED_SIZE = 256 };

/* Checks the run of slots that `parent` holds, and returns its end. */
static const struct slot *assert_children(const hpsm_machine *m, const struct state *parent,
                                          const struct slot *slot, bool suspended) {
    const struct slot *previous = NULL;
    const struct state *region = hpsm__next_child(parent, NULL);
    for (; slot < end_of_slots(m) && state_at(m, slot)->parent == parent;) {
        const struct state *state = state_at(m, slot);
        bool covered = slot->flags & SLOT_COVERED;
        HPSM_ASSERT(state->kind != STATE_HISTORY && !(slot->flags & SLOT_DUE));
        HPSM_ASSERT(is_active(slot) == !(suspended || covered));
        if (parent->kind == STATE_PARALLEL) {
            HPSM_ASSERT(state == region && !(slot->flags & (SLOT_PUSHED | SLOT_COVERED)));
            region = hpsm__next_child(parent, region);
        } else {
            HPSM_ASSERT(!previous == !(slot->flags & SLOT_PUSHED));
            HPSM_ASSERT(!previous || ((previous->flags & SLOT_COVERED) && parent->has_stack));
        }
        previous = slot;
        slot = assert_children(m, state, slot + 1, !is_active(slot));
    }
    HPSM_ASSERT(is_leaf(parent) ? !previous : previous && !(previous->flags & SLOT_COVERED));
    HPSM_ASSERT(parent->kind != STATE_PARALLEL || !region);
    return slot;
}

static void assert_stacks(const hpsm_machine *m) {
    const hpsm_chart *chart = m->chart;
    const struct stacks *stacks = stacks_of(m);
    for (size_t order = 0; order <= stacks->last_order; order++)
        *note_at(m, order) = false;
    size_t pushed = 0;
    size_t copies = 0;
    size_t sunk = 0;
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++) {
        HPSM_ASSERT(!(slot->flags & SLOT_COVERED) || *covered_count(m, slot->state) > 0);
        bool holds_copy = slot->flags & SLOT_HOLDS_COPY;
        copies += holds_copy;
        if (!(slot->flags & SLOT_PUSHED)) {
            sunk += holds_copy;
            continue;
        }
        HPSM_ASSERT(holds_copy == state_at(m, slot)->desc->repeats);
        uint16_t order = place_of(m, slot)->order;
        HPSM_ASSERT(order >= 1 && order <= stacks->last_order && !*note_at(m, order));
        *note_at(m, order) = true;
        pushed++;
    }
    size_t covered = 0;
    for (state_index state = 0; state < chart->states->end; state++)
        covered += *covered_count(m, state);
    HPSM_ASSERT(stacks->gaps == 0 && stacks->last_order == pushed && covered == pushed);
    HPSM_ASSERT(stacks->sunk == sunk && !(m->flags & MACHINE_STACKED) == !(pushed + sunk));
    HPSM_ASSERT(!chart->layout.copies ||
                copies + stacks->free_copies == chart->desc.limits.repeats);
}

static void assert_history(const hpsm_machine *m, const struct state *history) {
    const state_index *record = record_of(m, history);
    for (uint32_t i = 0; record[i]; i++) {
        HPSM_ASSERT(i < record_room(history));
        HPSM_ASSERT(record[i] > history->parent->index && record[i] < history->parent->end);
    }
}

static void assert_queue(const hpsm_machine *m, uint32_t offset) {
    if (!offset)
        return;
    struct queue *queue = machine_part(m, offset);
    HPSM_ASSERT(queue->count == 0 || (m->flags & MACHINE_WAITING));
    HPSM_ASSERT(queue->count <= queue->capacity && queue->bytes <= queue->byte_capacity);
    uint32_t end = queue->bytes;
    for (uint32_t i = queue->count; i-- > 0;) {
        const struct entry *entry = &entries_of(queue)[i];
        HPSM_ASSERT(entry->request.op == 0 && entry->request.id > 0);
        HPSM_ASSERT(entry->type_name ? entry->offset < end : entry->offset == end);
        end = entry->offset;
    }
    HPSM_ASSERT(end == 0);
}

void hpsm__assert_valid(const hpsm_machine *m) {
    const hpsm_chart *chart = m->chart;
    HPSM_ASSERT(!(m->flags & MACHINE_BUSY) && !(m->flags & MACHINE_STOPPED) == (m->count > 0));
    HPSM_ASSERT(hpsm__slot_count(m) == m->count && m->count <= chart->layout.slot_count);
    HPSM_ASSERT(!(m->flags & MACHINE_WAITING) || deferred_of(m) || delayed_of(m));
    HPSM_ASSERT(m->count > 0 || !(m->flags & MACHINE_WAITING));
    size_t size = chart->layout.slot_count + chart->desc.state_count;
    if (size > ALWAYS_CHECKED_SIZE && m->serial % size != 1)
        return;
    if (m->count > 0) {
        const struct slot *end = assert_children(m, chart->states, m->slots, false);
        HPSM_ASSERT(end == end_of_slots(m));
    }
    if (chart->layout.places)
        assert_stacks(m);
    for (const struct state *state = chart->states; state < chart->any; state++)
        if (state->kind == STATE_HISTORY)
            assert_history(m, state);
    assert_queue(m, chart->layout.deferred);
    assert_queue(m, chart->layout.delayed);
}

#endif
