#include "layout.h"

enum { DEFAULT_ROOM = 16, DEFAULT_PAYLOAD_BYTES = 1024, DEFAULT_STEPS = 4096 };

#define TOO_LARGE 0x80000000U

static OUT_OF_LINE uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* A size that is too large stays so, and never wraps. */
static OUT_OF_LINE uint32_t plus(uint32_t size, uint32_t count, size_t each) {
    uint64_t sum = size + (uint64_t)count * each;
    return sum < TOO_LARGE ? (uint32_t)sum : TOO_LARGE;
}

/* A push's scope is somewhere between its target and the first state that holds its source. */
static void mark_scopes(hpsm_chart *chart, const struct transition *transition) {
    const struct state *state = chart->states[transition->plan.target].parent;
    for (; state; state = state->parent) {
        if (state->kind != STATE_COMPOUND)
            continue;
        chart->states[state->index].has_stack = true;
        if (holds(state, transition->source))
            return;
    }
}

static OUT_OF_LINE bool mark_stacks(hpsm_chart *chart) {
    bool any = !chart->desc.limits.lean;
    for (size_t i = 0; i <= chart->desc.state_count; i++)
        chart->states[i].has_stack = any && chart->states[i].kind == STATE_COMPOUND;
    for (size_t i = 0; chart->desc.limits.lean && i < chart->desc.transition_count; i++) {
        if (covers(chart->transitions[i].plan.op)) {
            mark_scopes(chart, &chart->transitions[i]);
            any = true;
        }
    }
    return any;
}

/* Children that are never alive together share their room. */
static bool children_coexist(const struct state *state) {
    return state->has_stack || state->kind == STATE_PARALLEL;
}

static OUT_OF_LINE uint32_t block_size(const struct layout *layout, const struct state *state) {
    return (uint32_t)round_up(
        plus(state->timers - state->block, state->timer_count, sizeof(struct timer)),
        layout->block_align);
}

/* Its descendants have been measured, and have added themselves to it. */
static void measure_state(struct compiler *c, struct state *state) {
    const struct layout *layout = &c->chart->layout;
    state->timers = (uint32_t)round_up(plus(0, state->desc->data.size, 1), _Alignof(struct timer));
    state->block_moves =
        state->in_repeats || layout->block_align > MAX_ALIGN || c->chart->desc.limits.machine_bytes;
    uint32_t bytes = plus(c->bytes[state->index], block_size(layout, state), 1);
    c->bytes[state->index] = bytes;
    if (!state->parent || state->kind == STATE_HISTORY)
        return;
    state->slots++;
    state->leaves += is_leaf(state);

    struct state *parent = &c->chart->states[state->parent->index];
    uint32_t *held = &c->bytes[parent->index];
    bool coexist = children_coexist(parent);
    *held = coexist ? plus(*held, bytes, 1) : larger(*held, bytes);
    parent->slots = (uint16_t)larger(parent->slots, (coexist ? parent->slots : 0U) + state->slots);
    coexist = parent->kind == STATE_PARALLEL;
    parent->leaves =
        (uint16_t)larger(parent->leaves, (coexist ? parent->leaves : 0U) + state->leaves);
}

/* What the largest pushed `repeats` state takes, and how many such states there are. */
struct repeaters {
    uint32_t count, slots, bytes;
};

/* Places each state's block, or its record if it is history. The spare record lets a plan see what
 * history will hold after the move's exits. */
static struct repeaters place_states(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    struct layout *layout = &chart->layout;
    size_t count = chart->desc.state_count + 1;
    layout->block_align = _Alignof(struct timer);
    for (size_t i = 0; i < count; i++) {
        layout->block_align = larger(layout->block_align, chart->descs[i].data.align);
        c->bytes[i] = 0;
    }
    for (size_t i = count; i-- > 0;)
        measure_state(c, &chart->states[i]);
    layout->first_copy = c->bytes[0];

    struct repeaters most = {0};
    uint32_t longest = 0;
    c->bytes[0] = 0;
    for (struct state *state = chart->states + 1; state < chart->any; state++) {
        /* Once a state is placed, its entry says where its next child goes. */
        uint32_t bytes = c->bytes[state->index];
        uint32_t *next = &c->bytes[state->parent->index];
        state->block = *next;
        state->timers += *next;
        c->bytes[state->index] = *next + block_size(layout, state);
        if (children_coexist(state->parent))
            *next += bytes;
        if (state->kind == STATE_HISTORY) {
            state->block = layout->spare_record;
            layout->spare_record = plus(state->block, record_room(state) + 1, 1);
            longest = larger(longest, record_room(state) + 1);
        }
        if (state->desc->repeats && state->parent->has_stack)
            most = (struct repeaters){most.count + 1, larger(most.slots, state->slots),
                                      larger(most.bytes, bytes)};
    }
    layout->record_count = layout->spare_record + (chart->requires_payloads ? longest : 0);
    return most;
}

