#include "mixer.h"

#include "../base/assertion.h"

static Uint8 opacity_of(double share) {
    HPSM_ASSERT(share >= 0 && share <= 1);
    return (Uint8)SDL_round(share * SDL_ALPHA_OPAQUE);
}

static void fill(SDL_Renderer *renderer, uint32_t color, Uint8 opacity) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color,
                           opacity);
    SDL_RenderFillRect(renderer, NULL);
}

static void put(SDL_Renderer *renderer, const struct picture *picture, const SDL_Rect *place,
                Uint8 opacity) {
    SDL_RenderCopy(renderer, hpsm__sdl_picture_source(picture, opacity), NULL, place);
}

static void fade(SDL_Renderer *renderer, const struct picture *before, const struct picture *after,
                 const hpsm_effect *effect) {
    put(renderer, effect->progress < 0.5 ? before : after, NULL, SDL_ALPHA_OPAQUE);
    fill(renderer, effect->rule->color, opacity_of(1 - SDL_fabs(2 * effect->progress - 1)));
}

static void cross_fade(SDL_Renderer *renderer, const struct picture *before,
                       const struct picture *after, double progress) {
    put(renderer, after, NULL, SDL_ALPHA_OPAQUE);
    put(renderer, before, NULL, opacity_of(1 - progress));
}

/* It starts and stops gently, which looks better than a steady rate. */
static void slide(SDL_Renderer *renderer, const struct picture *before, const struct picture *after,
                  double progress, SDL_Point way) {
    double eased = progress * progress * (3 - 2 * progress);
    SDL_Rect place = {way.x * (int)SDL_round(eased * after->width),
                      way.y * (int)SDL_round(eased * after->height), after->width, after->height};
    put(renderer, before, &place, SDL_ALPHA_OPAQUE);
    place.x -= way.x * place.w;
    place.y -= way.y * place.h;
    put(renderer, after, &place, SDL_ALPHA_OPAQUE);
}

static void draw_users_own(SDL_Renderer *renderer, const struct picture *before,
                           const struct picture *after, const hpsm_effect *effect) {
    hpsm_sdl_pictures pictures = {renderer, hpsm__sdl_picture_source(before, SDL_ALPHA_OPAQUE),
                                  hpsm__sdl_picture_source(after, SDL_ALPHA_OPAQUE), after->width,
                                  after->height};
    SDL_SetTextureBlendMode(pictures.before, SDL_BLENDMODE_BLEND);
    SDL_SetTextureBlendMode(pictures.after, SDL_BLENDMODE_BLEND);
    fill(renderer, effect->rule->color, SDL_ALPHA_OPAQUE);
    effect->rule->draw(effect, &pictures);
}

static void draw_effect(SDL_Renderer *renderer, const struct picture *before,
                        const struct picture *after, const hpsm_effect *effect) {
    static const SDL_Point ways[] = {[HPSM_EFFECT_SLIDE_LEFT] = {-1, 0},
                                     [HPSM_EFFECT_SLIDE_RIGHT] = {1, 0},
                                     [HPSM_EFFECT_SLIDE_UP] = {0, -1},
                                     [HPSM_EFFECT_SLIDE_DOWN] = {0, 1}};
    hpsm_effect_kind kind = effect->rule->kind;
    HPSM_ASSERT(kind != HPSM_EFFECT_NONE && kind < HPSM_COUNT(ways));
    if (effect->rule->draw)
        draw_users_own(renderer, before, after, effect);
    else if (kind == HPSM_EFFECT_FADE)
        fade(renderer, before, after, effect);
    else if (kind == HPSM_EFFECT_CROSS_FADE)
        cross_fade(renderer, before, after, effect->progress);
    else
        slide(renderer, before, after, effect->progress, ways[kind]);
}

/* The area of `whole` at the size of `area`: itself if it is that already, or else a copy in
 * `spare`. A lost picture is all `color`. NULL if SDL fails. */
static const struct picture *cut_out(SDL_Renderer *renderer, const struct picture *whole,
                                     SDL_Rect area, struct picture *spare, uint32_t color) {
    if (whole->texture && !has_bars(whole) && whole->width == area.w && whole->height == area.h)
        return whole;
    if (!hpsm__sdl_picture_fit(spare, renderer, area.w, area.h) ||
        SDL_SetRenderTarget(renderer, spare->texture) < 0)
        return NULL;
    if (whole->texture)
        SDL_RenderCopy(renderer, hpsm__sdl_picture_source(whole, SDL_ALPHA_OPAQUE), &whole->area,
                       NULL);
    else
        fill(renderer, color, SDL_ALPHA_OPAQUE);
    return spare;
}

/* The bars stay where they are. A game may colour them, so they fade from old to new, unless the
 * old ones were elsewhere. */
static void draw_bars(SDL_Renderer *renderer, const struct picture *old, const struct picture *live,
                      double progress) {
    if (old->width == live->width && old->height == live->height &&
        SDL_RectEquals(&old->area, &live->area))
        cross_fade(renderer, old, live, progress);
    else
        put(renderer, live, NULL, SDL_ALPHA_OPAQUE);
}

bool hpsm__sdl_mix(struct mixer *mixer, SDL_Renderer *renderer, const struct picture *live,
                   const hpsm_effect *effect) {
    uint32_t color = effect->rule->color;
    const struct picture *before =
        cut_out(renderer, &mixer->old, live->area, &mixer->before, color);
    const struct picture *after = cut_out(renderer, live, live->area, &mixer->after, color);
    if (!before || !after ||
        !hpsm__sdl_picture_fit(&mixer->mixed, renderer, live->width, live->height) ||
        SDL_SetRenderTarget(renderer, mixer->mixed.texture) < 0)
        return false;
    mixer->mixed.area = live->area;
    if (has_bars(live))
        draw_bars(renderer, &mixer->old, live, effect->progress);
    SDL_RenderSetViewport(renderer, &live->area);
    draw_effect(renderer, before, after, effect);
    return true;
}

void hpsm__sdl_mixer_free(struct mixer *mixer) {
    hpsm__sdl_picture_free(&mixer->old);
    hpsm__sdl_picture_free(&mixer->before);
    hpsm__sdl_picture_free(&mixer->after);
    hpsm__sdl_picture_free(&mixer->mixed);
}
