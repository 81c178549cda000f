/* Filling an hpsm_error outside the core, with all of printf's formats. The core, which must link
 * no stdio, has text.h. */
#ifndef HPSM_BASE_ERROR_H
#define HPSM_BASE_ERROR_H

#include "printf_like.h"
#include "utf8.h"

#include <hpsm/result.h>
#include <stdarg.h>
#include <stdio.h>

/* Says that there is no error, unless `error` is NULL. */
static inline hpsm_result hpsm__clear_error(hpsm_error *error) {
    if (error)
        *error = (hpsm_error){.state_index = -1, .transition = -1};
    return HPSM_OK;
}

/* Fills an error, unless it is NULL, and returns its code. */
LIKE_PRINTF(3, 4)
static inline hpsm_result hpsm__set_error(hpsm_error *error, hpsm_result code, const char *format,
                                          ...) {
    if (!error)
        return code;
    hpsm__clear_error(error);
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* Names may come from someone else's file, and the message goes to a terminal. */
    hpsm__utf8_make_printable(error->message);
    return code;
}

/* The same, as "NAME: WHY". Returns false, for a check to pass on. */
static inline bool hpsm__refuse_named(hpsm_error *error, hpsm_result code, const char *name,
                                      const char *why) {
    enum { NAME_SHOWN = 95 };
    hpsm__set_error(error, code, "%.*s: %s", (int)hpsm__utf8_cut(name, NAME_SHOWN), name, why);
    return false;
}

#endif
