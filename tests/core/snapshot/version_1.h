/* Rewrites a snapshot as the first release would have saved it. */
#ifndef TESTS_CORE_VERSION_1_H
#define TESTS_CORE_VERSION_1_H

#include "seal.h"

#include <string.h>

static inline unsigned char *past_string(unsigned char *at) {
    return at + 4 + (at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24);
}

/* Counting the two names takes just the bytes that the traits had. Returns the next timer. */
static inline unsigned char *rewrite_timer(unsigned char *at) {
    enum { NUMBERS = 8 + 8 + 1 };
    size_t event = strlen((char *)at);
    size_t target = strlen((char *)at + event + 1);
    memmove(at + event + target + 8, at + event + target + 2, NUMBERS);
    memmove(at + event + 8, at + event + 1, target);
    memmove(at + 4, at, event);
    put_le32(at, (uint32_t)event);
    put_le32(at + 4 + event, (uint32_t)target);
    return at + event + target + 8 + NUMBERS;
}

static inline void rewrite_activations(unsigned char *list) {
    for (unsigned char *at = list + 4; at < past_string(list);) {
        unsigned char *timers = past_string(at) + 4 + 8;
        for (unsigned char *timer = timers + 4; timer < past_string(timers);)
            timer = rewrite_timer(timer);
        unsigned char *children = past_string(past_string(timers));
        rewrite_activations(children);
        at = past_string(children);
    }
}

static inline void rewrite_as_version_1(unsigned char *bytes, size_t size) {
    enum { VERSION_AT = 8, FINAL_NAME_AT = 17 };
    if (size == 0 || bytes[VERSION_AT] == 1)
        return;
    bytes[VERSION_AT] = 1;
    rewrite_activations(past_string(bytes + FINAL_NAME_AT));
    seal_snapshot(bytes, size);
}

#endif
