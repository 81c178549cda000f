/* A compiled chart. It holds all that the description fixes, so that a step only looks it up. */
#ifndef HPSM_CORE_CHART_H
#define HPSM_CORE_CHART_H

#include "common.h"

enum state_kind { STATE_ATOMIC, STATE_FINAL, STATE_HISTORY, STATE_COMPOUND, STATE_PARALLEL };

/* A list of states is an array of these that ends in 0, the root's index. */
typedef uint16_t state_index;

/* The place of an activation in a machine: see machine/slots.h. */
typedef uint16_t slot_index;
#define NO_SLOT UINT16_MAX

/* States lie in document order, so a state's descendants directly follow it. A step often goes from
 * an index to a state, which is quickest while one takes 128 bytes. */
struct state {
    state_index index, end; /* `end` is one past its last descendant. */
    uint8_t depth;
    uint8_t kind;
    /* While it is the last state, selecting meets no region, any-state transition, pattern or
     * deferral. */
    bool is_plain;
    bool has_patterns;          /* A transition of it may match an event by wildcard or family. */
    bool has_untimed_eventless; /* It has an eventless transition that waits for no timer. */
    bool has_eventless;         /* While it is the last state, some active state may have one. */
    /* It has at most one timer, in a block that never moves. It is in no region, and no ancestor
     * has a timer or an eventless transition. So as the last state, it alone sets the deadline. */
    bool waits_alone;
    bool has_extras;  /* Entering it takes more than a slot and a hook: a block, or being final. */
    bool has_stack;   /* Machines have room to push on its stack. */
    bool in_repeats;  /* It or an ancestor is marked `repeats`. */
    bool block_moves; /* Its data and timers may be in a copy, need aligning, or be reloaded. */
    uint8_t shift;    /* With `multiplier`, this picks the bucket of an event. */
    uint16_t children, ordinal; /* How many it has, and which one it is, from the last. */
    state_index history;        /* Its first history child; of a history, the next one; or 0. */
    hpsm_id id;                 /* 0 for the root, which in a move stands for no state. */
    uint32_t multiplier;
    union {
        struct transition *transitions; /* While compiling: linked by `next`, from the last. */
        struct transition **buckets; /* Its timed transitions lie before these: see timed_of(). */
    };

    hpsm_hook *on_enter, *on_exit, *on_update; /* From `desc`, one load nearer. */
    const hpsm_state_desc *desc;
    const struct state *parent;
    const struct state *handler; /* The nearest ancestor that has transitions or defers. */
    const struct state *region;  /* The nearest region that is or holds it, or NULL. */
    /* The leaf that entering it ends in, if that is fixed: no region, history or `on_initial` lies
     * on the way down. Otherwise NULL. */
    const struct state *leaf;
    union {
        const state_index *initial;
        /* Of a leaf: the first eventless transition to try, if it is in no region and none is an
         * any-state transition. Otherwise NULL. Only a build FOR_SPEED sets it. */
        const struct transition *first_eventless;
    };
    uint32_t timer_count;

    /* Its part of a machine: see layout.c. */
    uint32_t block;         /* Where its data lies; of a history state, its record. */
    uint32_t timers;        /* Where its timers lie, after its data. */
    uint16_t slots, leaves; /* The most activations, and active leaves, that it can hold. */
};

/* What a move does. The chart knows this for a change. For other moves, and for those that a call
 * asks for, the scope depends on what is active. */
struct plan {
    const struct transition *transition; /* NULL if a call asked for the move. */
    const struct state *scope;
    const struct state *leaf; /* What it ends in, if it enters one fixed line of states. */
    uint16_t checks;
    state_index target; /* The first one described. */
    uint8_t op;         /* 0 for a transition that is no move. */
    bool takes_copy;    /* It takes a copy for a `repeats` state, and frees none. */
};

/* What there is to a transition beyond its plan. With none of these, it is simply taken. */
enum check {
    CHECK_POLLED = 1 << 0,
    CHECK_ANY_STATE = 1 << 1, /* Its target may be active or suspended already. */
    CHECK_TIMER = 1 << 2,
    CHECK_GUARD = 1 << 3,
    CHECK_STACK = 1 << 4,   /* It is a move, but no change. */
    CHECK_PAYLOAD = 1 << 5, /* It may enter a state that requires one. */
    CHECK_SOURCE = 1 << 6,  /* Trying or firing it uses its source's activation. */
    CHECK_ACTION = 1 << 7,
    CHECK_NO_MOVE = 1 << 8,
    /* It may record history, enter other than one line of states with no extras, or leave eventless
     * transitions to be tried. */
    CHECK_EXTRAS = 1 << 9
};

