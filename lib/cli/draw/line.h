/* One short line of a picture, made from a file's text of any length. */
#ifndef HPSM_CLI_DRAW_LINE_H
#define HPSM_CLI_DRAW_LINE_H

#include <stdbool.h>
#include <stddef.h>

enum { LINE_MOST_BYTES = 120 };

/* Start with a zeroed one. What does not fit is left out, and "..." stands for it. */
struct line {
    char text[LINE_MOST_BYTES + sizeof "..."];
    size_t size;
    bool full;
};

/* Appends the command's own words. */
void line_add(struct line *line, const char *words);

/* Appends the start of a text from the file, with one space for each run of white space. */
void line_quote(struct line *line, const char *text);

#endif
