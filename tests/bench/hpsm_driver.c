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

void start_single(const hpsm_chart_desc *desc) {
    single = hpsm_machine_create(compile(desc), NULL);
    require(hpsm_machine_start(single, NULL) == HPSM_OK, "the machine did not start");
}

static void next(void) {
    hpsm_machine_send(single, NEXT, NULL);
}

static void update(void) {
    hpsm_machine_update(single, FRAME);
}

void run_next(size_t n) {
    repeat(n, next);
}

void run_update(size_t n) {
    repeat(n, update);
}
