/* The workloads as hand-written switches: no queue, no clock and no checks. */
#include "bench.h"

enum event { NEXT, SKIP, POKE };

static int current;

static inline void change(int *state, int from, int to) {
    work((uint32_t)from, EXIT);
    *state = to;
    work((uint32_t)to, ENTER);
}

#define RING_CASE(state)                                                                           \
    case state:                                                                                    \
        if (event == NEXT)                                                                         \
            change(&current, state, ((state) + 1) % 8);                                            \
        else if (event == SKIP)                                                                    \
            change(&current, state, ((state) + 3) % 8);                                            \
        break

static inline void ring_send(enum event event) {
    switch (current) {
        RING_CASE(0);
        RING_CASE(1);
        RING_CASE(2);
        RING_CASE(3);
        RING_CASE(4);
        RING_CASE(5);
        RING_CASE(6);
        RING_CASE(7);
    }
}

static void ring_start(void) {
    current = 0;
}

static void ring_next(void) {
    ring_send(NEXT);
}

static void ring_step(bool skip) {
    ring_send(skip ? SKIP : NEXT);
}

static void run_flat(size_t n) {
    repeat(n, ring_next);
}

static void run_rand(size_t n) {
    repeat_at_random(n, ring_step);
}

/* Leaves the four states that `from` heads, and enters the four that `to` heads. */
static inline void cross(uint32_t from, uint32_t to) {
    work(from + 3, EXIT);
    work(from + 2, EXIT);
    work(from + 1, EXIT);
    work(from, EXIT);
    current = (int)to + 3;
    work(to, ENTER);
    work(to + 1, ENTER);
    work(to + 2, ENTER);
    work(to + 3, ENTER);
}

static inline void tree_send(enum event event) {
    switch (current) {
    case 13:
        if (event == NEXT)
            cross(10, 14);
        else if (event == POKE)
            work(10, ACTION);
        break;
    case 17:
        if (event == NEXT)
            cross(14, 10);
        break;
    }
}

static void tree_start(void) {
    current = 13;
}

static void tree_next(void) {
    tree_send(NEXT);
}

static void tree_poke(void) {
    tree_send(POKE);
}

static void run_deep(size_t n) {
    repeat(n, tree_next);
}

static void run_bubble(size_t n) {
    repeat(n, tree_poke);
}

static int *crowd;

static void crowd_start(void) {
    crowd = allocate(CROWD, sizeof *crowd);
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = 21 + crowd_phase[i];
}

static void crowd_next(void *machine) {
    int *state = machine;
    switch (*state) {
    case 21:
        change(state, 21, 22);
        break;
    case 22:
        change(state, 22, 23);
        break;
    case 23:
        change(state, 23, 24);
        break;
    case 24:
        change(state, 24, 21);
        break;
    }
}

static void crowd_update(void *machine) {
    switch (*(int *)machine) {
    case 21:
        work(21, UPDATE);
        break;
    case 22:
        work(22, UPDATE);
        break;
    case 23:
        work(23, UPDATE);
        break;
    case 24:
        work(24, UPDATE);
        break;
    }
}

static void run_crowd(size_t n) {
    visit_crowd(n, crowd, CROWD, sizeof *crowd, crowd_next, crowd_update);
}

static int stack[8], top;

static inline void tell_top(uint32_t kind) {
    switch (stack[top]) {
    case 30:
        work(30, kind);
        break;
    case 31:
        work(31, kind);
        break;
    }
}

static void stack_start(void) {
    stack[0] = 30;
}

static void stack_push(void) {
    tell_top(PAUSE);
    stack[++top] = 31;
    tell_top(ENTER);
}

static void stack_pop(void) {
    tell_top(EXIT);
    top--;
    tell_top(RESUME);
}

static void run_stack(size_t n) {
    alternate(n, stack_push, stack_pop);
}

const struct workload switch_workloads[] = {
    {"flat", ring_start, run_flat},
    {"rand", ring_start, run_rand},
    {"deep", tree_start, run_deep},
    {"bubble", tree_start, run_bubble},
    {"crowd", crowd_start, run_crowd},
    {"stack", stack_start, run_stack},
    {NULL, NULL, NULL},
};
