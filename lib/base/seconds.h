/* Times, as callers give them. */
#ifndef HPSM_BASE_SECONDS_H
#define HPSM_BASE_SECONDS_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#define MAX_SECONDS 1e9 /* About 32 years: the longest update, delay or `after`. */

/* Whether seconds are finite and not negative. */
static inline bool hpsm__is_time(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}

static inline uint64_t to_nanoseconds(double seconds) {
    return (uint64_t)(int64_t)(seconds * 1e9 + 0.5);
}

/* How many nanoseconds early the end of an update may meet a deadline that was set this far ahead.
 * It is under a millisecond, so that updates of whole milliseconds meet deadlines exactly. */
static inline uint32_t slack_of(uint64_t period) {
    enum { MAX_SLACK = 500000 };
    return period >= (uint64_t)MAX_SLACK * 1000000 ? MAX_SLACK : (uint32_t)((double)period * 1e-6);
}

#endif
