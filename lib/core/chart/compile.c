#include "compile.h"

#include "../../base/sized.h"
#include "classify.h"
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

/* One with no name is named by its id. */
static OUT_OF_LINE void copy_name(struct compiler *c, const char **name, hpsm_id id) {
    const char *given = *name;
    size_t size = given ? strlen(given) + 1 : ID_DIGITS;
    c->name_bytes += size;
    if (!c->chart)
        return;
    char *copy = c->names;
    *name = copy;
    c->names += size;
    if (given)
        memcpy(copy, given, size);
    else
        hpsm__say(&(struct text){copy, copy + ID_DIGITS - 1}, "%d", (int)id);
}

static OUT_OF_LINE void copy_name_if_any(struct compiler *c, const char **name) {
    if (*name)
        copy_name(c, name, 0);
}

static OUT_OF_LINE void copy_id_list(struct compiler *c, const hpsm_id **ids) {
    size_t count = 0;
    while (*ids && (*ids)[count++])
        continue;
    c->id_count += count;
    if (!c->chart)
        return;
    hpsm_id *copy = c->ids;
    c->ids += count;
    *ids = count > 1 ? memcpy(copy, *ids, count * sizeof **ids) : NULL;
}

/* Copies the description into the chart. While there is none, it only adds up the supplies. */
static OUT_OF_LINE void copy_description(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    union {
        hpsm_state_desc state;
        hpsm_transition_desc transition;
        hpsm_event_desc event;
    } spare;
    copy_name_if_any(c, &c->desc.name);
    copy_id_list(c, &c->desc.also_initial);
    for (size_t i = 0; i < c->desc.state_count; i++) {
        hpsm_state_desc *state = chart ? &chart->descs[i] : &spare.state;
        read_struct(c, state, sizeof *state, c->desc.states, c->sizes.state, i);
        copy_name(c, &state->name, state->id);
        copy_id_list(c, &state->also_initial);
        copy_id_list(c, &state->defer);
        if (!state->parent)
            state->parent = HPSM_ROOT;
    }
    for (size_t i = 0; i < c->desc.transition_count; i++) {
        hpsm_transition_desc *desc = chart ? &chart->transitions[i].desc : &spare.transition;
        read_struct(c, desc, sizeof *desc, c->desc.transitions, c->sizes.transition, i);
        copy_id_list(c, &desc->also_to);
        copy_name_if_any(c, &desc->guard_name);
        copy_name_if_any(c, &desc->after_name);
    }
    for (size_t i = 0; i < c->desc.event_count; i++) {
        hpsm_event_desc *event = chart ? &chart->events[i] : &spare.event;
        read_struct(c, event, sizeof *event, c->desc.events, c->sizes.event, i);
        copy_name(c, &event->name, event->id);
    }
}

static void check_array(struct compiler *c, const char *what, const void *array, size_t count,
                        int most) {
    if (count > (size_t)most)
        hpsm__reject(c, HPSM_E_LIMIT, "the chart has more than %d %ss", most, what);
    else if (count > 0 && !array)
        hpsm__reject(c, HPSM_E_ARGUMENT, "the chart sets %s_count but not %ss", what, what);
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
        copy_description(c);
}

/* The root and the source of any-state transitions are described like states. */
static void describe_chart(struct compiler *c) {
    hpsm_chart_desc *desc = &c->chart->desc;
    *desc = c->desc;
    if (!desc->name)
        desc->name = "chart";
    desc->states = NULL;
    desc->transitions = NULL;
    desc->events = NULL;
    hpsm_state_desc *root = &c->chart->descs[desc->state_count];
    root->initial = desc->initial;
    root->also_initial = desc->also_initial;
    root[0].name = hpsm_state_name(NULL, root[0].id = HPSM_ROOT);
    root[1].name = hpsm_state_name(NULL, root[1].id = HPSM_ANY_STATE);
}

/* Hands out the parts of a block. With no memory it only adds up their sizes. */
struct carving {
    unsigned char *memory;
    uint64_t used;
};

static void *carve(struct carving *block, size_t count, size_t size) {
    void *part = block->memory ? block->memory + block->used : NULL;
    block->used += round_up((uint64_t)count * size, MAX_ALIGN);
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
    size_t name_bytes = (size_t)c->name_bytes;
    size_t ids = (size_t)c->id_count;
    carve(&block, 1, sizeof *chart + (states + 2) * sizeof(struct state));
    chart->descs = carve(&block, states + 2, sizeof *chart->descs);
    chart->transitions = carve(&block, transitions, sizeof *chart->transitions);
    chart->events = carve(&block, events, sizeof *chart->events);
    chart->state_ids = carve_table(&block, states);
    chart->state_names = carve_table(&block, states);
    chart->event_ids = carve_table(&block, events);
    chart->event_names = carve_table(&block, events);
    chart->handled = carve_table(&block, transitions);
    chart->spoken = carve(&block, 2 * (states + 1) + transitions, 1);
    c->names = carve(&block, name_bytes, 1);
    c->ids = carve(&block, ids, sizeof *c->ids);
    c->lists = carve(&block, ids + 2 * (states + 1 + transitions), sizeof *c->lists);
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
    if ((size | c->name_bytes | c->id_count) > MAX_CHART_BYTES)
        hpsm__reject(c, HPSM_E_LIMIT, "the chart would take more than 2 GB");
    return c->failed ? 0 : (size_t)size;
}

hpsm_chart *hpsm__compile(struct compiler *c, void *memory) {
    c->chart = memory;
    carve_chart(c, c->chart, memory);
    copy_description(c);
    describe_chart(c);
    hpsm__index_events(c);
    hpsm__build_tree(c);
    if (c->chart->any)
        hpsm__validate(c);
    if (c->failed)
        return NULL;
    hpsm__link(c);
    hpsm__lay_out(c);
    if (FOR_SPEED)
        hpsm__classify(c->chart);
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
