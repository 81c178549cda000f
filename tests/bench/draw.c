/* The random numbers, which are the same for every implementation. */
#include "bench.h"

#define SEED 2463534242u

unsigned char rolls[ROLLS], crowd_phase[CROWD];
bool skips[BLOCK], moves[BLOCK];

static uint32_t r = SEED;

static uint32_t draw(void) {
    r ^= r << 13;
    r ^= r >> 17;
    r ^= r << 5;
    return r;
}

/* Each table starts from the seed, and the blocks go on from the last. */
void draw_tables(void) {
    for (size_t i = 0; i < ROLLS; i++)
        rolls[i] = (draw() >> 8) & 255;
    r = SEED;
    for (size_t i = 0; i < CROWD; i++)
        crowd_phase[i] = (draw() >> 8) & 3;
}

void draw_block(void) {
    for (size_t i = 0; i < BLOCK; i++) {
        uint32_t number = draw();
        skips[i] = (number >> 8) & 1;
        moves[i] = number % 50 == 0;
    }
}
