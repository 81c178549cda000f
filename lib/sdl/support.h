/* What every part of libhpsm-sdl uses. */
#ifndef HPSM_SDL_SUPPORT_H
#define HPSM_SDL_SUPPORT_H

#include "../base/common.h"

#include <hpsm/sdl.h>

/* Returns zeroed memory, or NULL with an error that names `what` it was for. */
void *hpsm__sdl_allocate(const hpsm_allocator *allocator, size_t size, const char *what,
                         hpsm_error *error);

static inline double or_default(double value, double fallback) {
    return value > 0 ? value : fallback;
}

#endif
