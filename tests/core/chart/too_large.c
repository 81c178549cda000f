/* A machine of 2 GB or more is refused, however its parts add up. None is ever allocated here. */
#include "../large.h"
#include "../suites.h"

#define MEGABYTE (UINT32_C(1) << 20)
#define GIGABYTE (UINT32_C(1) << 30)

static hpsm_type blob(uint32_t size) {
    return (hpsm_type){"blob", size, 1};
}

static void expect_refused(const char *cause) {
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, &error);
    ck_assert_msg(!chart, "a machine is said to take %zu bytes", hpsm_machine_size(chart));
    RETURNS(error.code, HPSM_E_LIMIT);
    MENTIONS(error.message, cause);
}

static void expect_at_least(size_t size) {
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, &error);
    ck_assert_msg(chart, "%s", error.message);
    ck_assert_uint_ge(hpsm_machine_size(chart), size);
    hpsm_chart_destroy(chart);
}

START_TEST(a_state_s_data_may_come_near_2_gb_but_not_reach_it) {
    static const uint32_t sizes[] = {2 * GIGABYTE - 1, 2 * GIGABYTE, UINT32_MAX - 7, UINT32_MAX};
    states("a b");
    TRANSITION(A, 0, B, .after = 1);
    state(A)->data = blob(2 * GIGABYTE - MEGABYTE);
    expect_at_least(2 * GIGABYTE - MEGABYTE);
    for (size_t i = 0; i < HPSM_COUNT(sizes); i++) {
        state(A)->data = blob(sizes[i]);
        state(B)->data = (hpsm_type){"page", 4096, 4096};
        expect_refused("2 GB");
        state(B)->data = (hpsm_type){0};
        expect_refused("2 GB");
    }
}
END_TEST

static void give_each_a_gigabyte(const char *shape, bool lean) {
    states(shape);
    rig.desc.limits.lean = lean;
    state(A)->data = state(B)->data = state(C)->data = state(D)->data = blob(GIGABYTE);
}

START_TEST(data_adds_up_where_states_can_be_alive_together_and_does_not_wrap) {
    give_each_a_gigabyte("a b c d", true);
    expect_at_least(GIGABYTE);
    give_each_a_gigabyte("a b c d", false);
    expect_refused("2 GB");
    give_each_a_gigabyte("a(b(c(d)))", true);
    expect_refused("2 GB");
    give_each_a_gigabyte("p[a b c d]", true);
    expect_refused("2 GB");
}
END_TEST

START_TEST(huge_limits_do_not_wrap) {
    for (int bits = 27; bits <= 32; bits++) {
        uint32_t huge = bits < 32 ? UINT32_C(1) << bits : UINT32_MAX;
        states("a");
        rig.desc.limits = (hpsm_limits){.deferred = huge};
        expect_refused("2 GB");
        rig.desc.limits = (hpsm_limits){.delayed = huge};
        expect_refused("2 GB");
        rig.desc.limits = (hpsm_limits){.payload_bytes = huge};
        if (huge >= GIGABYTE)
            expect_refused("2 GB");
        else
            expect_at_least(2 * (size_t)huge);
    }
}
END_TEST

START_TEST(many_copies_of_a_repeating_state_do_not_wrap) {
    states("a b(b1)");
    state(B)->repeats = true;
    state(B1)->data = blob(MEGABYTE);
    rig.desc.limits.repeats = 2000;
    expect_at_least(2001 * (size_t)MEGABYTE);
    rig.desc.limits.repeats = 2048;
    expect_refused("2 GB");
    rig.desc.limits.repeats = 4096;
    expect_refused("2 GB");
    rig.desc.limits.repeats = UINT32_C(1) << 31;
    expect_refused("limits.repeats");
    rig.desc.limits.repeats = UINT32_MAX;
    expect_refused("limits.repeats");
}
END_TEST

START_TEST(history_records_count_toward_the_2_gb) {
    enum { EACH = 12000 }; /* Each deep history has room for every region, in two bytes. */
    begin_large();
    hpsm_state_desc *parallel = LARGE_STATE(1, .kind = HPSM_PARALLEL);
    for (hpsm_id i = 0; i < 2 * EACH; i++)
        LARGE_STATE(2 + i, .parent = 1, .kind = i < EACH ? 0 : HPSM_DEEP_HISTORY);
    expect_at_least(2 * (size_t)EACH * EACH);
    parallel->data = blob(2 * GIGABYTE - 2 * EACH * EACH);
    expect_refused("2 GB");
}
END_TEST

START_TEST(the_largest_step_limit_does_not_wrap_in_a_chart_of_many_regions) {
    begin_large();
    rig.desc.limits.steps = UINT32_MAX;
    LARGE_STATE(1, .kind = HPSM_PARALLEL);
    for (hpsm_id i = 0; i < 33; i++)
        LARGE_STATE(2 + i, .parent = 1);
    LARGE_TRANSITION(1, GO, 0, ACTION("go"));
    LARGE_TRANSITION(1, PING, 0);
    for (int i = 0; i < 3; i++)
        WHEN("go", .send = PING);
    start();
    SEND(GO, "go");
}
END_TEST

Suite *too_large_suite(void) {
    return SUITE("too large", a_state_s_data_may_come_near_2_gb_but_not_reach_it,
                 data_adds_up_where_states_can_be_alive_together_and_does_not_wrap,
                 huge_limits_do_not_wrap, many_copies_of_a_repeating_state_do_not_wrap,
                 history_records_count_toward_the_2_gb,
                 the_largest_step_limit_does_not_wrap_in_a_chart_of_many_regions);
}
