/* Prints the CPU time that the search takes on a chart of REGIONS rings of STATES states, where
 * each ring has an event of its own. That makes STATES ^ REGIONS configurations. With `timed`, each
 * ring has a timeout in place of its event. */
#include <hpsm/inspect.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_STATES = 20000 };

static hpsm_chart *rings(long regions, long size, bool timed) {
    static hpsm_state_desc states[MOST_STATES + 1];
    static hpsm_transition_desc transitions[MOST_STATES];
    hpsm_id last = 1;
    size_t transition_count = 0;
    states[0] = (hpsm_state_desc){.id = 1, .kind = HPSM_PARALLEL};
    while (regions-- > 0) {
        hpsm_id region = ++last;
        states[region - 1] = (hpsm_state_desc){.id = region, .parent = 1};
        for (hpsm_id i = 1; i <= size; i++) {
            hpsm_id id = ++last;
            states[id - 1] = (hpsm_state_desc){.id = id, .parent = region};
            transitions[transition_count++] =
                (hpsm_transition_desc){.from = id,
                                       .on = timed ? 0 : region,
                                       .after = timed ? region : 0,
                                       .to = i < size ? id + 1 : region + 1};
        }
    }
    return hpsm_chart_create(&(hpsm_chart_desc){.states = states,
                                                .state_count = (size_t)last,
                                                .transitions = transitions,
                                                .transition_count = transition_count},
                             NULL);
}

int main(int argc, char **argv) {
    bool timed = argc == 4 && strcmp(argv[3], "timed") == 0;
    long regions = argc == 3 + timed ? strtol(argv[1], NULL, 10) : 0;
    long size = argc == 3 + timed ? strtol(argv[2], NULL, 10) : 0;
    if (regions < 1 || size < 2 || size >= MOST_STATES / regions) {
        (void)fprintf(stderr, "usage: speed REGIONS STATES [timed], for under %d in all\n",
                      MOST_STATES);
        return 2;
    }
    hpsm_chart *chart = rings(regions, size, timed);
    clock_t start = clock();
    hpsm_verdict verdict =
        hpsm_search(chart, &(hpsm_search_desc){.home = 3, .output = hpsm_to_file(stdout)}, NULL);
    printf("%.2f s of CPU time\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    hpsm_chart_destroy(chart);
    return verdict == HPSM_SEARCH_FAILED;
}
