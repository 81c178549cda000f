/* UTF-8: one character in or out, and cutting or cleaning a text. */
#ifndef HPSM_BASE_UTF8_H
#define HPSM_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { HPSM__UTF8_MOST = 4 };

/* Reads the character that `text` starts with, and gives its size; 0 if it is broken. It reads no
 * further than `room` bytes or a terminator, so for a string `room` can be HPSM__UTF8_MOST. */
static inline size_t hpsm__utf8_read(const char *text, size_t room, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > room)
        return 0;
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    return *code < least[size] || *code > 0x10FFFF || (*code >= 0xD800 && *code < 0xE000) ? 0
                                                                                          : size;
}

/* Writes a character unless `out` is NULL, and gives its size. */
static inline size_t hpsm__utf8_write(uint32_t code, char *out) {
    static const uint32_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    if (!out)
        return size;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(leads[size] | code);
    return size;
}

/* The length of the longest start of a string that has at most `most` bytes and splits no
 * character. It reads no further than the terminator or `text[most]`. */
static inline size_t hpsm__utf8_cut(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length])
        length++;
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

/* Puts '?' for each byte of a control character or a broken sequence, leaving one line of UTF-8. */
static inline void hpsm__utf8_make_printable(char *text) {
    while (*text) {
        uint32_t code;
        size_t size = hpsm__utf8_read(text, HPSM__UTF8_MOST, &code);
        if (size == 0 || code < 0x20 || (code >= 0x7F && code < 0xA0))
            *text++ = '?';
        else
            text += size;
    }
}

#endif
