/* The enemies' rules. Crawlers and bats share one chart, whose owner is a struct enemy. */
#ifndef RULES_ENEMY_H
#define RULES_ENEMY_H

#include "rules/body.h"

#include <hpsm/hpsm.h>

enum enemy_state {
    ENEMY_ALIVE = 1,
    ENEMY_IDLE,
    ENEMY_PATROL,
    ENEMY_CHASE,
    ENEMY_ATTACK,
    ENEMY_READY,
    ENEMY_WIND_UP,
    ENEMY_LUNGE,
    ENEMY_DEAD,
    ENEMY_GONE
};

enum enemy_event { ENEMY_STOMPED = 1 };

struct enemy {
    struct body body;
    struct vec den; /* It patrols between a point on either side of this. */
    bool heads_right;
    const struct body *target;
};

hpsm_chart *enemy_chart_create(hpsm_error *error);

bool enemy_flies(const struct enemy *enemy);

#endif
