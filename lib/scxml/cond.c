/* Parses a cond. Text that is not in this grammar is, whole, the name of a guard.
 *
 *     any  = all { "||" all }
 *     all  = term { "&&" term }
 *     term = { "!" } ( "(" any ")" | "In" "(" id ")" | "true" | "false" | name )
 */
#include "loader.h"

#include <string.h>

struct cond_parser {
    hpsm__arena *arena;
    struct span rest;
    size_t depth;
    bool too_deep;
};

static struct cond *parse_list(struct cond_parser *parser, enum cond_kind kind);

static bool accept(struct cond_parser *parser, const char *token) {
    parser->rest = hpsm__span_trim(parser->rest);
    return hpsm__span_skip(&parser->rest, token);
}

static struct span take(struct cond_parser *parser, size_t size) {
    struct span taken = {parser->rest.text, size};
    parser->rest = (struct span){taken.text + size, parser->rest.size - size};
    return taken;
}

static struct cond *new_cond(struct cond_parser *parser, enum cond_kind kind, struct span name) {
    struct cond *cond = HPSM__TAKE(parser->arena, struct cond, 1);
    if (cond)
        *cond = (struct cond){.kind = kind, .name = name};
    return cond;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '.' || (unsigned char)c >= 0x80;
}

static struct span take_name(struct cond_parser *parser) {
    const char *text = parser->rest.text;
    size_t size = 0;
    while (size < parser->rest.size && is_name_byte(text[size]) && !is_digit(text[0]))
        size++;
    return hpsm__span_trim(take(parser, size));
}

/* The text ends in a NUL, so strcspn stops in time. */
static struct cond *parse_in(struct cond_parser *parser) {
    const char *quote = NULL;
    if (accept(parser, "'"))
        quote = "'";
    else if (accept(parser, "\""))
        quote = "\"";
    size_t size = strcspn(parser->rest.text, quote ? quote : "()'\"&|!,");
    struct span id = hpsm__span_trim(take(parser, size));
    if ((quote && !accept(parser, quote)) || !accept(parser, ")"))
        return NULL;
    return hpsm__span_count_words(id) == 1 ? new_cond(parser, COND_IN, id) : NULL;
}

static struct cond *parse_brackets(struct cond_parser *parser) {
    if (++parser->depth > HPSM_SCXML_MAX_NESTING) {
        parser->too_deep = true;
        return NULL;
    }
    struct cond *inner = parse_list(parser, COND_ANY);
    parser->depth--;
    return inner && accept(parser, ")") ? inner : NULL;
}

static struct cond *parse_operand(struct cond_parser *parser) {
    if (accept(parser, "("))
        return parse_brackets(parser);
    struct span name = take_name(parser);
    if (name.size == 0)
        return NULL;
    if (hpsm__span_is(name, "In") && accept(parser, "("))
        return parse_in(parser);
    if (hpsm__span_is(name, "true"))
        return new_cond(parser, COND_TRUE, name);
    return new_cond(parser, hpsm__span_is(name, "false") ? COND_FALSE : COND_GUARD, name);
}

static struct cond *parse_term(struct cond_parser *parser) {
    bool negated = false;
    while (accept(parser, "!"))
        negated = !negated;
    struct cond *operand = parse_operand(parser);
    if (operand)
        operand->negated = operand->negated != negated;
    return operand;
}

static struct cond *parse_list(struct cond_parser *parser, enum cond_kind kind) {
    struct cond *first = NULL;
    struct cond **end = &first;
    do {
        *end = kind == COND_ANY ? parse_list(parser, COND_ALL) : parse_term(parser);
        if (!*end)
            return NULL;
        end = &(*end)->next;
    } while (accept(parser, kind == COND_ANY ? "||" : "&&"));
    if (!first->next)
        return first;
    struct cond *list = new_cond(parser, kind, hpsm__span(NULL));
    if (list)
        list->operands = first;
    return list;
}

/* Whether a guard's name is one of SCXML's own variables, or a field of one. */
static bool is_system_variable(struct span name) {
    static const char *const variables[] = {"_event", "_eventdata",    "_sessionid",
                                            "_name",  "_ioprocessors", "_x"};
    const char *dot = memchr(name.text, '.', name.size);
    if (dot)
        name.size = (size_t)(dot - name.text);
    for (size_t i = 0; i < HPSM_COUNT(variables); i++)
        if (hpsm__span_is(name, variables[i]))
            return true;
    return false;
}

/* A program that runs the file's scripts is taken to evaluate its conds too. */
static bool is_answered(const struct loader *loader, const struct cond *cond) {
    return cond->guard || (loader->purpose == TO_HAND_OVER && loader->desc.unbound_guard);
}

static void resolve_guard(struct loader *loader, uint32_t line, struct cond *cond) {
    cond->name = hpsm__span(arena_copy(loader->kept, cond->name));
    cond->guard = hpsm__scxml_bind(loader, line, HPSM_SCXML_GUARD, cond->name.text)->guard;
}

static void resolve(struct loader *loader, const struct element *element, struct cond *cond) {
    for (; cond; cond = cond->next) {
        struct span name = cond->name;
        if (cond->kind == COND_GUARD)
            resolve_guard(loader, element->line, cond);
        else
            cond->name = hpsm__span(NULL);
        cond->unevaluated = cond->kind == COND_GUARD && is_system_variable(name);
        if (cond->unevaluated && !is_answered(loader, cond))
            hpsm__scxml_warn(loader, element->line,
                             "%.*s is not evaluated: here it is only the name of a guard",
                             SHOWN(name));
        if (cond->kind == COND_IN)
            cond->state = hpsm__scxml_state(loader, element, KEY_COND, name);
        if (cond->kind == COND_IN && !cond->state)
            cond->kind = COND_FALSE;
        resolve(loader, element, cond->operands);
    }
}

struct cond *hpsm__scxml_cond(struct loader *loader, const struct element *element) {
    struct span text = hpsm__span(element_get(element, KEY_COND));
    if (!text.text)
        return NULL;
    struct cond_parser parser = {.arena = loader->kept, .rest = text};
    struct cond *cond = parse_list(&parser, COND_ANY);
    bool foreign = !cond || parser.rest.size > 0;
    if (foreign)
        cond = new_cond(&parser, COND_GUARD, text);
    if (foreign && cond) {
        cond->unevaluated = true;
        resolve_guard(loader, element->line, cond);
    } else {
        resolve(loader, element, cond);
    }
    if (parser.too_deep)
        hpsm__scxml_error(loader, HPSM_E_LIMIT, element->line,
                          "the cond's brackets are nested more than %d deep, which is the limit",
                          HPSM_SCXML_MAX_NESTING);
    else if (foreign && cond && !is_answered(loader, cond))
        hpsm__scxml_warn(loader, element->line,
                         "cond=\"%.*s\" is not evaluated: its whole text is the name of a guard",
                         SHOWN(text));
    return cond;
}
