#include "line.h"

#include <string.h>

/* Enough for any sensible name, and to tell one expression from another. */
enum { QUOTE_MOST_CHARACTERS = 48 };

static const char spaces[] = " \t\r\n";

static size_t character_size(const char *text) {
    size_t size = 1;
    while (((unsigned char)text[size] & 0xC0) == 0x80)
        size++;
    return size;
}

static void add_bytes(struct line *line, const char *bytes, size_t size) {
    if (line->full)
        return;
    if (line->size + size > LINE_MOST_BYTES) {
        line->full = true;
        bytes = "...";
        size = strlen(bytes);
    }
    memcpy(line->text + line->size, bytes, size);
    line->size += size;
}

void line_add(struct line *line, const char *words) {
    add_bytes(line, words, strlen(words));
}

void line_quote(struct line *line, const char *text) {
    text += strspn(text, spaces);
    for (size_t count = 0; *text && count < QUOTE_MOST_CHARACTERS; count++) {
        size_t gap = strspn(text, spaces);
        size_t size = gap ? gap : character_size(text);
        if (!gap)
            add_bytes(line, text, size);
        else if (text[gap])
            line_add(line, " ");
        text += size;
    }
    if (text[strspn(text, spaces)])
        line_add(line, "...");
}
