/* What hpsm's workloads share. */
#ifndef BENCH_HPSM_DRIVER_H
#define BENCH_HPSM_DRIVER_H

#include "bench.h"

#include <hpsm/hpsm.h>

enum { NEXT = 1, SKIP, POKE };

#define FRAME (1.0 / 60)

/* The workloads number their states from 0, and ids start at 1. */
#define ID(state) ((state) + 1)

#define HOOK(name, state, kind)                                                                    \
    static void name##_##state(hpsm_call *call) {                                                  \
        (void)call;                                                                                \
        work(state, kind);                                                                         \
    }
#define HOOKS(state) HOOK(enter, state, ENTER) HOOK(exit, state, EXIT)
#define STATE(state) .id = ID(state), .on_enter = enter_##state, .on_exit = exit_##state

/* The machine of a workload that has only one. */
extern hpsm_machine *single;

/* These end the process if they fail. */
void require(bool condition, const char *complaint);
hpsm_chart *compile(const hpsm_chart_desc *desc);
void start_single(const hpsm_chart_desc *desc);

/* Sends NEXT to the single machine, or updates it, n times. */
void run_next(size_t n);
void run_update(size_t n);

#endif
