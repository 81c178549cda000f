#include "record.h"

#include "sort.h"

static bool is_state_before(const void *items, uint32_t a, uint32_t b) {
    const state_index *states = items;
    return states[a] < states[b];
}

static void swap_states(void *items, uint32_t a, uint32_t b) {
    state_index *states = items;
    state_index first = states[a];
    states[a] = states[b];
    states[b] = first;
}

/* They must lie in different regions. In document order, that holds for all if it holds for
 * neighbours. */
const state_index *hpsm__sort_record(const hpsm_chart *chart, state_index *states, uint32_t count) {
    hpsm__sort(&(struct sortable){states, count, is_state_before, swap_states});
    for (uint32_t i = 1; i < count; i++) {
        const struct state *one = &chart->states[states[i - 1]];
        const struct state *both = one;
        while (!holds(both, &chart->states[states[i]]))
            both = both->parent;
        if (both == one || both->kind != STATE_PARALLEL)
            return &states[i - 1];
    }
    return NULL;
}
