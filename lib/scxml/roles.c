/* Notes each use of an event's name, and works out from them all which names meet. */
#include "loader.h"

hpsm_id hpsm__scxml_use(struct loader *loader, uint32_t line, enum role role, hpsm_id event) {
    if (!event)
        return 0;
    loader->uses = hpsm__arena_grow(&loader->scratch, loader->uses, loader->use_count + 1,
                                    sizeof *loader->uses);
    if (!loader->scratch.failed)
        loader->uses[loader->use_count++] = (struct use){event, line, role};
    return event;
}

/* A name has at most one family for each of its dots, so all these walks together take no longer
 * than reading the names. */
static void share_with_families(struct event_roles *roles, hpsm_id event) {
    for (hpsm_id at = event;; at = roles[at].family) {
        roles[at].with_members |= roles[event].own;
        roles[event].with_families |= roles[at].own;
        if (at == 0)
            return;
    }
}

void hpsm__scxml_gather_roles(struct loader *loader, const hpsm_chart_desc *chart) {
    loader->roles = HPSM__TAKE(&loader->scratch, struct event_roles, chart->event_count + 1);
    if (out_of_memory(loader))
        return;
    for (size_t i = 0; i < loader->use_count; i++) {
        const struct use *use = &loader->uses[i];
        loader->roles[use->event == HPSM_ANY_EVENT ? 0 : use->event].own |= (uint8_t)use->role;
    }
    for (size_t i = 0; i < chart->event_count; i++)
        loader->roles[chart->events[i].id].family = chart->events[i].family;
    for (size_t i = 0; i < chart->event_count; i++)
        share_with_families(loader->roles, chart->events[i].id);
}
