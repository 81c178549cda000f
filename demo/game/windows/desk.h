/* The game's windows. They lie over whatever screen the flow shows. */
#ifndef WINDOWS_DESK_H
#define WINDOWS_DESK_H

#include "windows/panel.h"
#include "windows/score_loader.h"

/* The windows point into it, so an open desk must stay where it is. */
struct desk {
    hpsm_windows *windows;
    struct panel scores;
    struct panel help;
    struct score_loader loader;
};

bool desk_open(struct desk *desk, const char *folder, bool live, hpsm_error *error);
void desk_close(struct desk *desk);

/* Takes an event of the family EVENT_TOGGLE_WINDOW. */
void desk_toggle(struct desk *desk, hpsm_id event);

/* Gives an event to the window with the focus. False if it means nothing to a window. */
bool desk_input(struct desk *desk, hpsm_id event, const hpsm_payload *payload);

void desk_update(struct desk *desk, double dt);
void draw_desk(struct canvas *canvas, const struct desk *desk);

#endif
