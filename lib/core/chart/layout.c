/* Deciding what a chart's machines need, and where in a machine each part lies. */
#include "../step/run.h"
#include "compile.h"

enum { DEFAULT_ROOM = 16, DEFAULT_PAYLOAD_BYTES = 1024, DEFAULT_STEPS = 4096 };

#define MAX_MACHINE_BYTES 0x7FFFFFFF

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* A push row's scope is somewhere between its target and the first state that holds its source. */
static void mark_row_scopes(hpsm_chart *chart, const struct row *row) {
    for (const struct node *node = row->anchor; node; node = node->parent) {
        if (node->kind != NODE_COMPOUND)
            continue;
        chart->nodes[node->index].stacks = true;
        if (node_holds(node, row->source))
            return;
    }
}

static bool mark_stacks(hpsm_chart *chart) {
    bool any = !chart->desc.limits.lean;
    for (size_t i = 0; i <= chart->desc.state_count; i++)
        chart->nodes[i].stacks = any && chart->nodes[i].kind == NODE_COMPOUND;
    for (size_t i = 0; chart->desc.limits.lean && i < chart->desc.transition_count; i++) {
        if (chart->rows[i].op == HPSM_PUSH) {
            mark_row_scopes(chart, &chart->rows[i]);
            any = true;
        }
    }
    return any;
}

/* Children that are never alive together share their room. */
static bool children_coexist(const struct node *node) {
    return node->stacks || node->kind == NODE_PARALLEL;
}

static void measure_node(struct node *node, uint32_t align) {
    uint64_t own = round_up(node->desc->data.size, _Alignof(struct timer));
    own = round_up(own + (uint64_t)node->timer_count * sizeof(struct timer), align);
    bool coexist = children_coexist(node);
    for (const struct node *child = NULL; (child = next_child(node, child)) != NULL;) {
        node->slots =
            coexist ? node->slots + child->slots : (uint32_t)larger(node->slots, child->slots);
        node->bytes = coexist ? node->bytes + child->bytes : larger(node->bytes, child->bytes);
        node->leaves = node->kind == NODE_PARALLEL ? node->leaves + child->leaves
                                                   : (uint32_t)larger(node->leaves, child->leaves);
    }
    node->block_size = (uint32_t)own;
    node->bytes += own;
    node->slots += node->depth > 0;
    node->leaves += node_is_leaf(node);
}

static void place_blocks(hpsm_chart *chart) {
    struct layout *layout = &chart->layout;
    size_t count = chart->desc.state_count + 1;
    layout->block_align = _Alignof(struct timer);
    for (size_t i = 0; i < count; i++)
        layout->block_align = (uint32_t)larger(layout->block_align, chart->states[i].data.align);
    for (size_t i = count; i-- > 0;)
        measure_node(&chart->nodes[i], layout->block_align);
    for (const struct node *node = chart->nodes; node < chart->any; node++) {
        uint64_t offset = (uint64_t)node->block + node->block_size;
        for (const struct node *child = NULL; (child = next_child(node, child)) != NULL;) {
            chart->nodes[child->index].block = (uint32_t)offset;
            offset += children_coexist(node) ? child->bytes : 0;
        }
    }
}

/* The spare record lets a plan see what history will hold after the move's exits. */
static uint64_t place_records(hpsm_chart *chart) {
    uint64_t used = 0;
    uint64_t longest = 0;
    for (struct node *node = chart->nodes; node < chart->any; node++) {
        if (node->kind != NODE_HISTORY)
            continue;
        uint32_t length = record_room(node) + 1;
        node->record = (uint32_t)used;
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
    for (const struct node *node = chart->nodes + 1; node < chart->any; node++) {
        if (node->desc->repeats && node->parent->stacks) {
            most.count++;
            most.slots = (uint32_t)larger(most.slots, node->slots);
            most.bytes = larger(most.bytes, node->bytes);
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
    uint64_t offset = *size;
    *size += needed ? round_up(bytes, MAX_ALIGN) : 0;
    return needed ? (uint32_t)offset : 0;
}

/* The queue, its entries, then their payloads. */
static uint32_t add_queue(uint64_t *size, uint32_t capacity, uint32_t payload_bytes) {
    uint64_t entries = round_up(sizeof(struct queue), MAX_ALIGN) +
                       round_up((uint64_t)capacity * sizeof(struct entry), MAX_ALIGN);
    return add_part(size, capacity > 0, entries + payload_bytes);
}

void hpsm__lay_out(struct compiler *c) {
    hpsm_chart *chart = c->chart;
    struct layout *layout = &chart->layout;
    const hpsm_limits *limits = &chart->desc.limits;
    const struct node *root = chart->nodes;
    bool pushes = mark_stacks(chart);
    place_blocks(chart);
    struct repeaters repeaters = find_repeaters(chart);
    fill_in_limits(chart, repeaters.count);

    uint64_t copies = repeaters.count ? limits->repeats : 0;
    uint64_t slots = root->slots + copies * repeaters.slots;
    if (slots > UINT16_MAX) {
        hpsm__reject(c, HPSM_E_LIMIT,
                     "a machine could hold more than %d activations: lower limits.repeats",
                     UINT16_MAX);
        return;
    }
    uint64_t records = place_records(chart);
    uint64_t blocks = root->bytes + copies * repeaters.bytes;
    uint64_t padding = layout->block_align > MAX_ALIGN ? layout->block_align : 0;
    uint64_t size = round_up(sizeof(hpsm_machine) + slots * sizeof(struct slot), MAX_ALIGN);
    layout->places = add_part(&size, pushes, slots * sizeof(struct place));
    layout->stacks = add_part(&size, pushes, sizeof(struct stacks));
    layout->covered = add_part(&size, pushes, root->end * sizeof(uint16_t));
    layout->copies = add_part(&size, copies > 0, copies * sizeof(struct copy));
    layout->watch = add_part(&size, chart->has_timers || limits->delayed, sizeof(struct watch));
    layout->refusal = add_part(&size, !limits->lean, sizeof(struct refusal));
    layout->records = add_part(&size, records > 0, records * sizeof(node_index));
    layout->plain_size = (uint32_t)size;
    layout->kept = add_queue(&size, limits->deferred, limits->payload_bytes);
    layout->delayed = add_queue(&size, limits->delayed, limits->payload_bytes);
    layout->moves = add_part(&size, chart->has_regions, root->leaves * sizeof(struct move));
    layout->blocks = add_part(&size, blocks > 0, blocks + padding);
    layout->size = (uint32_t)size;

    layout->record_count = (uint32_t)records;
    layout->block_bytes = (uint32_t)blocks;
    layout->first_copy = (uint32_t)root->bytes;
    layout->copy_bytes = (uint32_t)repeaters.bytes;
    if (size > MAX_MACHINE_BYTES)
        hpsm__reject(c, HPSM_E_LIMIT, "a machine would take more than 2 GB");
}
