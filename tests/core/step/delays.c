/* Delayed events and cancelling them. */
#include "../suites.h"

#include <math.h>
#include <string.h>

static void start_listening(void) {
    TRANSITION(HPSM_ROOT, PING, 0, ACTION("ping"));
    TRANSITION(HPSM_ROOT, PONG, 0, ACTION("pong"));
    start();
}

static void delay(hpsm_id id, double seconds, int value) {
    EXPECT(POST(id, .delay = seconds, .payload = INT(value)), HPSM_QUEUED, "");
}

START_TEST(delayed_events_go_out_by_deadline_and_then_in_the_order_sent) {
    states("a");
    start_listening();
    delay(PING, 2, 1);
    delay(PONG, 1, 2);
    delay(PING, 1, 3);
    SECONDS(hpsm_machine_next_deadline(rig.machine), 1);
    UPDATE(0.5, "");
    UPDATE(5, "pong=2, ping=3, ping=1");
    ck_assert(isinf(hpsm_machine_next_deadline(rig.machine)));
}
END_TEST

START_TEST(a_delay_is_reached_on_the_last_of_equal_updates) {
    states("a");
    start_listening();
    delay(PING, 1, 1);
    for (int i = 1; i < 30; i++)
        UPDATE(1.0 / 30, "");
    UPDATE(1.0 / 30, "ping=1");
}
END_TEST

START_TEST(timeouts_come_to_rest_before_an_event_due_at_the_same_time) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1);
    start_listening();
    delay(PING, 1, 1);
    UPDATE(1, "exit a, enter b, ping=1");
}
END_TEST

START_TEST(a_due_event_runs_to_rest_and_can_cancel_the_next) {
    states("a");
    TRANSITION(A, GO, 0, ACTION("go"));
    WHEN("go", .send = PING);
    WHEN("ping", .cancel = PONG);
    start_listening();
    delay(GO, 1, 1);
    delay(PONG, 1, 2);
    UPDATE(1, "go=1, ping, drop pong (cancelled)=2");
}
END_TEST

START_TEST(cancelling_takes_every_event_with_the_key_and_no_other) {
    states("a");
    start_listening();
    delay(PING, 1, 1);
    RETURNS(POST(PING, .delay = 1, .key = QUIT, .payload = INT(2)), HPSM_QUEUED);
    RETURNS(POST(PONG, .delay = 1, .key = PING, .payload = INT(3)), HPSM_QUEUED);
    EXPECT(hpsm_machine_cancel(rig.machine, PING), HPSM_OK,
           "drop ping (cancelled)=1, drop pong (cancelled)=3");
    EXPECT(hpsm_machine_cancel(rig.machine, PING), HPSM_OK, "");
    UPDATE(1, "ping=2");
}
END_TEST

START_TEST(a_hook_s_delayed_event_ends_with_its_activation_unless_it_outlives) {
    states("a b");
    WHEN("enter a", .post = PING, .delay = 1, .value = 1);
    WHEN("enter a", .post = PONG, .delay = 2, .value = 2, .outlives = true);
    start_listening();
    RETURNS(move(HPSM_CHANGE, B), HPSM_OK);
    UPDATE(2, "exit a, enter b, drop ping (stale)=1, pong=2");
}
END_TEST

START_TEST(stale_delayed_events_do_not_use_up_the_room) {
    states("a");
    WHEN("enter a", .post = PING, .delay = 30);
    start_listening();
    for (int i = 0; i < 40; i++)
        GIVEN(move(HPSM_CHANGE, A));
    RETURNS(update(30), HPSM_OK);
    MENTIONS(rig.log, "ping");
    ck_assert_str_eq(rig.log + strlen(rig.log) - 4, "ping");
}
END_TEST

START_TEST(a_delayed_event_runs_on_the_machine_s_clock_and_waits_for_its_activation) {
    states("a b");
    WHEN("enter a", .post = PING, .delay = 1, .value = 1);
    start_listening();
    GIVEN(move(HPSM_PUSH, B));
    UPDATE(2, "");
    MOVE(HPSM_POP, 0, "exit b, resume a, ping=1");
}
END_TEST

