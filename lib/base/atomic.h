/* The atomic operations that the library uses, as MSVC has no <stdatomic.h> by default.
 *
 * An hpsm__atomic is a 32-bit word that starts as zeroed memory. Every operation on one is
 * sequentially consistent. Those that add, subtract or set bits return the value from before.
 *
 * hpsm__atomic_replace stores `wanted` if the word holds `*expected`, and otherwise puts what the
 * word holds in `*expected`. It may fail for no reason, so call it in a loop.
 *
 * hpsm__atomic_mark sets a bit in a byte, and says whether the bit was clear. Two threads that race
 * may both be told so, or lose a bit. So it needs no exchange, which small processors lack.
 */
#ifndef HPSM_BASE_ATOMIC_H
#define HPSM_BASE_ATOMIC_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _MSC_VER

#include <intrin.h>

/* An _Interlocked function with no suffix is a full barrier on every processor. A plain volatile
 * access is no barrier on ARM, so even a load goes through one of those functions. */
typedef volatile long hpsm__atomic;

static inline uint32_t hpsm__atomic_load(hpsm__atomic *word) {
    return (uint32_t)_InterlockedOr(word, 0);
}

static inline void hpsm__atomic_store(hpsm__atomic *word, uint32_t value) {
    (void)_InterlockedExchange(word, (long)value);
}

static inline uint32_t hpsm__atomic_add(hpsm__atomic *word, uint32_t amount) {
    return (uint32_t)_InterlockedExchangeAdd(word, (long)amount);
}

static inline uint32_t hpsm__atomic_subtract(hpsm__atomic *word, uint32_t amount) {
    return hpsm__atomic_add(word, 0U - amount);
}

static inline uint32_t hpsm__atomic_or(hpsm__atomic *word, uint32_t bits) {
    return (uint32_t)_InterlockedOr(word, (long)bits);
}

static inline bool hpsm__atomic_replace(hpsm__atomic *word, uint32_t *expected, uint32_t wanted) {
    uint32_t before = *expected;
    *expected = (uint32_t)_InterlockedCompareExchange(word, (long)wanted, (long)before);
    return *expected == before;
}

static inline bool hpsm__atomic_mark(void *byte, unsigned bit) {
    return !((unsigned char)_InterlockedOr8(byte, (char)bit) & bit);
}

#else

#include <stdatomic.h>

typedef _Atomic uint32_t hpsm__atomic;

static inline uint32_t hpsm__atomic_load(hpsm__atomic *word) {
    return atomic_load(word);
}

static inline void hpsm__atomic_store(hpsm__atomic *word, uint32_t value) {
    atomic_store(word, value);
}

static inline uint32_t hpsm__atomic_add(hpsm__atomic *word, uint32_t amount) {
    return atomic_fetch_add(word, amount);
}

static inline uint32_t hpsm__atomic_subtract(hpsm__atomic *word, uint32_t amount) {
    return atomic_fetch_sub(word, amount);
}

static inline uint32_t hpsm__atomic_or(hpsm__atomic *word, uint32_t bits) {
    return atomic_fetch_or(word, bits);
}

static inline bool hpsm__atomic_replace(hpsm__atomic *word, uint32_t *expected, uint32_t wanted) {
    return atomic_compare_exchange_weak(word, expected, wanted);
}

static inline bool hpsm__atomic_mark(void *byte, unsigned bit) {
    _Static_assert(sizeof(atomic_uchar) == 1, "a mark is one byte");
    atomic_uchar *mark = byte;
    unsigned before = atomic_load_explicit(mark, memory_order_relaxed);
    if (!(before & bit))
        atomic_store_explicit(mark, (unsigned char)(before | bit), memory_order_relaxed);
    return !(before & bit);
}

#endif

#endif
