/* Memory, errors and times, as every part of libhpsm-sdl takes them. */
#ifndef HPSM_SDL_SUPPORT_H
#define HPSM_SDL_SUPPORT_H

#include <hpsm/sdl.h>

/* Returns zeroed memory, or NULL with an error that names `what` it was for. */
void *hpsm__sdl_allocate(const hpsm_allocator *allocator, size_t size, const char *what,
                         hpsm_error *error);

/* NULL is allowed. The allocator may lie inside the memory. */
void hpsm__sdl_release(const hpsm_allocator *allocator, void *memory);

/* Fills an error, unless it is NULL, and returns its code. */
hpsm_result hpsm__sdl_report(hpsm_error *error, hpsm_result code, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

/* Whether seconds are finite and not negative. */
bool hpsm__sdl_is_time(double seconds);

static inline double or_default(double value, double fallback) {
    return value > 0 ? value : fallback;
}

#endif
