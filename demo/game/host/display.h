/* SDL, the window and the renderer. */
#ifndef HOST_DISPLAY_H
#define HOST_DISPLAY_H

#include "app.h"

struct display {
    struct canvas canvas;
    hpsm_sdl_inspector *inspector;
    hpsm_sdl_stage *stage;
    bool visible; /* SDL has a real screen to draw on. */
    bool fullscreen;
};

/* With no `font` it finds one. An `unseen` display draws in memory and reads no device.
 * The display must start zeroed. Close it even if this fails. */
bool display_open(struct display *display, const char *font, bool unseen, struct problem *problem);
void display_close(struct display *display);

/* Makes it ready to draw an app that is open. */
bool display_attach(struct display *display, const struct app *app, struct problem *problem);

/* Returns whether the event was the display's or the inspector's, and so not the game's. */
bool display_handle(struct display *display, const SDL_Event *event);

/* Lets the inspector freeze or step a frame's time. False if none is to pass. */
bool display_advance(struct display *display, double *dt);

/* Tries once for each change. */
bool display_set_fullscreen(struct display *display, bool fullscreen, struct problem *problem);

/* Draws a frame, which can then be saved or presented. */
void display_draw(struct display *display, const struct app *app);
bool display_save_png(const struct display *display, const char *path, struct problem *problem);
void display_present(const struct display *display);

#endif
