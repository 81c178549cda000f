/* The outermost call into a machine, from when it opens until the machine is at rest.
 *
 * It lives in that call's stack frame, and is the hpsm_call that every hook is given.
 */
#ifndef HPSM_CORE_CALL_H
#define HPSM_CORE_CALL_H

#include "../machine/invariants.h"
#include "../machine/queue.h"

enum call_flag {
    CALL_UNSETTLED = 1 << 0, /* Something has happened that may call for another step. */
    CALL_FINISHED = 1 << 1,  /* A top-level final state has been entered. */
    CALL_TRACED = MACHINE_TRACED,
    CALL_READ_ONLY = 1 << 3, /* The running callback may not drive the machine. */

    /* Each of these says that the fields marked with it are set, so opening a call clears none. */
    CALL_TRANSITION = 1 << 4,
    CALL_PAYLOAD = 1 << 5,
    CALL_QUEUE = 1 << 6,
    CALL_NOTIFYING = 1 << 7,
    CALL_TRACING = 1 << 8,
    CALL_PROBING = 1 << 9,
    CALL_DT = 1 << 10,
    CALL_INITIAL = 1 << 11,
    CALL_RESUMING = 1 << 12,
    CALL_STOPPING = 1 << 13
};

struct hpsm_call {
    hpsm_machine *machine;
    uint32_t flags;
    hpsm_id event;
    struct slot *slot; /* The running hook's activation, which may be NULL. */
    hpsm_observer *observers;

    const struct transition *transition; /* TRANSITION: whose guard, action or after_fn runs. */
    const struct state *initial;         /* INITIAL: whose on_initial runs. */
    const struct move *resuming;         /* RESUMING */
    const struct state *final;           /* STOPPING: what ended the run, or the root. */
    hpsm_payload payload;                /* PAYLOAD */
    hpsm_observer *next_observer;        /* NOTIFYING: whose turn is next, */
    hpsm_observer *late_observer;        /* and the first that subscribed too late to be told. */
    hpsm_observer *next_tracer;          /* TRACING */
    const hpsm_observer *probe;          /* PROBING: hears the traces in place of the list. */

    const struct state *culprit; /* Set by a plan that is refused. */
    state_index latest;          /* Where the latest step led, to name a cycle. */
    struct move move;            /* The step's move, unless it is in regions. */
    struct refusal refusal;      /* Why the latest event or move was not taken. */
    double dt;                   /* DT */

    /* QUEUE: what hooks have asked for. Done events wait in the machine's `done`, as a ring. */
    uint32_t done_raised, done_taken;
    struct queue queue;
    struct entry entries[HPSM_QUEUE_ENTRIES];
    unsigned char values[HPSM_QUEUE_BYTES];

    struct payload_room room; /* Holds the value of `payload`. */
};

_Static_assert(offsetof(hpsm_call, entries) == offsetof(hpsm_call, queue) + sizeof(struct queue),
               "a queue's entries follow it");

static HOT void open_call(hpsm_call *call, hpsm_machine *m) {
    HPSM_ASSERT(!(m->flags & MACHINE_BUSY));
    call->machine = m;
    call->flags = m->flags & MACHINE_TRACED;
    call->event = 0;
    call->observers = m->observers;
    m->call = call;
    m->flags |= MACHINE_BUSY;
}

static HOT hpsm_result close_call(hpsm_call *call, hpsm_result result) {
    hpsm_machine *m = call->machine;
    m->observers = call->observers;
    clear_machine_flags(m, MACHINE_BUSY);
    hpsm__assert_valid(m);
    return result;
}

static inline void clear_call_flags(hpsm_call *call, uint32_t flags) {
    call->flags &= ~flags;
}

static inline const hpsm_payload *call_payload(const hpsm_call *call) {
    return call->flags & CALL_PAYLOAD ? &call->payload : NULL;
}

/* Makes a copy of a caller's payload that of the step. */
static inline void adopt_payload(hpsm_call *call, const hpsm_payload *payload) {
    call->flags |= CALL_PAYLOAD;
    call->payload = (hpsm_payload){payload->type, call->room.bytes};
    memcpy(call->room.bytes, payload->value, payload->type.size);
}

/* No later step sees the event or the payload of the last. */
static inline void forget_cause(hpsm_call *call) {
    call->event = 0;
    clear_call_flags(call, CALL_PAYLOAD);
}

static HOT void run_hook(hpsm_call *call, struct slot *slot, hpsm_hook *hook) {
    if (hook) {
        call->slot = slot;
        hook(call);
    }
}

/* The guard, action or `after_fn` of a transition runs between these two. */
static inline void begin_transition(hpsm_call *call, const struct transition *transition,
                                    struct slot *source) {
    call->transition = transition;
    call->slot = source;
    call->flags |= CALL_TRANSITION;
}

static inline void end_transition(hpsm_call *call) {
    clear_call_flags(call, CALL_TRANSITION);
}

#endif
