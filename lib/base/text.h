/* Composing messages without stdio, which is large on small targets and may allocate. */
#ifndef HPSM_BASE_TEXT_H
#define HPSM_BASE_TEXT_H

#include "printf_like.h"

#include <hpsm/result.h>
#include <stdarg.h>

/* The format of a user's name: a long one is cut, so that the rest of the message fits. To
 * the compiler it is a string, in the fewest bytes that are not %s. */
#define NAMED "%1s"

/* The unwritten part of a buffer, whose last byte is kept for the terminator. */
struct text {
    char *at, *last;
};

/* Appends. It knows %d, %s and NAMED. */
void hpsm__say(struct text *text, const char *format, ...) LIKE_PRINTF(2, 3);
void hpsm__say_list(struct text *text, const char *format, va_list values) LIKE_PRINTF(2, 0);

/* Sets an error's code, and gives its empty message to write in. */
struct text hpsm__begin_error(hpsm_error *error, hpsm_result code);
/* Fills an error, unless it is NULL, and returns its code. */
hpsm_result hpsm__fail(hpsm_error *error, hpsm_result code, const char *format, ...)
    LIKE_PRINTF(3, 4);
void hpsm__succeed(hpsm_error *error);
/* Whether a caller's buffer can hold an object; if not, the error says what it takes. */
bool hpsm__check_buffer(const void *buffer, size_t size, size_t needed, hpsm_error *error);

#endif
