/* Moving a running machine to another version of its chart. */
#include "../suites.h"

#include <stdlib.h>
#include <string.h>

enum { ROOM = 16384 };

static hpsm_error error;

static void begin(const char *shape) {
    states(shape);
    rig.desc.limits.machine_bytes = ROOM;
}

/* Begins the next version of the chart, and leaves the machine running. */
static void edit(const char *shape) {
    hpsm_machine *machine = rig.machine;
    hpsm_chart *chart = rig.chart;
    hpsm_observer observer = rig.observer;
    rig.machine = NULL;
    rig.chart = NULL;
    begin(shape);
    rig.machine = machine;
    rig.chart = chart;
    rig.observer = observer;
}

/* Whichever chart the machine does not end up with is freed at once. */
static hpsm_result reload(void) {
    trim_histories();
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, &error);
    ck_assert_msg(chart, "%s", error.message);
    hpsm_result result = hpsm_machine_reload(rig.machine, chart, &error);
    ck_assert_int_eq(error.code, result);
    bool moved = hpsm_machine_chart(rig.machine) == chart;
    ck_assert(moved == (result == HPSM_OK || result == HPSM_E_STEP_LIMIT));
    hpsm_chart_destroy(moved ? rig.chart : chart);
    rig.chart = moved ? chart : rig.chart;
    return result;
}

#define RELOAD(text) EXPECT(reload(), HPSM_OK, text)

static void give_data(hpsm_id id) {
    state(id)->data = (hpsm_type)HPSM_TYPE(int);
}

START_TEST(a_survivor_keeps_its_token_clock_and_data_at_its_address_and_runs_no_hook) {
    begin(FLOW);
    give_data(GAME);
    start();
    GIVEN(move(HPSM_CHANGE, PLAYING));
    GIVEN(update(3));
    GIVEN(move(HPSM_PUSH, PAUSED));
    const hpsm_activation was = newest(GAME);
    *(int *)was.data = 42;
    observe();

    for (int version = 0; version < 100; version++) {
        edit(version % 2 ? "a(a1 a2) game(paused playing) b"
                         : "p[left right] c game(playing paused)");
        give_data(GAME);
        state(version % 2 ? A : C)->data = (hpsm_type)HPSM_TYPE(char[1000]);
        RELOAD("reload paused>paused");
        STACKS("game(~playing paused)");
        hpsm_activation is = newest(GAME);
        ck_assert(is.token == was.token && is.time == 3 && is.data == was.data);
        ck_assert_int_eq(*(int *)is.data, 42);
    }
    EXPECT(hpsm_machine_close(rig.machine, newest(PAUSED).token, NULL), HPSM_OK,
           "exit paused, resume playing, pop paused>playing");
    GIVEN(move(HPSM_PUSH, A));
    memset(newest(A).data, 0xFF, 1000);
    ck_assert_int_eq(*(int *)was.data, 42);
    GIVEN(hpsm_machine_pop_to_token(rig.machine, was.token, NULL));
}
END_TEST

START_TEST(states_and_events_are_matched_by_name_whatever_their_ids) {
    begin("a b");
    state(B)->defer = HPSM_IDS(GO);
    start();
    GIVEN(move(HPSM_CHANGE, B));
    RETURNS(send_event(GO), HPSM_DEFERRED);
    RETURNS(POST(BACK, .delay = 2, .key = QUIT), HPSM_QUEUED);

    edit("a b c");
    state(B)->name = "a";
    state(A)->name = "b";
    event(GO)->name = "back";
    event(BACK)->name = "go";
    event(QUIT)->name = "ping";
    event(PING)->name = "quit";
    TRANSITION(A, BACK, C);
    RELOAD("exit a, enter c");
    EXPECT(hpsm_machine_cancel(rig.machine, PING), HPSM_OK, "drop go (cancelled)");
}
END_TEST

