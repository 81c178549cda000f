/* Sets the search against brute force on COUNT random charts, and prints the tallies and each
 * disagreement. With no COUNT it shows the one chart in full. Exits 1 if any disagrees. */
#include "brute/compare.h"

#include <stdlib.h>

/* 0 if it is not a positive number, or is so large that the seeds would wrap. */
static uint32_t number_in(const char *text) {
    char *end;
    long long number = strtoll(text, &end, 10);
    return *end || number < 1 || number > INT32_MAX ? 0 : (uint32_t)number;
}

int main(int argc, char **argv) {
    uint32_t first = argc == 2 || argc == 3 ? number_in(argv[1]) : 0;
    uint32_t count = argc == 3 ? number_in(argv[2]) : 1;
    if (!first || !count) {
        (void)fprintf(stderr, "usage: survey SEED [COUNT], both from 1\n");
        return 2;
    }
    tally counts = {0};
    for (uint32_t i = 0; i < count; i++)
        compare_seed(first + i, &counts, stdout, argc == 2);
    if (argc == 3)
        print_tally(stdout, &counts);
    return counts.wrong > 0;
}
