#include "door.h"

#include <stdio.h>

bool has_key(const hpsm_call *call) {
    return *(const int *)hpsm_owner(call) > 0;
}

void creak(hpsm_call *call) {
    (void)call;
    puts("creak");
}

int main(void) {
    hpsm_error error;
    hpsm_chart *chart = door_chart_create(&error);
    if (!chart) {
        puts(error.message);
        return 1;
    }
    int keys = 1;
    hpsm_machine *door = hpsm_machine_create(chart, &keys);
    hpsm_machine_start(door, NULL);
    hpsm_machine_send(door, DOOR_EVENT_PULL, NULL);
    if (hpsm_machine_is_in(door, DOOR_STATE_OPEN))
        puts("come in");
    hpsm_machine_update(door, 2.0);
    puts(hpsm_state_name(chart, hpsm_machine_state(door)));
    hpsm_machine_destroy(door);
    hpsm_chart_destroy(chart);
}
