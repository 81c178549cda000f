/* The picture of a world: the camera, the actors' looks and the effects. It only reads the rules.
 */
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "rules/world.h"
#include "view/enemy_view.h"
#include "view/player_view.h"

#include <hpsm/sdl.h>

struct scene {
    const struct world *world;
    struct player_view player;
    struct enemy_view enemies[ENEMY_SLOTS];
    struct sparks sparks;
    float camera_x;
    float shake;
    int gems, lives; /* As last seen, to notice a change. */
};

/* The scene observes the world's machines, so it must stay in place until the world is closed. */
void scene_attach(struct scene *scene, const struct world *world);

void scene_update(struct scene *scene, float dt, bool may_shake);
void draw_scene(struct canvas *canvas, const struct scene *scene);

/* Tells the inspector where each actor is drawn. */
void scene_label(const struct scene *scene, const struct canvas *canvas,
                 hpsm_sdl_inspector *inspector);

#endif
