/* The sky and the hills. */
#ifndef VIEW_BACKDROP_H
#define VIEW_BACKDROP_H

#include "view/canvas.h"

/* `scroll` is how far the foreground has moved left. `night` runs from 0 to 1 as the sun sets. */
void draw_backdrop(struct canvas *canvas, float scroll, float night);

/* Scenery's randomness: from 0 to 1, and always the same for one index. */
float scatter(int index);

#endif
