/* A machine's memory: its activations, and the parts that only some charts need.
 *
 * The activations, active and suspended, lie in one array of slots: each state before its
 * children, regions in order, and each stack from the bottom. So a state and all that it holds
 * are one run of slots, drawing goes forward through them, and exiting goes backward.
 */
#ifndef HPSM_CORE_ACTIVATION_H
#define HPSM_CORE_ACTIVATION_H

#include "../chart/lookup.h"
#include "queue.h"

#include <math.h>

/* Tests narrow the serial to make it wrap. */
#ifndef HPSM_SERIAL_BITS
#define HPSM_SERIAL_BITS 40
#endif

enum slot_flag {
    SLOT_PUSHED = 1,    /* It is not the bottom of its stack. */
    SLOT_COVERED = 2,   /* It is not the top. */
    SLOT_SUSPENDED = 4, /* It, or a state that holds it, has been paused. */
    SLOT_DUE = 8        /* Its update hook has yet to run in this update. */
};

/* An activation. A move enters a state at most once, so the two together name it: its token. */
struct slot {
    uint64_t clock;
    union {
        struct {
            node_index state;
            uint8_t flags;
            uint8_t epoch; /* The serial's high bits. */
            uint32_t serial;
        };
        uint64_t stamp;
    };
};

enum machine_flag {
    MACHINE_BUSY = 1, /* It is mid-step, and `call` is set. */
    MACHINE_OBSERVED = 2,
    MACHINE_TRACED = 4,
    MACHINE_STACKED = 8,   /* Something is pushed. */
    MACHINE_KEEPING = 16,  /* It has kept events. */
    MACHINE_DELAYING = 32, /* It has delayed events. */
    MACHINE_SURVEYED = 64, /* Its `struct watch` is up to date. */
    MACHINE_OWNED = 128    /* It was allocated, behind a `union heap_prefix`. */
};

struct hpsm_machine {
    /* The state of the last slot. When stopped, the final state that it reached, or the root. */
    const struct node *tip;
    void *owner;
    union {
        hpsm_observer *observers; /* If observed and at rest. Mid-step, the call holds the list. */
        hpsm_call *call;
    };
    union { /* Laid out as a slot's stamp is, so that one can be made from it. */
        struct {
            uint16_t count;
            uint8_t flags;
            uint8_t epoch;
            uint32_t serial; /* Counts the moves. */
        };
        uint64_t stamp;
    };
    struct slot slots[];
};

union heap_prefix {
    hpsm_allocator heap;
    max_align_t align;
};

/* What goes with each slot in a machine that can push. All zero while nothing is pushed. */
struct place {
    uint64_t order; /* Of a pushed activation: greater for a later push. */
    uint16_t copy;  /* The copy that holds its block, from 1; or 0. */
};

struct stacks {
    uint64_t last_order;
    uint32_t pushed;
    uint16_t free_copy, free_copies;
};

/* Every state has one place for its block. A `repeats` state that is pushed takes one of these
 * instead: room for its own block and those of its descendants. */
struct copy {
    node_index state;
    uint16_t next_free;
};

#define NEVER UINT64_MAX

static inline double seconds_left(uint64_t left) {
    return left == NEVER ? INFINITY : to_seconds(left);
}

/* A timed row of one activation, on that activation's clock. */
struct timer {
    uint64_t since, period;
    bool spent;
};

/* What an update can tell without looking at any row. */
struct watch {
    uint64_t quiet; /* Nothing comes due for this long. */
    bool awake;     /* An eventless row could be enabled. */
};

static inline const hpsm_chart *chart_of(const hpsm_machine *m) {
    return m->tip->chart;
}

/* Queries on a const machine reach its parts through this too, and only read them. */
static inline void *machine_part(const hpsm_machine *m, size_t offset) {
    union {
        const hpsm_machine *machine;
        unsigned char *bytes;
    } start = {m};
    return start.bytes + offset;
}

/* The part of a machine that `struct layout` has this name for. */
#define PART(m, name) machine_part((m), chart_of(m)->layout.name)

static inline const struct node *node_at(const hpsm_machine *m, const struct slot *slot) {
    return &m->tip->nodes[slot->state];
}

