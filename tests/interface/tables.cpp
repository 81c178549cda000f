// From C++20 the tables read as in C, with their fields in the order declared.
#include <hpsm/hpsm.h>

enum { MENU = 1, GAME, PLAYING, PAUSED };
enum { START = 1, PAUSE };

static const hpsm_id held[] = {START, 0};

static const hpsm_state_desc states[] = {
    {.id = MENU, .name = "menu"},
    {.id = GAME, .name = "game", .data = HPSM_TYPE(int)},
    {.id = PLAYING, .name = "playing", .parent = GAME},
    {.id = PAUSED,
     .name = "paused",
     .parent = GAME,
     .overlay = true,
     .defer = held,
     .on_enter = [](hpsm_call *call) { ++*static_cast<int *>(hpsm_owner(call)); }},
};

static const hpsm_transition_desc transitions[] = {
    {.from = MENU, .on = START, .to = PLAYING},
    {.from = PLAYING, .on = PAUSE, .to = PAUSED, .op = HPSM_PUSH},
};

int main() {
    const hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};
    int pauses = 0;
    hpsm_chart *chart = hpsm_chart_create(&desc, nullptr);
    hpsm_machine *machine = hpsm_machine_create(chart, &pauses);
    hpsm_machine_start(machine, nullptr);
    hpsm_machine_send(machine, START, nullptr);
    hpsm_machine_send(machine, PAUSE, nullptr);
    hpsm_result held_back = hpsm_machine_send(machine, START, nullptr);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return pauses == 1 && held_back == HPSM_DEFERRED ? 0 : 1;
}
