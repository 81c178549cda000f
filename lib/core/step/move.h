/* A move, from its plan to its hooks. */
#ifndef HPSM_CORE_MOVE_H
#define HPSM_CORE_MOVE_H

#include "../machine/edit.h"

/* A plan holds until the machine changes. A row that is no move has only `row` and `source`. */
struct move {
    const struct row *row; /* NULL if a call asked for it. */
    hpsm_token source;     /* The row's activation, if its action or its timer needs it. */
    uint8_t op;
    bool takes_copy; /* One more than it frees. */
    uint16_t nth;    /* In a step, the index of the move whose scope is nth in document order. */
    uint16_t tail;   /* Between the exits and the enters: how many slots follow the scope's. */
    const struct node *scope;
    const node_index *targets;
    struct slot *top;       /* What it covers, replaces or closes, */
    struct slot *end;       /* and the end of what that holds. */
    struct slot *uncovered; /* Of a pop to, its target. Of a pop, what lies beneath. */
    uint64_t order;         /* Of a change: that of the pushed state it replaces, or 0. */
    const struct node *closed;
    const struct node *from, *to;
};

/* plan.c. Each checks a move and fills in its plan, or says why it is refused. `claimed` is how
 * many copies the other moves of the step will take. */
hpsm_result hpsm__plan_entry(hpsm_call *call, struct move *move, const struct node *anchor,
                             unsigned claimed);
/* With no source, it closes the active state pushed last. */
hpsm_result hpsm__plan_pop(const hpsm_machine *m, struct move *move, struct slot *source);
hpsm_result hpsm__plan_pop_to(const hpsm_machine *m, struct move *move);
hpsm_result hpsm__plan_request(hpsm_call *call, struct move *move, const struct request *request);

/* enter.c */
/* The child of the scope that a move enters. */
const struct node *hpsm__child_entered(hpsm_call *call, const struct move *move);
/* A state that a move would enter although it requires another payload, or NULL. */
const struct node *hpsm__find_unpaid(hpsm_call *call, const struct move *move);
/* Enters a move's states, the first of them at `slot`. */
void hpsm__enter(hpsm_call *call, const struct move *move, struct slot *slot);
/* Enters, at `slot`, a region by default; or for NULL, what the state before `slot` starts in. */
void hpsm__enter_default(hpsm_call *call, struct slot *slot, const struct node *region);

/* move.c */
/* Exits a run of whole activations, from the last. */
void hpsm__exit(hpsm_call *call, struct slot *first, struct slot *end);
/* Suspends those of them that are active, from the last. */
void hpsm__pause(hpsm_call *call, struct slot *first, struct slot *end);
/* Runs planned moves that do not conflict, as one step. */
void hpsm__step(hpsm_call *call, struct move *moves, unsigned count);
/* What follows a step's hooks. */
void hpsm__finish_step(hpsm_call *call, const struct move *moves, unsigned count);

/* select.c */
struct selection {
    struct move *moves;
    unsigned count;
    struct move only; /* Room enough for a chart with no regions. */
};

/* Picks the rows that the call's event enables. With none, it says why. */
hpsm_result hpsm__select(hpsm_call *call, struct selection *selection, bool polling);
/* An active or suspended state that defers the event, or NULL. */
const struct node *hpsm__find_deferring(const hpsm_machine *m, hpsm_id event);

#endif
