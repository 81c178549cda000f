/* The workloads on the plain function-pointer machine. */
#include "bench.h"
#include "pointer_machine.h"

enum { NEXT, SKIP, POKE };

static const struct state states[32];
static struct machine single;

#define HOOK(name, state, kind)                                                                    \
    static void name##_##state(struct machine *machine) {                                          \
        (void)machine;                                                                             \
        work(state, kind);                                                                         \
    }
#define HOOKS(state) HOOK(enter, state, ENTER) HOOK(exit, state, EXIT)

/* A state that changes to `next` on NEXT, and to `skip` on SKIP. */
#define LEAF(state, next, skip)                                                                    \
    HOOKS(state)                                                                                   \
    static bool handle_##state(struct machine *machine, int event) {                               \
        if (event != NEXT && event != SKIP)                                                        \
            return false;                                                                          \
        machine_change(machine, event == NEXT ? &states[next] : &states[skip]);                    \
        return true;                                                                               \
    }
#define MEMBER(state, next) LEAF(state, next, state) HOOK(update, state, UPDATE)

/* clang-format off */
LEAF(0, 1, 3) LEAF(1, 2, 4) LEAF(2, 3, 5) LEAF(3, 4, 6)
LEAF(4, 5, 7) LEAF(5, 6, 0) LEAF(6, 7, 1) LEAF(7, 0, 2)
HOOKS(10) HOOKS(11) HOOKS(12) LEAF(13, 17, 13)
HOOKS(14) HOOKS(15) HOOKS(16) LEAF(17, 13, 17)
HOOKS(20) MEMBER(21, 22) MEMBER(22, 23) MEMBER(23, 24) MEMBER(24, 21)
HOOKS(30) HOOKS(31) HOOK(pause, 30, PAUSE) HOOK(resume, 30, RESUME)

static bool handle_10(struct machine *machine, int event) {
    /* clang-format on */
    (void)machine;
    if (event != POKE)
        return false;
    work(10, ACTION);
    return true;
}

#define STATE(state, ...) [state] = {.enter = enter_##state, .exit = exit_##state, __VA_ARGS__}
#define IN(state, level) .parent = &states[state], .depth = (level)

static const struct state states[32] = {
    STATE(0, .handle = handle_0),
    STATE(1, .handle = handle_1),
    STATE(2, .handle = handle_2),
    STATE(3, .handle = handle_3),
    STATE(4, .handle = handle_4),
    STATE(5, .handle = handle_5),
    STATE(6, .handle = handle_6),
    STATE(7, .handle = handle_7),
    STATE(10, .handle = handle_10),
    STATE(11, IN(10, 1)),
    STATE(12, IN(11, 2)),
    STATE(13, IN(12, 3), .handle = handle_13),
    STATE(14, .depth = 0),
    STATE(15, IN(14, 1)),
    STATE(16, IN(15, 2)),
    STATE(17, IN(16, 3), .handle = handle_17),
    STATE(20, .depth = 0),
    STATE(21, IN(20, 1), .handle = handle_21, .update = update_21),
    STATE(22, IN(20, 1), .handle = handle_22, .update = update_22),
    STATE(23, IN(20, 1), .handle = handle_23, .update = update_23),
    STATE(24, IN(20, 1), .handle = handle_24, .update = update_24),
    STATE(30, .pause = pause_30, .resume = resume_30),
    STATE(31, .depth = 0),
};

static void ring_start(void) {
    machine_change(&single, &states[0]);
}

static void tree_start(void) {
    machine_change(&single, &states[13]);
}

static void next(void) {
    machine_send(&single, NEXT);
}

static void step(bool skip) {
    machine_send(&single, skip ? SKIP : NEXT);
}

static void poke(void) {
    machine_send(&single, POKE);
}

static void run_next(size_t n) {
    repeat(n, next);
}

static void run_rand(size_t n) {
    repeat_at_random(n, step);
}

static void run_bubble(size_t n) {
    repeat(n, poke);
}

static struct machine *crowd;

static void crowd_start(void) {
    crowd = allocate(CROWD, sizeof *crowd);
    for (size_t i = 0; i < CROWD; i++)
        machine_change(&crowd[i], &states[21 + crowd_phase[i]]);
}

static void crowd_next(void *machine) {
    machine_send(machine, NEXT);
}

static void crowd_update(void *machine) {
    machine_update(machine);
}

static void run_crowd(size_t n) {
    visit_crowd(n, crowd, CROWD, sizeof *crowd, crowd_next, crowd_update);
}

static void stack_start(void) {
    static const struct state *covered[8];
    single.covered = covered;
    machine_change(&single, &states[30]);
}

static void push(void) {
    machine_push(&single, &states[31]);
}

static void pop(void) {
    machine_pop(&single);
}

static void run_stack(size_t n) {
    alternate(n, push, pop);
}

const struct workload pointers_workloads[] = {
    {"flat", ring_start, run_next},
    {"rand", ring_start, run_rand},
    {"deep", tree_start, run_next},
    {"bubble", tree_start, run_bubble},
    {"crowd", crowd_start, run_crowd},
    {"stack", stack_start, run_stack},
    {NULL, NULL, NULL},
};
