/** @file
 * Seeing inside charts and machines: traces, explanations, diagrams and the search for dead ends.
 *
 * These tools work on any chart, and cost a machine nothing while unused. Names are written as
 * UTF-8 text, and no name can break a line, a JSON string or a diagram.
 */
#ifndef HPSM_INSPECT_H
#define HPSM_INSPECT_H

#include <hpsm/diagram.h>
#include <hpsm/hpsm.h>
#include <hpsm/output.h>

HPSM_BEGIN_DECLS

/** @name Trace and explain
 * @{ */

/** How much a tracer reports. Each level includes those before it. */
typedef enum hpsm_detail {
    HPSM_DETAIL_WARNINGS = 1, /**< Flicker: see the tracer's `flicker_moves`. */
    HPSM_DETAIL_MOVES,        /**< Moves and refusals. */
    /** Events, transitions tried, and hooks. An eventless transition that keeps failing is reported
     * once. */
    HPSM_DETAIL_STEPS,
    HPSM_DETAIL_FRAMES /**< Every update and `on_update`, and every try of a transition. */
} hpsm_detail;

/** Writes what one machine does, with a line for each record. Only `output` is required. You own
 * this struct, and it must stay at the same address until it is detached or the machine is
 * destroyed. */
typedef struct hpsm_tracer {
    hpsm_output output; /**< Where the lines go. A line that cannot be written is lost. */
    const char *name;   /**< Labels the lines; by default hpsm_machine_name(). Not copied. */
    bool json;          /**< JSON Lines, in place of readable text. */
    hpsm_detail detail; /**< By default #HPSM_DETAIL_STEPS. */
    /** The tracer warns of flicker after this many moves in a row between the same two states; by
     * default 6. */
    uint32_t flicker_moves;
    /** Moves are flicker only if each stay is shorter than this many seconds; by default 0.1. */
    double flicker_seconds;
    hpsm_observer observer; /**< For the library. */
    uint64_t reserved[48];  /**< For the library. */
} hpsm_tracer;

/** Starts tracing, at time 0. #HPSM_E_DUPLICATE if the tracer is attached already. */
HPSM_API hpsm_result hpsm_tracer_attach(hpsm_tracer *tracer, hpsm_machine *machine);

/** Stops tracing. #HPSM_E_ARGUMENT if it is not attached, as after its machine is destroyed. */
HPSM_API hpsm_result hpsm_tracer_detach(hpsm_tracer *tracer);

/** A trace that describes its own charts and machines, for `hpsm view`. Only `output` is required.
 * You own this struct, and it must stay at the same address until it is closed. Only one thread at
 * a time may use the log and all its machines. */
typedef struct hpsm_trace_log {
    /** Where the JSON Lines go. After its first error nothing more is written. A program that
     * writes to a pipe must ignore SIGPIPE, or the system ends the program when the reader goes
     * away. */
    hpsm_output output;
    hpsm_allocator allocator; /**< For the log's record of each machine, which is under 1 KB. */
    void *reserved[6];        /**< For the library. */
} hpsm_trace_log;

/** Traces a machine, running or not, until the machine is destroyed or the log is closed. `name` is
 * copied and need not be unique; NULL means hpsm_machine_name(). Returns #HPSM_E_DUPLICATE if the
 * log has this machine already. If the output has failed, returns its error and adds nothing. */
HPSM_API hpsm_result hpsm_trace_log_add(hpsm_trace_log *log, hpsm_machine *machine,
                                        const char *name);

/** Writes what the log would otherwise notice only at a machine's next event or update, such as an
 * event that has just been deferred or posted. Returns the output's first error, if it has had one.
 * A program that updates its machines in every frame does not need this call. */
HPSM_API hpsm_result hpsm_trace_log_flush(hpsm_trace_log *log);

/** Flushes the log, ends its trace and frees its memory, before or after its machines are
 * destroyed. It closes no file. Returns the output's first error, if it has had one. */
