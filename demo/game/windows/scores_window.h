/* The high-score table. */
#ifndef WINDOWS_SCORES_WINDOW_H
#define WINDOWS_SCORES_WINDOW_H

#include "windows/panel.h"
#include "windows/score_loader.h"

bool scores_window_add(struct panel *panel, hpsm_windows *windows, struct score_loader *loader,
                       double fade_time, hpsm_error *error);

#endif
