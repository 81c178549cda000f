#include "stimuli.h"

#include <stdlib.h>

static int stimuli_compare(const void *left, const void *right) {
    const hpsm__stimulus *a = left;
    const hpsm__stimulus *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return (a->value > b->value) - (a->value < b->value);
}

static void stimuli_add(hpsm__stimuli *stimuli, hpsm__stimulus_set *set, hpsm__stimulus_kind kind,
                        int32_t value) {
    set->items = hpsm__arena_grow(stimuli->arena, set->items, set->count + 1, sizeof *set->items);
    if (!stimuli->arena->failed)
        set->items[set->count++] = (hpsm__stimulus){kind, value};
}

static void stimuli_add_event(hpsm__stimuli *stimuli, hpsm__stimulus_set *set, hpsm_id event) {
    if (event > 0)
        stimuli_add(stimuli, set, HPSM__BY_EVENT, event);
}

/* Sorts a set and removes what it holds twice. */
static void stimuli_tidy(hpsm__stimulus_set *set) {
    if (set->count < 2)
        return;
    qsort(set->items, set->count, sizeof *set->items, stimuli_compare);
    size_t kept = 1;
    for (size_t i = 1; i < set->count; i++)
        if (stimuli_compare(&set->items[i], &set->items[kept - 1]) != 0)
            set->items[kept++] = set->items[i];
    set->count = kept;
}

static bool stimuli_has(const hpsm__stimulus_set *set, hpsm_id event) {
    hpsm__stimulus wanted = {HPSM__BY_EVENT, event};
    return set->count > 0 &&
           bsearch(&wanted, set->items, set->count, sizeof wanted, stimuli_compare) != NULL;
}

/* The events that only the machine raises: done events, and families of nothing else. */
static hpsm__stimulus_set stimuli_inner_events(hpsm__stimuli *stimuli) {
    const hpsm_chart *chart = stimuli->outline->chart;
    hpsm__stimulus_set done = {0};
    hpsm__stimulus_set families = {0};
    hpsm__stimulus_set mixed = {0};
    for (size_t place = 0; place < stimuli->outline->root; place++)
        stimuli_add_event(stimuli, &done, hpsm_chart_state(chart, place)->done_event);
    stimuli_tidy(&done);
    const hpsm_event_desc *event = NULL;
    for (size_t i = 0; (event = hpsm_chart_event(chart, i)) != NULL; i++)
        stimuli_add_event(stimuli, stimuli_has(&done, event->id) ? &families : &mixed,
                          event->family);
    stimuli_tidy(&mixed);
    for (size_t i = 0; i < families.count; i++)
        if (!stimuli_has(&mixed, families.items[i].value))
            stimuli_add_event(stimuli, &done, families.items[i].value);
    stimuli_tidy(&done);
    return done;
}

static void stimuli_gather_patterns(hpsm__stimuli *stimuli) {
    const hpsm__outline *outline = stimuli->outline;
    for (size_t at = 0; at < outline->transition_count; at++)
        stimuli_add_event(stimuli, &stimuli->arriving, hpsm__outline_transition(outline, at)->on);
    for (size_t place = 0; place < outline->root; place++)
        for (const hpsm_id *id = hpsm_chart_state(outline->chart, place)->defer; id && *id; id++)
            stimuli_add_event(stimuli, &stimuli->arriving, *id);
    stimuli_tidy(&stimuli->arriving);
}

bool hpsm__stimuli_init(hpsm__stimuli *stimuli) {
    const hpsm_chart *chart = stimuli->outline->chart;
    hpsm__stimulus_set *arriving = &stimuli->arriving;
    hpsm__stimulus_set inner = stimuli_inner_events(stimuli);
    stimuli_gather_patterns(stimuli);
    stimuli->other = INT32_MAX;
    while (stimuli_has(arriving, stimuli->other) || hpsm__given_event_name(chart, stimuli->other))
        stimuli->other--;
    size_t kept = 0;
    for (size_t i = 0; i < arriving->count; i++)
        if (!stimuli_has(&inner, arriving->items[i].value))
            arriving->items[kept++] = arriving->items[i];
    arriving->count = kept;
    stimuli_add_event(stimuli, arriving, stimuli->other);
    stimuli_tidy(arriving);
    stimuli->arrives = HPSM__TAKE(stimuli->arena, bool, stimuli->outline->transition_count);
    for (size_t transition = 0; stimuli->arrives && transition < stimuli->outline->transition_count;
         transition++)
        stimuli->arrives[transition] =
            stimuli_has(arriving, hpsm_chart_transition(chart, transition)->on);
    return !stimuli->arena->failed;
}

