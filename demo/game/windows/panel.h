/* A kit window as this game shows one: a card with content and a row of buttons. */
#ifndef WINDOWS_PANEL_H
#define WINDOWS_PANEL_H

#include "view/menu.h"

#include <hpsm/window.h>

/* It is its window's `user`. */
struct panel {
    hpsm_window window;
    const char *title;
    void (*draw_content)(struct canvas *canvas, struct rect area, const void *content);
    void *owner;
    struct menu buttons;
    hpsm_observer observer;
};

/* Adds its window, which is modal. The panel must stay in place while the manager lasts. */
bool panel_add(struct panel *panel, hpsm_windows *windows, hpsm_window_desc desc, double fade_time,
               hpsm_error *error);

/* Opens it if it is closed, and otherwise hides or shows it. One that is fading turns round. */
void panel_toggle(struct panel *panel);

/* Takes an event of the family EVENT_MENU_INPUT. */
void panel_input(struct panel *panel, hpsm_id event, const hpsm_payload *payload);

void draw_panel(struct canvas *canvas, const struct panel *panel);

#endif
