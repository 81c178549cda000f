#include "bench.h"

uint32_t checksum;

void work_on(uint32_t *sum, uint32_t state, uint32_t kind) {
    *sum = *sum * 33 + 8 * state + kind;
}

void work(uint32_t state, uint32_t kind) {
    work_on(&checksum, state, kind);
}
