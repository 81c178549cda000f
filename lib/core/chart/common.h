/* Build options, hints for the compiler, and units: what every file of the core may use. */
#ifndef HPSM_CORE_COMMON_H
#define HPSM_CORE_COMMON_H

#include "../../base/aligned.h"
#include "../../base/assertion.h"
#include "../../base/out_of_line.h"
#include "../../base/seconds.h"

#include <hpsm/hpsm.h>
#include <string.h>

/* The room in a running call's stack frame. */
#ifndef HPSM_QUEUE_ENTRIES
#define HPSM_QUEUE_ENTRIES 64
#endif
#ifndef HPSM_QUEUE_BYTES
#define HPSM_QUEUE_BYTES 1024
#endif

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch((address), 1)
#else
#define PREFETCH(address) (void)(address)
#endif

/* A HOT function is copied into each caller, which drops the branches that it cannot take. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define HOT inline __attribute__((always_inline))
#else
#define RARELY(condition) (condition)
#define HOT inline
#endif

/* A build for size has only the general copy of the step's code. It also calls a SHARED function,
 * which the compiler would wrongly think cheaper to copy, and is free to merge one that is APART
 * only for the sake of speed. */
#ifdef __OPTIMIZE_SIZE__
#define FOR_SPEED false
#define SHARED __attribute__((noinline, unused))
#define APART
#else
#define FOR_SPEED true
#define SHARED HOT
#define APART OUT_OF_LINE
#endif

#define NEVER UINT64_MAX /* As a number of nanoseconds. */
#define MAX_ALIGN _Alignof(hpsm__max_align)

static inline uint64_t round_up(uint64_t size, uint64_t align) {
    return (size + align - 1) & ~(align - 1);
}

static inline double to_seconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

#endif
