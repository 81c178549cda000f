#include "bystanders.h"

#include "../words.h"

/* Whether some event, or the lack of one, matches both patterns. */
static bool bystanders_overlap(const hpsm_chart *chart, hpsm_id a, hpsm_id b) {
    if (a == b || a == HPSM_NO_EVENT || b == HPSM_NO_EVENT)
        return a == b;
    return a == HPSM_ANY_EVENT || b == HPSM_ANY_EVENT || hpsm_chart_matches(chart, a, b) ||
           hpsm_chart_matches(chart, b, a);
}

static bool bystanders_any_takes(const hpsm__outline *outline, size_t first, size_t end,
                                 hpsm_id pattern) {
    for (size_t at = first; at < end; at++)
        if (bystanders_overlap(outline->chart, pattern, hpsm__outline_transition(outline, at)->on))
            return true;
    return false;
}

bool hpsm__hides_another(const hpsm__outline *outline, size_t at) {
    hpsm_id pattern = hpsm__outline_transition(outline, at)->on;
    size_t place = hpsm__place(outline, hpsm__outline_transition(outline, at)->from);
    if (place == outline->any)
        return bystanders_any_takes(outline, 0, outline->first_transition[place], pattern) ||
               bystanders_any_takes(outline, at + 1, outline->transition_count, pattern);
    for (size_t first = at + 1;; first = outline->first_transition[place]) {
        if (bystanders_any_takes(outline, first, outline->first_transition[place + 1], pattern))
            return true;
        if (place == outline->root)
            return false;
        place = hpsm__place(outline, hpsm_chart_state(outline->chart, place)->parent);
    }
}

/* Every pattern that a state defers, with a 0 after them. */
static const hpsm_id *bystanders_deferred(const hpsm__outline *outline, hpsm__arena *arena) {
    size_t count = 0;
    for (size_t place = 0; place < outline->root; place++)
        for (const hpsm_id *id = hpsm_chart_state(outline->chart, place)->defer; id && *id; id++)
            count++;
    hpsm_id *deferred = HPSM__TAKE(arena, hpsm_id, count + 1);
    for (size_t place = 0; deferred && place < outline->root; place++)
        for (const hpsm_id *id = hpsm_chart_state(outline->chart, place)->defer; id && *id; id++)
            deferred[--count] = *id;
    return deferred;
}

static bool bystanders_is_one(const hpsm__outline *outline, size_t at, const hpsm_id *deferred) {
    const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
    /* An eventless one that is not polled would loop. */
    if (!transition->guard || transition->op || hpsm__transition_is_timed(transition) ||
        (transition->on == HPSM_NO_EVENT && !transition->polled))
        return false;
    for (; *deferred; deferred++)
        if (bystanders_overlap(outline->chart, transition->on, *deferred))
            return false;
    return !hpsm__hides_another(outline, at);
}

bool *hpsm__find_bystanders(const hpsm__outline *outline, hpsm__arena *arena) {
    const hpsm_id *deferred = bystanders_deferred(outline, arena);
    bool *bystanders = HPSM__TAKE(arena, bool, outline->transition_count);
    for (size_t at = 0; bystanders && at < outline->transition_count; at++)
        bystanders[outline->transitions[at]] = bystanders_is_one(outline, at, deferred);
    return bystanders;
}
