/* Observers that tell each move of some machines, as a line on screen and in a log. */
#ifndef VIEW_TICKER_H
#define VIEW_TICKER_H

#include "view/canvas.h"

#include <hpsm/hpsm.h>
#include <stdio.h>

enum { MOST_FEEDS = 4 };

struct feed {
    hpsm_observer observer;
    struct ticker *ticker;
    const hpsm_machine *machine;
    const char *name;
    hpsm_id state; /* Where the last move ended: a restore does not tell what it replaces. */
};

struct ticker {
    struct feed feeds[MOST_FEEDS];
    size_t feed_count;
    FILE *log; /* May be NULL. */
    char line[160];
    double age;
};

/* The ticker must stay in place while the machine lasts. */
void ticker_follow(struct ticker *ticker, hpsm_machine *machine, const char *name);

/* The machine that is followed under a name, or NULL. */
const hpsm_machine *ticker_machine(const struct ticker *ticker, const char *name);

void draw_ticker(struct canvas *canvas, const struct ticker *ticker, struct point at);

#endif
