/* The outermost call into a machine, from when it opens until the machine is at rest.
 *
 * It lives in that call's stack frame, and is the hpsm_call that every hook is given.
 */
#ifndef HPSM_CORE_RUN_H
#define HPSM_CORE_RUN_H

#include "move.h"

enum call_flag {
    /* Each of these says that a field is set, so that opening a call need not clear it. */
    CALL_SLOT = 1 << 0,
    CALL_ROW = 1 << 1,
    CALL_HISTORY = 1 << 2,
    CALL_PAYLOAD = 1 << 3,
    CALL_DT = 1 << 4,
    CALL_RESUMING = 1 << 5,
    CALL_QUEUE = 1 << 6,
    CALL_TELLING = 1 << 7, /* next_observer */
    CALL_TRACING = 1 << 8, /* next_tracer */
    CALL_PROBING = 1 << 9,

    CALL_ASKED = 1 << 10,     /* A hook has left something to do. */
    CALL_TRACED = 1 << 11,    /* Tracers listen. */
    CALL_READ_ONLY = 1 << 12, /* The running callback may not drive the machine. */
    CALL_FINISHED = 1 << 13,  /* A top-level final state has been entered. */
    CALL_STOPPING = 1 << 14   /* Or stopped: it takes no request. */
};

enum { TRAIL_STATES = 6 };

/* Why a request came to nothing, kept as data so that words cost nothing until they are read. */
struct refusal {
    hpsm_result code;
    hpsm_id id; /* The event or the target. */
    uint8_t op;
    const struct row *row;      /* The row that came nearest to taking the event, or NULL. */
    const struct node *culprit; /* The state that stood in the way, or NULL. */
    hpsm_type given;
    node_index trail[TRAIL_STATES]; /* The cycle that reached the step limit. */
};

struct hpsm_call {
    hpsm_machine *machine;
    uint32_t flags;
    hpsm_id event;

    /* The running hook's activation, which may be NULL. The shortcut leaves it unset: there it is
     * the row's source in an action, and otherwise the last slot. */
    struct slot *slot;
    const struct row *row;
    const struct node *history; /* Whose on_initial is running. */
    hpsm_payload payload;
    double dt;
    const struct node *closed; /* While resuming: what closed, and by what move. */
    hpsm_op closed_by;

    hpsm_observer *observers;
    hpsm_observer *next_observer, *next_tracer; /* Where the loops that tell them go next. */
    const hpsm_observer *probe;                 /* Hears the traces in place of the list. */

    const struct node *culprit; /* Set by a plan that is refused. */
    struct {                    /* Why the latest event or move was not taken. */
        hpsm_result code;
        const struct row *row;
        const struct node *culprit;
    } verdict;
    const struct node *latest; /* Where the latest step led, to name a cycle. */

    struct queue queue;
    struct entry entries[HPSM_QUEUE_ENTRIES];
    _Alignas(max_align_t) unsigned char bytes[HPSM_QUEUE_BYTES];
};

static inline void open_call(hpsm_call *call, hpsm_machine *m) {
    call->machine = m;
    call->event = 0;
    call->flags = m->flags & MACHINE_TRACED ? CALL_SLOT | CALL_TRACED : CALL_SLOT;
    if (RARELY(m->count == 0))
        call->flags |= CALL_STOPPING;
    call->observers = m->observers;
    m->call = call;
    m->flags |= MACHINE_BUSY;
}

static inline hpsm_result close_call(hpsm_call *call, hpsm_result result) {
    hpsm_machine *m = call->machine;
    m->observers = m->flags & MACHINE_OBSERVED ? call->observers : NULL;
    set_machine_flag(m, MACHINE_BUSY, false);
    return result;
}

static inline const hpsm_payload *call_payload(const hpsm_call *call) {
    return call->flags & CALL_PAYLOAD ? &call->payload : NULL;
}

/* Sets what the next step is about. `payload` may have a NULL value, for none. */
static inline void set_cause(hpsm_call *call, hpsm_id event, const hpsm_payload *payload) {
    call->event = event;
    call->flags &= ~(uint32_t)CALL_PAYLOAD;
    if (payload && payload->value) {
        call->payload = *payload;
        call->flags |= CALL_PAYLOAD;
    }
}

static inline struct queue *call_queue(hpsm_call *call) {
    if (!(call->flags & CALL_QUEUE)) {
        call->queue =
            (struct queue){call->entries, call->bytes, 0, HPSM_QUEUE_ENTRIES, HPSM_QUEUE_BYTES};
        call->flags |= CALL_QUEUE;
    }
    return &call->queue;
}

static inline void run_hook(hpsm_call *call, struct slot *slot, hpsm_hook *hook) {
    if (hook) {
        call->slot = slot;
        hook(call);
    }
}

/* The guard, action or `after_fn` of a row runs between these two. */
static inline void begin_row(hpsm_call *call, const struct row *row, struct slot *source) {
    call->row = row;
    call->slot = source;
    call->flags |= CALL_ROW;
}

static inline void end_row(hpsm_call *call) {
    call->flags &= ~(uint32_t)CALL_ROW;
}

static inline void begin_resume(hpsm_call *call, const struct node *closed, hpsm_op by) {
    call->closed = closed;
    call->closed_by = by;
    call->flags |= CALL_RESUMING;
}

