/* Pairs of workloads, small and large, that should cost the same. */
#include "hpsm_driver.h"

enum { MOST = 10000, DIALOG = 1000 };

/* clang-format off */
HOOKS(0) HOOK(update, 0, UPDATE) HOOK(pause, 0, PAUSE) HOOK(resume, 0, RESUME)

static hpsm_state_desc states[MOST];
/* clang-format on */
static hpsm_transition_desc transitions[MOST];
static hpsm_chart_desc desc = {.states = states, .transitions = transitions};

static void add_state(hpsm_id id, hpsm_id parent) {
    states[desc.state_count++] = (hpsm_state_desc){.id = id,
                                                   .parent = parent,
                                                   .on_enter = enter_0,
                                                   .on_exit = exit_0,
                                                   .on_update = update_0,
                                                   .on_pause = pause_0,
                                                   .on_resume = resume_0};
}

static void add_transition(hpsm_transition_desc transition) {
    transitions[desc.transition_count++] = transition;
}

/* A ring whose states all take NEXT, or each an event of its own. */
static void start_ring(int size, bool own_events) {
    for (int i = 1; i <= size; i++) {
        add_state(i, 0);
        add_transition(
            (hpsm_transition_desc){.from = i, .on = own_events ? i : NEXT, .to = i % size + 1});
    }
    start_single(&desc);
}

static void send_own_event(void) {
    hpsm_machine_send(single, hpsm_machine_state(single), NULL);
}

static void run_own_events(size_t n) {
    repeat(n, send_own_event);
}

/* The dialog will be the `depth`th state on the root's stack. */
static void start_stacked(int depth) {
    for (int i = 1; i < depth; i++)
        add_state(i, 0);
    add_state(DIALOG, 0);
    start_single(&desc);
    for (int i = 2; i < depth; i++)
        require(hpsm_machine_push(single, i, NULL) == HPSM_OK, "a push was refused");
}

/* The dialog will be `depth` levels down. */
static void start_nested(int depth) {
    for (int i = 1; i <= depth; i++)
        add_state(i, i - 1);
    add_state(DIALOG, depth - 1);
    start_single(&desc);
}

static void open_dialog(void) {
    hpsm_machine_push(single, DIALOG, NULL);
}

static void close_dialog(void) {
    hpsm_machine_pop(single, NULL);
}

static void run_dialog(size_t n) {
    alternate(n, open_dialog, close_dialog);
}

/* The active state has this many timeouts, none due for years. */
static void start_timers(int timers) {
    add_state(1, 0);
    add_state(2, 0);
    for (int i = 0; i < timers; i++)
        add_transition((hpsm_transition_desc){.from = 1, .to = 2, .after = 1e8 + i});
    start_single(&desc);
}

/* This many cooldowns run and this many delayed events wait. The cooldowns end years earlier. */
static void start_waiting(int count) {
    add_state(1, 0);
    add_state(2, 0);
    for (int i = 0; i < count; i++)
        add_transition((hpsm_transition_desc){.from = 1, .on = NEXT, .to = 2, .after = 1e8 + i});
    desc.limits.delayed = (uint32_t)count;
    start_single(&desc);
    for (int i = 0; i < count; i++)
        require(hpsm_machine_post(single, &(hpsm_message){.event = SKIP, .delay = 1e9}) ==
                    HPSM_QUEUED,
                "an event was not delayed");
}

START(states_10, start_ring(10, false))
START(states_10000, start_ring(10000, false))
START(events_10, start_ring(10, true))
START(events_10000, start_ring(10000, true))
START(stacked_2, start_stacked(2))
START(stacked_60, start_stacked(60))
START(nested_2, start_nested(2))
START(nested_60, start_nested(60))
START(timers_0, start_timers(0))
START(timers_1, start_timers(1))
START(timers_100, start_timers(100))
START(waiting_1, start_waiting(1))
START(waiting_100, start_waiting(100))

const struct workload hpsm_scale_workloads[] = {
    {"states-10", states_10, run_next},       {"states-10000", states_10000, run_next},
    {"events-10", events_10, run_own_events}, {"events-10000", events_10000, run_own_events},
    {"stacked-2", stacked_2, run_dialog},     {"stacked-60", stacked_60, run_dialog},
    {"nested-2", nested_2, run_dialog},       {"nested-60", nested_60, run_dialog},
    {"timers-0", timers_0, run_update},       {"timers-1", timers_1, run_update},
    {"timers-100", timers_100, run_update},   {"waiting-1", waiting_1, run_update},
    {"waiting-100", waiting_100, run_update}, {NULL, NULL, NULL},
};
