/* The deepest chart allowed, entered, paused, drawn and left, to measure the stack it takes. */
#include <hpsm/hpsm.h>

enum { LEAF = HPSM_MAX_DEPTH, DIALOG };

static hpsm_state_desc states[DIALOG];
static _Alignas(max_align_t) char chart_memory[262144], machine_memory[65536];
static int hooks;

static void count(hpsm_call *call) {
    (void)call;
    hooks++;
}

static void draw(const hpsm_call *call, void *context) {
    (void)call;
    (void)context;
    hooks++;
}

int main(void) {
    static const hpsm_chart_desc desc = {HPSM_STATES(states)};
    for (hpsm_id id = 1; id <= LEAF; id++) {
        hpsm_state_desc *state = &states[id - 1];
        state->id = id;
        state->parent = id - 1;
        state->on_enter = state->on_update = state->on_exit = count;
        state->on_pause = state->on_resume = count;
        state->on_draw = draw;
    }
    states[DIALOG - 1].id = DIALOG;

    hpsm_chart *chart = hpsm_chart_init(chart_memory, sizeof chart_memory, &desc, NULL);
    hpsm_machine *machine =
        hpsm_machine_init(machine_memory, sizeof machine_memory, chart, NULL, NULL);
    hpsm_machine_start(machine, NULL);
    hpsm_machine_update(machine, 1);
    hpsm_machine_draw(machine, NULL);
    hpsm_machine_push(machine, DIALOG, NULL);
    hpsm_result refused = hpsm_machine_change(machine, LEAF, NULL);
    hpsm_machine_pop(machine, NULL);
    hpsm_machine_stop(machine);
    return refused == HPSM_E_ON_STACK && hooks == 6 * LEAF ? 0 : 1;
}
