/* C source text, built in memory. Whatever a chart's author wrote stays a string or a comment. */
#ifndef HPSM_CLI_GEN_CODE_H
#define HPSM_CLI_GEN_CODE_H

#include "../../base/printf_like.h"
#include "../../base/span.h"

/* A space at which lay_out() may break a long line. */
#define GAP "\v"

/* The longest string literal that every C compiler takes. */
enum { LONGEST_STRING = 4095 };

/* Begin with all zero, and free `text`, which ends in a NUL once anything has been put. */
struct code {
    char *text;
    size_t size, room;
};

LIKE_PRINTF(2, 3) void put(struct code *code, const char *format, ...);
void put_span(struct code *code, struct span text);

/* An expression for these very bytes. Past LONGEST_STRING it is an array, which in a function
 * lasts only as long as its block. */
void put_string(struct code *code, const char *text);

/* A constant that a compiler reads as this very number, which is not negative. */
void put_double(struct code *code, double number);

/* The start of a text, in a form that is safe inside a comment. */
void put_remark(struct code *code, const char *text);

/* Turns each GAP into a space, or into a new line where the next piece would not fit. */
void lay_out(struct code *code);

#endif
