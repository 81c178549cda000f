/* SDL with its dummy driver and software renderer, and the suites that use it. */
#ifndef TESTS_SDL_SCREEN_H
#define TESTS_SDL_SCREEN_H

#define SDL_MAIN_HANDLED

#include "budget.h"
#include "flow.h"
#include "suite.h"

#include <hpsm/sdl.h>

/* A window, with a hidden inspector that watches a flow. */
struct screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    struct flow flow;
    hpsm_sdl_inspector *inspector;
};

void start_sdl(Uint32 subsystems);
void screen_open(struct screen *screen, int width, int height, const hpsm_sdl_inspector_desc *desc);
void screen_close(struct screen *screen);

SDL_Event key_event(Uint32 type, SDL_Keycode key);

/* Gives the inspector a key-down, and returns whether it took it. */
bool screen_press(const struct screen *screen, SDL_Keycode key);

/* The inspector's text, until the next call. */
const char *screen_text(const struct screen *screen);

Suite *clock_suite(void);
Suite *keyboard_suite(void);
Suite *controller_suite(void);
Suite *inspector_suite(void);
Suite *panel_suite(void);
Suite *loop_suite(void);

#endif
