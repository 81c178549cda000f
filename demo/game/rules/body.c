#include "rules/body.h"

#include <math.h>

#define FASTEST_FALL 18.0f
/* Keeps a box that rests against a tile from counting as inside it. */
#define SKIN 0.01f

static bool side_meets_rock(float x, float feet) {
    return level_tile_at((struct vec){x, feet + SKIN}) == TILE_ROCK ||
           level_tile_at((struct vec){x, feet + BODY_HEIGHT - SKIN}) == TILE_ROCK;
}

static bool edge_meets(enum tile tile, float middle, float y) {
    return level_tile_at((struct vec){middle - BODY_HALF_WIDTH + SKIN, y}) == tile ||
           level_tile_at((struct vec){middle + BODY_HALF_WIDTH - SKIN, y}) == tile;
}

static void move_across(struct body *body, float step) {
    if (!side_meets_rock(body->at.x + step + copysignf(BODY_HALF_WIDTH, step), body->at.y))
        body->at.x += step;
}

static void rise(struct body *body, float step) {
    if (edge_meets(TILE_ROCK, body->at.x, body->at.y + step + BODY_HEIGHT))
        body->speed.y = 0;
    else
        body->at.y += step;
}

static void sink(struct body *body, float step) {
    float surface = floorf(body->at.y);
    body->at.y -= step;
    if (body->at.y < surface && (edge_meets(TILE_ROCK, body->at.x, surface - 0.5f) ||
                                 edge_meets(TILE_PLANK, body->at.x, surface - 0.5f))) {
        body->at.y = surface;
        body->speed.y = 0;
        body->grounded = true;
    }
}

void body_walk(struct body *body, float speed) {
    body->speed.x = speed;
    if (speed != 0)
        body->faces_left = speed < 0;
}

void body_move(struct body *body, float gravity, float dt) {
    body->speed.y = fmaxf(body->speed.y - gravity * dt, -FASTEST_FALL);
    body->grounded = false;
    move_across(body, body->speed.x * dt);
    if (body->speed.y > 0)
        rise(body, body->speed.y * dt);
    else
        sink(body, -body->speed.y * dt);
}

float body_facing(const struct body *body) {
    return body->faces_left ? -1.0f : 1.0f;
}

bool body_touches(const struct body *a, const struct body *b) {
    return fabsf(a->at.x - b->at.x) < 2 * BODY_HALF_WIDTH && fabsf(a->at.y - b->at.y) < BODY_HEIGHT;
}

float distance(struct vec a, struct vec b) {
    float x = a.x - b.x;
    float y = a.y - b.y;
    return sqrtf(x * x + y * y);
}
