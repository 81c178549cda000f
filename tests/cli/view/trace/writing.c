/* What a viewer gets from a log, for each thing that a program can do to its machines. */
#include "common.h"

#include <hpsm/connection.h>
#include <hpsm/window.h>
#include <stdlib.h>

static bool is_open;

static bool gate(const hpsm_call *call) {
    (void)call;
    return is_open;
}

static hpsm_machine *traced(struct rig *rig, const hpsm_chart *chart) {
    hpsm_machine *machine = started(chart);
    ck_assert_int_eq(hpsm_trace_log_add(&rig->log, machine, NULL), HPSM_OK);
    return machine;
}

START_TEST(each_move_and_refusal_has_its_cause_and_its_tries) {
    struct rig rig = open_rig();
    hpsm_machine *machine = traced(
        &rig,
        CHART(STATES({.id = A}, {.id = B}, {.id = C}, {.id = D}, {.id = E, .kind = HPSM_FINAL}),
              TRANSITIONS({.from = A, .on = GO, .to = C, .guard = no, .guard_name = "never"},
                          {.from = A, .on = GO, .to = B, .op = HPSM_PUSH, .after = 1},
                          {.from = B, .after = 2, .op = HPSM_POP},
                          {.from = C, .on = HPSM_NO_EVENT, .to = D, .guard = yes},
                          {.from = D, .on = HPSM_NO_EVENT, .to = E})));
    hpsm_machine_update(machine, 0.25);
    hpsm_machine_send(machine, GO, NULL);
    hpsm_machine_update(machine, 0.75);
    hpsm_machine_send(machine, GO, NULL);
    hpsm_machine_update(machine, 3);
    hpsm_machine_pop(machine, NULL);
    hpsm_machine_change(machine, C, NULL);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 0),
                     "0 attach\n"
                     "0.25 refusal by event go if never: transition 0 (a, on go): guard never said "
                     "no; try 0 guard never said no; try 1 its time has not come 0.75\n"
                     "1 move push from a to b by event go; try 0 guard never said no; try 1; "
                     "paused a; entered b\n"
                     "3 move pop from b to a by timeout; try 2; exited b; resumed a\n"
                     "4 refusal by call: pop: no pushed state is there to close\n"
                     "4 move change from a to c by call; exited a; entered c\n"
                     "4 move change from c to d by guard; try 3; exited c; entered d\n"
                     "4 move change from d to e by eventless; try 4; exited d; entered e\n"
                     "4 move stop from e by final; exited e\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 2), "a 1 s, under push 1\n"
                                                "b 0 s, push 1\n"
                                                "timer 1 of 0 in 1 s, frozen\n"
                                                "timer 2 of 1 in 2 s\n");
    ck_assert_str_eq(state_of(rig.trace, 0, TRACE_NOW), "final e");
    close_rig(&rig);
}
END_TEST

START_TEST(a_timeout_that_cannot_fire_is_refused_once_and_frames_write_nothing_more) {
    struct rig rig = open_rig();
    hpsm_machine *machine = traced(
        &rig,
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .polled = true, .to = B, .guard = no},
                          {.from = A, .after = 1, .to = B, .guard = gate, .guard_name = "gate"})));
    is_open = false;
    for (int frame = 0; frame < 128; frame++)
        hpsm_machine_update(machine, 1.0 / 64);
    ck_assert_str_eq(state_of(rig.trace, 0, TRACE_NOW), "a 2 s\ntimer 1 of 0 in 0 s\n");
    ck_assert_uint_le(trace_status(rig.trace).lines, 14);
    is_open = true;
    hpsm_machine_update(machine, 0.5);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 1),
                     "1 refusal b by timeout if gate: guard gate said no\n"
                     "2.5 move change from a to b by timeout if gate; try 0 a guard said no; try "
                     "1; exited a; entered b\n");
    close_rig(&rig);
}
END_TEST

START_TEST(a_live_viewer_sees_time_pass_without_a_flush) {
    struct rig rig = open_rig();
    hpsm_machine *machine =
        traced(&rig, CHART(STATES({.id = A}), TRANSITIONS({.from = A, .after = 10, .to = A},
                                                          {.from = A, .after = 1e9, .to = A})));
    for (int frame = 0; frame < 1000; frame++)
        hpsm_machine_update(machine, 0.001);
    ck_assert_str_eq(state_of(rig.trace, 0, TRACE_NOW),
                     "a 1 s\ntimer 0 of 0 in 9 s\ntimer 1 of 0 in 1e+09 s\n");
    ck_assert_uint_eq(trace_status(rig.trace).lines, 4 + 4);
    close_rig(&rig);
}
END_TEST

