/* What can happen to a machine from outside, in the configuration that it is in. */
#ifndef HPSM_INSPECT_INPUTS_H
#define HPSM_INSPECT_INPUTS_H

#include "../words.h"
#include "lessons.h"
#include "timers.h"

/* In the order tried, so that of two paths as short the plainer one is found. */
typedef enum hpsm__input_kind {
    HPSM__BY_START,
    HPSM__BY_EVENT,         /* `value` is the event. */
    HPSM__BY_UPDATE,        /* An update of no time, or the end of one: it polls. */
    HPSM__BY_IGNORED_EVENT, /* `value` is one. Eventless transitions are tried, but no polled one.
                             */
    HPSM__BY_WAIT,          /* `value` is what hpsm__pass_time() waits for. */
    HPSM__BY_MOVE,          /* `value` is the index of a declared move. */
    HPSM__BY_DELAYED_EVENT  /* `value` is the index of its kind in the lessons. */
} hpsm__input_kind;

typedef struct hpsm__input {
    hpsm__input_kind kind;
    int32_t value;
} hpsm__input;

typedef struct hpsm__input_set {
    hpsm__input *items;
    size_t count;
} hpsm__input_set;

typedef struct hpsm__inputs {
    /* Set by the caller. */
    const hpsm__outline *outline;
    const hpsm_search_desc *desc;
    const hpsm__lessons *lessons;
    hpsm__arena *arena;

    hpsm_id other;            /* An event that the chart does not know. */
    hpsm__input_set inner;    /* The events that never come from outside, sorted. */
    hpsm__input_set arriving; /* Every event that is worth sending, sorted. */
    bool *arrives;            /* By transition: its event is one of those. */
    bool takes_any;           /* Some transition is on every event. */

    /* From hpsm__inputs_list(). */
    hpsm__input_set now;
    bool polls;   /* A polled transition is active. */
    bool settles; /* So is another eventless one that may be enabled. */
} hpsm__inputs;

bool hpsm__inputs_init(hpsm__inputs *inputs);

/* Fills `now`, leaving out the events that nothing would take or keep. In the middle of an update
 * nothing can be sent or asked for: more time passes, a delayed event comes, or the update ends. */
void hpsm__inputs_list(hpsm__inputs *inputs, const hpsm_machine *machine,
                       const hpsm__timers *timers, bool mid_update);

/* Whether no event from outside does just what this delayed one would. */
bool hpsm__only_time_sends(const hpsm__inputs *inputs, hpsm__delayed_kind kind);

/* Whether a delayed event could do anything to this machine. */
bool hpsm__heeds_delayed(const hpsm__inputs *inputs, const hpsm_machine *machine);

bool hpsm__has_polled(const hpsm__inputs *inputs, const hpsm_machine *machine);

/* Whether anything can happen before a wait is over: a delayed event, or a poll when `max_dt` ends
 * the update. */
bool hpsm__may_cut_wait_short(const hpsm__inputs *inputs, const hpsm_machine *machine);

#endif
