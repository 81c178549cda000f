#include "rules/level.h"

#include <math.h>

enum { SECTION_WIDTH = 44 };

/* A jump clears two tiles up or five across; a spring, six up. */
static const char sections[LEVEL_WIDTH / SECTION_WIDTH][LEVEL_HEIGHT][SECTION_WIDTH + 1] = {
    {
        "                                            ",
        "                                            ",
        "                                            ",
        "                     o o o                  ",
        "                    =======                 ",
        "              o o                           ",
        "             =====                   oo     ",
        "        o o                  oo     o  o    ",
        "       =====                ####            ",
        "   P             c          ####  L         ",
        "#####################################  #####",
        "#####################################  #####",
    },
    {
        "                                            ",
        "                           o o o o          ",
        "                       o                    ",
        "                             c              ",
        "                       o  #########         ",
        "             o o           #######          ",
        "           =======     o                oo  ",
        "                                       o  o ",
        "        ##                                  ",
        "    c   ##   ^^^    L  S       c            ",
        "#######################################   ##",
        "#######################################   ##",
    },
    {
        "                                            ",
        "                                            ",
        "                  o o o                     ",
        "                  =====                     ",
        "             oo            oo       b       ",
        "            ====          ====              ",
        "       oo           b                       ",
        "      ====         ooo          oo          ",
        "                  #####        ####         ",
        " L          ###   #####   ##   ####    c  c ",
        "########    ###   #####   ##   #############",
        "########    ###   #####   ##   #############",
    },
    {
        "                                            ",
        "                    o o o o o               ",
        "                        c                   ",
        "               oo  ###########   oo         ",
        "              ====   #######    ====        ",
        "          oo                           b    ",
        "         ####                               ",
        "      o  ####                               ",
        "     ########     o   o   o            oo   ",
        "  L  ########  S    c   ^^    c   S         ",
        "######################################    ##",
        "######################################    ##",
    },
    {
        "                                            ",
        "        o o            o o                  ",
        "       o   o          o   o         b       ",
        "             ooo            ooo             ",
        "      o     =====    o     =====            ",
        "                 b                  oo      ",
        "      o              o             ====     ",
        "                                            ",
        "              c               oo         ## ",
        " L    S      ####    S       ####   ^^   ## ",
        "########   ######   ###   ##################",
        "########   ######   ###   ##################",
    },
    {
        "                                            ",
        "                                            ",
        "                         b                  ",
        "              o o o                         ",
        "             =======           o o o    B   ",
        "        oo                    ##############",
        "       ====              o c  ##############",
        "                        ####################",
        "    ##                  ####################",
        " L  ##   c   c  ^^   S  ####################",
        "############################################",
        "############################################",
    },
};

enum tile level_tile(int x, int y) {
    if (x < 0 || x >= LEVEL_WIDTH)
        return TILE_ROCK;
    if (y < 0 || y >= LEVEL_HEIGHT)
        return TILE_AIR;
    return (enum tile)sections[x / SECTION_WIDTH][LEVEL_HEIGHT - 1 - y][x % SECTION_WIDTH];
}

enum tile level_tile_at(struct vec point) {
    return level_tile((int)floorf(point.x), (int)floorf(point.y));
}

struct vec level_foot(int x, int y) {
    return (struct vec){(float)x + 0.5f, (float)y};
}

struct vec level_find(enum tile tile) {
    for (int x = 0; x < LEVEL_WIDTH; x++)
        for (int y = 0; y < LEVEL_HEIGHT; y++)
            if (level_tile(x, y) == tile)
                return level_foot(x, y);
    return level_foot(0, 0);
}

int level_count(enum tile tile) {
    int count = 0;
    for (int x = 0; x < LEVEL_WIDTH; x++)
        for (int y = 0; y < LEVEL_HEIGHT; y++)
            count += level_tile(x, y) == tile;
    return count;
}

bool tile_is_floor(enum tile tile) {
    return tile == TILE_ROCK || tile == TILE_PLANK;
}
