/* The workloads of one machine, on hpsm. */
#include "hpsm_driver.h"

/* clang-format off */
HOOKS(0) HOOKS(1) HOOKS(2) HOOKS(3) HOOKS(4) HOOKS(5) HOOKS(6) HOOKS(7)
HOOKS(10) HOOKS(11) HOOKS(12) HOOKS(13) HOOKS(14) HOOKS(15) HOOKS(16) HOOKS(17)
HOOKS(30) HOOKS(31) HOOK(action, 10, ACTION) HOOK(pause, 30, PAUSE) HOOK(resume, 30, RESUME)

static void ring_start(void) {
    /* clang-format on */
    static const hpsm_state_desc states[] = {
        {STATE(0)}, {STATE(1)}, {STATE(2)}, {STATE(3)},
        {STATE(4)}, {STATE(5)}, {STATE(6)}, {STATE(7)},
    };
    hpsm_transition_desc transitions[16];
    for (int i = 0; i < 8; i++) {
        transitions[i] = (hpsm_transition_desc){.from = ID(i), .on = NEXT, .to = ID((i + 1) % 8)};
        transitions[8 + i] =
            (hpsm_transition_desc){.from = ID(i), .on = SKIP, .to = ID((i + 3) % 8)};
    }
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
}

static void step(bool skip) {
    hpsm_machine_send(single, skip ? SKIP : NEXT, NULL);
}

static void run_rand(size_t n) {
    repeat_at_random(n, step);
}

static void tree_start(void) {
    static const hpsm_state_desc states[] = {
        {STATE(10)},
        {STATE(11), .parent = ID(10)},
        {STATE(12), .parent = ID(11)},
        {STATE(13), .parent = ID(12)},
        {STATE(14)},
        {STATE(15), .parent = ID(14)},
        {STATE(16), .parent = ID(15)},
        {STATE(17), .parent = ID(16)},
    };
    static const hpsm_transition_desc transitions[] = {
        {.from = ID(13), .on = NEXT, .to = ID(17)},
        {.from = ID(17), .on = NEXT, .to = ID(13)},
        {.from = ID(10), .on = POKE, .action = action_10},
    };
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
}

static void poke(void) {
    hpsm_machine_send(single, POKE, NULL);
}

static void run_bubble(size_t n) {
    repeat(n, poke);
}

static void stack_start(void) {
    static const hpsm_state_desc states[] = {
        {STATE(30), .on_pause = pause_30, .on_resume = resume_30},
        {STATE(31)},
    };
    static const hpsm_transition_desc transitions[] = {
        {.from = ID(30), .on = NEXT, .to = ID(31), .op = HPSM_PUSH},
        {.from = ID(31), .on = NEXT, .op = HPSM_POP},
    };
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
}

static void push(void) {
    hpsm_machine_push(single, ID(31), NULL);
}

static void pop(void) {
    hpsm_machine_pop(single, NULL);
}

static void run_stack(size_t n) {
    alternate(n, push, pop);
}

const struct workload hpsm_workloads[] = {
    {"flat", ring_start, run_next},
    {"rand", ring_start, run_rand},
    {"deep", tree_start, run_next},
    {"bubble", tree_start, run_bubble},
    {"stack", stack_start, run_stack},
    {"stack-events", stack_start, run_next},
    {NULL, NULL, NULL},
};
