/* The command's only reading of a clock. It stands alone so that a test can put its own here. */
#define _POSIX_C_SOURCE 200809L

#include "progress.h"

#include <time.h>

double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
