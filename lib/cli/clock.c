/* The command's only reading of a clock. It stands alone so that a test can put its own here. */
#define _DEFAULT_SOURCE

#include "progress.h"

#ifdef _WIN32

#include <windows.h>

double seconds_now(void) {
    return (double)GetTickCount64() / 1e3;
}

#else

#include <time.h>

double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
