/* Seeded choices and quick checks, for the tests that make random calls. */
#ifndef TESTS_KIT_RANDOM_H
#define TESTS_KIT_RANDOM_H

#include "kit_tests.h"

static uint32_t current_seed, random_state;

/* Check writes a mark for each assertion that passes, which is too slow for this many. */
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : ck_abort_msg("seed %u: %s", (unsigned)current_seed, #condition))

static inline void use_seed(uint32_t seed) {
    current_seed = random_state = seed;
}

static inline uint32_t draw(size_t below) {
    random_state = random_state * 1664525U + 1013904223U;
    return (random_state >> 8U) % (uint32_t)below;
}

static inline bool one_in(size_t count) {
    return draw(count) == 0;
}

#endif
