/* Sends an event of door.h to the chart in door.scxml, which has been edited since. */
#include "../cli/gen/example/door.h"

#include <hpsm/scxml.h>
#include <stdio.h>

bool has_key(const hpsm_call *call) {
    (void)call;
    return true;
}

void creak(hpsm_call *call) {
    (void)call;
    puts("creak");
}

int main(void) {
    static const hpsm_scxml_binding bindings[] = {DOOR_BINDINGS};
    hpsm_chart *generated = door_chart_create(NULL);
    hpsm_scxml_desc desc = {HPSM_BINDINGS(bindings), .ids_from = generated, .watch = true};
    hpsm_scxml *file = hpsm_scxml_load_file("door.scxml", &desc, NULL);
    hpsm_chart_destroy(generated);

    hpsm_machine *door = hpsm_machine_create(hpsm_scxml_chart(file), NULL);
    hpsm_machine_start(door, NULL);
    if (rename("next.scxml", "door.scxml") == 0 && hpsm_scxml_poll(file, door, NULL) == HPSM_OK)
        hpsm_machine_send(door, DOOR_EVENT_PULL, NULL);
    puts(hpsm_machine_is_in(door, DOOR_STATE_OPEN) ? "open" : "not open");
    printf("for %g s\n", hpsm_machine_next_deadline(door));
    hpsm_machine_destroy(door);
    hpsm_scxml_destroy(file);
}
