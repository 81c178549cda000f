#include "progress.h"

#include "terminal.h"

static const double SECONDS_BEFORE_FIRST = 0.5;
static const double SECONDS_BETWEEN = 0.25;

struct progress progress_begin(void) {
    return (struct progress){.on_terminal = is_terminal(stderr),
                             .next_showing = seconds_now() + SECONDS_BEFORE_FIRST};
}

/* The line is short, and has no path in it, since a return cannot undo a line that has wrapped. */
void progress_show(struct progress *progress, size_t configurations) {
    if (!progress->on_terminal)
        return;
    double now = seconds_now();
    if (now < progress->next_showing)
        return;
    progress->next_showing = now + SECONDS_BETWEEN;
    char line[64];
    int width = snprintf(line, sizeof line, "searching: %zu configuration%s", configurations,
                         configurations == 1 ? "" : "s");
    /* A search may start over, and then a shorter line must cover the last. */
    if (width > progress->width)
        progress->width = width;
    fprintf(stderr, "\r%-*s", progress->width, line);
}

/* Spaces work on every terminal, which an escape sequence does not. */
void progress_erase(struct progress *progress) {
    if (progress->width > 0)
        fprintf(stderr, "\r%*s\r", progress->width, "");
    progress->width = 0;
}