START_TEST(a_state_that_is_gone_exits_and_its_parent_falls_back_to_its_initial_child) {
    begin(TREE);
    start();
    observe();
    hpsm_token a = newest(A).token;
    edit("b a(a2 a3)");
    state(A)->initial = A3;
    RELOAD("exit a11, exit a1, enter a3, reload ->a3");
    ck_assert(newest(A).token == a);

    edit("b(b1) c");
    RELOAD("exit a3, exit a, enter b, enter b1, reload ->b1");
}
END_TEST

START_TEST(gained_children_and_regions_are_entered_and_paused_with_their_parent) {
    begin("p[left(l1 l2) right] a");
    start();
    GIVEN(move(HPSM_CHANGE, L2));
    GIVEN(move(HPSM_PUSH, A));
    edit("p[right(r1) b left(l1 l2)] a(a1)");
    RELOAD("enter r1, pause r1, enter b, pause b, enter a1");
    STACKS("~p(~right(~r1) ~b ~left(~l2)) a(a1)");

    edit("p[left] a");
    RELOAD("exit a1, exit l2, exit b, exit r1, exit right");
    MOVE(HPSM_POP, 0, "exit a, resume p, resume left");
}
END_TEST

static void finish_in_l2(void) {
    state(L2)->kind = HPSM_FINAL;
    state(P)->done_event = DONE;
    TRANSITION(P, DONE, 0, ACTION("done"));
}

START_TEST(a_parallel_state_is_done_once_when_its_last_unfinished_region_is_removed) {
    begin("p[left(l1 l2) right]");
    finish_in_l2();
    start();
    GIVEN(move(HPSM_CHANGE, L2));
    edit("p[left(l1 l2)]");
    finish_in_l2();
    RELOAD("exit right, done");
    RELOAD("");

    edit("p[left(l1 l2) right(r1)]");
    finish_in_l2();
    state(R1)->kind = HPSM_FINAL;
    RELOAD("enter right, enter r1, done");
}
END_TEST

static void stack_three(void) {
    begin(FLOW);
    start();
    GIVEN(move(HPSM_CHANGE, GAME));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    GIVEN(move(HPSM_PUSH, DIALOG));
}

START_TEST(a_stack_closes_up_around_what_is_gone) {
    stack_three();
    edit("menu game(playing paused) dialog");
    RELOAD("exit options");
    STACKS("~game(~playing) dialog");
    ck_assert_uint_eq(newest(DIALOG).pushed, 1);

    edit("menu game(playing paused)");
    RELOAD("exit dialog, resume game, resume playing");
}
END_TEST

START_TEST(the_initial_child_takes_the_place_of_a_bottom_that_is_gone) {
    stack_three();
    edit("menu options dialog");
    RELOAD("exit playing, exit game, enter menu, pause menu");
    STACKS("~menu ~options dialog");

    edit("options dialog");
    RELOAD("exit menu");
    STACKS("~options dialog");
    ck_assert_uint_eq(newest(OPTIONS).pushed, 0);
}
END_TEST

START_TEST(a_state_that_has_moved_or_has_other_data_is_entered_afresh) {
    begin(FLOW);
    start();
    GIVEN(move(HPSM_CHANGE, PAUSED));
    edit("menu a(b game(playing paused))");
    RELOAD("exit paused, exit game, enter a, enter game, enter paused");

    edit("menu a(b game(playing paused))");
    give_data(PAUSED);
    RELOAD("exit paused, enter paused");

    edit("menu a(b game(playing paused))");
    state(PAUSED)->data = (hpsm_type)HPSM_TYPE(float);
    state(PAUSED)->payload = (hpsm_type)HPSM_TYPE(int);
    RELOAD("exit paused, enter playing");
}
END_TEST

START_TEST(a_tuned_timeout_keeps_the_time_that_has_passed) {
    begin("a b");
    TRANSITION(A, 0, B, .after = 10);
    TRANSITION(A, 0, 0, .after = 1, .once = true, ACTION("bonus"));
    start();
    UPDATE(4, "bonus");

    edit("a b");
    TRANSITION(A, 0, 0, .after = 2, .once = true, ACTION("bonus"));
    TRANSITION(A, 0, B, .after = 6);
    RELOAD("");
    SECONDS(hpsm_machine_next_deadline(rig.machine), 2);

    edit("a b");
    TRANSITION(A, 0, B, .after = 3);
    RELOAD("exit a, enter b");
}
END_TEST

