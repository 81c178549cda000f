/* The player's rules. Its machine's owner is a struct player. */
#ifndef RULES_PLAYER_H
#define RULES_PLAYER_H

#include "rules/body.h"

#include <hpsm/hpsm.h>

#define PLAYER_SPEED 5.0f
#define PLAYER_JUMP_SPEED 7.0f

enum player_state {
    PLAYER_GROUND = 1,
    PLAYER_STAND,
    PLAYER_MOVE,
    PLAYER_AIR,
    PLAYER_JUMP,
    PLAYER_BOUNCE,
    PLAYER_FALL,
    PLAYER_HURT
};

enum player_event {
    PLAYER_LAUNCHED = 1, /* Carries a float: the speed upward. */
    PLAYER_HIT           /* Carries a float: the x that the blow came from. */
};

/* What is held down during one step. */
struct controls {
    float steer; /* -1 to 1. */
    bool jump;
};

struct player {
    struct body body;
    struct controls controls;
    float jump_wish; /* Seconds for which a press of jump still counts. */
};

hpsm_chart *player_chart_create(hpsm_error *error);

/* A press just before landing still jumps. */
void player_press_jump(struct player *player);

#endif