static void post_done(hpsm_call *call) {
    hpsm_post(call, &(hpsm_message){.event = DONE, .delay = 2});
}

START_TEST(an_event_that_is_kept_or_makes_no_move_has_an_entry_with_its_effect) {
    struct rig rig = open_rig();
    hpsm_machine *machine =
        traced(&rig, CHART(STATES({.id = A, .defer = HPSM_IDS(BACK)}),
                           TRANSITIONS({.from = A, .on = GO, .action = post_done})));
    hpsm_machine_send(machine, BACK, NULL);
    hpsm_machine_send(machine, GO, NULL);
    hpsm_machine_update(machine, 0.5);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 1),
                     "0 keep a by event back\n0 stay a by event go; try 0\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 1), "a 0 s\nevent back is kept\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 2),
                     "a 0 s\nevent done of 0 in 2 s\nevent back is kept\n");
    close_rig(&rig);
}
END_TEST

START_TEST(each_compound_activation_has_a_stack_and_regions_have_none) {
    struct rig rig = open_rig();
    hpsm_machine *machine =
        traced(&rig, CHART(STATES({.id = A, .kind = HPSM_PARALLEL}, {.id = B, .parent = A},
                                  {.id = C, .parent = B}, {.id = D, .parent = B},
                                  {.id = E, .parent = A}, {.id = F})));
    hpsm_machine_push(machine, D, NULL);
    hpsm_machine_push(machine, F, NULL);
    catch_up(rig.trace);
    cJSON *state = trace_state(rig.trace, 0, 2);
    char *stacks = cJSON_PrintUnformatted(field(state, "stacks"));
    ck_assert_str_eq(stacks, "[{\"id\":-1,\"name\":\"(root)\",\"activations\":[0,5]},"
                             "{\"id\":2,\"name\":\"b\",\"activations\":[2,3]}]");
    free(stacks);
    cJSON_Delete(state);
    close_rig(&rig);
}
END_TEST

START_TEST(flicker_is_an_entry_only_where_time_passes) {
    struct rig rig = open_rig();
    hpsm_machine *machine = traced(
        &rig, CHART(STATES({.id = A}, {.id = B}),
                    TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = GO, .to = A})));
    for (int i = 0; i < 6; i++)
        hpsm_machine_send(machine, GO, NULL);
    ck_assert_ptr_null(strstr(timeline_of(rig.trace, 0, 0), "flicker"));
    hpsm_machine_update(machine, 1);
    for (int i = 0; i < 6; i++) {
        hpsm_machine_send(machine, GO, NULL);
        hpsm_machine_update(machine, 0.01);
    }
    ck_assert_str_eq(timeline_of(rig.trace, 0, 13), "1.05 flicker from b to a\n");
    close_rig(&rig);
}
END_TEST

START_TEST(machines_with_one_name_stay_apart_and_equal_charts_are_one) {
    struct rig rig = open_rig();
    hpsm_machine *first = started(CHART(STATES({.id = A}, {.id = B})));
    hpsm_trace_log_add(&rig.log, first, "twin");
    hpsm_trace_log_add(&rig.log, machine_of(CHART(STATES({.id = C}))), "twin");
    hpsm_trace_log_add(&rig.log, started(CHART(STATES({.id = A}, {.id = B}))), "twin");
    hpsm_machine_change(first, B, NULL);
    ck_assert_str_eq(machines_of(rig.trace), "twin (chart 0, 2 entries, running)\n"
                                             "twin (chart 1, 1 entries, stopped)\n"
                                             "twin (chart 0, 1 entries, running)\n");
    ck_assert_ptr_null(trace_chart(rig.trace, 2));
    close_rig(&rig);
}
END_TEST

