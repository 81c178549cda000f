/* What every implementation shares: the hooks' work and the loops that drive it. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { DRAW, ENTER, EXIT, ACTION, UPDATE, PAUSE, RESUME, OBSERVE };
enum { ENEMIES = 10000, ROLLS = 65536, CROWD = 100000, MILLION = 1000000 };

/* The payload of the workloads that have one. */
struct point {
    uint32_t x, y;
};

/* Operations run in blocks of at most this many. The random numbers for a whole block are drawn
 * before its clock starts, so they count for no implementation. */
enum { BLOCK = MILLION };

struct workload {
    const char *name;
    void (*start)(void);   /* Makes and starts the machines, which last until the process ends. */
    void (*run)(size_t n); /* One block of operations. */
};

/* Each list ends with a NULL name. */
extern const struct workload hpsm_workloads[], hpsm_crowd_workloads[], hpsm_ring_workloads[],
    hpsm_screen_workloads[], hpsm_region_workloads[], hpsm_enemy_workloads[], hpsm_id_workloads[],
    hpsm_scale_workloads[], hpsm_cpp_workloads[];
extern const struct workload switch_workloads[], switch_feature_workloads[],
    switch_enemy_workloads[];
extern const struct workload pointers_workloads[], msm_workloads[], msm_feature_workloads[],
    statechart_workloads[];

extern uint32_t checksum;
extern unsigned char crowd_phase[CROWD]; /* 0 to 3: where in its ring each machine starts. */
extern bool skips[BLOCK];                /* In rand: the operation is a SKIP. */
extern bool moves[BLOCK];                /* In crowd: the operation sends NEXT. */
extern unsigned char rolls[ROLLS];       /* See roll(). */
extern uint32_t first_operation;         /* The number of this block's first operation. */

void draw_tables(void);
void draw_block(void);

/* All that a hook does. It is in a file of its own, so that no compiler can see through it. */
void work(uint32_t state, uint32_t kind);
void work_on(uint32_t *sum, uint32_t state, uint32_t kind);

/* All that an observer does. */
static inline void observe(uint32_t from, uint32_t to) {
    work(64 * from + to, OBSERVE);
}

/* The observer of an implementation that has none of its own: observe(), through a pointer. */
extern void (*peer_observer)(uint32_t from, uint32_t to);

/* A random number from 0 to 255, which is always the same for one i. */
static inline unsigned roll(uint32_t i) {
    return rolls[i % ROLLS];
}

/* What happens to an enemy in operation i. */
static inline bool is_killed(uint32_t i) {
    return roll(i) == 255;
}

static inline bool is_near(uint32_t i) {
    return roll(i) < 16;
}

/* Zeroed memory. Ends the process if there is none. */
void *allocate(size_t count, size_t size);

/* The loops are inlined into each implementation, so they call its operations directly. */
#define LOOP static inline __attribute__((always_inline))

LOOP void repeat(size_t n, void (*operation)(void)) {
    for (; n; n--)
        operation();
}

/* Gives each operation its number, which counts from 0 and runs on from block to block. */
LOOP void repeat_numbered(size_t n, void (*operation)(uint32_t i)) {
    uint32_t end = first_operation + (uint32_t)n;
    for (uint32_t i = first_operation; i != end; i++)
        operation(i);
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
