/* What can happen to a machine from outside, in the configuration it is in. */
#ifndef HPSM_INSPECT_STIMULI_H
#define HPSM_INSPECT_STIMULI_H

#include "../outline.h"
#include "../words.h"

/* In the order tried, so that of two paths as short the plainer one is found. */
typedef enum hpsm__stimulus_kind {
    HPSM__BY_START,
    HPSM__BY_EVENT,   /* `value` is the event. */
    HPSM__BY_UPDATE,  /* The eventless transitions are tried. */
    HPSM__BY_NUDGE,   /* The same without the polled ones, by `value`, an event that is ignored. */
    HPSM__BY_TIMEOUT, /* `value` is the transition that falls due. */
    HPSM__BY_TIE,     /* The same, with every other timeout of its duration. */
    HPSM__BY_MOVE     /* `value` is the index of a declared move. */
} hpsm__stimulus_kind;

typedef struct hpsm__stimulus {
    hpsm__stimulus_kind kind;
    int32_t value;
} hpsm__stimulus;

typedef struct hpsm__stimulus_set {
    hpsm__stimulus *items;
    size_t count;
} hpsm__stimulus_set;

typedef struct hpsm__stimuli {
    /* Set by the caller. */
    const hpsm__outline *outline;
    const hpsm_search_desc *desc;
    hpsm__arena *arena;

    hpsm_id other;               /* An event that the chart does not know. */
    hpsm__stimulus_set arriving; /* Every event that is worth sending, sorted. */
    bool *arrives;               /* By transition: its event is one of those. */
    bool polls,
        settles; /* Among the active transitions are polled ones, and other eventless ones. */
    hpsm__stimulus_set now; /* From hpsm__stimuli_list(). */
} hpsm__stimuli;

bool hpsm__stimuli_init(hpsm__stimuli *stimuli);

/* Fills `now`, leaving out the events that nothing would take or keep. */
void hpsm__stimuli_list(hpsm__stimuli *stimuli, const hpsm_machine *machine);

/* Asks for a declared move as its hook would. */
hpsm_result hpsm__ask_declared(hpsm_machine *machine, const hpsm_hook_move *move,
                               const hpsm_payload *payload);

#endif
