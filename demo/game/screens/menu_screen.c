#include "app.h"
#include "events.h"
#include "screens/screens.h"
#include "view/backdrop.h"
#include "view/props.h"
#include "view/text.h"

#define LEFT 84.0f
#define GROUND 468.0f

enum { CONTINUE_ITEM = 1 };

struct title {
    struct menu menu;    /* First, as in every screen that has one. */
    double scenery_time; /* Unlike the state's own clock, this runs on under a card. */
};

static void move_scenery(hpsm_call *call) {
    struct title *title = hpsm_data(call);
    title->scenery_time += hpsm_dt(call);
}

/* The saved game may arrive, or prove damaged, while the menu is up. */
static void offer_continue(struct menu *menu, const struct app *app) {
    menu->items[CONTINUE_ITEM].disabled = app->saved_game.size == 0;
    if (menu->items[menu->selected].disabled)
        menu->selected = 0;
}

static void update(hpsm_call *call) {
    struct title *title = hpsm_data(call);
    offer_continue(&title->menu, hpsm_owner(call));
    move_scenery(call);
}

static void enter(hpsm_call *call) {
    struct title *title = hpsm_data(call);
    title->menu = (struct menu){.items = {{.label = "Play", .event = EVENT_PLAY},
                                          {.label = "Continue", .event = EVENT_CONTINUE},
                                          {.label = "High scores", .event = EVENT_TOGGLE_SCORES},
                                          {.label = "How to play", .event = EVENT_TOGGLE_HELP},
                                          {.label = "Options", .event = EVENT_OPTIONS},
                                          {.label = "Quit", .event = EVENT_ASK_TO_QUIT}},
                                .first = {LEFT, 182, 250, 37}};
    offer_continue(&title->menu, hpsm_owner(call));
}

static void draw_scenery(struct canvas *canvas, float time) {
    draw_backdrop(canvas, time * 14, 0.42f);
    draw_turf(canvas, (struct rect){0, GROUND, SCREEN_WIDTH, SCREEN_HEIGHT - GROUND});
    draw_turf(canvas, (struct rect){730, GROUND - 44, 230, 60});
    draw_turf(canvas, (struct rect){800, GROUND - 92, 160, 64});
    draw_beacon(canvas, (struct point){876, GROUND - 92}, true);
    draw_lantern(canvas, (struct point){420, GROUND}, true);
    for (int i = -1; i <= 1; i++)
        draw_gem(canvas,
                 (struct point){620 + 44 * (float)i,
                                GROUND - (i ? 84 : 104) + 3 * SDL_sinf(time * 3 + (float)i)});
    draw_player(canvas, &(struct player_view){.state = PLAYER_STAND, .age = time},
                (struct point){478, GROUND}, 1);
    draw_enemy(canvas, &(struct enemy_view){.state = ENEMY_IDLE, .age = time},
               (struct point){640, GROUND}, -1, false);
}

static void draw(const hpsm_call *call, void *canvas) {
    const struct title *title = hpsm_data(call);
    draw_scenery(canvas, (float)title->scenery_time);
    draw_text(canvas, LEFT - 4, 92, STYLE(64, faded(NIGHT, 0.45f), ALIGN_LEFT), "Last Light");
    draw_text(canvas, LEFT - 4, 88, STYLE(64, CREAM, ALIGN_LEFT), "Last Light");
    draw_text(canvas, LEFT, 146, STYLE(16, GOLD, ALIGN_LEFT), "A small game of state machines");
    draw_menu(canvas, &title->menu);
}

const hpsm_state_desc menu_screen = {.id = SCREEN_MENU,
                                     .name = "menu",
                                     .data = HPSM_TYPE(struct title),
                                     .on_enter = enter,
                                     .on_update = update,
                                     .on_covered_update = move_scenery,
                                     .on_resume = heed_confirm_quit,
                                     .on_draw = draw};
