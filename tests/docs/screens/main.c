/* Joins the screens into one chart, and plays three frames. */
#include "screens.h"

#include <stdio.h>

static const hpsm_transition_desc transitions[] = {
    {.from = MENU, .on = START, .to = LEVEL},
    {.from = LEVEL, .on = TIME_UP, .to = MENU},
};

static hpsm_chart *create_chart(hpsm_error *error) {
    const hpsm_state_desc states[] = {menu_screen, level_screen};
    hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};
    return hpsm_chart_create(&desc, error);
}

int main(void) {
    hpsm_error error;
    hpsm_chart *chart = create_chart(&error);
    if (!chart) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    hpsm_machine *flow = hpsm_machine_create(chart, NULL);
    if (!flow) {
        fputs("out of memory\n", stderr);
        hpsm_chart_destroy(chart);
        return 1;
    }
    hpsm_machine_start(flow, NULL);
    hpsm_machine_send(flow, START, NULL);
    for (int frame = 0; frame < 3; frame++) {
        hpsm_machine_update(flow, 1);
        hpsm_machine_draw(flow, stdout);
    }
    hpsm_machine_destroy(flow);
    hpsm_chart_destroy(chart);
    return 0;
}
