/* A compiled chart: its states as nodes, its transitions as rows, and how to find them. */
#ifndef HPSM_CORE_COMPILED_H
#define HPSM_CORE_COMPILED_H

#include <hpsm/hpsm.h>

/* The room in a running call's stack frame. */
#ifndef HPSM_QUEUE_ENTRIES
#define HPSM_QUEUE_ENTRIES 64
#endif
#ifndef HPSM_QUEUE_BYTES
#define HPSM_QUEUE_BYTES 1024
#endif

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define OUT_OF_LINE __attribute__((noinline))
#else
#define RARELY(condition) (condition)
#define OUT_OF_LINE
#endif

#define MAX_SECONDS 1e9 /* About 32 years: the longest update, delay or `after`. */
#define MAX_ALIGN _Alignof(max_align_t)

enum node_kind { NODE_ATOMIC, NODE_FINAL, NODE_HISTORY, NODE_COMPOUND, NODE_PARALLEL };

/* A list of states is an array of node indexes that ends in 0, the root's index. */
typedef uint16_t node_index;

/* A state. Nodes lie in document order, so a state's descendants directly follow it. */
struct node {
    /* The shortcut's view of it: see route.c. */
    const struct row *const *routes;
    uint32_t route_mask;
    uint64_t dt_bound;
    uint64_t stamp;
    hpsm_hook *enter, *exit, *update;

    const hpsm_chart *chart;
    const hpsm_state_desc *desc;
    const struct node *parent;
    const struct node *histories; /* Its first history child; of a history, the next one. */
    const node_index *initial;
    const struct row *rows;      /* Linked by `next`. */
    const struct row *timed;     /* Linked by `next_timed`. */
    const struct row *eventless; /* Linked by `next_alike`, as the next is. */
    const struct row *wildcards;
    node_index index, end; /* `end` is one past its last descendant. */
    uint8_t depth;
    uint8_t kind;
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

/* A transition. */
struct row {
    hpsm_id on;
    uint8_t op; /* 0 if it is no move. */
    bool timed;
    bool direct; /* The shortcut may take it, entering `enters` and ending in `tip`. */
    const struct node *tip;
    const struct node *enters[ROUTE_ENTERS + 1];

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
    uint32_t plain_size; /* Up to here it points to no part of itself. */
    uint32_t slot_count;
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
    const struct node *nodes = parent->chart->nodes;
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

static inline uint64_t round_up(uint64_t size, uint64_t align) {
    return (size + align - 1) & ~(align - 1);
}

static inline uint64_t to_nanoseconds(double seconds) {
    return (uint64_t)(int64_t)(seconds * 1e9 + 0.5);
}

static inline double to_seconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

/* lookup.c. A `_cell` function gives the matching cell, or the empty one where it would go. */
struct cell *hpsm__id_cell(const struct table *table, hpsm_id id);
struct cell *hpsm__state_name_cell(const hpsm_chart *chart, const char *name, size_t length);
struct cell *hpsm__event_name_cell(const hpsm_chart *chart, const char *name, size_t length);
struct cell *hpsm__row_cell(const hpsm_chart *chart, const struct node *source, hpsm_id on);
uint32_t hpsm__name_key(const char *name, size_t length);
const struct node *hpsm__node(const hpsm_chart *chart, hpsm_id id);
const hpsm_event_desc *hpsm__event(const hpsm_chart *chart, hpsm_id id);
/* The row of `source` that an event tries after `row`, or first for NULL; NULL at the end. */
const struct row *hpsm__next_row(const struct node *source, hpsm_id event, const struct row *row);
bool hpsm__defers(const struct node *node, hpsm_id event);

/* heap.c: the description's allocator, or malloc and free. */
hpsm_allocator hpsm__allocator(const hpsm_chart_desc *desc);

/* payload.c */
bool hpsm__same_type(const hpsm_type *a, const hpsm_type *b);
bool hpsm__can_carry(const hpsm_type *type);

#endif
