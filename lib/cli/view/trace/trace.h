/* Reads the trace that an hpsm_trace_log writes (docs/trace-format.md), from a file or a pipe.
 *
 * Machines, charts and the entries of a machine's timeline are numbered from 0, in the order that
 * they appear. Those numbers hold until the status's `generation` changes. A result in cJSON is the
 * caller's to delete, leaves out the fields that have no value, and holds names as valid UTF-8.
 * Nothing here waits for input. Following a trace sets cJSON's hooks, and leaves them so that the
 * command ends if memory runs out. So only one thread may use cJSON.
 */
#ifndef HPSM_CLI_TRACE_H
#define HPSM_CLI_TRACE_H

#include <cJSON.h>
#include <hpsm/hpsm.h>

enum {
    TRACE_MOST_MACHINES = 100000,
    TRACE_MOST_CHARTS = 100000,
    TRACE_LONGEST_LINE = 4 << 20,
    TRACE_LARGEST_WINDOW = 500 /* Entries that one call gives. */
};

/* As an entry: the latest that is known of a machine, which may be later than its last entry. */
#define TRACE_NOW SIZE_MAX

struct trace;

struct trace_status {
    unsigned generation; /* Rises when the program is run again, and the trace starts afresh. */
    unsigned long lines; /* Read so far. */
    size_t machine_count;
    bool closed;  /* The program has closed its log. */
    bool drained; /* It is a pipe whose writer has gone. */
    /* Why reading has stopped, or NULL, and at which line. What came before can still be read. A
     * half-written last line counts only once its writer has gone or has been still for 2 s. */
    const char *problem;
    unsigned long problem_line;
};

/* Opens a file, a FIFO, or for "-" standard input, and reads nothing yet. NULL on an error, whose
 * message does not repeat the path. */
struct trace *trace_open(const char *path, hpsm_error *error);
void trace_close(struct trace *trace);

/* Reads some of what has arrived, for a few hundredths of a second at most. Returns whether
 * anything changed, so `while (trace_follow(trace))` catches up. */
bool trace_follow(struct trace *trace);

/* What to poll() for more input, so that a pipe's writer is not kept waiting. It is -1 for a file
 * and for a drained pipe: follow those on a timer. */
int trace_descriptor(const struct trace *trace);

/* For a reader that will not follow the trace: waits for a pipe's writer to go, reads everything,
 * and counts a half-written last line, or a trace with no machine, as a problem. */
void trace_read_all(struct trace *trace);

/* Its `problem` is valid until the trace is next followed. */
struct trace_status trace_status(const struct trace *trace);

/* Up to `count` machines from number `first`, whose names hold `part`, in either case of ASCII:
 *   [{machine, name, chart, entries, time, running, ended}]
 * Names may be equal. `chart` is its latest. `ended` is true once it is no longer traced. */
cJSON *trace_machines(const struct trace *trace, size_t first, size_t count, const char *part);

/* The length of a machine's timeline, or 0 if there is no such machine. */
size_t trace_entry_count(const struct trace *trace, size_t machine);

/* Up to `count` entries of a timeline from `first`, or NULL if there is no such machine:
 *   [{entry, time, chart, kind, cause, op, from, to, state, event, payload, transition, guard,
 *     result, message, tries: [{transition, state, guard, result, message, seconds}],
 *     exited: [name], paused: [name], entered: [name], resumed: [name], partial, times}]
 *
 * kind     "attach"   tracing began; always entry 0
 *          "move"     `op` is "change", "push", "start", "reload" and so on; `from`, `to`
 *          "stay"     a transition of `state` that is no move fired
 *          "keep"     `state` deferred `event`
 *          "refusal"  `event`, or a move to `state`, came to nothing: `result`, `message`
 *          "flicker"  a warning: `from`, `to`, `moves`, `seconds`
 * cause    "event", "timeout", "guard" (eventless with one), "eventless" (with none), "final" (a
 *          stop in a final state) or "call"; none for "attach" and "flicker"
 * tries    the transitions tried in its step, in order. A `result` of 0 is enabled. Any other has a
 *          `message`, and for one that came too soon `seconds` is what was left.
 * times    for a stay that came more than once in a row, on one event: how often. The rest of the
 *          entry tells of the last time.
 * partial  true if the step was too long for all its tries and states to be listed
 *
 * States and events are given by name, and transitions by their index in `chart`. */
cJSON *trace_entries(struct trace *trace, size_t machine, size_t first, size_t count);

/* A machine as an entry left it, or at TRACE_NOW. NULL if there is no such machine or entry.
 *   {time, chart, running, final,
 *    activations: [{id, name, depth, clock, pushed, suspended}],
 *    stacks: [{id, name, activations: [index]}],
 *    timers: [{transition, activation, seconds, frozen}],
 *    events: [{event, seconds, kept, activation}]}
 *
 * Activations are in the order and the terms of hpsm_activation, so `suspended` is 0 for an active
 * one. An `id` is a state's in `chart`. There is a stack for the root and for each compound
 * activation, bottom first. `seconds` is the time left: none for a timer that will never come due,
 * or for an event that is `kept`. An event's `activation` is that of its token. */
cJSON *trace_state(struct trace *trace, size_t machine, size_t entry);

/* A chart as the program described it, to be drawn: its guards say no and its hooks do nothing.
 * Equal charts of one run have one number. It is valid until the next call that takes a trace which
 * is not const. NULL if there is no such chart. */
const hpsm_chart *trace_chart(struct trace *trace, size_t chart);

#endif
