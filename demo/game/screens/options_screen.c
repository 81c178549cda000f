#include "app.h"
#include "events.h"
#include "screens/screens.h"
#include "view/card.h"

static const char *on_or_off(bool on) {
    return on ? "On" : "Off";
}

static void show_settings(hpsm_call *call) {
    static const char *const numbers[MOST_LIVES] = {"1", "2", "3", "4", "5"};
    const struct settings *settings = &((const struct app *)hpsm_owner(call))->settings;
    struct menu *menu = hpsm_data(call);
    *menu = (struct menu){
        .items = {{"Lives in a new game", EVENT_SET_LIVES, .value = numbers[settings->lives - 1]},
                  {"Screen shake", EVENT_SET_SHAKE, .value = on_or_off(settings->shake)},
                  {"Observer line", EVENT_SET_TICKER, .value = on_or_off(settings->ticker)},
                  {"Full screen", EVENT_SET_FULLSCREEN, .value = on_or_off(settings->fullscreen)},
                  {.label = "Back", .event = EVENT_BACK}},
        .first = {SCREEN_MIDDLE - 180, 172, 360, 38},
        .selected = menu->selected};
}

void options_change(hpsm_call *call) {
    struct app *app = hpsm_owner(call);
    struct settings *settings = &app->settings;
    hpsm_id event = hpsm_event(call);
    const struct choice *choice = HPSM_GET(struct choice, call);
    int way = choice && choice->backward ? -1 : 1;
    if (event == EVENT_SET_LIVES)
        settings->lives = (settings->lives - 1 + MOST_LIVES + way) % MOST_LIVES + 1;
    settings->shake ^= event == EVENT_SET_SHAKE;
    settings->ticker ^= event == EVENT_SET_TICKER;
    settings->fullscreen ^= event == EVENT_SET_FULLSCREEN;
    app_save_settings(app);
    show_settings(call);
}

static void draw(const hpsm_call *call, void *canvas) {
    draw_card(canvas, 96, 420, 326, "Options");
    draw_menu(canvas, hpsm_data(call));
}

const hpsm_state_desc options_screen = {.id = SCREEN_OPTIONS,
                                        .name = "options",
                                        .overlay = true,
                                        .data = HPSM_TYPE(struct menu),
                                        .on_enter = show_settings,
                                        .on_draw = draw};
