#include "verbatim.h"

#include <string.h>

/* A DTD can give every element a long attribute, so a small file could ask for gigabytes. */
enum { MAX_COPIED_BYTES = 4 * HPSM_SCXML_MAX_BYTES };

static struct span next_part(const char **text) {
    const char *end = strchr(*text, XML_NAME_SEPARATOR);
    struct span part = {*text, end ? (size_t)(end - *text) : strlen(*text)};
    *text += part.size + (end != NULL);
    return part;
}

struct xml_name hpsm__scxml_split_name(const char *text) {
    struct xml_name name = {hpsm__span(""), hpsm__span(""), hpsm__span("")};
    if (strchr(text, XML_NAME_SEPARATOR))
        name.space = next_part(&text);
    name.local = next_part(&text);
    name.prefix = next_part(&text);
    return name;
}

/* A file that is only run keeps no copy. */
static hpsm__arena *arena_of(const struct copier *copier) {
    struct loader *loader = copier->loader;
    return loader->purpose == TO_RUN ? &loader->scratch : loader->kept;
}

static const char *copy_space(struct copier *copier, struct span space) {
    hpsm_id number = hpsm__scxml_names_add(&copier->spaces, arena_of(copier), space);
    return number ? names_text(&copier->spaces, number) : NULL;
}

static const char *copy_attribute_name(hpsm__arena *arena, struct xml_name name) {
    if (name.prefix.size == 0)
        return arena_copy(arena, name.local);
    const char *prefix = hpsm__scxml_join(arena, "", name.prefix, ":");
    return prefix ? hpsm__scxml_join(arena, prefix, name.local, "") : NULL;
}

static const char *const *copy_attributes(struct copier *copier, const char **attributes) {
    hpsm__arena *arena = arena_of(copier);
    size_t count = 0;
    while (attributes[count])
        count += 2;
    const char **copies = HPSM__TAKE(arena, const char *, count + 1);
    for (size_t i = 0; copies && i < count; i += 2) {
        struct xml_name name = hpsm__scxml_split_name(attributes[i]);
        struct span value = hpsm__span(attributes[i + 1]);
        copies[i] = copy_attribute_name(arena, name);
        copies[i + 1] = arena_copy(arena, value);
        copier->bytes += name.prefix.size + name.local.size + value.size + sizeof *copies;
    }
    return copies;
}

static void adopt(struct copy *parent, struct copy *child) {
    if (parent->last_child)
        parent->last_child->element.next = &child->element;
    else
        parent->element.children = &child->element;
    parent->last_child = child;
}

struct copy *hpsm__scxml_copy_tag(struct copier *copier, uint32_t line, struct xml_name name,
                                  const char **attributes) {
    struct copy *copy = HPSM__TAKE(arena_of(copier), struct copy, 1);
    if (!copy)
        return NULL;
    copy->element = (hpsm_scxml_element){.name = arena_copy(arena_of(copier), name.local),
                                         .xmlns = copy_space(copier, name.space),
                                         .attributes = copy_attributes(copier, attributes),
                                         .text = "",
                                         .line = line};
    if (copier->bytes > MAX_COPIED_BYTES) {
        hpsm__scxml_error(copier->loader, HPSM_E_LIMIT, line,
                          "attributes, with the DTD's defaults, come to more than %d MiB, "
                          "which is the limit",
                          MAX_COPIED_BYTES >> 20);
        return NULL;
    }
    if (copier->open)
        adopt(copier->open, copy);
    return out_of_memory(copier->loader) ? NULL : copy;
}

void hpsm__scxml_open_copy(struct copier *copier, struct copy *copy) {
    copy->parent = copier->open;
    copy->text_start = copier->text_size;
    copier->open = copy;
}

void hpsm__scxml_close_copy(struct copier *copier) {
    struct copy *copy = copier->open;
    size_t size = copier->text_size - copy->text_start;
    if (size > 0)
        copy->element.text =
            arena_copy(arena_of(copier), (struct span){copier->text + copy->text_start, size});
    copier->text_size = copy->text_start;
    copier->open = copy->parent;
}

void hpsm__scxml_copy_text(struct copier *copier, struct span text) {
    hpsm__arena *scratch = &copier->loader->scratch;
    copier->text = hpsm__arena_grow(scratch, copier->text, copier->text_size + text.size, 1);
    if (scratch->failed)
        return;
    memcpy(copier->text + copier->text_size, text.text, text.size);
    copier->text_size += text.size;
}

const char *hpsm_scxml_attribute(const hpsm_scxml_element *element, const char *name) {
    if (!element || !name)
        return NULL;
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}
