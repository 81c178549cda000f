#include "lookup.h"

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
        const char *found = table == &chart->state_names ? chart->states[cell->value].desc->name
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

const struct state *hpsm__state(const hpsm_chart *chart, hpsm_id id) {
    uint32_t index = id_cell(&chart->state_ids, id)->value;
    return index ? &chart->states[index] : NULL;
}

const hpsm_event_desc *hpsm__event(const hpsm_chart *chart, hpsm_id id) {
    uint32_t number = id_cell(&chart->event_ids, id)->value;
    return number ? &chart->events[number - 1] : NULL;
}

const struct state *hpsm__next_child(const struct state *parent, const struct state *child) {
    const struct state *states = parent - parent->index;
    for (uint32_t i = child ? child->end : parent->index + 1U; i < parent->end; i++)
        if (states[i].kind != STATE_HISTORY)
            return &states[i];
    return NULL;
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

bool hpsm__is_handled(const hpsm_chart *chart, hpsm_id event) {
    for (; event; event = family_of(chart, event))
        if (id_cell(&chart->handled, event)->value)
            return true;
    return chart->has_wildcards;
}

bool hpsm__defers(const hpsm_chart *chart, const struct state *state, hpsm_id event) {
    for (const hpsm_id *pattern = state->desc->defer; pattern && *pattern; pattern++)
        if (hpsm_chart_matches(chart, *pattern, event))
            return true;
    return false;
}

/* The first transition after `tried` among those of `source` that are on exactly `on`. */
static const struct transition *next_on(const struct state *source, hpsm_id on,
                                        const struct transition *tried) {
    if (tried && tried->on == on)
        return tried->next_alike;
    const struct transition *next = first_on(source, on);
    while (tried && next && next < tried)
        next = next->next_alike;
    return next;
}

const struct transition *hpsm__next_matching(const hpsm_chart *chart, const struct state *source,
                                             hpsm_id event, const struct transition *tried) {
    const struct transition *first = NULL;
    if (event != HPSM_NO_EVENT)
        first = next_on(source, HPSM_ANY_EVENT, tried);
    for (; event; event = family_of(chart, event)) {
        const struct transition *next = next_on(source, event, tried);
        if (next && (!first || next < first))
            first = next;
    }
    return first;
}

const char *hpsm_state_name(const hpsm_chart *chart, hpsm_id state) {
    const struct state *found = chart ? hpsm__state(chart, state) : NULL;
    if (found)
        return found->desc->name;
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

void hpsm__say_event(struct text *text, const hpsm_chart *chart, hpsm_id event) {
    if (event == HPSM_ANY_EVENT || hpsm__event(chart, event))
        hpsm__say(text, NAMED, hpsm_event_name(chart, event));
    else
        hpsm__say(text, "%d", (int)event);
}

void hpsm__say_transition(struct text *text, const hpsm_chart *chart,
                          const struct transition *transition) {
    hpsm__say(text, "transition %d", (int)transition_number(transition));
    if (!transition->source)
        return;
    hpsm__say(text, " (" NAMED,
              transition->source == chart->any ? "any state" : transition->source->desc->name);
    if (transition->on != 0 && transition->on != HPSM_NO_EVENT) {
        hpsm__say(text, ", on ");
        hpsm__say_event(text, chart, transition->on);
    }
    hpsm__say(text, ")");
}

hpsm_id hpsm_state_id(const hpsm_chart *chart, const char *name) {
    uint32_t index = chart && name ? hpsm__state_name_cell(chart, name, strlen(name))->value : 0;
    return index ? chart->states[index].desc->id : 0;
}

hpsm_id hpsm_event_id(const hpsm_chart *chart, const char *name) {
    uint32_t number = chart && name ? hpsm__event_name_cell(chart, name, strlen(name))->value : 0;
    return number ? chart->events[number - 1].id : 0;
}

const hpsm_chart_desc *hpsm_chart_describe(const hpsm_chart *chart) {
    return chart ? &chart->desc : NULL;
}

const hpsm_state_desc *hpsm_chart_state(const hpsm_chart *chart, size_t index) {
    return chart && index < chart->desc.state_count ? chart->states[index + 1].desc : NULL;
}

int32_t hpsm_chart_state_index(const hpsm_chart *chart, hpsm_id state) {
    const struct state *found = chart ? hpsm__state(chart, state) : NULL;
    return found ? found->index - 1 : -1;
}

const hpsm_transition_desc *hpsm_chart_transition(const hpsm_chart *chart, size_t index) {
    return chart && index < chart->desc.transition_count ? &chart->transitions[index].desc : NULL;
}

const hpsm_event_desc *hpsm_chart_event(const hpsm_chart *chart, size_t index) {
    return chart && index < chart->desc.event_count ? &chart->events[index] : NULL;
}
