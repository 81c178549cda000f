/* Comparing the types of payloads. */
#include "compiled.h"

#include <string.h>

static bool is_word_byte(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           (unsigned char)c >= 0x80;
}

/* Passes over spaces, `struct` and `const`, and gives the length of the word or sign after them. */
static size_t next_type_word(const char **name) {
    for (;;) {
        const char *word = *name;
        size_t length = 0;
        while (is_word_byte(word[length]))
            length++;
        if (*word == ' ')
            length = 1;
        else if (length == 0)
            return *word != '\0';
        else if (!(length == 6 && memcmp(word, "struct", 6) == 0) &&
                 !(length == 5 && memcmp(word, "const", 5) == 0))
            return length;
        *name += length;
    }
}

static bool same_type_name(const char *a, const char *b) {
    for (;;) {
        size_t length = next_type_word(&a);
        if (length != next_type_word(&b) || memcmp(a, b, length) != 0)
            return false;
        if (length == 0)
            return true;
        a += length;
        b += length;
    }
}

bool hpsm__same_type(const hpsm_type *a, const hpsm_type *b) {
    if (a->size != b->size || !a->name || !b->name)
        return false;
    return a->name == b->name || same_type_name(a->name, b->name);
}

bool hpsm__can_carry(const hpsm_type *type) {
    return type->name && type->size > 0 && type->size <= HPSM_QUEUE_BYTES && type->align > 0 &&
           type->align <= MAX_ALIGN && (type->align & (type->align - 1)) == 0;
}

const void *hpsm_payload_as(const hpsm_payload *payload, hpsm_type type) {
    return payload && hpsm__same_type(&payload->type, &type) ? payload->value : NULL;
}
