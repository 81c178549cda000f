/* What every part of libhpsm-sdl uses. */
#ifndef HPSM_SDL_SUPPORT_H
#define HPSM_SDL_SUPPORT_H

#include "../base/allocator.h"
#include "../base/seconds.h"

#include <hpsm/sdl.h>

static inline double or_default(double value, double fallback) {
    return value > 0 ? value : fallback;
}

#endif
