/* What the inspector says about a machine, as lines for the panel or for text. */
#ifndef HPSM_SDL_REPORT_H
#define HPSM_SDL_REPORT_H

#include "watch.h"

enum line_kind {
    LINE_HEADING,
    LINE_ACTIVE,
    LINE_SUSPENDED,
    LINE_INACTIVE,
    LINE_PLAIN,
    LINE_FAINT,
    LINE_REFUSAL
};

struct line {
    enum line_kind kind;
    int depth;
    char text[TEXT_ROOM];
    char detail[TEXT_ROOM]; /* A few words for the right-hand side. */
    double progress;        /* Of a timer, up to 1; or 0. */
};

struct line_sink {
    void (*take)(const struct line *line, void *user);
    void *user;
};

void hpsm__sdl_report_machine(const struct watch *watch, const struct line_sink *sink);

/* Writes the active innermost states, one for each region. */
void hpsm__sdl_report_states(const hpsm_machine *machine, char text[TEXT_ROOM]);

#endif
