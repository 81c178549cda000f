/* Reads the game's text files: a heading `hpsm-demo KIND 1`, then lines of words.
 * They are UTF-8. Blank lines, comments from #, a byte order mark and any line ending are fine. */
#ifndef STORE_LINES_H
#define STORE_LINES_H

#include "problem.h"

#define UTF8_MARK "\xef\xbb\xbf"
#define NOT_UTF8 "it is not UTF-8 text: save it as UTF-8"

enum { MOST_WORDS = 5, LONGEST_WORD = 24 };

struct line {
    char words[MOST_WORDS][LONGEST_WORD + 1];
    int count;
};

/* Whether the bytes are valid UTF-8 with no NUL. */
bool is_utf8_text(const void *bytes, size_t size);

typedef bool line_reader(const struct line *line, void *user, struct problem *problem);

/* Gives `read` each line after the heading, and stops at the first problem, naming its line.
 * A file with no words at all is fine. */
bool lines_read(const void *bytes, size_t size, const char *kind, line_reader *read, void *user,
                struct problem *problem);

/* Reads a word of digits alone, from 0 to `most`. */
bool word_to_number(const char *word, int most, int *number);

#endif
