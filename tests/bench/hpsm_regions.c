/* Four regions on hpsm, which one event moves together. */
#include "hpsm_driver.h"

enum { ALL = 100, FIRST, SECOND, THIRD, FOURTH };

/* clang-format off */
HOOKS(40) HOOKS(41) HOOKS(42) HOOKS(43) HOOKS(44) HOOKS(45) HOOKS(46) HOOKS(47)

static const hpsm_state_desc states[] = {
    {.id = ALL, .kind = HPSM_PARALLEL},
    {.id = FIRST, .parent = ALL},  {STATE(40), .parent = FIRST},  {STATE(41), .parent = FIRST},
    {.id = SECOND, .parent = ALL}, {STATE(42), .parent = SECOND}, {STATE(43), .parent = SECOND},
    {.id = THIRD, .parent = ALL},  {STATE(44), .parent = THIRD},  {STATE(45), .parent = THIRD},
    {.id = FOURTH, .parent = ALL}, {STATE(46), .parent = FOURTH}, {STATE(47), .parent = FOURTH},
};
/* clang-format on */

static const hpsm_transition_desc transitions[] = {
    {.from = ID(40), .on = NEXT, .to = ID(41)}, {.from = ID(41), .on = NEXT, .to = ID(40)},
    {.from = ID(42), .on = NEXT, .to = ID(43)}, {.from = ID(43), .on = NEXT, .to = ID(42)},
    {.from = ID(44), .on = NEXT, .to = ID(45)}, {.from = ID(45), .on = NEXT, .to = ID(44)},
    {.from = ID(46), .on = NEXT, .to = ID(47)}, {.from = ID(47), .on = NEXT, .to = ID(46)},
};

static void regions_start(void) {
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
}

const struct workload hpsm_region_workloads[] = {
    {"regions", regions_start, run_next},
    {NULL, NULL, NULL},
};
