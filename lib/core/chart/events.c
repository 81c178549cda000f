/* Indexing and checking a chart's named events. */
#include "compile.h"

#include <string.h>

static void index_event(struct compiler *c, uint32_t index) {
    const hpsm_event_desc *event = &c->chart->events[index];
    size_t length = strlen(event->name);
    struct cell *by_id = id_cell(&c->chart->event_ids, event->id);
    struct cell *by_name = hpsm__event_name_cell(c->chart, event->name, length);
    if (event->id <= 0) {
        hpsm__reject(c, HPSM_E_BAD_ID, "event " NAMED " has id %d: ids start at 1", event->name,
                     (int)event->id);
    } else if (by_id->value) {
        hpsm__reject(c, HPSM_E_DUPLICATE, "event " NAMED " has the same id as " NAMED, event->name,
                     c->chart->events[by_id->value - 1].name);
    } else {
        *by_id = (struct cell){(uint32_t)event->id, index + 1};
        if (by_name->value)
            hpsm__reject(c, HPSM_E_DUPLICATE, "two events are named " NAMED, event->name);
        *by_name = (struct cell){hpsm__name_key(event->name, length), index + 1};
    }
}

/* Returns false for an endless family, which would be reported again for each of its members. */
static bool check_family(struct compiler *c, const hpsm_event_desc *event) {
    c->chart->has_families = true;
    if (!hpsm__event(c->chart, event->family))
        hpsm__reject(c, HPSM_E_UNKNOWN_EVENT, "event " NAMED " has an unknown family, %d",
                     event->name, (int)event->family);
    const hpsm_event_desc *member = event;
    size_t depth = 0;
    for (; member && depth <= c->desc.event_count; depth++)
        member = hpsm__event(c->chart, member->family);
    if (member)
        hpsm__reject(c, HPSM_E_CYCLE, "event " NAMED " is in its own family", member->name);
    else if (depth > HPSM_MAX_DEPTH)
        hpsm__reject(c, HPSM_E_LIMIT, "event " NAMED " is more than %d levels deep", event->name,
                     HPSM_MAX_DEPTH);
    return !member && depth <= HPSM_MAX_DEPTH;
}

void hpsm__index_events(struct compiler *c) {
    for (uint32_t i = 0; i < c->desc.event_count; i++)
        index_event(c, i);
    for (uint32_t i = 0; i < c->desc.event_count; i++)
        if (c->chart->events[i].family && !check_family(c, &c->chart->events[i]))
            return;
}
