/* Holds a script's events against the chart's hpsm:events. */
#include "../base/event_list.h"
#include "../base/spelling.h"
#include "session.h"

#include <string.h>

static bool is_in_family(const char *name, struct span entry) {
    if (hpsm__span_is(entry, "*"))
        return true;
    return hpsm__span_chop(&entry, ".*") && strncmp(name, entry.text, entry.size) == 0 &&
           (name[entry.size] == '.' || name[entry.size] == '\0');
}

static bool is_listed(const hpsm_scxml *file, hpsm_id end, const char *name) {
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    hpsm_id event = hpsm_scxml_event(file, name);
    if (event < end && strcmp(hpsm_event_name(chart, event), name) == 0)
        return true;
    for (hpsm_id entry = 1; entry < end; entry++)
        if (is_in_family(name, hpsm__span(hpsm_event_name(chart, entry))))
            return true;
    return false;
}

hpsm_id end_of_event_list(const hpsm_scxml *file) {
    return hpsm_event_id(hpsm_scxml_chart(file), END_OF_EVENT_LIST);
}

bool is_unlisted(const struct session *session, const char *name, const char **likely) {
    if (!session->list_end || is_listed(session->file, session->list_end, name))
        return false;
    const hpsm_chart *chart = hpsm_scxml_chart(session->file);
    struct event_suggestion suggestion = {.slip = hpsm__span(name)};
    for (hpsm_id entry = 1; entry < session->list_end; entry++)
        hpsm__spelling_offer(&suggestion, hpsm__span(hpsm_event_name(chart, entry)));
    *likely = suggestion.name.text;
    return true;
}
