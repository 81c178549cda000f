/* Memory from a caller's allocator, or from malloc if that is left unset. */
#ifndef HPSM_BASE_ALLOCATOR_H
#define HPSM_BASE_ALLOCATOR_H

#include "error.h"

#include <stdlib.h>
#include <string.h>

#define HPSM__HALF_ALLOCATOR "the allocator needs both of its functions, or neither"

static inline bool hpsm__is_half_allocator(const hpsm_allocator *allocator) {
    return !allocator->allocate != !allocator->release;
}

static inline void *hpsm__allocate(const hpsm_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

/* Zeroed memory for the object called `name`. If there is none, or the allocator is at fault, it
 * returns NULL and fills the error. */
static inline void *hpsm__allocate_object(const hpsm_allocator *allocator, size_t size,
                                          const char *name, hpsm_error *error) {
    if (hpsm__is_half_allocator(allocator)) {
        hpsm__refuse_named(error, HPSM_E_ARGUMENT, name, HPSM__HALF_ALLOCATOR);
        return NULL;
    }
    void *memory = hpsm__allocate(allocator, size);
    if (!memory) {
        hpsm__refuse_named(error, HPSM_E_MEMORY, name, "out of memory");
        return NULL;
    }
    return memset(memory, 0, size);
}

/* NULL is allowed. The allocator may lie inside the memory. */
static inline void hpsm__release(const hpsm_allocator *allocator, void *memory) {
    if (!allocator->release)
        free(memory);
    else if (memory)
        allocator->release(allocator->user, memory);
}

#endif
