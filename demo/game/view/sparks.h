/* Bursts of particles. */
#ifndef VIEW_SPARKS_H
#define VIEW_SPARKS_H

#include "rules/level.h"
#include "view/canvas.h"

enum { MOST_SPARKS = 96 };

struct spark {
    struct vec at, speed;
    float life;
    color color;
};

struct sparks {
    struct spark all[MOST_SPARKS];
    unsigned thrown;
};

void sparks_burst(struct sparks *sparks, struct vec at, int count, color tint);
void sparks_update(struct sparks *sparks, float dt);
void draw_sparks(struct canvas *canvas, const struct sparks *sparks, struct vec camera);

#endif
