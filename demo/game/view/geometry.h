/* The screen as the game sees it: one size whatever the window's, with y pointing down. */
#ifndef VIEW_GEOMETRY_H
#define VIEW_GEOMETRY_H

#define SCREEN_WIDTH 960.0f
#define SCREEN_HEIGHT 540.0f
#define SCREEN_MIDDLE (SCREEN_WIDTH / 2)
#define WHOLE_SCREEN ((struct rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})

struct point {
    float x, y;
};

struct rect {
    float x, y, w, h;
};

#endif
