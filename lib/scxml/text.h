/* Text as people save and type it: encodings, words and durations. The command shares this. */
#ifndef HPSM_SCXML_TEXT_H
#define HPSM_SCXML_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A run of bytes inside a longer text. */
struct span {
    const char *text;
    size_t size;
};

enum encoding { ENCODING_UTF8, ENCODING_WINDOWS_1252, ENCODING_UTF16_LE, ENCODING_UTF16_BE };

#define UTF8_MARK "\xEF\xBB\xBF"
#define DOS_END_MARK "\x1A"

struct span hpsm__span(const char *text);
bool hpsm__span_is(struct span span, const char *text);

/* Compares with lower-case ASCII text, whatever the span's case and the locale. */
bool hpsm__span_is_any_case(struct span span, const char *lower);

/* Takes a prefix or a suffix off the span, if it has it. */
bool hpsm__span_skip(struct span *span, const char *prefix);
bool hpsm__span_chop(struct span *span, const char *suffix);

/* These count a no-break space, which pasting leaves behind, as a space. */
struct span hpsm__span_trim(struct span span);
bool hpsm__span_next_word(struct span *rest, struct span *word);
size_t hpsm__span_count_words(struct span span);

/* Judges from a text's first two bytes whether it is UTF-16. If not, gives ENCODING_UTF8. */
enum encoding hpsm__text_sniff(struct span bytes);
bool hpsm__text_is_utf8(struct span bytes);

/* Writes the bytes as UTF-8 unless `out` is NULL, and returns the size of that. */
size_t hpsm__text_decode(enum encoding encoding, struct span bytes, char *out);

/* Puts '?' for each control character and broken sequence, leaving one line of UTF-8. */
void hpsm__text_make_printable(char *text);

enum duration_form { DURATION_BAD, DURATION_BARE, DURATION_WITH_UNIT };

/* Reads "1.5s", "1500ms", or a bare number of milliseconds, of up to 30 years. */
enum duration_form hpsm__text_duration(struct span text, double *seconds);

#endif
