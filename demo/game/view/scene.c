#include "view/scene.h"

#include "view/backdrop.h"
#include "view/camera.h"
#include "view/level_view.h"

#include <math.h>

#define VIEW_WIDTH (SCREEN_WIDTH / TILE_SIZE)
/* Lifts the ground clear of the status bar. */
#define CAMERA_Y (-0.6f)

/* The player is left of the middle, to see more of what lies ahead. */
static float camera_goal(const struct world *world) {
    return fminf(fmaxf(world->player.body.at.x - VIEW_WIDTH * 0.38f, 0), LEVEL_WIDTH - VIEW_WIDTH);
}

static struct vec camera_of(const struct scene *scene) {
    return (struct vec){scene->camera_x, CAMERA_Y + scene->shake * sinf(scene->shake * 120)};
}

void scene_attach(struct scene *scene, const struct world *world) {
    *scene = (struct scene){.world = world,
                            .camera_x = camera_goal(world),
                            .gems = world->score.gems,
                            .lives = world->lives};
    player_view_attach(&scene->player, world->player_machine, &scene->sparks);
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++)
        enemy_view_attach(&scene->enemies[slot], world_enemy(world, slot), &scene->sparks);
}

void scene_update(struct scene *scene, float dt, bool may_shake) {
    const struct world *world = scene->world;
    struct vec at = world->player.body.at;
    if (world->score.gems > scene->gems)
        sparks_burst(&scene->sparks, (struct vec){at.x, at.y + BODY_HEIGHT / 2}, 7, ICE);
    if (world->lives < scene->lives && may_shake)
        scene->shake = 0.3f;
    scene->gems = world->score.gems;
    scene->lives = world->lives;

    scene->shake = fmaxf(scene->shake - dt, 0);
    scene->camera_x += (camera_goal(world) - scene->camera_x) * (1 - expf(-7 * dt));
    sparks_update(&scene->sparks, dt);
    player_view_update(&scene->player, dt);
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++)
        scene->enemies[slot].age += dt;
}

void draw_scene(struct canvas *canvas, const struct scene *scene) {
    const struct world *world = scene->world;
    const struct body *player = &world->player.body;
    struct vec camera = camera_of(scene);
    draw_backdrop(canvas, camera.x * TILE_SIZE, world->score.seconds / DAYLIGHT_SECONDS);
    draw_level(canvas, world, camera);
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++) {
        const struct enemy *enemy = &world->enemies[slot];
        draw_enemy(canvas, &scene->enemies[slot], camera_project(camera, enemy->body.at),
                   body_facing(&enemy->body), enemy_flies(enemy));
    }
    canvas->opacity = fmodf(world->shield, 0.4f) > 0.25f ? 0.4f : 1;
    draw_player(canvas, &scene->player, camera_project(camera, player->at), body_facing(player));
    canvas->opacity = 1;
    draw_sparks(canvas, &scene->sparks, camera);
}

static struct point above(const struct scene *scene, const struct canvas *canvas,
                          const struct body *body) {
    struct vec at = {body->at.x, body->at.y + 1.4f};
    return canvas_to_pixels(canvas, camera_project(camera_of(scene), at));
}

void scene_label(const struct scene *scene, const struct canvas *canvas,
                 hpsm_sdl_inspector *inspector) {
    const struct world *world = scene->world;
    struct point at = above(scene, canvas, &world->player.body);
    hpsm_sdl_inspector_label(inspector, world->player_machine, at.x, at.y);
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++) {
        at = above(scene, canvas, &world->enemies[slot].body);
        if (scene->enemies[slot].state)
            hpsm_sdl_inspector_label(inspector, world_enemy(world, slot), at.x, at.y);
    }
}
