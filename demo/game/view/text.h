/* Text, set at the size it has in pixels and kept in textures. */
#ifndef VIEW_TEXT_H
#define VIEW_TEXT_H

#include "view/canvas.h"

enum align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT };

struct style {
    float size;
    color color;
    enum align align;
    float wrap; /* The width at which lines break, or 0 for one line. */
};

#define STYLE(points, ink, alignment) ((struct style){(points), (ink), (alignment), 0})

/* NULL, with the cause in SDL_GetError(), if the file is not a font. */
struct typesetter *typesetter_create(const char *font_path);

/* Call it before destroying the renderer, and before TTF_Quit(). NULL is allowed. */
void typesetter_destroy(struct typesetter *typesetter);

/* Drops every texture, for when the renderer has lost them. They are made again as needed. */
void typesetter_flush(struct typesetter *typesetter);

/* `y` is the middle of the text. Returns its width. */
float draw_text(struct canvas *canvas, float x, float y, struct style style, const char *format,
                ...) SDL_PRINTF_VARARG_FUNC(5);

#endif
