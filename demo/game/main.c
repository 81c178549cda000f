#include "host/arguments.h"
#include "host/playback.h"
#include "host/tour.h"
#include "host/trace_file.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static bool play(struct display *display, struct live_desc desc, struct problem *problem) {
    /* SDL falls back to a screen that nobody sees, which is of use only to those who ask for it. */
    if (!display->visible && !SDL_getenv("SDL_VIDEODRIVER"))
        return fail(problem, "there is no display to play on; --tour DIR needs none");
    struct live live = {0};
    char *folder = SDL_GetPrefPath("hpsm", "demo");
    if (!folder) {
        fail(problem, "nothing will be saved: %s", SDL_GetError());
        report(problem);
    }
    desc.folder = folder;
    bool opened = live_open(&live, display, &desc, problem);
    if (opened)
        live_run(&live);
    bool closed = live_close(&live, problem);
    SDL_free(folder);
    return opened && closed;
}

static bool run(struct display *display, const struct arguments *arguments, hpsm_trace_log *trace,
                struct problem *problem) {
    struct live_desc desc = {.record = arguments->record,
                             .log = arguments->log ? stdout : NULL,
                             .trace = arguments->trace ? trace : NULL};
    if (!display_open(display, arguments->font, arguments->tour != NULL, problem))
        return false;
    if (arguments->replay)
        return playback_run(display, arguments->replay, desc.log, desc.trace, problem);
    if (arguments->tour)
        return tour_run(display, desc, arguments->tour, problem);
    return play(display, desc, problem);
}

int main(int argc, char **argv) {
    struct arguments arguments;
    struct problem problem;
    if (!arguments_parse(&arguments, argc, argv, &problem)) {
        report(&problem);
        fputs("Try 'hpsm-demo --help'.\n", stderr);
        return EXIT_USAGE;
    }
    if (arguments.help || arguments.version) {
        fputs(arguments.help ? usage : "hpsm-demo " PACKAGE_VERSION "\n", stdout);
        return EXIT_SUCCESS;
    }

    struct display display = {0};
    struct trace_file trace;
    bool good = trace_file_open(&trace, &arguments, &problem) &&
                run(&display, &arguments, &trace.log, &problem);
    display_close(&display);
    if (!good)
        report(&problem);
    bool traced = trace_file_close(&trace, &problem);
    if (!traced)
        report(&problem);
    return good && traced ? EXIT_SUCCESS : EXIT_FAILURE;
}
