/* What the tests of trace logs and their reader share. */
#ifndef TESTS_TRACE_COMMON_H
#define TESTS_TRACE_COMMON_H

#include "../../../../lib/cli/view/trace/fields.h"
#include "../../../../lib/cli/view/trace/trace.h"
#include "../../../inspect/common.h"

/* A path in a folder that is removed when the test ends. It is valid until the next call. */
const char *scratch_path(const char *name);

/* A log that writes to a file, with a reader that follows that file. */
struct rig {
    FILE *file;
    hpsm_trace_log log;
    struct trace *trace;
};

struct rig open_rig(void);
void close_rig(struct rig *rig);

void catch_up(struct trace *trace);

/* These catch up first. Each gives text that is valid until the next call. */

/* "NAME (chart N, N entries, running|stopped[, ended])", a line for each machine. */
const char *machines_of(struct trace *trace);
/* A line for each entry from `first`, with its cause, tries and hooks. */
const char *timeline_of(struct trace *trace, size_t machine, size_t first);
/* The activations, then the timers and the waiting events, as words_for_machine() has them. */
const char *state_of(struct trace *trace, size_t machine, size_t entry);
/* "LINE: PROBLEM", or nothing. */
const char *problem_of(struct trace *trace);

const char *words_for_machine(const hpsm_machine *machine);

Suite *writing_suite(void);
Suite *following_suite(void);
Suite *damage_suite(void);
Suite *fidelity_suite(void);

#endif
