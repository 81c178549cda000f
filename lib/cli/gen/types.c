/* Lets only the name of a C type through from hpsm:data and hpsm:payload. */
#include "gen.h"

/* These need no header beyond libhpsm's own. */
static const char built_in[] =
    "bool char short int long signed unsigned float double size_t ptrdiff_t intptr_t uintptr_t "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t hpsm_id hpsm_token";

enum type_class { NOT_A_TYPE, BUILT_IN_TYPE, DECLARED_TYPE };

static bool is_name(struct span word) {
    return is_identifier(word) && !is_keyword(word);
}

static bool is_built_in(struct span words) {
    for (struct span word; hpsm__span_next_word(&words, &word);)
        if (!is_among(built_in, word))
            return false;
    return true;
}

/* The loader counts a no-break space as a space, but a compiler does not. */
static bool is_plain_text(struct span text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.text[i] < ' ' || text.text[i] > '~')
            return false;
    return true;
}

/* The forms are NAME, struct NAME and the like, and built-in words; with const before, and stars
 * after. */
static enum type_class classify(struct span text) {
    if (!is_plain_text(text))
        return NOT_A_TYPE;
    bool is_pointer = false;
    for (; hpsm__span_chop(&text, "*"); text = hpsm__span_trim(text))
        is_pointer = true;
    hpsm__span_skip(&text, "const ");
    text = hpsm__span_trim(text);
    if (text.size > 0 && (is_built_in(text) || (is_pointer && hpsm__span_is(text, "void"))))
        return BUILT_IN_TYPE;
    if (hpsm__span_skip(&text, "struct ") || hpsm__span_skip(&text, "union ") ||
        hpsm__span_skip(&text, "enum "))
        text = hpsm__span_trim(text);
    return is_name(text) ? DECLARED_TYPE : NOT_A_TYPE;
}

void check_type(struct generator *gen, const struct symbol *type) {
    enum type_class class = classify(hpsm__span(type->name));
    if (class == NOT_A_TYPE)
        gen_error(gen, type->line,
                  "\"%.100s\" is not the name of a C type: write one such as \"level\" or "
                  "\"struct level\", and give any other type a typedef",
                  type->name);
    else if (class == DECLARED_TYPE && gen->options->type_header_count == 0)
        gen_error(gen, type->line,
                  "the generated code needs the type \"%.100s\": name the header that defines it "
                  "with --types HEADER",
                  type->name);
}
