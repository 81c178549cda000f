/* Reading a snapshot. The same code goes over it twice: to check it, and then to load it. */
#ifndef HPSM_CORE_LOAD_H
#define HPSM_CORE_LOAD_H

#include "../step/call.h"
#include "wire.h"

struct loader {
    hpsm_call *call;
    const hpsm_chart *chart;
    hpsm_codec codec;
    uint32_t version;
    bool loading; /* False while checking, when the machine is not touched. */
    hpsm_result result;
    hpsm_error *error;
    struct wire_reader activations;
    uint32_t copies; /* Pushed `repeats` states so far. */
};

/* Keeps the first fault, and returns false. */
bool hpsm__load_fault(struct loader *l, hpsm_result code, const char *format, ...)
    LIKE_PRINTF(3, 4);
/* Checks the magic, the checksum and the version, and gives a reader of the body. */
struct wire_reader hpsm__open_snapshot(struct loader *l, const unsigned char *bytes, size_t size);
/* If `loading`, the machine must have no activations. */
void hpsm__load_body(struct loader *l, struct wire_reader body);

#endif
