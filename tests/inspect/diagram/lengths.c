/* Programs draw into fixed buffers, so no diagram from hpsm_chart_diagram() or
 * hpsm_machine_diagram() may be longer than the first release's.
 *
 * With --record COUNT it prints the lengths for lengths_record.h.
 */
#include "../../property/charts.h"
#include "lengths_record.h"

#include <hpsm/inspect.h>

#include <stdlib.h>
#include <string.h>

static const char *any_name(dice *from) {
    static const char *const names[] = {NULL,
                                        NULL,
                                        NULL,
                                        "",
                                        "a <\"b\"> & \\c",
                                        "暂停\n",
                                        "a name that is so long that a picture could wrap it, and "
                                        "then wrap it once more, or twice"};
    return names[roll(from, HPSM_COUNT(names))];
}

static bool never(const hpsm_call *call) {
    return call == NULL;
}

static void ignore(const hpsm_drop *drop, void *user) {
    (void)drop;
    (void)user;
}

static hpsm_chart *make_chart(uint64_t seed) {
    static blueprint plan;
    dice from = {seed};
    draw_chart(&plan, &from, ANY_CHART & ~(unsigned)REQUIRED_PAYLOADS, (hpsm_type){0});
    plan.desc.on_drop = ignore; /* The chart then keeps quiet about its mistakes. */
    plan.desc.name = any_name(&from);
    /* States and events have names of their own, so one of each gets an awkward one. Each roll
     * has a statement of its own, as compilers differ in their order within one. */
    hpsm_state_desc *state = &plan.states[roll(&from, (int)plan.desc.state_count)];
    state->name = any_name(&from);
    hpsm_event_desc *event = &plan.events[roll(&from, EVENTS)];
    event->name = any_name(&from);
    for (size_t i = 0; i < plan.desc.transition_count; i++) {
        hpsm_transition_desc *transition = &plan.transitions[i];
        if (transition->on == HPSM_NO_EVENT || one_in(&from, 4)) {
            transition->guard = never;
            transition->guard_name = any_name(&from);
        }
    }
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(&plan.desc, &error);
    if (!chart) {
        printf("Bail out! %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    return chart;
}

static hpsm_result count_bytes(void *count, const char *text, size_t size) {
    (void)text;
    *(size_t *)count += size;
    return HPSM_OK;
}

/* False if a diagram could not be drawn. */
static bool measure(uint64_t seed, size_t lengths[DIAGRAMS]) {
    hpsm_chart *chart = make_chart(seed);
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(machine, NULL);
    for (hpsm_id event = 1; event <= EVENTS; event++)
        hpsm_machine_send(machine, event, NULL);
    bool drawn = true;
    for (size_t i = 0; i < DIAGRAMS && drawn; i++) {
        hpsm_notation notation = i % 2 ? HPSM_MERMAID : HPSM_DOT;
        hpsm_output output = {count_bytes, &lengths[i]};
        drawn = (i < 2 ? hpsm_chart_diagram(chart, notation, output)
                       : hpsm_machine_diagram(machine, notation, output)) == HPSM_OK;
    }
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return drawn;
}

static void print_lengths(const char *before, const size_t lengths[DIAGRAMS]) {
    printf("%s{%zu, %zu, %zu, %zu},\n", before, lengths[0], lengths[1], lengths[2], lengths[3]);
}

static void check_chart(size_t seed, const size_t recorded[DIAGRAMS]) {
    size_t found[DIAGRAMS] = {0};
    bool fits = measure(seed, found);
    for (size_t i = 0; i < DIAGRAMS; i++)
        fits = fits && found[i] <= recorded[i];
    printf("%s %zu - the diagrams of chart %zu are no longer than they were\n",
           fits ? "ok" : "not ok", seed, seed);
    if (!fits) {
        print_lengths("# recorded: ", recorded);
        print_lengths("# found:    ", found);
    }
}

static bool print_record(size_t count) {
    for (size_t seed = 1; seed <= count; seed++) {
        size_t found[DIAGRAMS] = {0};
        if (!measure(seed, found))
            return false;
        print_lengths("    ", found);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--record") == 0)
        return print_record(strtoul(argv[2], NULL, 10)) ? EXIT_SUCCESS : EXIT_FAILURE;
    for (size_t i = 0; i < HPSM_COUNT(record); i++)
        check_chart(i + 1, record[i]);
    printf("1..%zu\n", HPSM_COUNT(record));
    return EXIT_SUCCESS;
}
