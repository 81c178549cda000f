/* A chart's transitions, grouped by source.
 *
 * A place is a state's index in document order, or one of the two that follow the states: the
 * root's, and that of any-state transitions.
 */
#ifndef HPSM_INSPECT_OUTLINE_H
#define HPSM_INSPECT_OUTLINE_H

#include "../base/arena.h"

#include <hpsm/hpsm.h>

typedef struct hpsm__outline {
    const hpsm_chart *chart;
    size_t root, any; /* The two last places. `root` is also the number of states. */
    size_t transition_count;
    int32_t *transitions;     /* Indexes of transitions, by source and then as described. */
    size_t *first_transition; /* Where each place's run of those starts, and the last one ends. */
} hpsm__outline;

bool hpsm__outline_init(hpsm__outline *outline, const hpsm_chart *chart, hpsm__arena *arena);

size_t hpsm__place(const hpsm__outline *outline, hpsm_id state);

static inline const hpsm_transition_desc *hpsm__outline_transition(const hpsm__outline *outline,
                                                                   size_t at) {
    return hpsm_chart_transition(outline->chart, (size_t)outline->transitions[at]);
}

static inline bool hpsm__kind_is_history(hpsm_kind kind) {
    return kind == HPSM_HISTORY || kind == HPSM_DEEP_HISTORY;
}

#endif