START_TEST(a_pool_has_its_chart_once_and_each_machine_its_own_timeline) {
    enum { COUNT = 300, ROUNDS = 40 };
    struct rig rig = open_rig();
    hpsm_pool *pool = hpsm_pool_create(
        CHART(STATES({.id = A}), TRANSITIONS({.from = A, .after = 1, .to = A})), COUNT, NULL, 0);
    for (size_t i = 0; i < COUNT; i++) {
        ck_assert_int_eq(hpsm_trace_log_add(&rig.log, hpsm_pool_machine(pool, i), "enemy"),
                         HPSM_OK);
        if (i % 100 == 99)
            hpsm_machine_start(hpsm_pool_machine(pool, i), NULL);
    }
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_int_eq(hpsm_trace_log_add(&rig.log, hpsm_pool_machine(pool, i), NULL),
                         HPSM_E_DUPLICATE);
    for (int round = 0; round < ROUNDS; round++)
        hpsm_pool_update(pool, 1);
    ck_assert_str_eq(timeline_of(rig.trace, 199, ROUNDS + 1),
                     "40 move change from a to a by timeout; try 0; exited a; entered a\n");
    ck_assert_has(timeline_of(rig.trace, 299, 20), "19 move change");
    ck_assert_uint_eq(trace_entry_count(rig.trace, 298), 1);
    ck_assert_ptr_null(trace_chart(rig.trace, 1));
    hpsm_pool_destroy(pool);
    close_rig(&rig);
}
END_TEST

START_TEST(a_machine_is_followed_from_mid_run_through_restore_restart_and_destroy) {
    struct rig rig = open_rig();
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}));
    _Alignas(max_align_t) static char memory[8192];
    hpsm_machine *machine = hpsm_machine_init(memory, sizeof memory, chart, NULL, NULL);
    hpsm_machine_start_in(machine, B, NULL);
    hpsm_machine_update(machine, 5);
    char snapshot[512];
    size_t size = hpsm_machine_save(machine, snapshot, sizeof snapshot, NULL, NULL);
    hpsm_trace_log_add(&rig.log, machine, "old");
    hpsm_machine_stop(machine);
    hpsm_machine_start(machine, NULL);
    hpsm_machine_restore(machine, snapshot, size, NULL, NULL);
    hpsm_machine_destroy(machine);
    hpsm_trace_log_add(&rig.log, hpsm_machine_init(memory, sizeof memory, chart, NULL, NULL),
                       "new");
    hpsm_trace_log_flush(&rig.log);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 0), "0 attach\n"
                                                   "0 move stop from b by call; exited b\n"
                                                   "0 move start to a by call; entered a\n"
                                                   "0 move stop from a by call; exited a\n"
                                                   "0 move restore to b by call\n"
                                                   "0 move stop from b by call; exited b\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 0), "b 5 s\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 3), "");
    ck_assert_str_eq(state_of(rig.trace, 0, 4), "b 5 s\n");
    ck_assert_str_eq(
        machines_of(rig.trace),
        "old (chart 0, 6 entries, stopped, ended)\nnew (chart 0, 1 entries, stopped)\n");
    close_rig(&rig);
}
END_TEST

static hpsm_chart *chart_at(void *memory, size_t size, const char *name) {
    const hpsm_state_desc state = {.id = 1, .name = name};
    return hpsm_chart_init(
        memory, size,
        &(hpsm_chart_desc){.states = &state, .state_count = 1, .limits.machine_bytes = 8192}, NULL);
}

START_TEST(a_reload_describes_the_new_chart_even_at_an_old_address) {
    _Alignas(max_align_t) static char memory[2][8192];
    struct rig rig = open_rig();
    hpsm_machine *machine = hpsm_machine_create(chart_at(memory[0], sizeof memory[0], "one"), NULL);
    hpsm_machine_start(machine, NULL);
    hpsm_trace_log_add(&rig.log, machine, NULL);
    hpsm_machine_reload(machine, chart_at(memory[1], sizeof memory[1], "two"), NULL);
    hpsm_machine_reload(machine, chart_at(memory[0], sizeof memory[0], "three"), NULL);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 1),
                     "0 move reload to two by call; exited one; entered two\n"
                     "0 move reload to three by call; exited two; entered three\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 0), "one 0 s\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 1), "two 0 s\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 2), "three 0 s\n");
    hpsm_machine_destroy(machine);
    close_rig(&rig);
}
END_TEST

static void ignore_attempt(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt, (void)user;
}

