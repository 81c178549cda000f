/* Turns a blueprint, whose ids count from 1, into the charts of a trial. */
#include "trial.h"

#include <stdio.h>
#include <string.h>

static bool is_history(const hpsm_state_desc *state) {
    return state->kind == HPSM_HISTORY || state->kind == HPSM_DEEP_HISTORY;
}

/* Until a variant is renumbered, state i has the id i + 1. */
static hpsm_state_desc *any_source(trial *in, variant *chart) {
    hpsm_state_desc *state = &chart->states[roll(&in->dice, (int)chart->desc.state_count)];
    while (is_history(state) || state->kind == HPSM_FINAL)
        state--;
    return state;
}

static hpsm_transition_desc *add_transition(trial *in, variant *chart, hpsm_id from, hpsm_id on) {
    hpsm_transition_desc *added = &chart->transitions[chart->desc.transition_count++];
    *added = (hpsm_transition_desc){.from = from, .on = on};
    if (!one_in(&in->dice, 4))
        added->to = any_source(in, chart)->id;
    return added;
}

static hpsm_state_desc *add_state(trial *in, variant *chart, hpsm_id parent) {
    hpsm_state_desc *added = &chart->states[chart->desc.state_count++];
    *added = (hpsm_state_desc){.id = (hpsm_id)chart->desc.state_count, .parent = parent};
    attach_to_state(in, added);
    return added;
}

static hpsm_id child_toward(const variant *chart, hpsm_id parent, hpsm_id state) {
    while (state && chart->states[state - 1].parent != parent)
        state = chart->states[state - 1].parent;
    return state;
}

/* A state in another region than `state`, of a parallel state inside `within`; or 0. */
static hpsm_id find_companion(const variant *chart, hpsm_id within, hpsm_id state) {
    for (hpsm_id at = chart->states[state - 1].parent; at && at != within;
         at = chart->states[at - 1].parent) {
        if (chart->states[at - 1].kind != HPSM_PARALLEL)
            continue;
        for (hpsm_id other = (hpsm_id)chart->desc.state_count; other > at; other--) {
            hpsm_id region = child_toward(chart, at, other);
            if (region && region != child_toward(chart, at, state) &&
                !is_history(&chart->states[other - 1]))
                return other;
        }
    }
    return 0;
}

static void copy_states(trial *in, variant *chart, const blueprint *plan) {
    for (size_t i = 0; i < plan->desc.state_count; i++)
        chart->states[i] = plan->states[i];
    for (size_t i = 0; i < plan->desc.state_count; i++) {
        hpsm_state_desc *state = &chart->states[i];
        if (state->data.name)
            state->data = any_data_type(in);
        if (state->defer) {
            chart->defers[i][0] = state->defer[0];
            chart->defers[i][1] = one_in(&in->dice, 3) ? 1 + roll(&in->dice, EVENTS) : 0;
        }
        if (state->initial && !is_history(state) && !is_history(&chart->states[state->initial - 1]))
            chart->also_initial[i][0] = find_companion(chart, state->id, state->initial);
        attach_to_state(in, state);
    }
}

static void copy_transitions(trial *in, variant *chart, const blueprint *plan) {
    for (size_t i = 0; i < plan->desc.transition_count; i++) {
        hpsm_transition_desc *transition = &chart->transitions[i];
        *transition = plan->transitions[i];
        chart->also_to[i][0] = transition->also_to ? transition->also_to[0] : 0;
        if (transition->after > 0)
            transition->after = any_seconds(in);
    }
    /* More for one state to choose among, and any-state transitions in a chart with no stacks. */
    for (int left = roll(&in->dice, 5); left > 0; left--) {
        hpsm_id from = chart->transitions[roll(&in->dice, (int)plan->desc.transition_count)].from;
        if (one_in(&in->dice, 12))
            from = HPSM_ANY_STATE;
        add_transition(in, chart, from, 1 + roll(&in->dice, EVENTS));
    }
    /* More events than a word has bits. */
    if (one_in(&in->dice, 10)) {
        for (hpsm_id event = EVENTS + 1; event <= VARIANT_EVENTS; event++)
            add_transition(in, chart, any_source(in, chart)->id, event);
        chart->desc.event_count = VARIANT_EVENTS;
    }
    for (size_t i = 0; i < chart->desc.transition_count; i++)
        attach_to_transition(in, &chart->transitions[i]);
}

