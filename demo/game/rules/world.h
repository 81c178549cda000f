/* One run through the level: the actors, and the rules between them. Nothing here draws. */
#ifndef RULES_WORLD_H
#define RULES_WORLD_H

#include "rules/enemy.h"
#include "rules/player.h"

enum { ENEMY_SLOTS = 12, DAYLIGHT_SECONDS = 120 };
enum { MOST_LIVES = 5, MOST_COUNT = 9999, MOST_POINTS = 9999999 };

enum outcome { OUTCOME_UNDECIDED, OUTCOME_WON, OUTCOME_NO_LIVES, OUTCOME_NIGHTFALL };

/* The charts that every world shares. */
struct actor_charts {
    hpsm_chart *player;
    hpsm_chart *enemy;
};

struct score {
    int points;
    int gems;
    int stomps;
    float seconds;
    enum outcome outcome;
};

/* Its machines point into it, so an open world must stay where it is. */
struct world {
    struct player player;
    hpsm_machine *player_machine;
    struct enemy enemies[ENEMY_SLOTS];
    hpsm_pool *enemy_pool;
    int used[LEVEL_WIDTH]; /* A bit for each tile: gems taken, lanterns lit and dens emptied. */
    struct vec checkpoint;
    struct score score;
    int lives;
    int combo;    /* Stomps since the player last stood. */
    float shield; /* Seconds for which nothing can hurt the player. */
};

bool actor_charts_create(struct actor_charts *charts, hpsm_error *error);
void actor_charts_destroy(struct actor_charts *charts);

/* Makes the machines, which have not started. Close the world even if this fails. */
bool world_open(struct world *world, const struct actor_charts *charts);
void world_close(struct world *world);

void world_start(struct world *world, int lives);

/* Does nothing once the outcome is decided. */
void world_step(struct world *world, struct controls controls, float dt);

bool world_is_used(const struct world *world, int x, int y);

/* The machine of the enemy in a slot. It is stopped while the slot is free. */
hpsm_machine *world_enemy(const struct world *world, size_t slot);

#endif