START_TEST(tuning_needs_no_room_for_a_second_copy_of_the_data) {
    begin("a b");
    for (int seconds = 1; seconds < 10; seconds++) {
        state(A)->data = (hpsm_type)HPSM_TYPE(char[ROOM / 2]);
        TRANSITION(A, 0, B, .after = seconds);
        if (seconds == 1)
            start();
        RELOAD("");
        SECONDS(hpsm_machine_next_deadline(rig.machine), seconds);
        edit("a b");
    }
}
END_TEST

static double from_data(const hpsm_call *call) {
    return *(const int *)hpsm_data(call);
}

START_TEST(an_after_fn_is_asked_again_and_sees_the_real_data) {
    begin("a b");
    give_data(A);
    start();
    *(int *)newest(A).data = 7;
    GIVEN(update(2));
    edit("b a");
    give_data(A);
    TRANSITION(A, 0, B, .after_fn = from_data);
    RELOAD("");
    SECONDS(hpsm_machine_next_deadline(rig.machine), 5);
}
END_TEST

START_TEST(waiting_events_stay_with_their_payloads_tokens_and_times) {
    begin("a b");
    start();
    hpsm_token a = newest(A).token;
    GIVEN(move(HPSM_PUSH, B));
    RETURNS(POST(GO, INT(1), .token = a), HPSM_DEFERRED);
    RETURNS(POST(PING, INT(2), .delay = 3), HPSM_QUEUED);
    GIVEN(update(1));

    edit("c b a");
    TRANSITION(A, GO, 0, ACTION("went"));
    TRANSITION(B, PING, 0, ACTION("pinged"));
    RELOAD("");
    UPDATE(1.9, "");
    UPDATE(0.1, "pinged=2");
    MOVE(HPSM_POP, 0, "exit b, resume a, went=1");
}
END_TEST

START_TEST(a_waiting_event_with_no_place_in_the_new_chart_is_reported) {
    begin("a b");
    start();
    RETURNS(POST(GO, INT(1), .delay = 1, .token = newest(A).token), HPSM_QUEUED);
    RETURNS(POST(PING, INT(2), .delay = 1), HPSM_QUEUED);
    RETURNS(POST(PONG, INT(3), .delay = 1), HPSM_QUEUED);
    RETURNS(POST(NEXT, INT(4), .delay = 1), HPSM_QUEUED);
    edit("b");
    event(PING)->name = "renamed";
    rig.desc.limits.delayed = 1;
    RELOAD("exit a, drop go (stale)=1, drop ping (unknown-event)=2, drop next (queue-full)=4, "
           "enter b");
    UPDATE(1, "drop pong (unhandled)=3");
}
END_TEST

START_TEST(what_exit_hooks_ask_for_happens_in_the_new_chart) {
    begin("a(a1) b c");
    start();
    edit("d c");
    WHEN("exit a1", .op = HPSM_PUSH, .to = C);
    WHEN("exit a", .op = HPSM_CHANGE, .to = B, .value = 5);
    RELOAD("exit a1, exit a, drop change b (unknown-state)=5, enter d, pause d, enter c");
}
END_TEST

START_TEST(history_remembers_what_is_left) {
    begin("a(a1 a2(a11 a12) h) b");
    state(H)->kind = HPSM_DEEP_HISTORY;
    start();
    GIVEN(move(HPSM_CHANGE, A12));
    GIVEN(move(HPSM_CHANGE, B));
    edit("c b a(a3 a2(a11 a12) h)");
    state(H)->kind = HPSM_DEEP_HISTORY;
    RELOAD("");
    MOVE(HPSM_CHANGE, H, "exit b, enter a, enter a2, enter a12");
    GIVEN(move(HPSM_CHANGE, B));

    edit("b a(a3 a2(a11) h)");
    state(H)->kind = HPSM_DEEP_HISTORY;
    RELOAD("");
    MOVE(HPSM_CHANGE, H, "exit b, enter a, enter a2, enter a11");
}
END_TEST

