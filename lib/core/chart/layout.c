#include "layout.h"

enum { DEFAULT_ROOM = 16, DEFAULT_PAYLOAD_BYTES = 1024, DEFAULT_STEPS = 4096 };

#define MAX_MACHINE_BYTES 0x7FFFFFFF

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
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

static bool mark_stacks(hpsm_chart *chart) {
    bool any = !chart->desc.limits.lean;
    for (size_t i = 0; i <= chart->desc.state_count; i++)
        chart->states[i].has_stack = any && chart->states[i].kind == STATE_COMPOUND;
    for (size_t i = 0; chart->desc.limits.lean && i < chart->desc.transition_count; i++) {
        if (chart->transitions[i].plan.op == HPSM_PUSH) {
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

static void measure_state(struct state *state, uint32_t align) {
    uint64_t own = round_up(state->desc->data.size, _Alignof(struct timer));
    own = round_up(own + (uint64_t)state->timer_count * sizeof(struct timer), align);
    bool coexist = children_coexist(state);
    for (const struct state *child = NULL; (child = hpsm__next_child(state, child)) != NULL;) {
        state->slots =
            coexist ? state->slots + child->slots : (uint32_t)larger(state->slots, child->slots);
        state->bytes = coexist ? state->bytes + child->bytes : larger(state->bytes, child->bytes);
        state->leaves = state->kind == STATE_PARALLEL
                            ? state->leaves + child->leaves
                            : (uint32_t)larger(state->leaves, child->leaves);
    }
    state->block_size = (uint32_t)own;
    state->has_block = own > 0 || state->in_repeats;
    state->block_moves = state->in_repeats || align > MAX_ALIGN;
    state->bytes += own;
    state->slots += state->depth > 0;
    state->leaves += is_leaf(state);
}

static void place_blocks(hpsm_chart *chart) {
    struct layout *layout = &chart->layout;
    size_t count = chart->desc.state_count + 1;
    layout->block_align = _Alignof(struct timer);
    for (size_t i = 0; i < count; i++)
        layout->block_align = (uint32_t)larger(layout->block_align, chart->descs[i].data.align);
    for (size_t i = count; i-- > 0;)
        measure_state(&chart->states[i], layout->block_align);
    for (const struct state *state = chart->states; state < chart->any; state++) {
        uint64_t offset = (uint64_t)state->block + state->block_size;
        for (const struct state *child = NULL; (child = hpsm__next_child(state, child)) != NULL;) {
            chart->states[child->index].block = (uint32_t)offset;
            offset += children_coexist(state) ? child->bytes : 0;
        }
    }
}

/* The spare record lets a plan see what history will hold after the move's exits. */
static uint64_t place_records(hpsm_chart *chart) {
    uint64_t used = 0;
    uint64_t longest = 0;
    for (struct state *state = chart->states; state < chart->any; state++) {
        if (state->kind != STATE_HISTORY)
            continue;
        uint32_t length = record_room(state) + 1;
        state->record = (uint32_t)used;
        used += length;
        longest = larger(longest, length);
    }
    chart->layout.spare_record = (uint32_t)used;
    return used + (chart->requires_payloads ? longest : 0);
}

/* What the largest pushed `repeats` state takes, and how many such states there are. */
struct repeaters {
    uint32_t count, slots;
    uint64_t bytes;
};

static struct repeaters find_repeaters(const hpsm_chart *chart) {
    struct repeaters most = {0};
    for (const struct state *state = chart->states + 1; state < chart->any; state++) {
        if (state->desc->repeats && state->parent->has_stack) {
            most.count++;
            most.slots = (uint32_t)larger(most.slots, state->slots);
            most.bytes = larger(most.bytes, state->bytes);
        }
    }
    return most;
}

static void fill_in_limits(hpsm_chart *chart, uint32_t repeaters) {
    hpsm_limits *limits = &chart->desc.limits;
    uint32_t room = limits->lean ? 0 : DEFAULT_ROOM;
    if (!limits->repeats)
        limits->repeats = (uint32_t)larger(room, repeaters);
    if (!limits->deferred)
        limits->deferred = chart->has_defers ? DEFAULT_ROOM : room;
    if (!limits->delayed)
        limits->delayed = room;
    if (!limits->payload_bytes)
        limits->payload_bytes = DEFAULT_PAYLOAD_BYTES;
    if (!limits->steps)
        limits->steps = DEFAULT_STEPS;
}

static uint32_t add_part(uint64_t *size, bool needed, uint64_t bytes) {
    if (!needed)
        return 0;
    uint64_t offset = *size;
    *size += round_up(bytes, sizeof(uint64_t));
    return (uint32_t)offset;
}

static uint32_t add_queue(uint64_t *size, uint64_t capacity, uint32_t payload_bytes) {
    return add_part(size, capacity > 0,
                    sizeof(struct queue) + capacity * sizeof(struct entry) + payload_bytes);
}

/* Each active leaf can make one move in a step. By entering a final state, it can raise the done
 * events of its region and of the parallel state. */
static void add_regions(hpsm_chart *chart, uint64_t *size) {
    struct layout *layout = &chart->layout;
    uint32_t leaves = chart->has_regions ? chart->states->leaves : 0;
    layout->done_count = 2 * leaves;
    layout->moves = add_part(size, leaves > 0, leaves * sizeof(struct move));
    layout->done = add_part(size, leaves > 0, layout->done_count * sizeof(state_index));

    /* Each done event is a step, and a chart that raises that many is in no cycle. */
    uint32_t steps = chart->desc.limits.steps;
    if (layout->done_count > HPSM_QUEUE_ENTRIES && steps < INT32_MAX)
        steps += layout->done_count - HPSM_QUEUE_ENTRIES;
    chart->step_limit = steps;
}

void hpsm__lay_out(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    struct layout *layout = &chart->layout;
    const hpsm_limits *limits = &chart->desc.limits;
    const struct state *root = chart->states;
    bool pushes = mark_stacks(chart);
    place_blocks(chart);
    struct repeaters repeaters = find_repeaters(chart);
    fill_in_limits(chart, repeaters.count);

    uint64_t copies = repeaters.count ? limits->repeats : 0;
    uint64_t all_slots = root->slots + copies * repeaters.slots;
    if (all_slots > UINT16_MAX) {
        hpsm__reject(c, HPSM_E_LIMIT,
                     "a machine could hold more than %d activations: lower limits.repeats",
                     UINT16_MAX);
        return;
    }
    size_t slots = (size_t)all_slots;
    uint64_t records = place_records(chart);
    uint64_t size = sizeof(hpsm_machine) + slots * sizeof(struct slot);
    layout->stacks = add_part(&size, pushes || chart->has_regions, sizeof(struct stacks));
    if (pushes)
        layout->places =
            add_part(&size, true, slots * sizeof(struct place)) - (uint32_t)sizeof(hpsm_machine);
    layout->covered = add_part(&size, pushes, root->end * sizeof(uint16_t));
    layout->copies = add_part(&size, copies > 0, (size_t)copies * sizeof(struct copy));
    layout->deadline =
        add_part(&size, chart->has_timers || limits->delayed, sizeof(struct deadline));
    layout->refusal = add_part(&size, !limits->lean, sizeof(struct refusal));
    layout->records = add_part(&size, records > 0, records * sizeof(state_index));
    layout->head_size = (uint32_t)size;
    layout->deferred = add_queue(&size, limits->deferred, limits->payload_bytes);
    layout->delayed = add_queue(&size, limits->delayed, limits->payload_bytes);
    layout->delays =
        add_part(&size, limits->delayed > 0,
                 sizeof(struct delays) + (uint64_t)limits->delayed * sizeof(struct delay));
    add_regions(chart, &size);

    uint64_t blocks = root->bytes + copies * repeaters.bytes;
    uint64_t padding = layout->block_align > MAX_ALIGN ? layout->block_align : 0;
    size = round_up(size, MAX_ALIGN);
    layout->blocks = add_part(&size, blocks > 0, blocks + padding);
    size = round_up(size, MAX_ALIGN);

    layout->size = (uint32_t)size;
    layout->slot_count = (uint32_t)slots;
    layout->record_count = (uint32_t)records;
    layout->block_bytes = (uint32_t)blocks;
    layout->first_copy = (uint32_t)root->bytes;
    layout->copy_bytes = (uint32_t)repeaters.bytes;
    if (size > MAX_MACHINE_BYTES)
        hpsm__reject(c, HPSM_E_LIMIT, "a machine would take more than 2 GB");
}
