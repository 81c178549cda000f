/* Plays a fixed script through SDL's event queue, and saves a picture of each screen. */
#ifndef HOST_TOUR_H
#define HOST_TOUR_H

#include "host/live.h"

/* Fails if the game does not reach a state that the script waits for. The game's files are kept
 * in a temporary folder, in place of the one in `desc`. */
bool tour_run(struct display *display, struct live_desc desc, const char *pictures,
              struct problem *problem);

#endif
