/* A chart from the heap, which says its mistakes on standard error. This is the core's only stdio,
 * and a program that brings its own buffers does not link it. */
#include "../../base/atomic.h"
#include "../../base/utf8.h"
#include "../machine/heap.h"
#include "mistake.h"

#include <stdio.h>

/* Sets a kind of mistake's bit in a mark, and says whether it was clear. Threads share a chart, but
 * two that race here only say a line twice. */
static bool set_mark(const hpsm_chart *chart, size_t index, hpsm_result code) {
    static const hpsm_result codes[] = {HPSM_E_PAYLOAD,      HPSM_E_NOTHING_TO_POP,
                                        HPSM_E_BARE_OVERLAY, HPSM_E_STACK_FULL,
                                        HPSM_E_NOT_RUNNING,  HPSM_E_BAD_TRANSITION};
    unsigned bit = 1;
    for (const hpsm_result *each = codes; *each != code; each++, bit <<= 1)
        HPSM_ASSERT(each + 1 < codes + HPSM_COUNT(codes));
    return hpsm__atomic_mark((unsigned char *)chart->spoken + index, bit);
}

/* `spoken` has a mark for each state that asks, each state that refuses, and each transition. A
 * mistake is news if any of its marks is. */
static bool is_news(const hpsm_chart *chart, const struct refusal *mistake) {
    size_t states = chart->states->end;
    if (mistake->transition)
        return set_mark(chart, 2 * states + (size_t)mistake->transition->number, mistake->code);
    bool new_asker = set_mark(chart, mistake->asker, mistake->code);
    bool new_culprit =
        mistake->culprit && set_mark(chart, states + mistake->culprit->index, mistake->code);
    return new_asker || new_culprit;
}

static void speak(const hpsm_chart *chart, const struct refusal *mistake) {
    if (!is_news(chart, mistake))
        return;
    hpsm_error error;
    char line[sizeof error.message + 80];
    struct text text = {line, &line[sizeof line - 2]};
    hpsm__describe_mistake(chart, mistake, &error);
    hpsm__say(&text, "hpsm: " NAMED ": %s", chart->desc.name, error.message);
    hpsm__utf8_make_printable(line);
    memcpy(text.at, "\n", 2);
    (void)fputs(line, stderr);
    (void)fflush(stderr); /* Windows buffers it when it leads to a file. */
}

hpsm_chart *hpsm_chart_create_sized(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                                    hpsm_error *error) {
    hpsm_chart *chart = hpsm__allocate_chart(desc, sizes, error);
    if (!chart || chart->desc.quiet || chart->desc.on_drop || chart->desc.on_error)
        return chart;
    chart->speak = speak;
    struct refusal mistake;
    for (size_t i = 0; i < chart->desc.transition_count; i++)
        if (hpsm__is_dead(chart, &chart->transitions[i], &mistake))
            speak(chart, &mistake);
    return chart;
}
