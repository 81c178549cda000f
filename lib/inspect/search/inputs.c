#include "inputs.h"

#include <stdlib.h>

static int inputs_compare(const void *left, const void *right) {
    const hpsm__input *a = left;
    const hpsm__input *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return (a->value > b->value) - (a->value < b->value);
}

static void inputs_add(hpsm__inputs *inputs, hpsm__input_set *set, hpsm__input_kind kind,
                       int32_t value) {
    set->items = hpsm__arena_grow(inputs->arena, set->items, set->count + 1, sizeof *set->items);
    if (!inputs->arena->failed)
        set->items[set->count++] = (hpsm__input){kind, value};
}

static void inputs_add_event(hpsm__inputs *inputs, hpsm__input_set *set, hpsm_id event) {
    if (event > 0)
        inputs_add(inputs, set, HPSM__BY_EVENT, event);
}

/* Sorts a set and removes what it holds twice. */
static void inputs_tidy(hpsm__input_set *set) {
    if (set->count < 2)
        return;
    qsort(set->items, set->count, sizeof *set->items, inputs_compare);
    size_t kept = 1;
    for (size_t i = 1; i < set->count; i++)
        if (inputs_compare(&set->items[i], &set->items[kept - 1]) != 0)
            set->items[kept++] = set->items[i];
    set->count = kept;
}

static bool inputs_has(const hpsm__input_set *set, hpsm_id event) {
    hpsm__input wanted = {HPSM__BY_EVENT, event};
    return set->count > 0 &&
           bsearch(&wanted, set->items, set->count, sizeof wanted, inputs_compare) != NULL;
}

/* The events that only the machine raises: done events, and families of nothing else. */
static hpsm__input_set inputs_inner_events(hpsm__inputs *inputs) {
    const hpsm_chart *chart = inputs->outline->chart;
    hpsm__input_set done = {0};
    hpsm__input_set families = {0};
    hpsm__input_set mixed = {0};
    for (size_t place = 0; place < inputs->outline->root; place++)
        inputs_add_event(inputs, &done, hpsm_chart_state(chart, place)->done_event);
    inputs_tidy(&done);
    const hpsm_event_desc *event = NULL;
    for (size_t i = 0; (event = hpsm_chart_event(chart, i)) != NULL; i++)
        inputs_add_event(inputs, inputs_has(&done, event->id) ? &families : &mixed, event->family);
    inputs_tidy(&mixed);
    for (size_t i = 0; i < families.count; i++)
        if (!inputs_has(&mixed, families.items[i].value))
            inputs_add_event(inputs, &done, families.items[i].value);
    inputs_tidy(&done);
    return done;
}

static void inputs_gather_patterns(hpsm__inputs *inputs) {
    const hpsm__outline *outline = inputs->outline;
    for (size_t at = 0; at < outline->transition_count; at++) {
        hpsm_id pattern = hpsm__outline_transition(outline, at)->on;
        inputs->takes_any |= pattern == HPSM_ANY_EVENT;
        inputs_add_event(inputs, &inputs->arriving, pattern);
    }
    for (size_t place = 0; place < outline->root; place++)
        for (const hpsm_id *id = hpsm_chart_state(outline->chart, place)->defer; id && *id; id++)
            inputs_add_event(inputs, &inputs->arriving, *id);
    inputs_tidy(&inputs->arriving);
}

bool hpsm__inputs_init(hpsm__inputs *inputs) {
    const hpsm_chart *chart = inputs->outline->chart;
    hpsm__input_set *arriving = &inputs->arriving;
    inputs->inner = inputs_inner_events(inputs);
    inputs_gather_patterns(inputs);
    inputs->other = INT32_MAX;
    while (inputs_has(arriving, inputs->other) || hpsm__given_event_name(chart, inputs->other))
        inputs->other--;
    size_t kept = 0;
    for (size_t i = 0; i < arriving->count; i++)
        if (!inputs_has(&inputs->inner, arriving->items[i].value))
            arriving->items[kept++] = arriving->items[i];
    arriving->count = kept;
    inputs_add_event(inputs, arriving, inputs->other);
    inputs_tidy(arriving);
    inputs->arrives = HPSM__TAKE(inputs->arena, bool, inputs->outline->transition_count);
    for (size_t transition = 0; inputs->arrives && transition < inputs->outline->transition_count;
         transition++)
        inputs->arrives[transition] =
            inputs_has(arriving, hpsm_chart_transition(chart, transition)->on);
    return !inputs->arena->failed;
}

