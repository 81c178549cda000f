/* What history states remember, in the new chart's terms. */
#include "../machine/history.h"
#include "../snapshot/record.h"
#include "reload.h"

/* What `history` is to remember for an old state: that, or the nearest state around it that is
 * left. NULL if there is none. */
static const struct state *remembered_as(const struct reload *r, const struct state *history,
                                         const struct state *old) {
    for (; old->parent; old = old->parent) {
        const struct state *state = namesake(r, old);
        if (!state || state->kind == STATE_HISTORY)
            continue;
        if (state == history->parent || !holds(history->parent, state))
            return NULL;
        return history->desc->kind == HPSM_HISTORY ? child_toward(history->parent, state) : state;
    }
    return NULL;
}

/* A record that no longer makes sense is forgotten. */
static void draft_record(const struct reload *r, const struct state *old,
                         const struct state *history) {
    state_index *record = record_of(r->draft, history);
    uint32_t count = 0;
    for (const state_index *at = record_of(r->live, old); *at && count < record_room(history);
         at++) {
        const struct state *state = remembered_as(r, history, state_of(r->live, *at));
        if (state && (count == 0 || record[count - 1] != state->index))
            record[count++] = state->index;
    }
    if (hpsm__sort_record(r->draft->chart, record, count))
        *record = 0;
}

void hpsm__draft_history(const struct reload *r) {
    const hpsm_chart *old_chart = r->live->chart;
    for (const struct state *old = old_chart->states; old < old_chart->any; old++) {
        const struct state *history = old->kind == STATE_HISTORY ? namesake(r, old) : NULL;
        if (history && history->kind == STATE_HISTORY)
            draft_record(r, old, history);
    }
}
