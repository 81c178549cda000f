#include "link.h"

enum { MULTIPLIERS = 16 };

/* Each transition goes in front of those alike, so they are taken from the last described. Returns
 * how many events found their bucket in use. */
static OUT_OF_LINE size_t fill_buckets(struct state *source, size_t size, struct transition *last) {
    size_t detours = 0;
    memset(source->buckets, 0, size * sizeof *source->buckets);
    for (struct transition *each = last; each; each = each->next) {
        struct transition **bucket = &source->buckets[bucket_of(source, each->on)];
        struct transition **link = bucket;
        while (*link && (*link)->on != each->on)
            link = &(*link)->next_in_bucket;
        each->next_alike = *link;
        each->next_in_bucket = *link ? (*link)->next_in_bucket : NULL;
        detours += !*link && *bucket;
        *link = each;
    }
    return detours;
}

static void index_transitions(struct compiler *c, struct state *source) {
    struct transition *last = source->transitions;
    size_t count = 0;
    source->buckets = c->links + source->timer_count;
    for (struct transition *each = last; each; each = each->next, count++)
        if (is_timed(each))
            timed_of(source)[each->timer] = each;

    size_t size = 2;
    for (source->shift = 31; size < 2 * count; source->shift--)
        size *= 2;
    source->multiplier = GOLDEN_RATIO;
    c->links = source->buckets + size;
    /* Under any one multiplier, some choices of ids crowd into a few buckets. */
    for (int tries = 1; fill_buckets(source, size, last) > count / 2 && tries < MULTIPLIERS;
         tries++)
        source->multiplier *= GOLDEN_RATIO;
}

static const state_index *link_list(struct compiler *c, hpsm_id first, const hpsm_id *more) {
    const state_index *list = c->lists;
    if (first)
        *c->lists++ = hpsm__state(c->chart, first)->index;
    for (; more && *more; more++)
        *c->lists++ = hpsm__state(c->chart, *more)->index;
    *c->lists++ = 0;
    return list;
}

static OUT_OF_LINE void link_state(struct compiler *c, struct state *state) {
    hpsm_chart *chart = c->chart;
    hpsm_state_desc *desc = &chart->descs[state->desc - chart->descs];
    if (state->kind == STATE_COMPOUND && !desc->initial)
        desc->initial = hpsm__next_child(state, NULL)->id;
    hpsm_id initial = desc->initial;
    if (state->parent) {
        struct state *parent = &chart->states[state->parent->index];
        state->in_repeats = desc->repeats || parent->in_repeats;
        state->region = parent->kind == STATE_PARALLEL ? state : parent->region;
        if (state->kind == STATE_HISTORY) {
            state->history = parent->history;
            parent->history = state->index;
            /* Falling back on the parent's initial state would lead here again. */
            if (!initial && parent->desc->initial == desc->id)
                initial = hpsm__next_child(parent, NULL)->id;
        }
    }
    state->initial = link_list(c, initial, desc->also_initial);
    state->on_enter = desc->on_enter;
    state->on_exit = desc->on_exit;
    state->on_update = desc->on_update;
    chart->has_regions |= state->kind == STATE_PARALLEL;
    chart->has_history |= state->kind == STATE_HISTORY;
    chart->has_covered_updates |= desc->on_covered_update != NULL;
    chart->shows_stacks |= desc->overlay;
    chart->has_defers |= desc->defer != NULL;
    chart->requires_payloads |= desc->payload.name != NULL;
}

static bool is_domain(const struct state *state, const state_index *targets) {
    for (; *targets; targets++)
        if (*targets <= state->index || *targets >= state->end)
            return false;
    return state->kind == STATE_COMPOUND;
}

/* The transition domain of SCXML, with a history target standing for itself. */
static const struct state *domain_of(const struct transition *transition) {
    const struct state *domain = transition->source;
    if (domain->parent && !transition->desc.internal)
        domain = domain->parent;
    for (; !is_domain(domain, transition->targets); domain = domain->parent)
        HPSM_ASSERT(domain->parent); /* The root holds every target. */
    return domain;
}