static void inputs_of_transitions(hpsm__inputs *inputs, size_t place) {
    const hpsm__outline *outline = inputs->outline;
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++) {
        const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
        if (inputs->arrives[outline->transitions[at]])
            inputs_add_event(inputs, &inputs->now, transition->on);
        else if (transition->on == HPSM_ANY_EVENT)
            inputs_add_event(inputs, &inputs->now, inputs->other);
        else if (transition->polled)
            inputs->polls = true;
        else if (transition->on == HPSM_NO_EVENT && !hpsm__transition_is_timed(transition))
            inputs->settles = true;
    }
}

/* A deferred event meets other transitions later, so each member of a deferred family counts. */
static void inputs_of_deferrals(hpsm__inputs *inputs, size_t place) {
    const hpsm_chart *chart = inputs->outline->chart;
    const hpsm__input_set *arriving = &inputs->arriving;
    for (const hpsm_id *id = hpsm_chart_state(chart, place)->defer; id && *id; id++)
        for (size_t i = 0; i < arriving->count; i++)
            if (hpsm_chart_matches(chart, *id, arriving->items[i].value))
                inputs_add_event(inputs, &inputs->now, arriving->items[i].value);
}

/* Whether only overlays lie over the activation at `index`, and over each state that holds it. */
static bool inputs_is_drawn(const hpsm_machine *machine, size_t index) {
    hpsm_activation later;
    hpsm_machine_activation(machine, index, &later);
    for (uint32_t depth = later.depth; hpsm_machine_activation(machine, ++index, &later);) {
        if (later.depth > depth)
            continue;
        if (later.pushed && !hpsm__state_desc(hpsm_machine_chart(machine), later.state)->overlay)
            return false;
        depth = later.depth;
    }
    return true;
}

/* A state's hooks can ask for a move while it is active, or while it gets covered updates. */
static bool inputs_can_ask(const hpsm__inputs *inputs, const hpsm_machine *machine, hpsm_id from) {
    if (!from || hpsm_machine_is_in(machine, from))
        return true;
    const hpsm_state_desc *state = hpsm__state_desc(inputs->outline->chart, from);
    if (!state || !state->on_covered_update)
        return false;
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.state == from && inputs_is_drawn(machine, i))
            return true;
    return false;
}

typedef bool inputs_test(const hpsm__inputs *inputs, const hpsm_transition_desc *transition,
                         hpsm_id event);

static bool inputs_place_has(const hpsm__inputs *inputs, size_t place, inputs_test *test,
                             hpsm_id event) {
    const hpsm__outline *outline = inputs->outline;
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++)
        if (test(inputs, hpsm__outline_transition(outline, at), event))
            return true;
    return false;
}

/* Whether any transition that the machine would try passes the test. */
static bool inputs_any_active(const hpsm__inputs *inputs, const hpsm_machine *machine,
                              inputs_test *test, hpsm_id event) {
    const hpsm__outline *outline = inputs->outline;
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (!activation.suspended &&
            inputs_place_has(inputs, hpsm__place(outline, activation.state), test, event))
            return true;
    return inputs_place_has(inputs, outline->any, test, event) ||
           inputs_place_has(inputs, outline->root, test, event);
}

static bool inputs_takes(const hpsm__inputs *inputs, const hpsm_transition_desc *transition,
                         hpsm_id event) {
    return hpsm_chart_matches(inputs->outline->chart, transition->on, event);
}

static bool inputs_is_polled(const hpsm__inputs *inputs, const hpsm_transition_desc *transition,
                             hpsm_id event) {
    (void)inputs, (void)event;
    return transition->polled;
}

/* A guard that is run may look at the machine, and so be out of the user's hands. */
static bool inputs_polls_regardless(const hpsm__inputs *inputs,
                                    const hpsm_transition_desc *transition, hpsm_id event) {
    (void)event;
    return transition->polled && (!transition->guard || inputs->desc->run_hooks);
}

static bool inputs_defers(const hpsm_chart *chart, const hpsm_machine *machine, hpsm_id event) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        for (const hpsm_id *id = hpsm__state_desc(chart, activation.state)->defer; id && *id; id++)
            if (hpsm_chart_matches(chart, *id, event))
                return true;
    return false;
}

