#include "timer_pool.h"

#include "sort.h"

/* What a timer is known by */

/* No fixed `after` is this long, and no traits have so many bits. */
#define AFTER_FROM_FUNCTION (NEVER - 1)
#define TRAITS_UNKNOWN UINT64_MAX

struct identity {
    struct wire_reader event, target;
    uint64_t after, traits;
    struct event_label label; /* `event` may point here. */
};

struct saved_timer hpsm__saved_at(const struct matcher *m, uint32_t offset) {
    struct wire_reader in = {m->list.at + offset, m->list.end, false};
    return hpsm__get_timer(&in, m->l->version);
}

static void identify_saved(const struct matcher *m, const struct saved_timer *saved,
                           struct identity *is) {
    is->event = saved->event;
    is->target = saved->target;
    is->after = saved->traits & TRAIT_AFTER_FN ? AFTER_FROM_FUNCTION : saved->period;
    is->traits = saved->traits;
    /* Version 1 shows only whether a timer was `once`, and only after it has fired. */
    if (!has_traits(m) && saved->spent)
        is->traits = TRAIT_ONCE;
    else if (!has_traits(m) && !has_fired(m, saved))
        is->traits = TRAITS_UNKNOWN;
}

static struct wire_reader as_saved(const char *name) {
    const unsigned char *bytes = (const unsigned char *)name;
    return (struct wire_reader){bytes, bytes + strlen(name), false};
}

