#include "pointer_machine.h"

enum { MAX_DEPTH = 8 };

static void call(void (*hook)(struct machine *), struct machine *machine) {
    if (hook)
        hook(machine);
}

void machine_send(struct machine *machine, int event) {
    for (const struct state *state = machine->current; state; state = state->parent)
        if (state->handle && state->handle(machine, event))
            return;
}

void machine_update(struct machine *machine) {
    for (const struct state *state = machine->current; state; state = state->parent)
        call(state->update, machine);
}

void machine_change(struct machine *machine, const struct state *target) {
    const struct state *path[MAX_DEPTH];
    const struct state *from = machine->current, *to = target;
    int count = 0;
    while (from != to) {
        if (from && (!to || from->depth >= to->depth)) {
            call(from->exit, machine);
            from = from->parent;
        } else {
            path[count++] = to;
            to = to->parent;
        }
    }
    machine->current = target;
    while (count)
        call(path[--count]->enter, machine);
}

void machine_push(struct machine *machine, const struct state *target) {
    call(machine->current->pause, machine);
    *machine->covered++ = machine->current;
    machine->current = target;
    call(target->enter, machine);
}

void machine_pop(struct machine *machine) {
    call(machine->current->exit, machine);
    machine->current = *--machine->covered;
    call(machine->current->resume, machine);
}
