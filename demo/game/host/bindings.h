/* Which keys and controls mean what. */
#ifndef HOST_BINDINGS_H
#define HOST_BINDINGS_H

#include <hpsm/sdl.h>

hpsm_sdl_input *bindings_create(bool (*on_event)(hpsm_id event, void *user), void *user,
                                hpsm_error *error);

/* As enum held bits. */
uint8_t bindings_held(const hpsm_sdl_input *input);

#endif
