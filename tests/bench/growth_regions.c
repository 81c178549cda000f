/* A parallel state with many regions, each of which goes from one leaf to another on NEXT. */
#include "growth.h"

#include <stdlib.h>

/* Region i and its two leaves have the three ids from FIRST_REGION + 3 * i. */
enum { ALL = 1, FINISHED, FIRST_REGION };

/* Each region has a done event of its own, as in SCXML. Only the parallel state's is taken. */
enum { ALL_DONE = 100, FIRST_REGION_DONE };

static size_t entered, restored;

static void count_entered(hpsm_call *call) {
    (void)call;
    entered++;
}

static void count_restored(hpsm_call *call) {
    (void)call;
    restored++;
}

static void start_regions(size_t size, bool with_finals) {
    hpsm_state_desc *states = allocate(2 + 3 * size, sizeof *states);
    hpsm_transition_desc *transitions = allocate(1 + size, sizeof *transitions);
    hpsm_chart_desc desc = {.states = states, .transitions = transitions};

    states[desc.state_count++] = (hpsm_state_desc){.id = ALL, .kind = HPSM_PARALLEL};
    for (hpsm_id i = 0; i < (hpsm_id)size; i++) {
        hpsm_state_desc region = {.id = FIRST_REGION + 3 * i, .parent = ALL};
        hpsm_state_desc before = {.id = region.id + 1, .parent = region.id};
        hpsm_state_desc after = {.id = region.id + 2,
                                 .parent = region.id,
                                 .on_enter = count_entered,
                                 .on_restore = count_restored};
        if (with_finals) {
            region.done_event = FIRST_REGION_DONE + i;
            after.kind = HPSM_FINAL;
        }
        states[desc.state_count++] = region;
        states[desc.state_count++] = before;
        states[desc.state_count++] = after;
        transitions[desc.transition_count++] =
            (hpsm_transition_desc){.from = before.id, .on = NEXT, .to = after.id};
    }
    if (with_finals) {
        states[0].done_event = ALL_DONE;
        states[desc.state_count++] = (hpsm_state_desc){.id = FINISHED};
        transitions[desc.transition_count++] =
            (hpsm_transition_desc){.from = ALL, .on = ALL_DONE, .to = FINISHED};
    }
    start_single(&desc);
    free(states);
    free(transitions);
}

static void start_plain(size_t size) {
    start_regions(size, false);
}

static void start_with_finals(size_t size) {
    start_regions(size, true);
}

static void send_next(size_t size) {
    (void)size;
    require(hpsm_machine_send(single, NEXT, NULL) == HPSM_OK, "NEXT did not run to its end");
}

static void check_moved(size_t size) {
    require(entered == size, "not every region moved");
}

static void check_finished(size_t size) {
    check_moved(size);
    require(hpsm_machine_state(single) == FINISHED, "the parallel state's done event was lost");
}

static void move_and_save(size_t size) {
    start_plain(size);
    send_next(size);
    save_and_replace_single();
}

static void check_restored(size_t size) {
    require(restored == size, "not every region was restored");
}

const struct growth region_growths[] = {
    {"move-regions", start_plain, send_next, check_moved},
    {"finish-regions", start_with_finals, send_next, check_finished},
    {"restore-regions", move_and_save, run_restore, check_restored},
    {NULL, NULL, NULL, NULL},
};