START_TEST(a_stopped_machine_takes_the_chart_and_keeps_its_final_state) {
    begin("a end");
    state(END)->kind = HPSM_FINAL;
    start();
    GIVEN(move(HPSM_CHANGE, END));
    observe();
    edit("b c end");
    state(END)->kind = HPSM_FINAL;
    RELOAD("reload ->-");
    ck_assert_int_eq(hpsm_machine_final(rig.machine), END);
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "enter b, start ->b");
}
END_TEST

static void *allocate_unless(void *user, size_t size) {
    return *(bool *)user ? NULL : malloc(size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static void reload_from_a_hook(hpsm_call *call) {
    (void)call;
    note("%s", result_name(hpsm_machine_reload(rig.machine, rig.chart, NULL)));
}

START_TEST(a_refused_reload_names_its_cause_and_changes_nothing) {
    begin("a b");
    state(B)->repeats = true;
    state(A)->data = (hpsm_type)HPSM_TYPE(char[ROOM / 2]);
    start();
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_PUSH, B));

    edit("c");
    rig.desc.limits.machine_bytes = 0;
    EXPECT(reload(), HPSM_E_MISMATCH, "");
    MENTIONS(error.message, "new chart", "limits.machine_bytes", "16384");
    rig.desc.limits.machine_bytes = 2 * ROOM;
    EXPECT(reload(), HPSM_E_BUFFER, "");
    MENTIONS(error.message, "16384", "32768");

    edit("c");
    state(C)->payload = (hpsm_type)HPSM_TYPE(int);
    EXPECT(reload(), HPSM_E_PAYLOAD, "");
    MENTIONS(error.message, "enter c", "payload");

    edit("c b");
    state(B)->repeats = true;
    rig.desc.limits.repeats = 1;
    EXPECT(reload(), HPSM_E_STACK_FULL, "");
    MENTIONS(error.message, "each b", "limits.repeats");

    edit("a c");
    state(C)->data = (hpsm_type)HPSM_TYPE(char[100]);
    state(A)->data = (hpsm_type)HPSM_TYPE(char[ROOM / 2]);
    EXPECT(reload(), HPSM_E_BUFFER, "");
    MENTIONS(error.message, "data", "raise limits.machine_bytes");

    bool exhausted = false;
    edit("c");
    rig.desc.allocator = (hpsm_allocator){allocate_unless, release, &exhausted};
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, NULL);
    exhausted = true;
    EXPECT(hpsm_machine_reload(rig.machine, chart, NULL), HPSM_E_MEMORY, "");
    hpsm_chart_destroy(chart);

    RETURNS(hpsm_machine_reload(NULL, rig.chart, NULL), HPSM_E_ARGUMENT);
    RETURNS(hpsm_machine_reload(rig.machine, NULL, NULL), HPSM_E_ARGUMENT);
    STACKS("~a ~b b");
    WHEN("exit b", .run = reload_from_a_hook, .once = true);
    MOVE(HPSM_POP, 0, "exit b, busy, resume b");
}
END_TEST

START_TEST(a_machine_with_no_room_set_aside_says_what_to_set) {
    states("a");
    start();
    edit("a");
    EXPECT(reload(), HPSM_E_MISMATCH, "");
    MENTIONS(error.message, "machine's chart", "limits.machine_bytes");
}
END_TEST

START_TEST(a_new_chart_that_never_rests_is_taken_and_reported) {
    begin("a");
    start();
    edit("a b");
    rig.desc.limits.steps = 4;
    TRANSITION(A, HPSM_NO_EVENT, B);
    TRANSITION(B, HPSM_NO_EVENT, A);
    RETURNS(reload(), HPSM_E_STEP_LIMIT);
    MENTIONS(error.message, "is reloaded");
}
END_TEST

