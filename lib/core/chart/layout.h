/* The parts of a machine. The chart decides which of them its machines have, and where each lies.
 *
 * No part points to another, so a machine is copied as bytes. For a description that a release
 * accepted, the whole may never grow: programs keep machines in buffers of a fixed size.
 */
#ifndef HPSM_CORE_LAYOUT_H
#define HPSM_CORE_LAYOUT_H

#include "compiler.h"

/* An activation. A move enters a state at most once, so the state and the move's serial number
 * together name it: they are its token. */
struct slot {
    uint64_t clock;
    state_index state;
    uint8_t flags;
    uint8_t epoch; /* The serial's high bits. */
    uint32_t serial;
};

struct hpsm_machine {
    const hpsm_chart *chart;
    void *owner;
    union { /* Mid-step, the call holds the list of observers. */
        hpsm_observer *observers;
        hpsm_call *call;
    };
    uint16_t count; /* Of slots in use, less those that are parked. */
    uint8_t flags;
    uint8_t epoch;
    uint32_t serial; /* Counts the moves. */
    struct slot slots[];
};

/* `stacks`: in a machine that can push, has regions, or can be reloaded. */
struct stacks {
    slot_index parked; /* The first parked slot, or the end of the array. */
    uint16_t last_order;
    uint16_t gaps; /* Mid-step: how many orders up to the last are of no activation. */
    uint16_t free_copy, free_copies;
    uint16_t sunk;          /* How many activations hold a copy at the bottom of a stack. */
    uint32_t blocks_raised; /* In one that can be reloaded: how far past `blocks` they begin. */
};

/* `places`: one for each slot, in a machine that can push or be reloaded. `covered` then counts,
 * for each state, its activations that are not on top, so that a push seldom has to search its
 * stack. */
struct place {
    uint16_t order; /* Of a pushed activation: greater for a later push. */
    uint16_t copy;  /* Of one that is SLOT_COPIED: the copy that holds its block, from 1. */
    uint16_t held;  /* Of one that is SLOT_HOLDS_COPY: the copy that it frees when it exits. */
    uint16_t note;  /* For whoever needs a word for each slot, within one function. */
    /* Of one that is SLOT_PINNED: where its data lies in the machine, and the state in its token.
     */
    uint32_t data;
    state_index token_state;
};

_Static_assert(sizeof(struct place) == sizeof(struct slot), "each is as far from its slot");

/* `copies`. Every state has one place for its block. A `repeats` state that is pushed takes one of
 * these instead: room for its own block and those of its descendants.
 *
 * A block never moves, so one that a switch leaves at the bottom keeps its copy. One that a switch
 * lifts from there holds a copy without using it, so that no more are pushed than the limit. */
struct copy {
    state_index state;
    uint16_t next_free;
};

/* In `blocks`: a timed transition of one activation, on that activation's clock. */
struct timer {
    uint64_t since, period;
    bool spent;
};

/* `deadline`: what an update can tell without looking at any transition. */
struct deadline {
    uint64_t quiet; /* Nothing comes due for this long. */
    uint32_t grace; /* The clocks must stop this much later; or UINT32_MAX, if that is not known. */
    bool may_fire;  /* An eventless transition could be enabled now. */
};

/* In the order in which a machine takes them. */
enum request_kind { REQUEST_MOVE, REQUEST_RAISED, REQUEST_SENT };

/* A move or an event. `id` is first for the sake of `struct hpsm_call`. */
struct request {
    hpsm_id id;         /* The event. Until a move is admitted, its target; and 0 after. */
    state_index target; /* Of a move that has been admitted. */
    uint8_t kind;
    uint8_t op;       /* 0 for an event. */
    hpsm_token token; /* What a pop closes, a pop to resumes or an event is tied to; or 0. */
};

/* A request that waits its turn. Its payload's value ends where the next entry's begins. */
struct entry {
    struct request request;
    const char *type_name; /* NULL if it has no payload. */
    uint32_t offset;
    uint16_t align;
    state_index asker; /* Of a move: the state whose hook or action asked for it, or 0. */
    union {
        uint32_t done_before; /* In a call: how many done events had been raised before it. */
        bool released;        /* Of a deferred event: a move has happened since it was offered. */
    };
};

/* `deferred` and `delayed`. The entries follow it, and the payloads follow those. */
struct queue {
    _Alignas(struct entry) uint32_t count;
    uint32_t capacity;
    uint32_t bytes, byte_capacity;
};

/* `delays`: one for each entry of `delayed`. */
struct delay {
    uint64_t due;
    uint32_t slack; /* How early the end of an update may meet it. */
    hpsm_id key;
};

struct delays {
    uint64_t clock; /* It runs only while events wait, which is all that `due` needs. */
    struct delay each[];
};

/* `moves`: with regions, one for each leaf that can be active. `done` then has room for all the
 * done events of a step. */
struct move {
    struct plan plan;
    struct slot *inside;  /* In the activation that it covers, replaces or closes. */
    struct slot *source;  /* The transition's activation, if it has CHECK_SOURCE. */
    struct slot *parked;  /* Between the exits and the enters: the first slot beyond its scope, */
    slot_index end;       /* and where that lay before. */
    state_index from, to; /* The leaves that observers are told of. */
    state_index closed;   /* What it closed while that was active, or 0. */
    union {
        uint16_t order;     /* Of the pushed state that a change replaces, or 0. */
        slot_index resumed; /* What a pop to goes back to. */
        uint16_t below;     /* How many slots before `inside` lies what a switch lifts; or 0. */
    };
    uint16_t nth; /* The index of the move whose scope is nth in document order. */
};

enum { TRAIL_STATES = 6 };

/* Why a request came to nothing, as data, so that words cost nothing until read. */
struct refusal {
    hpsm_result code;
    hpsm_id id; /* The event or the target. */
    uint8_t op;
    state_index asker;                   /* Of a mistake: as an entry's. */
    const struct transition *transition; /* The one that came nearest to taking the event. */
    const struct state *culprit;         /* The state that stood in the way, or NULL. */
    union {
        hpsm_type given;                 /* HPSM_E_PAYLOAD */
        const char *limit;               /* HPSM_E_QUEUE_FULL: the name of the one that was met. */
        state_index trail[TRAIL_STATES]; /* HPSM_E_STEP_LIMIT: the cycle. */
    };
};

/* `errors`: the latest refusal, and the latest that was the program's fault. */
struct errors {
    struct refusal refusal, mistake;
};

/* The bytes of `blocks`, with the room to align them. */
static inline uint32_t blocks_span(const struct layout *layout) {
    return layout->block_bytes + (layout->block_align > MAX_ALIGN ? layout->block_align : 0);
}

static inline uint32_t align_down(uint32_t offset) {
    return offset - offset % (uint32_t)MAX_ALIGN;
}

/* Fills in the chart's limits and its layout, or rejects it as too large. */
void hpsm__lay_out(struct compiler *c);

#endif
