#include "classify.h"

#include "layout.h"

static const struct transition *first_eventless_from(const struct state *state) {
    while (state && !first_on(state, HPSM_NO_EVENT))
        state = state->handler;
    return state ? first_on(state, HPSM_NO_EVENT) : NULL;
}

static void classify_state(hpsm_chart *chart, struct state *state) {
    const hpsm_state_desc *desc = state->desc;
    const struct state *parent = state->parent;
    bool plain = parent ? parent->is_plain : !chart->has_any_state && !chart->has_defers;
    state->is_plain = plain && !state->region && !state->has_patterns;
    state->waits_alone = state->timer_count <= 1 && !state->block_moves && !state->region &&
                         (!parent || (parent->waits_alone && !parent->timer_count &&
                                      !parent->has_untimed_eventless));
    if (is_leaf(state))
        state->first_eventless =
            first_eventless_from(state->region || chart->any->has_eventless ? NULL : state);
    state->has_extras =
        desc->data.size || state->timer_count || state->in_repeats || state->kind == STATE_FINAL;
    if (desc->on_update && state->depth < chart->update_depth)
        chart->update_depth = state->depth;
}

static void classify_transition(const hpsm_chart *chart, struct transition *transition) {
    struct plan *plan = &transition->plan;
    transition->source_slot = (uint32_t)offsetof(hpsm_machine, slots[0]) +
                              (transition->source->depth - 1U) * (uint32_t)sizeof(struct slot);
    if (plan->op == HPSM_CHANGE)
        plan->leaf = fixed_leaf(plan->scope, &chart->states[plan->target]);
    bool extras = plan->op || chart->has_eventless;
    if (plan->leaf) {
        extras = chart->has_history || plan->leaf->has_eventless;
        plan->checks &= (uint16_t)~CHECK_PAYLOAD;
    }
    for (const struct state *state = plan->leaf; state && state != plan->scope;
         state = state->parent) {
        extras |= state->has_extras;
        plan->checks |= state->desc->payload.name ? CHECK_PAYLOAD : 0;
    }
    plan->checks |= extras ? CHECK_EXTRAS : 0;
}

void hpsm__classify(hpsm_chart *chart) {
    size_t count = chart->desc.state_count;
    chart->minds_time = chart->has_timers || chart->has_eventless || chart->has_covered_updates;
    chart->update_depth = chart->has_covered_updates ? 0 : UINT16_MAX;
    for (size_t i = 0; i <= count; i++)
        classify_state(chart, &chart->states[i]);
    /* Descendants come first, so an initial state knows its own leaf by now. */
    for (size_t i = count + 1; i-- > 0;) {
        struct state *state = &chart->states[i];
        if (is_leaf(state))
            state->leaf = state;
        else if (state->kind == STATE_COMPOUND && !state->desc->on_initial)
            state->leaf = fixed_leaf(state, &chart->states[*state->initial]);
    }
    for (size_t i = 0; i < chart->desc.transition_count; i++)
        classify_transition(chart, &chart->transitions[i]);
}
