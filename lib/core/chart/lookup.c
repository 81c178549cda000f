#include "lookup.h"

#include <string.h>

uint32_t hpsm__name_key(const char *name, size_t length) {
    uint32_t key = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < length; i++)
        key = (key ^ (unsigned char)name[i]) * 16777619U;
    return key;
}

static struct cell *name_cell(const hpsm_chart *chart, const struct table *table, const char *name,
                              size_t length) {
    uint32_t key = hpsm__name_key(name, length);
    for (uint32_t i = home_cell(table, key);; i = (i + 1) & table->mask) {
        struct cell *cell = &table->cells[i];
        if (!cell->value)
            return cell;
        if (cell->key != key)
            continue;
        const char *found = table == &chart->state_names ? chart->nodes[cell->value].desc->name
                                                         : chart->events[cell->value - 1].name;
        if (strlen(found) == length && memcmp(found, name, length) == 0)
            return cell;
    }
}

struct cell *hpsm__state_name_cell(const hpsm_chart *chart, const char *name, size_t length) {
    return name_cell(chart, &chart->state_names, name, length);
}

struct cell *hpsm__event_name_cell(const hpsm_chart *chart, const char *name, size_t length) {
    return name_cell(chart, &chart->event_names, name, length);
}

const struct node *hpsm__node(const hpsm_chart *chart, hpsm_id id) {
    return find_node(chart, id);
}

const hpsm_event_desc *hpsm__event(const hpsm_chart *chart, hpsm_id id) {
    uint32_t number = id_cell(&chart->event_ids, id)->value;
    return number ? &chart->events[number - 1] : NULL;
}

static hpsm_id family_of(const hpsm_chart *chart, hpsm_id event) {
    const hpsm_event_desc *desc = chart->has_families ? hpsm__event(chart, event) : NULL;
    return desc ? desc->family : 0;
}

bool hpsm_chart_matches(const hpsm_chart *chart, hpsm_id pattern, hpsm_id event) {
    if (!chart)
        return false;
    for (; event > 0; event = family_of(chart, event))
        if (pattern == event || pattern == HPSM_ANY_EVENT)
            return true;
    return false;
}

uint64_t hpsm__event_bits(const hpsm_chart *chart, hpsm_id event) {
    uint64_t bits = 0;
    for (; event; event = family_of(chart, event))
        bits |= event_bit(event);
    return bits;
}

bool hpsm__defers(const struct node *node, hpsm_id event) {
    for (const hpsm_id *pattern = node->desc->defer; pattern && *pattern; pattern++)
        if (hpsm_chart_matches(node->chart, *pattern, event))
            return true;
    return false;
}

/* The first row after `row` among those of `source` that are on exactly `on`. */
static const struct row *next_row_on(const struct node *source, hpsm_id on, const struct row *row) {
    if (row && row->on == on)
        return row->next_alike;
    const struct row *next = on == HPSM_ANY_EVENT ? source->wildcards : first_row_on(source, on);
    while (row && next && next < row)
        next = next->next_alike;
    return next;
}

const struct row *hpsm__next_matching(const struct node *source, hpsm_id event,
                                      const struct row *row) {
    const struct row *first = next_row_on(source, HPSM_ANY_EVENT, row);
    for (; event; event = family_of(source->chart, event)) {
        const struct row *next = next_row_on(source, event, row);
        if (next && (!first || next < first))
            first = next;
    }
    return first;
}

const char *hpsm_state_name(const hpsm_chart *chart, hpsm_id state) {
    const struct node *node = chart ? hpsm__node(chart, state) : NULL;
    if (node)
        return node->desc->name;
    if (state == 0)
        return "(none)";
    if (state == HPSM_ROOT)
        return "(root)";
    return state == HPSM_ANY_STATE ? "(any)" : "(unknown)";
}

const char *hpsm_event_name(const hpsm_chart *chart, hpsm_id event) {
    const hpsm_event_desc *desc = chart ? hpsm__event(chart, event) : NULL;
    if (desc)
        return desc->name;
    if (event == 0 || event == HPSM_NO_EVENT)
        return "(none)";
    return event == HPSM_ANY_EVENT ? "*" : "(unnamed)";
}

hpsm_id hpsm_state_id(const hpsm_chart *chart, const char *name) {
    uint32_t index = chart && name ? hpsm__state_name_cell(chart, name, strlen(name))->value : 0;
    return index ? chart->nodes[index].desc->id : 0;
}

hpsm_id hpsm_event_id(const hpsm_chart *chart, const char *name) {
    uint32_t number = chart && name ? hpsm__event_name_cell(chart, name, strlen(name))->value : 0;
    return number ? chart->events[number - 1].id : 0;
}
