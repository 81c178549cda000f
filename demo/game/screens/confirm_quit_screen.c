#include "events.h"
#include "screens/screens.h"
#include "view/card.h"
#include "view/menu.h"
#include "view/text.h"

enum { QUIT_ITEM = 1 };

/* Either button pops with its choice as the result. Escape pops with none, which is a no. */
void heed_confirm_quit(hpsm_call *call) {
    const struct choice *answer = HPSM_GET(struct choice, call);
    if (hpsm_closed(call, NULL) == SCREEN_CONFIRM_QUIT && answer && answer->item == QUIT_ITEM)
        hpsm_raise(call, EVENT_QUIT, NULL);
}

static void enter(hpsm_call *call) {
    struct menu *menu = hpsm_data(call);
    *menu = (struct menu){.items = {{.label = "Stay", .event = EVENT_ANSWER},
                                    {.label = "Quit", .event = EVENT_ANSWER}},
                          .first = {SCREEN_MIDDLE - 154, 314, 150, 38},
                          .across = true};
}

static void draw(const hpsm_call *call, void *canvas) {
    bool in_game = game_of(call) != NULL;
    draw_card(canvas, 140, 460, 240, in_game ? "Quit to menu?" : "Quit?");
    draw_text(canvas, SCREEN_MIDDLE, 252, STYLE(16, MIST, ALIGN_CENTER), "%s",
              in_game ? "Continue will bring you back here." : "The beacon will wait for you.");
    draw_menu(canvas, hpsm_data(call));
}

const hpsm_state_desc confirm_quit_screen = {.id = SCREEN_CONFIRM_QUIT,
                                             .name = "confirm_quit",
                                             .overlay = true,
                                             .data = HPSM_TYPE(struct menu),
                                             .on_enter = enter,
                                             .on_draw = draw};
