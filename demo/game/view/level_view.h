#ifndef VIEW_LEVEL_VIEW_H
#define VIEW_LEVEL_VIEW_H

#include "rules/world.h"
#include "view/canvas.h"

void draw_level(struct canvas *canvas, const struct world *world, struct vec camera);

#endif
