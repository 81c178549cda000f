/* Whether a real machine can get stuck in the way that a claim says.
 *
 * Whatever happens on a grid is real, but a grid sees only some moments. So a configuration counts
 * as stuck only if it is so on a finer grid too, and a trap is missing only if a finer grid lacks
 * it too. */
#ifndef TESTS_BRUTE_TRAPS_H
#define TESTS_BRUTE_TRAPS_H

#include "graph.h"

/* For charts whose times are whole seconds. */
extern const grid usual_grid, fine_grid, finest_grid;

typedef enum truth {
    IS_FALSE,
    IS_TRUE,
    IS_UNKNOWN, /* A graph met its cap. */
    TRUTHS
} truth;

typedef struct claim {
    hpsm_finding_kind kind; /* A dead end, no way home, left suspended, or never rests. */
    hpsm_id state;          /* What is left suspended, or 0 for anything. */
} claim;

/* Whether the claim holds of this configuration. */
truth is_trapped(const sample *of, const hpsm_machine *machine, claim what, grid fineness);

/* Whether it holds of any node, each judged on `fineness`. If so, `*trap` is the nearest. */
truth find_trap(graph *found, claim what, grid fineness, int *trap);

/* Whether it holds at the end of a finding's path. */
truth replay(const sample *of, const hpsm_finding *finding, grid fineness);

#endif
