#include "../base/utf8.h"
#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>

void say(FILE *stream, const char *place, unsigned long line, const char *level, const char *format,
         ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hpsm__utf8_make_printable(message);
    if (line)
        fprintf(stream, "%s:%lu: %s: %s\n", place, line, level, message);
    else
        fprintf(stream, "%s: %s: %s\n", place, level, message);
}

void *resize(void *array, size_t count, size_t size) {
    void *resized = count < SIZE_MAX / size ? realloc(array, (count ? count : 1) * size) : NULL;
    if (resized)
        return resized;
    say(stderr, "hpsm", 0, "error", "out of memory");
    exit(STATUS_FAILED);
}

void *grow(void *array, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0;
    return full ? resize(array, count * 2, size) : array;
}
