/* What went wrong, in words for the player. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include <SDL_stdinc.h>
#include <stdbool.h>

struct problem {
    char text[400];
};

/* Fills in the problem and returns false. */
bool fail(struct problem *problem, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* Prints it on standard error. */
void report(const struct problem *problem);

#endif
