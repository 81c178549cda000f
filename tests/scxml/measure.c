/* Prints the time and memory that a load takes at two sizes. */
#include "ring.h"

#include <hpsm/scxml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 9 };

struct meter {
    size_t held, peak;
};

union header {
    size_t size;
    max_align_t alignment;
};

static void *allocate(void *user, size_t size) {
    struct meter *meter = user;
    union header *header = malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    meter->held += size;
    meter->peak = meter->held > meter->peak ? meter->held : meter->peak;
    return header + 1;
}

static void release(void *user, void *memory) {
    union header *header = (union header *)memory - 1;
    ((struct meter *)user)->held -= header->size;
    free(header);
}

static bool measure(size_t states) {
    char *text = ring_chart(states);
    struct meter meter = {0};
    hpsm_scxml_desc desc = {.allocator = {allocate, release, &meter}};
    hpsm_error error = {0};
    double least = 1e9;
    size_t kept = 0;
    for (int run = 0; run < RUNS; run++) {
        clock_t begun = clock();
        hpsm_scxml *file = hpsm_scxml_load_buffer(text, strlen(text), &desc, &error);
        double milliseconds = 1000 * (double)(clock() - begun) / CLOCKS_PER_SEC;
        least = milliseconds < least ? milliseconds : least;
        kept = meter.held;
        hpsm_scxml_destroy(file);
    }
    printf("%zu states, file %.1f MB: %.0f ms, peak %.1f MB, kept %.1f MB %s\n", states,
           (double)strlen(text) / 1e6, least, (double)meter.peak / 1e6, (double)kept / 1e6,
           error.message);
    free(text);
    return error.code == HPSM_OK;
}

int main(void) {
    return measure(2000) && measure(20000) ? EXIT_SUCCESS : EXIT_FAILURE;
}
