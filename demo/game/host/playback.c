#include "host/playback.h"

#include "host/live.h"
#include "store/lines.h"

#include <string.h>

/* The viewer does not sit through a recorded stall. */
#define LONGEST_WAIT 0.25

/* Its screens and windows did not wait for a fade, so they must not wait in its recordings. */
#define FIRST_PROGRAM "hpsm-demo 1"

struct playback {
    struct app app;
    struct display *display;
    hpsm_replay *replay;
    bool stopped; /* By the viewer. */
};

/* Version 1.0.0 also read UTF-16 and 8-bit encodings, and its recordings hold those files as they
 * were. Only their comments could go beyond ASCII, so any other character becomes DEL, which a
 * comment may hold and a word may not. */
static void convert_old_text(const unsigned char *bytes, size_t size, struct file *ascii) {
    enum { DEL = 0x7f, BYTE_ORDER_MARK = 0xfeff };
    bool big_endian = size >= 2 && (bytes[0] == 0xfe || bytes[0] == 0);
    bool wide = big_endian || (size >= 2 && (bytes[0] == 0xff || bytes[1] == 0));
    size_t at = size >= 3 && memcmp(bytes, UTF8_MARK, 3) == 0 ? 3 : 0;
    for (ascii->size = 0; at < size && ascii->size < LARGEST_FILE; at += wide ? 2 : 1) {
        int unit = bytes[at];
        if (wide && at + 1 < size)
            unit = big_endian ? unit << 8 | bytes[at + 1] : bytes[at + 1] << 8 | unit;
        if (at > 0 || unit != BYTE_ORDER_MARK)
            ascii->bytes[ascii->size++] = (char)(unit > 0 && unit < DEL ? unit : DEL);
    }
}

static void take_input(struct app *app, const hpsm_entry *entry) {
    struct input input = {(enum source)entry->source, entry->event, entry->data, entry->size};
    struct file converted;
    bool is_text_file = input.source == SOURCE_SETTINGS || input.source == SOURCE_SCORES;
    if (is_text_file && !is_utf8_text(input.data, input.size)) {
        convert_old_text(input.data, input.size, &converted);
        input.data = converted.bytes;
        input.size = converted.size;
    }
    app_take(app, &input);
}

/* Plays until that much recorded time has passed, and leaves the overrun. False at the end. */
static bool play_for(struct playback *playback, double *seconds) {
    hpsm_entry entry;
    while (*seconds > 0) {
        if (!hpsm_replay_next(playback->replay, &entry))
            return false;
        if (entry.kind == HPSM_ENTRY_FRAME) {
            app_advance(&playback->app, entry.dt);
            *seconds -= SDL_min(entry.dt, LONGEST_WAIT);
        } else {
            take_input(&playback->app, &entry);
        }
    }
    return true;
}

static void take_events(struct playback *playback) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!display_handle(playback->display, &event))
            playback->stopped |= event.type == SDL_QUIT ||
                                 (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
}

static void play(struct playback *playback) {
    struct display *display = playback->display;
    hpsm_sdl_clock clock = {0};
    double due = 0;
    while (!playback->stopped && play_for(playback, &due)) {
        double dt = 1;
        take_events(playback);
        if (display->visible) {
            display_draw(display, &playback->app);
            display_present(display);
            dt = hpsm_sdl_clock_wait(&clock);
        }
        display_advance(display, &dt);
        due += dt;
    }
}

/* If the file is no recording of either program, the error is the one for today's. */
static hpsm_replay *open_recording(const char *path, hpsm_error *error) {
    hpsm_replay *replay =
        hpsm_replay_open(path, &(hpsm_recording_desc){.program = RECORDING_PROGRAM}, error);
    if (!replay && error->code == HPSM_E_MISMATCH)
        replay = hpsm_replay_open(path, &(hpsm_recording_desc){.program = FIRST_PROGRAM}, NULL);
    return replay;
}

bool playback_run(struct display *display, const char *path, FILE *log, hpsm_trace_log *trace,
                  struct problem *problem) {
    hpsm_error error;
    struct playback playback = {.display = display, .replay = open_recording(path, &error)};
    if (!playback.replay)
        return fail(problem, "%s", error.message);
    const hpsm_recording_info *info = hpsm_replay_info(playback.replay);
    struct app_desc desc = {.replayed = true,
                            .nothing_waits = strcmp(info->program, FIRST_PROGRAM) == 0,
                            .seed = info->seed,
                            .log = log,
                            .trace = trace,
                            .inspector = display->inspector,
                            .on_move = hpsm_replay_observe,
                            .user = playback.replay};
    if (info->cut_short)
        report(&(struct problem){"the recording was cut short, and plays as far as it goes"});

    bool opened =
        app_open(&playback.app, &desc, problem) && display_attach(display, &playback.app, problem);
    if (opened)
        play(&playback);
    app_close(&playback.app);
    bool same = hpsm_replay_close(playback.replay, &error) == HPSM_OK;
    return opened && (same || fail(problem, "%s", error.message));
}
