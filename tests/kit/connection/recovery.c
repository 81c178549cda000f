/* When and where a connection dials again: min_uptime, a named delay, endpoints, and the network.
 */
#include "fixture.h"

#include <hpsm/mailbox.h>

static void dial_endpoint(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)user;
    dialled = attempt;
    note("dial %c", 'a' + (int)hpsm_connection_status_of(connection).endpoint);
}

static void hang_up_quietly(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt, (void)user;
}

#define ENDPOINTS(count)                                                                           \
    .endpoint_count = (count), .dial = dial_endpoint, .hang_up = hang_up_quietly, .no_jitter = true

static void fail_times(int count) {
    for (int i = 0; i < count; i++) {
        OK(hpsm_connection_lost(peer, dialled, 0, NULL));
        note("wait %g", STATUS.retry_in);
        pass(STATUS.retry_in);
    }
}

START_TEST(a_server_that_accepts_and_drops_is_backed_off_from_and_given_up_on) {
    OPEN(.min_uptime = 5, .max_attempts = 4, .no_jitter = true);
    const double delays[] = {1, 1.6, 2.56};
    for (size_t i = 0; i < HPSM_COUNT(delays); i++) {
        establish();
        pass(4.5);
        ck_assert_double_eq_tol(fail_and_wait(), delays[i], 1e-8);
    }
    establish();
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    EXPECT_STATE(GAVE_UP);
    FINISH("dial 1, hang up, dial 2, hang up, dial 3, hang up, dial 4, hang up");
}
END_TEST

