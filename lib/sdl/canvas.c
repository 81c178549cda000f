#include "canvas.h"

static void note(struct canvas *canvas, int sdl_result) {
    canvas->failed |= sdl_result < 0;
}

/* sdl2-compat keeps a logical size apart from the scale, and applies both. So the logical size is
 * taken off too, and a scale of 1 then means pixels on either SDL. */
void hpsm__sdl_view_suspend(struct view *view, SDL_Renderer *renderer) {
    SDL_Color *color = &view->color;
    SDL_GetRenderDrawColor(renderer, &color->r, &color->g, &color->b, &color->a);
    SDL_GetRenderDrawBlendMode(renderer, &view->blend);
    SDL_RenderGetLogicalSize(renderer, &view->logical_width, &view->logical_height);
    SDL_RenderGetScale(renderer, &view->scale.x, &view->scale.y);
    view->clipped = SDL_RenderIsClipEnabled(renderer);
    SDL_RenderGetViewport(renderer, &view->viewport.scaled);
    SDL_RenderGetClipRect(renderer, &view->clip.scaled);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderGetViewport(renderer, &view->viewport.unscaled);
    SDL_RenderGetClipRect(renderer, &view->clip.unscaled);

    if (view->logical_width)
        SDL_RenderSetLogicalSize(renderer, 0, 0);
    SDL_RenderSetViewport(renderer, NULL);
    SDL_RenderSetClipRect(renderer, NULL);
}

/* sdl2-compat stops fitting a viewport to the window once one is set, so none is set needlessly. */
static void restore_viewport(SDL_Renderer *renderer, const SDL_Rect *saved) {
    SDL_Rect now;
    SDL_RenderGetViewport(renderer, &now);
    if (!SDL_RectEquals(&now, saved))
        SDL_RenderSetViewport(renderer, saved);
}

/* A rectangle that came from a logical size is whole in pixels, and one that the program set is
 * whole in its own units. So each is put back unscaled, and again scaled if that reads wrong. */
void hpsm__sdl_view_restore(const struct view *view, SDL_Renderer *renderer) {
    if (view->logical_width)
        SDL_RenderSetLogicalSize(renderer, view->logical_width, view->logical_height);
    SDL_RenderSetScale(renderer, 1, 1);
    restore_viewport(renderer, &view->viewport.unscaled);
    SDL_RenderSetClipRect(renderer, view->clipped ? &view->clip.unscaled : NULL);

    /* What a scale of 1 reads as is the share that the logical size adds by itself. */
    SDL_FPoint added = {1, 1};
    SDL_RenderGetScale(renderer, &added.x, &added.y);
    if (added.x > 0 && added.y > 0)
        SDL_RenderSetScale(renderer, view->scale.x / added.x, view->scale.y / added.y);
    restore_viewport(renderer, &view->viewport.scaled);
    SDL_Rect clip;
    SDL_RenderGetClipRect(renderer, &clip);
    if (view->clipped && !SDL_RectEquals(&clip, &view->clip.scaled))
        SDL_RenderSetClipRect(renderer, &view->clip.scaled);

    SDL_SetRenderDrawBlendMode(renderer, view->blend);
    SDL_SetRenderDrawColor(renderer, view->color.r, view->color.g, view->color.b, view->color.a);
}

/* The texture lasts one frame, so no reset of the device can leave a stale one. */
static SDL_Texture *upload(SDL_Renderer *renderer, const struct font *font) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, font->width, font->height);
    if (!texture)
        return NULL;
    if (SDL_UpdateTexture(texture, NULL, font->pixels, font->width * (int)sizeof(Uint32)) < 0 ||
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) < 0) {
        SDL_DestroyTexture(texture);
        return NULL;
    }
    return texture;
}

bool hpsm__sdl_canvas_begin(struct canvas *canvas, SDL_Renderer *renderer,
                            const struct font *font) {
    *canvas = (struct canvas){.renderer = renderer, .font = font};
    if (SDL_GetRendererOutputSize(renderer, &canvas->width, &canvas->height) < 0)
        return false;
    canvas->glyphs = upload(renderer, font);
    if (!canvas->glyphs)
        return false;
    hpsm__sdl_view_suspend(&canvas->view, renderer);
    note(canvas, SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND));
    return true;
}

