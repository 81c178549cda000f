/* Draws in screen coordinates, fitted into the window at its full resolution. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "view/geometry.h"
#include "view/palette.h"

#include <SDL.h>
#include <stdbool.h>

struct canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    struct typesetter *typesetter;
    float scale;         /* Pixels to one unit of the screen. */
    struct point origin; /* The pixel at the screen's top left. */
    float opacity;       /* Applies to everything drawn. */
    bool frozen;         /* Time stands still, so a fade would never end and is skipped. */
};

/* Measures the window, clears it, and clips drawing to the screen. */
void canvas_begin(struct canvas *canvas);

struct point canvas_to_pixels(const struct canvas *canvas, struct point point);

/* The point under the mouse. On a high-density display, the mouse does not count in pixels. */
struct point canvas_from_mouse(struct canvas *canvas, int x, int y);

SDL_Color canvas_color(const struct canvas *canvas, color fill);

void draw_rect(struct canvas *canvas, struct rect rect, color fill);
void draw_gradient(struct canvas *canvas, struct rect rect, color top, color bottom);
void draw_rounded(struct canvas *canvas, struct rect rect, float radius, color fill);
void draw_disc(struct canvas *canvas, struct point center, float radius, color fill);
void draw_glow(struct canvas *canvas, struct point center, float radius, color fill);
void draw_triangle(struct canvas *canvas, struct point a, struct point b, struct point c,
                   color fill);

/* A triangle on a level base, whose middle is at `foot`. A negative height points it down. */
void draw_peak(struct canvas *canvas, struct point foot, float width, float height, color fill);

#endif
