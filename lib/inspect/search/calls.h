/* How a chart's own code reaches the search that runs it.
 *
 * It goes through pointers, so that a chart which only asks whether it is in a search links none
 * of the search, and so no malloc. */
#ifndef HPSM_INSPECT_CALLS_H
#define HPSM_INSPECT_CALLS_H

#include <hpsm/inspect.h>

/* The `user` of a search's chart, whose `on_drop` is hpsm__searcher_on_drop(). */
typedef struct hpsm__searcher {
    void (*on_drop)(const hpsm_drop *drop, void *user);
    bool (*guess)(const hpsm_call *call, const char *name);
    void (*skipped)(const hpsm_call *call);
} hpsm__searcher;

void hpsm__searcher_on_drop(const hpsm_drop *drop, void *user);

/* The search that makes this call, or NULL for any other machine. */
static inline hpsm__searcher *hpsm__searcher_of(const hpsm_call *call) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(hpsm_machine_chart(hpsm_machine_of(call)));
    return desc && desc->on_drop == hpsm__searcher_on_drop ? desc->user : NULL;
}

#endif
