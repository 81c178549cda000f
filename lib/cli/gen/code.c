#include "code.h"

#include "../../base/assertion.h"
#include "../../base/utf8.h"
#include "../cli.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, LONGEST_REMARK = 80 };

/* Gives the place for `size` more bytes and a NUL. */
static char *extend(struct code *code, size_t size) {
    if (code->size + size >= code->room) {
        code->room = 2 * (code->size + size) + 64;
        code->text = resize(code->text, code->room, 1);
    }
    code->size += size;
    code->text[code->size] = '\0';
    return code->text + code->size - size;
}

void put_span(struct code *code, struct span text) {
    char *place = extend(code, text.size);
    if (text.size > 0)
        memcpy(place, text.text, text.size);
}

void put(struct code *code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    HPSM_ASSERT(size >= 0);
    va_start(values, format);
    vsnprintf(extend(code, (size_t)size), (size_t)size + 1, format, values);
    va_end(values);
}

/* All but ASCII is escaped, so the bytes do not depend on the compiler's character sets. An octal
 * escape ends after three digits, where a hexadecimal one would swallow what follows. */
static void put_character(struct code *code, char character, char quote) {
    unsigned char byte = (unsigned char)character;
    bool could_be_trigraph = character == '?' && code->text[code->size - 1] == '?';
    if (character == quote || character == '\\' || could_be_trigraph)
        put(code, "\\%c", character);
    else if (character == '\n')
        put(code, "\\n");
    else if (byte < ' ' || byte > '~')
        put(code, "\\%03o", byte);
    else
        put_span(code, (struct span){&character, 1});
}

static void put_array(struct code *code, const char *text) {
    put(code, "(const char[]){");
    for (; *text; text++) {
        put(code, "'");
        put_character(code, *text, '\'');
        put(code, "'," GAP);
    }
    put(code, "0}");
}

void put_string(struct code *code, const char *text) {
    if (strlen(text) > LONGEST_STRING) {
        put_array(code, text);
        return;
    }
    put(code, "\"");
    for (; *text; text++)
        put_character(code, *text, '"');
    put(code, "\"");
}

/* The command never sets a locale, so the point is a point. */
void put_double(struct code *code, double number) {
    HPSM_ASSERT(number >= 0);
    if (isinf(number)) {
        put(code, "1e300 * 1e300 /* INFINITY */");
        return;
    }
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    put(code, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

/* Controls, and the marks that end a line or turn its direction, which compilers warn of. */
static bool is_unseen(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0x61C ||
           character == 0x200E || character == 0x200F ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Whether the two would begin a comment, end one, or begin a trigraph. */
static bool must_be_parted(char first, char second) {
    return (first == '/' && second == '*') || (first == '*' && second == '/') ||
           (first == '?' && second == '?');
}

void put_remark(struct code *code, const char *text) {
    size_t at = 0;
    while (text[at] && at < LONGEST_REMARK) {
        uint32_t character;
        size_t size = hpsm__utf8_read(text + at, HPSM__UTF8_MOST, &character);
        if (at > 0 && must_be_parted(text[at - 1], text[at]))
            put(code, "\\");
        if (size == 0 || is_unseen(character))
            put(code, "<U+%04lX>", size ? (unsigned long)character : 0xFFFDUL);
        else
            put_span(code, (struct span){text + at, size});
        at += size ? size : 1;
    }
    if (text[at])
        put(code, "...");
}

/* A table's row goes on under its first field, and a statement one level further in. */
static size_t hanging_indent(const char *line) {
    size_t indent = strspn(line, " ");
    return indent + (line[indent] == '{' ? 1 : 4);
}

static const char *lay_out_line(struct code *laid, const char *line) {
    size_t indent = hanging_indent(line);
    size_t column = 0;
    for (const char *piece = line;; piece++) {
        size_t size = strcspn(piece, GAP "\n");
        if (piece != line && column + 1 + size > LINE_WIDTH) {
            put(laid, "\n%*s", (int)indent, "");
            column = indent;
        } else if (piece != line) {
            put(laid, " ");
            column++;
        }
        put_span(laid, (struct span){piece, size});
        column += size;
        piece += size;
        if (*piece != GAP[0])
            return piece;
    }
}

void lay_out(struct code *code) {
    HPSM_ASSERT(code->size > 0 && code->text[code->size - 1] == '\n');
    struct code laid = {0};
    for (const char *line = code->text; *line; line++) {
        line = lay_out_line(&laid, line);
        put(&laid, "\n");
    }
    free(code->text);
    *code = laid;
}
