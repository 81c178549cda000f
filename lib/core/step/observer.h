/* A machine's list of observers, and telling the tracers among them. */
#ifndef HPSM_CORE_OBSERVER_H
#define HPSM_CORE_OBSERVER_H

#include "call.h"

/* An observer's reserved words. The first one's PREVIOUS is the last, so that adding is quick. */
enum { OBSERVER_NEXT, OBSERVER_MACHINE, OBSERVER_PREVIOUS, OBSERVER_SELF };

static inline hpsm_observer *observer_after(const hpsm_observer *observer) {
    return observer->reserved[OBSERVER_NEXT];
}

/* Each tells the tracers, in a call that is CALL_TRACED. The first fills in the machine, and the
 * others also the step's event and payload. */
void hpsm__trace(hpsm_call *call, hpsm_trace *trace);
void hpsm__trace_step(hpsm_call *call, hpsm_trace *trace);
void hpsm__trace_state(hpsm_call *call, hpsm_trace_kind kind, const struct state *state,
                       const struct transition *transition);

static HOT void trace_state(hpsm_call *call, hpsm_trace_kind kind, const struct state *state,
                            unsigned may) {
    if (is_traced(call, may))
        hpsm__trace_state(call, kind, state, NULL);
}

#endif
