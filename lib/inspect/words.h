/* How traces, explanations, diagrams and findings word events, transitions and configurations. */
#ifndef HPSM_INSPECT_WORDS_H
#define HPSM_INSPECT_WORDS_H

#include "writer.h"

static inline bool hpsm__transition_is_timed(const hpsm_transition_desc *transition) {
    return transition->after > 0 || transition->after_fn;
}

/* A state's description, or NULL. */
const hpsm_state_desc *hpsm__state_desc(const hpsm_chart *chart, hpsm_id state);

/* An event's name, or NULL if the chart gives it none. */
const char *hpsm__given_event_name(const hpsm_chart *chart, hpsm_id event);

/* "change", "push" and so on; "stay" for a transition that is no move. */
const char *hpsm__op_word(hpsm_op op);

/* An event's name, or its id's digits. */
void hpsm__print_event(hpsm__writer *writer, const hpsm_chart *chart, hpsm_id event);

/* What a transition waits for: "hit after 1 s [alive]". */
void hpsm__print_trigger(hpsm__writer *writer, const hpsm_chart *chart,
                         const hpsm_transition_desc *transition);

/* "push paused", "pop" or "stay". */
void hpsm__print_move(hpsm__writer *writer, const hpsm_chart *chart, hpsm_op op, hpsm_id target);

/* A whole transition: "transition 1 (playing: pause [ready], push paused)". */
void hpsm__print_transition(hpsm__writer *writer, const hpsm_chart *chart, int32_t index);

/* A transition that was tried, and what came of it. */
void hpsm__print_verdict(hpsm__writer *writer, const hpsm_trace *trace);

/* The innermost active states, then the innermost suspended ones: "paused (over playing)". */
void hpsm__print_configuration(hpsm__writer *writer, const hpsm_machine *machine);

#endif
