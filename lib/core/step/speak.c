/* A chart from the heap, which says its mistakes on standard error. This is the core's only stdio,
 * and a program that brings its own buffers does not link it. */
#include "../../base/utf8.h"
#include "../machine/heap.h"
#include "mistake.h"

#include <stdatomic.h>
#include <stdio.h>

_Static_assert(sizeof(atomic_uchar) == 1, "`spoken` has a byte for each state and transition");

/* Marks a mistake as spoken of, and says whether it was already. Threads share a chart, but two
 * that race here only say a line twice. So this needs no exchange, which small processors lack. */
static bool was_spoken(const hpsm_chart *chart, const struct refusal *mistake) {
    size_t index = mistake->culprit ? mistake->culprit->index : mistake->where;
    if (mistake->transition)
        index = chart->states->end + (size_t)mistake->transition->number;
    static const hpsm_result codes[] = {HPSM_E_PAYLOAD,      HPSM_E_NOTHING_TO_POP,
                                        HPSM_E_BARE_OVERLAY, HPSM_E_STACK_FULL,
                                        HPSM_E_NOT_RUNNING,  HPSM_E_BAD_TRANSITION};
    unsigned bit = 1;
    for (const hpsm_result *code = codes; *code != mistake->code; code++, bit <<= 1)
        HPSM_ASSERT(code + 1 < codes + HPSM_COUNT(codes));
    atomic_uchar *marks = (atomic_uchar *)chart->spoken + index;
    unsigned before = atomic_load_explicit(marks, memory_order_relaxed);
    if (!(before & bit))
        atomic_store_explicit(marks, (unsigned char)(before | bit), memory_order_relaxed);
    return before & bit;
}

static void speak(const hpsm_chart *chart, const struct refusal *mistake) {
    if (was_spoken(chart, mistake))
        return;
    hpsm_error error;
    char line[sizeof error.message + 80];
    struct text text = {line, &line[sizeof line - 2]};
    hpsm__describe_mistake(chart, mistake, &error);
    hpsm__say(&text, "hpsm: " NAMED ": %s", chart->desc.name, error.message);
    hpsm__utf8_make_printable(line);
    memcpy(text.at, "\n", 2);
    (void)fputs(line, stderr);
}

hpsm_chart *hpsm_chart_create_sized(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                                    hpsm_error *error) {
    hpsm_chart *chart = hpsm__allocate_chart(desc, sizes, error);
    if (!chart || chart->desc.quiet || chart->desc.on_drop || chart->desc.on_error)
        return chart;
    chart->speak = speak;
    struct refusal mistake;
    for (size_t i = 0; i < chart->desc.transition_count; i++)
        if (hpsm__find_dead_transition(chart, &chart->transitions[i], &mistake))
            speak(chart, &mistake);
    return chart;
}
