#ifndef HOST_TOUR_SCRIPT_H
#define HOST_TOUR_SCRIPT_H

#include <SDL.h>

enum act {
    ACT_END,
    ACT_TAP,     /* `key` */
    ACT_HOLD,    /* `key` */
    ACT_RELEASE, /* `key` */
    ACT_CLICK,   /* `x` and `y`, in the window */
    ACT_RESIZE,  /* `x` by `y` */
    ACT_PASS,    /* `seconds` of game time */
    ACT_AWAIT,   /* `machine` to be in `text`, within `seconds` of game time */
    ACT_PICTURE, /* named `text` */
    ACT_SCORES   /* `text` becomes the high-score file */
};

struct step {
    enum act act;
    SDL_Keycode key;
    int x, y;
    double seconds;
    const char *machine;
    const char *text;
};

extern const struct step tour_script[];

#endif
