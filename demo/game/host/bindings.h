/* Which keys and controls mean what. */
#ifndef HOST_BINDINGS_H
#define HOST_BINDINGS_H

#include <hpsm/sdl.h>

/* It sends no press while the effects hold them back, so none of those is recorded either. */
hpsm_sdl_input *bindings_create(bool (*on_event)(hpsm_id event, void *user), void *user,
                                const hpsm_effects *effects, hpsm_error *error);

/* As enum held bits. */
uint8_t bindings_held(const hpsm_sdl_input *input);

#endif
