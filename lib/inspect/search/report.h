/* Puts a search's findings into words, and hands them to the caller. */
#ifndef HPSM_INSPECT_REPORT_H
#define HPSM_INSPECT_REPORT_H

#include "search.h"

typedef struct hpsm__report_page {
    hpsm__search *search;
    const hpsm_chart *chart;
    hpsm__writer out;  /* The caller's output, if any. */
    hpsm__writer say;  /* The message of the next finding. */
    hpsm_text message; /* Where `say` goes. */
    char room[1024];
} hpsm__report_page;

void hpsm__report_begin(hpsm__report_page *page, hpsm__search *search);

/* Tells a finding, with what has been said as its message. */
void hpsm__tell(hpsm__report_page *page, hpsm_finding finding);

/* What the model's machine cannot do, as a goal: "there is no way out of pause". */
void hpsm__say_trap(hpsm__report_page *page, bool surely);

/* The timers and delayed events that the search has blamed. */
void hpsm__say_blamed(hpsm__report_page *page);

/* Which bound the first walk met. */
void hpsm__say_bound(hpsm__report_page *page, hpsm__bound bound, uint64_t steps);

#endif
