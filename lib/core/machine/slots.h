/* A machine's activations, active and suspended. They lie in one array of slots: each state before
 * its children, regions in order, and each stack from the bottom.
 *
 *     root: [ game, options ]          0         1         2         3
 *     game: [ playing, paused ]    +---------+---------+---------+---------+ - - - - - -
 *                                  | game    | playing | paused  | options |   free
 *                                  +---------+---------+---------+---------+ - - - - - -
 *                       PUSHED                             x         x
 *                       COVERED        x         x                         ^ count
 *                       SUSPENDED      x         x         x
 *
 * So a state and all that it holds are one run of slots. Drawing goes forward through them, and
 * exiting goes backward. At rest, the last slot is an active leaf.
 *
 * Slots are only ever added and removed at `count`. To move a region that is not the last, a step
 * first parks the slots that follow it at the far end of the array, and brings them back after:
 *
 *     +--------+--------+--------+ - - - - - - - - +--------+--------+
 *     | player | legs   | run    |      free       | arms   | aim    |
 *     +--------+--------+--------+ - - - - - - - - +--------+--------+
 *                                ^ count           '---- parked -----'
 *
 * A slot is parked once in a step, however many regions move. Code that can run mid-step, and must
 * see every activation, goes by index through hpsm__slot_at(), which steps over the gap.
 */
#ifndef HPSM_CORE_SLOTS_H
#define HPSM_CORE_SLOTS_H

#include "../chart/layout.h"

/* Tests narrow the serial to make it wrap. */
#ifndef HPSM_SERIAL_BITS
#define HPSM_SERIAL_BITS 40
#endif

/* The bits of a serial that are not its epoch. */
#define LOW_SERIAL_MASK ((uint32_t)((UINT64_C(1) << (HPSM_SERIAL_BITS - 8)) - 1))

enum slot_flag {
    SLOT_PUSHED = 1,      /* It is not the bottom of its stack. */
    SLOT_COVERED = 2,     /* It is not the top. */
    SLOT_SUSPENDED = 4,   /* It, or a state that holds it, has been paused. */
    SLOT_DUE = 8,         /* Its update hook has yet to run in this update. */
    SLOT_COPIED = 16,     /* Its block lies in a copy: its own, or that of a state that holds it. */
    SLOT_HOLDS_COPY = 32, /* It is a `repeats` state that is pushed, or has been. */
    SLOT_NEVER_USED = 64, /* Of the first slot: the machine has yet to start for the first time. */
    SLOT_PINNED = 128     /* It began under an earlier chart, and keeps that token and data. */
};

enum machine_flag {
    MACHINE_STOPPED = 1, /* It has not started, or has begun to stop. */
    MACHINE_BUSY = 2,    /* It is mid-step, and `call` is set. */
    MACHINE_TRACED = 4,
    MACHINE_STACKED = 8,         /* Something is pushed or holds a copy, or did before this step. */
    MACHINE_WAITING = 16,        /* It has deferred or delayed events. */
    MACHINE_KNOWS_DEADLINE = 32, /* Its `deadline` is up to date. */
    MACHINE_OWNED = 64,          /* It was allocated, behind a `union heap_prefix`. */
    MACHINE_RETIRED = 128        /* Its pool is being destroyed, so it may not start again. */
};

static inline void clear_machine_flags(hpsm_machine *m, unsigned flags) {
    m->flags = (uint8_t)(m->flags & ~flags);
}

/* Queries on a const machine reach its parts through this too, and only read them. */
static inline void *machine_part(const void *m, size_t offset) {
    union {
        const void *machine;
        unsigned char *bytes;
    } start = {m};
    return start.bytes + offset;
}

static inline uint32_t offset_in(const hpsm_machine *m, const void *part) {
    return (uint32_t)((const unsigned char *)part - (const unsigned char *)m);
}

