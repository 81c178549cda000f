#include "text.h"

#include "aligned.h"
#include "utf8.h"

#include <string.h>

enum { NAME_BYTES = 60 };

/* Appends as much as fits, without splitting a UTF-8 sequence. */
static void put_text(struct text *text, const char *string, size_t most) {
    size_t room = (size_t)(text->last - text->at);
    size_t length = hpsm__utf8_cut(string, most < room ? most : room);
    memcpy(text->at, string, length);
    text->at += length;
    *text->at = '\0';
}

static void put_clipped(struct text *text, const char *name) {
    put_text(text, name, NAME_BYTES);
    if (strlen(name) > NAME_BYTES)
        put_text(text, "...", SIZE_MAX);
}

static void put_digits(struct text *text, int number) {
    char digits[12] = {0};
    char *first = &digits[sizeof digits - 1];
    unsigned rest = number < 0 ? 0U - (unsigned)number : (unsigned)number;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        *--first = '-';
    put_text(text, first, SIZE_MAX);
}

void hpsm__say_list(struct text *text, const char *format, va_list values) {
    while (*format) {
        if (*format != '%') {
            put_text(text, format++, 1);
        } else if (format[1] == 'd') {
            put_digits(text, va_arg(values, int));
            format += 2;
        } else if (format[1] == 's') {
            put_text(text, va_arg(values, const char *), SIZE_MAX);
            format += 2;
        } else {
            put_clipped(text, va_arg(values, const char *));
            format += sizeof NAMED - 1;
        }
    }
}

void hpsm__say(struct text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    hpsm__say_list(text, format, values);
    va_end(values);
}

struct text hpsm__begin_error(hpsm_error *error, hpsm_result code) {
    *error = (hpsm_error){.code = code, .state_index = -1, .transition = -1};
    return (struct text){error->message, &error->message[sizeof error->message - 1]};
}

hpsm_result hpsm__fail(hpsm_error *error, hpsm_result code, const char *format, ...) {
    if (error) {
        struct text text = hpsm__begin_error(error, code);
        va_list values;
        va_start(values, format);
        hpsm__say_list(&text, format, values);
        va_end(values);
    }
    return code;
}

void hpsm__succeed(hpsm_error *error) {
    if (error)
        hpsm__begin_error(error, HPSM_OK);
}

bool hpsm__check_buffer(const void *buffer, size_t size, size_t needed, hpsm_error *error) {
    if (buffer && size >= needed && (uintptr_t)buffer % _Alignof(hpsm__max_align) == 0)
        return true;
    hpsm__fail(error, buffer ? HPSM_E_BUFFER : HPSM_E_ARGUMENT,
               "the buffer must hold %d bytes and be aligned to %d", (int)needed,
               (int)_Alignof(hpsm__max_align));
    return false;
}
