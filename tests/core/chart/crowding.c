/* Ids and names that the chart's hash tables cannot tell apart at the first try. */
#include "../large.h"
#include "../suites.h"

enum { COUNT = 200 };

/* The tables take the top bits of an id times 0x9E3779B1, or times a power of that. */
#define INVERSE UINT32_C(0x0E8B2F51)
_Static_assert((uint32_t)(INVERSE *UINT32_C(0x9E3779B1)) == 1, "it undoes the multiplier");

/* The chart has those at even places, so each of the others is sought in a crowded bucket. */
static hpsm_id ids[2 * COUNT];

/* Their products are the multiples of `step`: 1 crowds the first bucket, and -1 the last. They take
 * turns among the first `powers` multipliers. */
static void choose_ids(uint32_t step, uint32_t powers) {
    size_t count = 0;
    for (uint32_t i = 1; count < HPSM_COUNT(ids); i++) {
        uint32_t id = i * step;
        for (uint32_t power = 0; power <= i % powers; power++)
            id *= INVERSE;
        if (id <= INT32_MAX)
            ids[count++] = (hpsm_id)id;
    }
}

static void expect_each_found(void) {
    static hpsm_event_desc events[COUNT];
    begin_large();
    for (size_t i = 0; i < COUNT; i++) {
        events[i] = (hpsm_event_desc){.id = ids[2 * i]};
        LARGE_STATE(ids[2 * i]);
        LARGE_TRANSITION(HPSM_ROOT, ids[2 * i], ids[2 * i], .guard = never);
    }
    for (size_t i = 0; i < COUNT; i++)
        LARGE_TRANSITION(HPSM_ROOT, ids[2 * i], ids[2 * i]);
    rig.desc.events = events;
    rig.desc.event_count = COUNT;
    start();
    for (size_t i = 0; i < COUNT; i++) {
        hpsm_id present = ids[2 * i];
        hpsm_id absent = ids[2 * i + 1];
        SEND(present, "");
        RETURNS(send_event(absent), HPSM_UNHANDLED);
        RETURNS(move(HPSM_CHANGE, absent), HPSM_E_UNKNOWN_STATE);
        ck_assert_int_eq(hpsm_machine_state(rig.machine), present);
        ck_assert_int_eq(hpsm_event_id(rig.chart, hpsm_event_name(rig.chart, present)), present);
        ck_assert_str_eq(hpsm_event_name(rig.chart, absent), "(unnamed)");
    }
}

START_TEST(ids_that_crowd_one_bucket_are_each_found) {
    choose_ids(1, 1);
    expect_each_found();
    choose_ids(UINT32_MAX, 1);
    expect_each_found();
}
END_TEST

START_TEST(ids_that_crowd_a_bucket_under_every_multiplier_are_each_found) {
    choose_ids(1, 8);
    expect_each_found();
}
END_TEST

START_TEST(a_duplicate_is_found_in_a_crowded_bucket) {
    choose_ids(UINT32_MAX, 1);
    begin_large();
    for (size_t i = 0; i < COUNT; i++)
        LARGE_STATE(ids[i]);
    LARGE_STATE(ids[COUNT - 1], .name = "again");
    hpsm_error error;
    ck_assert(!hpsm_chart_create(&rig.desc, &error));
    RETURNS(error.code, HPSM_E_DUPLICATE);
}
END_TEST

START_TEST(names_with_one_hash_are_told_apart) {
    /* Under FNV-1a these two are alike, as are "declinate" and "macallums". */
    states("a b c");
    state(A)->name = "costarring";
    state(B)->name = "liquid";
    state(C)->name = "declinate";
    build();
    ck_assert_int_eq(hpsm_state_id(rig.chart, "costarring"), A);
    ck_assert_int_eq(hpsm_state_id(rig.chart, "liquid"), B);
    ck_assert_int_eq(hpsm_state_id(rig.chart, "macallums"), 0);
}
END_TEST

Suite *crowding_suite(void) {
    return SUITE("crowding", ids_that_crowd_one_bucket_are_each_found,
                 ids_that_crowd_a_bucket_under_every_multiplier_are_each_found,
                 a_duplicate_is_found_in_a_crowded_bucket, names_with_one_hash_are_told_apart);
}