bool hpsm__sdl_canvas_end(struct canvas *canvas) {
    SDL_DestroyTexture(canvas->glyphs);
    hpsm__sdl_view_restore(&canvas->view, canvas->renderer);
    return !canvas->failed;
}

static SDL_Color unpack(Uint32 color) {
    return (SDL_Color){(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8),
                       (Uint8)color};
}

void hpsm__sdl_canvas_fill(struct canvas *canvas, SDL_Rect rect, Uint32 color) {
    if (SDL_RectEmpty(&rect))
        return;
    SDL_Color ink = unpack(color);
    SDL_SetRenderDrawColor(canvas->renderer, ink.r, ink.g, ink.b, ink.a);
    note(canvas, SDL_RenderFillRect(canvas->renderer, &rect));
}

void hpsm__sdl_canvas_rounded(struct canvas *canvas, SDL_Rect rect, int radius, Uint32 color) {
    radius = SDL_max(0, SDL_min(radius, SDL_min(rect.w, rect.h) / 2));
    for (int row = 0; row < radius; row++) {
        float rise = (float)(radius - row) - 0.5f;
        int inset = radius - (int)SDL_roundf(SDL_sqrtf((float)(radius * radius) - rise * rise));
        SDL_Rect strip = {rect.x + inset, rect.y + row, rect.w - 2 * inset, 1};
        hpsm__sdl_canvas_fill(canvas, strip, color);
        strip.y = rect.y + rect.h - 1 - row;
        hpsm__sdl_canvas_fill(canvas, strip, color);
    }
    hpsm__sdl_canvas_fill(canvas, (SDL_Rect){rect.x, rect.y + radius, rect.w, rect.h - 2 * radius},
                          color);
}

void hpsm__sdl_canvas_text(struct canvas *canvas, SDL_Rect box, const char *ascii, int length,
                           Uint32 color) {
    const struct font *font = canvas->font;
    SDL_Color ink = unpack(color);
    SDL_SetTextureColorMod(canvas->glyphs, ink.r, ink.g, ink.b);
    SDL_Rect place = {box.x, box.y + (box.h - font->glyph_height + 1) / 2, font->glyph_width,
                      font->glyph_height};
    for (int i = 0; i < length; i++, place.x += place.w) {
        SDL_Rect glyph = hpsm__sdl_font_glyph(font, ascii[i]);
        if (ascii[i] != ' ')
            note(canvas, SDL_RenderCopy(canvas->renderer, canvas->glyphs, &glyph, &place));
    }
}

SDL_FPoint hpsm__sdl_drawn_at(SDL_Renderer *renderer, float x, float y) {
    SDL_FPoint corner = {0, 0};
    SDL_FPoint scale = {1, 1};
    SDL_RenderWindowToLogical(renderer, 0, 0, &corner.x, &corner.y);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    return (SDL_FPoint){(x - corner.x) * scale.x, (y - corner.y) * scale.y};
}

float hpsm__sdl_density(SDL_Renderer *renderer) {
    enum { POINTS = 1024 };
    SDL_FPoint point = {POINTS, 0};
    SDL_RenderWindowToLogical(renderer, POINTS, 0, &point.x, &point.y);
    return hpsm__sdl_drawn_at(renderer, point.x, point.y).x / POINTS;
}

/* SDL turns the mouse into the renderer's coordinates only when there is a logical size. */
SDL_FPoint hpsm__sdl_pointed_at(SDL_Renderer *renderer, int x, int y) {
    int logical_width = 0;
    SDL_RenderGetLogicalSize(renderer, &logical_width, NULL);
    if (logical_width)
        return hpsm__sdl_drawn_at(renderer, (float)x, (float)y);
    float density = hpsm__sdl_density(renderer);
    return (SDL_FPoint){(float)x * density, (float)y * density};
}