/* run.c */
/* Each takes a request now, with the call's payload. A refusal is silent: see hpsm__refuse(). */
hpsm_result hpsm__perform_move(hpsm_call *call, const struct request *request);
hpsm_result hpsm__perform_event(hpsm_call *call, const struct request *request);
/* Says what the call's event would do, and for HPSM_OK selects its rows. Changes nothing. */
hpsm_result hpsm__weigh_event(hpsm_call *call, hpsm_token token, struct selection *selection);
/* Takes a step by eventless rows, if any is enabled. */
bool hpsm__try_eventless(hpsm_call *call, bool polling);
/* Takes an entry out of its queue and performs it. */
void hpsm__perform_entry(hpsm_call *call, struct queue *queue, struct entry *entry);
/* Takes steps until the machine is at rest. */
hpsm_result hpsm__settle(hpsm_call *call);
void hpsm__halt(hpsm_call *call);

static HOT hpsm_result perform(hpsm_call *call, const struct request *request) {
    return request->op ? hpsm__perform_move(call, request) : hpsm__perform_event(call, request);
}

/* As hpsm__settle(), at no cost when a step has left nothing to do. */
static HOT hpsm_result come_to_rest(hpsm_call *call) {
    const hpsm_machine *m = call->machine;
    bool at_rest = !(call->flags & (CALL_ASKED | CALL_FINISHED)) && !m->tip->watchful &&
                   !(m->flags & MACHINE_KEEPING);
    return at_rest ? HPSM_OK : hpsm__settle(call);
}

/* request.c */
/* Queues a request for a machine that is mid-step, and runs it for one at rest. */
hpsm_result hpsm__submit(hpsm_machine *m, const struct request *request,
                         const hpsm_payload *payload);
/* Makes a copy of the outermost call's payload the cause of its first step. */
void hpsm__adopt(hpsm_call *call, const hpsm_payload *payload);
/* Whether a request can be taken at all; if not, it is refused. */
hpsm_result hpsm__admit(hpsm_call *call, const struct request *request,
                        const hpsm_payload *payload);

/* waiting.c: kept and delayed events. */
hpsm_result hpsm__keep(hpsm_call *call, const struct request *request);
void hpsm__release_kept(hpsm_machine *m, bool released);
/* Offers released events until one is taken or dropped; false if none was. */
bool hpsm__offer_kept(hpsm_call *call);
void hpsm__drop_entry(hpsm_call *call, struct queue *queue, struct entry *entry, hpsm_result why);
void hpsm__drop_stale(hpsm_call *call, struct queue *queue);
void hpsm__drop_all(hpsm_call *call, struct queue *queue, hpsm_result why);
/* Brings the machine's flags into line with its queues. */
void hpsm__note_waiting(hpsm_machine *m);

/* clock.c */
void hpsm__arm_timers(hpsm_call *call, struct slot *slot);
void hpsm__arm_timer(hpsm_call *call, struct slot *slot, const struct row *row);
/* Nanoseconds until a row of this activation is due: 0 if it is, or NEVER. */
uint64_t hpsm__timer_left(const hpsm_machine *m, const struct slot *slot, const struct row *row);
void hpsm__timer_fired(hpsm_machine *m, const struct slot *slot, const struct row *row);
void hpsm__restart_clock(hpsm_machine *m, struct slot *slot);
/* How early the end of an update may meet a deadline that was set this far ahead. */
uint32_t hpsm__slack(uint64_t period);
/* Advances the clocks, running whatever comes due on the way. */
hpsm_result hpsm__advance(hpsm_call *call, uint64_t nanoseconds);

/* update.c */
hpsm_result hpsm__update(hpsm_machine *m, double dt);

/* observer.c */
void hpsm__tell(hpsm_call *call, const struct move *move);
void hpsm__trace(hpsm_call *call, hpsm_trace *trace);
void hpsm__trace_state(hpsm_call *call, hpsm_trace_kind kind, const struct node *state,
                       const struct row *row);
void hpsm__unsubscribe_all(hpsm_machine *m);

static inline void trace_state(hpsm_call *call, hpsm_trace_kind kind, const struct node *state) {
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace_state(call, kind, state, NULL);
}

static inline void trace_time(hpsm_call *call, hpsm_trace_kind kind, double seconds) {
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace(call, &(hpsm_trace){.kind = kind, .transition = -1, .seconds = seconds});
}

/* refusal.c */
/* Each records and traces that a request came to nothing. hpsm__refuse() is for one that had its
 * turn, and takes the details from the call's verdict. The other two are for one that did not. A
 * dropped one has no caller left to tell, so it also goes to the chart's `on_drop`. */
hpsm_result hpsm__refuse(hpsm_call *call, const struct request *request, hpsm_result why,
                         bool dropped);
hpsm_result hpsm__turn_away(hpsm_call *call, const struct request *request,
                            const hpsm_payload *payload, hpsm_result why);
void hpsm__drop(hpsm_call *call, const struct request *request, const hpsm_payload *payload,
                hpsm_result why);
void hpsm__report_cycle(hpsm_call *call, const node_index trail[TRAIL_STATES]);
void hpsm__trace_verdict(hpsm_call *call, const struct row *row, hpsm_result verdict,
                         uint64_t left);

#endif
