/* Runs one workload on one implementation. */
#define _DEFAULT_SOURCE

#include "growth.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { EXIT_USAGE = 2 };

uint32_t first_operation;
void (*peer_observer)(uint32_t from, uint32_t to) = observe;

static const struct {
    const char *name;
    const struct workload *workloads;
} implementations[] = {
    {"hpsm", hpsm_workloads},
    {"hpsm", hpsm_crowd_workloads},
    {"hpsm", hpsm_ring_workloads},
    {"hpsm", hpsm_screen_workloads},
    {"hpsm", hpsm_region_workloads},
    {"hpsm", hpsm_enemy_workloads},
    {"hpsm", hpsm_id_workloads},
    {"hpsm", hpsm_scale_workloads},
#ifdef BENCH_CPP
    {"hpsm", hpsm_cpp_workloads},
#endif
    {"switch", switch_workloads},
    {"switch", switch_feature_workloads},
    {"switch", switch_enemy_workloads},
    {"pointers", pointers_workloads},
#ifdef HAVE_BOOST
    {"msm", msm_workloads},
    {"msm", msm_feature_workloads},
    {"statechart", statechart_workloads},
#endif
    {NULL, NULL},
};

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fputs("bench: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static const struct workload *find(const char *implementation, const char *name) {
    for (size_t i = 0; implementations[i].name; i++)
        for (const struct workload *w = implementations[i].workloads; w->name; w++)
            if (strcmp(implementations[i].name, implementation) == 0 && strcmp(w->name, name) == 0)
                return w;
    fprintf(stderr, "bench: %s has no workload %s: see bench --list\n", implementation, name);
#ifndef HAVE_BOOST
    fputs("bench: for msm and statechart, install Boost and run configure again\n", stderr);
#endif
    exit(EXIT_USAGE);
}

static size_t parse_count(const char *text) {
    char *end;
    errno = 0;
    unsigned long count = strtoul(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || count == 0) {
        fprintf(stderr, "bench: N must be a whole number above 0, not %s\n", text);
        exit(EXIT_USAGE);
    }
    return count;
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static size_t heap_bytes(void) {
#if __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    fputs("bench: --bytes needs glibc 2.33\n", stderr);
    exit(EXIT_FAILURE);
#endif
}

static int print_list(void) {
    for (size_t i = 0; implementations[i].name; i++)
        for (const struct workload *w = implementations[i].workloads; w->name; w++)
            printf("%s %s\n", implementations[i].name, w->name);
    return EXIT_SUCCESS;
}

static int print_bytes(const struct workload *workload) {
    size_t before = heap_bytes();
    workload->start();
    printf("%zu\n", heap_bytes() - before);
    return EXIT_SUCCESS;
}

static int print_run(const struct workload *workload, size_t n) {
    workload->start();
    checksum = 0;
    double elapsed = 0;
    for (size_t left = n; left;) {
        size_t block = left < BLOCK ? left : BLOCK;
        first_operation = (uint32_t)(n - left);
        draw_block();
        double began = nanoseconds();
        workload->run(block);
        elapsed += nanoseconds() - began;
        left -= block;
    }
    printf("%" PRIu32 " %.3f\n", checksum, elapsed / (double)n);
    return EXIT_SUCCESS;
}

static int print_sizes(void) {
    print_crowd_sizes();
    print_enemy_sizes();
    return EXIT_SUCCESS;
}

static int grow(const char *name, size_t size) {
    const struct growth *growth = find_growth(name);
    if (!growth) {
        fprintf(stderr, "bench: there is no job %s: see tests/bench/growth.txt\n", name);
        return EXIT_USAGE;
    }
    run_growth(growth, size);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    draw_tables();
    if (argc == 2 && strcmp(argv[1], "--list") == 0)
        return print_list();
    if (argc == 4 && strcmp(argv[1], "--bytes") == 0)
        return print_bytes(find(argv[2], argv[3]));
    if (argc == 2 && strcmp(argv[1], "--sizes") == 0)
        return print_sizes();
    if (argc == 4 && strcmp(argv[1], "--growth") == 0)
        return grow(argv[2], parse_count(argv[3]));
    if (argc == 4)
        return print_run(find(argv[1], argv[2]), parse_count(argv[3]));
    fputs("usage: bench IMPL WORKLOAD N        the checksum, and nanoseconds an operation\n"
          "       bench --bytes IMPL WORKLOAD  the heap that its machines take\n"
          "       bench --growth JOB SIZE      does a job once, and fails if it came out wrong\n"
          "       bench --sizes                an hpsm machine's bytes: default, then lean\n"
          "       bench --list                 each IMPL and WORKLOAD\n",
          stderr);
    return EXIT_USAGE;
}
