/* A copy of a chart for the search to run on the ordinary engine.
 *
 * Its hooks note what happens, and its guards ask an oracle. In an untimed shadow no time passes:
 * a timeout is a transition that is enabled when the search picks it, and a cooldown is one more
 * guard. A timed shadow keeps the real durations, to try a path with.
 */
#ifndef HPSM_INSPECT_SHADOW_H
#define HPSM_INSPECT_SHADOW_H

#include "../outline.h"
#include "../words.h"
#include "oracle.h"

typedef struct hpsm__shadow {
    /* Set by the caller. */
    const hpsm__outline *outline;
    const hpsm_search_desc *desc;
    bool timed;
    bool lean;

    hpsm_chart *chart;
    hpsm_machine *machine;
    /* To send with all that comes from outside, or NULL. It suits every state that requires one,
     * so the engine refuses just the moves that can carry none, such as a timeout's. */
    const hpsm_payload *payload;
    hpsm__oracle oracle;
    int32_t due;                     /* The timeout that the search has picked, or -1. */
    const hpsm_transition_desc *tie; /* Until one fires, so is each as long as this; or NULL. */
    bool polling; /* Polled transitions are tried, which they are not at a deadline mid-update. */
    /* A bit for each `once` transition, set when it has fired in its source's activation. */
    unsigned char *spent;
    size_t spent_size;
    size_t *spent_bit; /* By transition. */

    /* What has happened so far. */
    bool *entered; /* By place. */
    bool *fired;   /* By transition. */
    uint64_t firings;
    int32_t last_fired;
    hpsm_id unseen; /* The first state with code that was left out, or 0. */
    bool cramped;   /* A hook's push found no room. */

    /* What has happened in this step. */
    bool moved;
    bool switched; /* A suspended state came to the top, which enters and exits nothing. */
    bool came_home;
    uint64_t shape; /* Sums a hash of each activation's state, so it names the set of them. */
} hpsm__shadow;

/* Builds the shadow's chart and a machine of it, all in the arena. */
hpsm_result hpsm__shadow_init(hpsm__shadow *shadow, hpsm__arena *arena, hpsm_error *error);

/* Another machine, which is never destroyed: it goes with the arena. */
hpsm_machine *hpsm__shadow_machine(const hpsm__shadow *shadow, hpsm__arena *arena);

#endif
