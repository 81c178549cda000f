/* Decides on a file's <data>. hpsm has nowhere to keep a value, so it hands each to the program, or
 * else can only pass over one that nothing reads. */
#include "loader.h"

#include <string.h>

static bool is_word_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (unsigned char)c >= 0x80;
}

/* The next run of letters and digits, whatever the language. It is empty at the end. */
static struct span next_word(const char **text) {
    while (**text && !is_word_byte(**text))
        (*text)++;
    const char *start = *text;
    while (is_word_byte(**text))
        (*text)++;
    return (struct span){start, (size_t)(*text - start)};
}

static void list_words(struct loader *loader, const char *text, struct names *words) {
    if (!text)
        return;
    for (struct span word = next_word(&text); word.size > 0; word = next_word(&text))
        hpsm__scxml_names_add(words, &loader->scratch, word);
}

static void list_words_of_copy(struct loader *loader, const hpsm_scxml_element *copy,
                               struct names *words) {
    bool is_data = strcmp(copy->name, "data") == 0;
    for (const char *const *pair = copy->attributes; *pair; pair += 2)
        if (!is_data || strcmp(pair[0], "id") != 0)
            list_words(loader, pair[1], words);
    list_words(loader, copy->text, words);
    for (const hpsm_scxml_element *child = copy->children; child; child = child->next)
        list_words_of_copy(loader, child, words);
}

/* Lists the words of everything that another engine would evaluate. */
static void list_read_words(struct loader *loader, const struct element *element,
                            struct names *words) {
    list_words(loader, element_get(element, KEY_COND), words);
    list_words(loader, element_get(element, KEY_EXPR), words);
    if (element->tag == TAG_OTHER || element->tag == TAG_DATA)
        list_words_of_copy(loader, element->copy, words);
    for (const struct element *child = element->first_child; child; child = child->next)
        list_read_words(loader, child, words);
}

static bool is_read(const char *id, const struct names *words) {
    struct span word = next_word(&id);
    if (word.size == 0)
        return true;
    for (; word.size > 0; word = next_word(&id))
        if (!hpsm__scxml_names_find(words, word))
            return false;
    return true;
}

static void judge(struct loader *loader, const struct element *data, const struct names *words) {
    const char *id = hpsm_scxml_attribute(data->copy, "id");
    if (hpsm_scxml_attribute(data->copy, "src")) {
        hpsm__scxml_refuse(loader, data, NULL,
                           "<data src> is refused, as no other file is ever read: "
                           "read it in C, and test it with a named guard");
    } else if (!id || loader->refused_expression || is_read(id, words)) {
        hpsm__scxml_refuse(loader, data, NULL,
                           "<data> " NO_ENGINE "keep data in the machine's owner or in hpsm:data, "
                           "and test it with a named guard");
    } else {
        hpsm__scxml_warn(loader, data->line, "<data> is skipped, as nothing reads \"%.100s\"", id);
        hpsm__scxml_mark_unrun(loader, data, NULL);
    }
}

static void judge_all(struct loader *loader, const struct element *element,
                      const struct names *words) {
    if (element->tag == TAG_DATA)
        judge(loader, element, words);
    for (const struct element *child = element->first_child; child; child = child->next)
        judge_all(loader, child, words);
}

static struct command **add_own_data(struct loader *loader, const struct element *datamodel,
                                     struct command **end) {
    for (const struct element *data = datamodel->first_child; data; data = data->next)
        end = hpsm__scxml_hand_over(loader, data, end);
    return end;
}

static struct command **add_early_data(struct loader *loader, const struct element *parent,
                                       struct command **end) {
    for (const struct element *child = parent->first_child; child; child = child->next) {
        if (child->tag == TAG_DATAMODEL)
            end = add_own_data(loader, child, end);
        else if (tag_is_state(child->tag) && !loader->binds_late)
            end = add_early_data(loader, child, end);
    }
    return end;
}

/* Only the program, which has the values, can remember that a state was entered before. */
struct command **hpsm__scxml_add_late_data(struct loader *loader, const struct element *state,
                                           struct command **end) {
    if (!loader->binds_late)
        return end;
    for (const struct element *child = state->first_child; child; child = child->next) {
        if (child->tag != TAG_DATAMODEL || !child->first_child)
            continue;
        hpsm__scxml_warn(loader, child->line,
                         "with binding=\"late\", this <data> is handed over at every entry of its "
                         "state: on_element must keep a value that is already set");
        end = add_own_data(loader, child, end);
    }
    return end;
}

/* All data comes before any script, wherever the file has them. */
static void list_start(struct loader *loader) {
    loader->binds_late = hpsm__span_is(hpsm__span(element_get(loader->root, KEY_BINDING)), "late");
    struct command **end = add_early_data(loader, loader->root, &loader->file->start);
    for (const struct element *child = loader->root->first_child; child; child = child->next)
        if (child->tag == TAG_OTHER)
            end = hpsm__scxml_hand_over(loader, child, end);
}

void hpsm__scxml_read_data(struct loader *loader) {
    if (loader->purpose == TO_HAND_OVER) {
        list_start(loader);
    } else if (loader->has_data) {
        struct names words = {0};
        list_read_words(loader, loader->root, &words);
        judge_all(loader, loader->root, &words);
    }
}
