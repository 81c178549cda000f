/* Going down from a move's scope to the leaves, where regions, history or an `on_initial` lie on
 * the way. One walk serves twice: dry, to check a plan, and then to enter the states.
 */
#ifndef HPSM_CORE_DESCENT_H
#define HPSM_CORE_DESCENT_H

#include "call.h"

struct descent {
    hpsm_call *call;
    void (*visit)(struct descent *descent, const struct state *state);
    const struct plan *foreseen; /* In a dry walk: the move, whose exits have yet to happen, */
    struct slot *inside;         /* and a slot in the activation that it leaves. */
    unsigned order;              /* For `visit`. */
};

/* A place under `parent` that must have an activation, and has none since the chart changed. */
struct vacancy {
    const struct state *parent;
    const struct state *region; /* NULL for the bottom of the parent's stack. */
    state_index targets[2];     /* At most one, to enter in place of the default. */
    bool suspended, covered;    /* What is entered is to be so. */
};

/* Visits, outermost first, the states below `parent` that are entered on the way to `targets`. */
void hpsm__descend(struct descent *descent, const struct state *parent, const state_index *targets);
/* The same from a plan's scope to its targets. */
void hpsm__descend_plan(struct descent *descent, const struct plan *plan);
/* The same for what fills a vacancy. */
void hpsm__descend_vacancy(struct descent *descent, const struct vacancy *vacancy);
/* The child of its scope that a move enters first, through history if need be. */
const struct state *hpsm__child_entered(hpsm_call *call, const struct plan *plan);
/* The leaf that entering `parent` by default ends in: of the first region, if there are several. */
const struct state *hpsm__default_leaf(hpsm_call *call, const struct state *parent);
/* The same for a move that has begun, and so has recorded its history. */
const struct state *hpsm__first_leaf_entered(hpsm_call *call, const struct plan *plan);

#endif
