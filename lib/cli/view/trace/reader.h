/* What the parts of the reader share.
 *
 *   follow.c   opens a trace, and passes each new line, as glance.c has read it, to
 *   records.c  which notes the machines and charts, and adds to the index of their timelines.
 *   entries.c, state.c and chart.c answer questions, by reading again the few lines that it names.
 */
#ifndef HPSM_CLI_TRACE_READER_H
#define HPSM_CLI_TRACE_READER_H

#include "index.h"
#include "lines.h"
#include "trace.h"

enum { LONGEST_MACHINE_NAME = 127 };

struct traced_machine {
    char name[LONGEST_MACHINE_NAME + 1];
    size_t chart;
    double time;
    bool running, ended;

    uint64_t state; /* The offset of its latest state, or 0. */
    double step;
    uint64_t step_start;
    bool awaits_state; /* If its next record is a state, that is what its newest entry left. */
    struct timeline timeline;
};

/* A chart, with the record that its payloads' names point into. */
struct built_chart {
    hpsm_chart *chart;
    cJSON *record;
    size_t number;
};

/* All that is forgotten when the trace starts afresh. */
struct contents {
    unsigned long lines;
    /* A last line that was whole but for its end has been taken, and is the next to be read. */
    bool took_unfinished;
    bool is_cut; /* Its last line is unfinished, which counts as a problem for now. */
    hpsm_error problem;
    unsigned long problem_line;

    bool has_header, closed;
    struct traced_machine **machines;
    size_t machine_count;
    uint64_t *charts; /* The offset of each. */
    size_t chart_count;
    size_t run_first_machine, run_first_chart; /* Each run numbers its own from 1. */
    struct built_chart built;
};

struct trace {
    struct source source;
    struct lines follower, seeker;
    struct index index;
    unsigned generation;
    struct contents contents;
};

/* Takes in the record at an offset. False, with the error, if reading cannot go on. */
bool take_record(struct trace *trace, const cJSON *record, uint64_t offset, hpsm_error *error);

/* The record at an offset, for the caller to delete. NULL only if the file has changed. */
cJSON *read_record(struct trace *trace, uint64_t offset);

/* The chart that a record describes, which the record must outlive; or NULL, with the error. */
hpsm_chart *build_chart(const cJSON *record, hpsm_error *error);
void forget_built_chart(struct built_chart *built);

#endif