static bool inputs_heeds_delayed(const hpsm__inputs *inputs, const hpsm_machine *machine,
                                 hpsm__delayed_kind kind) {
    hpsm_activation holder;
    if (kind.holder)
        return hpsm_machine_find(machine, kind.holder, &holder);
    return inputs_any_active(inputs, machine, inputs_takes, kind.event) ||
           inputs_defers(inputs->outline->chart, machine, kind.event);
}

bool hpsm__only_time_sends(const hpsm__inputs *inputs, hpsm__delayed_kind kind) {
    /* The clocks stop for it, which tries the eventless transitions before it is offered. Any event
     * that is ignored does the same, if there is one. */
    return inputs->takes_any || kind.holder || inputs_has(&inputs->inner, kind.event);
}

bool hpsm__heeds_delayed(const hpsm__inputs *inputs, const hpsm_machine *machine) {
    for (size_t i = 0; i < inputs->lessons->delayed_count; i++)
        if (inputs_heeds_delayed(inputs, machine, inputs->lessons->delayed[i]))
            return true;
    return false;
}

bool hpsm__has_polled(const hpsm__inputs *inputs, const hpsm_machine *machine) {
    return inputs_any_active(inputs, machine, inputs_is_polled, 0);
}

bool hpsm__may_cut_wait_short(const hpsm__inputs *inputs, const hpsm_machine *machine) {
    bool splits_waits = hpsm_chart_describe(inputs->outline->chart)->max_dt > 0;
    return hpsm__heeds_delayed(inputs, machine) ||
           (splits_waits && inputs_any_active(inputs, machine, inputs_polls_regardless, 0));
}

static void inputs_of_time(hpsm__inputs *inputs, const hpsm_machine *machine,
                           const hpsm__timers *timers, bool mid_update) {
    for (const hpsm__timer *timer = timers->all; timer < timers->all + timers->count; timer++) {
        bool is_timeout = timers->rules[timer->transition].is_timeout;
        if (hpsm__is_running(timer) && (is_timeout || !mid_update))
            inputs_add(inputs, &inputs->now, HPSM__BY_WAIT,
                       is_timeout ? HPSM__NEXT_TIMEOUT : timer->transition);
        if (!timer->frozen && is_timeout && timer->least == 0)
            inputs->settles = true;
    }
    for (size_t i = 0; i < inputs->lessons->delayed_count; i++) {
        hpsm__delayed_kind kind = inputs->lessons->delayed[i];
        if (mid_update && inputs_heeds_delayed(inputs, machine, kind))
            inputs_add(inputs, &inputs->now, HPSM__BY_DELAYED_EVENT, (int32_t)i);
        else if (!mid_update && hpsm__only_time_sends(inputs, kind) &&
                 inputs_heeds_delayed(inputs, machine, kind))
            inputs_add(inputs, &inputs->now, HPSM__BY_WAIT, HPSM__NEXT_TIMEOUT);
    }
}

static void inputs_at_rest(hpsm__inputs *inputs, const hpsm_machine *machine) {
    inputs_of_transitions(inputs, inputs->outline->any);
    inputs_of_transitions(inputs, inputs->outline->root);
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        size_t place = hpsm__place(inputs->outline, activation.state);
        if (!activation.suspended)
            inputs_of_transitions(inputs, place);
        inputs_of_deferrals(inputs, place);
    }
    if (inputs->polls || inputs->settles)
        inputs_add(inputs, &inputs->now, HPSM__BY_UPDATE, 0);
    if (inputs->settles)
        inputs_add(inputs, &inputs->now, HPSM__BY_IGNORED_EVENT, inputs->other);
    for (size_t i = 0; i < inputs->desc->move_count; i++)
        if (inputs_can_ask(inputs, machine, inputs->desc->moves[i].from))
            inputs_add(inputs, &inputs->now, HPSM__BY_MOVE, (int32_t)i);
}

void hpsm__inputs_list(hpsm__inputs *inputs, const hpsm_machine *machine,
                       const hpsm__timers *timers, bool mid_update) {
    inputs->now.count = 0;
    inputs->polls = inputs->settles = false;
    inputs_of_time(inputs, machine, timers, mid_update);
    if (mid_update)
        inputs_add(inputs, &inputs->now, HPSM__BY_UPDATE, 0);
    else
        inputs_at_rest(inputs, machine);
    inputs_tidy(&inputs->now);
}
