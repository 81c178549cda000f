/** @file
 * Looking inside charts and machines, for tools.
 *
 * The descriptions that these functions return are the chart's own copies with their defaults
 * filled in: every `name`, a state's `parent`, a compound state's `initial`, and a transition's
 * `on` and `op`. `op` stays 0 only for a transition that makes no move.
 */
#ifndef HPSM_REFLECT_H
#define HPSM_REFLECT_H

#include <hpsm/chart.h>
#include <hpsm/observer.h>

HPSM_BEGIN_DECLS

/** The chart's description, with `initial` and `limits` filled in. Its counts are set, but its
 * three arrays are NULL: read them with the functions below. */
HPSM_API const hpsm_chart_desc *hpsm_chart_describe(const hpsm_chart *chart);

/** The state at `index`, or NULL past the last. States are in document order: each state, then its
 * descendants, then its next sibling. */
HPSM_API const hpsm_state_desc *hpsm_chart_state(const hpsm_chart *chart, size_t index);

/** The index at which hpsm_chart_state() gives this state, or -1. */
HPSM_API int32_t hpsm_chart_state_index(const hpsm_chart *chart, hpsm_id state);

/** The transition at `index`, in the order described, or NULL past the last. */
HPSM_API const hpsm_transition_desc *hpsm_chart_transition(const hpsm_chart *chart, size_t index);

/** The named event at `index`, in the order described, or NULL past the last. */
HPSM_API const hpsm_event_desc *hpsm_chart_event(const hpsm_chart *chart, size_t index);

/** Whether a transition's `on`, or an entry of a defer list, matches an event. */
HPSM_API bool hpsm_chart_matches(const hpsm_chart *chart, hpsm_id pattern, hpsm_id event);

/** In a guard, an action or an `after_fn`: the index of its transition. Elsewhere -1. */
HPSM_API int32_t hpsm_transition(const hpsm_call *call);

/** Something that a machine waits for: a timed transition, or an event that is delayed,
 * deferred, or waiting for its token. */
typedef struct hpsm_wait {
    int32_t transition; /**< The index of a timed transition, or -1 for an event. */
    hpsm_id event;      /**< The event, or 0 for a transition. */
    hpsm_token token;   /**< The activation of the transition's source, or the event's token. */
    /** The time left: 0 when due or if `kept` is set, and INFINITY for never. */
    double seconds;
    /** The event is deferred, or is waiting for its token's activation to resume. */
    bool kept;
    bool frozen;           /**< The transition's source is suspended, so its clock stands still. */
    uint64_t reserved[1];  /**< For the library. */
    hpsm_id key;           /**< The key that cancels a delayed event; 0 for any other wait. */
    uint32_t reserved_too; /**< For the library. */
} hpsm_wait;

/** Reads the wait at `index`; false past the last. Transitions come first, then delayed events in
 * the order sent, then deferred and waiting events from the oldest. */
HPSM_API bool hpsm_machine_wait(const hpsm_machine *machine, size_t index, hpsm_wait *wait);

/** Returns the result that sending an event now would give, and changes nothing. Guards run but
 * hooks do not. `on_trace`, unless NULL, is called for each transition that is tried.
 * #HPSM_NO_EVENT tries the eventless transitions, including polled ones. The machine must be at
 * rest. */
HPSM_API hpsm_result hpsm_machine_probe(hpsm_machine *machine, hpsm_id event,
                                        const hpsm_payload *payload, hpsm_trace_fn *on_trace,
                                        void *user);

/** Makes `to` an exact copy of `from`, a machine of the same chart, for search or rollback. `to`
 * keeps its own owner and observers. No hook runs and nothing is reported, so data blocks and
 * payloads must own nothing. The tokens of `from` are then valid for `to`, in place of its old
 * tokens. Returns #HPSM_E_MISMATCH if the chart sets `no_restore`. */
HPSM_API hpsm_result hpsm_machine_copy(hpsm_machine *to, const hpsm_machine *from);

/** Writes a key for comparing machines of one chart. Two keys are equal when the machines have the
 * same stacks, order of pushes, history, final state, and deferred or waiting events. Time, delayed
 * events, data and payloads are left out. Returns the key's size in bytes; the buffer holds the key
 * if that size is at most `room`. Compare keys within one program, and do not store them. */
HPSM_API size_t hpsm_machine_key(const hpsm_machine *machine, void *buffer, size_t room);

HPSM_END_DECLS

#endif