START_TEST(a_delay_counts_from_the_moment_within_the_update) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1);
    WHEN("enter b", .post = PING, .delay = 2);
    start_listening();
    UPDATE(2.5, "exit a, enter b");
    UPDATE(0.5, "ping");
}
END_TEST

START_TEST(a_post_with_no_delay_is_a_send) {
    states("a b");
    WHEN("exit a", .post = PING);
    start_listening();
    MOVE(HPSM_CHANGE, B, "exit a, enter b, ping");
    EXPECT(POST(PONG), HPSM_OK, "pong");
}
END_TEST

START_TEST(a_delayed_event_that_nothing_takes_is_reported) {
    states("a");
    start();
    delay(GO, 1, 7);
    UPDATE(1, "drop go (unhandled)=7");
}
END_TEST

START_TEST(a_due_event_s_payload_survives_its_step_posting_more) {
    states("a b(b1)");
    TRANSITION(A, GO, B);
    WHEN("enter b", .post = PONG, .delay = 1, .value = 3);
    WHEN("enter b", .cancel = PING);
    start_listening();
    delay(PING, 2, 1);
    delay(GO, 1, 2);
    UPDATE(2, "exit a, enter b=2, drop ping (cancelled)=1, enter b1=2, pong=3");
}
END_TEST

START_TEST(a_full_delayed_queue_refuses_the_call) {
    states("a");
    start();
    for (int i = 0; i < 16; i++)
        delay(GO, 1, i);
    EXPECT(POST(GO, .delay = 1), HPSM_E_QUEUE_FULL, "");
    MENTIONS(refusal(), "go", "delayed");
}
END_TEST

START_TEST(a_delay_that_is_negative_or_not_a_number_is_refused) {
    states("a");
    start_listening();
    EXPECT(POST(PING, .delay = -1), HPSM_E_ARGUMENT, "");
    EXPECT(POST(PING, .delay = NAN), HPSM_E_ARGUMENT, "");
}
END_TEST

START_TEST(a_delay_too_long_for_the_clock_does_not_fire_early) {
    states("a");
    start_listening();
    GIVEN(update(1));
    (void)POST(PING, .delay = 1e300);
    (void)POST(PING, .delay = INFINITY);
    UPDATE(1e6, "");
}
END_TEST

START_TEST(an_event_that_posts_itself_with_a_tiny_delay_cannot_hang_an_update) {
    states("a");
    WHEN("ping", .post = PING, .delay = 1e-12);
    start_listening();
    RETURNS(send_event(PING), HPSM_OK);
    hpsm_result result = update(1e-5);
    ck_assert(result == HPSM_OK || result == HPSM_E_STEP_LIMIT);
}
END_TEST

Suite *delays_suite(void) {
    return SUITE("delays", delayed_events_go_out_by_deadline_and_then_in_the_order_sent,
                 a_delay_is_reached_on_the_last_of_equal_updates,
                 timeouts_come_to_rest_before_an_event_due_at_the_same_time,
                 a_due_event_runs_to_rest_and_can_cancel_the_next,
                 cancelling_takes_every_event_with_the_key_and_no_other,
                 a_hook_s_delayed_event_ends_with_its_activation_unless_it_outlives,
                 stale_delayed_events_do_not_use_up_the_room,
                 a_delayed_event_runs_on_the_machine_s_clock_and_waits_for_its_activation,
                 a_delay_counts_from_the_moment_within_the_update, a_post_with_no_delay_is_a_send,
                 a_delayed_event_that_nothing_takes_is_reported,
                 a_due_event_s_payload_survives_its_step_posting_more,
                 a_full_delayed_queue_refuses_the_call,
                 a_delay_that_is_negative_or_not_a_number_is_refused,
                 a_delay_too_long_for_the_clock_does_not_fire_early,
                 an_event_that_posts_itself_with_a_tiny_delay_cannot_hang_an_update);
}