/* The part of a machine that `struct layout` has this name for. */
#define PART(m, name)                                                                              \
    (HPSM_ASSERT((m)->chart->layout.name), machine_part((m), (m)->chart->layout.name))

static inline struct errors *errors_of(const hpsm_machine *m) {
    return PART(m, errors);
}

static inline struct stacks *stacks_of(const hpsm_machine *m) {
    return PART(m, stacks);
}

static inline struct slot *slots_of(const hpsm_machine *m) {
    return machine_part(m, offsetof(hpsm_machine, slots));
}

static inline struct slot *end_of_slots(const hpsm_machine *m) {
    return slots_of(m) + m->count;
}

static inline slot_index index_of(const hpsm_machine *m, const struct slot *slot) {
    return (slot_index)(slot - m->slots);
}

static inline struct place *place_of(const hpsm_machine *m, const struct slot *slot) {
    HPSM_ASSERT(m->chart->layout.places);
    return machine_part(slot, m->chart->layout.places);
}

/* Given `states[index]`, gcc keeps the index and works the address out again at each use. */
static SHARED const struct state *state_of(const hpsm_machine *m, size_t index) {
    return machine_part(m->chart->states, index * sizeof(struct state));
}

static inline const struct state *state_at(const hpsm_machine *m, const struct slot *slot) {
    return state_of(m, slot->state);
}

/* Unless it lies in a region, it is the only active leaf. */
static inline const struct state *last_state(const hpsm_machine *m) {
    HPSM_ASSERT(m->count > 0);
    return state_at(m, end_of_slots(m) - 1);
}

/* Between runs, the first slot has the top-level final state that ended the last, or the root. */
static inline const struct state *final_state(const hpsm_machine *m) {
    HPSM_ASSERT(m->count == 0);
    return state_at(m, m->slots);
}

static inline bool is_active(const struct slot *slot) {
    return !(slot->flags & SLOT_SUSPENDED);
}

static inline state_index token_state(const hpsm_machine *m, const struct slot *slot) {
    return RARELY(slot->flags & SLOT_PINNED) ? place_of(m, slot)->token_state : slot->state;
}

static SHARED hpsm_token token_at(const hpsm_machine *m, const struct slot *slot) {
    return (uint64_t)slot->serial << 32 | (uint64_t)slot->epoch << 24 | token_state(m, slot);
}

static inline void next_serial(hpsm_machine *m) {
    m->serial = (m->serial + 1) & LOW_SERIAL_MASK;
    if (RARELY(m->serial == 0))
        m->epoch++;
}

/* Finding the way among slots that are not parked. */

/* One past the last slot that `slot` holds. */
struct slot *hpsm__subtree_end(const hpsm_machine *m, struct slot *slot);
/* The two ends of the stack that `slot` lies in. */
struct slot *hpsm__stack_top(const hpsm_machine *m, struct slot *slot);
struct slot *hpsm__stack_bottom(const hpsm_machine *m, struct slot *slot);
/* The leaf on top within an activation, in the first region if there are several. */
state_index hpsm__top_leaf(const hpsm_machine *m, struct slot *slot);

/* The activation of `state` at or before `slot`, which must hold one or follow one. */
static inline struct slot *slot_back_to(struct slot *slot, const struct state *state) {
    HPSM_ASSERT(state->depth > 0);
    while (slot->state != state->index)
        slot--;
    return slot;
}

/* The last activation of a child of `parent` at or before `slot`. */
static inline struct slot *child_back_to(const hpsm_machine *m, struct slot *slot,
                                         const struct state *parent) {
    for (; state_at(m, slot)->parent != parent; slot--)
        HPSM_ASSERT(slot > m->slots);
    return slot;
}

/* The activation that a pushed one covers. */
static inline struct slot *slot_beneath(const hpsm_machine *m, struct slot *slot) {
    return child_back_to(m, slot - 1, state_at(m, slot)->parent);
}

