#include "picture.h"

#include "support.h"

/* With no alpha, as a window has none: a game may write any alpha and never see it. */
#define PICTURE_FORMAT SDL_PIXELFORMAT_RGB888

bool hpsm__sdl_picture_fit(struct picture *picture, SDL_Renderer *renderer, int width, int height) {
    if (picture->texture && picture->width == width && picture->height == height)
        return true;
    hpsm__sdl_picture_free(picture);
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, PICTURE_FORMAT, SDL_TEXTUREACCESS_TARGET, width, height);
    if (texture)
        *picture = (struct picture){texture, width, height, {0, 0, width, height}};
    return texture != NULL;
}

void hpsm__sdl_picture_free(struct picture *picture) {
    if (picture->texture)
        SDL_DestroyTexture(picture->texture);
    *picture = (struct picture){0};
}

SDL_Texture *hpsm__sdl_picture_source(const struct picture *picture, Uint8 opacity) {
    SDL_SetTextureColorMod(picture->texture, 255, 255, 255);
    SDL_SetTextureAlphaMod(picture->texture, opacity);
    SDL_SetTextureBlendMode(picture->texture,
                            opacity == SDL_ALPHA_OPAQUE ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    return picture->texture;
}

hpsm_result hpsm__sdl_picture_read(const struct picture *picture, SDL_Renderer *renderer,
                                   const hpsm_allocator *allocator) {
    SDL_Rect whole = {0, 0, picture->width, picture->height};
    int pitch = picture->width * (int)sizeof(Uint32);
    void *pixels = hpsm__allocate(allocator, (size_t)pitch * (size_t)picture->height);
    if (!pixels)
        return HPSM_E_MEMORY;
    bool copied = SDL_RenderReadPixels(renderer, &whole, PICTURE_FORMAT, pixels, pitch) == 0 &&
                  SDL_UpdateTexture(picture->texture, NULL, pixels, pitch) == 0;
    hpsm__release(allocator, pixels);
    return copied ? HPSM_OK : HPSM_E_IO;
}

/* SDL2 makes a letterbox with the viewport. sdl2-compat makes it apart from that, and the widest
 * viewport then falls short of the target by the two bars. */
static SDL_Point hidden_bars(const struct picture *picture, SDL_Renderer *renderer,
                             const struct view *view) {
    if (!view->logical_width)
        return (SDL_Point){0, 0};
    SDL_FPoint scale = {1, 1};
    SDL_Rect widest;
    SDL_RenderSetLogicalSize(renderer, view->logical_width, view->logical_height);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, NULL);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    SDL_RenderGetViewport(renderer, &widest);
    SDL_RenderSetLogicalSize(renderer, 0, 0);
    return (SDL_Point){(picture->width - (int)SDL_roundf((float)widest.w * scale.x)) / 2,
                       (picture->height - (int)SDL_roundf((float)widest.h * scale.y)) / 2};
}

/* On SDL2 the unscaled reading is in pixels, and exact. On sdl2-compat it may be in the game's
 * units like the scaled one, and is then far from their product. */
static int in_pixels(int unscaled, int scaled, float scale) {
    float product = (float)scaled * scale;
    return SDL_fabsf((float)unscaled - product) < scale ? unscaled : (int)SDL_roundf(product);
}

static SDL_Rect rect_in_pixels(const struct saved_rect *rect, SDL_FPoint scale, SDL_Point origin) {
    return (SDL_Rect){origin.x + in_pixels(rect->unscaled.x, rect->scaled.x, scale.x),
                      origin.y + in_pixels(rect->unscaled.y, rect->scaled.y, scale.y),
                      in_pixels(rect->unscaled.w, rect->scaled.w, scale.x),
                      in_pixels(rect->unscaled.h, rect->scaled.h, scale.y)};
}

void hpsm__sdl_picture_measure(struct picture *picture, SDL_Renderer *renderer,
                               const struct view *view) {
    SDL_Rect whole = {0, 0, picture->width, picture->height};
    SDL_Rect viewport =
        rect_in_pixels(&view->viewport, view->scale, hidden_bars(picture, renderer, view));
    SDL_Rect clip = whole;
    if (view->clipped)
        clip = rect_in_pixels(&view->clip, view->scale, (SDL_Point){viewport.x, viewport.y});
    SDL_Rect open;
    if (!SDL_IntersectRect(&viewport, &clip, &open) ||
        !SDL_IntersectRect(&open, &whole, &picture->area))
        picture->area = whole;
}
