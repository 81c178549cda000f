/* Feeds the app from real devices, files, threads and sockets, and can record all that it feeds. */
#ifndef HOST_LIVE_H
#define HOST_LIVE_H

#include "host/display.h"

#include <hpsm/replay.h>

/* Raise the number when the same inputs would make other moves. */
#define RECORDING_PROGRAM "hpsm-demo 2"

struct live_desc {
    const char *folder;    /* Where files are kept, or NULL to keep none. */
    const char *record;    /* The recording to write, or NULL. */
    FILE *log;             /* May be NULL. */
    hpsm_trace_log *trace; /* May be NULL. */
};

struct live {
    struct app app;
    struct display *display;
    hpsm_sdl_input *input;
    hpsm_recorder *recorder;
    hpsm_id clicked_screen; /* What the last click fell on. */
    uint64_t clicked_window;
};

/* It must start zeroed, and stay in place. Close it even if this fails. */
bool live_open(struct live *live, struct display *display, const struct live_desc *desc,
               struct problem *problem);

/* Fails if the recording could not be written. */
bool live_close(struct live *live, struct problem *problem);

/* Takes what has happened since the last frame, then lets `real_dt` seconds pass. */
void live_frame(struct live *live, double real_dt);

/* Plays until the player quits. */
void live_run(struct live *live);

#endif
