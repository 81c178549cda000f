#include "compile.h"

#include "../../base/sized.h"
#include "layout.h"
#include "link.h"
#include "tree.h"
#include "validate.h"

#define MAX_CHART_BYTES 0x7FFFFFFF

enum { ID_DIGITS = sizeof "-2147483648" };

static void read_struct(struct compiler *c, void *ours, size_t our_size, const void *array,
                        size_t their_size, size_t index) {
    const unsigned char *theirs = (const unsigned char *)array + index * their_size;
    if (!hpsm__read_sized(ours, our_size, theirs, their_size) && !c->failed)
        hpsm__reject(c, HPSM_E_VERSION, "the description sets a field of a later hpsm");
}

static void read_state(struct compiler *c, size_t index, hpsm_state_desc *state) {
    read_struct(c, state, sizeof *state, c->desc.states, c->sizes.state, index);
}

static void read_transition(struct compiler *c, size_t index, hpsm_transition_desc *transition) {
    read_struct(c, transition, sizeof *transition, c->desc.transitions, c->sizes.transition, index);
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
        hpsm_transition_desc transition;
        read_transition(c, i, &transition);
        c->name_bytes += transition.guard_name ? name_size(transition.guard_name) : 0;
        c->id_count += id_list_size(transition.also_to);
    }
    for (size_t i = 0; i < c->desc.event_count; i++) {
        hpsm_event_desc event;
        read_event(c, i, &event);
        c->name_bytes += name_size(event.name);
    }
}

static void read_description(struct compiler *c, const hpsm_chart_desc *desc) {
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
    hpsm_state_desc *state = c->chart->descs;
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

static void copy_description(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    chart->desc = c->desc;
    chart->desc.name = c->desc.name ? copy_name(c, c->desc.name, 0) : "chart";
    chart->desc.also_initial = copy_id_list(c, c->desc.also_initial);
    chart->desc.states = NULL;
    chart->desc.transitions = NULL;
    chart->desc.events = NULL;
    copy_states(c);
    for (size_t i = 0; i < c->desc.transition_count; i++) {
        hpsm_transition_desc *transition = &chart->transitions[i].desc;
        chart->transitions[i].number = (int32_t)i;
        read_transition(c, i, transition);
        transition->also_to = copy_id_list(c, transition->also_to);
        if (transition->guard_name)
            transition->guard_name = copy_name(c, transition->guard_name, 0);
    }
    for (size_t i = 0; i < c->desc.event_count; i++) {
        hpsm_event_desc *event = &chart->events[i];
        read_event(c, i, event);
        event->name = copy_name(c, event->name, event->id);
    }
}

/* Hands out the parts of a block. With no memory it only adds up their sizes. */
struct carving {
    unsigned char *memory;
    uint64_t used;
};

static void *carve(struct carving *block, uint64_t count, size_t size) {
    void *part = block->memory ? block->memory + block->used : NULL;
    block->used += round_up(count * size, MAX_ALIGN);
    return part;
}

/* At most half full, so that a search is short and always ends. */
static struct table carve_table(struct carving *block, size_t count) {
    uint32_t bits = 1;
    while ((1U << bits) < 2 * count)
        bits++;
    return (struct table){carve(block, 1U << bits, sizeof(struct cell)), (1U << bits) - 1,
                          32 - bits};
}

static uint64_t carve_chart(struct compiler *c, hpsm_chart *chart, void *memory) {
    struct carving block = {memory, 0};
    size_t states = c->desc.state_count;
    size_t transitions = c->desc.transition_count;
    size_t events = c->desc.event_count;
    carve(&block, 1, sizeof *chart + (states + 2) * sizeof(struct state));
    chart->descs = carve(&block, states + 2, sizeof *chart->descs);
    chart->transitions = carve(&block, transitions, sizeof *chart->transitions);
    chart->events = carve(&block, events, sizeof *chart->events);
    chart->state_ids = carve_table(&block, states);
    chart->state_names = carve_table(&block, states);
    chart->event_ids = carve_table(&block, events);
    chart->event_names = carve_table(&block, events);
    chart->handled = carve_table(&block, transitions);
    c->names = carve(&block, c->name_bytes, 1);
    c->ids = carve(&block, c->id_count, sizeof *c->ids);
    c->lists = carve(&block, c->id_count + 2 * (states + 1 + transitions), sizeof *c->lists);
    /* A state has two buckets, or at most four for each transition, which may also be timed. */
    c->links = carve(&block, 2 * (states + 2) + 5 * transitions, sizeof *c->links);
    c->outlines = carve(&block, states + 1, sizeof *c->outlines);
    c->claims = carve(&block, states + 1, sizeof *c->claims);
    return block.used;
}

size_t hpsm__measure_chart(struct compiler *c, const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                           hpsm_error *error) {
    *c = (struct compiler){.sizes = sizes, .error = error};
    hpsm__succeed(error);
    read_description(c, desc);
    if (c->failed)
        return 0;
    hpsm_chart unused;
    uint64_t size = carve_chart(c, &unused, NULL);
    if (size > MAX_CHART_BYTES)
        hpsm__reject(c, HPSM_E_LIMIT, "the chart would take more than 2 GB");
    return c->failed ? 0 : (size_t)size;
}

hpsm_chart *hpsm__compile(struct compiler *c, void *memory) {
    c->chart = memory;
    carve_chart(c, c->chart, memory);
    copy_description(c);
    hpsm__index_events(c);
    hpsm__build_tree(c);
    if (c->chart->any)
        hpsm__validate(c);
    if (c->failed)
        return NULL;
    hpsm__link(c);
    hpsm__lay_out(c);
    return c->failed ? NULL : c->chart;
}

size_t hpsm_chart_size_sized(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes) {
    struct compiler c;
    return hpsm__measure_chart(&c, desc, sizes, NULL);
}

hpsm_chart *hpsm_chart_init_sized(void *buffer, size_t size, const hpsm_chart_desc *desc,
                                  hpsm_desc_sizes sizes, hpsm_error *error) {
    struct compiler c;
    size_t needed = hpsm__measure_chart(&c, desc, sizes, error);
    if (needed == 0 || !hpsm__check_buffer(buffer, size, needed, error))
        return NULL;
    return hpsm__compile(&c, memset(buffer, 0, needed));
}

void hpsm_chart_destroy(hpsm_chart *chart) {
    if (chart && chart->heap.release)
        chart->heap.release(chart->heap.user, chart);
}
