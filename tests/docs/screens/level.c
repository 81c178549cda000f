/* The level screen. Its hooks and its data are private to this file. */
#include "screens.h"

#include <stdio.h>

struct level {
    double seconds_left;
};

static void enter(hpsm_call *call) {
    struct level *level = hpsm_data(call);
    level->seconds_left = 3;
}

static void update(hpsm_call *call) {
    struct level *level = hpsm_data(call);
    level->seconds_left -= hpsm_dt(call);
    if (level->seconds_left <= 0)
        hpsm_send(call, TIME_UP, NULL);
}

static void draw(const hpsm_call *call, void *out) {
    const struct level *level = hpsm_data(call);
    fprintf(out, "%g s left\n", level->seconds_left);
}

const hpsm_state_desc level_screen = {
    .id = LEVEL,
    .name = "level",
    .data = HPSM_TYPE(struct level),
    .on_enter = enter,
    .on_update = update,
    .on_draw = draw,
};
