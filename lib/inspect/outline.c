#include "outline.h"

size_t hpsm__place(const hpsm__outline *outline, hpsm_id state) {
    if (state == HPSM_ANY_STATE)
        return outline->any;
    return state > 0 ? (size_t)hpsm_chart_state_index(outline->chart, state) : outline->root;
}

static size_t *outline_run_of(const hpsm__outline *outline, size_t transition) {
    hpsm_id source = hpsm_chart_transition(outline->chart, transition)->from;
    return &outline->first_transition[hpsm__place(outline, source)];
}

bool hpsm__outline_init(hpsm__outline *outline, const hpsm_chart *chart, hpsm__arena *arena) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(chart);
    *outline = (hpsm__outline){.chart = chart,
                               .root = desc->state_count,
                               .any = desc->state_count + 1,
                               .transition_count = desc->transition_count};
    outline->transitions = HPSM__TAKE(arena, int32_t, outline->transition_count);
    outline->first_transition = HPSM__TAKE(arena, size_t, outline->any + 2);
    if (arena->failed)
        return false;
    for (size_t transition = 0; transition < outline->transition_count; transition++)
        ++*outline_run_of(outline, transition);
    for (size_t place = 0; place <= outline->any; place++)
        outline->first_transition[place + 1] += outline->first_transition[place];
    for (size_t transition = outline->transition_count; transition-- > 0;)
        outline->transitions[--*outline_run_of(outline, transition)] = (int32_t)transition;
    return true;
}
