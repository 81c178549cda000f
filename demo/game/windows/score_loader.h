/* Reads the high-score file on a worker thread.
 *
 * The worker could end the kit's load by itself. It hands the file to the main thread instead, as
 * an input, so that a recording holds the very frame in which the load ended. */
#ifndef WINDOWS_SCORE_LOADER_H
#define WINDOWS_SCORE_LOADER_H

#include "input.h"
#include "store/folder.h"

#include <SDL.h>
#include <hpsm/window.h>

struct score_loader {
    const char *folder;
    bool live; /* False in a replay, which starts no thread. */
    hpsm_load load;
    SDL_Thread *thread;
    SDL_atomic_t done;
    /* The worker's, until it is done. */
    bool loaded;
    struct file file;
    struct problem problem;
};

/* Any earlier load must have been cancelled. */
void score_loader_start(struct score_loader *loader, hpsm_load load);

/* Gives the worker's result, once. */
bool score_loader_poll(struct score_loader *loader, struct input *result);

/* Ends the load with that result, whether it is fresh or replayed. The content is a struct scores
 * from malloc. */
void score_loader_deliver(struct score_loader *loader, const struct input *result);

/* Waits for the worker, and ends its cancelled load. */
void score_loader_abandon(struct score_loader *loader);

#endif
