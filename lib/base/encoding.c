#include "encoding.h"

#include "utf8.h"

#include <string.h>

#define DOS_END_MARK "\x1A"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

enum encoding hpsm__encoding_sniff(struct span start) {
    if (start.size < 2)
        return ENCODING_UTF8;
    if (hpsm__span_skip(&start, "\xFF\xFE"))
        return ENCODING_UTF16_LE;
    if (hpsm__span_skip(&start, "\xFE\xFF") || (!start.text[0] && start.text[1]))
        return ENCODING_UTF16_BE;
    return start.text[0] && !start.text[1] ? ENCODING_UTF16_LE : ENCODING_UTF8;
}

static bool is_utf8(struct span bytes) {
    size_t size = 1;
    uint32_t code;
    for (size_t at = 0; at < bytes.size && size > 0; at += size)
        size = hpsm__utf8_read(bytes.text + at, bytes.size - at, &code);
    return size > 0;
}

enum encoding hpsm__encoding_guess(enum encoding sniffed, struct span bytes) {
    return sniffed == ENCODING_UTF8 && !is_utf8(bytes) ? ENCODING_WINDOWS_1252 : sniffed;
}

/* Windows-1252 is Latin-1 but for these, which Latin-1 leaves to control codes. */
static uint32_t from_windows_1252(unsigned char byte) {
    static const uint16_t codes[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? codes[byte - 0x80] : byte;
}

size_t hpsm__encoding_unit_size(enum encoding encoding) {
    return encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE ? 2 : 1;
}

uint32_t hpsm__encoding_unit(enum encoding encoding, struct span bytes, size_t at) {
    size_t size = hpsm__encoding_unit_size(encoding);
    if (at + size > bytes.size)
        return REPLACEMENT_CHARACTER;
    uint32_t first = (unsigned char)bytes.text[at];
    if (size == 1)
        return first;
    uint32_t second = (unsigned char)bytes.text[at + 1];
    return encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static uint32_t next_utf16(enum encoding encoding, struct span bytes, size_t *at) {
    uint32_t high = hpsm__encoding_unit(encoding, bytes, *at);
    *at += 2;
    if (high < 0xD800 || high >= 0xE000)
        return high;
    uint32_t low = hpsm__encoding_unit(encoding, bytes, *at);
    if (high >= 0xDC00 || low < 0xDC00 || low >= 0xE000)
        return REPLACEMENT_CHARACTER;
    *at += 2;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

size_t hpsm__encoding_decode(enum encoding encoding, struct span bytes, char *out) {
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

struct span hpsm__encoding_strip_marks(struct span text) {
    while (hpsm__span_skip(&text, UTF8_MARK))
        continue;
    hpsm__span_chop(&text, DOS_END_MARK);
    return text;
}
