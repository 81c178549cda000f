/* Drawing in the output's own pixels, on a renderer that belongs to someone else. */
#ifndef HPSM_SDL_CANVAS_H
#define HPSM_SDL_CANVAS_H

#include "font.h"

/* A viewport or a clip rectangle. SDL keeps each in fractions of a pixel, but tells only whole
 * units, so both readings are needed to put one back. */
struct saved_rect {
    SDL_Rect unscaled, scaled;
};

/* How the program has set its renderer up for the present target. */
struct view {
    int logical_width, logical_height;
    SDL_FPoint scale;
    struct saved_rect viewport, clip;
    bool clipped;
    SDL_Color color;
    SDL_BlendMode blend;
};

/* Saves the view, and makes the renderer draw on all of its target, in pixels. */
void hpsm__sdl_view_suspend(struct view *view, SDL_Renderer *renderer);
void hpsm__sdl_view_restore(const struct view *view, SDL_Renderer *renderer);

struct canvas {
    SDL_Renderer *renderer;
    const struct font *font;
    SDL_Texture *glyphs;
    int width, height;
    bool failed;
    struct view view;
};

/* False if SDL fails, and then the renderer is untouched. Otherwise call the next when done. */
bool hpsm__sdl_canvas_begin(struct canvas *canvas, SDL_Renderer *renderer, const struct font *font);

/* Puts the renderer back. False if any drawing failed. */
bool hpsm__sdl_canvas_end(struct canvas *canvas);

/* Colours are 0xRRGGBBAA. */
void hpsm__sdl_canvas_fill(struct canvas *canvas, SDL_Rect rect, Uint32 color);
void hpsm__sdl_canvas_rounded(struct canvas *canvas, SDL_Rect rect, int radius, Uint32 color);

/* Draws `length` characters of printable ASCII, centred on the height of `box`, from its left. */
void hpsm__sdl_canvas_text(struct canvas *canvas, SDL_Rect box, const char *ascii, int length,
                           Uint32 color);

/* A length of the design, in pixels at the font's scale. */
static inline int scaled(const struct canvas *canvas, int units) {
    return (int)SDL_roundf((float)units * canvas->font->scale);
}

/* Output pixels to one of the window's points: more than 1 on a high-density screen. */
float hpsm__sdl_density(SDL_Renderer *renderer);

/* Where a point in the renderer's present coordinates is, in output pixels. */
SDL_FPoint hpsm__sdl_drawn_at(SDL_Renderer *renderer, float x, float y);

/* The same for the point of a mouse event. */
SDL_FPoint hpsm__sdl_pointed_at(SDL_Renderer *renderer, int x, int y);

#endif
