/* Finding a chart's states, events and transitions, in time that does not grow with the chart, and
 * naming them. */
#ifndef HPSM_CORE_LOOKUP_H
#define HPSM_CORE_LOOKUP_H

#include "../../base/text.h"
#include "chart.h"

/* As a multiplier, it spreads consecutive keys evenly. */
#define GOLDEN_RATIO 0x9E3779B1U

static inline uint32_t home_cell(const struct table *table, uint32_t key) {
    return (key * GOLDEN_RATIO) >> table->shift;
}

/* A `_cell` function gives the matching cell, or the empty one where it would go. */
static HOT struct cell *id_cell(const struct table *table, hpsm_id id) {
    uint32_t i = home_cell(table, (uint32_t)id);
    while (RARELY(table->cells[i].key != (uint32_t)id) && table->cells[i].value)
        i = (i + 1) & table->mask;
    return &table->cells[i];
}

static inline uint32_t bucket_of(const struct state *source, hpsm_id on) {
    return ((uint32_t)on * source->multiplier) >> source->shift;
}

uint32_t hpsm__name_key(const char *name, size_t length);
struct cell *hpsm__state_name_cell(const hpsm_chart *chart, const char *name, size_t length);
struct cell *hpsm__event_name_cell(const hpsm_chart *chart, const char *name, size_t length);

static HOT const struct transition *first_on(const struct state *source, hpsm_id on) {
    const struct transition *first = source->buckets[bucket_of(source, on)];
    while (first && RARELY(first->on != on))
        first = first->next_in_bucket;
    return first;
}

/* NULL if the chart has none. */
const struct state *hpsm__state(const hpsm_chart *chart, hpsm_id id);
const hpsm_event_desc *hpsm__event(const hpsm_chart *chart, hpsm_id id);

/* The child after `child`, or the first for NULL, passing over history states; NULL at the end. */
const struct state *hpsm__next_child(const struct state *parent, const struct state *child);

/* The transition of `source` that an event tries after `tried`, or first for NULL; NULL at the
 * end. This merges those on the event itself, on its families and on any event. */
const struct transition *hpsm__next_matching(const hpsm_chart *chart, const struct state *source,
                                             hpsm_id event, const struct transition *tried);
/* Whether any transition of the chart could match the event. */
bool hpsm__is_handled(const hpsm_chart *chart, hpsm_id event);
bool hpsm__defers(const hpsm_chart *chart, const struct state *state, hpsm_id event);

/* For messages. The second says, for example, "transition 3 (paused, on back)". */
void hpsm__say_event(struct text *text, const hpsm_chart *chart, hpsm_id event);
void hpsm__say_transition(struct text *text, const hpsm_chart *chart,
                          const struct transition *transition);

#endif
