/* The menu screen. */
#include "screens.h"

#include <stdio.h>

static void draw(const hpsm_call *call, void *out) {
    (void)call;
    fputs("press start\n", out);
}

const hpsm_state_desc menu_screen = {.id = MENU, .name = "menu", .on_draw = draw};
