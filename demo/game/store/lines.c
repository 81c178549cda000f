#include "store/lines.h"

#include "../../../lib/base/utf8.h"

#include <string.h>

enum { END = -1 };

struct reader {
    const unsigned char *bytes;
    size_t size, at;
};

bool is_utf8_text(const void *bytes, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code;
        length = hpsm__utf8_read((const char *)bytes + at, size - at, &code);
        if (length == 0 || code == 0)
            return false;
    }
    return true;
}

static int peek(const struct reader *reader) {
    return reader->at < reader->size ? reader->bytes[reader->at] : END;
}

static int take(struct reader *reader) {
    return reader->at < reader->size ? reader->bytes[reader->at++] : END;
}

static bool ends_line(struct reader *reader, int byte) {
    if (byte == '\r' && peek(reader) == '\n')
        take(reader);
    return byte == '\r' || byte == '\n' || byte == END;
}

static bool split_line(struct reader *reader, struct line *line, struct problem *problem) {
    size_t length = 0;
    bool comment = false;
    *line = (struct line){0};
    for (int byte = take(reader); !ends_line(reader, byte); byte = take(reader)) {
        comment = comment || byte == '#';
        if (comment || byte == ' ' || byte == '\t')
            length = 0;
        else if (byte > 0x7f)
            return fail(problem, "only a comment may hold characters that are not ASCII");
        else if (byte < ' ' || byte > '~')
            return fail(problem, "character %d is not plain text", byte);
        else if (length == 0 && line->count++ == MOST_WORDS)
            return fail(problem, "it has more than %d words", MOST_WORDS);
        else if (length == LONGEST_WORD)
            return fail(problem, "a word is longer than %d letters", LONGEST_WORD);
        else
            line->words[line->count - 1][length++] = (char)SDL_tolower(byte);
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
    if (!is_utf8_text(bytes, size))
        return fail(problem, NOT_UTF8);
    struct reader reader = {.bytes = bytes, .size = size};
    if (size >= strlen(UTF8_MARK) && memcmp(bytes, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        reader.at = strlen(UTF8_MARK);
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
