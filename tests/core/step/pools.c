/* Many machines in one array. */
#include "../suites.h"

enum { COUNT = 200 };

static hpsm_pool *pool;
static int ticks[COUNT];
static hpsm_id order[COUNT];
static size_t updated;

static void tick(hpsm_call *call) {
    ++*(int *)hpsm_owner(call);
    order[updated++ % COUNT] = hpsm_state(call);
}

/* Machine i is in the state A + i % 3, but the first is left unstarted. */
static void start_pool(void) {
    build();
    pool = hpsm_pool_create(rig.chart, COUNT, ticks, sizeof ticks[0]);
    updated = 0;
    for (size_t i = 1; i < COUNT; i++) {
        ticks[i] = 0;
        GIVEN(hpsm_machine_start(hpsm_pool_machine(pool, i), NULL));
        GIVEN(hpsm_machine_change(hpsm_pool_machine(pool, i), A + (hpsm_id)(i % 3), NULL));
    }
}

static void ticking_states(void) {
    states("a b c d");
    state(A)->on_update = state(B)->on_update = state(C)->on_update = tick;
}

static void expect_one_tick_each_and_destroy(void) {
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_int_eq(ticks[i], i > 0);
    GIVEN(hpsm_pool_destroy(pool));
}

START_TEST(a_pool_s_machines_have_their_own_owners_or_share_one) {
    states("a");
    build();
    hpsm_pool *apart = hpsm_pool_create(rig.chart, 3, ticks, sizeof ticks[0]);
    hpsm_pool *together = hpsm_pool_create(rig.chart, 3, ticks, 0);
    ck_assert_ptr_eq(hpsm_machine_owner(hpsm_pool_machine(apart, 2)), &ticks[2]);
    ck_assert_ptr_eq(hpsm_machine_owner(hpsm_pool_machine(together, 2)), ticks);
    ck_assert_ptr_null(hpsm_pool_machine(apart, 3));
    GIVEN(hpsm_machine_start(hpsm_pool_machine(apart, 1), NULL));
    EXPECT(hpsm_pool_destroy(apart), HPSM_OK, "exit a");
    EXPECT(hpsm_pool_destroy(together), HPSM_OK, "");
}
END_TEST

START_TEST(a_batch_updates_each_running_machine_once_grouped_by_state) {
    ticking_states();
    start_pool();
    GIVEN(hpsm_pool_update(pool, 1));
    int groups = 1;
    for (size_t i = 1; i < updated; i++)
        groups += order[i] != order[i - 1];
    ck_assert_int_eq(groups, 3);
    expect_one_tick_each_and_destroy();
}
END_TEST

START_TEST(a_machine_that_changes_group_during_a_batch_is_still_updated_once) {
    ticking_states();
    TRANSITION(A, 0, C, .after = 1);
    TRANSITION(C, 0, A, .after = 1);
    start_pool();
    GIVEN(hpsm_pool_update(pool, 1));
    expect_one_tick_each_and_destroy();
}
END_TEST

START_TEST(a_batch_returns_its_first_error_after_updating_the_rest) {
    ticking_states();
    rig.desc.limits.steps = 4;
    TRANSITION(D, HPSM_NO_EVENT, D, .guard = gate);
    start_pool();
    GIVEN(hpsm_machine_start(hpsm_pool_machine(pool, 0), NULL));
    GIVEN(hpsm_machine_change(hpsm_pool_machine(pool, 0), D, NULL));
    RETURNS(hpsm_pool_update(pool, -1), HPSM_E_ARGUMENT);
    rig.open = true;
    RETURNS(hpsm_pool_update(pool, 1), HPSM_E_STEP_LIMIT);
    expect_one_tick_each_and_destroy();
}
END_TEST

static void misuse_the_pool(hpsm_call *call) {
    tick(call);
    if (hpsm_owner(call) != &ticks[1])
        return;
    RETURNS(hpsm_pool_destroy(pool), HPSM_E_BUSY);
    RETURNS(hpsm_pool_update(pool, 1), HPSM_E_BUSY);
}

START_TEST(a_pool_cannot_be_destroyed_or_updated_from_its_own_batch) {
    ticking_states();
    state(B)->on_update = misuse_the_pool;
    start_pool();
    GIVEN(hpsm_pool_update(pool, 1));
    expect_one_tick_each_and_destroy();
}
END_TEST

static void destroy_the_pool(hpsm_call *call) {
    (void)call;
    note("%s", result_name(hpsm_pool_destroy(pool)));
}

