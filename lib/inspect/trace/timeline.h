/* One machine in a log: which of its records are written, how they fall into steps, and when its
 * state is written with them. */
#ifndef HPSM_INSPECT_TIMELINE_H
#define HPSM_INSPECT_TIMELINE_H

#include "record.h"

/* How far the machine has come in its step. */
typedef enum hpsm__phase {
    HPSM__BETWEEN_STEPS,
    HPSM__OFFERING, /* An event has found no enabled transition so far. */
    HPSM__LEAVING,  /* From the first enabled transition to the last exit or pause. */
    HPSM__ARRIVING, /* The actions, enters and resumes. */
    HPSM__TELLING   /* The moves. */
} hpsm__phase;

/* It starts zeroed, but for `stamp` and the chart, which the log keeps up to date. */
typedef struct hpsm__timeline {
    hpsm__stamp stamp;
    uint64_t chart_number;

    uint64_t now, last_written; /* In nanoseconds of updates. */
    uint64_t state_digest;      /* Of the state and the chart that were written last. */
    bool owes_state;            /* An entry was written before its effect could be seen. */

    hpsm__phase phase;
    uint64_t step;

    /* Eventless transitions say no in every frame. So the latest tries are held here, and written
     * only if one that follows them is enabled. */
    struct hpsm__held_try {
        int32_t transition;
        hpsm_result result;
        double seconds;
    } held[16];
    uint32_t held_count;
    /* Timeouts that are due and still wait, whose refusal has been written. */
    struct hpsm__overdue {
        int32_t transition;
        hpsm_id source;
    } overdue[8];
    uint32_t overdue_count;

    hpsm__flicker_watch flickers;
} hpsm__timeline;

void hpsm__timeline_begin(hpsm__timeline *timeline);

void hpsm__timeline_hear(hpsm__timeline *timeline, const hpsm_trace *trace);

/* Writes the machine's state and its time, if they are not what was written last. */
void hpsm__timeline_flush(hpsm__timeline *timeline);

#endif