typedef struct wide {
    _Alignas(64) int value;
} wide;

START_TEST(a_reloaded_machine_can_be_copied_back_and_saved) {
    begin("a");
    state(A)->data = (hpsm_type)HPSM_TYPE(wide);
    start();
    edit("b a");
    state(A)->data = (hpsm_type)HPSM_TYPE(wide);
    RELOAD("");
    const hpsm_activation was = newest(A);
    ((wide *)was.data)->value = 42;

    static _Alignas(64) unsigned char buffer[ROOM + 64];
    for (size_t offset = 0; offset < 64; offset += _Alignof(max_align_t)) {
        hpsm_machine *copy = hpsm_machine_init(buffer + offset, ROOM, rig.chart, &rig, NULL);
        RETURNS(hpsm_machine_copy(copy, rig.machine), HPSM_OK);
        hpsm_activation is;
        ck_assert(hpsm_machine_find(copy, A, &is) && is.token == was.token);
        ck_assert((uintptr_t)is.data % 64 == 0 && ((wide *)is.data)->value == 42);
    }
    size_t size = hpsm_machine_save(rig.machine, buffer, sizeof buffer, NULL, NULL);
    EXPECT(hpsm_machine_restore(rig.machine, buffer, size, NULL, NULL), HPSM_OK,
           "exit a, restore a");
}
END_TEST

START_TEST(the_machines_of_a_lean_pool_are_reloaded_one_by_one) {
    begin("a b");
    rig.desc.limits = (hpsm_limits){.lean = true, .machine_bytes = 256};
    build();
    hpsm_pool *pool = hpsm_pool_create(rig.chart, 2, &rig, 0);
    GIVEN(hpsm_machine_start(hpsm_pool_machine(pool, 0), NULL));
    GIVEN(hpsm_machine_start(hpsm_pool_machine(pool, 1), NULL));
    edit("c a");
    rig.desc.limits = (hpsm_limits){.lean = true, .machine_bytes = 256};
    TRANSITION(A, 0, C, .after = 1);
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, NULL);
    EXPECT(hpsm_machine_reload(hpsm_pool_machine(pool, 0), chart, NULL), HPSM_OK, "");
    EXPECT(hpsm_pool_update(pool, 1), HPSM_OK, "exit a, enter c");
    EXPECT(hpsm_pool_destroy(pool), HPSM_OK, "exit c, exit a");
    hpsm_chart_destroy(chart);
}
END_TEST

Suite *reload_suite(void) {
    return SUITE("reload",
                 a_survivor_keeps_its_token_clock_and_data_at_its_address_and_runs_no_hook,
                 states_and_events_are_matched_by_name_whatever_their_ids,
                 a_state_that_is_gone_exits_and_its_parent_falls_back_to_its_initial_child,
                 gained_children_and_regions_are_entered_and_paused_with_their_parent,
                 a_parallel_state_is_done_once_when_its_last_unfinished_region_is_removed,
                 a_stack_closes_up_around_what_is_gone,
                 the_initial_child_takes_the_place_of_a_bottom_that_is_gone,
                 a_state_that_has_moved_or_has_other_data_is_entered_afresh,
                 a_tuned_timeout_keeps_the_time_that_has_passed,
                 tuning_needs_no_room_for_a_second_copy_of_the_data,
                 an_after_fn_is_asked_again_and_sees_the_real_data,
                 waiting_events_stay_with_their_payloads_tokens_and_times,
                 a_waiting_event_with_no_place_in_the_new_chart_is_reported,
                 what_exit_hooks_ask_for_happens_in_the_new_chart, history_remembers_what_is_left,
                 a_stopped_machine_takes_the_chart_and_keeps_its_final_state,
                 a_refused_reload_names_its_cause_and_changes_nothing,
                 a_machine_with_no_room_set_aside_says_what_to_set,
                 a_new_chart_that_never_rests_is_taken_and_reported,
                 a_reloaded_machine_can_be_copied_back_and_saved,
                 the_machines_of_a_lean_pool_are_reloaded_one_by_one);
}
