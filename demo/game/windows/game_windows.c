#include "windows/game_windows.h"

#include "events.h"
#include "windows/help_window.h"
#include "windows/scores_window.h"

bool game_windows_open(struct game_windows *windows, const char *folder, bool live,
                       double fade_time, hpsm_error *error) {
    windows->loader.folder = folder;
    windows->loader.live = live;
    windows->manager = hpsm_windows_create(NULL, error);
    return windows->manager &&
           scores_window_add(&windows->scores, windows->manager, &windows->loader, fade_time,
                             error) &&
           help_window_add(&windows->help, windows->manager, fade_time, error);
}

void game_windows_close(struct game_windows *windows) {
    hpsm_windows_close_all(windows->manager);
    score_loader_abandon(&windows->loader);
    hpsm_windows_destroy(windows->manager);
}

void game_windows_toggle(struct game_windows *windows, hpsm_id event) {
    panel_toggle(event == EVENT_TOGGLE_SCORES ? &windows->scores : &windows->help);
}

bool game_windows_input(struct game_windows *windows, hpsm_id event, const hpsm_payload *payload) {
    if (event == EVENT_BACK)
        hpsm_windows_back(windows->manager);
    else if (event == EVENT_TOGGLE_SCORES || event == EVENT_TOGGLE_HELP)
        game_windows_toggle(windows, event);
    else if (event >= EVENT_UP && event <= EVENT_CLICK)
        panel_input(hpsm_window_status_of(hpsm_windows_focus(windows->manager)).user, event,
                    payload);
    else
        return false;
    return true;
}

void draw_game_windows(struct canvas *canvas, const struct game_windows *windows) {
    hpsm_window window;
    for (size_t i = 0; hpsm_windows_visible(windows->manager, i, &window); i++)
        draw_panel(canvas, hpsm_window_status_of(window).user);
}