START_TEST(the_machines_of_kits_can_be_traced) {
    struct rig rig = open_rig();
    hpsm_windows *windows = hpsm_windows_create(NULL, NULL);
    hpsm_window window = hpsm_windows_add(windows, &(hpsm_window_desc){.name = "help"}, NULL);
    hpsm_connection *connection = hpsm_connection_create(
        &(hpsm_connection_desc){.name = "lobby", .dial = ignore_attempt, .hang_up = ignore_attempt},
        NULL);
    hpsm_machine *const machines[] = {hpsm_window_machine(window),
                                      hpsm_connection_machine(connection)};
    for (size_t i = 0; i < HPSM_COUNT(machines); i++)
        ck_assert_int_eq(hpsm_trace_log_add(&rig.log, machines[i], NULL), HPSM_OK);
    hpsm_window_open(window, NULL);
    hpsm_connection_open(connection);
    ck_assert_has(machines_of(rig.trace), "help (chart 0");
    ck_assert_has(machines_of(rig.trace), "lobby (chart 1");
    ck_assert_has(state_of(rig.trace, 0, TRACE_NOW), "open 0 s");
    ck_assert_has(state_of(rig.trace, 1, TRACE_NOW), "connecting 0 s");
    hpsm_windows_destroy(windows);
    hpsm_connection_destroy(connection);
    close_rig(&rig);
}
END_TEST

START_TEST(names_stay_text_and_two_that_are_not_utf8_stay_two) {
    struct rig rig = open_rig();
    hpsm_machine *machine =
        started(CHART(STATES({.id = A, .name = "\"</script>\n\xC2\x9B"}, {.id = B, .name = "\xE9"},
                             {.id = C, .name = "\xE8"})));
    hpsm_trace_log_add(&rig.log, machine, "a\\b\r");
    hpsm_machine_push(machine, C, NULL);
    ck_assert_has(machines_of(rig.trace), "a\\b\r (");
    ck_assert_str_eq(state_of(rig.trace, 0, 1),
                     "\"</script>\n\xC2\x9B 0 s, under push 1\n\xEF\xBF\xBD (3) 0 s, push 1\n");
    close_rig(&rig);
}
END_TEST

START_TEST(a_chart_of_ten_thousand_states_is_rebuilt) {
    static hpsm_state_desc states[10000];
    for (size_t i = 0; i < HPSM_COUNT(states); i++)
        states[i].id = (hpsm_id)i + 1;
    struct rig rig = open_rig();
    hpsm_chart *chart =
        hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(states), .limits.lean = true}, NULL);
    hpsm_machine *machine = traced(&rig, chart);
    hpsm_machine_change(machine, 10000, NULL);
    ck_assert_str_eq(state_of(rig.trace, 0, 1), "10000 0 s\n");
    ck_assert_uint_eq(hpsm_chart_describe(trace_chart(rig.trace, 0))->state_count, 10000);
    close_rig(&rig);
    hpsm_chart_destroy(chart);
}
END_TEST

static hpsm_machine *busybody;

static void keep_busy(hpsm_call *call) {
    (void)call;
    for (int i = 0; i < 400; i++)
        hpsm_machine_change(busybody, A, NULL);
}

START_TEST(a_step_with_too_many_lines_in_it_says_that_it_is_partial) {
    struct rig rig = open_rig();
    hpsm_machine *machine = traced(&rig, CHART(STATES({.id = A, .on_exit = keep_busy}, {.id = B})));
    busybody = traced(&rig, CHART(STATES({.id = A})));
    hpsm_machine_change(machine, B, NULL);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 1),
                     "0 move change from a to b by call; exited a; ...\n");
    close_rig(&rig);
}
END_TEST

Suite *writing_suite(void) {
    return SUITE("writing", each_move_and_refusal_has_its_cause_and_its_tries,
                 a_timeout_that_cannot_fire_is_refused_once_and_frames_write_nothing_more,
                 a_live_viewer_sees_time_pass_without_a_flush,
                 an_event_that_is_kept_or_makes_no_move_has_an_entry_with_its_effect,
                 each_compound_activation_has_a_stack_and_regions_have_none,
                 flicker_is_an_entry_only_where_time_passes,
                 machines_with_one_name_stay_apart_and_equal_charts_are_one,
                 a_pool_has_its_chart_once_and_each_machine_its_own_timeline,
                 a_machine_is_followed_from_mid_run_through_restore_restart_and_destroy,
                 a_reload_describes_the_new_chart_even_at_an_old_address,
                 the_machines_of_kits_can_be_traced,
                 names_stay_text_and_two_that_are_not_utf8_stay_two,
                 a_chart_of_ten_thousand_states_is_rebuilt,
                 a_step_with_too_many_lines_in_it_says_that_it_is_partial);
}
