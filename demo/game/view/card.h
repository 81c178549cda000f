/* The frame of every dialog and window. */
#ifndef VIEW_CARD_H
#define VIEW_CARD_H

#include "view/canvas.h"

/* Dims the screen and draws a card across its middle. */
struct rect draw_card(struct canvas *canvas, float top, float width, float height,
                      const char *title);

#endif
