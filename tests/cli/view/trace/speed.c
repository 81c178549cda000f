/* Writes a trace of RECORDS records from a pool of MACHINES enemies, and prints the CPU time and
 * the memory that it takes to open it and to read a window from its middle. With REGIONS, each
 * enemy also has that many idle regions, which lengthen every record of its state. */
#define _DEFAULT_SOURCE

#include "../../../../lib/cli/view/trace/trace.h"

#include <hpsm/inspect.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { ALIVE = 1, PATROL, CHASE, STUNNED, ENEMY, MOST_REGIONS = 1000 };
enum { SEEN = 1, HIT };

struct counted_file {
    FILE *file;
    long lines;
};

static hpsm_result write_counted(void *user, const char *text, size_t size) {
    struct counted_file *counted = user;
    counted->lines += text[size - 1] == '\n';
    return fwrite(text, 1, size, counted->file) == size ? HPSM_OK : HPSM_E_IO;
}

static hpsm_chart *enemy_chart(int regions) {
    static hpsm_state_desc states[ENEMY + MOST_REGIONS] = {
        {.id = ALIVE, .name = "alive"},
        {.id = PATROL, .name = "patrol", .parent = ALIVE},
        {.id = CHASE, .name = "chase", .parent = ALIVE},
        {.id = STUNNED, .name = "stunned", .parent = ALIVE},
        {.id = ENEMY, .name = "enemy", .kind = HPSM_PARALLEL}};
    states[0].parent = regions > 0 ? ENEMY : 0;
    for (int i = 0; i < regions; i++)
        states[ENEMY + i] = (hpsm_state_desc){.id = ENEMY + i + 1, .parent = ENEMY};
    static const hpsm_transition_desc transitions[] = {
        {.from = PATROL, .on = SEEN, .to = CHASE},
        {.from = CHASE, .after = 2, .to = PATROL},
        {.from = ALIVE, .on = HIT, .to = STUNNED, .op = HPSM_PUSH},
        {.from = STUNNED, .after = 0.5, .op = HPSM_POP}};
    static const hpsm_event_desc events[] = {{.id = SEEN, .name = "seen"},
                                             {.id = HIT, .name = "hit"}};
    return hpsm_chart_create(
        &(hpsm_chart_desc){.name = "enemy",
                           .states = states,
                           .state_count = (size_t)(regions > 0 ? ENEMY + regions : STUNNED),
                           HPSM_TRANSITIONS(transitions),
                           HPSM_EVENTS(events),
                           .limits.lean = true},
        NULL);
}

static bool write_trace(const char *path, long records, size_t machines, int regions) {
    struct counted_file counted = {.file = fopen(path, "w")};
    if (!counted.file)
        return false;
    hpsm_chart *chart = enemy_chart(regions);
    hpsm_pool *pool = hpsm_pool_create(chart, machines, NULL, 0);
    hpsm_trace_log log = {.output = {write_counted, &counted}};
    for (size_t i = 0; i < machines; i++) {
        hpsm_machine_start(hpsm_pool_machine(pool, i), NULL);
        hpsm_trace_log_add(&log, hpsm_pool_machine(pool, i), NULL);
    }
    for (size_t turn = 0; counted.lines < records && !ferror(counted.file); turn++) {
        hpsm_machine *machine = hpsm_pool_machine(pool, turn % machines);
        hpsm_machine_send(machine, turn / machines % 3 ? SEEN : HIT, NULL);
        hpsm_machine_update(machine, 41.0 / 60);
    }
    bool written = hpsm_trace_log_close(&log) == HPSM_OK;
    hpsm_pool_destroy(pool);
    hpsm_chart_destroy(chart);
    return fclose(counted.file) == 0 && written;
}

static void report(const char *what, clock_t since) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%s: %.3f s of CPU time, and at most %ld KB of memory so far\n", what,
           (double)(clock() - since) / CLOCKS_PER_SEC, usage.ru_maxrss);
}

int main(int argc, char **argv) {
    long records = argc >= 4 ? strtol(argv[2], NULL, 10) : 0;
    long machines = argc >= 4 ? strtol(argv[3], NULL, 10) : 0;
    long regions = argc >= 5 ? strtol(argv[4], NULL, 10) : 0;
    if (records < 1 || machines < 1 || machines > TRACE_MOST_MACHINES || regions < 0 ||
        regions > MOST_REGIONS) {
        (void)fprintf(stderr, "usage: speed FILE RECORDS MACHINES [REGIONS]\n");
        return 2;
    }
    clock_t start = clock();
    if (!write_trace(argv[1], records, (size_t)machines, (int)regions)) {
        perror(argv[1]);
        return 1;
    }
    report("writing", start);

    start = clock();
    struct trace *trace = trace_open(argv[1], NULL);
    if (!trace)
        return 1;
    trace_read_all(trace);
    report("opening", start);

    start = clock();
    size_t middle = trace_entry_count(trace, 0) / 2;
    cJSON_Delete(trace_entries(trace, 0, middle, TRACE_LARGEST_WINDOW));
    cJSON_Delete(trace_state(trace, 0, middle));
    report("one window and one state", start);

    struct trace_status status = trace_status(trace);
    printf("%lu records: %s\n", status.lines, status.problem ? status.problem : "all read");
    trace_close(trace);
    return status.problem != NULL;
}
