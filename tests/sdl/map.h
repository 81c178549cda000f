/* An input map for the flow, which lists the events it sends. */
#ifndef TESTS_SDL_MAP_H
#define TESTS_SDL_MAP_H

#include "screen.h"

struct map {
    struct flow flow;
    hpsm_sdl_input *input;
    hpsm_observer tracer;
    char sent[TEXT_SIZE];
};

void map_open(struct map *map);
void map_close(struct map *map);

/* The events sent since the last call, until the next. */
const char *map_sent(struct map *map);

void map_lose_focus(struct map *map);

#endif
