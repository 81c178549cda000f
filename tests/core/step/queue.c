/* Run to completion: what is asked mid-step, in what order it runs, and its limits. */
#include "../suites.h"

#include <string.h>

static void change_and_go_on(hpsm_call *call) {
    RETURNS(hpsm_change(call, C, NULL), HPSM_QUEUED);
    note("hook ends");
}

START_TEST(an_enter_hook_that_asks_for_a_change_finishes_before_its_state_exits) {
    states("a b c");
    WHEN("enter b", .run = change_and_go_on);
    start();
    MOVE(HPSM_CHANGE, B, "exit a, enter b, hook ends, exit b, enter c");
}
END_TEST

START_TEST(a_move_is_completed_before_what_its_hooks_asked_for) {
    states("a b(b1) c");
    TRANSITION(A, GO, B);
    WHEN("exit a", .op = HPSM_CHANGE, .to = C);
    start();
    SEND(GO, "exit a, enter b, enter b1, exit b1, exit b, enter c");
}
END_TEST

START_TEST(two_changes_asked_in_one_hook_both_happen_in_order) {
    states("a b c");
    WHEN("update a", .op = HPSM_CHANGE, .to = B);
    WHEN("update a", .op = HPSM_CHANGE, .to = C);
    start();
    UPDATE(0.1, "exit a, enter b, exit b, enter c");
}
END_TEST

START_TEST(moves_come_before_eventless_transitions_raised_released_and_sent_events) {
    states("a b c d");
    state(A)->defer = HPSM_IDS(NEXT);
    TRANSITION(A, GO, B);
    TRANSITION(C, HPSM_NO_EVENT, D);
    TRANSITION(D, PING, 0, ACTION("sent"));
    TRANSITION(D, PONG, 0, ACTION("raised"));
    TRANSITION(D, NEXT, 0, ACTION("released"));
    TRANSITION(B, HPSM_NO_EVENT, A, ACTION("too early"));
    WHEN("enter b", .send = PING);
    WHEN("enter b", .raise = PONG);
    WHEN("enter b", .op = HPSM_CHANGE, .to = C);
    start();
    RETURNS(send_event(NEXT), HPSM_DEFERRED);
    SEND(GO, "exit a, enter b, exit b, enter c, exit c, enter d, raised, released, sent");
}
END_TEST

START_TEST(what_an_event_raises_runs_before_the_next_sent_event) {
    states("a");
    TRANSITION(A, GO, 0, ACTION("go"));
    TRANSITION(A, PING, 0, ACTION("ping"));
    TRANSITION(A, PONG, 0, ACTION("pong"));
    WHEN("go", .send = PING, .value = 1);
    WHEN("go", .send = PING, .value = 2);
    WHEN("ping", .raise = PONG);
    start();
    SEND(GO, "go, ping=1, pong, ping=2, pong");
}
END_TEST

START_TEST(a_pop_asked_twice_closes_one_dialog_and_gives_one_result) {
    states(FLOW);
    WHEN("update dialog", .op = HPSM_POP, .value = 1);
    WHEN("update dialog", .op = HPSM_POP, .value = 2);
    start();
    GIVEN(move(HPSM_PUSH, OPTIONS));
    GIVEN(move(HPSM_PUSH, DIALOG));
    UPDATE(0, "exit dialog, resume options=1, drop pop (stale)=2");
    STACKS("~menu options");
}
END_TEST

START_TEST(a_pop_is_stale_even_if_its_state_has_been_entered_again) {
    states("a b");
    WHEN("update b", .op = HPSM_CHANGE, .to = B);
    WHEN("update b", .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, B));
    UPDATE(0, "exit b, enter b, drop pop (stale)");
}
END_TEST

START_TEST(a_pop_asked_by_an_exit_hook_is_stale) {
    states("a b c");
    WHEN("exit c", .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_PUSH, C));
    MOVE(HPSM_POP, 0, "exit c, resume b, drop pop (stale)");
}
END_TEST

START_TEST(a_pop_asked_by_the_action_of_an_exited_source_closes_nothing_else) {
    states("a b c d");
    TRANSITION(C, GO, D, ACTION("act"));
    WHEN("act", .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, C));
    SEND(GO, "exit c, act, asking gave stale, enter d");
}
END_TEST

START_TEST(a_pop_belongs_to_its_activation_even_if_that_has_been_covered) {
    states("a b c");
    WHEN("update b", .op = HPSM_PUSH, .to = C);
    WHEN("update b", .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, B));
    UPDATE(0, "pause b, enter c, exit b");
    STACKS("~a c");
}
END_TEST

static void use_every_move(hpsm_call *call) {
    RETURNS(hpsm_push(call, B, NULL), HPSM_QUEUED);
    RETURNS(hpsm_pop_to(call, A, NULL), HPSM_QUEUED);
    RETURNS(hpsm_reset(call, C, NULL), HPSM_QUEUED);
    RETURNS(hpsm_pop(call, NULL), HPSM_QUEUED);
}

