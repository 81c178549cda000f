/* The things that stand in the level, which other screens show too. */
#ifndef VIEW_PROPS_H
#define VIEW_PROPS_H

#include "view/canvas.h"

void draw_gem(struct canvas *canvas, struct point center);
void draw_heart(struct canvas *canvas, struct point center, color fill);
void draw_thorns(struct canvas *canvas, struct point foot);
void draw_spring(struct canvas *canvas, struct point foot);
void draw_lantern(struct canvas *canvas, struct point foot, bool lit);
void draw_beacon(struct canvas *canvas, struct point foot, bool lit);

/* Rock with grass on top. */
void draw_turf(struct canvas *canvas, struct rect rect);

#endif
