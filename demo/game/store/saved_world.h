/* A world as bytes, with a snapshot of each actor's machine among them. */
#ifndef STORE_SAVED_WORLD_H
#define STORE_SAVED_WORLD_H

#include "rules/world.h"

/* Returns the bytes needed, which are all written only if they fit. */
size_t world_save(const struct world *world, void *bytes, size_t room);

/* Loads into a world that was just opened. Refuses bytes that no world could have saved. */
bool world_load(struct world *world, const void *bytes, size_t size);

#endif
