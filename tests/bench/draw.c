/* The random numbers, which are the same for every implementation. */
#include "bench.h"

unsigned char crowd_phase[CROWD];
bool skips[BLOCK], moves[BLOCK];

static uint32_t draw(void) {
    static uint32_t r = 2463534242u;
    r ^= r << 13;
    r ^= r >> 17;
    r ^= r << 5;
    return r;
}

void draw_phases(void) {
    for (size_t i = 0; i < CROWD; i++)
        crowd_phase[i] = (draw() >> 8) & 3;
}

void draw_block(void) {
    for (size_t i = 0; i < BLOCK; i++) {
        uint32_t r = draw();
        skips[i] = (r >> 8) & 1;
        moves[i] = r % 50 == 0;
    }
}
