/* HPSM_ASSERT states one of the library's own invariants. A caller's mistake is never one: that
 * gets a result. Assertions run only in a build with HPSM_ASSERTIONS, as the tests and fuzzers are.
 */
#ifndef HPSM_BASE_ASSERTION_H
#define HPSM_BASE_ASSERTION_H

#ifdef HPSM_ASSERTIONS
#include <assert.h>
#define HPSM_ASSERT(condition) assert(condition)
#else
/* The condition is still compiled, so that it cannot go out of date, but it is not evaluated. */
#define HPSM_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
