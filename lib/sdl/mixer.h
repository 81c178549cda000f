/* Drawing one frame of an effect from the old picture and the new. */
#ifndef HPSM_SDL_MIXER_H
#define HPSM_SDL_MIXER_H

#include "picture.h"

/* The pictures that are needed only while an effect runs. All zero is ready to use. */
struct mixer {
    struct picture old;           /* What was on the screen at the move; none if that is lost. */
    struct picture before, after; /* The two areas, cut out and brought to one size. */
    struct picture mixed;
};

/* Draws `mixed`, and leaves any of its pictures as the renderer's target. False if SDL fails. */
bool hpsm__sdl_mix(struct mixer *mixer, SDL_Renderer *renderer, const struct picture *live,
                   const hpsm_effect *effect);

void hpsm__sdl_mixer_free(struct mixer *mixer);

#endif
