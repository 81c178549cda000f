/* What the loop needs of an input map, beyond its public functions. */
#ifndef HPSM_SDL_INPUT_H
#define HPSM_SDL_INPUT_H

#include <hpsm/sdl.h>

/* Gives the map effects to obey as well as its own, until it is lent NULL. */
void hpsm__sdl_input_lend_effects(hpsm_sdl_input *input, const hpsm_effects *effects);

#endif
