#include "../base/utf8.h"
#include "cli.h"
#include "script.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static char *printable_copy(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = memcpy(resize(NULL, size, 1), text, size);
    hpsm__utf8_make_printable(copy);
    return copy;
}

void say(FILE *stream, const char *place, unsigned long line, const char *level, const char *format,
         ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hpsm__utf8_make_printable(message);
    char *shown = printable_copy(place);
    if (line)
        fprintf(stream, "%s:%lu: %s: %s\n", shown, line, level, message);
    else
        fprintf(stream, "%s: %s: %s\n", shown, level, message);
    free(shown);
}

void print_name(FILE *stream, const char *before, const char *name, const char *after) {
    char *shown = printable_copy(name);
    fprintf(stream, "%s%s%s", before, shown, after);
    free(shown);
}

void *resize(void *array, size_t count, size_t size) {
    void *resized = count < SIZE_MAX / size ? realloc(array, (count ? count : 1) * size) : NULL;
    if (resized)
        return resized;
    fputs("hpsm: error: out of memory\n", stderr); /* say() would need some. */
    exit(STATUS_FAILED);
}

void *grow(void *array, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0;
    return full ? resize(array, count * 2, size) : array;
}

char *read_stream(FILE *stream, size_t most, size_t *size) {
    char *text = NULL;
    size_t room = 0;
    *size = 0;
    do {
        room = room ? room * 2 : 4096;
        text = resize(text, room + 1, 1);
        *size += fread(text + *size, 1, room - *size, stream);
    } while (*size == room && *size <= most);
    text[*size] = '\0';
    return text;
}