static void name_events(trial *in, variant *chart) {
    if (one_in(&in->dice, 3))
        chart->desc.event_count = (size_t)roll(&in->dice, EVENTS);
    int family_rarity = one_in(&in->dice, 3) ? 3 : 0;
    for (int i = 0; i < (int)chart->desc.event_count; i++) {
        chart->events[i].id = i + 1;
        if (happens(in, family_rarity))
            chart->events[i].family = roll(&in->dice, (i < EVENTS ? i : EVENTS) + 1);
    }
}

/* 0, which asks for the default, or else from 1 to `most`. */
static uint32_t any_limit(trial *in, int most) {
    return one_in(&in->dice, 2) ? 0 : 1 + (uint32_t)roll(&in->dice, most);
}

static void pick_limits(trial *in, hpsm_limits *limits) {
    limits->lean = in->habits.features & LEAN;
    limits->repeats = any_limit(in, 4);
    limits->deferred = any_limit(in, 8);
    limits->delayed = any_limit(in, 8);
    limits->payload_bytes = in->habits.crowded ? any_limit(in, 300) : 0;
    limits->steps = 1 + (uint32_t)roll(&in->dice, one_in(&in->dice, 4) ? 6 : 90);
    if (one_in(&in->dice, 400))
        limits->steps = 0;
}

static void edit_states(trial *in, variant *chart) {
    size_t count = chart->desc.state_count;
    for (size_t i = 0; i < count && chart->desc.state_count + 2 <= VARIANT_STATES; i++) {
        const hpsm_state_desc *state = &chart->states[i];
        if (is_history(state) || state->kind == HPSM_FINAL ||
            !one_in(&in->dice, state->kind == HPSM_PARALLEL ? 2 : 10))
            continue;
        hpsm_id gained = add_state(in, chart, state->id)->id;
        if (one_in(&in->dice, 2))
            add_state(in, chart, gained)->kind = one_in(&in->dice, 3) ? HPSM_FINAL : 0;
    }
}

/* Edits after which some snapshots no longer fit. */
static void spoil_states(trial *in, variant *chart) {
    for (size_t i = 0; i < chart->desc.state_count; i++) {
        hpsm_state_desc *state = &chart->states[i];
        if (!one_in(&in->dice, 4))
            continue;
        state->repeats = false;
        if (state->data.name)
            state->data = any_data_type(in);
        if (is_history(state))
            state->kind = state->kind == HPSM_HISTORY ? HPSM_DEEP_HISTORY : HPSM_HISTORY;
        if (state->kind == HPSM_FINAL)
            state->kind = 0;
    }
}

static void edit_timers(trial *in, variant *chart) {
    for (size_t i = 0; i < chart->desc.transition_count; i++) {
        hpsm_transition_desc *transition = &chart->transitions[i];
        if (transition->after > 0 && one_in(&in->dice, 4))
            transition->after = any_seconds(in);
        if (transition->after > 0 && one_in(&in->dice, 10)) {
            transition->after = 0;
            transition->once = false;
            transition->on = 1;
        }
    }
    for (int left = roll(&in->dice, 5); left > 0; left--) {
        hpsm_transition_desc *timer =
            add_transition(in, chart, any_source(in, chart)->id, HPSM_NO_EVENT);
        timer->after = any_seconds(in);
        timer->once = one_in(&in->dice, 3);
        attach_to_transition(in, timer);
    }
}

/* The id of number n is first + n * stride. Strides that are powers of two collide in masks. */
typedef struct numbering {
    hpsm_id first, stride;
} numbering;

static numbering any_numbering(trial *in) {
    static const numbering choices[] = {{0, 1},     {0, 1},          {0, 1},           {-7, 8},
                                        {-31, 32},  {0, 64},         {1000, 1},        {3, 256},
                                        {5, 65536}, {0, 1 << 24},    {200, -1},        {17, 10007},
                                        {60, 1},    {INT32_MAX, -1}, {12345, 19999999}};
    return choices[roll(&in->dice, HPSM_COUNT(choices))];
}

static void renumber(hpsm_id *id, numbering by) {
    if (*id > 0)
        *id = by.first + *id * by.stride;
}

static void renumber_states(variant *chart, numbering states, numbering events, bool named) {
    for (size_t i = 0; i < chart->desc.state_count; i++) {
        hpsm_state_desc *state = &chart->states[i];
        snprintf(chart->state_names[i], NAME_BYTES, "s%d", (int)state->id);
        state->name = named ? chart->state_names[i] : NULL;
        state->defer = chart->defers[i][0] ? chart->defers[i] : NULL;
        state->also_initial = chart->also_initial[i][0] ? chart->also_initial[i] : NULL;
        renumber(&state->id, states);
        renumber(&state->parent, states);
        renumber(&state->initial, states);
        renumber(&chart->also_initial[i][0], states);
        renumber(&state->done_event, events);
        renumber(&chart->defers[i][0], events);
        renumber(&chart->defers[i][1], events);
    }
}

