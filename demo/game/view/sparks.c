#include "view/sparks.h"

#include "view/backdrop.h"
#include "view/camera.h"

#define LIFE_SECONDS 0.5f

void sparks_burst(struct sparks *sparks, struct vec at, int count, color tint) {
    for (int i = 0; i < count; i++) {
        int seed = (int)(sparks->thrown % 1000) * 2;
        struct vec speed = {6 * scatter(seed) - 3, 1 + 4 * scatter(seed + 1)};
        sparks->all[sparks->thrown++ % MOST_SPARKS] = (struct spark){at, speed, LIFE_SECONDS, tint};
    }
}

void sparks_update(struct sparks *sparks, float dt) {
    for (struct spark *spark = sparks->all; spark < sparks->all + MOST_SPARKS; spark++) {
        spark->life -= dt;
        spark->speed.y -= 12 * dt;
        spark->at.x += spark->speed.x * dt;
        spark->at.y += spark->speed.y * dt;
    }
}

void draw_sparks(struct canvas *canvas, const struct sparks *sparks, struct vec camera) {
    for (const struct spark *spark = sparks->all; spark < sparks->all + MOST_SPARKS; spark++)
        if (spark->life > 0)
            draw_disc(canvas, camera_project(camera, spark->at), 4 * spark->life / LIFE_SECONDS,
                      spark->color);
}
