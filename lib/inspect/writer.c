#include "writer.h"

#include "../base/assertion.h"
#include "../base/utf8.h"

#include <string.h>

enum {
    WRITER_REPLACEMENT = 0xFFFD,
    WRITER_CONTROL_PICTURES = 0x2400,
    /* Graphviz refuses very long strings, and nobody could read one in a diagram. */
    WRITER_LONGEST_LABEL = 200,
    WRITER_WRAP_COLUMN = 40
};

hpsm__numeral hpsm__count(uint64_t count) {
    hpsm__numeral numeral = {{0}};
    size_t length = 1;
    for (uint64_t rest = count; rest >= 10; rest /= 10)
        length++;
    for (; length > 0; count /= 10)
        numeral.text[--length] = (char)('0' + count % 10);
    return numeral;
}

hpsm__numeral hpsm__decimal(double value, size_t least, size_t most) {
    uint64_t one = 1;
    for (size_t i = 0; i < most; i++)
        one *= 10;
    double scaled = value * (double)one + 0.5;
    uint64_t units = scaled >= 0 && scaled < 1.8e19 ? (uint64_t)scaled : UINT64_MAX;
    hpsm__numeral numeral = hpsm__count(units / one);
    hpsm__numeral fraction = hpsm__count(one + units % one);
    size_t kept = most;
    while (kept > least && fraction.text[kept] == '0')
        kept--;
    fraction.text[0] = '.';
    if (kept > 0)
        memcpy(numeral.text + strlen(numeral.text), fraction.text, kept + 1);
    return numeral;
}

hpsm_result hpsm__flush(hpsm__writer *writer) {
    if (writer->used > 0 && writer->result == HPSM_OK) {
        hpsm_result result =
            writer->output.write(writer->output.user, writer->buffer, writer->used);
        writer->result = result < 0 ? result : HPSM_OK;
    }
    writer->used = 0;
    return writer->result;
}

static void writer_bytes(hpsm__writer *writer, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (writer->used == sizeof writer->buffer)
            hpsm__flush(writer);
        writer->buffer[writer->used++] = bytes[i];
    }
}

void hpsm__print(hpsm__writer *writer, const char *text) {
    writer_bytes(writer, text, strlen(text));
}

/* Reads one character. A byte that starts no valid UTF-8 reads as the replacement character. */
static uint32_t writer_decode(const char **text) {
    uint32_t code;
    size_t size = hpsm__utf8_read(*text, HPSM__UTF8_MOST, &code);
    *text += size ? size : 1;
    return size ? code : WRITER_REPLACEMENT;
}

static void writer_encode(hpsm__writer *writer, uint32_t code) {
    char bytes[HPSM__UTF8_MOST];
    writer_bytes(writer, bytes, hpsm__utf8_write(code, bytes));
}

/* Whether a character could end a line, drive a terminal, or spoil an SVG file. */
static bool writer_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029 ||
           code == 0xFFFE || code == 0xFFFF;
}

static void writer_json_escape(hpsm__writer *writer, uint32_t code) {
    hpsm__print(writer, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        writer_bytes(writer, &"0123456789abcdef"[(code >> shift) & 15], 1);
}

static bool writer_is_word(uint32_t code) {
    return (code >= '0' && code <= '9') || (code >= 'a' && code <= 'z') ||
           (code >= 'A' && code <= 'Z');
}

/* Mermaid reads a label as Markdown and HTML, and finds keywords such as "direction LR" even
 * between quotes. So only words stay as they are, and what joins two of them. */
static bool writer_suits_mermaid(uint32_t before, uint32_t code, char after) {
    if (code == '_' || code == '.' || code == '-')
        return writer_is_word(before) && writer_is_word((unsigned char)after);
    /* It marks its own entities with U+00B6 and U+FB02, and takes U+00A0 for a space. */
    return writer_is_word(code) || (code > 0xB6 && code != 0xFB02);
}

static void writer_character(hpsm__writer *writer, uint32_t before, uint32_t code, char after) {
    hpsm__syntax syntax = writer->syntax;
    if (writer_is_control(code) && syntax == HPSM__JSON_STRING) {
        writer_json_escape(writer, code);
    } else if (writer_is_control(code)) {
        writer_encode(writer, code < 0x20 ? WRITER_CONTROL_PICTURES + code : WRITER_REPLACEMENT);
    } else if (syntax == HPSM__MERMAID_LABEL && !writer_suits_mermaid(before, code, after)) {
        hpsm__print(writer, "#");
        hpsm__print(writer, HPSM__COUNT(code));
        hpsm__print(writer, ";");
    } else if (syntax == HPSM__DOT_STRING && code == '&') {
        hpsm__print(writer, "&amp;");
    } else if (syntax == HPSM__DOT_HTML && code < 0x80 && strchr("&<>\"", (int)code)) {
        hpsm__print(writer, "&#");
        hpsm__print(writer, HPSM__COUNT(code));
        hpsm__print(writer, ";");
    } else {
        if (syntax != HPSM__PLAIN && (code == '"' || code == '\\'))
            hpsm__print(writer, "\\");
        writer_encode(writer, code);
    }
}

static void writer_escaped(hpsm__writer *writer, const char *text) {
    bool label = writer->syntax != HPSM__PLAIN && writer->syntax != HPSM__JSON_STRING;
    uint32_t before = 0;
    size_t line_start = 0;
    for (size_t count = 0; *text && !(label && count == WRITER_LONGEST_LABEL); count++) {
        uint32_t code = writer_decode(&text);
        if (writer->wrap && code == ' ' && count - line_start >= WRITER_WRAP_COLUMN) {
            hpsm__print(writer, writer->wrap);
            line_start = count;
        } else {
            writer_character(writer, before, code, *text);
        }
        before = code;
    }
    if (*text)
        hpsm__print(writer, "...");
}

void hpsm__fill(hpsm__writer *writer, const char *form, const char *const strings[], size_t count) {
    for (size_t next = 0; *form; form++) {
        if (*form == '$' && next < count)
            writer_escaped(writer, strings[next++]);
        else
            writer_bytes(writer, form, 1);
    }
}

void hpsm__fill_within(hpsm__writer *writer, const char *text, size_t most) {
    hpsm__writer draft = {.syntax = writer->syntax};
    HPSM_ASSERT(most < sizeof draft.buffer / 2);
    size_t cut = 0;
    for (uint32_t before = 0; *text && draft.used <= most;) {
        uint32_t code = writer_decode(&text);
        writer_character(&draft, before, code, *text);
        before = code;
        if (draft.used + strlen("...") <= most)
            cut = draft.used;
    }
    writer_bytes(writer, draft.buffer, draft.used <= most ? draft.used : cut);
    if (draft.used > most)
        hpsm__print(writer, "...");
}
