/* Loads any bytes as SCXML in each of three ways, and drives the chart if they make one. */
#include "../../lib/scxml/showing.h"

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

/* Touches all that the header promises. */
static void read_element(const hpsm_scxml_element *element) {
    if (!element->name[0] || !element->line || strchr(element->xmlns, 1) ||
        strchr(element->text, 1))
        abort();
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        if (strcmp(hpsm_scxml_attribute(element, pair[0]), pair[1]) != 0)
            abort();
    for (const hpsm_scxml_element *child = element->children; child; child = child->next)
        read_element(child);
}

static void on_element(hpsm_call *call, const hpsm_scxml_element *element, void *user) {
    (void)call, (void)user;
    read_element(element);
}

static void read_unrun(const struct unrun *unrun) {
    for (; unrun; unrun = unrun->next) {
        read_element(unrun->element);
        if (!unrun->attribute != !unrun->value)
            abort();
    }
}

static void read_all_unrun(const hpsm_scxml *file) {
    const hpsm_state_desc *state;
    const hpsm_transition_desc *transition;
    read_unrun(file->unrun);
    for (size_t i = 0; (state = hpsm_chart_state(file->chart, i)); i++)
        read_unrun(((const struct state_program *)state->user)->unrun);
    for (size_t i = 0; (transition = hpsm_chart_transition(file->chart, i)); i++)
        read_unrun(((const struct transition_program *)transition->user)->unrun);
}

enum way { PLAIN, HANDING_OVER, SHOWING };

/* With this, nearly every id is other than the loader's own number. */
static hpsm_chart *make_ids(void) {
    static const hpsm_state_desc states[] = {{.id = 3, .name = "a"}};
    static const hpsm_event_desc events[] = {{.id = 5, .name = "e.f"}};
    return hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_EVENTS(events)}, NULL);
}

static bool loads(const uint8_t *data, size_t size, enum way way) {
    size_t errors = 0;
    hpsm_chart *ids = way == HANDING_OVER ? make_ids() : NULL;
    hpsm_scxml_desc desc = {.on_problem = count_error,
                            .unbound_guard = by_length,
                            .user = &errors,
                            .limits = {.steps = 32},
                            .on_element = way == HANDING_OVER ? on_element : NULL,
                            .ids_from = ids};
    hpsm_scxml *file = way == SHOWING ? hpsm__scxml_show_buffer(data, size, &desc, NULL)
                                      : hpsm_scxml_load_buffer(data, size, &desc, NULL);
    hpsm_chart_destroy(ids);
    if ((file == NULL) != (errors > 0))
        abort();
    if (file) {
        read_all_unrun(file);
        drive(file);
    }
    hpsm_scxml_destroy(file);
    return errors == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool plain = loads(data, size, PLAIN);
    bool handing_over = loads(data, size, HANDING_OVER);
    bool showing = loads(data, size, SHOWING);
    /* Whatever can be run can be shown. */
    if ((plain || handing_over) && !showing)
        abort();
    return 0;
}