/* From the bottom of a stack, the lowest activation that has only overlays above it. From any other
 * slot, that slot. So going forward through this passes over all that cannot be seen. */
static HOT struct slot *skip_hidden(const struct state *states, struct slot *bottom) {
    if (!RARELY(bottom->flags & SLOT_COVERED) || (bottom->flags & SLOT_PUSHED))
        return bottom;
    struct slot *lowest = bottom;
    for (struct slot *slot = bottom; slot->flags & SLOT_COVERED;) {
        while (!((++slot)->flags & SLOT_PUSHED) ||
               states[slot->state].depth != states[bottom->state].depth)
            continue;
        if (!states[slot->state].desc->overlay)
            lowest = slot;
    }
    return lowest;
}

/* Finding the way among all slots, parked ones included. */

size_t hpsm__slot_count(const hpsm_machine *m);
/* NULL past the last. */
struct slot *hpsm__slot_at(const hpsm_machine *m, size_t index);
/* The index of the first slot after those that the one at `index` holds. */
size_t hpsm__skip_subtree(const hpsm_machine *m, size_t index);
/* In the first region if there are several. The root if there is none. */
const struct state *hpsm__innermost_active(const hpsm_machine *m);
/* NULL if it is stale. */
struct slot *hpsm__find_token(const hpsm_machine *m, hpsm_token token);
/* The index of the newest activation of `state` that has all of `flags`, or NO_SLOT. */
slot_index hpsm__find_newest(const hpsm_machine *m, const struct state *state, unsigned flags);
/* 0 at the bottom of a stack; else the place of its push among those still open, from 1. */
uint32_t hpsm__push_rank(const hpsm_machine *m, const struct slot *slot);
/* Whether the activation at `index` holds a final state, or has regions that are all done. */
bool hpsm__is_done(const hpsm_machine *m, size_t index);
/* Whether a final state, just entered as the last slot in `region`, leaves every region done. */
bool hpsm__are_regions_done(const hpsm_machine *m, const struct state *region);

/* An activation's block. */

unsigned char *hpsm__blocks(const hpsm_machine *m);
/* What the `block` and `timers` of an activation's state count from. */
unsigned char *hpsm__block_base(const hpsm_machine *m, const struct slot *slot);

static SHARED unsigned char *block_base(const hpsm_machine *m, const struct slot *slot,
                                        const struct state *state) {
    return RARELY(state->block_moves) ? hpsm__block_base(m, slot) : PART(m, blocks);
}

static inline void *data_of(const hpsm_machine *m, const struct slot *slot) {
    const struct state *state = state_at(m, slot);
    if (!state->desc->data.size)
        return NULL;
    if (RARELY(state->block_moves && (slot->flags & SLOT_PINNED)))
        return machine_part(m, place_of(m, slot)->data);
    return block_base(m, slot, state) + state->block;
}

/* Changing the slots. No hook runs here. */

static HOT void move_slot(const hpsm_machine *m, struct slot *to, const struct slot *from) {
    memcpy(to, from, sizeof *to);
    if (RARELY(from->flags & (SLOT_PUSHED | SLOT_COPIED | SLOT_HOLDS_COPY | SLOT_PINNED)))
        *place_of(m, to) = *place_of(m, from);
}

/* Moves slots across the gap until it follows this many. */
void hpsm__move_gap(hpsm_machine *m, size_t count);

/* The same for a caller that holds both sides of the gap: end_of_slots(), and the first parked
 * slot. Each returns the side that the caller did not name. */
static HOT struct slot *park(hpsm_machine *m, struct stacks *stacks, struct slot *end,
                             struct slot *parked, const struct slot *new_end) {
    if (!FOR_SPEED) {
        hpsm__move_gap(m, index_of(m, new_end));
        return parked - (end - new_end);
    }
    for (; end != new_end; m->count--, stacks->parked--)
        move_slot(m, --parked, --end);
    return parked;
}

