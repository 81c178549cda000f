#include "hpsm_driver.h"

#include <stdio.h>
#include <stdlib.h>

hpsm_machine *single;

void require(bool condition, const char *complaint) {
    if (condition)
        return;
    fprintf(stderr, "bench: %s\n", complaint);
    exit(EXIT_FAILURE);
}

hpsm_chart *compile(const hpsm_chart_desc *desc) {
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(desc, &error);
    require(chart, error.message);
    return chart;
}

void start_single_with(const hpsm_chart_desc *desc, const hpsm_payload *payload) {
    single = hpsm_machine_create(compile(desc), NULL);
    require(hpsm_machine_start(single, payload) == HPSM_OK, "the machine did not start");
}

void start_single(const hpsm_chart_desc *desc) {
    start_single_with(desc, NULL);
}

static void hear(const hpsm_move *move, void *user) {
    (void)user;
    observe(NUMBER(move->from), NUMBER(move->to));
}

void subscribe(hpsm_machine *machine, hpsm_observer *observer) {
    observer->on_state_changed = hear;
    require(hpsm_machine_subscribe(machine, observer) == HPSM_OK, "an observer was refused");
}

static size_t machine_size(const hpsm_chart_desc *desc) {
    hpsm_chart *chart = compile(desc);
    size_t size = hpsm_machine_size(chart);
    hpsm_chart_destroy(chart);
    return size;
}

void print_machine_sizes(const char *name, hpsm_chart_desc desc) {
    size_t by_default = machine_size(&desc);
    desc.limits.lean = true;
    printf("%s %zu %zu\n", name, by_default, machine_size(&desc));
}

static void next(void) {
    hpsm_machine_send(single, NEXT, NULL);
}

static void update(void) {
    hpsm_machine_update(single, TICK);
}

void run_next(size_t n) {
    repeat(n, next);
}

void run_update(size_t n) {
    repeat(n, update);
}
