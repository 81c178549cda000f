#include "arena.h"

#include "../base/common.h"

#include <string.h>

enum { BLOCK_BYTES = 8192, FIRST_CAPACITY = 8, ALIGNMENT = _Alignof(max_align_t) };

struct arena_block {
    struct arena_block *next;
    max_align_t bytes[];
};

static char *add_block(struct arena *arena, size_t size) {
    struct arena_block *block = hpsm__allocate(&arena->allocator, sizeof *block + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return memset(block->bytes, 0, size);
}

void *hpsm__scxml_arena_array(struct arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size)
        arena->failed = true;
    if (arena->failed)
        return NULL;
    size_t bytes = ((count ? count : 1) * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > BLOCK_BYTES / 4)
        return add_block(arena, bytes);
    if (bytes > arena->room) {
        arena->next = add_block(arena, BLOCK_BYTES);
        if (!arena->next)
            return NULL;
        arena->room = BLOCK_BYTES;
    }
    char *memory = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return memory;
}

void *hpsm__scxml_arena_grow(struct arena *arena, void *array, size_t count, size_t size) {
    if (count == 0)
        return hpsm__scxml_arena_array(arena, FIRST_CAPACITY, size);
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (!full)
        return array;
    void *larger = hpsm__scxml_arena_array(arena, count * 2, size);
    return larger ? memcpy(larger, array, count * size) : NULL;
}

char *hpsm__scxml_arena_join(struct arena *arena, const char *before, struct span text,
                             const char *after) {
    const struct span parts[] = {hpsm__span(before), text, hpsm__span(after)};
    char *joined = ARENA_NEW(arena, char, parts[0].size + text.size + parts[2].size + 1);
    size_t size = 0;
    for (size_t i = 0; joined && i < HPSM_COUNT(parts); size += parts[i++].size)
        if (parts[i].size > 0)
            memcpy(joined + size, parts[i].text, parts[i].size);
    return joined;
}

void hpsm__scxml_arena_free(struct arena *arena) {
    hpsm_allocator allocator = arena->allocator;
    for (struct arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        hpsm__release(&allocator, block);
    }
}
