/* A game's flow: a menu, a level with pause over it, options that open from either, a dialog whose
 * answer comes back as a result, and a score that travels as a payload. */
#include <hpsm/hpsm.h>
#include <stdio.h>

enum { MENU = 1, GAME, PLAYING, PAUSED, CONFIRM, OPTIONS, GAME_OVER };
enum { START = 1, BACK, OPEN_OPTIONS, QUIT, ANSWER, LOSE };

typedef struct score {
    int points;
} score;

static void load_level(hpsm_call *call) {
    (void)call;
    puts("  level loaded");
}

static void free_level(hpsm_call *call) {
    (void)call;
    puts("  level freed");
}

static void read_answer(hpsm_call *call) {
    const bool *sure = HPSM_GET(bool, call);
    if (hpsm_closed(call, NULL) == CONFIRM && sure && *sure)
        hpsm_reset(call, MENU, NULL);
}

static void show_score(hpsm_call *call) {
    printf("  scored %d\n", HPSM_GET(score, call)->points);
}

static void draw(const hpsm_call *call, void *screen) {
    const hpsm_chart *chart = hpsm_machine_chart(hpsm_machine_of(call));
    fprintf(screen, " [%s]", hpsm_state_name(chart, hpsm_state(call)));
}

static const hpsm_state_desc states[] = {
    {.id = MENU, .name = "menu", .on_draw = draw},
    {.id = GAME, .name = "game", .on_enter = load_level, .on_exit = free_level},
    {.id = PLAYING, .name = "playing", .parent = GAME, .on_draw = draw},
    {.id = PAUSED,
     .name = "paused",
     .parent = GAME,
     .overlay = true,
     .on_resume = read_answer,
     .on_draw = draw},
    {.id = CONFIRM, .name = "confirm", .parent = GAME, .overlay = true, .on_draw = draw},
    {.id = OPTIONS, .name = "options", .on_draw = draw},
    {.id = GAME_OVER,
     .name = "game_over",
     .payload = HPSM_TYPE(score),
     .on_enter = show_score,
     .on_draw = draw},
};

static const hpsm_transition_desc transitions[] = {
    {.from = MENU, .on = START, .to = GAME},
    {.from = MENU, .on = OPEN_OPTIONS, .op = HPSM_PUSH, .to = OPTIONS},
    {.from = PLAYING, .on = BACK, .op = HPSM_PUSH, .to = PAUSED},
    {.from = PLAYING, .on = LOSE, .to = GAME_OVER},
    {.from = PAUSED, .on = BACK, .op = HPSM_POP},
    {.from = PAUSED, .on = OPEN_OPTIONS, .op = HPSM_PUSH, .to = OPTIONS},
    {.from = PAUSED, .on = QUIT, .op = HPSM_PUSH, .to = CONFIRM},
    {.from = CONFIRM, .on = ANSWER, .op = HPSM_POP},
    {.from = CONFIRM, .on = BACK, .op = HPSM_POP},
    {.from = OPTIONS, .on = BACK, .op = HPSM_POP},
    {.from = GAME_OVER, .on = START, .to = GAME},
    {.from = GAME_OVER, .on = BACK, .to = MENU},
};

static const hpsm_event_desc events[] = {
    {.id = START, .name = "start"},          {.id = BACK, .name = "back"},
    {.id = OPEN_OPTIONS, .name = "options"}, {.id = QUIT, .name = "quit"},
    {.id = ANSWER, .name = "answer"},        {.id = LOSE, .name = "lose"},
};

static void frame(hpsm_machine *flow, hpsm_id event, const hpsm_payload *payload) {
    hpsm_machine_send(flow, event, payload);
    hpsm_machine_update(flow, 1.0 / 60);
    printf("%s:", hpsm_event_name(hpsm_machine_chart(flow), event));
    hpsm_machine_draw(flow, stdout);
    putchar('\n');
}

static void play(hpsm_machine *flow) {
    const hpsm_id keys[] = {OPEN_OPTIONS, BACK, START, BACK, OPEN_OPTIONS, BACK, QUIT, BACK, QUIT};
    for (size_t i = 0; i < HPSM_COUNT(keys); i++)
        frame(flow, keys[i], NULL);
    frame(flow, ANSWER, HPSM_PAYLOAD(bool, &(bool){true}));
    frame(flow, START, NULL);
    frame(flow, LOSE, HPSM_PAYLOAD(score, &(score){1200}));
}

int main(void) {
    hpsm_error error;
    hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions),
                            HPSM_EVENTS(events)};
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    if (!chart) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    hpsm_machine *flow = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(flow, NULL);
    play(flow);
    hpsm_machine_destroy(flow);
    hpsm_chart_destroy(chart);
    return 0;
}
