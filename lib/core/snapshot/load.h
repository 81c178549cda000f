/* What the readers of a snapshot's sections share. Each serves twice: to check, and then to load.
 */
#ifndef HPSM_CORE_LOAD_H
#define HPSM_CORE_LOAD_H

#include "../step/call.h"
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
};

/* A string of the snapshot as a C string for a message, cut where a message would cut it. */
struct quoted {
    char text[64];
};

/* Keeps the first fault, and returns false. */
bool hpsm__load_fault(struct loader *l, hpsm_result code, const char *format, ...)
    LIKE_PRINTF(3, 4);
/* Whether there is more to read, with no fault so far. A reader that overran is one. */
bool hpsm__load_more(struct loader *l, const struct wire_reader *in);
const char *hpsm__quote(struct wire_reader name, struct quoted *quoted);
/* NULL, and a fault, if the chart has no such state. */
const struct state *hpsm__load_state(struct loader *l, struct wire_reader name);

#endif
