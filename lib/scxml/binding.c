/* Matches the names in a file with the program's bindings. */
#include "loader.h"

#include <string.h>

static const hpsm_scxml_binding unbound;

static const char *const field_names[] = {
    [HPSM_SCXML_HOOK] = "hook",         [HPSM_SCXML_GUARD] = "guard", [HPSM_SCXML_DRAW] = "draw",
    [HPSM_SCXML_DURATION] = "duration", [HPSM_SCXML_TYPE] = "type",
};

static bool serves(const hpsm_scxml_binding *binding, hpsm_scxml_kind kind) {
    switch (kind) {
    case HPSM_SCXML_HOOK:
        return binding->hook;
    case HPSM_SCXML_GUARD:
        return binding->guard;
    case HPSM_SCXML_DRAW:
        return binding->draw;
    case HPSM_SCXML_DURATION:
        return binding->duration;
    default:
        return binding->type.name;
    }
}

bool hpsm__scxml_index_bindings(struct loader *loader) {
    const hpsm_scxml_desc *desc = &loader->desc;
    if (loader->previous)
        loader->file->first_unbound = loader->previous->first_unbound;
    for (size_t i = 0; i < desc->binding_count; i++) {
        const char *name = desc->bindings ? desc->bindings[i].name : NULL;
        if (!name) {
            hpsm__scxml_error(loader, HPSM_E_ARGUMENT, 0, "binding %lu has no name",
                              (unsigned long)i);
            return false;
        }
        hpsm_id number =
            hpsm__scxml_names_add(&loader->binding_names, &loader->scratch, hpsm__span(name));
        if ((size_t)number != i + 1) {
            hpsm__scxml_error(loader, HPSM_E_DUPLICATE, 0, "two bindings are named %.100s", name);
            return false;
        }
    }
    loader->binding_used = HPSM__TAKE(&loader->scratch, bool, desc->binding_count);
    return loader->binding_used;
}

/* The program could see what the first version left unbound, but a later one goes straight into its
 * machines. A misspelt type there would leave hooks with no data, and a misspelt hook would leak.
 */
static void refuse_newly_unbound(struct loader *loader, uint32_t line, hpsm_scxml_kind kind,
                                 const char *name) {
    struct names *allowed = &loader->file->first_unbound;
    if (!loader->previous)
        hpsm__scxml_names_add(allowed, loader->kept, hpsm__span(name));
    else if (!hpsm__scxml_names_find(allowed, hpsm__span(name)) &&
             !(kind == HPSM_SCXML_GUARD && loader->desc.unbound_guard))
        hpsm__scxml_error(loader, HPSM_E_MISMATCH, line,
                          "the running program has no %s named \"%.100s\": correct the name, or "
                          "bind it and start again",
                          field_names[kind], name);
}

static void list_unbound(struct loader *loader, uint32_t line, hpsm_scxml_kind kind,
                         const char *name) {
    hpsm_scxml *file = loader->file;
    struct names *listed = &loader->unbound_names[kind];
    hpsm_id known = listed->count;
    if (hpsm__scxml_names_add(listed, &loader->scratch, hpsm__span(name)) <= known)
        return;
    if (loader->desc.watch)
        refuse_newly_unbound(loader, line, kind, name);
    file->unbound = hpsm__arena_grow(loader->kept, file->unbound, file->unbound_count + 1,
                                     sizeof *file->unbound);
    if (loader->kept->failed)
        return;
    file->unbound[file->unbound_count++] =
        (hpsm_scxml_name){arena_copy(loader->kept, hpsm__span(name)), kind, line};
}

const hpsm_scxml_binding *hpsm__scxml_bind(struct loader *loader, uint32_t line,
                                           hpsm_scxml_kind kind, const char *name) {
    if (!name)
        return &unbound;
    hpsm_id number = hpsm__scxml_names_find(&loader->binding_names, hpsm__span(name));
    if (!number) {
        list_unbound(loader, line, kind, name);
        return &unbound;
    }
    const hpsm_scxml_binding *binding = &loader->desc.bindings[number - 1];
    loader->binding_used[number - 1] = true;
    if (!serves(binding, kind))
        hpsm__scxml_error(loader, HPSM_E_ARGUMENT, line,
                          "the binding named %.100s is used here, but its `%s` is not set", name,
                          field_names[kind]);
    return binding;
}

/* The name STATE/ATTRIBUTE, if the program has bound it. */
static const char *implied_name(struct loader *loader, const struct element *element,
                                enum key key) {
    if (!tag_is_state(element->tag) || loader->binding_names.count == 0)
        return NULL;
    const char *state = names_text(&loader->state_names, element->state);
    const char *attribute = strchr(hpsm__scxml_key_name(key), ':') + 1;
    const char *name = hpsm__scxml_join(&loader->scratch, state, hpsm__span("/"), attribute);
    return name && hpsm__scxml_names_find(&loader->binding_names, hpsm__span(name)) ? name : NULL;
}

const hpsm_scxml_binding *hpsm__scxml_bind_attribute(struct loader *loader,
                                                     const struct element *element, enum key key,
                                                     hpsm_scxml_kind kind) {
    const char *name = element_get(element, key);
    return hpsm__scxml_bind(loader, element->line, kind,
                            name ? name : implied_name(loader, element, key));
}

/* A binding whose name is empty only fills an array, as in a generated header with no bindings. */
void hpsm__scxml_warn_of_unused_bindings(struct loader *loader) {
    for (size_t i = 0; i < loader->desc.binding_count; i++)
        if (!loader->binding_used[i] && loader->desc.bindings[i].name[0])
            hpsm__scxml_warn(loader, 0, "nothing in the file uses the binding named %.100s",
                             loader->desc.bindings[i].name);
}
