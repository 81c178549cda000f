/* A box that moves through the level. Every actor has one, all of one size. */
#ifndef RULES_BODY_H
#define RULES_BODY_H

#include "rules/level.h"

#define BODY_HALF_WIDTH 0.35f
#define BODY_HEIGHT 0.85f

struct body {
    struct vec at; /* The middle of its feet. */
    struct vec speed;
    bool grounded;
    bool faces_left;
};

/* Sets the speed across, and faces that way. */
void body_walk(struct body *body, float speed);

/* Moves it by less than a tile, stopping at rock and landing on planks. */
void body_move(struct body *body, float gravity, float dt);

/* 1 or -1. */
float body_facing(const struct body *body);

bool body_touches(const struct body *a, const struct body *b);

float distance(struct vec a, struct vec b);

#endif
