/* Times, as callers give them. */
#ifndef HPSM_BASE_SECONDS_H
#define HPSM_BASE_SECONDS_H

#include <float.h>
#include <stdbool.h>

#define MAX_SECONDS 1e9 /* About 32 years: the longest update, delay or `after`. */

/* Whether seconds are finite and not negative. */
static inline bool hpsm__is_time(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}

#endif
