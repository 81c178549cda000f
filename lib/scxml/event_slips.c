/* Warns of names of events that are unlikely to do what was meant. */
#include "loader.h"

#include <string.h>

static void warn_of_punctuation(struct loader *loader, uint32_t line, struct span name) {
    if (memchr(name.text, ',', name.size))
        hpsm__scxml_warn(loader, line,
                         "the comma is part of the event's name \"%.*s\": "
                         "separate events with spaces alone",
                         SHOWN(name));
    if (memchr(name.text, '*', name.size))
        hpsm__scxml_warn(loader, line,
                         "the * is part of the event's name \"%.*s\": "
                         "it is a wildcard only alone, or last and after a dot",
                         SHOWN(name));
}

static void warn_of_missing_state(struct loader *loader, uint32_t line, struct span name) {
    struct span state = name;
    if (hpsm__span_skip(&state, "done.state.") &&
        !hpsm__scxml_names_find(&loader->state_names, state))
        hpsm__scxml_warn(loader, line,
                         "%.*s is the done event of no state: none has the id \"%.*s\"",
                         SHOWN(name), SHOWN(state));
}

static void check_descriptor(struct loader *loader, const struct use *use) {
    struct span name = loader->file->events.names[use->event - 1];
    if (loader->roles[use->event].with_members & ROLE_DONE)
        return;
    warn_of_punctuation(loader, use->line, name);
    warn_of_missing_state(loader, use->line, name);
}

void hpsm__scxml_warn_of_event_slips(struct loader *loader) {
    for (size_t i = 0; i < loader->use_count; i++) {
        const struct use *use = &loader->uses[i];
        if (use->event != HPSM_ANY_EVENT && use->role != ROLE_SENT)
            check_descriptor(loader, use);
    }
}
