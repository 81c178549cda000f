/* How an enemy looks. An observer of its machine picks the look, so the rules hold no drawing. */
#ifndef VIEW_ENEMY_VIEW_H
#define VIEW_ENEMY_VIEW_H

#include "rules/enemy.h"
#include "view/sparks.h"

struct enemy_view {
    hpsm_observer observer;
    struct sparks *sparks;
    hpsm_id state; /* 0 while its machine is in the pool. */
    float age;     /* Seconds in that state. */
};

void enemy_view_attach(struct enemy_view *view, hpsm_machine *machine, struct sparks *sparks);
void draw_enemy(struct canvas *canvas, const struct enemy_view *view, struct point foot,
                float facing, bool flies);

#endif
