/* Reading the body of a snapshot. One reader serves twice: to check it, and then to load it. */
#ifndef HPSM_CORE_LOAD_H
#define HPSM_CORE_LOAD_H

#include "../chart/text.h"
#include "../step/run.h"
#include "wire.h"

struct loader {
    hpsm_call *call;
    const hpsm_chart *chart;
    hpsm_codec codec;
    bool loading; /* False while checking, when the machine is not touched. */
    hpsm_result result;
    hpsm_error *error;
    struct wire_reader activations;
    uint32_t copies; /* Pushed `repeats` states so far. */
    /* Payloads are packed by alignment, strictest first, so that what fitted once fits again. For
     * the kept and the delayed, by alignment: the bytes needed, and then where the next goes. */
    uint64_t packing[2][MAX_ALIGN + 1];
};

/* A string of the snapshot as a C string for a message, cut where a message would cut it. */
struct quoted {
    char text[64];
};

/* load.c */
void hpsm__load_body(struct loader *l, struct wire_reader body);
/* Keeps the first fault, and returns false. */
bool hpsm__load_fault(struct loader *l, hpsm_result code, const char *format, ...)
    LIKE_PRINTF(3, 4);
/* Whether there is more to read, with no fault so far. A reader that overran is one. */
bool hpsm__load_more(struct loader *l, const struct wire_reader *in);
const char *hpsm__quote(struct wire_reader name, struct quoted *quoted);
/* NULL, and a fault, if the chart has no such state. */
const struct node *hpsm__load_state(struct loader *l, struct wire_reader name);

/* load_states.c */
void hpsm__load_activations(struct loader *l);
/* How many activations of `state` the snapshot holds. */
uint32_t hpsm__count_saved(struct loader *l, struct wire_reader in, const struct node *state);

/* load_events.c */
void hpsm__load_queue(struct loader *l, struct wire_reader in, bool delayed);

#endif
