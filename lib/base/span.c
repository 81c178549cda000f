#include "span.h"

#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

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