START_TEST(each_move_can_be_asked_through_a_call) {
    states("a b c");
    WHEN("update a", .run = use_every_move);
    start();
    UPDATE(0, "pause a, enter b, exit b, resume a, exit a, enter c, drop pop (stale)");
}
END_TEST

START_TEST(what_comes_to_nothing_in_the_queue_is_reported_with_its_payload) {
    states("a b");
    TRANSITION(A, GO, 0, ACTION("go"));
    TRANSITION(A, PONG, B, .guard = never);
    WHEN("go", .send = PING, .value = 1);
    WHEN("go", .send = PONG, .value = 2);
    WHEN("go", .op = HPSM_PUSH, .to = A, .value = 3);
    start();
    SEND(GO, "go, drop push a (on-stack)=3, drop ping (unhandled)=1, drop pong (guarded)=2");
}
END_TEST

START_TEST(what_is_returned_to_the_caller_is_not_reported_too) {
    states("a");
    start();
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(1)), HPSM_UNHANDLED, "");
    EXPECT(hpsm_machine_push(rig.machine, A, INT(1)), HPSM_E_ON_STACK, "");
}
END_TEST

static void drive_own_machine(hpsm_call *call) {
    (void)call;
    RETURNS(send_event(GO), HPSM_QUEUED);
    RETURNS(move(HPSM_CHANGE, C), HPSM_QUEUED);
    note("hook ends");
}

START_TEST(a_call_to_a_machine_that_is_mid_step_is_queued) {
    states("a b c d");
    TRANSITION(C, GO, D);
    TRANSITION(A, NEXT, B);
    WHEN("enter b", .run = drive_own_machine);
    start();
    SEND(NEXT, "exit a, enter b, hook ends, exit b, enter c, exit c, enter d");
}
END_TEST

static void ask_to_stop(hpsm_call *call) {
    (void)call;
    RETURNS(hpsm_machine_stop(rig.machine), HPSM_QUEUED);
}

START_TEST(a_stop_asked_mid_step_waits_for_the_step_and_drops_the_rest) {
    states("a b(b1)");
    TRANSITION(A, GO, B);
    WHEN("enter b", .send = PING, .value = 7);
    WHEN("enter b", .run = ask_to_stop);
    start();
    SEND(GO, "exit a, enter b, enter b1, exit b1, exit b, drop ping (not-running)=7");
    STACKS("");
}
END_TEST

static bool ask_and_say_no(const hpsm_call *call) {
    (void)call;
    if (rig.open)
        note("%s", result_name(hpsm_machine_change(rig.machine, B, INT(7))));
    rig.open = false;
    return false;
}

START_TEST(a_move_that_an_eventless_guard_asks_of_its_own_machine_is_not_lost) {
    states("a b");
    TRANSITION(A, HPSM_NO_EVENT, B, .guard = ask_and_say_no);
    TRANSITION(A, PING, 0);
    start();
    rig.open = true;
    SEND(PING, "queued, exit a, enter b=7");
}
END_TEST

static hpsm_machine *other;

static void call_the_other_machine(hpsm_call *call) {
    (void)call;
    note("other gives %s", result_name(hpsm_machine_send(other, PING, NULL)));
}

static void call_back(hpsm_call *call) {
    (void)call;
    note("first gives %s", result_name(send_event(PONG)));
}

START_TEST(a_machine_at_rest_runs_at_once_and_its_call_back_is_queued) {
    states("a");
    TRANSITION(A, GO, 0, .action = call_the_other_machine);
    TRANSITION(A, PING, 0, .action = call_back);
    TRANSITION(A, PONG, 0, ACTION("pong"));
    start();
    other = hpsm_machine_create(rig.chart, NULL);
    GIVEN(hpsm_machine_start(other, NULL));
    SEND(GO, "first gives queued, other gives ok, pong");
    GIVEN(hpsm_machine_destroy(other));
}
END_TEST

static int received;

static void receive_in_order(hpsm_call *call) {
    ck_assert_int_eq(*HPSM_GET(int, call), received);
    received++;
}

static void fill_the_queue(hpsm_call *call) {
    for (int i = 0; i < 64; i++)
        RETURNS(hpsm_send(call, PING, INT(i)), HPSM_QUEUED);
    RETURNS(hpsm_send(call, PING, NULL), HPSM_E_QUEUE_FULL);
    RETURNS(hpsm_raise(call, PING, NULL), HPSM_E_QUEUE_FULL);
    RETURNS(hpsm_change(call, A, NULL), HPSM_E_QUEUE_FULL);
}

START_TEST(the_queue_holds_64_requests_and_refuses_the_next) {
    states("a");
    TRANSITION(A, GO, 0, .action = fill_the_queue);
    TRANSITION(A, PING, 0, .action = receive_in_order);
    start();
    received = 0;
    SEND(GO, "");
    ck_assert_int_eq(received, 64);
}
END_TEST

