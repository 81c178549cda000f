/* A user's first program: a pause menu, a payload and an observer. */
#include <hpsm/hpsm.h>

#include <stdio.h>

enum { PLAYING = 1, PAUSED, GAME_OVER };
enum { PAUSE = 1 };

static void show_score(hpsm_call *call) {
    printf("score %d\n", *HPSM_GET(int, call));
}

static void print_move(const hpsm_move *move, void *chart) {
    printf("%s -> %s\n", hpsm_state_name(chart, move->from), hpsm_state_name(chart, move->to));
}

static const hpsm_state_desc states[] = {
    {.id = PLAYING, .name = "playing"},
    {.id = PAUSED, .name = "paused"},
    {.id = GAME_OVER, .name = "game_over", .payload = HPSM_TYPE(int), .on_enter = show_score},
};

static const hpsm_transition_desc transitions[] = {
    {.from = PLAYING, .on = PAUSE, .to = PAUSED, .op = HPSM_PUSH},
    {.from = PAUSED, .after = 1, .op = HPSM_POP},
};

int main(void) {
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(
        &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)}, &error);
    if (!chart) {
        puts(error.message);
        return 1;
    }
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_observer observer = {.on_state_changed = print_move, .user = chart};
    hpsm_machine_subscribe(machine, &observer);

    int score = 42;
    hpsm_machine_start(machine, NULL);
    hpsm_machine_send(machine, PAUSE, NULL);
    for (int frame = 0; frame < 60; frame++)
        hpsm_machine_update(machine, 1.0 / 60);
    hpsm_machine_change(machine, GAME_OVER, HPSM_PAYLOAD(int, &score));
    hpsm_machine_stop(machine);

    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return 0;
}