struct transition {
    struct plan plan;
    hpsm_id on;
    uint32_t source_slot; /* Its offset in a machine with nothing pushed and no regions. */
    const struct state *source;
    const state_index *targets;
    struct transition *next;           /* Of the same source. */
    struct transition *next_alike;     /* Of the same source, on the same event. */
    struct transition *next_in_bucket; /* The first on another event. */
    int32_t number;                    /* Its place in the description. */
    uint32_t timer;                    /* Which of the source's timers is its own. */
    hpsm_transition_desc desc;
};

/* An open-addressed hash table. A value of 0 marks an empty cell. */
struct cell {
    uint32_t key, value;
};

struct table {
    struct cell *cells;
    uint32_t mask, shift;
};

/* Where each part of a machine lies, in bytes from its start; 0 for a part that it does not have.
 * layout.h says what the parts are. */
struct layout {
    uint32_t places; /* This one counts from a slot to its place. */
    uint32_t stacks, covered, copies, deadline, errors, records;
    uint32_t deferred, delayed, delays, moves, done, blocks;
    uint32_t size, head_size; /* The head is all that lies before the queues. */
    uint32_t slot_count, done_count;
    uint32_t record_count, spare_record; /* In state indexes. */
    uint32_t block_bytes, block_align;
    uint32_t first_copy, copy_bytes; /* Within the blocks. */
};

struct refusal;

struct hpsm_chart {
    bool has_regions, has_history, has_eventless, has_timers, has_defers, has_families;
    bool has_any_state, has_wildcards, requires_payloads;
    bool has_covered_updates;
    bool shows_stacks;     /* It has an overlay, or a transition that pushes or switches. */
    bool minds_time;       /* It has timers, eventless transitions or covered updates. */
    uint16_t update_depth; /* The least depth of a state with an `on_update`. */
    struct layout layout;
    const struct state *any; /* The source of any-state transitions. It follows the last state. */
    struct transition *transitions;
    hpsm_state_desc *descs; /* As described, then for the root and for `any`. */
    hpsm_event_desc *events;
    struct table state_ids, state_names, event_ids, event_names;
    struct table handled; /* Each event that some transition is on. */
    uint32_t step_limit;
    double max_dt;
    hpsm_allocator heap; /* What frees it; zero in a caller's buffer. */
    /* Says a mistake, unless it is NULL. `spoken` is all of a chart that ever changes: see
     * step/speak.c. */
    void (*speak)(const hpsm_chart *chart, const struct refusal *mistake);
    void *spoken;
    hpsm_chart_desc desc;
    struct state states[]; /* The root comes first. */
};

/* Whether `inner` is `outer` or lies within it. */
static inline bool holds(const struct state *outer, const struct state *inner) {
    return inner >= outer && inner->index < outer->end;
}

static inline bool is_leaf(const struct state *state) {
    return state->kind < STATE_HISTORY;
}

/* Whether a move suspends the top of its stack, and exits nothing. */
static inline bool covers(unsigned op) {
    return op == HPSM_PUSH || op == HPSM_SWITCH;
}

/* The child of `outer` that holds `inner`. */
static inline const struct state *child_toward(const struct state *outer,
                                               const struct state *inner) {
    for (; inner->parent != outer; inner = inner->parent)
        HPSM_ASSERT(inner->parent);
    return inner;
}

/* The leaf that a move ends in, if all that it enters from `scope` down is one fixed line. */
static inline const struct state *fixed_leaf(const struct state *scope,
                                             const struct state *target) {
    return target->region == scope->region ? target->leaf : NULL;
}

/* The most states that a history state remembers. */
static inline uint32_t record_room(const struct state *history) {
    return history->desc->kind == HPSM_HISTORY ? 1 : history->parent->leaves;
}

/* The transitions that have a timer, in the order described. */
static inline struct transition **timed_of(const struct state *state) {
    return state->buckets - state->timer_count;
}

static inline bool is_timed(const struct transition *transition) {
    return transition->plan.checks & CHECK_TIMER;
}

static inline int32_t transition_number(const struct transition *transition) {
    return transition ? transition->number : -1;
}

#endif
