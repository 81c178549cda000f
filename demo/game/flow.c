#include "flow.h"

#include "app.h"
#include "events.h"
#include "screens/screens.h"

/* The source's data begins with its menu. What is chosen there is raised as an event. */
static void work_menu(hpsm_call *call) {
    struct menu *menu = hpsm_data(call);
    hpsm_id chosen = menu_input(menu, hpsm_event(call), hpsm_payload_of(call));
    struct choice choice = {.item = menu->selected, .backward = hpsm_event(call) == EVENT_LEFT};
    if (chosen)
        hpsm_raise(call, chosen, HPSM_PAYLOAD(struct choice, &choice));
}

static void toggle_window(hpsm_call *call) {
    struct app *app = hpsm_owner(call);
    game_windows_toggle(&app->windows, hpsm_event(call));
}

static void ask_to_restore(hpsm_call *call) {
    struct app *app = hpsm_owner(call);
    app->save_request = REQUEST_RESTORE;
}

/* Hooks only raise events and ask for no move, so a search can prove there is no dead end. */
static const hpsm_transition_desc transitions[] = {
    {.from = SCREEN_MENU, .on = EVENT_MENU_INPUT, .action = work_menu},
    {.from = SCREEN_MENU, .on = EVENT_PLAY, .to = SCREEN_PLAYING},
    {.from = SCREEN_MENU, .on = EVENT_CONTINUE, .action = ask_to_restore},
    {.from = SCREEN_MENU, .on = EVENT_OPTIONS, .to = SCREEN_OPTIONS, .op = HPSM_PUSH},
    {.from = SCREEN_MENU, .on = EVENT_ASK_TO_QUIT, .to = SCREEN_CONFIRM_QUIT, .op = HPSM_PUSH},
    {.from = SCREEN_MENU, .on = EVENT_QUIT, .to = SCREEN_ENDED},

    {.from = SCREEN_PLAYING, .on = EVENT_JUMP, .action = playing_jump},
    {.from = SCREEN_PLAYING, .on = EVENT_PAUSE, .to = SCREEN_PAUSED, .op = HPSM_PUSH},
    {.from = SCREEN_PLAYING, .on = EVENT_INTERRUPT, .to = SCREEN_PAUSED, .op = HPSM_PUSH},
    {.from = SCREEN_PLAYING,
     .on = EVENT_TOGGLE_WINDOW,
     .to = SCREEN_PAUSED,
     .op = HPSM_PUSH,
     .action = toggle_window},
    {.from = SCREEN_PLAYING, .on = EVENT_RUN_OVER, .to = SCREEN_GAME_OVER},

    {.from = SCREEN_PAUSED, .on = EVENT_MENU_INPUT, .action = work_menu},
    {.from = SCREEN_PAUSED, .on = EVENT_BACK, .op = HPSM_POP},
    {.from = SCREEN_PAUSED, .on = EVENT_PAUSE, .op = HPSM_POP},
    {.from = SCREEN_PAUSED, .on = EVENT_OPTIONS, .to = SCREEN_OPTIONS, .op = HPSM_PUSH},
    {.from = SCREEN_PAUSED, .on = EVENT_ASK_TO_QUIT, .to = SCREEN_CONFIRM_QUIT, .op = HPSM_PUSH},
    {.from = SCREEN_PAUSED, .on = EVENT_QUIT, .to = SCREEN_MENU},

    {.from = SCREEN_GAME_OVER, .on = EVENT_MENU_INPUT, .action = work_menu},
    {.from = SCREEN_GAME_OVER, .on = EVENT_PLAY, .to = SCREEN_PLAYING},
    {.from = SCREEN_GAME_OVER, .on = EVENT_BACK, .to = SCREEN_MENU},

    {.from = SCREEN_OPTIONS, .on = EVENT_MENU_INPUT, .action = work_menu},
    {.from = SCREEN_OPTIONS, .on = EVENT_SET, .action = options_change},
    {.from = SCREEN_OPTIONS, .on = EVENT_BACK, .op = HPSM_POP},

    {.from = SCREEN_CONFIRM_QUIT, .on = EVENT_MENU_INPUT, .action = work_menu},
    {.from = SCREEN_CONFIRM_QUIT, .on = EVENT_ANSWER, .op = HPSM_POP},
    {.from = SCREEN_CONFIRM_QUIT, .on = EVENT_BACK, .op = HPSM_POP},

    {.from = HPSM_ROOT, .on = EVENT_TOGGLE_WINDOW, .action = toggle_window},
    {.from = HPSM_ANY_STATE, .on = EVENT_EXIT, .to = SCREEN_ENDED},
};

