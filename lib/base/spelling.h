/* Finds the name that a misspelt one was likely meant to be. */
#ifndef HPSM_BASE_SPELLING_H
#define HPSM_BASE_SPELLING_H

#include "span.h"

/* The edits that turn one name into the other, ignoring case and counting a swap as one. Only
 * their first SPELLING_COMPARED bytes are compared. */
enum { SPELLING_COMPARED = 96 };
size_t hpsm__spelling_distance(struct span a, struct span b);

/* What that costs, for a caller that must bound its time. */
size_t hpsm__spelling_work(struct span a, struct span b);

/* Set the first two, zero the rest, and offer each event that may have been meant. */
struct event_suggestion {
    struct span slip;
    bool is_descriptor; /* It may have meant a family: "key", where there is "key.up". */

    struct span name; /* Its text is NULL until something near is offered. */
    size_t distance;
};

/* The event may be a whole family, as in "key.*". Of those equally near, the first is kept. */
void hpsm__spelling_offer(struct event_suggestion *suggestion, struct span event);

#endif
