#include "text.h"

#include "../base/utf8.h"

#include <stdint.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

struct span hpsm__span(const char *text) {
    return (struct span){text, text ? strlen(text) : 0};
}

bool hpsm__span_is(struct span span, const char *text) {
    return hpsm__span_skip(&span, text) && span.size == 0;
}

bool hpsm__span_is_any_case(struct span span, const char *lower) {
    if (span.size != strlen(lower))
        return false;
    for (size_t i = 0; i < span.size; i++) {
        char c = span.text[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower[i])
            return false;
    }
    return true;
}

bool hpsm__span_skip(struct span *span, const char *prefix) {
    size_t size = strlen(prefix);
    if (!span->text || span->size < size || memcmp(span->text, prefix, size) != 0)
        return false;
    span->text += size;
    span->size -= size;
    return true;
}

bool hpsm__span_chop(struct span *span, const char *suffix) {
    size_t size = strlen(suffix);
    if (!span->text || span->size < size ||
        memcmp(span->text + span->size - size, suffix, size) != 0)
        return false;
    span->size -= size;
    return true;
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static bool skip_space(struct span *span) {
    if (span->size == 0 || !is_space(span->text[0]))
        return hpsm__span_skip(span, NO_BREAK_SPACE);
    span->text++;
    span->size--;
    return true;
}

static bool chop_space(struct span *span) {
    if (span->size == 0 || !is_space(span->text[span->size - 1]))
        return hpsm__span_chop(span, NO_BREAK_SPACE);
    span->size--;
    return true;
}

struct span hpsm__span_trim(struct span span) {
    while (skip_space(&span) || chop_space(&span))
        continue;
    return span;
}

bool hpsm__span_next_word(struct span *rest, struct span *word) {
    while (skip_space(rest))
        continue;
    *word = (struct span){rest->text, 0};
    while (rest->size > 0 && !skip_space(rest)) {
        rest->text++;
        rest->size--;
        word->size++;
    }
    return word->size > 0;
}

size_t hpsm__span_count_words(struct span span) {
    size_t count = 0;
    for (struct span word; hpsm__span_next_word(&span, &word);)
        count++;
    return count;
}

enum encoding hpsm__text_sniff(struct span bytes) {
    if (bytes.size < 2)
        return ENCODING_UTF8;
    if (hpsm__span_skip(&bytes, "\xFF\xFE"))
        return ENCODING_UTF16_LE;
    if (hpsm__span_skip(&bytes, "\xFE\xFF") || (!bytes.text[0] && bytes.text[1]))
        return ENCODING_UTF16_BE;
    return bytes.text[0] && !bytes.text[1] ? ENCODING_UTF16_LE : ENCODING_UTF8;
}

bool hpsm__text_is_utf8(struct span bytes) {
    size_t size = 1;
    uint32_t code;
    for (size_t at = 0; at < bytes.size && size > 0; at += size)
        size = hpsm__utf8_read(bytes.text + at, bytes.size - at, &code);
    return size > 0;
}

void hpsm__text_make_printable(char *text) {
    while (*text) {
        uint32_t code;
        size_t size = hpsm__utf8_read(text, HPSM__UTF8_MOST, &code);
        if (size == 0 || code < 0x20 || code == 0x7F)
            *text++ = '?';
        else
            text += size;
    }
}

/* Windows-1252 is Latin-1 but for these, which Latin-1 leaves to control codes. */
static uint32_t from_windows_1252(unsigned char byte) {
    static const uint16_t codes[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? codes[byte - 0x80] : byte;
}

static uint32_t utf16_unit(enum encoding encoding, struct span bytes, size_t at) {
    if (at + 2 > bytes.size)
        return REPLACEMENT_CHARACTER;
    uint32_t first = (unsigned char)bytes.text[at];
    uint32_t second = (unsigned char)bytes.text[at + 1];
    return encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static uint32_t next_utf16(enum encoding encoding, struct span bytes, size_t *at) {
    uint32_t high = utf16_unit(encoding, bytes, *at);
    *at += 2;
    if (high < 0xD800 || high >= 0xE000)
        return high;
    uint32_t low = utf16_unit(encoding, bytes, *at);
    if (high >= 0xDC00 || low < 0xDC00 || low >= 0xE000)
        return REPLACEMENT_CHARACTER;
    *at += 2;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

size_t hpsm__text_decode(enum encoding encoding, struct span bytes, char *out) {
    if (encoding == ENCODING_UTF8) {
        if (out && bytes.size > 0)
            memcpy(out, bytes.text, bytes.size);
        return bytes.size;
    }
    size_t size = 0;
    for (size_t at = 0; at < bytes.size;) {
        uint32_t code = encoding == ENCODING_WINDOWS_1252
                            ? from_windows_1252((unsigned char)bytes.text[at++])
                            : next_utf16(encoding, bytes, &at);
        size += hpsm__utf8_write(code, out ? out + size : NULL);
    }
    return size;
}

/* Not strtod, whose decimal point depends on the program's locale. */
static bool read_decimal(struct span *text, double *digits, double *scale) {
    bool point = false;
    bool any = false;
    for (; text->size > 0; text->text++, text->size--) {
        char c = text->text[0];
        if (c == '.' && !point) {
            point = true;
            continue;
        }
        if (c < '0' || c > '9')
            break;
        any = true;
        if (*scale < 1e18) {
            *digits = *digits * 10 + (c - '0');
            *scale *= point ? 10 : 1;
        }
    }
    return any;
}

enum duration_form hpsm__text_duration(struct span text, double *seconds) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"", 1}, {"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 3.6e6}, {"d", 8.64e7}};
    const double thirty_years = 30 * 365.25 * 86400;
    double digits = 0;
    double scale = 1;
    text = hpsm__span_trim(text);
    if (!read_decimal(&text, &digits, &scale))
        return DURATION_BAD;
    text = hpsm__span_trim(text);
    for (size_t i = 0; i < sizeof units / sizeof units[0]; i++) {
        double value = digits * units[i].milliseconds / (scale * 1000);
        if (hpsm__span_is_any_case(text, units[i].name) && value <= thirty_years) {
            *seconds = value;
            return text.size > 0 ? DURATION_WITH_UNIT : DURATION_BARE;
        }
    }
    return DURATION_BAD;
}
