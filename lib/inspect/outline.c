#include "outline.h"

size_t hpsm__place(const hpsm__outline *outline, hpsm_id state) {
    if (state == HPSM_ANY_STATE)
        return outline->any;
    return state > 0 ? (size_t)hpsm_chart_state_index(outline->chart, state) : outline->root;
}

static size_t *outline_run_of(const hpsm__outline *outline, size_t row) {
    hpsm_id source = hpsm_chart_transition(outline->chart, row)->from;
    return &outline->first_row[hpsm__place(outline, source)];
}

bool hpsm__outline_init(hpsm__outline *outline, const hpsm_chart *chart, hpsm__arena *arena) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(chart);
    *outline = (hpsm__outline){.chart = chart,
                               .root = desc->state_count,
                               .any = desc->state_count + 1,
                               .row_count = desc->transition_count};
    outline->rows = HPSM__TAKE(arena, int32_t, outline->row_count);
    outline->first_row = HPSM__TAKE(arena, size_t, outline->any + 2);
    if (arena->failed)
        return false;
    for (size_t row = 0; row < outline->row_count; row++)
        ++*outline_run_of(outline, row);
    for (size_t place = 0; place <= outline->any; place++)
        outline->first_row[place + 1] += outline->first_row[place];
    for (size_t row = outline->row_count; row-- > 0;)
        outline->rows[--*outline_run_of(outline, row)] = (int32_t)row;
    return true;
}
