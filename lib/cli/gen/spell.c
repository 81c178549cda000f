/* Spells any name with the characters that an identifier may have. */
#include "../../base/crc.h"
#include "../../base/utf8.h"
#include "gen.h"

#include <stdlib.h>
#include <string.h>

/* Without these, a cond in another language would be spelt like its opposite. */
static const struct {
    const char *sign, *word;
} operators[] = {{"===", "eq"}, {"!==", "ne"}, {"==", "eq"}, {"!=", "ne"},  {"<=", "le"},
                 {">=", "ge"},  {"<", "lt"},   {">", "gt"},  {"&&", "and"}, {"||", "or"},
                 {"!", "not"},  {"=", "is"},   {"+", "plus"}};

static bool is_one_of(const char *characters, char character) {
    return character && strchr(characters, character);
}

bool is_identifier(struct span text) {
    for (size_t i = 0; i < text.size; i++)
        if (!is_one_of(i == 0 ? LETTERS "_" : LETTERS_AND_DIGITS "_", text.text[i]))
            return false;
    return text.size > 0;
}

const char *fingerprint(struct generator *gen, const char *name) {
    return gen_text(gen, "%08lX", (unsigned long)hpsm__crc32(0, name, strlen(name)));
}

/* Two underscores in a row are reserved in C++. */
static void end_word(struct code *spelling) {
    if (spelling->size > 0 && spelling->text[spelling->size - 1] != '_')
        put(spelling, "_");
}

static void spell_next(struct code *spelling, struct span *rest) {
    for (size_t i = 0; i < HPSM_COUNT(operators); i++) {
        if (hpsm__span_skip(rest, operators[i].sign)) {
            end_word(spelling);
            put(spelling, "%s_", operators[i].word);
            return;
        }
    }
    uint32_t character;
    size_t size = hpsm__utf8_read(rest->text, rest->size, &character);
    if (size > 1)
        put(spelling, "u%04lx", (unsigned long)character);
    else if (is_one_of(LETTERS_AND_DIGITS, *rest->text))
        put(spelling, "%c", *rest->text);
    else
        end_word(spelling);
    size = size ? size : 1;
    *rest = (struct span){rest->text + size, rest->size - size};
}

/* Moves a spelling into the arena, less any underscore at its end. */
static const char *keep(struct generator *gen, struct code *spelling) {
    struct span words = {spelling->text, spelling->size};
    hpsm__span_chop(&words, "_");
    const char *kept = arena_copy(&gen->arena, words);
    free(spelling->text);
    return kept;
}

const char *spell(struct generator *gen, const char *name) {
    struct code spelling = {0};
    struct span rest = hpsm__span(name);
    while (rest.size > 0 && spelling.size < LONGEST_SPELLING)
        spell_next(&spelling, &rest);
    if (rest.size > 0 || spelling.size == 0) {
        end_word(&spelling);
        put(&spelling, "%s", fingerprint(gen, name));
    }
    return keep(gen, &spelling);
}

static char capital(char character) {
    return is_one_of(SMALL_LETTERS, character) ? (char)(character - 'a' + 'A') : character;
}

/* gameOver, game-over and game_over all become GAME_OVER. */
const char *spell_in_capitals(struct generator *gen, const char *name) {
    struct code capitals = {0};
    for (const char *at = spell(gen, name); *at; at++) {
        bool ends_word = is_one_of(SMALL_LETTERS, at[0]) && at[1] >= 'A' && at[1] <= 'Z';
        put(&capitals, "%c%s", capital(at[0]), ends_word ? "_" : "");
    }
    return keep(gen, &capitals);
}
