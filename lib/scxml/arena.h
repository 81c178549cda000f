/* Memory that is taken piece by piece and freed all at once. */
#ifndef HPSM_SCXML_ARENA_H
#define HPSM_SCXML_ARENA_H

#include "text.h"

#include <hpsm/base.h>

struct arena {
    hpsm_allocator allocator;
    struct arena_block *blocks;
    char *next;
    size_t room;
    bool failed; /* Once set, every request fails, so a caller may just skip what it cannot do. */
};

/* Gives zeroed room for `count` items, or NULL. */
void *hpsm__scxml_arena_array(struct arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, T, count) ((T *)hpsm__scxml_arena_array((arena), (count), sizeof(T)))

/* Makes room for one more item in an array that only this function has allocated. Returns where
 * the array now is, or NULL. */
void *hpsm__scxml_arena_grow(struct arena *arena, void *array, size_t count, size_t size);

/* Gives the three texts joined as a string, or NULL. */
char *hpsm__scxml_arena_join(struct arena *arena, const char *before, struct span text,
                             const char *after);

static inline char *arena_copy(struct arena *arena, struct span text) {
    return hpsm__scxml_arena_join(arena, "", text, "");
}

/* The arena itself may lie in its own memory. */
void hpsm__scxml_arena_free(struct arena *arena);

#endif