HPSM_API hpsm_result hpsm_trace_log_close(hpsm_trace_log *log);

/** Writes what an event would do now, or why it would do nothing, and changes nothing: guards run
 * but hooks do not. #HPSM_NO_EVENT explains the timeouts and other eventless transitions.
 *
 * Returns the result that sending the event would give, as hpsm_machine_probe() does, or the
 * output's error.
 */
HPSM_API hpsm_result hpsm_explain(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload,
                                  hpsm_output output);

/** @}
 * @name Dead ends
 * @{ */

/** The kinds of step on a path. */
typedef enum hpsm_step_kind {
    /** Start the machine, in the search's `start`. Only guard settings come before it. */
    HPSM_STEP_START = 1,
    /** From here on, the guard `name` returns `answer`. Every guard starts out false. */
    HPSM_STEP_GUARD,
    HPSM_STEP_EVENT, /**< Send the event `id`, called `name`. */
    HPSM_STEP_WAIT,  /**< Update by `seconds`, which may be 0. */
    HPSM_STEP_MOVE   /**< Ask for the move at `index` in the search's `moves`. */
} hpsm_step_kind;

/** One step on the way to a finding. */
typedef struct hpsm_step {
    hpsm_step_kind kind; /**< What to do. */
    /** The event. Where any event will do, this is one that the chart does not know, and `name` is
     * an unused name. */
    hpsm_id id;
    const char *name; /**< The name of the event or the guard; NULL if it has none. */
    /** The index of a move in `moves`, or of a skipped guard's transition; or -1. */
    int32_t index;
    bool answer;          /**< What the guard returns. */
    double seconds;       /**< How long to wait. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_step;

/** What a search can report. Later versions may add kinds. */
typedef enum hpsm_finding_kind {
    HPSM_FOUND_NEVER_ENTERED = 1, /**< Nothing enters `state`. */
    HPSM_FOUND_NEVER_FIRES,       /**< `transition` cannot fire, though its source is entered. */
    HPSM_FOUND_DEAD_END,          /**< `path` leads to a configuration with no way out. */
    HPSM_FOUND_NO_WAY_HOME,       /**< After `path`, a shortest one, home cannot be reached. */
    HPSM_FOUND_NEVER_RESTS,       /**< The last step of `path` runs into the step limit. */
    HPSM_FOUND_CUT_SHORT,         /**< No fault, but no proof: the search reached a size limit. */
    HPSM_FOUND_UNSEEN_MOVES,      /**< No fault, but no proof: hooks may make moves. */
    HPSM_FOUND_SUMMARY,           /**< Always reported last: the verdict in words. */
    HPSM_FOUND_LEFT_SUSPENDED,    /**< After `path`, `state` can never resume or exit. */
    /** No fault, but no proof: the message names the timers or the payload that prevent a proof. */
    HPSM_FOUND_UNDECIDED
} hpsm_finding_kind;

/** One thing that a search reports. It is valid until the callback returns. */
typedef struct hpsm_finding {
    hpsm_finding_kind kind; /**< What was found. */
    const char *message;    /**< The finding in one line, without the path. */
    hpsm_id state;          /**< The state that it is about, or 0. */
    int32_t transition;     /**< The index of the transition that it is about, or -1. */
    bool certain;           /**< A real machine, with its real timers, has this fault. */
    const hpsm_step *path;  /**< How to get there, or NULL. */
    size_t path_length;     /**< The steps in `path`. */
    /** True if the path led to the finding when it was run with real timers and steady guards. If
     * false, the path needs another order of timers, or a guard that changes its answer during a
     * step, or a hook that asks for a move during a step. */
    bool replays;
    size_t configurations; /**< How many configurations the search reached. */
} hpsm_finding;

/** A move that your code may ask for, and that no transition shows. */
typedef struct hpsm_hook_move {
    /** The state whose hooks ask for the move. It must still be active when the move is made. Use
     * #HPSM_ROOT for an observer, or for a hook that asks as its state is left. By default the move
     * comes from a caller outside the machine. */
    hpsm_id from;
    hpsm_op op; /**< By default #HPSM_CHANGE. */
    hpsm_id to; /**< The target; 0 for a pop. */
    /** For a pop to a token: which activation of the target the token names, from 1 for the
     * lowest. */
    uint32_t nth;
    uint32_t reserved[2]; /**< For the library. */
} hpsm_hook_move;

/** What to search for, and what to assume. Every field is optional. */
typedef struct hpsm_search_desc {
    hpsm_id home;    /**< A state that the machine must always be able to get back to. */
    bool may_finish; /**< Stopping in a top-level final state is as good as getting home. */
    /** Your promise that hooks never make a move, raise or discard an event, keep a timeout from
     * ever coming due, or let a `once` transition fire again. What `moves` lists and what
     * `run_hooks` shows are exceptions. */
    bool trust_hooks;
    /** Every move that your code asks for. Listing any move implies `trust_hooks`. */
    const hpsm_hook_move *moves;
    size_t move_count; /**< See HPSM_MOVES(). */
    /** Runs the chart's guards, actions and hooks, except for update and draw hooks. They must
     * store nothing outside their data blocks, and have no outside effects: see hpsm_in_search().
     *
     * The search copies data blocks. So if a chart has any and sets `no_restore`, hpsm_search()
     * refuses this option, with the error #HPSM_E_MISMATCH.
     */
    bool run_hooks;
    void *owner;               /**< What hpsm_owner() returns during the search. */
    size_t max_configurations; /**< Where to stop; by default 250,000. */
    hpsm_output output;        /**< Gets every finding as text. */
    /** Called for every finding. */
    void (*on_finding)(const hpsm_finding *finding, void *user);
    void *user;           /**< Passed to `on_finding` and `on_progress`. */
    uint64_t reserved[4]; /**< For the library. */
    /** Called every few milliseconds, with the number of configurations reached so far. */
    void (*on_progress)(size_t configurations, void *user);
    hpsm_id start;                          /**< Where to start, as for hpsm_machine_start_in(). */
    char reserved_too[12 - sizeof(void *)]; /**< For the library. */
} hpsm_search_desc;

/** Sets a search description's `moves` and `move_count` from an array. */
#define HPSM_MOVES(array) .moves = (array), .move_count = HPSM_COUNT(array)

/** How a search ended. */
typedef enum hpsm_verdict {
    HPSM_SEARCH_FAILED = -1, /**< It could not be done: see the error. */
    HPSM_PROVED = 1,         /**< It saw every configuration, and found no fault. */
    /** It found no certain fault, but could not see or decide everything. */
    HPSM_UNPROVED,
    HPSM_FAULTY /**< It found a certain fault. */
} hpsm_verdict;

/** Looks for dead ends by exploring every configuration (situation) that a machine of the chart can
 * reach. It assumes that any guard may return true or false, and that any event but a `done_event`
 * may arrive. The verdict holds for the chart's real durations.
 *
 * `desc` may be NULL. Working memory comes from the chart's allocator. The search fails if `desc`
 * sets `run_hooks`, and the chart has data blocks and sets `no_restore`.
 */
HPSM_API hpsm_verdict hpsm_search(const hpsm_chart *chart, const hpsm_search_desc *desc,
                                  hpsm_error *error);

/** Whether a search with `run_hooks` is making this call, and not a real machine. */
HPSM_API bool hpsm_in_search(const hpsm_call *call);

/** Stands in for a condition that depends on the outside world. The search tries both answers, and
 * does not change the answer within a step. `name` must outlive the search. Returns false outside a
 * search. */
HPSM_API bool hpsm_search_guess(const hpsm_call *call, const char *name);

/** Tells the search that a hook left out code which might make moves or change a guard's answer. In
 * an `after_fn`, it means that the time depends on the outside world. Does nothing outside a
 * search. */
HPSM_API void hpsm_search_skipped(const hpsm_call *call);

/** @} */

HPSM_END_DECLS

#endif
