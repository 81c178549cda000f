#include "arena.h"

#include "../base/common.h"

#include <string.h>

typedef union hpsm__arena_block {
    struct {
        union hpsm__arena_block *older, *newer;
        size_t count;
    } is;
    max_align_t alignment;
} arena_block;

hpsm__arena hpsm__arena_for(const hpsm_chart *chart) {
    return (hpsm__arena){.allocator = hpsm_chart_describe(chart)->allocator};
}

static void *arena_allocate(hpsm__arena *arena, size_t count, size_t size) {
    arena_block *block = NULL;
    if (!arena->failed && count <= (SIZE_MAX / 4) / size)
        block = hpsm__allocate(&arena->allocator, sizeof *block + count * size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    *block = (arena_block){.is = {.older = arena->newest, .count = count}};
    if (arena->newest)
        arena->newest->is.newer = block;
    arena->newest = block;
    return block + 1;
}

static void arena_free(hpsm__arena *arena, arena_block *block) {
    if (block->is.older)
        block->is.older->is.newer = block->is.newer;
    if (block == arena->newest)
        arena->newest = block->is.older;
    else
        block->is.newer->is.older = block->is.older;
    hpsm__release(&arena->allocator, block);
}

void *hpsm__arena_take(hpsm__arena *arena, size_t count, size_t size) {
    void *items = arena_allocate(arena, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

void *hpsm__arena_grow(hpsm__arena *arena, void *items, size_t count, size_t size) {
    arena_block *block = items ? (arena_block *)items - 1 : NULL;
    if (block && count <= block->is.count)
        return items;
    void *larger = arena_allocate(arena, 2 * count + 16, size);
    if (larger && block) {
        memcpy(larger, items, block->is.count * size);
        arena_free(arena, block);
    }
    return larger ? larger : items;
}

void hpsm__arena_release(hpsm__arena *arena) {
    while (arena->newest)
        arena_free(arena, arena->newest);
}
