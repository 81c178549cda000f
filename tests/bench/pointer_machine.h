/* The hierarchical machine that a C programmer writes in an afternoon: a struct of function
 * pointers for each state, and a stack of them. It has no queue, no clock and no checks. */
#ifndef BENCH_POINTER_MACHINE_H
#define BENCH_POINTER_MACHINE_H

#include <stdbool.h>

struct machine;

struct state {
    const struct state *parent;
    int depth;
    bool (*handle)(struct machine *machine, int event); /* False passes it to the parent. */
    void (*enter)(struct machine *machine);
    void (*exit)(struct machine *machine);
    void (*update)(struct machine *machine);
    void (*pause)(struct machine *machine);
    void (*resume)(struct machine *machine);
};

struct machine {
    const struct state *current;
    const struct state **covered; /* The next free place in the owner's stack, if it pushes. */
};

void machine_send(struct machine *machine, int event);
void machine_update(struct machine *machine);
void machine_change(struct machine *machine, const struct state *target);
void machine_push(struct machine *machine, const struct state *target);
void machine_pop(struct machine *machine);

#endif
