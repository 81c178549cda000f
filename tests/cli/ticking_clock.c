/* A clock for the command that moves on by $TICK seconds each time that it is read, so that what a
 * search shows does not depend on the speed of the computer. */
#include "../../lib/cli/progress.h"

#include <stdlib.h>

double seconds_now(void) {
    static double now = 1000;
    const char *tick = getenv("TICK");
    now += tick ? strtod(tick, NULL) : 0;
    return now;
}
