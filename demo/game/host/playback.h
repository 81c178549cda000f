/* Feeds the app from a recording. It writes no file, starts no thread and opens no socket. */
#ifndef HOST_PLAYBACK_H
#define HOST_PLAYBACK_H

#include "host/display.h"

/* Plays in real time where it can be seen, and otherwise at once. Fails if the file is not a
 * recording of this game, or if a move is not the recorded one. `log` and `trace` may be NULL. */
bool playback_run(struct display *display, const char *path, FILE *log, hpsm_trace_log *trace,
                  struct problem *problem);

#endif
