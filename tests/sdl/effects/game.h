/* A game in a window with no display, whose screens are plain colours, and the suites that use it.
 */
#ifndef TESTS_SDL_EFFECTS_GAME_H
#define TESTS_SDL_EFFECTS_GAME_H

#define SDL_MAIN_HANDLED

#include "../flow.h"
#include "suite.h"

#include <hpsm/sdl.h>

/* The menu is red, playing is blue and paused is green. START and PAUSE lead from each to the next,
 * and START pauses too. */
struct game {
    struct flow flow; /* Its log has each event that the machine was sent. */
    hpsm_observer tracer;
    SDL_Window *window;
    SDL_Renderer *renderer;
    hpsm_effects *effects;
    hpsm_sdl_stage *stage;
    void (*draw_more)(struct game *game); /* Runs in each state's `on_draw`, after the colour. */
    SDL_Texture *texture;                 /* For that to use. */
    int draws;
};

enum { WIDTH = 120, HEIGHT = 60 };

/* Every move from now on has the rule's effect, which by default lasts 1 s. */
void game_open(struct game *game, hpsm_effect_rule rule);
void game_close(struct game *game);

/* Lets time pass, and draws. */
void game_frame(struct game *game, double dt);

/* Sends an event, and runs frames until its effect is `seconds` old. */
void game_move(struct game *game, hpsm_id event, double seconds);

/* The log since the last call. */
const char *game_log(struct game *game);

/* The seconds that a state has been active. */
double game_time_in(const struct game *game, hpsm_id state);

/* The colours along the middle row or column of the window, each with its length in pixels, such as
 * "f00*60 00f*60". A colour has one digit for each of red, green and blue. */
const char *game_row(const struct game *game);
const char *game_column(const struct game *game);

/* A hash of every pixel of the window. */
Uint32 game_hash(const struct game *game);

Suite *pictures_suite(void);
Suite *views_suite(void);
Suite *holding_suite(void);

#endif
