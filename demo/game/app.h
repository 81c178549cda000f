/* The whole game, apart from its window and devices. It takes inputs and frame times, and the same
 * ones always make the same moves. */
#ifndef APP_H
#define APP_H

#include "input.h"
#include "net/link.h"
#include "rules/world.h"
#include "store/settings.h"
#include "view/ticker.h"
#include "windows/game_windows.h"

#include <hpsm/inspect.h>
#include <hpsm/sdl.h>

#define SAVED_GAME_FILE "saved-game.bin"

/* A hook cannot save or restore its own machine, so it asks for that to be done at rest. */
enum save_request { REQUEST_NONE, REQUEST_SAVE, REQUEST_RESTORE };

struct app_desc {
    const char *folder;            /* Where files are kept, or NULL to keep none. */
    bool replayed;                 /* Open no socket and start no thread. */
    bool nothing_waits;            /* For an effect or a fade, as in recordings of "hpsm-demo 1". */
    uint64_t seed;                 /* Not 0. */
    FILE *log;                     /* Hears each move; may be NULL. */
    hpsm_trace_log *trace;         /* Is given every machine; may be NULL. */
    hpsm_sdl_inspector *inspector; /* May be NULL. */
    hpsm_move_fn *on_move;         /* Hears the machines that the log does; may be NULL. */
    void *user;                    /* Passed to it. */
};

/* Its machines point into it, so an open app must stay where it is. */
struct app {
    const char *folder;
    hpsm_trace_log *trace;
    hpsm_sdl_inspector *inspector;
    struct actor_charts actor_charts;
    hpsm_chart *chart;
    hpsm_machine *flow;
    hpsm_effects *effects;
    struct game_windows windows;
    struct link link;
    hpsm_sdl_clock clock;
    unsigned held;
    struct settings settings;
    struct file saved_game; /* Empty if there is none. */
    enum save_request save_request;
    struct ticker ticker;
    hpsm_observer listeners[MOST_FEEDS];
    struct problem notice;
    double notice_seconds;
};

/* The app must start zeroed. Close it even if this fails. */
bool app_open(struct app *app, const struct app_desc *desc, struct problem *problem);
void app_close(struct app *app);

/* Shows a machine in the inspector and the trace. With no name it goes by its chart's. */
void app_expose(const struct app *app, hpsm_machine *machine, const char *name);

/* Returns whether the input meant anything just now. */
bool app_take(struct app *app, const struct input *input);

void app_advance(struct app *app, double real_dt);
bool app_is_running(const struct app *app);

/* Tells the player, on screen and on standard error. */
void app_notify(struct app *app, const struct problem *problem);

/* In app_files.c. */
void app_load_settings(struct app *app, const struct input *file);
void app_save_settings(struct app *app);
void app_load_saved_game(struct app *app, const struct input *file);
void app_forget_saved_game(struct app *app);
void app_save_or_restore(struct app *app);

/* In app_view.c. */
void draw_over_screens(struct canvas *canvas, const struct app *app);

#endif
