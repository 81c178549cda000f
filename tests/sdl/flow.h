/* A small game flow for the tests to drive. */
#ifndef TESTS_SDL_FLOW_H
#define TESTS_SDL_FLOW_H

#include <hpsm/hpsm.h>

enum { MENU = 1, GAME, PLAYING, PAUSED };
enum { START = 1, PAUSE, BACK, QUIT, DOWN, RIGHT, STOP, BLUR, PLUGGED, UNPLUGGED, AUTOSAVE };
enum { TEXT_SIZE = 2048 };

struct flow {
    hpsm_chart *chart;
    hpsm_machine *machine;
    char log[TEXT_SIZE]; /* The menu's fixed updates (f), updates (u) and draws (d). */
    void *drawn_with;
};

/* Starts a flow in its menu. */
void flow_open(struct flow *flow);
void flow_close(struct flow *flow);

/* Starts a machine of any chart. */
void flow_open_chart(struct flow *flow, const hpsm_chart_desc *desc);

const char *flow_state(const struct flow *flow);

__attribute__((format(printf, 2, 3))) void add_text(char text[TEXT_SIZE], const char *format, ...);

#endif
