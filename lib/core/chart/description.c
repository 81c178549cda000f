/* Reading a caller's description, whose structs may be of an earlier or a later version. */
#include "compile.h"

#include <string.h>

enum { ID_DIGITS = sizeof "-2147483648" };

/* Fields that the caller does not know are left unset. Those we do not know must be unset. */
static void read_struct(struct compiler *c, void *ours, size_t our_size, const void *array,
                        size_t their_size, size_t index) {
    const unsigned char *theirs = (const unsigned char *)array + index * their_size;
    memset(ours, 0, our_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    for (size_t i = our_size; i < their_size && !c->failed; i++)
        if (theirs[i])
            hpsm__reject(c, HPSM_E_VERSION, "the description sets a field of a later hpsm");
}

static void read_state(struct compiler *c, size_t index, hpsm_state_desc *state) {
    read_struct(c, state, sizeof *state, c->desc.states, c->sizes.state, index);
}

static void read_transition(struct compiler *c, size_t index, hpsm_transition_desc *row) {
    read_struct(c, row, sizeof *row, c->desc.transitions, c->sizes.transition, index);
}

static void read_event(struct compiler *c, size_t index, hpsm_event_desc *event) {
    read_struct(c, event, sizeof *event, c->desc.events, c->sizes.event, index);
}

static size_t name_size(const char *name) {
    return name ? strlen(name) + 1 : ID_DIGITS;
}

static size_t id_list_size(const hpsm_id *ids) {
    size_t count = 0;
    while (ids && ids[count++])
        continue;
    return count;
}

static void check_array(struct compiler *c, const char *what, const void *array, size_t count,
                        int most) {
    if (count > (size_t)most)
        hpsm__reject(c, HPSM_E_LIMIT, "the chart has more than %d %ss", most, what);
    else if (count > 0 && !array)
        hpsm__reject(c, HPSM_E_ARGUMENT, "the chart sets %s_count but not %ss", what, what);
}

static void count_supplies(struct compiler *c) {
    c->name_bytes = name_size(c->desc.name);
    c->id_count = id_list_size(c->desc.also_initial);
    for (size_t i = 0; i < c->desc.state_count; i++) {
        hpsm_state_desc state;
        read_state(c, i, &state);
        c->name_bytes += name_size(state.name);
        c->id_count += id_list_size(state.also_initial) + id_list_size(state.defer);
    }
    for (size_t i = 0; i < c->desc.transition_count; i++) {
        hpsm_transition_desc row;
        read_transition(c, i, &row);
        c->name_bytes += row.guard_name ? name_size(row.guard_name) : 0;
        c->id_count += id_list_size(row.also_to);
    }
    for (size_t i = 0; i < c->desc.event_count; i++) {
        hpsm_event_desc event;
        read_event(c, i, &event);
        c->name_bytes += name_size(event.name);
    }
}

void hpsm__read_description(struct compiler *c, const hpsm_chart_desc *desc) {
    if (!desc || !c->sizes.chart || !c->sizes.state || !c->sizes.transition || !c->sizes.event) {
        hpsm__reject(c, HPSM_E_ARGUMENT, "there is no description");
        return;
    }
    read_struct(c, &c->desc, sizeof c->desc, desc, c->sizes.chart, 0);
    desc = &c->desc;
    if (desc->state_count == 0)
        hpsm__reject(c, HPSM_E_ARGUMENT, "the chart has no states: set states and state_count");
    check_array(c, "state", desc->states, desc->state_count, HPSM_MAX_STATES);
    check_array(c, "transition", desc->transitions, desc->transition_count, HPSM_MAX_TRANSITIONS);
    check_array(c, "event", desc->events, desc->event_count, HPSM_MAX_EVENTS);
    if (!desc->allocator.allocate != !desc->allocator.release)
        hpsm__reject(c, HPSM_E_ARGUMENT, "an allocator needs both allocate and release");
    if (!(desc->max_dt >= 0))
        hpsm__reject(c, HPSM_E_ARGUMENT, "max_dt is negative or not a number");
    if (!c->failed)
        count_supplies(c);
}

static const char *copy_name(struct compiler *c, const char *name, hpsm_id id) {
    char *copy = c->names;
    c->names += name_size(name);
    if (name)
        memcpy(copy, name, name_size(name));
    else
        hpsm__say(&(struct text){copy, c->names - 1}, "%d", (int)id);
    return copy;
}

static const hpsm_id *copy_id_list(struct compiler *c, const hpsm_id *ids) {
    if (!ids || !*ids)
        return NULL;
    hpsm_id *copy = c->ids;
    c->ids += id_list_size(ids);
    return memcpy(copy, ids, id_list_size(ids) * sizeof *ids);
}

static void copy_states(struct compiler *c) {
    hpsm_state_desc *state = c->chart->states;
    for (size_t i = 0; i < c->desc.state_count; i++, state++) {
        read_state(c, i, state);
        state->name = copy_name(c, state->name, state->id);
        state->also_initial = copy_id_list(c, state->also_initial);
        state->defer = copy_id_list(c, state->defer);
        if (!state->parent)
            state->parent = HPSM_ROOT;
    }
    state[0].id = HPSM_ROOT;
    state[0].name = hpsm_state_name(NULL, HPSM_ROOT);
    state[0].initial = c->chart->desc.initial;
    state[0].also_initial = c->chart->desc.also_initial;
    state[1].id = HPSM_ANY_STATE;
    state[1].name = hpsm_state_name(NULL, HPSM_ANY_STATE);
}

void hpsm__copy_description(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    chart->desc = c->desc;
    chart->desc.name = c->desc.name ? copy_name(c, c->desc.name, 0) : "chart";
    chart->desc.also_initial = copy_id_list(c, c->desc.also_initial);
    chart->desc.states = NULL;
    chart->desc.transitions = NULL;
    chart->desc.events = NULL;
    copy_states(c);
    for (size_t i = 0; i < c->desc.transition_count; i++) {
        hpsm_transition_desc *row = &chart->rows[i].desc;
        read_transition(c, i, row);
        row->also_to = copy_id_list(c, row->also_to);
        if (row->guard_name)
            row->guard_name = copy_name(c, row->guard_name, 0);
    }
    for (size_t i = 0; i < c->desc.event_count; i++) {
        hpsm_event_desc *event = &chart->events[i];
        read_event(c, i, event);
        event->name = copy_name(c, event->name, event->id);
    }
}
