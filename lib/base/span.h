/* Pieces of a text that a person typed, and the words in them. */
#ifndef HPSM_BASE_SPAN_H
#define HPSM_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>

/* A run of bytes inside a longer text. */
struct span {
    const char *text;
    size_t size;
};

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

#endif
