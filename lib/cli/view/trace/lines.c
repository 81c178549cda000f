#include "lines.h"

#include "../../cli.h"
#include "trace.h"

#include <stdlib.h>
#include <string.h>

uint64_t lines_tell(const struct lines *lines) {
    return lines->offset + lines->next;
}

void lines_seek(struct lines *lines, uint64_t offset) {
    if (offset < lines->offset || offset > lines->offset + lines->end) {
        lines->offset = offset;
        lines->end = 0;
    }
    lines->next = (size_t)(offset - lines->offset);
}

void lines_clear(struct lines *lines) {
    free(lines->buffer);
    free(lines->decoded);
    *lines = (struct lines){.source = lines->source, .piece = lines->piece};
}

/* The first line shows how the file was saved. Until it has all come, this is tried again. */
static void sniff(struct lines *lines) {
    char bytes[256];
    const struct span start = {bytes, source_read(lines->source, 0, bytes, sizeof bytes)};
    lines->encoding = hpsm__encoding_sniff(start);
    lines->line_end = '\n';
    lines->sniffed = start.size == sizeof bytes;
    const size_t width = hpsm__encoding_unit_size(lines->encoding);
    bool after_return = false;
    for (size_t at = 0; at + width <= start.size; at += width) {
        uint32_t unit = hpsm__encoding_unit(lines->encoding, start, at);
        if (unit == '\n' || (after_return && unit == '{')) {
            lines->line_end = unit == '\n' ? '\n' : '\r';
            lines->sniffed = true;
            return;
        }
        after_return = unit == '\r';
    }
}

/* Drops the lines that have been read, and reads more. False at the end. */
static bool fill(struct lines *lines) {
    if (lines->next > 0) {
        lines->end -= lines->next;
        memmove(lines->buffer, lines->buffer + lines->next, lines->end);
        lines->offset += lines->next;
        lines->next = 0;
    }
    if (lines->room < lines->end + lines->piece) {
        lines->room = 2 * lines->end + lines->piece;
        lines->buffer = resize(lines->buffer, lines->room, 1);
    }
    size_t got = source_read(lines->source, lines->offset + lines->end, lines->buffer + lines->end,
                             lines->piece);
    lines->end += got;
    return got > 0;
}

/* The size of the next line with its end, or 0. Its first `searched` bytes hold no end. */
static size_t find_end(const struct lines *lines, size_t searched) {
    const size_t size = lines->end - lines->next;
    if (size == searched)
        return 0;
    const struct span rest = {lines->buffer + lines->next, size};
    if (lines->encoding == ENCODING_UTF8) {
        const char *end = memchr(rest.text + searched, lines->line_end, size - searched);
        return end ? (size_t)(end - rest.text) + 1 : 0;
    }
    for (size_t at = searched - searched % 2; at + 1 < size; at += 2)
        if (hpsm__encoding_unit(lines->encoding, rest, at) == lines->line_end)
            return at + 2;
    return 0;
}

static bool is_ascii(struct span bytes) {
    uint64_t bits = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.text + at, sizeof word);
        bits |= word;
    }
    for (; at < bytes.size; at++)
        bits |= (unsigned char)bytes.text[at];
    return !(bits & 0x8080808080808080U);
}

static struct span decode(struct lines *lines, struct span bytes) {
    if (lines->encoding != ENCODING_UTF8 || !is_ascii(bytes)) {
        enum encoding encoding = hpsm__encoding_guess(lines->encoding, bytes);
        lines->decoded = resize(lines->decoded, hpsm__encoding_decode(encoding, bytes, NULL), 1);
        bytes =
            (struct span){lines->decoded, hpsm__encoding_decode(encoding, bytes, lines->decoded)};
    }
    return hpsm__span_trim(hpsm__encoding_strip_marks(bytes));
}

struct line lines_next(struct lines *lines) {
    if (!lines->sniffed)
        sniff(lines);
    struct line line = {.offset = lines_tell(lines), .text = {"", 0}};
    size_t size = find_end(lines, 0);
    while (size == 0) {
        size_t searched = lines->end - lines->next;
        if (searched > TRACE_LONGEST_LINE || !fill(lines)) {
            line.kind = LINE_UNFINISHED;
            size = searched;
            break;
        }
        size = find_end(lines, searched);
    }
    if (size > TRACE_LONGEST_LINE)
        line.kind = LINE_TOO_LONG;
    else if (size > 0)
        line.text = decode(lines, (struct span){lines->buffer + lines->next, size});
    if (line.kind == LINE_WHOLE)
        lines->next += size;
    return line;
}

cJSON *line_parse(struct line line) {
    const struct span text = line.text;
    if (text.size < 2 || text.text[0] != '{' || text.text[text.size - 1] != '}')
        return NULL;
    const char *end = NULL;
    cJSON *object = cJSON_ParseWithLengthOpts(text.text, text.size, &end, false);
    if (end == text.text + text.size)
        return object;
    cJSON_Delete(object);
    return NULL;
}
