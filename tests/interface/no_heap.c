/* A flat machine in static buffers. It is also the program that is measured on bare metal. */
#include <hpsm/hpsm.h>

enum { RED = 1, GREEN, AMBER };
enum { GO = 1 };

static void count_entry(hpsm_call *call) {
    ++*(int *)hpsm_owner(call);
}

static void give_way(hpsm_call *call) {
    hpsm_change(call, AMBER, NULL);
}

static const hpsm_state_desc states[] = {
    {.id = RED, .name = "red", .on_enter = count_entry},
    {.id = GREEN, .name = "green", .on_enter = count_entry, .on_update = give_way},
    {.id = AMBER, .name = "amber", .on_enter = count_entry},
};

static const hpsm_transition_desc transitions[] = {
    {.from = RED, .on = GO, .to = GREEN},
    {.from = AMBER, .after = 2, .to = RED},
};

static const hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};

static _Alignas(max_align_t) char chart_memory[8192], machine_memory[8192];

int main(void) {
    int entries = 0;
    hpsm_chart *chart = hpsm_chart_init(chart_memory, sizeof chart_memory, &desc, NULL);
    hpsm_machine *machine =
        hpsm_machine_init(machine_memory, sizeof machine_memory, chart, &entries, NULL);
    hpsm_machine_start(machine, NULL);
    hpsm_machine_send(machine, GO, NULL);
    for (int second = 0; second < 3; second++)
        hpsm_machine_update(machine, 1);
    bool came_round = hpsm_machine_state(machine) == RED && entries == 4;
    hpsm_machine_stop(machine);
    return came_round ? 0 : 1;
}
