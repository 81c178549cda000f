/* How to play. It has nothing to fetch, so its load ends at once. */
#ifndef WINDOWS_HELP_WINDOW_H
#define WINDOWS_HELP_WINDOW_H

#include "windows/panel.h"

bool help_window_add(struct panel *panel, hpsm_windows *windows, double fade_time,
                     hpsm_error *error);

#endif
