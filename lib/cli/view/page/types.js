// The page of `hpsm view`. Its scripts are joined into one, so they share a scope: each begins by
// naming what it takes from the others, and what it gives them. This one has only types, for what
// the command sends. Machine, Entry and State are explained in ../trace/trace.h.

/**
 * @typedef {object} Overview
 * @property {string} title
 * @property {string} run Changes when machines and entries are numbered afresh.
 * @property {number} edition Changes when the drawings do.
 * @property {number} lines How much of the trace has been read.
 * @property {number} machines
 * @property {boolean} ended The traced program has finished.
 * @property {number} [revision] Only for a chart. Changes when the Simulation does.
 * @property {{line: number, message: string}} [problem] Where the trace stops, and why.
 */

/**
 * @typedef {object} Machine
 * @property {number} machine
 * @property {string} name
 * @property {number} entries
 * @property {boolean} [running]
 * @property {boolean} [ended]
 * @property {number} [first] In a saved page: the oldest entry that it holds.
 */

/**
 * @typedef {object} Try
 * @property {number} transition
 * @property {number} result 0 if the transition was enabled.
 * @property {string} [message]
 * @property {number} [seconds]
 */

/**
 * @typedef {object} Entry
 * @property {number} entry
 * @property {number} time
 * @property {number} chart
 * @property {"attach" | "move" | "stay" | "keep" | "refusal" | "flicker"} kind
 * @property {"event" | "timeout" | "guard" | "eventless" | "final" | "call"} [cause]
 * @property {string} [op]
 * @property {string} [from]
 * @property {string} [to]
 * @property {string} [state]
 * @property {string} [event]
 * @property {string} [payload]
 * @property {number} [transition]
 * @property {string} [guard]
 * @property {string} [message]
 * @property {number} [moves]
 * @property {number} [seconds]
 * @property {Try[]} [tries]
 * @property {string[]} [exited]
 * @property {string[]} [paused]
 * @property {string[]} [entered]
 * @property {string[]} [resumed]
 * @property {boolean} [partial]
 * @property {number} [times]
 */

/** @typedef {{id: number, name: string, depth: number, clock: number, pushed?: number,
 *             suspended?: number}} Activation */
/** @typedef {{id: number, name: string, activations: number[]}} Stack */
/** @typedef {{transition: number, activation: number, seconds?: number, frozen?: boolean}} Timer */
/** @typedef {{event: string, seconds?: number, kept?: boolean, activation?: number}} Waiting */

/**
 * @typedef {object} State
 * @property {number} time
 * @property {number} chart
 * @property {boolean} [running]
 * @property {string} [final]
 * @property {Activation[]} [activations]
 * @property {Stack[]} [stacks]
 * @property {Timer[]} [timers]
 * @property {Waiting[]} [events]
 */

/** @typedef {{from: string, op?: string, to?: string, event?: string, guard?: string,
 *             after?: number}} Transition */

/**
 * @typedef {object} Outline
 * @property {{id: number, name: string}[]} states In the order of the drawing's numbers.
 * @property {Transition[]} transitions
 */

/** @typedef {{svg?: string, error?: string}} Drawing Neither is set while Graphviz works. */

/**
 * What the loader or the search has to say.
 * @typedef {object} Problem
 * @property {"error" | "warning"} level
 * @property {number} line 0 for none.
 * @property {string} message
 * @property {string} [script] The path to it, as lines for `hpsm run`.
 * @property {string} [caveat]
 * @property {number} [machine] In a saved page: the machine that has taken the path.
 */

/** @typedef {{name: string, outcome: "taken" | "deferred" | "refused" | "unhandled",
 *             why: string}} Offer What an event would do now. */

/**
 * @typedef {object} Simulation
 * @property {boolean} broken The file did not load when it was last saved.
 * @property {Problem[]} problems
 * @property {number} unlisted How many more problems there are.
 * @property {{summary: string, list: Problem[], unlisted: number}} [findings] None while searching.
 * @property {string} [restarted] Why the machine could not carry on when the file was saved.
 * @property {string[]} log
 * @property {{name: string, answer: boolean}[]} guards
 * @property {Offer[]} events
 * @property {number} [machine] None until the file has loaded.
 * @property {number} [deadline] Seconds until the next timer.
 */

/**
 * @typedef {object} Saved
 * @property {Overview} overview
 * @property {Simulation} [simulation]
 * @property {(Machine & {now: State, newestFirst: {entry: Entry, state: State}[]})[]} machines
 * @property {Record<number, Outline>} outlines
 * @property {Record<number, Drawing>} drawings
 * @property {string} [cut] What was left out.
 */
