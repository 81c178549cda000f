/* Programs built with shorter or longer descriptions than the library's. */
#include "../suites.h"

#include <stdlib.h>
#include <string.h>

/* The same elements at another stride, in a block of just that size. */
static void *restride(const void *array, size_t count, size_t size, size_t stride) {
    unsigned char *copy = calloc(count, stride);
    ck_assert_ptr_nonnull(copy);
    for (size_t i = 0; i < count; i++)
        memcpy(copy + i * stride, (const unsigned char *)array + i * size,
               size < stride ? size : stride);
    return copy;
}

enum { CHART, STATES, TRANSITIONS, EVENTS, PARTS };

/* Compiles the rig's chart as a program with these sizes would, with the last byte of one part set
 * unless `marked` is PARTS. */
static hpsm_result compile_as(hpsm_desc_sizes sizes, int marked) {
    hpsm_chart_desc desc = rig.desc;
    unsigned char *parts[PARTS];
    const size_t ends[] = {sizes.chart, sizes.state * desc.state_count,
                           sizes.transition * desc.transition_count,
                           sizes.event * desc.event_count};
    parts[STATES] = restride(rig.states, desc.state_count, sizeof *rig.states, sizes.state);
    parts[TRANSITIONS] =
        restride(rig.transitions, desc.transition_count, sizeof *rig.transitions, sizes.transition);
    parts[EVENTS] = restride(rig.events, desc.event_count, sizeof *rig.events, sizes.event);
    desc.states = (void *)parts[STATES];
    desc.transitions = (void *)parts[TRANSITIONS];
    desc.events = (void *)parts[EVENTS];
    parts[CHART] = restride(&desc, 1, sizeof desc, sizes.chart);
    if (marked != PARTS)
        parts[marked][ends[marked] - 1] = 1;
    hpsm_error error;
    rig.chart = hpsm_chart_create_sized((void *)parts[CHART], sizes, &error);
    for (int i = 0; i < PARTS; i++)
        free(parts[i]);
    rig.machine = hpsm_machine_create(rig.chart, NULL);
    return error.code;
}

static void describe(void) {
    states("a b");
    TRANSITION(B, BACK, A);
    TRANSITION(A, GO, B, .after = 5);
}

static hpsm_desc_sizes longer_sizes(void) {
    hpsm_desc_sizes here = hpsm_desc_sizes_here();
    return (hpsm_desc_sizes){(uint16_t)(here.chart + 16), (uint16_t)(here.state + 16),
                             (uint16_t)(here.transition + 16), (uint16_t)(here.event + 16)};
}

START_TEST(an_older_program_s_missing_fields_are_not_set) {
    describe();
    hpsm_desc_sizes shorter = {
        offsetof(hpsm_chart_desc, max_dt), offsetof(hpsm_state_desc, on_exit),
        offsetof(hpsm_transition_desc, after), offsetof(hpsm_event_desc, family)};
    RETURNS(compile_as(shorter, PARTS), HPSM_OK);
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    SEND(GO, "enter b");
    SEND(BACK, "enter a");
    ck_assert_str_eq(hpsm_event_name(rig.chart, QUIT), "quit");
}
END_TEST

START_TEST(a_newer_program_runs_if_it_sets_no_newer_field) {
    describe();
    RETURNS(compile_as(longer_sizes(), PARTS), HPSM_OK);
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    GIVEN(update(5));
    SEND(GO, "exit a, enter b");
}
END_TEST

START_TEST(a_newer_field_that_is_set_needs_a_later_library) {
    describe();
    for (int part = 0; part < PARTS; part++)
        RETURNS(compile_as(longer_sizes(), part), HPSM_E_VERSION);
}
END_TEST

START_TEST(sizes_of_zero_are_refused) {
    describe();
    hpsm_error error;
    ck_assert(!hpsm_chart_create_sized(&rig.desc, (hpsm_desc_sizes){0, 0, 0, 0}, &error));
    ck_assert_int_lt(error.code, 0);
}
END_TEST

Suite *versions_suite(void) {
    return SUITE("versions", an_older_program_s_missing_fields_are_not_set,
                 a_newer_program_runs_if_it_sets_no_newer_field,
                 a_newer_field_that_is_set_needs_a_later_library, sizes_of_zero_are_refused);
}
