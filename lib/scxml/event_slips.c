/* Warns of names of events that are unlikely to do what was meant. */
#include "../base/spelling.h"
#include "loader.h"

#include <string.h>

enum { ROLES_OF_LIST = ROLE_LISTED | ROLE_LISTED_FAMILY, ROLES_OF_FILE = ROLE_SENT | ROLE_DONE };

static struct span name_of(const struct loader *loader, hpsm_id event) {
    return loader->file->events.names[event - 1];
}

static bool warn_of_punctuation(struct loader *loader, const struct use *use) {
    struct span name = name_of(loader, use->event);
    bool has_comma = memchr(name.text, ',', name.size) != NULL;
    bool has_star = memchr(name.text, '*', name.size) != NULL;
    if (has_comma)
        hpsm__scxml_warn(loader, use->line,
                         "the comma is part of the event's name \"%.*s\": "
                         "separate events with spaces alone",
                         SHOWN(name));
    if (has_star)
        hpsm__scxml_warn(loader, use->line,
                         "the * is part of the event's name \"%.*s\": "
                         "it is a wildcard only alone, or last and after a dot",
                         SHOWN(name));
    return has_comma || has_star;
}

static void warn_of_missing_state(struct loader *loader, const struct use *use) {
    struct span name = name_of(loader, use->event);
    struct span state = name;
    if (hpsm__span_skip(&state, "done.state.") &&
        !hpsm__scxml_names_find(&loader->state_names, state))
        hpsm__scxml_warn(loader, use->line,
                         "%.*s is the done event of no state: none has the id \"%.*s\"",
                         SHOWN(name), SHOWN(state));
}

/* A listed name is the likeliest to have been meant. Failing that, it is one that the file has in
 * one of those roles. */
static struct span likely_event(struct loader *loader, const struct use *use, unsigned roles) {
    struct event_suggestion suggestion = {.slip = name_of(loader, use->event),
                                          .is_descriptor = use->role != ROLE_SENT};
    for (hpsm_id event = 1; event <= loader->file->events.count; event++) {
        bool listed = event <= loader->listed_count;
        if (event == loader->listed_count + 1 && suggestion.name.text)
            break;
        if (loader->spelling_work > MAX_SPELLING_WORK)
            return hpsm__span(NULL);
        loader->spelling_work++;
        if (!listed && !(loader->roles[event].own & roles))
            continue;
        loader->spelling_work += hpsm__spelling_work(suggestion.slip, name_of(loader, event));
        hpsm__spelling_offer(&suggestion, name_of(loader, event));
    }
    return suggestion.name;
}

static void warn_of_unlisted(struct loader *loader, const struct use *use, const char *cause,
                             struct span likely) {
    struct span name = name_of(loader, use->event);
    if (likely.text)
        hpsm__scxml_warn(loader, use->line, "\"%.*s\" %s: did you mean \"%.*s\"?", SHOWN(name),
                         cause, SHOWN(likely));
    else
        hpsm__scxml_warn(loader, use->line, "\"%.*s\" %s: correct it, or add it to the list",
                         SHOWN(name), cause);
}

static void check_sent(struct loader *loader, const struct use *use) {
    const struct event_roles *roles = &loader->roles[use->event];
    if (loader->listed_count == 0 || roles->own & ROLE_LISTED ||
        roles->with_families & (ROLE_LISTED_FAMILY | ROLE_TAKEN))
        return;
    warn_of_unlisted(loader, use, "is not in hpsm:events, and no transition takes it",
                     likely_event(loader, use, ROLE_TAKEN));
}

static void check_descriptor(struct loader *loader, const struct use *use) {
    const struct event_roles *roles = &loader->roles[use->event];
    if (roles->with_members & ROLE_DONE)
        return;
    bool warned = warn_of_punctuation(loader, use);
    if (loader->listed_count == 0) {
        warn_of_missing_state(loader, use);
        return;
    }
    if (warned || roles->with_members & (ROLES_OF_LIST | ROLES_OF_FILE) ||
        roles->with_families & ROLE_LISTED_FAMILY)
        return;
    warn_of_unlisted(loader, use, "matches nothing that is in hpsm:events or that the chart raises",
                     likely_event(loader, use, ROLES_OF_FILE));
}

void hpsm__scxml_warn_of_event_slips(struct loader *loader) {
    for (size_t i = 0; i < loader->use_count; i++) {
        const struct use *use = &loader->uses[i];
        if (use->event == HPSM_ANY_EVENT)
            continue;
        if (use->role == ROLE_SENT)
            check_sent(loader, use);
        else
            check_descriptor(loader, use);
    }
}
