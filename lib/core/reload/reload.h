/* Moving a machine to another version of its chart, in place.
 *
 * The machine's parts lie elsewhere under the new chart, so they are first put together in a second
 * machine, the draft. Whatever can refuse a reload does so then, before any hook has run. Data is
 * not drafted: it stays where it is, and its activation is marked SLOT_PINNED.
 */
#ifndef HPSM_CORE_RELOAD_H
#define HPSM_CORE_RELOAD_H

#include "../../base/arena.h"
#include "../chart/lookup.h"
#include "../step/descent.h"

struct planned_vacancy {
    struct vacancy vacancy;
    slot_index index; /* Among the draft's slots, of the one that it lies before. */
};

struct reload {
    hpsm_machine *live; /* The program's, which has the old chart. */
    hpsm_machine *draft;
    hpsm_call *draft_call; /* Runs no hook. */
    hpsm__arena arena;
    hpsm_result result;
    hpsm_error *error;

    bool *exits; /* For each live slot: it exits with all that it holds, and its parent does not. */
    struct planned_vacancy *vacancies; /* In the order of drawing. */
    size_t vacancy_count;
    state_index *finished; /* Parallel states that have lost all their unfinished regions. */
    size_t finished_count;
    state_index to;         /* The innermost state that is active once those are filled. */
    uint32_t blocks_raised; /* Where the new chart's blocks are clear of all pinned data. */
};

/* The new chart's state with the name of this old one, or NULL. */
static inline const struct state *namesake(const struct reload *r, const struct state *old) {
    const hpsm_chart *chart = r->draft->chart;
    const char *name = old->desc->name;
    uint32_t index = old->parent ? hpsm__state_name_cell(chart, name, strlen(name))->value : 0;
    return index ? &chart->states[index] : NULL;
}

/* These two may refuse the reload. */

/* draft.c. Drafts the activations that survive, and plans the exits and the vacancies. */
void hpsm__draft_activations(struct reload *r);
/* room.c */
void hpsm__place_blocks(struct reload *r);

/* These two come after the exits, which record history and whose hooks may ask for things. */

/* history.c */
void hpsm__draft_history(const struct reload *r);
/* requests.c. Drafts the waiting events, and puts the call's queue in the new chart's terms. */
void hpsm__draft_requests(const struct reload *r, hpsm_call *call);

#endif
