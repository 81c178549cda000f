/* One state with many timers. They are due between 10 s and 11 s, and it is saved at 5 s. */
#include "growth.h"

#include <stdlib.h>

static size_t fired;

static void count_fired(hpsm_call *call) {
    (void)call;
    fired++;
}

static void wait_and_save(size_t size) {
    static const hpsm_state_desc states[] = {{.id = 1}};
    hpsm_transition_desc *transitions = allocate(size, sizeof *transitions);
    for (size_t i = 0; i < size; i++) {
        double after = 10 + (double)shuffled(i, size) / (double)size;
        transitions[i] = (hpsm_transition_desc){.from = 1, .after = after, .action = count_fired};
    }
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), .transitions = transitions,
                                    .transition_count = size});
    free(transitions);
    hpsm_machine_update(single, 5);
    save_and_replace_single();
}

static void check_timers(size_t size) {
    hpsm_machine_update(single, 4.5);
    require(fired == 0, "a restored timer fired early");
    hpsm_machine_update(single, 1.5);
    require(fired == size, "not every restored timer fired once");
}

const struct growth timer_growths[] = {
    {"restore-timers", wait_and_save, run_restore, check_timers},
    {NULL, NULL, NULL, NULL},
};
