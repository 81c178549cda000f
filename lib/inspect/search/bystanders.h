/* A bystander is a guarded transition that makes no move and stands in the way of none. Its guard
 * then cannot change where a step ends, unless its action asks for something. */
#ifndef HPSM_INSPECT_BYSTANDERS_H
#define HPSM_INSPECT_BYSTANDERS_H

#include "../outline.h"

/* Whether an event that passed the outline's transition at `at` could go on to another. */
bool hpsm__hides_another(const hpsm__outline *outline, size_t at);

/* Gives a flag for each transition, or NULL if memory runs out. */
bool *hpsm__find_bystanders(const hpsm__outline *outline, hpsm__arena *arena);

#endif
