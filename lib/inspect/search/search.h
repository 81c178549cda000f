/* One search: explore.c builds its graph, findings.c reads it, and path.c retraces its steps. */
#ifndef HPSM_INSPECT_SEARCH_H
#define HPSM_INSPECT_SEARCH_H

#include "graph.h"
#include "shadow.h"

/* The most events of several kinds deferred at once in a configuration that is followed. */
enum { HPSM__MOST_DEFERRED = 3 };

typedef enum hpsm__bound {
    HPSM__NO_BOUND,
    HPSM__BOUND_DEFERRED, /* Alone among these, it does not end the search. */
    HPSM__BOUND_CONFIGURATIONS,
    HPSM__BOUND_WORK,
    HPSM__BOUND_GUESSES
} hpsm__bound;

typedef struct hpsm__search {
    hpsm_search_desc desc;
    hpsm__arena *arena;
    hpsm__outline outline;
    hpsm__stimuli stimuli;
    hpsm__graph graph;
    hpsm__shadow shadow; /* Untimed. Its machine is where each step runs. */
    hpsm__shadow timed;  /* Built for the first path. */

    hpsm_machine *unstarted;
    hpsm_machine *origin; /* Where the steps now being tried start from. */
    unsigned char *origin_spent;
    uint64_t origin_shape;

    hpsm_machine **spares; /* Machines that no node holds any more. */
    size_t spare_count;
    size_t held_bytes;
    unsigned char *key;
    size_t key_room;
    uint32_t *trail;

    uint64_t work;
    hpsm__bound bound;
    hpsm__way cycle;          /* The first step that ran into the step limit with no guess made. */
    int32_t cycle_transition; /* The last that fired in it, or -1 if there was no such step. */
} hpsm__search;

/* Fills the graph, as far as the bounds allow. */
void hpsm__explore(hpsm__search *search);

/* Takes the steps from the start to the end of `way` again, which leaves the shadow's machine
 * there. `on_step`, unless NULL, hears each while the oracle still holds its guesses. */
void hpsm__retrace(hpsm__search *search, hpsm__way way,
                   void (*on_step)(hpsm__stimulus stimulus, void *user), void *user);

/* Gives a finding the path to the end of `way`, and leaves the shadow's machine there. */
bool hpsm__find_path(hpsm__search *search, hpsm__way way, hpsm_finding *finding);

/* Tells the findings. Returns the first error. */
hpsm_result hpsm__report(hpsm__search *search, hpsm_verdict *verdict);

#endif
