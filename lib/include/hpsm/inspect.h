/** @file
 * Seeing inside charts and machines: traces, explanations, diagrams and the search for dead ends.
 *
 * All of it works on any chart, and costs a machine nothing while unused. Names are written as
 * UTF-8 text: no name can break a line, a JSON string or a diagram.
 */
#ifndef HPSM_INSPECT_H
#define HPSM_INSPECT_H

#include <hpsm/diagram.h>
#include <hpsm/hpsm.h>
#include <hpsm/output.h>

HPSM_BEGIN_DECLS

/** @name Trace and explain
 * @{ */

/** How much a tracer tells. Each level includes those before it. */
typedef enum hpsm_detail {
    HPSM_DETAIL_WARNINGS = 1, /**< Flicker. */
    HPSM_DETAIL_MOVES,        /**< Moves and refusals. */
    /** Events, transitions tried, and hooks. An eventless one's repeated no is told once. */
    HPSM_DETAIL_STEPS,
    HPSM_DETAIL_FRAMES /**< Every update and `on_update`, and every try of a transition. */
} hpsm_detail;

/** Tells what one machine does, a line for each record. Only `output` is required. The caller owns
 * it, and keeps it in place until it is detached or the machine is destroyed. */
typedef struct hpsm_tracer {
    hpsm_output output; /**< Where the lines go. A line that cannot be written is lost. */
    const char *name;   /**< Tells machines apart; by default hpsm_machine_name(). Not copied. */
    bool json;          /**< JSON Lines, in place of readable text. */
    hpsm_detail detail; /**< By default #HPSM_DETAIL_STEPS. */
    /** Flicker is this many moves in a row between the same two states; by default 6. */
    uint32_t flicker_moves;
    double flicker_seconds; /**< With each stay shorter than this; by default 0.1. */
    hpsm_observer observer; /**< For the library. */
    uint64_t reserved[48];  /**< For the library. */
} hpsm_tracer;

/** Starts tracing, at time 0. #HPSM_E_DUPLICATE if the tracer is attached already. */
HPSM_API hpsm_result hpsm_tracer_attach(hpsm_tracer *tracer, hpsm_machine *machine);

/** Stops tracing. #HPSM_E_ARGUMENT if it is not attached, as after its machine is destroyed. */
HPSM_API hpsm_result hpsm_tracer_detach(hpsm_tracer *tracer);

/** A trace that describes its own charts and machines, for `hpsm view`. Only `output` is required.
 * The caller owns it, and keeps it in place until it is closed. It and all its machines belong to
 * one thread at a time. */
typedef struct hpsm_trace_log {
    /** Where the JSON Lines go. After its first error nothing more is written. A program that
     * writes to a pipe must ignore SIGPIPE, or the system ends it when the reader goes away. */
    hpsm_output output;
    hpsm_allocator allocator; /**< For what it keeps of each machine, under 1 KB. */
    void *reserved[6];        /**< For the library. */
} hpsm_trace_log;

/** Traces a machine, running or not, until it is destroyed or the log is closed. `name` is copied,
 * need not be unique, and if NULL is hpsm_machine_name(). #HPSM_E_DUPLICATE if the log has this
 * machine already. If the output has failed, this gives its error and adds nothing. */
HPSM_API hpsm_result hpsm_trace_log_add(hpsm_trace_log *log, hpsm_machine *machine,
                                        const char *name);

/** Writes what the log would otherwise notice only at a machine's next event or update, such as an
 * event that has just been deferred or posted. Returns the output's first error, if it has had one.
 * A program that updates its machines in every frame has no need of it. */
HPSM_API hpsm_result hpsm_trace_log_flush(hpsm_trace_log *log);

/** Flushes the log, ends its trace and frees its memory, before or after its machines are
 * destroyed. It closes no file. Returns the output's first error, if it has had one. */
HPSM_API hpsm_result hpsm_trace_log_close(hpsm_trace_log *log);

/** Writes what an event would do now, or why it would do nothing, and changes nothing: guards run
 * but hooks do not. #HPSM_NO_EVENT explains the timeouts and other eventless transitions.
 *
 * Returns what sending the event would, as hpsm_machine_probe() does, or the output's error.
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
    HPSM_STEP_GUARD, /**< From here on, the guard `name` gives `answer`. All begin false. */
    HPSM_STEP_EVENT, /**< Send the event `id`, called `name`. */
    HPSM_STEP_WAIT,  /**< Update by `seconds`, which may be 0. */
    HPSM_STEP_MOVE   /**< The declared move at `index` is asked for. */
} hpsm_step_kind;

