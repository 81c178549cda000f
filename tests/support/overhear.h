/* Catching what a test's own process writes to standard error. */
#ifndef TESTS_OVERHEAR_H
#define TESTS_OVERHEAR_H

void begin_overhearing(void);
/* Puts standard error back, and gives all that was written to it meanwhile. */
const char *overheard(void);

#endif
