/* What hpsm's workloads share. */
#ifndef BENCH_HPSM_DRIVER_H
#define BENCH_HPSM_DRIVER_H

#include "bench.h"

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

enum { NEXT = 1, SKIP, POKE, KILL };

/* The seconds in an update: a frame for the crowd, and a tick for the rest. */
#define FRAME (1.0 / 60)
#define TICK 0.01

/* The workloads number their states from 0, and ids start at 1. */
#define ID(state) ((state) + 1)
#define NUMBER(id) ((uint32_t)(id)-1)

#define HOOK(name, state, kind)                                                                    \
    static void name##_##state(hpsm_call *call) {                                                  \
        (void)call;                                                                                \
        work(state, kind);                                                                         \
    }
#define HOOKS(state) HOOK(enter, state, ENTER) HOOK(exit, state, EXIT)
#define STATE(state) .id = ID(state), .on_enter = enter_##state, .on_exit = exit_##state

/* Defines a workload's `start` as one call. */
#define START(name, call)                                                                          \
    static void name(void) {                                                                       \
        call;                                                                                      \
    }

/* The machine of a workload that has only one. */
extern hpsm_machine *single;

/* These end the process if they fail. */
void require(bool condition, const char *complaint);
hpsm_chart *compile(const hpsm_chart_desc *desc);
void start_single(const hpsm_chart_desc *desc);
void start_single_with(const hpsm_chart_desc *desc, const hpsm_payload *payload);
void subscribe(hpsm_machine *machine, hpsm_observer *observer); /* It will call observe(). */

/* These print a chart's name, and its machines' bytes with the default limits and with lean ones.
 */
void print_machine_sizes(const char *name, hpsm_chart_desc desc);
void print_crowd_sizes(void);
void print_enemy_sizes(void);

/* Sends NEXT to the single machine, or updates it by a tick, n times. */
void run_next(size_t n);
void run_update(size_t n);

HPSM_END_DECLS

#endif