static void relay(hpsm_call *call) {
    int number = *HPSM_GET(int, call);
    receive_in_order(call);
    if (number == 0)
        RETURNS(hpsm_send(call, PING, INT(1)), HPSM_QUEUED);
    if (number < 998)
        RETURNS(hpsm_send(call, PING, INT(number + 2)), HPSM_QUEUED);
    ck_assert_int_eq(*HPSM_GET(int, call), number);
}

START_TEST(room_in_the_queue_is_used_again_though_it_never_empties) {
    states("a");
    TRANSITION(A, PING, 0, .action = relay);
    start();
    received = 0;
    EXPECT(hpsm_machine_send(rig.machine, PING, INT(0)), HPSM_OK, "");
    ck_assert_int_eq(received, 1000);
}
END_TEST

START_TEST(a_chart_that_never_rests_stops_names_the_cycle_and_stays_usable) {
    states("menu playing paused");
    TRANSITION(MENU, GO, PLAYING);
    TRANSITION(PLAYING, HPSM_NO_EVENT, PAUSED, .guard = gate);
    TRANSITION(PAUSED, HPSM_NO_EVENT, PLAYING, .guard = gate);
    TRANSITION(HPSM_ROOT, QUIT, MENU);
    start();
    rig.open = true;
    RETURNS(send_event(GO), HPSM_E_STEP_LIMIT);
    MENTIONS(refusal(), "playing", "paused");
    ck_assert(hpsm_machine_is_in(rig.machine, PLAYING) != hpsm_machine_is_in(rig.machine, PAUSED));
    GIVEN(send_event(QUIT));
    STACKS("menu");
}
END_TEST

START_TEST(the_step_limit_reports_what_was_still_queued) {
    states("a");
    rig.desc.limits.steps = 3;
    TRANSITION(A, PING, 0, ACTION("ping"));
    WHEN("ping", .send = PING, .value = 7);
    start();
    RETURNS(send_event(PING), HPSM_E_STEP_LIMIT);
    MENTIONS(rig.log, "ping, ping=7, ping=7, ", "drop ping (step-limit)=7");
    ck_assert_uint_lt(strlen(rig.log), 70);
    MENTIONS(refusal(), "3 steps");
}
END_TEST

START_TEST(hooks_that_change_for_ever_meet_the_step_limit) {
    states("playing paused");
    WHEN("enter playing", .op = HPSM_CHANGE, .to = PAUSED);
    WHEN("enter paused", .op = HPSM_CHANGE, .to = PLAYING);
    build();
    RETURNS(hpsm_machine_start(rig.machine, NULL), HPSM_E_STEP_LIMIT);
    ck_assert(hpsm_machine_is_in(rig.machine, HPSM_ROOT));
    GIVEN(hpsm_machine_stop(rig.machine));
}
END_TEST

START_TEST(the_step_limit_counts_from_one_rest_to_the_next) {
    states("a");
    rig.desc.limits.steps = 4;
    TRANSITION(A, 0, 0, .after = 1, ACTION("x"));
    start();
    UPDATE(10, "x, x, x, x, x, x, x, x, x, x");
}
END_TEST

Suite *queue_suite(void) {
    return SUITE("queue", an_enter_hook_that_asks_for_a_change_finishes_before_its_state_exits,
                 a_move_is_completed_before_what_its_hooks_asked_for,
                 two_changes_asked_in_one_hook_both_happen_in_order,
                 moves_come_before_eventless_transitions_raised_released_and_sent_events,
                 what_an_event_raises_runs_before_the_next_sent_event,
                 a_pop_asked_twice_closes_one_dialog_and_gives_one_result,
                 a_pop_is_stale_even_if_its_state_has_been_entered_again,
                 a_pop_asked_by_an_exit_hook_is_stale,
                 a_pop_asked_by_the_action_of_an_exited_source_closes_nothing_else,
                 a_pop_belongs_to_its_activation_even_if_that_has_been_covered,
                 each_move_can_be_asked_through_a_call,
                 what_comes_to_nothing_in_the_queue_is_reported_with_its_payload,
                 what_is_returned_to_the_caller_is_not_reported_too,
                 a_call_to_a_machine_that_is_mid_step_is_queued,
                 a_stop_asked_mid_step_waits_for_the_step_and_drops_the_rest,
                 a_move_that_an_eventless_guard_asks_of_its_own_machine_is_not_lost,
                 a_machine_at_rest_runs_at_once_and_its_call_back_is_queued,
                 the_queue_holds_64_requests_and_refuses_the_next,
                 room_in_the_queue_is_used_again_though_it_never_empties,
                 a_chart_that_never_rests_stops_names_the_cycle_and_stays_usable,
                 the_step_limit_reports_what_was_still_queued,
                 hooks_that_change_for_ever_meet_the_step_limit,
                 the_step_limit_counts_from_one_rest_to_the_next);
}
