/* A compiled chart: its states as nodes, and its transitions as rows. */
#ifndef HPSM_CORE_COMPILED_H
#define HPSM_CORE_COMPILED_H

#include "common.h"

enum node_kind { NODE_ATOMIC, NODE_FINAL, NODE_HISTORY, NODE_COMPOUND, NODE_PARALLEL };

/* A list of states is an array of node indexes that ends in 0, the root's index. */
typedef uint16_t node_index;

/* A state. Nodes lie in document order, so a state's descendants directly follow it. */
struct node {
    /* The shortcut's view of it: see route.c. */
    const struct row *const *routes;
    uint32_t route_mask;
    uint32_t slot_bytes; /* What the slots down to it take. */
    uint64_t dt_bound;
    hpsm_hook *exit, *update;
    bool stackable; /* It may be pushed over a sibling, popped, or resumed. */

    const hpsm_chart *chart;
    const struct node *nodes; /* The chart's, one load nearer. */
    const hpsm_state_desc *desc;
    const struct node *parent;
    const struct node *histories; /* Its first history child; of a history, the next one. */
    const node_index *initial;
    const struct row *rows;      /* Linked by `next`. */
    const struct row *timed;     /* Linked by `next_timed`. */
    const struct row *eventless; /* Linked by `next_alike`, as the next is. */
    const struct row *wildcards;
    uint64_t heeds;        /* The event_bit() of each row of it and of its ancestors. */
    node_index index, end; /* `end` is one past its last descendant. */
    node_index alone[2];   /* A list of just this state. */
    uint8_t depth;
    uint8_t kind;
    bool watchful;   /* While it is the tip, there may be eventless rows to try. */
    bool restless;   /* It has an eventless row that waits for no timer. */
    bool stacks;     /* Machines have room to push on its stack. */
    bool in_repeats; /* It or an ancestor is marked `repeats`. */

    /* Its part of a machine: see layout.c. */
    uint32_t timer_count;
    uint32_t block, block_size; /* An activation's block: its data, then its timers. */
    uint32_t record;            /* Of a history state, where its record lies. */
    uint32_t slots, leaves;     /* The most activations, and active leaves, that it can hold. */
    uint64_t bytes;             /* The most block memory that it can hold. */
};

/* The most states that a row may enter on the shortcut. */
enum { ROUTE_ENTERS = 6 };

struct row;
typedef hpsm_result take_fn(hpsm_machine *m, hpsm_id event, const struct row *row);

/* A transition. */
struct row {
    hpsm_id on;
    uint8_t op; /* 0 if it is no move. */
    bool timed;
    bool needs_source; /* Trying or taking it uses its source's activation. */

    /* The shortcut's view of it: see route.c. */
    take_fn *take;
    const struct node *tip; /* The leaf that it ends in. */
    uint32_t first_slot;    /* The offset in a machine of the first state that it enters. */
    uint8_t enter_count;
    struct {
        hpsm_hook *hook;
        uint64_t stamp;
    } enters[ROUTE_ENTERS];

    const struct node *source;
    const struct node *anchor; /* Its scope is the nearest active compound state from here up. */
    const node_index *targets;
    const struct row *next;       /* Of the same source. */
    const struct row *next_alike; /* Of the same source, on the same event. */
    const struct row *next_timed;
    uint32_t timer; /* Which of the source's timers is its own. */
    hpsm_transition_desc desc;
};

/* An open-addressed hash table. A value of 0 marks an empty cell. */
struct cell {
    uint32_t key, value;
};

struct table {
    struct cell *cells;
    uint32_t mask;
    uint32_t shift;
};

/* Where each part of a machine lies, in bytes from its start; 0 for a part it does not have. */
struct layout {
    uint32_t places, stacks, covered, copies, watch, refusal, kept, delayed, records, moves, blocks;
    uint32_t size;
    uint32_t plain_size;                 /* Up to here it points to no part of itself. */
    uint32_t record_count, spare_record; /* In node indexes. */
    uint32_t block_bytes, block_align;
    uint32_t first_copy, copy_bytes; /* Within the blocks. */
};

struct hpsm_chart {
    struct node *nodes; /* The root, the states, then the source of any-state rows. */
    const struct node *any;
    struct row *rows;
    hpsm_state_desc *states; /* As described, then for the root and for any-state rows. */
    hpsm_event_desc *events;
    struct table state_ids, state_names, event_ids, event_names, row_keys;
    bool has_regions, has_history, has_eventless, has_timers, has_defers, has_families;
    bool requires_payloads;
    struct layout layout;
    double max_dt;
    struct row misses[2]; /* For the empty cells of the shortcut's tables. */
    const struct row *no_routes[2];
    hpsm_allocator heap; /* What frees it; zero in a caller's buffer. */
    hpsm_chart_desc desc;
};

/* Whether `inner` is `outer` or lies within it. */
static inline bool node_holds(const struct node *outer, const struct node *inner) {
    return inner->index >= outer->index && inner->index < outer->end;
}

/* Events may share a bit, so only a clear one tells anything. */
static inline uint64_t event_bit(hpsm_id on) {
    return on == HPSM_ANY_EVENT ? UINT64_MAX : UINT64_C(1) << ((uint32_t)on % 64);
}

static inline bool node_is_leaf(const struct node *node) {
    return node->kind < NODE_HISTORY;
}

/* The child of `outer` that holds `inner`. */
static inline const struct node *child_toward(const struct node *outer, const struct node *inner) {
    while (inner->parent != outer)
        inner = inner->parent;
    return inner;
}

/* The child after `child`, or the first for NULL, passing over history states; NULL at the end. */
static inline const struct node *next_child(const struct node *parent, const struct node *child) {
    const struct node *nodes = parent->nodes;
    for (uint32_t i = child ? child->end : parent->index + 1U; i < parent->end; i++)
        if (nodes[i].kind != NODE_HISTORY)
            return &nodes[i];
    return NULL;
}

/* The most states that a history state remembers. */
static inline uint32_t record_room(const struct node *history) {
    return history->desc->kind == HPSM_HISTORY ? 1 : history->parent->leaves;
}

static inline int32_t row_number(const hpsm_chart *chart, const struct row *row) {
    return row ? (int32_t)(row - chart->rows) : -1;
}

#endif