/* Gives the final ids and names, and points the description at this variant's own arrays. */
static void finish(variant *chart, numbering states, numbering events, bool named) {
    chart->desc.states = chart->states;
    chart->desc.transitions = chart->transitions;
    chart->desc.events = chart->events;
    renumber(&chart->desc.initial, states);
    renumber_states(chart, states, events, named);
    for (size_t i = 0; i < chart->desc.transition_count; i++) {
        hpsm_transition_desc *transition = &chart->transitions[i];
        transition->also_to = chart->also_to[i][0] ? chart->also_to[i] : NULL;
        renumber(&transition->from, states);
        renumber(&transition->to, states);
        renumber(&chart->also_to[i][0], states);
        renumber(&transition->on, events);
    }
    for (int i = 0; i < VARIANT_EVENTS; i++) {
        chart->event_ids[i] = i + 1;
        renumber(&chart->event_ids[i], events);
    }
    for (int i = 0; i < (int)chart->desc.event_count; i++) {
        snprintf(chart->event_names[i], NAME_BYTES, "e%d", i + 1);
        chart->events[i].name = named ? chart->event_names[i] : NULL;
        chart->events[i].id = chart->event_ids[i];
        renumber(&chart->events[i].family, events);
    }
}

/* Reorders siblings, regions and timers, and describes some children before their parents. */
static void shuffle(trial *in, variant *chart) {
    for (int i = (int)chart->desc.state_count - 1; i > 0; i--) {
        hpsm_state_desc *other = &chart->states[roll(&in->dice, i + 1)];
        hpsm_state_desc state = chart->states[i];
        chart->states[i] = *other;
        *other = state;
    }
    for (int i = (int)chart->desc.transition_count - 1; i > 0; i--) {
        hpsm_transition_desc *other = &chart->transitions[roll(&in->dice, i + 1)];
        hpsm_transition_desc transition = chart->transitions[i];
        chart->transitions[i] = *other;
        *other = transition;
    }
}

static void ignore_error(const hpsm_error *error, void *user) {
    (void)error, (void)user;
}

static void draw_original(trial *in, variant *chart) {
    blueprint plan;
    draw_chart(&plan, &in->dice, in->habits.features, required_type());
    chart->desc = (hpsm_chart_desc){.state_count = plan.desc.state_count,
                                    .transition_count = plan.desc.transition_count,
                                    .event_count = EVENTS,
                                    .on_drop = on_drop,
                                    .user = in};
    copy_states(in, chart, &plan);
    copy_transitions(in, chart, &plan);
    name_events(in, chart);
    pick_limits(in, &chart->desc.limits);
    if (one_in(&in->dice, 4))
        chart->desc.initial = any_source(in, chart)->id;
    if (one_in(&in->dice, 6))
        chart->desc.max_dt = any_seconds(in);
    /* Where the release may drop what the tree takes, on_drop has to show it. */
    if (!in->habits.crowded && !(in->habits.features & FINALS) && one_in(&in->dice, 2))
        chart->desc.on_drop = NULL;
    /* Only the tree would say a chart's mistakes on standard error. */
    chart->desc.on_error = ignore_error;
}

void draw_variants(trial *in) {
    draw_original(in, &in->original);
    in->edited = in->original;
    edit_timers(in, &in->edited);
    edit_states(in, &in->edited);
    if (one_in(&in->dice, 5))
        spoil_states(in, &in->edited);
    if (one_in(&in->dice, 4))
        pick_limits(in, &in->edited.desc.limits);

    bool named = !one_in(&in->dice, 4);
    numbering states = any_numbering(in);
    numbering events = any_numbering(in);
    finish(&in->original, states, events, named);
    finish(&in->edited, named ? any_numbering(in) : states, events, named);
    if (one_in(&in->dice, 6))
        shuffle(in, &in->original);
    if (one_in(&in->dice, 2))
        shuffle(in, &in->edited);
}

static bool is_timer_of(const variant *chart, const hpsm_transition_desc *transition,
                        const char *state) {
    return (transition->after > 0 || transition->after_fn) &&
           strcmp(hpsm_state_name(chart->chart, transition->from), state) == 0;
}

