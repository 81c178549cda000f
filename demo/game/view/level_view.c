#include "view/level_view.h"

#include "view/backdrop.h"
#include "view/camera.h"
#include "view/props.h"

#include <math.h>

/* Columns drawn past each side of the screen, for the beacon's glow. */
enum { MARGIN = 5 };

static void draw_rock(struct canvas *canvas, struct point foot, int x, int y) {
    /* The lowest row runs on below the level, where a shake or the status bar would show its end.
     */
    struct rect rect = {foot.x - TILE_SIZE / 2, foot.y - TILE_SIZE, TILE_SIZE,
                        y == 0 ? 2 * TILE_SIZE : TILE_SIZE};
    float luck = scatter(x * LEVEL_HEIGHT + y);
    if (level_tile(x, y + 1) == TILE_ROCK) {
        draw_rect(canvas, rect, SLATE);
    } else {
        draw_turf(canvas, rect);
        draw_peak(canvas, (struct point){rect.x + 8 + 24 * luck, rect.y + 10}, 14, -7, MOSS);
        if (luck > 0.6f)
            draw_peak(canvas, (struct point){rect.x + 30 * luck, rect.y}, 4, 8, MINT);
    }
    if (luck < 0.4f)
        draw_rounded(canvas, (struct rect){rect.x + 4 + 50 * luck, rect.y + 22 + 20 * luck, 11, 5},
                     3, faded(DUSK, 0.7f));
}

static void draw_plank(struct canvas *canvas, struct point foot) {
    struct rect rect = {foot.x - TILE_SIZE / 2 + 1, foot.y - TILE_SIZE, TILE_SIZE - 2, 13};
    draw_rounded(canvas, rect, 3, SLATE);
    rect.h = 5;
    draw_rounded(canvas, rect, 3, TIMBER);
}

static void draw_tile(struct canvas *canvas, const struct world *world, struct point foot, int x,
                      int y) {
    bool used = world_is_used(world, x, y);
    float bob = 3 * sinf(world->score.seconds * 3 + (float)x);
    switch (level_tile(x, y)) {
    case TILE_ROCK:
        draw_rock(canvas, foot, x, y);
        break;
    case TILE_PLANK:
        draw_plank(canvas, foot);
        break;
    case TILE_THORNS:
        draw_thorns(canvas, foot);
        break;
    case TILE_SPRING:
        draw_spring(canvas, foot);
        break;
    case TILE_GEM:
        if (!used)
            draw_gem(canvas, (struct point){foot.x, foot.y - TILE_SIZE / 2 + bob});
        break;
    case TILE_LANTERN:
        draw_lantern(canvas, foot, used);
        break;
    case TILE_BEACON:
        draw_beacon(canvas, foot, used);
        break;
    default:
        break;
    }
}

void draw_level(struct canvas *canvas, const struct world *world, struct vec camera) {
    int first = SDL_max((int)camera.x - MARGIN, 0);
    int end = SDL_min((int)(camera.x + SCREEN_WIDTH / TILE_SIZE) + MARGIN, LEVEL_WIDTH);
    for (int y = 0; y < LEVEL_HEIGHT; y++)
        for (int x = first; x < end; x++)
            draw_tile(canvas, world, camera_project(camera, level_foot(x, y)), x, y);
}
