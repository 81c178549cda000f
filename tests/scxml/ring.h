/* A chart of any size, for the tests and for measuring loads. */
#ifndef TESTS_SCXML_RING_H
#define TESTS_SCXML_RING_H

#include <stddef.h>

/* A ring of states s0, s1... in groups of 20. Each has an event, a guard and a delayed <send> of
 * its own, and each group a transition. Free the text. */
char *ring_chart(size_t states);

#endif