static hpsm_op op_of(const hpsm_transition_desc *desc) {
    if (desc->op != 0 && desc->op != HPSM_CHANGE)
        return desc->op;
    if (!desc->to)
        return (hpsm_op)0;
    return desc->from == HPSM_ANY_STATE ? HPSM_RESET : HPSM_CHANGE;
}

static void plan_transition(struct compiler *c, struct transition *transition) {
    const hpsm_chart *chart = c->chart;
    hpsm_transition_desc *desc = &transition->desc;
    struct plan *plan = &transition->plan;
    unsigned checks = plan->checks;
    desc->on = transition->on;
    desc->op = op_of(desc);
    transition->targets = link_list(c, desc->to, desc->also_to);
    plan->transition = transition;
    plan->op = (uint8_t)desc->op;
    plan->target = *transition->targets;
    if (plan->op == HPSM_CHANGE) {
        plan->scope = domain_of(transition);
        checks |= chart->requires_payloads ? CHECK_PAYLOAD : 0;
    } else {
        checks |= plan->op ? CHECK_STACK : CHECK_NO_MOVE;
    }
    checks |= desc->polled ? CHECK_POLLED : 0;
    checks |= desc->guard ? CHECK_GUARD : 0;
    checks |= desc->action ? CHECK_ACTION : 0;
    checks |= desc->from == HPSM_ANY_STATE ? CHECK_ANY_STATE : 0;
    if (desc->from > 0 &&
        (plan->op == HPSM_POP || (checks & (CHECK_TIMER | CHECK_GUARD | CHECK_ACTION))))
        checks |= CHECK_SOURCE;
    plan->checks = (uint16_t)checks;
}

static void add_to_source(hpsm_chart *chart, struct transition *transition) {
    struct state *source = &chart->states[transition->source->index];
    transition->next = source->transitions;
    source->transitions = transition;
    *id_cell(&chart->handled, transition->on) = (struct cell){(uint32_t)transition->on, 1};
    chart->shows_stacks |= covers(transition->plan.op);
    chart->has_wildcards |= transition->on == HPSM_ANY_EVENT;
    source->has_patterns |= transition->on == HPSM_ANY_EVENT;
    source->has_patterns |= transition->on > 0 && chart->has_families;
    if (transition->on == HPSM_NO_EVENT) {
        chart->has_eventless = source->has_eventless = true;
        source->has_untimed_eventless |= !is_timed(transition);
    }
    if (is_timed(transition)) {
        transition->timer = source->timer_count++;
        chart->has_timers = true;
    }
}

static void inherit(const hpsm_chart *chart, struct state *state) {
    const struct state *parent = state->parent;
    state->handler = parent->transitions || parent->desc->defer ? parent : parent->handler;
    /* A state in one region cannot tell what the others are in. */
    state->has_eventless |= state->region ? chart->has_eventless : parent->has_eventless;
}

void hpsm__link(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    struct state *root = chart->states;
    for (struct state *state = root; state < chart->any; state++)
        link_state(c, state);
    for (size_t i = 0; i < c->desc.transition_count; i++) {
        plan_transition(c, &chart->transitions[i]);
        add_to_source(chart, &chart->transitions[i]);
    }
    chart->has_any_state = chart->any->transitions != NULL;
    root->has_untimed_eventless |= chart->any->has_eventless;
    root->has_eventless |= chart->any->has_eventless;
    for (struct state *state = root + 1; state < chart->any; state++)
        inherit(chart, state);
    for (struct state *state = root; state <= chart->any; state++)
        index_transitions(c, state);
    chart->desc.initial = root->desc->initial;
    chart->max_dt = MAX_SECONDS;
    if (c->desc.max_dt > 0 && c->desc.max_dt < MAX_SECONDS)
        chart->max_dt = c->desc.max_dt;
}
