/* The frame of every dialog and window. */
#ifndef VIEW_CARD_H
#define VIEW_CARD_H

#include "view/canvas.h"

/* Dims the screen and draws a card across its middle. The card fades in by its `age` in seconds,
 * and so does what is drawn on it until end_card(). */
struct rect begin_card(struct canvas *canvas, float top, float width, float height, double age,
                       const char *title);
void end_card(struct canvas *canvas);

#endif
