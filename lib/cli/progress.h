/* One line on a terminal, which shows how far a long search has come. */
#ifndef HPSM_CLI_PROGRESS_H
#define HPSM_CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

struct progress {
    bool on_terminal;
    double next_showing;
    int width; /* Of the line on show, or 0. */
};

struct progress progress_begin(void);
void progress_show(struct progress *progress, size_t configurations);

/* Call this before writing anything else. */
void progress_erase(struct progress *progress);

/* clock.c. Counted from no moment in particular. */
double seconds_now(void);

#endif
