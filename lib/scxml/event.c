/* Names the chart's events. "a.b" is of the family "a", so that a transition for "a" matches it. */
#include "loader.h"

hpsm_id hpsm__scxml_add_event(struct loader *loader, const char *before, struct span name,
                              const char *after) {
    if (*before || *after)
        name = hpsm__span(hpsm__scxml_join(&loader->scratch, before, name, after));
    return name.text ? hpsm__scxml_names_add(&loader->file->events, loader->kept, name) : 0;
}

hpsm_id hpsm__scxml_descriptor(struct loader *loader, uint32_t line, enum role role,
                               struct span word) {
    if (!hpsm__span_chop(&word, ".*"))
        hpsm__span_chop(&word, ".");
    if (word.size == 0 || hpsm__span_is(word, "*"))
        return hpsm__scxml_use(loader, line, role, HPSM_ANY_EVENT);
    return hpsm__scxml_use(loader, line, role, hpsm__scxml_add_event(loader, "", word, ""));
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
