/* The level: a grid of tiles, one world unit each, with y pointing up. */
#ifndef RULES_LEVEL_H
#define RULES_LEVEL_H

#include <stdbool.h>

enum { LEVEL_WIDTH = 264, LEVEL_HEIGHT = 12 };

enum tile {
    TILE_AIR = ' ',
    TILE_ROCK = '#',
    TILE_PLANK = '=', /* Holds from above only. */
    TILE_THORNS = '^',
    TILE_SPRING = 'S',
    TILE_GEM = 'o',
    TILE_LANTERN = 'L', /* A checkpoint. */
    TILE_START = 'P',
    TILE_BEACON = 'B',
    TILE_CRAWLER_DEN = 'c',
    TILE_BAT_DEN = 'b'
};

struct vec {
    float x, y;
};

/* Left and right of the level is rock; above and below it is air. */
enum tile level_tile(int x, int y);
enum tile level_tile_at(struct vec point);

/* Where something on this tile stands: the middle of its lower edge. */
struct vec level_foot(int x, int y);

/* The foot of the leftmost tile of a kind. */
struct vec level_find(enum tile tile);

int level_count(enum tile tile);

bool tile_is_floor(enum tile tile);

#endif