START_TEST(a_pool_cannot_be_destroyed_while_one_of_its_machines_is_mid_step) {
    ticking_states();
    state(D)->on_enter = state(D)->on_exit = destroy_the_pool;
    start_pool();
    EXPECT(hpsm_machine_change(hpsm_pool_machine(pool, 1), D, NULL), HPSM_OK, "exit b, busy");
    RETURNS(hpsm_pool_destroy(pool), HPSM_OK);
    MENTIONS(rig.log, "busy");
}
END_TEST

START_TEST(a_pool_too_large_to_address_is_refused) {
    states("a");
    build();
    ck_assert_ptr_null(hpsm_pool_create(rig.chart, SIZE_MAX, NULL, 0));
    ck_assert_ptr_null(
        hpsm_pool_create(rig.chart, SIZE_MAX / hpsm_machine_size(rig.chart) + 1, NULL, 0));
}
END_TEST

enum { FEW = 3 };

static hpsm_machine *outsider;
static unsigned char snapshot[256];
static size_t snapshot_size;

/* The machines before this one have had their turn, and those after it have not. */
static void respawn(hpsm_call *call) {
    if (hpsm_machine_of(call) == outsider)
        return;
    for (size_t i = 0; i < FEW; i++) {
        hpsm_machine *machine = hpsm_pool_machine(pool, i);
        RETURNS(hpsm_machine_start(machine, NULL), HPSM_E_BUSY);
        RETURNS(hpsm_machine_restore(machine, snapshot, snapshot_size, NULL, NULL), HPSM_E_BUSY);
        RETURNS(hpsm_machine_copy(machine, outsider), HPSM_E_BUSY);
    }
}

static void start_the_middle_of_a_few(hpsm_hook *on_exit) {
    states("a");
    WHEN("exit a", .run = on_exit);
    start();
    outsider = rig.machine;
    pool = hpsm_pool_create(rig.chart, FEW, NULL, 0);
    GIVEN(hpsm_machine_start(hpsm_pool_machine(pool, 1), NULL));
}

START_TEST(a_pool_that_is_being_destroyed_starts_no_machine) {
    start_the_middle_of_a_few(respawn);
    snapshot_size = hpsm_machine_save(outsider, snapshot, sizeof snapshot, NULL, NULL);
    EXPECT(hpsm_pool_destroy(pool), HPSM_OK, "exit a");
}
END_TEST

static void copy_out_and_start(hpsm_call *call) {
    (void)call;
    RETURNS(hpsm_machine_start(hpsm_pool_machine(pool, 0), NULL), HPSM_E_BUSY);
    RETURNS(hpsm_machine_copy(outsider, hpsm_pool_machine(pool, 0)), HPSM_OK);
    RETURNS(hpsm_machine_start(outsider, NULL), HPSM_OK);
}

START_TEST(a_copy_taken_out_of_a_pool_that_is_being_destroyed_can_start) {
    start_the_middle_of_a_few(copy_out_and_start);
    EXPECT(hpsm_pool_destroy(pool), HPSM_OK, "exit a, enter a");
}
END_TEST

static hpsm_observer latecomers[FEW];

static void subscribe_and_start_each(hpsm_call *call) {
    (void)call;
    for (size_t i = 0; i < FEW; i++) {
        latecomers[i].on_state_changed = log_move;
        RETURNS(hpsm_machine_subscribe(hpsm_pool_machine(pool, i), &latecomers[i]), HPSM_OK);
        RETURNS(hpsm_machine_start(hpsm_pool_machine(pool, i), NULL), HPSM_E_BUSY);
    }
}

START_TEST(observers_that_join_a_pool_while_it_is_destroyed_are_unsubscribed) {
    start_the_middle_of_a_few(subscribe_and_start_each);
    EXPECT(hpsm_pool_destroy(pool), HPSM_OK, "exit a, stop a>-");
    for (size_t i = 0; i < FEW; i++)
        ck_assert_ptr_null(hpsm_observer_machine(&latecomers[i]));
}
END_TEST

Suite *pools_suite(void) {
    return SUITE("pools", a_pool_s_machines_have_their_own_owners_or_share_one,
                 a_batch_updates_each_running_machine_once_grouped_by_state,
                 a_machine_that_changes_group_during_a_batch_is_still_updated_once,
                 a_batch_returns_its_first_error_after_updating_the_rest,
                 a_pool_cannot_be_destroyed_or_updated_from_its_own_batch,
                 a_pool_cannot_be_destroyed_while_one_of_its_machines_is_mid_step,
                 a_pool_too_large_to_address_is_refused,
                 a_pool_that_is_being_destroyed_starts_no_machine,
                 a_copy_taken_out_of_a_pool_that_is_being_destroyed_can_start,
                 observers_that_join_a_pool_while_it_is_destroyed_are_unsubscribed);
}