static inline struct slot *slots_of(const hpsm_machine *m) {
    return machine_part(m, offsetof(hpsm_machine, slots));
}

static inline struct slot *end_of_slots(const hpsm_machine *m) {
    return slots_of(m) + m->count;
}

static inline struct place *place_of(const hpsm_machine *m, const struct slot *slot) {
    return (struct place *)PART(m, places) + (slot - m->slots);
}

static inline bool is_active(const struct slot *slot) {
    return !(slot->flags & SLOT_SUSPENDED);
}

static inline hpsm_token token_at(const struct slot *slot) {
    struct slot name = {.stamp = slot->stamp};
    name.flags = 0;
    return name.stamp;
}

static inline void next_serial(hpsm_machine *m) {
    m->serial = (m->serial + 1) & (uint32_t)((UINT64_C(1) << (HPSM_SERIAL_BITS - 8)) - 1);
    if (RARELY(m->serial == 0))
        m->epoch++;
}

static inline void set_machine_flag(hpsm_machine *m, unsigned flag, bool on) {
    m->flags = (uint8_t)(on ? m->flags | flag : m->flags & ~flag);
}

/* One past the last slot that `slot` holds. */
static inline struct slot *subtree_end(const hpsm_machine *m, struct slot *slot) {
    node_index first = slot->state;
    node_index end = node_at(m, slot)->end;
    const struct slot *last = end_of_slots(m);
    while (++slot < last && slot->state > first && slot->state < end)
        continue;
    return slot;
}

/* The activation of `state` at or before `slot`, which must hold one or follow one. */
static inline struct slot *slot_back_to(struct slot *slot, const struct node *state) {
    while (slot->state != state->index)
        slot--;
    return slot;
}

/* The activation that a pushed one covers. */
static inline struct slot *slot_beneath(const hpsm_machine *m, struct slot *slot) {
    unsigned depth = node_at(m, slot)->depth;
    while (node_at(m, --slot)->depth != depth)
        continue;
    return slot;
}

/* The two ends of the stack that `slot` lies in. */
static inline struct slot *stack_top(const hpsm_machine *m, struct slot *slot) {
    while (slot->flags & SLOT_COVERED)
        slot = subtree_end(m, slot);
    return slot;
}

static inline struct slot *stack_bottom(const hpsm_machine *m, struct slot *slot) {
    while (slot->flags & SLOT_PUSHED)
        slot = slot_beneath(m, slot);
    return slot;
}

/* The leaf on top within a whole activation, in the first region if there are several. */
static HOT const struct node *top_leaf(const hpsm_machine *m, struct slot *slot) {
    while (!node_is_leaf(node_at(m, slot)))
        slot = stack_top(m, slot + 1);
    return node_at(m, slot);
}

/* NULL at the top level. */
struct slot *hpsm__parent_slot(const hpsm_machine *m, struct slot *slot);
/* NULL if it is stale. */
struct slot *hpsm__find_token(const hpsm_machine *m, hpsm_token token);
/* The newest activation of `state` that has all of `flags`, or NULL. */
struct slot *hpsm__find_newest(const hpsm_machine *m, const struct node *state, unsigned flags);

/* 0 at the bottom of a stack; else the place of its push among those still open, from 1. */
uint32_t hpsm__push_rank(const hpsm_machine *m, const struct slot *slot);

unsigned char *hpsm__blocks(const hpsm_machine *m);
unsigned char *hpsm__block(const hpsm_machine *m, const struct slot *slot);
void *hpsm__data(const hpsm_machine *m, const struct slot *slot);
struct timer *hpsm__timers(const hpsm_machine *m, const struct slot *slot);

/* history.c */
node_index *hpsm__record(const hpsm_machine *m, const struct node *history);
/* Writes the list that `history` would remember if its parent, at `slot`, exited now. */
void hpsm__remember(const hpsm_machine *m, struct slot *slot, const struct node *history,
                    node_index *record);
void hpsm__record_history(hpsm_machine *m, struct slot *first, struct slot *end);
void hpsm__forget_history(hpsm_machine *m);

#endif