static void fill_in_limits(hpsm_chart *chart, uint32_t repeaters) {
    hpsm_limits *limits = &chart->desc.limits;
    uint32_t room = limits->lean ? 0 : DEFAULT_ROOM;
    if (!limits->repeats)
        limits->repeats = larger(room, repeaters);
    if (!limits->deferred)
        limits->deferred = chart->has_defers ? DEFAULT_ROOM : room;
    if (!limits->delayed)
        limits->delayed = room;
    if (!limits->payload_bytes)
        limits->payload_bytes = DEFAULT_PAYLOAD_BYTES;
    if (!limits->steps)
        limits->steps = DEFAULT_STEPS;
}

/* Adds a part of `count` items, unless that is none. */
static uint32_t add_part(struct layout *layout, uint32_t count, size_t each) {
    uint32_t offset = layout->size;
    layout->size = (uint32_t)round_up(plus(offset, count, each), sizeof(uint64_t));
    return count > 0 ? offset : 0;
}

static uint32_t add_queue(struct layout *layout, uint32_t capacity, uint32_t payload_bytes) {
    uint32_t bytes =
        plus(plus(sizeof(struct queue), capacity, sizeof(struct entry)), payload_bytes, 1);
    return add_part(layout, capacity > 0, bytes);
}

void hpsm__lay_out(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    struct layout *layout = &chart->layout;
    const hpsm_limits *limits = &chart->desc.limits;
    const struct state *root = chart->states;
    bool has_places = mark_stacks(chart) || limits->machine_bytes;
    struct repeaters repeaters = place_states(c);
    fill_in_limits(chart, repeaters.count);
    uint32_t copies = repeaters.count ? limits->repeats : 0;
    uint32_t slots = layout->slot_count = plus(root->slots, copies, repeaters.slots);
    if (slots > UINT16_MAX) {
        hpsm__reject(c, HPSM_E_LIMIT,
                     "a machine could hold more than %d activations: lower limits.repeats",
                     UINT16_MAX);
        return;
    }
    /* Each active leaf can make one move in a step. By entering a final state, it can raise the
     * done events of its region and of the parallel state. Those are steps, but of no cycle. */
    uint32_t leaves = chart->has_regions ? root->leaves : 0;
    layout->done_count = 2 * leaves;
    chart->step_limit = limits->steps;
    if (layout->done_count > HPSM_QUEUE_ENTRIES && limits->steps < INT32_MAX)
        chart->step_limit += layout->done_count - HPSM_QUEUE_ENTRIES;

    add_part(layout, 1, sizeof(hpsm_machine) + slots * sizeof(struct slot));
    layout->stacks = add_part(layout, has_places || leaves, sizeof(struct stacks));
    if (has_places) {
        layout->places =
            add_part(layout, slots, sizeof(struct place)) - (uint32_t)sizeof(hpsm_machine);
        layout->covered = add_part(layout, root->end, sizeof(uint16_t));
    }
    layout->copies = add_part(layout, copies, sizeof(struct copy));
    layout->deadline =
        add_part(layout, chart->has_timers || limits->delayed, sizeof(struct deadline));
    layout->errors =
        add_part(layout, chart->desc.keeps_errors || !limits->lean, sizeof(struct errors));
    layout->records = add_part(layout, layout->record_count, sizeof(state_index));
    layout->head_size = layout->size;
    layout->deferred = add_queue(layout, limits->deferred, limits->payload_bytes);
    layout->delayed = add_queue(layout, limits->delayed, limits->payload_bytes);
    layout->delays = add_part(layout, limits->delayed > 0,
                              plus(sizeof(struct delays), limits->delayed, sizeof(struct delay)));
    layout->moves = add_part(layout, leaves, sizeof(struct move));
    layout->done = add_part(layout, layout->done_count, sizeof(state_index));

    layout->copy_bytes = repeaters.bytes;
    layout->block_bytes = plus(layout->first_copy, copies, repeaters.bytes);
    layout->size = (uint32_t)round_up(layout->size, MAX_ALIGN);
    layout->blocks = add_part(layout, layout->block_bytes > 0, blocks_span(layout));
    layout->size =
        (uint32_t)round_up(larger(layout->size, plus(0, limits->machine_bytes, 1)), MAX_ALIGN);
    if (layout->size >= TOO_LARGE)
        hpsm__reject(c, HPSM_E_LIMIT, "a machine would take more than 2 GB");
}
