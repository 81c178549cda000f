/* What every implementation shares: the hooks' work and the loops that drive it. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ENTER = 1, EXIT, ACTION, UPDATE, PAUSE, RESUME };
enum { CROWD = 100000, MILLION = 1000000 };

/* Operations run in blocks of at most this many. The random numbers for a whole block are drawn
 * before its clock starts, so they count for no implementation. */
enum { BLOCK = MILLION };

struct workload {
    const char *name;
    void (*start)(void);   /* Makes and starts the machines, which last until the process ends. */
    void (*run)(size_t n); /* One block of operations. */
};

/* Each list ends with a NULL name. */
extern const struct workload hpsm_workloads[], hpsm_crowd_workloads[], hpsm_feature_workloads[],
    hpsm_scale_workloads[], switch_workloads[], pointers_workloads[], msm_workloads[],
    statechart_workloads[];

extern uint32_t checksum;
extern unsigned char crowd_phase[CROWD]; /* 0 to 3: where in its ring each machine starts. */
extern bool skips[BLOCK];                /* In rand: the operation is a SKIP. */
extern bool moves[BLOCK];                /* In crowd: the operation sends NEXT. */

void draw_phases(void);
void draw_block(void);

/* All that a hook does. It is in a file of its own, so that no compiler can see through it. */
void work(uint32_t state, uint32_t kind);
void work_on(uint32_t *sum, uint32_t state, uint32_t kind);

/* Zeroed memory. Ends the process if there is none. */
void *allocate(size_t count, size_t size);

/* The loops are inlined into each implementation, so they call its operations directly. */
#define LOOP static inline __attribute__((always_inline))

LOOP void repeat(size_t n, void (*operation)(void)) {
    for (; n; n--)
        operation();
}

LOOP void alternate(size_t n, void (*first)(void), void (*second)(void)) {
    for (; n >= 2; n -= 2) {
        first();
        second();
    }
    if (n)
        first();
}

LOOP void repeat_at_random(size_t n, void (*step)(bool skip)) {
    for (size_t i = 0; i < n; i++)
        step(skips[i]);
}

/* Visits `count` machines of `size` bytes each, in turn and round again. */
LOOP void visit_crowd(size_t n, void *machines, size_t count, size_t size, void (*next)(void *),
                      void (*update)(void *)) {
    for (const bool *move = moves; n;) {
        size_t round = n < count ? n : count;
        char *machine = (char *)machines;
        for (const bool *end = move + round; move != end; move++, machine += size) {
            if (*move)
                next(machine);
            update(machine);
        }
        n -= round;
    }
}

#ifdef __cplusplus
}
#endif

#endif
