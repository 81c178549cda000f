/* How the player looks. An observer of its machine keeps this up to date. */
#ifndef VIEW_PLAYER_VIEW_H
#define VIEW_PLAYER_VIEW_H

#include "rules/player.h"
#include "view/sparks.h"

struct player_view {
    hpsm_observer observer;
    struct sparks *sparks;
    hpsm_id state;
    float age;     /* Seconds in that state. */
    float stretch; /* Above 0 it is tall and thin; below, squashed. */
};

void player_view_attach(struct player_view *view, hpsm_machine *machine, struct sparks *sparks);
void player_view_update(struct player_view *view, float dt);
void draw_player(struct canvas *canvas, const struct player_view *view, struct point foot,
                 float facing);

#endif
