#include "windows/desk.h"

#include "events.h"
#include "windows/help_window.h"
#include "windows/scores_window.h"

bool desk_open(struct desk *desk, const char *folder, bool live, hpsm_error *error) {
    desk->loader.folder = folder;
    desk->loader.live = live;
    desk->windows = hpsm_windows_create(NULL, error);
    return desk->windows && scores_window_add(&desk->scores, desk->windows, &desk->loader, error) &&
           help_window_add(&desk->help, desk->windows, error);
}

void desk_close(struct desk *desk) {
    hpsm_windows_close_all(desk->windows);
    score_loader_abandon(&desk->loader);
    hpsm_windows_destroy(desk->windows);
}

void desk_toggle(struct desk *desk, hpsm_id event) {
    panel_toggle(event == EVENT_TOGGLE_SCORES ? &desk->scores : &desk->help);
}

bool desk_input(struct desk *desk, hpsm_id event, const hpsm_payload *payload) {
    if (event == EVENT_BACK)
        hpsm_windows_back(desk->windows);
    else if (event == EVENT_TOGGLE_SCORES || event == EVENT_TOGGLE_HELP)
        desk_toggle(desk, event);
    else if (event >= EVENT_UP && event <= EVENT_CLICK)
        panel_input(hpsm_window_status_of(hpsm_windows_focus(desk->windows)).user, event, payload);
    else
        return false;
    return true;
}

void desk_update(struct desk *desk, double dt) {
    desk->scores.age += dt;
    desk->help.age += dt;
    hpsm_windows_update(desk->windows, dt);
}

void draw_desk(struct canvas *canvas, const struct desk *desk) {
    hpsm_window window;
    for (size_t i = 0; hpsm_windows_visible(desk->windows, i, &window); i++)
        draw_panel(canvas, hpsm_window_status_of(window).user);
}
