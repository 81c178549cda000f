/* A picture of the screen, in a texture that can be drawn on. */
#ifndef HPSM_SDL_PICTURE_H
#define HPSM_SDL_PICTURE_H

#include "canvas.h"

/* All zero is no picture. Sizes are in pixels. */
struct picture {
    SDL_Texture *texture;
    int width, height;
    SDL_Rect area; /* Where the game draws: all of it, but for a letterbox's bars. */
};

/* Gives it a texture of this size, whose content is unknown if it is new. False if SDL fails. */
bool hpsm__sdl_picture_fit(struct picture *picture, SDL_Renderer *renderer, int width, int height);

void hpsm__sdl_picture_free(struct picture *picture);

/* Its texture, ready to be drawn with this opacity, whatever was last done with it. */
SDL_Texture *hpsm__sdl_picture_source(const struct picture *picture, Uint8 opacity);

/* Copies the renderer's target, which must be of its size and have no view. This waits for the
 * graphics card, so it is slow. */
hpsm_result hpsm__sdl_picture_read(const struct picture *picture, SDL_Renderer *renderer,
                                   const hpsm_allocator *allocator);

/* Sets its area to what a view can draw on. The renderer's target must be of its size and have no
 * view. */
void hpsm__sdl_picture_measure(struct picture *picture, SDL_Renderer *renderer,
                               const struct view *view);

static inline bool has_bars(const struct picture *picture) {
    return picture->area.w != picture->width || picture->area.h != picture->height;
}

#endif
