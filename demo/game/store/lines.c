#include "store/lines.h"

#include <string.h>

enum { END = -1, BYTE_ORDER_MARK = 0xfeff };

struct reader {
    const unsigned char *bytes;
    size_t size, at;
    bool wide, big_endian;
};

static int peek(const struct reader *reader) {
    size_t left = reader->size - reader->at;
    if (left == 0)
        return END;
    const unsigned char *next = reader->bytes + reader->at;
    if (!reader->wide || left == 1)
        return next[0];
    return reader->big_endian ? next[0] << 8 | next[1] : next[1] << 8 | next[0];
}

static int take(struct reader *reader) {
    int unit = peek(reader);
    reader->at = SDL_min(reader->at + (reader->wide ? 2 : 1), reader->size);
    return unit;
}

static struct reader open_reader(const unsigned char *bytes, size_t size) {
    struct reader reader = {.bytes = bytes, .size = size};
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        reader.at = 3;
    } else if (size >= 2) {
        reader.big_endian = bytes[0] == 0xfe || bytes[0] == 0;
        reader.wide = reader.big_endian || bytes[0] == 0xff || bytes[1] == 0;
    }
    if (peek(&reader) == BYTE_ORDER_MARK)
        take(&reader);
    return reader;
}

static bool ends_line(struct reader *reader, int unit) {
    if (unit == '\r' && peek(reader) == '\n')
        take(reader);
    return unit == '\r' || unit == '\n' || unit == END;
}

static bool split_line(struct reader *reader, struct line *line, struct problem *problem) {
    size_t length = 0;
    bool comment = false;
    *line = (struct line){0};
    for (int unit = take(reader); !ends_line(reader, unit); unit = take(reader)) {
        comment = comment || unit == '#';
        if (comment || unit == ' ' || unit == '\t')
            length = 0;
        else if (unit < ' ' || unit > '~')
            return fail(problem, "character %d is not plain text", unit);
        else if (length == 0 && line->count++ == MOST_WORDS)
            return fail(problem, "it has more than %d words", MOST_WORDS);
        else if (length == LONGEST_WORD)
            return fail(problem, "a word is longer than %d letters", LONGEST_WORD);
        else
            line->words[line->count - 1][length++] = (char)SDL_tolower(unit);
    }
    return true;
}

static bool check_heading(const struct line *line, const char *kind, struct problem *problem) {
    if (line->count != 3 || strcmp(line->words[0], "hpsm-demo") != 0 ||
        strcmp(line->words[1], kind) != 0)
        return fail(problem, "expected \"hpsm-demo %s 1\"", kind);
    return strcmp(line->words[2], "1") == 0 ||
           fail(problem, "this is version %s, and the game reads version 1", line->words[2]);
}

bool lines_read(const void *bytes, size_t size, const char *kind, line_reader *read, void *user,
                struct problem *problem) {
    struct reader reader = open_reader(bytes, size);
    bool headed = false;
    for (int number = 1; peek(&reader) != END; number++) {
        struct line line;
        bool good = split_line(&reader, &line, problem);
        if (good && line.count > 0) {
            good = headed ? read(&line, user, problem) : check_heading(&line, kind, problem);
            headed = true;
        }
        if (!good)
            return fail(problem, "line %d: %s", number, problem->text);
    }
    return true;
}

bool word_to_number(const char *word, int most, int *number) {
    long long value = 0;
    const char *digit = word;
    for (; *digit >= '0' && *digit <= '9' && value <= most; digit++)
        value = value * 10 + (*digit - '0');
    if (digit == word || *digit || value > most)
        return false;
    *number = (int)value;
    return true;
}