/* Only what `by` asks for is filled in. */
static void identify_transition(const struct matcher *m, const struct transition *transition,
                                unsigned by, struct identity *is) {
    const hpsm_transition_desc *desc = &transition->desc;
    *is = (struct identity){.traits = desc->once ? TRAIT_ONCE : 0};
    is->after = desc->after_fn ? AFTER_FROM_FUNCTION : to_nanoseconds(desc->after);
    if ((by & BY_TRAITS) && has_traits(m))
        is->traits = hpsm__traits_of(transition);
    if (by & BY_NAMES) {
        is->event = as_saved(hpsm__event_label(m->l->chart, transition->on, &is->label));
        is->target = as_saved(hpsm__target_label(m->l->chart, transition));
    }
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_strings(struct wire_reader a, struct wire_reader b) {
    int order = compare_numbers(wire_left(&a), wire_left(&b));
    return order ? order : memcmp(a.at, b.at, wire_left(&a));
}

static int compare_identities(const struct identity *a, const struct identity *b, unsigned by) {
    int order = 0;
    if (by & BY_NAMES)
        order = compare_strings(a->event, b->event);
    if (!order && (by & BY_NAMES))
        order = compare_strings(a->target, b->target);
    if (!order && (by & BY_AFTER))
        order = compare_numbers(a->after, b->after);
    if (!order && (by & BY_TRAITS))
        order = compare_numbers(a->traits, b->traits);
    return order;
}

bool hpsm__is_unchanged(const struct matcher *m, const struct saved_timer *saved,
                        const struct transition *transition, unsigned by) {
    struct identity was;
    struct identity is;
    identify_saved(m, saved, &was);
    identify_transition(m, transition, by, &is);
    /* In version 1 any period may have come from a function. */
    if (!has_traits(m) && transition->desc.after_fn)
        was.after = is.after;
    if (was.traits == TRAITS_UNKNOWN)
        was.traits = is.traits;
    return compare_identities(&was, &is, by) == 0;
}

/* Pools */

uint32_t hpsm__offset_in(const struct matcher *m, const struct timer_pool *pool, uint32_t nth) {
    HPSM_ASSERT(nth < pool->saved.count);
    return hpsm__get_cell(&m->sheet, COLUMN_SAVED, pool->saved.first + nth);
}

struct saved_timer hpsm__saved_in(const struct matcher *m, const struct timer_pool *pool,
                                  uint32_t nth) {
    return hpsm__saved_at(m, hpsm__offset_in(m, pool, nth));
}

const struct transition *hpsm__transition_in(const struct matcher *m, const struct timer_pool *pool,
                                             uint32_t nth) {
    HPSM_ASSERT(nth < pool->chart.count);
    return timed_of(m->state)[hpsm__get_cell(&m->sheet, COLUMN_CHART, pool->chart.first + nth)];
}

static void identify_cell(const struct matcher *m, enum column column, uint32_t row, unsigned by,
                          struct identity *is) {
    uint32_t number = hpsm__get_cell(&m->sheet, column, row);
    if (column == COLUMN_CHART) {
        identify_transition(m, timed_of(m->state)[number], by, is);
        return;
    }
    struct saved_timer saved = hpsm__saved_at(m, number);
    identify_saved(m, &saved, is);
}

struct sorted_rows {
    const struct matcher *m;
    enum column column;
    uint32_t first;
    unsigned by;
};

static bool is_row_before(const void *items, uint32_t a, uint32_t b) {
    const struct sorted_rows *rows = items;
    struct identity one;
    struct identity other;
    identify_cell(rows->m, rows->column, rows->first + a, rows->by, &one);
    identify_cell(rows->m, rows->column, rows->first + b, rows->by, &other);
    int order = compare_identities(&one, &other, rows->by);
    if (order)
        return order < 0;
    return hpsm__get_cell(&rows->m->sheet, rows->column, rows->first + a) <
           hpsm__get_cell(&rows->m->sheet, rows->column, rows->first + b);
}

static void swap_rows(void *items, uint32_t a, uint32_t b) {
    const struct sorted_rows *rows = items;
    const struct worksheet *sheet = &rows->m->sheet;
    uint32_t one = hpsm__get_cell(sheet, rows->column, rows->first + a);
    uint32_t other = hpsm__get_cell(sheet, rows->column, rows->first + b);
    hpsm__set_cell(sheet, rows->column, rows->first + a, other);
    hpsm__set_cell(sheet, rows->column, rows->first + b, one);
}

void hpsm__sort_timers(const struct matcher *m, const struct timer_pool *pool, unsigned by) {
    struct sorted_rows saved = {m, COLUMN_SAVED, pool->saved.first, by};
    struct sorted_rows chart = {m, COLUMN_CHART, pool->chart.first, by};
    hpsm__sort(&(struct sortable){&saved, pool->saved.count, is_row_before, swap_rows});
    hpsm__sort(&(struct sortable){&chart, pool->chart.count, is_row_before, swap_rows});
}

/* Takes from the front of `rows` all that are like `model`. */
static struct span_of_rows take_alike(const struct matcher *m, enum column column,
                                      struct span_of_rows *rows, const struct identity *model,
                                      unsigned by) {
    struct span_of_rows taken = {rows->first, 0};
    for (; rows->count > 0; rows->first++, rows->count--, taken.count++) {
        struct identity next;
        identify_cell(m, column, rows->first, by, &next);
        if (compare_identities(&next, model, by) != 0)
            break;
    }
    return taken;
}

/* Takes from a sorted pool all that are like its first in order, which may be in either column. */
static OUT_OF_LINE struct timer_pool take_pool(const struct matcher *m, struct timer_pool *from,
                                               unsigned by) {
    struct identity saved;
    struct identity chart;
    const struct identity *first = &chart;
    if (from->chart.count > 0)
        identify_cell(m, COLUMN_CHART, from->chart.first, by, &chart);
    if (from->saved.count > 0) {
        identify_cell(m, COLUMN_SAVED, from->saved.first, by, &saved);
        if (from->chart.count == 0 || compare_identities(&saved, &chart, by) < 0)
            first = &saved;
    }
    return (struct timer_pool){take_alike(m, COLUMN_SAVED, &from->saved, first, by),
                               take_alike(m, COLUMN_CHART, &from->chart, first, by)};
}

static void append_rows(const struct matcher *m, enum column column, struct span_of_rows *to,
                        struct span_of_rows rows) {
    HPSM_ASSERT(to->first + to->count <= rows.first);
    for (uint32_t i = 0; i < rows.count; i++)
        hpsm__set_cell(&m->sheet, column, to->first + to->count++,
                       hpsm__get_cell(&m->sheet, column, rows.first + i));
}

void hpsm__split_timers(struct matcher *m, struct timer_pool *pool, unsigned by, pool_job *job) {
    struct timer_pool rest = *pool;
    hpsm__sort_timers(m, &rest, by);
    pool->saved.count = pool->chart.count = 0;
    while (rest.saved.count > 0 || rest.chart.count > 0) {
        struct timer_pool part = take_pool(m, &rest, by);
        job(m, &part);
        append_rows(m, COLUMN_SAVED, &pool->saved, part.saved);
        append_rows(m, COLUMN_CHART, &pool->chart, part.chart);
    }
}

bool hpsm__pool_all_timers(const struct matcher *m, struct timer_pool *all) {
    struct wire_reader in = m->list;
    *all = (struct timer_pool){{0, 0}, {0, 0}};
    for (; wire_left(&in) > 0 && all->saved.count < m->sheet.rows; all->saved.count++) {
        hpsm__set_cell(&m->sheet, COLUMN_SAVED, all->saved.count, (uint32_t)(in.at - m->list.at));
        hpsm__get_timer(&in, m->l->version);
    }
    if (wire_left(&in) > 0 || m->state->timer_count > m->sheet.rows)
        return false;
    for (; all->chart.count < m->state->timer_count; all->chart.count++)
        hpsm__set_cell(&m->sheet, COLUMN_CHART, all->chart.count, all->chart.count);
    return true;
}