START_TEST(a_link_that_lasts_resets_the_backoff_whatever_it_hears_and_sends) {
    OPEN(.min_uptime = 5, .max_attempts = 2, .no_jitter = true, .ping = ping, .keepalive = 60);
    fail_and_wait();
    establish();
    for (int second = 0; second < 5; second++) {
        ck_assert_uint_eq(STATUS.attempt, 2);
        OK(hpsm_connection_heard(peer, dialled));
        OK(hpsm_connection_sent(peer, dialled));
        pass(1);
    }
    ck_assert_uint_eq(STATUS.attempt, 0);
    ck_assert_double_eq(fail_and_wait(), 1);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(a_link_that_falls_silent_too_soon_can_be_the_last_attempt) {
    CONNECT(.min_uptime = 10, .silence_timeout = 3, .max_attempts = 1);
    pass(3);
    EXPECT_STATE(GAVE_UP);
    expect_error(HPSM_CAUSE_SILENCE, 0, "the link went silent");
    FINISH("hang up");
}
END_TEST

START_TEST(the_next_dial_is_when_the_server_says) {
    CONNECT(.max_delay = 2, .hang_up = hang_up_with_reason);
    OK(hpsm_connection_retry_after(peer, dialled, 30));
    expect_error(HPSM_CAUSE_RETRY_AFTER, 0, "the peer said to come back later");
    ck_assert_double_eq(STATUS.retry_in, 30);
    pass(29.5);
    EXPECT_NOTES("hang up: retry after");
    pass(0.5);
    EXPECT_NOTES("dial 1");
    ck_assert_double_le(fail_and_wait(), 2.4);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(being_told_to_come_back_counts_as_a_failed_attempt) {
    OPEN(.max_attempts = 3, .no_jitter = true);
    OK(hpsm_connection_retry_after(peer, dialled, 30));
    pass(30);
    OK(hpsm_connection_retry_after(peer, dialled, 0));
    EXPECT_DEADLINE(1.6);
    pass(1.6);
    OK(hpsm_connection_retry_after(peer, dialled, 30));
    EXPECT_STATE(GAVE_UP);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(a_named_delay_that_is_no_time_is_refused_or_from_a_mailbox_ignored) {
    const double bad[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i <= HPSM_COUNT(bad); i++) {
        double seconds = i < HPSM_COUNT(bad) ? bad[i] : 7;
        OPEN(.no_jitter = true);
        if (i < HPSM_COUNT(bad))
            EXPECT(HPSM_E_ARGUMENT, hpsm_connection_retry_after(peer, dialled, seconds));
        hpsm_mailbox *mailbox = hpsm_mailbox_create(hpsm_connection_machine(peer), NULL, NULL);
        hpsm_message message = {.event = HPSM_CONNECTION_ON_LOST,
                                .token = dialled,
                                .payload = HPSM_PAYLOAD(double, &seconds)};
        EXPECT(HPSM_QUEUED, hpsm_mailbox_post(mailbox, &message));
        OK(hpsm_mailbox_drain(mailbox));
        ck_assert_double_eq(STATUS.retry_in, i < HPSM_COUNT(bad) ? 1 : 7);
        OK(hpsm_mailbox_destroy(mailbox));
        FINISH("dial 1, hang up");
    }
}
END_TEST

START_TEST(each_endpoint_is_tried_in_turn_and_the_delay_grows_once_a_round) {
    OPEN(ENDPOINTS(3));
    fail_times(6);
    FINISH("dial a, wait 0.001, dial b, wait 0.001, dial c, wait 1, "
           "dial a, wait 0.001, dial b, wait 0.001, dial c, wait 1.6, dial a");
}
END_TEST

START_TEST(a_lost_link_waits_and_then_begins_a_round_at_the_next_endpoint) {
    OPEN(ENDPOINTS(3));
    fail_times(1);
    establish();
    fail_times(4);
    FINISH("dial a, wait 0.001, dial b, wait 1, "
           "dial c, wait 0.001, dial a, wait 0.001, dial b, wait 1.6, dial c");
}
END_TEST

START_TEST(opening_again_starts_at_the_first_endpoint) {
    OPEN(ENDPOINTS(3), .max_attempts = 2);
    fail_times(1);
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    EXPECT_STATE(GAVE_UP);
    ck_assert_uint_eq(STATUS.endpoint, 1);
    OK(hpsm_connection_open(peer));
    FINISH("dial a, wait 0.001, dial b, dial a");
}
END_TEST

START_TEST(nothing_is_dialled_offline_and_back_online_the_backoff_is_fresh) {
    OPEN(.goes_offline = true, .no_jitter = true);
    fail_and_wait();
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    notes();
    OK(hpsm_connection_set_online(peer, false));
    EXPECT_STATE(OFFLINE);
    ck_assert_double_infinite(hpsm_connection_next_deadline(peer));
    pass(3600);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_retry_now(peer));
    EXPECT(HPSM_UNHANDLED, hpsm_connection_open(peer));
    EXPECT_NOTES("");
    OK(hpsm_connection_set_online(peer, true));
    EXPECT_NOTES("dial 1");
    ck_assert_double_eq(fail_and_wait(), 1);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(going_offline_hangs_up_and_is_no_failure) {
    CONNECT(.goes_offline = true, .hang_up = hang_up_with_reason, .max_attempts = 1);
    OK(hpsm_connection_set_online(peer, true));
    OK(hpsm_connection_set_online(peer, false));
    OK(hpsm_connection_set_online(peer, false));
    expect_error(HPSM_CAUSE_NONE, 0, "");
    EXPECT(HPSM_E_STALE, hpsm_connection_lost(peer, dialled, 0, NULL));
    FINISH("hang up: offline");
}
END_TEST

START_TEST(the_network_s_return_opens_nothing_that_is_not_wanted) {
    OPEN(.goes_offline = true);
    OK(hpsm_connection_set_online(peer, false));
    OK(hpsm_connection_close(peer));
    OK(hpsm_connection_set_online(peer, true));
    EXPECT_STATE(DISCONNECTED);
    OK(hpsm_connection_open(peer));
    OK(hpsm_connection_fatal(peer, dialled, 0, NULL));
    OK(hpsm_connection_set_online(peer, false));
    OK(hpsm_connection_set_online(peer, true));
    EXPECT_STATE(GAVE_UP);
    FINISH("dial 1, hang up, dial 1, hang up");
}
END_TEST

START_TEST(a_connection_that_is_opened_while_the_network_is_down_waits_for_it) {
    for (int way = 0; way < 3; way++) {
        OPEN(.goes_offline = true);
        OK(way ? hpsm_connection_fatal(peer, dialled, 0, NULL) : hpsm_connection_close(peer));
        OK(hpsm_connection_set_online(peer, false));
        OK(way == 2 ? hpsm_connection_retry_now(peer) : hpsm_connection_open(peer));
        EXPECT_STATE(OFFLINE);
        EXPECT_NOTES("dial 1, hang up");
        OK(hpsm_connection_set_online(peer, true));
        FINISH("dial 1, hang up");
    }
}
END_TEST

START_TEST(only_a_connection_that_goes_offline_can_be_told_of_the_network) {
    CONNECT(0);
    EXPECT(HPSM_E_ARGUMENT, hpsm_connection_set_online(peer, false));
    EXPECT(HPSM_E_ARGUMENT, hpsm_connection_set_online(peer, true));
    EXPECT_STATE(CONNECTED);
    FINISH("hang up");
}
END_TEST

START_TEST(a_named_delay_too_long_for_the_clock_still_ends) {
    OPEN(0);
    OK(hpsm_connection_retry_after(peer, dialled, 4294967295.0));
    ck_assert_double_eq(STATUS.retry_in, 1e9);
    FINISH("dial 1, hang up");
}
END_TEST

Suite *connection_recovery_suite(void) {
    return SUITE(
        "connection recovery", a_server_that_accepts_and_drops_is_backed_off_from_and_given_up_on,
        a_link_that_lasts_resets_the_backoff_whatever_it_hears_and_sends,
        a_link_that_falls_silent_too_soon_can_be_the_last_attempt,
        the_next_dial_is_when_the_server_says, being_told_to_come_back_counts_as_a_failed_attempt,
        a_named_delay_that_is_no_time_is_refused_or_from_a_mailbox_ignored,
        each_endpoint_is_tried_in_turn_and_the_delay_grows_once_a_round,
        a_lost_link_waits_and_then_begins_a_round_at_the_next_endpoint,
        opening_again_starts_at_the_first_endpoint,
        nothing_is_dialled_offline_and_back_online_the_backoff_is_fresh,
        going_offline_hangs_up_and_is_no_failure,
        the_network_s_return_opens_nothing_that_is_not_wanted,
        a_connection_that_is_opened_while_the_network_is_down_waits_for_it,
        only_a_connection_that_goes_offline_can_be_told_of_the_network,
        a_named_delay_too_long_for_the_clock_still_ends);
}
