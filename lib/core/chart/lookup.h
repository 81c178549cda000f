/* Finding a chart's states, events and rows, in time that does not grow with the chart. */
#ifndef HPSM_CORE_LOOKUP_H
#define HPSM_CORE_LOOKUP_H

#include "compiled.h"

static inline uint32_t home_cell(const struct table *table, uint32_t key) {
    return (key * 0x9E3779B1U) >> table->shift;
}

/* A `_cell` function gives the matching cell, or the empty one where it would go. */
static HOT struct cell *id_cell(const struct table *table, hpsm_id id) {
    uint32_t i = home_cell(table, (uint32_t)id);
    while (table->cells[i].key != (uint32_t)id && table->cells[i].value)
        i = (i + 1) & table->mask;
    return &table->cells[i];
}

static HOT struct cell *row_cell(const struct node *source, hpsm_id on) {
    const hpsm_chart *chart = source->chart;
    const struct table *table = &chart->row_keys;
    uint32_t i = home_cell(table, (uint32_t)on + source->index * 0x85EBCA6BU);
    for (;; i = (i + 1) & table->mask) {
        struct cell *cell = &table->cells[i];
        if (!cell->value ||
            (cell->key == (uint32_t)on && chart->rows[cell->value - 1].source == source))
            return cell;
    }
}

static HOT const struct node *find_node(const hpsm_chart *chart, hpsm_id id) {
    uint32_t index = id_cell(&chart->state_ids, id)->value;
    return index ? &chart->nodes[index] : NULL;
}

/* The first row of `source` that is on exactly this event, or NULL. */
static HOT const struct row *first_row_on(const struct node *source, hpsm_id on) {
    uint32_t number = row_cell(source, on)->value;
    return number ? &source->chart->rows[number - 1] : NULL;
}

struct cell *hpsm__state_name_cell(const hpsm_chart *chart, const char *name, size_t length);
struct cell *hpsm__event_name_cell(const hpsm_chart *chart, const char *name, size_t length);

uint32_t hpsm__name_key(const char *name, size_t length);
const struct node *hpsm__node(const hpsm_chart *chart, hpsm_id id);
const hpsm_event_desc *hpsm__event(const hpsm_chart *chart, hpsm_id id);
const struct row *hpsm__next_matching(const struct node *source, hpsm_id event,
                                      const struct row *row);
/* The bits of an event and of its families. */
uint64_t hpsm__event_bits(const hpsm_chart *chart, hpsm_id event);
bool hpsm__defers(const struct node *node, hpsm_id event);

/* The row of `source` that an event tries after `row`, or first for NULL; NULL at the end. */
static HOT const struct row *next_row(const struct node *source, hpsm_id event,
                                      const struct row *row) {
    if (event == HPSM_NO_EVENT)
        return row ? row->next_alike : source->eventless;
    if (source->wildcards || source->chart->has_families)
        return hpsm__next_matching(source, event, row);
    return row ? row->next_alike : first_row_on(source, event);
}

#endif
