/* Memory, errors and times, as every part outside the core takes them. The functions are inline
 * because three libraries use them, and none may export them. */
#ifndef HPSM_COMMON_H
#define HPSM_COMMON_H

#include <float.h>
#include <hpsm/result.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __GNUC__
#define HPSM__PRINTF_FROM_THIRD __attribute__((format(printf, 3, 4)))
#else
#define HPSM__PRINTF_FROM_THIRD
#endif

#define HPSM__HALF_ALLOCATOR "the allocator needs both of its functions, or neither"

static inline bool hpsm__is_half_allocator(const hpsm_allocator *allocator) {
    return !allocator->allocate != !allocator->release;
}

static inline void *hpsm__allocate(const hpsm_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

/* NULL is allowed. The allocator may lie inside the memory. */
static inline void hpsm__release(const hpsm_allocator *allocator, void *memory) {
    if (!allocator->release)
        free(memory);
    else if (memory)
        allocator->release(allocator->user, memory);
}

/* Says that there is no error, unless `error` is NULL. */
static inline hpsm_result hpsm__clear_error(hpsm_error *error) {
    if (error)
        *error = (hpsm_error){.state_index = -1, .transition = -1};
    return HPSM_OK;
}

/* Fills an error, unless it is NULL, and returns its code. */
HPSM__PRINTF_FROM_THIRD static inline hpsm_result
hpsm__set_error(hpsm_error *error, hpsm_result code, const char *format, ...) {
    if (!error)
        return code;
    hpsm__clear_error(error);
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* Names may come from someone else's file, and the message goes to a terminal. */
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';
    return code;
}

/* Whether seconds are finite and not negative. */
static inline bool hpsm__is_time(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}

#endif
