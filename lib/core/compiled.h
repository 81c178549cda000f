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

/* OUT_OF_LINE keeps a function's stack frame, and the registers it saves, off its caller's path. */
#ifdef __GNUC__
#define OUT_OF_LINE __attribute__((noinline))
#else
#define OUT_OF_LINE
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define OPTIMIZED_FOR_SPEED true
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define HOT inline __attribute__((always_inline))
#else
#define OPTIMIZED_FOR_SPEED false
#define RARELY(condition) (condition)
#define HOT inline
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

static inline uint64_t round_up(uint64_t size, uint64_t align) {
    return (size + align - 1) & ~(align - 1);
}

static inline uint64_t to_nanoseconds(double seconds) {
    return (uint64_t)(int64_t)(seconds * 1e9 + 0.5);
}

static inline double to_seconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

static inline uint32_t home_cell(const struct table *table, uint32_t key) {
    return (key * 0x9E3779B1U) >> table->shift;
}

/* A `_cell` function gives the matching cell, or the empty one where it would go. */
static HOT struct cell *id_cell(const struct table *table, hpsm_id id) {
    uint32_t i = home_cell(table, (uint32_t)id);
    while (table->cells[i].key != (uint32_t)id && table->cells[i].value)
        i = (i + 1) & table->mask;
    return &table->cells[i];
}

static HOT struct cell *row_cell(const struct node *source, hpsm_id on) {
    const hpsm_chart *chart = source->chart;
    const struct table *table = &chart->row_keys;
    uint32_t i = home_cell(table, (uint32_t)on + source->index * 0x85EBCA6BU);
    for (;; i = (i + 1) & table->mask) {
        struct cell *cell = &table->cells[i];
        if (!cell->value ||
            (cell->key == (uint32_t)on && chart->rows[cell->value - 1].source == source))
            return cell;
    }
}

static HOT const struct node *find_node(const hpsm_chart *chart, hpsm_id id) {
    uint32_t index = id_cell(&chart->state_ids, id)->value;
    return index ? &chart->nodes[index] : NULL;
}

/* The first row of `source` that is on exactly this event, or NULL. */
static HOT const struct row *first_row_on(const struct node *source, hpsm_id on) {
    uint32_t number = row_cell(source, on)->value;
    return number ? &source->chart->rows[number - 1] : NULL;
}

/* lookup.c */
struct cell *hpsm__state_name_cell(const hpsm_chart *chart, const char *name, size_t length);
struct cell *hpsm__event_name_cell(const hpsm_chart *chart, const char *name, size_t length);

uint32_t hpsm__name_key(const char *name, size_t length);
const struct node *hpsm__node(const hpsm_chart *chart, hpsm_id id);
const hpsm_event_desc *hpsm__event(const hpsm_chart *chart, hpsm_id id);
const struct row *hpsm__next_matching(const struct node *source, hpsm_id event,
                                      const struct row *row);
/* The bits of an event and of its families. */
uint64_t hpsm__event_bits(const hpsm_chart *chart, hpsm_id event);
bool hpsm__defers(const struct node *node, hpsm_id event);

/* The row of `source` that an event tries after `row`, or first for NULL; NULL at the end. */
static HOT const struct row *next_row(const struct node *source, hpsm_id event,
                                      const struct row *row) {
    if (event == HPSM_NO_EVENT)
        return row ? row->next_alike : source->eventless;
    if (source->wildcards || source->chart->has_families)
        return hpsm__next_matching(source, event, row);
    return row ? row->next_alike : first_row_on(source, event);
}

/* heap.c: the description's allocator, or malloc and free. */
hpsm_allocator hpsm__allocator(const hpsm_chart_desc *desc);

/* payload.c */
bool hpsm__same_type(const hpsm_type *a, const hpsm_type *b);
bool hpsm__can_carry(const hpsm_type *type);

#endif
