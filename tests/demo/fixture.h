/* The whole game in a hidden window, with its files in a temporary folder. */
#ifndef TESTS_DEMO_FIXTURE_H
#define TESTS_DEMO_FIXTURE_H

#include "host/live.h"
#include "screens/screens.h"
#include "suite.h"

#define FRAME (1.0 / 60)

extern struct display display;
extern struct live live;
extern char folder[LONGEST_PATH];

/* Unless a test sets this, each effect is cut short, so that the next key is heard. */
extern bool plays_effects;

/* Makes the folder, which is removed with its files when the test ends. */
void make_folder(void);
void write_file(const char *name, const char *text);
const char *read_file(const char *name);

/* Starts the game, and makes the folder if there is none yet. */
void open_game(void);
void close_game(void);

void pass(double seconds);

/* Runs frames of no length until a machine is in a state, giving threads and sockets time. */
void await(const char *machine, hpsm_id state);

void push(SDL_Event event);
void key_down(SDL_Keycode key);
void key_up(SDL_Keycode key);
void tap(SDL_Keycode key);
void click(int x, int y);

color pixel_at(int x, int y);

/* The lines that one machine has added to the log since the last call. */
const char *moves_of(const char *machine);

const char *screen(void);
struct world *world_in_play(void);

Suite *rules_suite(void);
Suite *flow_suite(void);
Suite *files_suite(void);
Suite *network_suite(void);
Suite *devices_suite(void);
Suite *refusals_suite(void);
Suite *effects_suite(void);

#endif
