#include "support.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *hpsm__sdl_allocate(const hpsm_allocator *allocator, size_t size, const char *what,
                         hpsm_error *error) {
    if (!allocator->allocate != !allocator->release) {
        hpsm__sdl_report(error, HPSM_E_ARGUMENT,
                         "the allocator needs both of its functions, or neither");
        return NULL;
    }
    void *memory = allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
    if (!memory) {
        hpsm__sdl_report(error, HPSM_E_MEMORY, "no memory for %s", what);
        return NULL;
    }
    return memset(memory, 0, size);
}

void hpsm__sdl_release(const hpsm_allocator *allocator, void *memory) {
    if (!allocator->release)
        free(memory);
    else if (memory)
        allocator->release(allocator->user, memory);
}

hpsm_result hpsm__sdl_report(hpsm_error *error, hpsm_result code, const char *format, ...) {
    if (!error)
        return code;
    *error = (hpsm_error){.code = code, .state = -1, .transition = -1};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return code;
}

bool hpsm__sdl_is_time(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}
