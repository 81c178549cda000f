#include "history.h"

/* Only the bottom of each stack counts. The slot after a state's is its bottom child, or its first
 * region, which as a target enters every region by default. */
void hpsm__remember(const hpsm_machine *m, struct slot *slot, const struct state *history,
                    state_index *record) {
    if (history->desc->kind == HPSM_HISTORY) {
        *record++ = slot[1].state;
    } else {
        for (const struct slot *end = hpsm__subtree_end(m, slot++); slot < end;) {
            if (slot->flags & SLOT_PUSHED)
                slot = hpsm__subtree_end(m, slot);
            else if (is_leaf(state_at(m, slot++)))
                *record++ = slot[-1].state;
        }
    }
    *record = 0;
}

/* In the order of exit, so that of two activations of one state the last to exit is remembered. */
void hpsm__record_history(hpsm_machine *m, const struct slot *first) {
    for (struct slot *end = end_of_slots(m); end > first;)
        for (const struct state *state = state_at(m, --end); state->history;) {
            state = state_of(m, state->history);
            hpsm__remember(m, end, state, record_of(m, state));
        }
}

void hpsm__forget_history(hpsm_machine *m) {
    if (m->chart->has_history)
        memset(PART(m, records), 0, m->chart->layout.record_count * sizeof(state_index));
}
