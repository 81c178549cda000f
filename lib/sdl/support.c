#include "support.h"

#include <string.h>

void *hpsm__sdl_allocate(const hpsm_allocator *allocator, size_t size, const char *what,
                         hpsm_error *error) {
    if (hpsm__is_half_allocator(allocator)) {
        hpsm__set_error(error, HPSM_E_ARGUMENT, HPSM__HALF_ALLOCATOR);
        return NULL;
    }
    void *memory = hpsm__allocate(allocator, size);
    if (!memory) {
        hpsm__set_error(error, HPSM_E_MEMORY, "no memory for %s", what);
        return NULL;
    }
    return memset(memory, 0, size);
}
