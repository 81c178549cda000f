/* Names the chart's events. "a.b" is of the family "a", so that a transition for "a" matches it. */
#include "../base/event_list.h"
#include "loader.h"

hpsm_id hpsm__scxml_add_event(struct loader *loader, const char *before, struct span name,
                              const char *after) {
    if (*before || *after)
        name = hpsm__span(hpsm__scxml_join(&loader->scratch, before, name, after));
    return name.text ? hpsm__scxml_names_add(&loader->file->events, loader->kept, name) : 0;
}

/* Takes the wildcard off "key.*", "key." or "*", and says whether there was one. */
static bool chop_wildcard(struct span *word) {
    bool chopped = hpsm__span_chop(word, ".*") || hpsm__span_chop(word, ".");
    if (!hpsm__span_is(*word, "*"))
        return chopped;
    word->size = 0;
    return true;
}

hpsm_id hpsm__scxml_descriptor(struct loader *loader, uint32_t line, enum role role,
                               struct span word) {
    bool is_family = chop_wildcard(&word);
    if (word.size == 0)
        return hpsm__scxml_use(loader, line, role, HPSM_ANY_EVENT);
    /* A search sends no family of done events alone, and plain "done" is a name that programs use.
     */
    if (!is_family && hpsm__span_is(word, "done"))
        hpsm__scxml_add_event(loader, "", hpsm__span("done.(from outside)"), "");
    return hpsm__scxml_use(loader, line, role, hpsm__scxml_add_event(loader, "", word, ""));
}

static void add_list_entry(struct loader *loader, struct span word) {
    if (chop_wildcard(&word))
        hpsm__scxml_add_event(loader, "", word, word.size > 0 ? ".*" : "*");
    else
        hpsm__scxml_add_event(loader, "", word, "");
}

void hpsm__scxml_read_event_list(struct loader *loader) {
    const struct span list = hpsm__span(element_get(loader->root, KEY_EVENTS));
    if (!list.text)
        return;
    struct span word;
    for (struct span rest = list; hpsm__span_next_word(&rest, &word);)
        add_list_entry(loader, word);
    loader->listed_count = loader->file->events.count;
    hpsm__scxml_add_event(loader, "", hpsm__span(END_OF_EVENT_LIST), "");
    /* Only now may a family's own name become an event, or it would pass for an entry. */
    for (hpsm_id i = 0; i < loader->listed_count; i++) {
        struct span entry = loader->file->events.names[i];
        struct span family = entry;
        enum role role = chop_wildcard(&family) ? ROLE_LISTED_FAMILY : ROLE_LISTED;
        hpsm__scxml_descriptor(loader, loader->root->line, role, entry);
    }
}

void hpsm__scxml_describe_events(struct loader *loader, hpsm_chart_desc *chart) {
    const struct names *names = &loader->file->events;
    hpsm__scxml_add_event(loader, "", hpsm__span(OTHER_EVENT), "");
    hpsm_event_desc *events = HPSM__TAKE(&loader->scratch, hpsm_event_desc, (size_t)names->count);
    for (hpsm_id i = 0; events && i < names->count; i++)
        events[i] =
            (hpsm_event_desc){.id = i + 1,
                              .name = names->names[i].text,
                              .family = hpsm__scxml_names_find_prefix(names, names->names[i])};
    chart->events = events;
    chart->event_count = (size_t)names->count;
}
