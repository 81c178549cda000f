/* Working memory from a chart's allocator, all released together. */
#ifndef HPSM_INSPECT_ARENA_H
#define HPSM_INSPECT_ARENA_H

#include <hpsm/hpsm.h>

typedef struct hpsm__arena {
    hpsm_allocator allocator;
    union hpsm__arena_block *newest;
    bool failed; /* Once set, every request fails, so one test covers a run of them. */
} hpsm__arena;

hpsm__arena hpsm__arena_for(const hpsm_chart *chart);

/* Zeroed room for `count` items, or NULL. */
void *hpsm__arena_take(hpsm__arena *arena, size_t count, size_t size);

#define HPSM__TAKE(arena, T, count) ((T *)hpsm__arena_take((arena), (count), sizeof(T)))

/* Gives `items`, or a larger copy in its place, with room for `count`. If `failed` is then set,
 * it gave `items` as they were. */
void *hpsm__arena_grow(hpsm__arena *arena, void *items, size_t count, size_t size);

void hpsm__arena_release(hpsm__arena *arena);

#endif
