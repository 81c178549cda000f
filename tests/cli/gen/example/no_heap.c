/* The door in the caller's buffers, with a description of its own. */
#include "door.h"

static _Alignas(max_align_t) unsigned char chart_memory[4096];
static _Alignas(max_align_t) unsigned char machine_memory[16384];

bool has_key(const hpsm_call *call) {
    (void)call;
    return true;
}

void creak(hpsm_call *call) {
    (void)call;
}

static void count_drop(const hpsm_drop *drop, void *user) {
    (void)drop;
    ++*(int *)user;
}

int main(void) {
    int drops = 0;
    hpsm_error error;
    hpsm_chart_desc desc = door_chart_desc;
    desc.on_drop = count_drop;
    desc.user = &drops;
    hpsm_chart *chart = hpsm_chart_init(chart_memory, sizeof chart_memory, &desc, &error);
    hpsm_machine *door =
        hpsm_machine_init(machine_memory, sizeof machine_memory, chart, NULL, &error);
    hpsm_machine_start(door, NULL);
    hpsm_machine_send(door, DOOR_EVENT_PULL, NULL);
    bool opened = hpsm_machine_is_in(door, DOOR_STATE_OPEN);
    hpsm_machine_post(door, &(hpsm_message){.event = DOOR_EVENT_PULL, .delay = 1});
    hpsm_machine_destroy(door);
    return opened && drops == 1 ? 0 : 1;
}
