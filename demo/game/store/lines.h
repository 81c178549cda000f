/* Reads the game's text files: a heading `hpsm-demo KIND 1`, then lines of words.
 * Blank lines, comments from #, byte order marks, UTF-16 and any line ending are all fine. */
#ifndef STORE_LINES_H
#define STORE_LINES_H

#include "problem.h"

enum { MOST_WORDS = 5, LONGEST_WORD = 24 };

struct line {
    char words[MOST_WORDS][LONGEST_WORD + 1];
    int count;
};

typedef bool line_reader(const struct line *line, void *user, struct problem *problem);

/* Gives `read` each line after the heading, and stops at the first problem, naming its line.
 * A file with no words at all is fine. */
bool lines_read(const void *bytes, size_t size, const char *kind, line_reader *read, void *user,
                struct problem *problem);

/* Reads a word of digits alone, from 0 to `most`. */
bool word_to_number(const char *word, int most, int *number);

#endif