static int count_alike(const variant *chart, const char *state, hpsm_id on, const char *target) {
    int count = 0;
    for (size_t i = 0; i < chart->desc.transition_count; i++) {
        const hpsm_transition_desc *each = &chart->transitions[i];
        count += is_timer_of(chart, each, state) && (each->on ? each->on : HPSM_NO_EVENT) == on &&
                 strcmp(hpsm_state_name(chart->chart, each->to), target) == 0;
    }
    return count;
}

enum { SOME_ALIKE = 1, SOME_MISSING = 2 };

/* What becomes of a state's timers in the other chart. */
static unsigned compare_timers(const variant *chart, const variant *other, const char *state) {
    unsigned found = 0;
    for (size_t i = 0; i < chart->desc.transition_count; i++) {
        const hpsm_transition_desc *each = &chart->transitions[i];
        if (!is_timer_of(chart, each, state))
            continue;
        int alike = count_alike(other, state, each->on ? each->on : HPSM_NO_EVENT,
                                hpsm_state_name(chart->chart, each->to));
        found |= alike > 1 ? SOME_ALIKE : 0;
        found |= alike == 0 ? SOME_MISSING : 0;
    }
    return found;
}

bool has_doubtful_timers(const player *subject) {
    const trial *in = subject->trial;
    hpsm_activation each;
    for (size_t i = 0; hpsm_machine_activation(subject->machine, i, &each); i++) {
        const char *state = hpsm_state_name(subject->variant->chart, each.state);
        unsigned forth = compare_timers(&in->original, &in->edited, state);
        unsigned back = compare_timers(&in->edited, &in->original, state);
        if (((forth | back) & SOME_ALIKE) || (forth & back & SOME_MISSING))
            return true;
    }
    return false;
}

static void put_number(const char *name, int value) {
    if (value)
        put(" %s %d", name, value);
}

static void put_flag(const char *name, bool set) {
    if (set)
        put(" %s", name);
}

static void print_state(const hpsm_state_desc *state) {
    static const char *const kinds[] = {"state", "parallel", "final", "history", "deep history"};
    put("# %s %d '%s':", kinds[state->kind], (int)state->id, state->name);
    put_number("parent", state->parent);
    put_number("initial", state->initial);
    put_number("and", state->also_initial ? state->also_initial[0] : 0);
    for (const hpsm_id *event = state->defer; event && *event; event++)
        put_number("defers", *event);
    put_number("done", state->done_event);
    put_number("data", (int)state->data.size);
    put_flag("payload", state->payload.name);
    put_flag("overlay", state->overlay);
    put_flag("repeats", state->repeats);
    put_flag("enter", state->on_enter);
    put_flag("exit", state->on_exit);
    put_flag("pause", state->on_pause);
    put_flag("resume", state->on_resume);
    put_flag("update", state->on_update);
    put_flag("fixed_update", state->on_fixed_update);
    put_flag("draw", state->on_draw);
    put_flag("on_initial", state->on_initial);
    put_flag("restore", state->on_restore);
    end_line();
}

static void print_transition(int index, const hpsm_transition_desc *transition) {
    static const char *const ops[] = {"", " change", " push", " pop", " reset", " pop"};
    put("# transition %d: from %d on %d%s", index, (int)transition->from, (int)transition->on,
        ops[transition->op]);
    put_number("to", transition->to);
    put_number("and", transition->also_to ? transition->also_to[0] : 0);
    if (transition->after > 0)
        put(" after %g", transition->after);
    put_flag("after_fn", transition->after_fn);
    put_flag("once", transition->once);
    put_flag("polled", transition->polled);
    put_flag("internal", transition->internal);
    put_flag("guard", transition->guard);
    put_flag("action", transition->action);
    end_line();
}

void print_variant(const variant *shown) {
    const hpsm_chart_desc *desc = &shown->desc;
    const hpsm_limits *limits = &desc->limits;
    put("# initial %d max_dt %g on_drop %d lean %d repeats %u deferred %u delayed %u",
        (int)desc->initial, desc->max_dt, desc->on_drop != NULL, limits->lean,
        (unsigned)limits->repeats, (unsigned)limits->deferred, (unsigned)limits->delayed);
    put(" payload_bytes %u steps %u", (unsigned)limits->payload_bytes, (unsigned)limits->steps);
    end_line();
    for (size_t i = 0; i < desc->state_count; i++)
        print_state(&desc->states[i]);
    for (size_t i = 0; i < desc->transition_count; i++)
        print_transition((int)i, &desc->transitions[i]);
    for (size_t i = 0; i < desc->event_count; i++) {
        put("# event %d '%s'", (int)desc->events[i].id, desc->events[i].name);
        put_number("family", desc->events[i].family);
        end_line();
    }
}
