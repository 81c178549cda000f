#include "events.h"
#include "screens/screens.h"
#include "view/card.h"
#include "view/menu.h"

static void enter(hpsm_call *call) {
    struct menu *menu = hpsm_data(call);
    *menu = (struct menu){.items = {{.label = "Resume", .event = EVENT_BACK},
                                    {.label = "Options", .event = EVENT_OPTIONS},
                                    {.label = "How to play", .event = EVENT_TOGGLE_HELP},
                                    {.label = "Quit to menu", .event = EVENT_ASK_TO_QUIT}},
                          .first = {SCREEN_MIDDLE - 125, 196, 250, 38}};
}

/* A card that covers this one takes its place, whatever their shapes. */
static void draw(const hpsm_call *call, void *canvas) {
    if (!hpsm_machine_is_in(hpsm_machine_of(call), SCREEN_PAUSED))
        return;
    draw_card(canvas, 120, 310, 280, "Paused");
    draw_menu(canvas, hpsm_data(call));
}

const hpsm_state_desc paused_screen = {.id = SCREEN_PAUSED,
                                       .name = "paused",
                                       .parent = SCREEN_GAME,
                                       .overlay = true,
                                       .data = HPSM_TYPE(struct menu),
                                       .on_enter = enter,
                                       .on_restore = enter,
                                       .on_resume = heed_confirm_quit,
                                       .on_draw = draw};
