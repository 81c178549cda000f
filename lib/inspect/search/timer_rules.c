/* Works out once what the chart says of each timed transition. */
#include "../words.h"
#include "timers.h"

static bool timer_rules_holds(const hpsm_chart *chart, hpsm_id ancestor, hpsm_id state) {
    while (state > 0 && state != ancestor)
        state = hpsm__state_desc(chart, state)->parent;
    return state == ancestor;
}

static bool timer_rules_repeats(const hpsm_chart *chart, hpsm_id state) {
    while (state > 0 && !hpsm__state_desc(chart, state)->repeats)
        state = hpsm__state_desc(chart, state)->parent;
    return state > 0;
}

static bool timer_rules_exits_source(const hpsm_chart *chart,
                                     const hpsm_transition_desc *transition) {
    if (transition->op == HPSM_RESET)
        return timer_rules_holds(chart, hpsm__state_desc(chart, transition->to)->parent,
                                 hpsm__state_desc(chart, transition->from)->parent);
    return transition->op == HPSM_POP || (transition->op == HPSM_CHANGE && !transition->internal);
}

/* Only a state's own code can restart its clock, and in `on_enter` that changes nothing. */
static bool timer_rules_may_be_restarted(const hpsm__outline *outline, size_t place) {
    const hpsm_state_desc *state = hpsm_chart_state(outline->chart, place);
    bool has_code = state->on_update || state->on_fixed_update || state->on_covered_update ||
                    state->on_pause || state->on_resume || state->on_initial;
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++) {
        const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
        has_code |= transition->action && !timer_rules_exits_source(outline->chart, transition);
    }
    return has_code;
}

/* The rules of the states above `place` must be known. */
static size_t timer_rules_enclosing(const hpsm__timers *timers, size_t place) {
    const hpsm__outline *outline = timers->outline;
    for (;;) {
        place = hpsm__place(outline, hpsm_chart_state(outline->chart, place)->parent);
        if (place == outline->root)
            return place;
        for (size_t at = timers->first_timed[place]; at < timers->first_timed[place + 1]; at++)
            if (timers->rules[timers->timed[at]].is_timeout)
                return place;
    }
}

static void timer_rules_add(hpsm__timers *timers, size_t place, size_t last_inside) {
    const hpsm__outline *outline = timers->outline;
    size_t count = timers->first_timed[place];
    size_t enclosing = timer_rules_enclosing(timers, place);
    bool may_be_restarted = timer_rules_may_be_restarted(outline, place);
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++) {
        const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
        if (!hpsm__transition_is_timed(transition))
            continue;
        timers->timed[count++] = outline->transitions[at];
        timers->rules[outline->transitions[at]] = (hpsm__timer_rule){
            .place = place,
            .last_inside = last_inside,
            .enclosing = enclosing,
            .period =
                transition->after_fn ? HPSM__UNKNOWN_TIME : hpsm__period_of(transition->after),
            .is_timeout = transition->on == HPSM_NO_EVENT && !transition->polled,
            .once = transition->once,
            .keeps_its_start =
                transition->once || timer_rules_exits_source(outline->chart, transition),
            .may_be_restarted = may_be_restarted,
            .piles_up = transition->guard && timer_rules_repeats(outline->chart, transition->from)};
    }
    timers->first_timed[place + 1] = count;
}

bool hpsm__timers_init(hpsm__timers *timers) {
    const hpsm__outline *outline = timers->outline;
    timers->rules = HPSM__TAKE(timers->arena, hpsm__timer_rule, outline->transition_count);
    timers->timed = HPSM__TAKE(timers->arena, int32_t, outline->transition_count);
    timers->first_timed = HPSM__TAKE(timers->arena, size_t, outline->root + 1);
    timers->due = HPSM__TAKE(timers->arena, int32_t, outline->transition_count);
    timers->clocks = HPSM__TAKE(timers->arena, hpsm__clock_bound, outline->root + 1);
    timers->stamp = 1;
    timers->all = hpsm__arena_grow(timers->arena, NULL, 1, sizeof *timers->all);
    size_t *descendants = HPSM__TAKE(timers->arena, size_t, outline->root + 1);
    if (timers->arena->failed)
        return false;
    for (size_t place = outline->root; place-- > 0;)
        descendants[hpsm__place(outline, hpsm_chart_state(outline->chart, place)->parent)] +=
            descendants[place] + 1;
    for (size_t place = 0; place < outline->root; place++)
        timer_rules_add(timers, place, place + descendants[place]);
    return true;
}
