/* Sets the search against brute force on real machines. tests/inspect/survey runs more seeds. */
#include "../brute/compare.h"
#include "../common.h"

#include <hpsm/reflect.h>

enum { CHARTS = 100 };

static unsigned total(const unsigned by_flavour[FLAVOURS]) {
    return by_flavour[NO_HOOKS] + by_flavour[DECLARED_MOVES] + by_flavour[RUN_HOOKS];
}

START_TEST(real_machines_bear_out_every_claim_about_random_charts) {
    tally counts = {0};
    for (uint32_t seed = 1; seed <= CHARTS; seed++)
        compare_seed(seed, &counts, stderr, false);
    ck_assert_msg(counts.wrong == 0, "%u charts disagree: see standard error", counts.wrong);

    /* A search that gives up is never wrong, and neither is a check that does. */
    ck_assert_uint_ge(total(counts.proved), CHARTS / 3);
    for (int i = 0; i < FLAVOURS; i++)
        ck_assert_uint_ge(counts.proved[i], counts.charts[i] / 5);
    ck_assert_uint_ge(counts.proved_with_time, CHARTS / 8);
    ck_assert_uint_ge(total(counts.faulty), CHARTS / 4);
    ck_assert_uint_ge(counts.replayed, CHARTS / 8);
    ck_assert_uint_le(counts.too_large + counts.unsettled, CHARTS / 20);
}
END_TEST

/* The rest check the brute force itself, on charts whose answers are plain. Home is a. */

static truth has_trap(hpsm_chart *chart, hpsm_finding_kind kind) {
    sample given = {.chart = chart, .desc = *hpsm_chart_describe(chart), .search.home = A};
    given.desc.states = given.states;
    given.desc.transitions = given.transitions;
    given.desc.events = given.events;
    for (size_t i = 0; i < given.desc.state_count; i++)
        given.states[i] = *hpsm_chart_state(chart, i);
    for (size_t i = 0; i < given.desc.transition_count; i++)
        given.transitions[i] = *hpsm_chart_transition(chart, i);
    for (size_t i = 0; i < given.desc.event_count; i++)
        given.events[i] = *hpsm_chart_event(chart, i);

    graph found;
    int trap;
    explore(&found, &given, NULL, usual_grid);
    truth trapped = find_trap(&found, (claim){kind, 0}, fine_grid, &trap);
    free_graph(&found);
    return trapped;
}

static hpsm_chart *restarting_every(double seconds) {
    return CHART(STATES({.id = A}, {.id = B}),
                 TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .after = 2, .to = A},
                             {.from = B, .after = seconds, .to = B}));
}

START_TEST(brute_force_sees_that_a_restarted_timeout_leads_nowhere) {
    ck_assert_int_eq(has_trap(restarting_every(1), HPSM_FOUND_NO_WAY_HOME), IS_TRUE);
    ck_assert_int_eq(has_trap(restarting_every(1), HPSM_FOUND_DEAD_END), IS_TRUE);
    ck_assert_int_eq(has_trap(restarting_every(3), HPSM_FOUND_NO_WAY_HOME), IS_FALSE);
}
END_TEST

START_TEST(brute_force_counts_a_state_that_is_only_passed_through) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}), TRANSITIONS({.from = A, .on = HPSM_NO_EVENT, .to = B},
                                                        {.from = B, .on = GO, .to = A}));
    ck_assert_int_eq(has_trap(chart, HPSM_FOUND_DEAD_END), IS_FALSE);
    ck_assert_int_eq(has_trap(chart, HPSM_FOUND_NO_WAY_HOME), IS_FALSE);
}
END_TEST

static hpsm_chart *leaving_a_dialog_by(hpsm_op op) {
    return CHART(STATES({.id = A}, {.id = B}, {.id = C}),
                 TRANSITIONS({.from = A, .on = GO, .to = B},
                             {.from = B, .on = GO, .op = HPSM_PUSH, .to = C},
                             {.from = C, .on = GO, .op = op, .to = A}));
}

START_TEST(brute_force_sees_a_state_left_beneath_home) {
    hpsm_finding_kind kind = HPSM_FOUND_LEFT_SUSPENDED;
    ck_assert_int_eq(has_trap(leaving_a_dialog_by(HPSM_CHANGE), kind), IS_TRUE);
    ck_assert_int_eq(has_trap(leaving_a_dialog_by(HPSM_RESET), kind), IS_FALSE);
}
END_TEST

static hpsm_chart *polling_with_a_timeout_of(double seconds) {
    return CHART(STATES({.id = A}, {.id = B}),
                 TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .polled = true, .to = B},
                             {.from = B, .after = seconds, .to = A}));
}

START_TEST(brute_force_gets_past_a_poll_by_one_long_update) {
    hpsm_finding_kind kind = HPSM_FOUND_NO_WAY_HOME;
    ck_assert_int_eq(has_trap(polling_with_a_timeout_of(3), kind), IS_FALSE);
    /* Only the closer look makes an update this long. */
    ck_assert_int_eq(has_trap(polling_with_a_timeout_of(usual_grid.longest + 1), kind), IS_FALSE);
}
END_TEST

START_TEST(brute_force_finds_a_way_out_between_the_lines_of_its_grid) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .after = 2, .to = B},
                          {.from = B, .on = GO, .after = 1.75, .to = A}));
    ck_assert_int_eq(has_trap(chart, HPSM_FOUND_NO_WAY_HOME), IS_FALSE);
}
END_TEST

Suite *search_property_suite(void) {
    return SUITE("search on random charts", real_machines_bear_out_every_claim_about_random_charts,
                 brute_force_sees_that_a_restarted_timeout_leads_nowhere,
                 brute_force_counts_a_state_that_is_only_passed_through,
                 brute_force_sees_a_state_left_beneath_home,
                 brute_force_gets_past_a_poll_by_one_long_update,
                 brute_force_finds_a_way_out_between_the_lines_of_its_grid);
}
