#include "payload.h"

static bool is_word_byte(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           (unsigned char)c >= 0x80;
}

struct type_word {
    const char *text;
    size_t length;
};

static bool is_type_word(struct type_word word, const char *text) {
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

/* Reads the next word or sign that counts, in the spelling that C and C++ share. */
static struct type_word next_type_word(const char **name) {
    for (;;) {
        struct type_word word = {*name, 0};
        while (is_word_byte(word.text[word.length]))
            word.length++;
        word.length += word.length == 0 && *word.text;
        *name += word.length;
        if (is_type_word(word, "_Bool"))
            return (struct type_word){"bool", 4};
        if (*word.text != ' ' && !is_type_word(word, "struct") && !is_type_word(word, "union") &&
            !is_type_word(word, "enum") && !is_type_word(word, "const"))
            return word;
    }
}

static APART bool same_words(const char *a, const char *b) {
    for (;;) {
        struct type_word ours = next_type_word(&a);
        struct type_word theirs = next_type_word(&b);
        if (ours.length != theirs.length || memcmp(ours.text, theirs.text, ours.length) != 0)
            return false;
        if (ours.length == 0)
            return true;
    }
}

bool hpsm__same_type_name(const char *a, const char *b) {
    return b && ((FOR_SPEED && strcmp(a, b) == 0) || same_words(a, b));
}

static OUT_OF_LINE const void *value_if_named(const hpsm_payload *payload, const char *name) {
    return hpsm__same_type_name(payload->type.name, name) ? payload->value : NULL;
}

const void *hpsm_payload_as(const hpsm_payload *payload, hpsm_type type) {
    if (!payload || payload->type.size != type.size || !payload->type.name)
        return NULL;
    return payload->type.name == type.name ? payload->value : value_if_named(payload, type.name);
}
