/* The game's windows. They lie over whatever screen the flow shows. */
#ifndef WINDOWS_GAME_WINDOWS_H
#define WINDOWS_GAME_WINDOWS_H

#include "windows/panel.h"
#include "windows/score_loader.h"

/* The windows point into it, so it must stay where it is while open. */
struct game_windows {
    hpsm_windows *manager;
    struct panel scores;
    struct panel help;
    struct score_loader loader;
};

/* A window takes `fade_time` seconds to come into view, and as long to go. */
bool game_windows_open(struct game_windows *windows, const char *folder, bool live,
                       double fade_time, hpsm_error *error);
void game_windows_close(struct game_windows *windows);

/* Takes an event of the family EVENT_TOGGLE_WINDOW. */
void game_windows_toggle(struct game_windows *windows, hpsm_id event);

/* Gives an event to the window with the focus. False if it means nothing to a window. */
bool game_windows_input(struct game_windows *windows, hpsm_id event, const hpsm_payload *payload);

void draw_game_windows(struct canvas *canvas, const struct game_windows *windows);

#endif
