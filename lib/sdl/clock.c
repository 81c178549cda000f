/* The frame clock. */
#include "support.h"

#include <string.h>

/* What a clock keeps in its reserved words. */
enum { HAS_WAITED, LAST_COUNTER, LEFT_OVER };

enum { MAX_FIXED_STEPS = 1000000 };

/* The part of a fixed step by which one may come early, so that rounding never skips it. */
static const double step_tolerance = 1e-6;

static double seconds_between(Uint64 start, Uint64 end) {
    return end > start ? (double)(end - start) / (double)SDL_GetPerformanceFrequency() : 0;
}

double hpsm_sdl_clock_wait(hpsm_sdl_clock *clock) {
    if (!clock)
        return 0;
    Uint64 now = SDL_GetPerformanceCounter();
    Uint64 last = clock->reserved[HAS_WAITED] ? clock->reserved[LAST_COUNTER] : now;
    double early = or_default(clock->min_dt, 1.0 / 250) - seconds_between(last, now);
    if (clock->reserved[HAS_WAITED] && early > 0 && hpsm__is_time(early)) {
        SDL_Delay((Uint32)SDL_min(SDL_ceil(early * 1000), SDL_MAX_SINT32));
        now = SDL_GetPerformanceCounter();
    }
    clock->reserved[HAS_WAITED] = true;
    clock->reserved[LAST_COUNTER] = now;
    return seconds_between(last, now);
}

static bool is_usable(const hpsm_sdl_clock *clock) {
    return clock && hpsm__is_time(clock->fixed_dt) && hpsm__is_time(clock->max_dt) &&
           hpsm__is_time(clock->min_dt);
}

hpsm_result hpsm_sdl_clock_advance(hpsm_sdl_clock *clock, double real_dt, hpsm_sdl_frame *frame) {
    if (frame)
        *frame = (hpsm_sdl_frame){0};
    if (!frame || !is_usable(clock) || !hpsm__is_time(real_dt))
        return HPSM_E_ARGUMENT;
    double fixed_dt = or_default(clock->fixed_dt, 1.0 / 60);
    double dt = SDL_min(real_dt, or_default(clock->max_dt, 0.25));
    double left_over;
    memcpy(&left_over, &clock->reserved[LEFT_OVER], sizeof left_over);
    double due = SDL_max(0, (left_over + dt) / fixed_dt + step_tolerance);
    if (due > MAX_FIXED_STEPS)
        return HPSM_E_LIMIT;
    uint32_t steps = (uint32_t)due;
    left_over += dt - steps * fixed_dt;
    memcpy(&clock->reserved[LEFT_OVER], &left_over, sizeof left_over);
    *frame = (hpsm_sdl_frame){.real_dt = real_dt,
                              .dt = dt,
                              .fixed_dt = fixed_dt,
                              .fixed_steps = steps,
                              .blend = SDL_max(0, left_over / fixed_dt)};
    return HPSM_OK;
}

hpsm_result hpsm_sdl_update(hpsm_machine *machine, const hpsm_sdl_frame *frame) {
    if (!machine || !frame)
        return HPSM_E_ARGUMENT;
    for (uint32_t step = 0; step < frame->fixed_steps; step++) {
        hpsm_result result = hpsm_machine_fixed_update(machine, frame->fixed_dt);
        if (result < 0)
            return result;
    }
    return hpsm_machine_update(machine, frame->dt);
}