static HOT struct slot *unpark(hpsm_machine *m, struct stacks *stacks, struct slot *end,
                               struct slot *parked, const struct slot *new_parked) {
    if (!FOR_SPEED) {
        hpsm__move_gap(m, m->count + (size_t)(new_parked - parked));
        return end_of_slots(m);
    }
    for (; parked != new_parked; m->count++, stacks->parked++)
        move_slot(m, end++, parked++);
    return end;
}

static inline uint16_t *note_at(const hpsm_machine *m, size_t index) {
    return &place_of(m, &m->slots[index])->note;
}

/* Finds the copy, if any, that the last slot's block lies in. */
void hpsm__choose_copy(hpsm_machine *m, struct slot *slot, const struct state *state);
/* Gives a free copy to a slot of a `repeats` state. */
void hpsm__hold_copy(hpsm_machine *m, struct slot *slot);
void hpsm__release_copy(hpsm_machine *m, const struct slot *slot);
/* Holds the order of a pushed slot that has just been removed, as a gap for another to fill. */
uint16_t hpsm__reserve_order(hpsm_machine *m, const struct slot *slot);
/* Makes the orders of the pushes count from 1 with none left out, so that each is its rank. */
void hpsm__renumber_pushes(hpsm_machine *m);

/* Finds and zeroes the block of the last slot. */
static HOT void open_block(hpsm_machine *m, struct slot *slot, const struct state *state) {
    if (RARELY(state->in_repeats))
        hpsm__choose_copy(m, slot, state);
    size_t size = state->timers - state->block + state->timer_count * sizeof(struct timer);
    if (size > 0)
        memset(block_base(m, slot, state) + state->block, 0, size);
}

static inline uint16_t *covered_count(const hpsm_machine *m, state_index state) {
    return (uint16_t *)PART(m, covered) + state;
}

static inline void cover(hpsm_machine *m, struct slot *slot) {
    HPSM_ASSERT(!(slot->flags & SLOT_COVERED));
    ++*covered_count(m, slot->state);
    slot->flags |= SLOT_COVERED;
}

static inline void uncover(hpsm_machine *m, struct slot *slot) {
    HPSM_ASSERT(slot->flags & SLOT_COVERED);
    --*covered_count(m, slot->state);
    slot->flags &= (uint8_t)~SLOT_COVERED;
}

/* Makes a fresh activation in a free slot. It counts only once add_slot() has come to it. */
static HOT void prepare_slot(const hpsm_machine *m, struct slot *slot, const struct state *state) {
    *slot = (struct slot){.state = state->index, .epoch = m->epoch, .serial = m->serial};
}

/* `order` is 0 unless it is pushed. */
static HOT void add_slot(hpsm_machine *m, struct slot *slot, unsigned order) {
    HPSM_ASSERT(slot == end_of_slots(m) && hpsm__slot_count(m) < m->chart->layout.slot_count);
    m->count++;
    if (order) {
        slot->flags = SLOT_PUSHED;
        place_of(m, slot)->order = (uint16_t)order;
        m->flags |= MACHINE_STACKED;
    }
}

/* Settles the accounts of a slot that has been removed. The slot itself stays as it was. */
static HOT void unstack(hpsm_machine *m, const struct slot *slot) {
    if (RARELY(slot->flags & SLOT_COVERED))
        --*covered_count(m, slot->state);
    if (!(slot->flags & SLOT_PUSHED)) {
        if (RARELY(slot->flags & SLOT_HOLDS_COPY))
            hpsm__release_copy(m, slot);
        return;
    }
    struct stacks *stacks = stacks_of(m);
    if (RARELY(place_of(m, slot)->order != stacks->last_order))
        stacks->gaps++;
    else if (--stacks->last_order == 0 && !RARELY(stacks->sunk))
        clear_machine_flags(m, MACHINE_STACKED);
    if (RARELY(slot->flags & SLOT_HOLDS_COPY))
        hpsm__release_copy(m, slot);
}

#endif
