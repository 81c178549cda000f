#include "problem.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(struct problem *problem, const char *format, ...) {
    /* The old text may be one of the arguments. */
    struct problem fresh;
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *problem = fresh;
    return false;
}

void report(const struct problem *problem) {
    fprintf(stderr, "hpsm-demo: %s\n", problem->text);
}
