/* One state with many timers. They are due between 10 s and 11 s, and it is saved at 5 s. */
#include "growth.h"

#include <stdlib.h>

static size_t fired;

static void count_fired(hpsm_call *call) {
    (void)call;
    fired++;
}

/* With `bonus`, the first is one more, which is spent by then. */
static void start_timers(size_t size, bool bonus, bool reversed) {
    static const hpsm_state_desc states[] = {{.id = 1}};
    hpsm_transition_desc *transitions = allocate(size + 1, sizeof *transitions);
    transitions[0] =
        (hpsm_transition_desc){.from = 1, .after = 1, .once = true, .action = count_fired};
    for (size_t i = 0; i < size; i++) {
        double after = 10 + (double)shuffled(reversed ? size - 1 - i : i, size) / (double)size;
        transitions[bonus + i] =
            (hpsm_transition_desc){.from = 1, .after = after, .action = count_fired};
    }
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), .transitions = transitions,
                                    .transition_count = size + bonus});
    free(transitions);
}

static void wait_and_save(size_t size) {
    start_timers(size, false, false);
    hpsm_machine_update(single, 5);
    save_and_replace_single();
}

/* The machine that is restored is running, which leaves the least room to work in. */
static void wait_save_and_reorder(size_t size) {
    start_timers(size, true, false);
    hpsm_machine_update(single, 5);
    save_and_replace_single();
    start_timers(size, true, true);
    fired = 0;
}

static void check_timers(size_t size) {
    hpsm_machine_update(single, 4.5);
    require(fired == 0, "a restored timer fired early");
    hpsm_machine_update(single, 1.5);
    require(fired == size, "not every restored timer fired once");
}

const struct growth timer_growths[] = {
    {"restore-timers", wait_and_save, run_restore, check_timers},
    {"restore-edited", wait_save_and_reorder, run_restore, check_timers},
    {NULL, NULL, NULL, NULL},
};
