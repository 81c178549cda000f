#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char problems[4096];
char heard[1024];

void note(const char *text) {
    size_t size = strlen(heard);
    snprintf(heard + size, sizeof heard - size, "%s ", text);
}

static void note_problem(const hpsm_scxml_problem *problem, void *user) {
    size_t size = strlen(problems);
    (void)user;
    snprintf(problems + size, sizeof problems - size, "%u: %s: %s\n", (unsigned)problem->line,
             problem->code < 0 ? "error" : "warning", problem->message);
}

static void note_log(const hpsm_call *call, const char *label, const char *expr, void *user) {
    (void)call, (void)user;
    note(*label ? label : expr);
}

static void note_drop(const hpsm_drop *drop, void *user) {
    (void)user;
    if (drop->why < 0)
        note(drop->message);
}

hpsm_scxml *load_bytes(const void *bytes, size_t size, hpsm_scxml_desc desc) {
    problems[0] = heard[0] = '\0';
    desc.on_problem = note_problem;
    desc.on_log = note_log;
    desc.on_drop = note_drop;
    return hpsm_scxml_load_buffer(bytes, size, &desc, NULL);
}

hpsm_scxml *load(const char *text) {
    return load_bytes(text, strlen(text), (hpsm_scxml_desc){0});
}

static void assert_one_problem(const char *text, const char *part) {
    const char *end = strchr(problems, '\n');
    ck_assert_msg(end && !end[1] && strstr(problems, part), "%.300s gave [%.900s], not [%s]", text,
                  problems, part);
}

void assert_refused(const char *text, const char *part) {
    ck_assert_msg(!load(text), "%.300s was not refused", text);
    assert_one_problem(text, part);
}

void assert_loaded(const char *text, const char *part) {
    hpsm_scxml *file = load(text);
    ck_assert_msg(file, "%.300s was refused: %.900s", text, problems);
    hpsm_scxml_destroy(file);
    if (part)
        assert_one_problem(text, part);
    else
        ck_assert_str_eq(problems, "");
}

hpsm_machine *start(const hpsm_scxml *file, void *owner) {
    ck_assert_msg(file, "refused: %.900s", problems);
    hpsm_machine *machine = hpsm_machine_create(hpsm_scxml_chart(file), owner);
    ck_assert_int_eq(hpsm_machine_start(machine, NULL), HPSM_OK);
    return machine;
}

const char *state_of(const hpsm_machine *machine) {
    return hpsm_state_name(hpsm_machine_chart(machine), hpsm_machine_state(machine));
}

static void *allocate(void *user, size_t size) {
    struct budget *budget = user;
    if (budget->calls++ == budget->failing)
        return NULL;
    budget->held++;
    return malloc(size);
}

static void release(void *user, void *memory) {
    ((struct budget *)user)->held--;
    free(memory);
}

hpsm_allocator budgeted(struct budget *budget) {
    return (hpsm_allocator){allocate, release, budget};
}

int main(void) {
    return RUN_SUITES(bindings_suite(), elements_suite(), encodings_suite(), events_suite(),
                      limits_suite(), misuse_suite(), problems_suite(), snapshots_suite(),
                      search_suite(), watch_suite());
}
