/* The states of the flow. Each has a file here, and its machine's owner is the struct app. */
#ifndef SCREENS_SCREENS_H
#define SCREENS_SCREENS_H

#include "rules/world.h"
#include "view/scene.h"

enum screen {
    SCREEN_MENU = 1,
    SCREEN_GAME,
    SCREEN_PLAYING,
    SCREEN_PAUSED,
    SCREEN_GAME_OVER,
    SCREEN_OPTIONS,
    SCREEN_CONFIRM_QUIT,
    SCREEN_ENDED
};

extern const hpsm_state_desc menu_screen, game_screen, playing_screen, paused_screen,
    game_over_screen, options_screen, confirm_quit_screen;

/* The data of the game state, which owns the level for as long as it lasts. */
struct game {
    struct world world;
    struct scene scene;
    float ending; /* Seconds since the outcome was decided. */
    bool saved;   /* The saved game is of this run. */
};

/* For the game's children. */
struct game *game_of(const hpsm_call *call);

/* Puts the world in the flow's snapshots. */
hpsm_codec game_codec(struct actor_charts *charts);

/* The payload of an event that was chosen from a menu. */
struct choice {
    int item;
    bool backward; /* It was chosen with left, which steps a setting back. */
};

/* The transitions' actions. */
void playing_jump(hpsm_call *call);
void options_change(hpsm_call *call);

/* An on_resume hook that raises EVENT_QUIT if confirm_quit has closed with a yes. */
void heed_confirm_quit(hpsm_call *call);

#endif
