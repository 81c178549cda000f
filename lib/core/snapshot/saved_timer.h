/* A timer as a snapshot holds it. */
#ifndef HPSM_CORE_SAVED_TIMER_H
#define HPSM_CORE_SAVED_TIMER_H

#include "wire.h"

/* A transition's traits are all that can be saved of it besides its event, its target and its
 * `after`. These flags come first, then a byte for its op, then a checksum of its two names. */
enum trait {
    TRAIT_ONCE = 1 << 0,
    TRAIT_AFTER_FN = 1 << 1,
    TRAIT_POLLED = 1 << 2,
    TRAIT_INTERNAL = 1 << 3,
    TRAIT_GUARD = 1 << 4,
    TRAIT_ACTION = 1 << 5
};

struct saved_timer {
    struct wire_reader event, target;
    uint64_t passed, period;
    bool spent;
    uint64_t traits; /* 0 in version 1. */
};

uint64_t hpsm__traits_of(const struct transition *transition);
void hpsm__put_timer(struct wire_writer *out, const hpsm_machine *m, const struct slot *slot,
                     const struct transition *transition);
struct saved_timer hpsm__get_timer(struct wire_reader *in, uint32_t version);

#endif
