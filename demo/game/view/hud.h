/* Lives, gems, daylight and points, along the top of the screen. */
#ifndef VIEW_HUD_H
#define VIEW_HUD_H

#include "rules/world.h"
#include "view/canvas.h"

void draw_hud(struct canvas *canvas, const struct world *world);

#endif
