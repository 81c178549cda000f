/* The smallest useful machine: a lamp that one event turns on and off. */
#include <hpsm/hpsm.h>
#include <stdio.h>

enum { OFF = 1, ON };
enum { FLIP = 1 };

static const hpsm_state_desc states[] = {
    {.id = OFF, .name = "off"},
    {.id = ON, .name = "on"},
};

static const hpsm_transition_desc transitions[] = {
    {.from = OFF, .on = FLIP, .to = ON},
    {.from = ON, .on = FLIP, .to = OFF},
};

/* Errors are the negative results. */
static hpsm_result flip_three_times(hpsm_machine *lamp) {
    hpsm_result result = hpsm_machine_start(lamp, NULL);
    if (result < 0)
        return result;
    for (int i = 0; i < 3; i++) {
        result = hpsm_machine_send(lamp, FLIP, NULL);
        if (result < 0)
            return result;
        puts(hpsm_state_name(hpsm_machine_chart(lamp), hpsm_machine_state(lamp)));
    }
    return HPSM_OK;
}

int main(void) {
    hpsm_error error;
    hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    if (!chart) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    hpsm_machine *lamp = hpsm_machine_create(chart, NULL);
    if (!lamp) {
        fputs("out of memory\n", stderr);
        hpsm_chart_destroy(chart);
        return 1;
    }

    hpsm_result result = flip_three_times(lamp);
    if (result < 0)
        fprintf(stderr, "%s\n", hpsm_result_text(result));

    hpsm_machine_destroy(lamp);
    hpsm_chart_destroy(chart);
    return result < 0 ? 1 : 0;
}