/** One step on the way to a finding. */
typedef struct hpsm_step {
    hpsm_step_kind kind; /**< What to do. */
    /** The event. Where any will do, one that the chart does not know, under an unused name. */
    hpsm_id id;
    const char *name;     /**< The event's or the guard's; NULL if it has none. */
    int32_t index;        /**< The declared move, or a skipped guard's transition; or -1. */
    bool answer;          /**< The guard's. */
    double seconds;       /**< The wait. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_step;

/** What a search can report. Later versions may add kinds. */
typedef enum hpsm_finding_kind {
    HPSM_FOUND_NEVER_ENTERED = 1, /**< Nothing enters `state`. */
    HPSM_FOUND_NEVER_FIRES,       /**< `transition` cannot fire, though its source is entered. */
    HPSM_FOUND_DEAD_END,          /**< `path` leads to a configuration with no way out. */
    HPSM_FOUND_NO_WAY_HOME,       /**< After `path`, a shortest one, home cannot be reached. */
    HPSM_FOUND_NEVER_RESTS,       /**< The last step of `path` runs into the step limit. */
    HPSM_FOUND_CUT_SHORT,         /**< No fault, but no proof: the search met a bound. */
    HPSM_FOUND_UNSEEN_MOVES,      /**< No fault, but no proof: hooks may make moves. */
    HPSM_FOUND_SUMMARY,           /**< Always told last: the verdict in words. */
    HPSM_FOUND_LEFT_SUSPENDED,    /**< After `path`, `state` can never resume or exit. */
    /** No fault, but no proof: the message names the timers, or the payload, in the way. */
    HPSM_FOUND_UNDECIDED
} hpsm_finding_kind;

/** One thing that a search reports. It is valid until the callback returns. */
typedef struct hpsm_finding {
    hpsm_finding_kind kind; /**< What was found. */
    const char *message;    /**< The same in one line, without the path. */
    hpsm_id state;          /**< The state that it is about, or 0. */
    int32_t transition;     /**< The index of the transition that it is about, or -1. */
    bool certain;           /**< It is a fault that a real machine has, with its real timers. */
    const hpsm_step *path;  /**< How to get there, or NULL. */
    size_t path_length;     /**< The steps in `path`. */
    /** The path was run with real timers and steady guards, and got there. If not, it needs
     * another order of timers, or a guard that turns or a hook that asks for a move mid-step. */
    bool replays;
    size_t configurations; /**< How many the search reached. */
} hpsm_finding;

/** A move that code may ask for, and that no transition shows. */
typedef struct hpsm_hook_move {
    /** The state whose hooks ask, and which is still active when the move is made; by default a
     * caller outside. #HPSM_ROOT is for observers, and for hooks that ask as their state is left.
     */
    hpsm_id from;
    hpsm_op op; /**< By default #HPSM_CHANGE. */
    hpsm_id to; /**< The target; 0 for a pop. */
    /** For a pop to a token: which activation of the target that names, from 1 for the lowest. */
    uint32_t nth;
    uint32_t reserved[2]; /**< For the library. */
} hpsm_hook_move;

/** What to search for, and what to assume. Every field is optional. */
typedef struct hpsm_search_desc {
    hpsm_id home;    /**< A state that every configuration must be able to get back to. */
    bool may_finish; /**< Stopping in a top-level final state is as good as getting home. */
    /** Vouches that hooks make no moves, raise or discard no events, keep no timeout from ever
     * coming due and revive no spent `once`, beyond `moves` and what `run_hooks` shows. */
    bool trust_hooks;
    const hpsm_hook_move *moves; /**< Every move that code makes. Any implies `trust_hooks`. */
    size_t move_count;           /**< See HPSM_MOVES(). */
    /** Runs the chart's guards, actions and hooks, but for update and draw hooks. They must keep
     * no state but their data blocks, and have no effect outside: see hpsm_in_search(). */
    bool run_hooks;
    void *owner;               /**< What hpsm_owner() gives them. */
    size_t max_configurations; /**< Where to stop; by default 250,000. */
    hpsm_output output;        /**< Gets every finding as text. */
    /** Hears every finding. */
    void (*on_finding)(const hpsm_finding *finding, void *user);
    void *user;           /**< Passed to `on_finding` and `on_progress`. */
    uint64_t reserved[4]; /**< For the library. */
    /** Hears how many configurations have been reached, every few milliseconds of a search. */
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
    HPSM_UNPROVED,           /**< It found no certain fault, but could not see or decide all. */
    HPSM_FAULTY              /**< It found a certain fault. */
} hpsm_verdict;

/** Explores the configurations that a chart can reach, with every guard able to give either
 * answer and every event but a `done_event` able to arrive. What it claims holds for the chart's
 * real durations.
 *
 * `desc` may be NULL. Working memory comes from the chart's allocator.
 */
HPSM_API hpsm_verdict hpsm_search(const hpsm_chart *chart, const hpsm_search_desc *desc,
                                  hpsm_error *error);

/** Whether a search with `run_hooks` is making this call, and not a real machine. */
HPSM_API bool hpsm_in_search(const hpsm_call *call);

/** Stands in for a condition that depends on the world: the search tries both answers, and keeps
 * to one within a step. `name` must outlive the search. False outside one. */
HPSM_API bool hpsm_search_guess(const hpsm_call *call, const char *name);

/** Tells the search that a hook left out code which might make moves or turn guards. From an
 * `after_fn` it says that the time depends on the world. Does nothing outside a search. */
HPSM_API void hpsm_search_skipped(const hpsm_call *call);

/** @} */

HPSM_END_DECLS

#endif
