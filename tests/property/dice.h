/* Seeded random choices, the same on every platform. */
#ifndef TESTS_PROPERTY_DICE_H
#define TESTS_PROPERTY_DICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

/* From 0 to sides - 1. The generator is SplitMix64. */
static inline int roll(dice *from, int sides) {
    uint64_t mixed = from->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return sides > 1 ? (int)((mixed ^ (mixed >> 31)) % (uint64_t)sides) : 0;
}

static inline bool one_in(dice *from, int sides) {
    return roll(from, sides) == 0;
}

/* Eighths of a second, which add up exactly. */
static inline double roll_seconds(dice *from, int most_eighths) {
    return (1 + roll(from, most_eighths)) / 8.0;
}

#endif
