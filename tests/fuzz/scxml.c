/* Loads any bytes as SCXML, and drives the chart if they make one. */
#include <hpsm/scxml.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void count_error(const hpsm_scxml_problem *problem, void *user) {
    if (!problem->message[0] || strchr(problem->message, '\n'))
        abort();
    *(size_t *)user += problem->code < 0;
}

static bool by_length(const hpsm_call *call, const char *name, void *user) {
    (void)call, (void)user;
    return strlen(name) % 2;
}

static void drive(const hpsm_scxml *file) {
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    /* A file may ask for a million of each thing, which is slow but no fault. */
    if (hpsm_machine_size(chart) > 1 << 20)
        return;
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(machine, NULL);
    const hpsm_event_desc *event;
    for (size_t i = 0; i < 8 && (event = hpsm_chart_event(chart, i)); i++) {
        if (hpsm_scxml_event(file, event->name) != event->id)
            abort();
        hpsm_machine_send(machine, event->id, NULL);
        double deadline = hpsm_machine_next_deadline(machine);
        hpsm_machine_update(machine, deadline < 1e6 ? deadline : 0);
    }
    hpsm_machine_destroy(machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t errors = 0;
    hpsm_scxml_desc desc = {.on_problem = count_error,
                            .unbound_guard = by_length,
                            .user = &errors,
                            .limits = {.steps = 32}};
    hpsm_scxml *file = hpsm_scxml_load_buffer(data, size, &desc, NULL);
    if ((file == NULL) != (errors > 0))
        abort();
    if (file)
        drive(file);
    hpsm_scxml_destroy(file);
    return 0;
}