static void stimuli_of_transitions(hpsm__stimuli *stimuli, size_t place) {
    const hpsm__outline *outline = stimuli->outline;
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++) {
        const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
        if (stimuli->arrives[outline->transitions[at]])
            stimuli_add_event(stimuli, &stimuli->now, transition->on);
        else if (transition->on == HPSM_ANY_EVENT)
            stimuli_add_event(stimuli, &stimuli->now, stimuli->other);
        else if (transition->on == HPSM_NO_EVENT && hpsm__transition_is_timed(transition))
            stimuli_add(stimuli, &stimuli->now, HPSM__BY_TIMEOUT, outline->transitions[at]);
        else if (transition->on == HPSM_NO_EVENT)
            *(transition->polled ? &stimuli->polls : &stimuli->settles) = true;
    }
}

/* A deferred event meets other transitions later, so each member of a deferred family counts. */
static void stimuli_of_deferrals(hpsm__stimuli *stimuli, size_t place) {
    const hpsm_chart *chart = stimuli->outline->chart;
    const hpsm__stimulus_set *arriving = &stimuli->arriving;
    for (const hpsm_id *id = hpsm_chart_state(chart, place)->defer; id && *id; id++)
        for (size_t i = 0; i < arriving->count; i++)
            if (hpsm_chart_matches(chart, *id, arriving->items[i].value))
                stimuli_add_event(stimuli, &stimuli->now, arriving->items[i].value);
}

/* Timeouts of one duration in several regions often fall due together, and then fire in one step.
 */
static void stimuli_of_ties(hpsm__stimuli *stimuli) {
    const hpsm_chart *chart = stimuli->outline->chart;
    size_t count = stimuli->now.count;
    for (size_t i = 0; i < count; i++) {
        hpsm__stimulus timeout = stimuli->now.items[i];
        if (timeout.kind != HPSM__BY_TIMEOUT)
            continue;
        double after = hpsm_chart_transition(chart, (size_t)timeout.value)->after;
        size_t earlier = 0;
        for (const hpsm__stimulus *other = stimuli->now.items;
             other < stimuli->now.items + i && earlier < 2; other++)
            earlier += other->kind == HPSM__BY_TIMEOUT &&
                       hpsm_chart_transition(chart, (size_t)other->value)->after == after;
        if (earlier == 1)
            stimuli_add(stimuli, &stimuli->now, HPSM__BY_TIE, timeout.value);
    }
}

/* Whether only overlays lie over the activation at `index`, and over each state that holds it. */
static bool stimuli_is_drawn(const hpsm_machine *machine, size_t index) {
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
static bool stimuli_can_ask(const hpsm__stimuli *stimuli, const hpsm_machine *machine,
                            hpsm_id from) {
    if (!from || hpsm_machine_is_in(machine, from))
        return true;
    const hpsm_state_desc *state = hpsm__state_desc(stimuli->outline->chart, from);
    if (!state || !state->on_covered_update)
        return false;
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.state == from && stimuli_is_drawn(machine, i))
            return true;
    return false;
}

void hpsm__stimuli_list(hpsm__stimuli *stimuli, const hpsm_machine *machine) {
    stimuli->now.count = 0;
    stimuli->polls = stimuli->settles = false;
    stimuli_of_transitions(stimuli, stimuli->outline->any);
    stimuli_of_transitions(stimuli, stimuli->outline->root);
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        size_t place = hpsm__place(stimuli->outline, activation.state);
        if (!activation.suspended)
            stimuli_of_transitions(stimuli, place);
        stimuli_of_deferrals(stimuli, place);
    }
    stimuli_of_ties(stimuli);
    if (stimuli->polls || stimuli->settles)
        stimuli_add(stimuli, &stimuli->now, HPSM__BY_UPDATE, 0);
    if (stimuli->polls && stimuli->settles)
        stimuli_add(stimuli, &stimuli->now, HPSM__BY_NUDGE, stimuli->other);
    for (size_t i = 0; i < stimuli->desc->move_count; i++)
        if (stimuli_can_ask(stimuli, machine, stimuli->desc->moves[i].from))
            stimuli_add(stimuli, &stimuli->now, HPSM__BY_MOVE, (int32_t)i);
    stimuli_tidy(&stimuli->now);
}

/* 0 if the machine has too few activations of the state. */
static hpsm_token stimuli_nth_token(const hpsm_machine *machine, hpsm_id state, uint32_t nth) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.state == state && --nth == 0)
            return activation.token;
    return 0;
}

hpsm_result hpsm__ask_declared(hpsm_machine *machine, const hpsm_hook_move *move,
                               const hpsm_payload *payload) {
    if (move->nth)
        return hpsm_machine_pop_to_token(machine, stimuli_nth_token(machine, move->to, move->nth),
                                         payload);
    hpsm_activation asker;
    if (move->op == HPSM_POP && move->from > 0 && hpsm_machine_find(machine, move->from, &asker))
        return hpsm_machine_close(machine, asker.token, NULL);
    return hpsm_machine_move(machine, move->op ? move->op : HPSM_CHANGE, move->to, payload);
}
