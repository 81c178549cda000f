/* Memory that is taken piece by piece and released all at once.
 *
 * Small pieces are cut from a shared block. A large piece has a block of its own, and so has an
 * array that grows, so that the room it has outgrown can be given back.
 */
#ifndef HPSM_BASE_ARENA_H
#define HPSM_BASE_ARENA_H

#include "aligned.h"
#include "allocator.h"

/* A block's bytes follow this header. */
typedef union hpsm__arena_block {
    struct {
        union hpsm__arena_block *older, *newer;
        size_t size;
    } is;
    hpsm__max_align alignment;
} hpsm__arena_block;

/* Set `allocator`, and zero the rest. */
typedef struct hpsm__arena {
    hpsm_allocator allocator;
    hpsm__arena_block *newest;
    char *unused; /* What is left of the shared block. */
    size_t unused_size;
    bool failed; /* Once set, every request fails, so one test covers a run of them. */
} hpsm__arena;

/* With larger blocks, loading a small file would take more memory than in the first release. */
enum { HPSM__ARENA_SHARED_BYTES = 4096 };

static inline void *hpsm__arena_add_block(hpsm__arena *arena, size_t size) {
    hpsm__arena_block *block = hpsm__allocate(&arena->allocator, sizeof *block + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    *block = (hpsm__arena_block){.is = {.older = arena->newest, .size = size}};
    if (arena->newest)
        arena->newest->is.newer = block;
    arena->newest = block;
    return block + 1;
}

static inline void hpsm__arena_remove_block(hpsm__arena *arena, hpsm__arena_block *block) {
    if (block->is.older)
        block->is.older->is.newer = block->is.newer;
    if (block == arena->newest)
        arena->newest = block->is.older;
    else
        block->is.newer->is.older = block->is.older;
    hpsm__release(&arena->allocator, block);
}

/* The limit leaves room to double and round a size without overflow. */
static inline bool hpsm__arena_admit(hpsm__arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 4 / size)
        arena->failed = true;
    return !arena->failed;
}

/* Zeroed room for `count` items, or NULL. */
static inline void *hpsm__arena_take(hpsm__arena *arena, size_t count, size_t size) {
    const size_t align = _Alignof(hpsm__max_align);
    if (!hpsm__arena_admit(arena, count, size))
        return NULL;
    size_t bytes = ((count ? count : 1) * size + align - 1) / align * align;
    if (bytes > HPSM__ARENA_SHARED_BYTES / 4) {
        void *large = hpsm__arena_add_block(arena, bytes);
        return large ? memset(large, 0, bytes) : NULL;
    }
    if (!arena->unused || bytes > arena->unused_size) {
        arena->unused = hpsm__arena_add_block(arena, HPSM__ARENA_SHARED_BYTES);
        if (!arena->unused)
            return NULL;
        arena->unused_size = HPSM__ARENA_SHARED_BYTES;
    }
    char *piece = arena->unused;
    arena->unused += bytes;
    arena->unused_size -= bytes;
    return memset(piece, 0, bytes);
}

#define HPSM__TAKE(arena, T, count) ((T *)hpsm__arena_take((arena), (count), sizeof(T)))

/* Gives `items`, or a larger copy in its place, with room for `count`. `items` is NULL or came from
 * this function, and the new room is not zeroed. If `failed` is then set, it gave `items` as they
 * were. */
static inline void *hpsm__arena_grow(hpsm__arena *arena, void *items, size_t count, size_t size) {
    hpsm__arena_block *block = items ? (hpsm__arena_block *)items - 1 : NULL;
    if (!hpsm__arena_admit(arena, count, size) || (block && count * size <= block->is.size))
        return items;
    void *larger = hpsm__arena_add_block(arena, (2 * count + 8) * size);
    if (!larger)
        return items;
    if (block) {
        memcpy(larger, items, block->is.size);
        hpsm__arena_remove_block(arena, block);
    }
    return larger;
}

/* It takes a copy, so the arena may lie in its own memory. */
static inline void hpsm__arena_release(hpsm__arena arena) {
    while (arena.newest)
        hpsm__arena_remove_block(&arena, arena.newest);
}

#endif
