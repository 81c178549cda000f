/* Takes the unused parts out of a sample. One such part makes a chart faulty, and so would hide a
 * false proof. */
#include "sample.h"

#include <stdlib.h>

/* The root, any state and no state are never taken out. */
static bool is_kept(uint32_t kept, hpsm_id state) {
    return state <= 0 || (kept >> state & 1U);
}

/* A history state is never entered, so it stays if its parent does. */
static uint32_t with_histories(const sample *whole, uint32_t entered) {
    for (size_t i = 0; i < whole->desc.state_count; i++) {
        const hpsm_state_desc *state = &whole->states[i];
        bool history = state->kind == HPSM_HISTORY || state->kind == HPSM_DEEP_HISTORY;
        if (history && is_kept(entered, state->parent))
            entered |= 1U << state->id;
    }
    return entered;
}

static void prune_states(sample *whole, uint32_t kept) {
    size_t count = 0;
    for (size_t i = 0; i < whole->desc.state_count; i++)
        if (is_kept(kept, whole->states[i].id))
            whole->states[count++] = whole->states[i];
    whole->desc.state_count = count;
}

static void prune_transitions(sample *whole, uint32_t fired) {
    size_t count = 0;
    for (size_t i = 0; i < whole->desc.transition_count; i++)
        if (fired >> i & 1U)
            whole->transitions[count++] = whole->transitions[i];
    whole->desc.transition_count = count;
}

static void prune_moves(sample *whole, uint32_t kept) {
    size_t count = 0;
    for (size_t i = 0; i < whole->search.move_count; i++) {
        hpsm_hook_move move = whole->moves[i];
        state_script *script = &whole->state_scripts[move.from];
        script->enter = script->resume = (deed){.kind = DO_NOTHING};
        if (is_kept(kept, move.from) && is_kept(kept, move.to))
            whole->moves[count++] = move;
    }
    whole->search.move_count = count;
}

void prune_sample(sample *whole, uint32_t entered, uint32_t fired) {
    uint32_t kept = with_histories(whole, entered);
    prune_states(whole, kept);
    prune_transitions(whole, fired);
    prune_moves(whole, kept);
    if (!is_kept(kept, whole->search.home))
        whole->search.home = whole->states[0].id;
    hpsm_chart_destroy(whole->chart);
    /* What a transition that fired names was entered, so the rest is a valid chart. */
    if (!compile_sample(whole))
        abort();
}
