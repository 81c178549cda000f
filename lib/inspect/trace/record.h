/* One trace record, or one warning of flicker, as a line of text or of JSON. */
#ifndef HPSM_INSPECT_RECORD_H
#define HPSM_INSPECT_RECORD_H

#include "../words.h"

/* A run of quick moves back and forth on one stack. */
typedef struct hpsm__flicker {
    double began, latest; /* The times of its first and last moves. */
    hpsm_id scope;
    hpsm_id from, to; /* Of its last move. */
    uint32_t moves;
} hpsm__flicker;

void hpsm__write_record(const hpsm_tracer *tracer, double time, const hpsm_trace *trace);

void hpsm__write_flicker(const hpsm_tracer *tracer, const hpsm_machine *machine,
                         const hpsm__flicker *flicker);

#endif