static const hpsm_event_desc events[] = {
    {.id = EVENT_MENU_INPUT, .name = "menu_input"},
    {.id = EVENT_UP, .name = "up", .family = EVENT_MENU_INPUT},
    {.id = EVENT_DOWN, .name = "down", .family = EVENT_MENU_INPUT},
    {.id = EVENT_LEFT, .name = "left", .family = EVENT_MENU_INPUT},
    {.id = EVENT_RIGHT, .name = "right", .family = EVENT_MENU_INPUT},
    {.id = EVENT_CONFIRM, .name = "confirm", .family = EVENT_MENU_INPUT},
    {.id = EVENT_POINT, .name = "point", .family = EVENT_MENU_INPUT},
    {.id = EVENT_CLICK, .name = "click", .family = EVENT_MENU_INPUT},
    {.id = EVENT_TOGGLE_WINDOW, .name = "toggle_window"},
    {.id = EVENT_TOGGLE_SCORES, .name = "toggle_scores", .family = EVENT_TOGGLE_WINDOW},
    {.id = EVENT_TOGGLE_HELP, .name = "toggle_help", .family = EVENT_TOGGLE_WINDOW},
    {.id = EVENT_SET, .name = "set"},
    {.id = EVENT_SET_LIVES, .name = "set_lives", .family = EVENT_SET},
    {.id = EVENT_SET_SHAKE, .name = "set_shake", .family = EVENT_SET},
    {.id = EVENT_SET_TICKER, .name = "set_ticker", .family = EVENT_SET},
    {.id = EVENT_SET_FULLSCREEN, .name = "set_fullscreen", .family = EVENT_SET},
    {.id = EVENT_JUMP, .name = "jump"},
    {.id = EVENT_PAUSE, .name = "pause"},
    {.id = EVENT_BACK, .name = "back"},
    {.id = EVENT_INTERRUPT, .name = "interrupt"},
    {.id = EVENT_EXIT, .name = "exit"},
    {.id = EVENT_PLAY, .name = "play"},
    {.id = EVENT_CONTINUE, .name = "continue"},
    {.id = EVENT_OPTIONS, .name = "options"},
    {.id = EVENT_ASK_TO_QUIT, .name = "ask_to_quit"},
    {.id = EVENT_ANSWER, .name = "answer"},
    {.id = EVENT_QUIT, .name = "quit"},
    {.id = EVENT_RUN_OVER, .name = "run_over"},
};

/* A card comes and goes too quickly to be worth waiting for, as does the first picture. */
#define NO_WAIT .presses_pass = true, .time_runs = true

hpsm_effects *flow_effects_create(hpsm_machine *flow, bool time_runs, hpsm_error *error) {
    const uint32_t night = NIGHT >> 8;
    const hpsm_effect_rule rules[] = {
        {.op = HPSM_START, .kind = HPSM_EFFECT_CROSS_FADE, .color = night, NO_WAIT},
        {.op = HPSM_PUSH, .kind = HPSM_EFFECT_CROSS_FADE, .seconds = 0.15, NO_WAIT},
        {.op = HPSM_POP, .kind = HPSM_EFFECT_CROSS_FADE, .seconds = 0.15, NO_WAIT},
        {.to = SCREEN_GAME_OVER,
         .kind = HPSM_EFFECT_CROSS_FADE,
         .seconds = 0.5,
         .time_runs = time_runs},
        {.from = SCREEN_GAME_OVER,
         .to = SCREEN_MENU,
         .kind = HPSM_EFFECT_SLIDE_RIGHT,
         .time_runs = time_runs},
        {.kind = HPSM_EFFECT_FADE, .seconds = 0.5, .color = night, .time_runs = time_runs},
    };
    return hpsm_effects_create(flow, &(hpsm_effects_desc){HPSM_EFFECT_RULES(rules)}, error);
}

hpsm_chart *flow_chart_create(hpsm_error *error) {
    const hpsm_state_desc states[] = {
        menu_screen,         game_screen,
        playing_screen,      paused_screen,
        game_over_screen,    options_screen,
        confirm_quit_screen, {.id = SCREEN_ENDED, .name = "ended", .kind = HPSM_FINAL},
    };
    hpsm_chart_desc desc = {
        .name = "flow", HPSM_STATES(states), HPSM_TRANSITIONS(transitions), HPSM_EVENTS(events)};
    return hpsm_chart_create(&desc, error);
}
