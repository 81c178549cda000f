/* The outermost call into a machine, from when it opens until the machine is at rest.
 *
 * It lives in that call's stack frame, and is the hpsm_call that every hook is given.
 */
#ifndef HPSM_CORE_CALL_H
#define HPSM_CORE_CALL_H

#include "../machine/invariants.h"
#include "../machine/queue.h"

/* What a copy of the step's code allows for: each `enum check` of a plan, and these. Callers pass a
 * constant as `may`, and the compiler leaves out the tests for whatever is not in it. */
enum may {
    PLAIN = 0,
    MAY_CHECK = 2 * CHECK_EXTRAS - 1,
    MAY_STACK = 1 << 10,  /* Something may be pushed, and a move may be other than a change. */
    MAY_TRACE = 1 << 11,  /* Tracers may listen. */
    MAY_DETOUR = 1 << 12, /* There may be regions, patterns, deferral or delayed events. */
    MAY_MISS = 1 << 13,   /* An event may match no transition. */
    GENERAL = MAY_CHECK | MAY_STACK | MAY_TRACE | MAY_DETOUR | MAY_MISS,
    /* Unlike the others, this one takes work away: there is no event, and so nobody to tell why no
     * transition is enabled. */
    EVENTLESS = 1 << 14
};

_Static_assert(MAY_CHECK < MAY_STACK, "the checks lie below the other bits");

enum call_flag {
    CALL_UNSETTLED = 1 << 0, /* Something has happened that may call for another step. */
    CALL_FINISHED = 1 << 1,  /* A top-level final state has been entered. */
    CALL_TRACED = MACHINE_TRACED,
    CALL_READ_ONLY = 1 << 3, /* The running callback may not drive the machine. */
    CALL_POLLING = 1 << 4,   /* Polled transitions are tried too, until the machine settles. */
    CALL_NO_MOVE = 1 << 5,   /* A guard runs, or update hooks do until the machine settles. */

    /* Each of these says that the fields marked with it are set, so opening a call clears none. */
    CALL_TRANSITION = 1 << 6,
    CALL_PAYLOAD = 1 << 7,
    CALL_QUEUE = 1 << 8,
    CALL_NOTIFYING = 1 << 9,
    CALL_TRACING = 1 << 10,
    CALL_PROBING = 1 << 11,
    CALL_DT = 1 << 12,
    CALL_INITIAL = 1 << 13,
    CALL_RESUMING = 1 << 14,
    CALL_STOPPING = 1 << 15,
    CALL_LONE_MOVE = 1 << 16
};

struct hpsm_call {
    hpsm_machine *machine;
    unsigned claimed; /* While selecting: the copies that the moves so far will take. */
    uint32_t flags;   /* Just before `request.id`, so that one store opens a call with both. */
    struct request request; /* What caused the step. Its `id` is the event, or 0. */
    struct move move;       /* The step's move, unless it is in regions. */
    struct slot *slot;      /* The running hook's activation, which may be NULL. */
    hpsm_observer *observers;

    const struct state *culprit;         /* Set by a plan that is refused. */
    const struct plan *plan;             /* Of the move whose hooks run: see running_move(). */
    struct refusal refusal;              /* Why the latest event or move was not taken. */
    const struct transition *transition; /* TRANSITION: whose guard, action or after_fn runs. */
    hpsm_payload payload;                /* PAYLOAD */
    hpsm_observer *next_observer;        /* NOTIFYING: whose turn is next, */
    hpsm_observer *late_observer;        /* and the first that subscribed too late to be told. */
    hpsm_observer *next_tracer;          /* TRACING */
    const hpsm_observer *probe;          /* PROBING: hears the traces in place of the list. */
    const struct state *initial;         /* INITIAL: whose on_initial runs. */
    const struct state *final;           /* STOPPING: what ended the run, or the root. */
    state_index trail[TRAIL_STATES];     /* Near the step limit: where the steps have led. */
    double dt;                           /* DT */
    hpsm_move lent_move;                 /* What hpsm_move_of() last gave. */

    state_index asker; /* As an entry's: of the lone move, or else of the last that was taken. */
    /* LONE_MOVE: a move that is all that waits, and has no payload or token, needs no queue. */
    state_index lone_target;
    uint8_t lone_op;
    /* QUEUE: what hooks have asked for. Done events wait in the machine's `done`, as a ring. */
    uint32_t done_raised, done_taken;
    struct queue queue;
    struct entry entries[HPSM_QUEUE_ENTRIES];
    unsigned char values[HPSM_QUEUE_BYTES];

    struct payload_room room; /* Holds the value of `payload`. */
};

_Static_assert(offsetof(hpsm_call, entries) == offsetof(hpsm_call, queue) + sizeof(struct queue),
               "a queue's entries follow it");

/* Whether a call on this machine can take a narrow copy, if it has none of the flags in `unless`.
 */
static HOT bool is_ready(const hpsm_machine *m, unsigned unless) {
    return FOR_SPEED && m &&
           !(m->flags & (MACHINE_BUSY | MACHINE_STOPPED | MACHINE_TRACED | unless));
}

static HOT void open_call(hpsm_call *call, hpsm_machine *m, unsigned may) {
    HPSM_ASSERT(!(m->flags & MACHINE_BUSY));
    call->machine = m;
    call->flags = may & MAY_TRACE ? m->flags & MACHINE_TRACED : 0;
    call->request.id = 0;
    call->observers = m->observers;
    m->call = call;
    m->flags |= MACHINE_BUSY;
}

static SHARED hpsm_result close_call(hpsm_call *call, hpsm_result result) {
    hpsm_machine *m = call->machine;
    m->observers = call->observers;
    clear_machine_flags(m, MACHINE_BUSY);
    hpsm__assert_valid(m);
    return result;
}

static inline void clear_call_flags(hpsm_call *call, uint32_t flags) {
    call->flags &= ~flags;
}

static HOT bool is_traced(const hpsm_call *call, unsigned may) {
    return (!FOR_SPEED || (may & MAY_TRACE)) && RARELY(call->flags & CALL_TRACED);
}

static inline const hpsm_payload *call_payload(const hpsm_call *call) {
    return call->flags & CALL_PAYLOAD ? &call->payload : NULL;
}

/* A plan is either the first member of its move, or the chart's own. Only a step of one move uses
 * the chart's. */
static inline const struct move *running_move(const hpsm_call *call) {
    const struct plan *plan = call->plan;
    if (plan->transition && plan == &plan->transition->plan)
        return &call->move;
    return (const struct move *)plan;
}

/* Whether a move is a switch to a state that its stack holds. Any other switch is a push. */
static inline bool lifts(const struct move *move) {
    return move->plan.op == HPSM_SWITCH && move->below > 0;
}

/* A move as hooks and observers see it. */
static HOT hpsm_move public_move(const hpsm_call *call, const struct plan *plan, state_index from,
                                 state_index to) {
    const hpsm_chart *chart = call->machine->chart;
    return (hpsm_move){.machine = call->machine,
                       .op = (hpsm_op)plan->op,
                       .from = chart->states[from].id,
                       .to = chart->states[to].id,
                       .scope = plan->scope->desc->id,
                       .event = call->request.id,
                       .transition = transition_number(plan->transition),
                       .payload = call_payload(call)};
}

/* No later step sees the event or the payload of the last. */
static inline void forget_cause(hpsm_call *call) {
    call->request.id = 0;
    clear_call_flags(call, CALL_PAYLOAD);
}

static HOT void run_hook(hpsm_call *call, struct slot *slot, hpsm_hook *hook) {
    call->slot = slot;
    if (!RARELY(!hook))
        hook(call);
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
