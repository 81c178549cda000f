/* What XML adds to decoding a file. The bytes are believed before the XML declaration, because a
 * text editor changes the one and leaves the other. */
#include "../base/encoding.h"
#include "loader.h"

#include <string.h>

static bool is_ascii(struct span bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if ((unsigned char)bytes.text[i] >= 0x80)
            return false;
    return true;
}

/* By its first character: a byte order mark, or the start of a tag. */
static bool is_utf32(struct span bytes) {
    static const char *const starts[] = {"\xFF\xFE\0\0", "\0\0\xFE\xFF", "<\0\0\0", "\0\0\0<"};
    for (size_t i = 0; i < HPSM_COUNT(starts) && bytes.size >= 4; i++)
        if (memcmp(bytes.text, starts[i], 4) == 0)
            return true;
    return false;
}

static bool is_listed(struct span name, const char *list) {
    char lower[16];
    struct span rest = hpsm__span(list);
    for (struct span word; hpsm__span_next_word(&rest, &word);) {
        memcpy(lower, word.text, word.size);
        lower[word.size] = '\0';
        if (hpsm__span_is_any_case(name, lower))
            return true;
    }
    return false;
}

static struct span declared_encoding(struct span bytes) {
    struct span none = hpsm__span("utf-8");
    struct span rest = hpsm__span_trim(bytes);
    if (!hpsm__span_skip(&rest, "<?xml"))
        return none;
    while (!hpsm__span_skip(&rest, "encoding")) {
        if (rest.size == 0 || rest.text[0] == '>')
            return none;
        rest = (struct span){rest.text + 1, rest.size - 1};
    }
    rest = hpsm__span_trim(rest);
    hpsm__span_skip(&rest, "=");
    rest = hpsm__span_trim(rest);
    const char *end = rest.size > 1 ? memchr(rest.text + 1, rest.text[0], rest.size - 1) : NULL;
    return end ? (struct span){rest.text + 1, (size_t)(end - rest.text - 1)} : none;
}

static bool choose_encoding(struct loader *loader, struct span bytes, enum encoding *encoding) {
    if (is_utf32(bytes)) {
        hpsm__scxml_error(loader, HPSM_E_FORMAT, 1,
                          "the encoding UTF-32 is not supported: save the file as UTF-8");
        return false;
    }
    *encoding = hpsm__encoding_sniff(bytes);
    if (*encoding != ENCODING_UTF8 || is_ascii(bytes) || hpsm__span_skip(&bytes, UTF8_MARK))
        return true;
    struct span declared = declared_encoding(bytes);
    bool western = is_listed(declared, "iso-8859-1 iso8859-1 iso_8859-1 latin1 latin-1 "
                                       "windows-1252 cp1252");
    bool unicode = is_listed(declared, "utf-8 utf8 utf-16 utf-16le utf-16be us-ascii ascii");
    *encoding = hpsm__encoding_guess(*encoding, bytes);
    bool utf8 = *encoding == ENCODING_UTF8;
    if (!utf8 && !western && !unicode) {
        hpsm__scxml_error(loader, HPSM_E_FORMAT, 1,
                          "the encoding %.*s is not supported: save the file as UTF-8",
                          SHOWN(declared));
        return false;
    }
    if (utf8 && !unicode)
        hpsm__scxml_warn(loader, 1, "the file declares %.*s but holds UTF-8, and is read as that",
                         SHOWN(declared));
    if (!utf8 && !western)
        hpsm__scxml_warn(loader, 1,
                         "the file is not UTF-8, so it is read as Windows-1252: save it as UTF-8");
    return true;
}

static uint32_t count_lines(const char *from, const char *to) {
    uint32_t lines = 0;
    for (const char *at = from; at < to; at++)
        lines += *at == '\n' || (*at == '\r' && (at + 1 == to || at[1] != '\n'));
    return lines;
}

/* XML allows nothing before its declaration, nor a C string's NUL or a DOS end mark after it. */
static struct span strip_ends(struct span text, uint32_t *skipped_lines) {
    while (text.size > 0 && text.text[text.size - 1] == 0)
        text.size--;
    text = hpsm__encoding_strip_marks(text);
    struct span trimmed = hpsm__span_trim(text);
    *skipped_lines = count_lines(text.text, trimmed.text);
    return trimmed;
}

bool hpsm__scxml_decode(struct loader *loader, struct span *text, uint32_t *skipped_lines) {
    enum encoding encoding;
    if (!choose_encoding(loader, *text, &encoding))
        return false;
    if (encoding != ENCODING_UTF8) {
        char *utf8 =
            HPSM__TAKE(&loader->scratch, char, hpsm__encoding_decode(encoding, *text, NULL));
        if (!utf8)
            return false;
        *text = (struct span){utf8, hpsm__encoding_decode(encoding, *text, utf8)};
    }
    *text = strip_ends(*text, skipped_lines);
    if (text->size == 0)
        hpsm__scxml_error(loader, HPSM_E_FORMAT, 1, "the file is empty");
    return text->size > 0;
}
