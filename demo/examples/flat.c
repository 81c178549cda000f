#include <hpsm/hpsm.h>
#include <stdio.h>

enum { OFF = 1, ON, FLIP };
static const hpsm_state_desc states[] = {{.id = OFF, .name = "off"}, {.id = ON, .name = "on"}};
static const hpsm_transition_desc transitions[] = {{.from = OFF, .on = FLIP, .to = ON},
                                                   {.from = ON, .on = FLIP, .to = OFF}};

int main(void) {
    hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};
    hpsm_chart *chart = hpsm_chart_create(&desc, NULL);
    hpsm_machine *lamp = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(lamp, NULL);
    for (int i = 0; i < 3; i++) {
        hpsm_machine_send(lamp, FLIP, NULL);
        puts(hpsm_state_name(chart, hpsm_machine_state(lamp)));
    }
    hpsm_machine_destroy(lamp);
    hpsm_chart_destroy(chart);
}
