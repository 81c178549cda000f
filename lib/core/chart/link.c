#include "link.h"

enum { MULTIPLIERS = 16 };

/* Ids are the user's choice, and some choices crowd into a few cells under any one multiplier. So
 * a table is filled again with others, until few of its `count` keys lie away from their cell. */
static bool try_another(uint32_t *multiplier, unsigned *tries, size_t detours, size_t count) {
    if (detours <= count / 2 || ++*tries == MULTIPLIERS)
        return false;
    *multiplier *= 0x2C9277B5U;
    return true;
}

static void spread_state_ids(hpsm_chart *chart) {
    struct table *table = &chart->state_ids;
    unsigned tries = 0;
    size_t detours;
    do {
        detours = 0;
        memset(table->cells, 0, (table->mask + 1) * sizeof *table->cells);
        for (const struct state *state = chart->states + 1; state < chart->any; state++) {
            uint32_t id = (uint32_t)state->id;
            struct cell *cell = id_cell(table, state->id);
            *cell = (struct cell){id, state->index};
            detours += ((uint32_t)(cell - table->cells) - home_cell(table, id)) & table->mask;
        }
    } while (try_another(&table->multiplier, &tries, detours, chart->desc.state_count));
}

/* Each transition goes in front of those alike, so they are taken from the last described. */
static size_t fill_buckets(struct state *source) {
    size_t detours = 0;
    for (struct transition *each = source->transitions; each; each = each->next) {
        struct transition **link = bucket_link(source, each->on);
        each->next_alike = *link;
        each->next_in_bucket = *link ? (*link)->next_in_bucket : NULL;
        detours += !*link && source->buckets[bucket_of(source, each->on)];
        *link = each;
    }
    return detours;
}

static void index_transitions(struct compiler *c, struct state *source) {
    size_t count = 0;
    source->timed = c->links;
    c->links += source->timer_count;
    for (struct transition *each = source->transitions; each; each = each->next, count++)
        if (is_timed(each))
            source->timed[each->timer] = each;

    size_t size = 2;
    for (source->shift = 31; size < 2 * count; source->shift--)
        size *= 2;
    source->buckets = c->links;
    source->multiplier = FIRST_MULTIPLIER;
    c->links += size;
    unsigned tries = 0;
    do
        memset(source->buckets, 0, size * sizeof *source->buckets);
    while (try_another(&source->multiplier, &tries, fill_buckets(source), count));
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

static void link_state(struct compiler *c, struct state *state) {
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
            state->histories = parent->histories;
            parent->histories = state;
            /* Falling back on the parent's initial state would lead here again. */
            if (!initial && parent->desc->initial == desc->id)
                initial = hpsm__next_child(parent, NULL)->id;
        }
    }
    state->initial = link_list(c, initial, desc->also_initial);
    chart->has_regions |= state->kind == STATE_PARALLEL;
    chart->has_history |= state->kind == STATE_HISTORY;
    chart->has_defers |= desc->defer != NULL;
    chart->requires_payloads |= desc->payload.name != NULL;
}

/* Descendants come first, so an initial state knows its own leaf by now. */
static void find_fixed_leaves(hpsm_chart *chart) {
    for (size_t i = chart->desc.state_count + 1; i-- > 0;) {
        struct state *state = &chart->states[i];
        if (is_leaf(state))
            state->leaf = state;
        else if (state->kind == STATE_COMPOUND && !state->desc->on_initial)
            state->leaf = fixed_leaf(state, &chart->states[*state->initial]);
    }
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

static bool may_require_payload(const hpsm_chart *chart, const struct plan *plan) {
    for (const struct state *state = plan->leaf; state; state = state->parent) {
        if (state == plan->scope)
            return false;
        if (state->desc->payload.name)
            return true;
    }
    return chart->requires_payloads;
}

static void plan_transition(struct compiler *c, struct transition *transition) {
    hpsm_transition_desc *desc = &transition->desc;
    struct plan *plan = &transition->plan;
    desc->on = transition->on;
    desc->op = op_of(desc);
    transition->targets = link_list(c, desc->to, desc->also_to);
    transition->acts = desc->action || is_timed(transition);
    transition->needs_source =
        desc->from > 0 && (transition->acts || desc->guard || desc->op == HPSM_POP);
    plan->transition = transition;
    plan->op = (uint8_t)desc->op;
    plan->source = (slot_index)(transition->source->depth - 1); /* NO_SLOT for the root. */
    if (desc->to)
        plan->target = hpsm__state(c->chart, desc->to)->index;
    if (plan->op == HPSM_CHANGE) {
        plan->scope = domain_of(transition);
        plan->top = plan->scope->depth;
        plan->leaf = fixed_leaf(plan->scope, &c->chart->states[plan->target]);
        if (may_require_payload(c->chart, plan))
            transition->checks |= CHECK_PAYLOAD;
    } else if (plan->op) {
        transition->checks |= CHECK_STACK;
    }
    if (desc->polled)
        transition->checks |= CHECK_POLLED;
    if (desc->guard)
        transition->checks |= CHECK_GUARD;
    if (desc->from == HPSM_ANY_STATE)
        transition->checks |= CHECK_ANY_STATE;
}

static void add_to_source(hpsm_chart *chart, struct transition *transition) {
    struct state *source = &chart->states[transition->source->index];
    transition->next = source->transitions;
    source->transitions = transition;
    *id_cell(&chart->handled, transition->on) = (struct cell){(uint32_t)transition->on, 1};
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
    state->is_final_or_timed = state->kind == STATE_FINAL || state->timer_count > 0;
    /* A state in one region cannot tell what the others are in. */
    state->has_eventless |= state->region ? chart->has_eventless : parent->has_eventless;
}

void hpsm__link(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    size_t count = c->desc.state_count;
    spread_state_ids(chart);
    for (size_t i = 0; i <= count; i++)
        link_state(c, &chart->states[i]);
    find_fixed_leaves(chart);
    for (size_t i = 0; i < c->desc.transition_count; i++) {
        plan_transition(c, &chart->transitions[i]);
        add_to_source(chart, &chart->transitions[i]);
    }
    for (size_t i = 0; i <= count + 1; i++)
        index_transitions(c, &chart->states[i]);
    chart->has_any_state = chart->any->transitions != NULL;
    chart->states->has_eventless |= chart->any->has_eventless;
    for (size_t i = 1; i <= count; i++)
        inherit(chart, &chart->states[i]);
    chart->desc.initial = chart->states->desc->initial;
    chart->max_dt = MAX_SECONDS;
    if (c->desc.max_dt > 0 && c->desc.max_dt < MAX_SECONDS)
        chart->max_dt = c->desc.max_dt;
}
