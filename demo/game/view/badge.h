/* Shows the connection to the score server. */
#ifndef VIEW_BADGE_H
#define VIEW_BADGE_H

#include "net/link.h"
#include "view/canvas.h"

/* `at` is the middle of its right edge. */
void draw_badge(struct canvas *canvas, const struct link *link, struct point at);

#endif
