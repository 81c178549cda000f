/* A connection with none of the optional parts. */
#include "fixture.h"

#include <hpsm/mailbox.h>

START_TEST(an_observer_hears_a_connection_pass_through_its_named_states) {
    OPEN(.name = "scores");
    hpsm_observer observer = {.on_state_changed = note_move};
    hpsm_machine *machine = hpsm_connection_machine(peer);
    ck_assert_str_eq(hpsm_chart_describe(hpsm_machine_chart(machine))->name, "scores");
    OK(hpsm_machine_subscribe(machine, &observer));
    OK(hpsm_connection_established(peer, dialled));
    fail_and_wait();
    OK(hpsm_connection_fatal(peer, dialled, 0, NULL));
    OK(hpsm_connection_close(peer));
    OK(hpsm_machine_unsubscribe(machine, &observer));
    FINISH("dial 1, connecting -> connected, hang up, connected -> reconnecting, dial 1, "
           "reconnecting -> connecting, hang up, connecting -> gave_up, gave_up -> disconnected");
}
END_TEST

START_TEST(a_connection_can_get_connected_from_every_state) {
    OPEN(.ping = ping);
    expect_no_dead_end(hpsm_connection_machine(peer), HPSM_CONNECTION_CONNECTED);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(the_very_first_connect_is_retried_like_any_other) {
    OPEN(.no_jitter = true);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_open(peer));
    OK(hpsm_connection_lost(peer, dialled, 111, "refused"));
    expect_error(HPSM_CAUSE_LOST, 111, "refused");
    pass(0.75);
    ck_assert_double_eq(STATUS.retry_in, 0.25);
    ck_assert_uint_eq(STATUS.token, 0);
    pass(0.25);
    ck_assert_uint_eq(STATUS.token, dialled);
    ck_assert_double_infinite(STATUS.retry_in);
    FINISH("dial 1, hang up, dial 2, hang up");
}
END_TEST

static void note_cause(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)attempt, (void)user;
    note("%s", hpsm_connection_status_of(connection).error.message);
}

START_TEST(hanging_up_can_read_why_the_attempt_failed) {
    OPEN(.hang_up = note_cause, .silence_timeout = 5);
    OK(hpsm_connection_lost(peer, dialled, 111, "refused"));
    OK(hpsm_connection_retry_now(peer));
    pass(20);
    OK(hpsm_connection_retry_now(peer));
    OK(hpsm_connection_established(peer, dialled));
    pass(5);
    OK(hpsm_connection_retry_now(peer));
    OK(hpsm_connection_fatal(peer, dialled, 0, "banned"));
    EXPECT_NOTES("dial 1, refused, dial 2, connecting timed out, dial 3, the link went silent, "
                 "dial 1, banned");
    OK(hpsm_connection_destroy(peer));
}
END_TEST

static void expect_no_cause(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)attempt, (void)user;
    ck_assert_int_eq(hpsm_connection_status_of(connection).cause, HPSM_CAUSE_NONE);
    note("hang up");
}

START_TEST(closing_and_destroying_are_not_failures) {
    OPEN(.hang_up = expect_no_cause);
    OK(hpsm_connection_close(peer));
    OK(hpsm_connection_open(peer));
    FINISH("dial 1, hang up, dial 1, hang up");
}
END_TEST

START_TEST(closing_while_waiting_to_retry_makes_no_further_attempt) {
    OPEN(0);
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    OK(hpsm_connection_close(peer));
    ck_assert_double_infinite(hpsm_connection_next_deadline(peer));
    pass(1000);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_retry_now(peer));
    EXPECT(HPSM_UNHANDLED, hpsm_connection_close(peer));
    EXPECT_STATE(DISCONNECTED);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(no_report_from_an_old_socket_touches_the_new_one) {
    OPEN(0);
    const hpsm_token stale[] = {dialled, 0, UINT64_MAX};
    fail_and_wait();
    EXPECT(HPSM_E_STALE, hpsm_connection_established(peer, stale[0]));
    OK(hpsm_connection_established(peer, dialled));
    for (size_t i = 0; i < HPSM_COUNT(stale); i++) {
        EXPECT(HPSM_E_STALE, hpsm_connection_lost(peer, stale[i], 1, "old"));
        EXPECT(HPSM_E_STALE, hpsm_connection_fatal(peer, stale[i], 1, "old"));
        EXPECT(HPSM_E_STALE, hpsm_connection_heard(peer, stale[i]));
    }
    EXPECT_STATE(CONNECTED);
    expect_error(HPSM_CAUSE_LOST, 0, "the link was lost");
    FINISH("dial 1, hang up, dial 2, hang up");
}
END_TEST

START_TEST(the_delay_grows_until_a_handshake_completes) {
    OPEN(.no_jitter = true);
    const double delays[] = {1, 1.6, 2.56, 4.096};
    for (size_t i = 0; i < HPSM_COUNT(delays); i++) {
        EXPECT(HPSM_UNHANDLED, hpsm_connection_heard(peer, dialled));
        ck_assert_double_eq_tol(fail_and_wait(), delays[i], 1e-8);
    }
    OK(hpsm_connection_established(peer, dialled));
    ck_assert_double_eq(fail_and_wait(), 1);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(retry_now_skips_the_wait_but_never_dials_twice) {
    OPEN(.no_jitter = true);
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    OK(hpsm_connection_retry_now(peer));
    EXPECT(HPSM_UNHANDLED, hpsm_connection_retry_now(peer));
    pass(5);
    FINISH("dial 1, hang up, dial 2, hang up");
}
END_TEST

START_TEST(after_ten_thousand_failures_the_delay_is_at_its_cap_with_jitter) {
    OPEN(.seed = 1);
    for (int i = 0; i < 20; i++)
        fail_and_wait();
    double least = INFINITY, most = 0;
    for (int i = 20; i < 10000; i++) {
        double delay = fail_and_wait();
        least = delay < least ? delay : least;
        most = delay > most ? delay : most;
    }
    ck_assert_msg(least >= 96 && least < 97 && most > 143 && most <= 144, "%g to %g", least, most);
    ck_assert_uint_eq(STATUS.attempt, 10001);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

static double first_delay_with(uint64_t seed) {
    OPEN(.seed = seed);
    double delay = fail_and_wait();
    OK(hpsm_connection_destroy(peer));
    return delay;
}

START_TEST(the_seed_decides_the_jitter) {
    double one = first_delay_with(1), again = first_delay_with(1), two = first_delay_with(2);
    ck_assert_double_eq(one, again);
    ck_assert_double_ne_tol(one, two, 0.001);
}
END_TEST

START_TEST(connections_with_no_seed_do_not_retry_in_step) {
    OPEN(0);
    hpsm_connection *first = peer;
    double delay = fail_and_wait();
    OPEN(0);
    double other = fail_and_wait();
    ck_assert_double_ne(delay, other);
    OK(hpsm_connection_destroy(first));
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(connecting_times_out_after_twenty_seconds) {
    OPEN(0);
    ck_assert_double_eq(hpsm_connection_next_deadline(peer), 20);
    pass(19.5);
    EXPECT_STATE(CONNECTING);
    pass(0.5);
    EXPECT_STATE(RECONNECTING);
    expect_error(HPSM_CAUSE_TIMEOUT, 0, "connecting timed out");
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_silent_link_is_pinged_and_then_given_up_for_lost) {
    OPEN(.ping = ping, .heartbeat = 2);
    OK(hpsm_connection_established(peer, dialled));
    for (int second = 1; second <= 6; second++) {
        EXPECT_STATE(CONNECTED);
        note("%d", second);
        pass(1);
    }
    expect_error(HPSM_CAUSE_SILENCE, 0, "the link went silent");
    FINISH("dial 1, 1, 2, ping, 3, 4, ping, 5, 6, hang up");
}
END_TEST

START_TEST(a_link_that_answers_its_pings_stays_up) {
    OPEN(.ping = ping);
    OK(hpsm_connection_established(peer, dialled));
    notes();
    for (int beat = 0; beat < 10; beat++) {
        ck_assert_double_eq(hpsm_connection_next_deadline(peer), 15);
        pass(15);
        EXPECT_NOTES("ping");
        pass(1);
        OK(hpsm_connection_heard(peer, dialled));
    }
    FINISH("hang up");
}
END_TEST

START_TEST(with_no_ping_only_a_silence_timeout_ends_a_quiet_link) {
    const double timeouts[] = {0, 30};
    for (size_t i = 0; i < HPSM_COUNT(timeouts); i++) {
        OPEN(.silence_timeout = timeouts[i]);
        OK(hpsm_connection_established(peer, dialled));
        pass(3600);
        ck_assert_int_eq(STATUS.state,
                         i ? HPSM_CONNECTION_RECONNECTING : HPSM_CONNECTION_CONNECTED);
        FINISH("dial 1, hang up");
    }
}
END_TEST

START_TEST(an_hour_asleep_while_waiting_brings_one_attempt_with_its_full_time) {
    OPEN(0);
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    pass(3600);
    ck_assert_double_eq_tol(hpsm_connection_next_deadline(peer), 20, 1e-6);
    FINISH("dial 1, hang up, dial 2, hang up");
}
END_TEST

START_TEST(an_hour_asleep_while_connected_brings_one_ping_and_one_attempt) {
    OPEN(.ping = ping, .heartbeat = 1, .silence_timeout = 60, .no_jitter = true);
    OK(hpsm_connection_established(peer, dialled));
    pass(3600);
    ck_assert_double_eq(STATUS.retry_in, 1);
    pass(1);
    FINISH("dial 1, ping, hang up, dial 1, hang up");
}
END_TEST

START_TEST(it_gives_up_when_the_attempts_run_out_however_the_last_one_ends) {
    OPEN(.max_attempts = 2);
    fail_and_wait();
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    EXPECT_STATE(GAVE_UP);
    pass(3600);
    OK(hpsm_connection_retry_now(peer));
    expect_error(HPSM_CAUSE_NONE, 0, "");
    fail_and_wait();
    pass(20);
    EXPECT_STATE(GAVE_UP);
    FINISH("dial 1, hang up, dial 2, hang up, dial 1, hang up, dial 2, hang up");
}
END_TEST

START_TEST(losing_an_established_link_is_not_a_failed_attempt) {
    OPEN(.max_attempts = 1);
    OK(hpsm_connection_established(peer, dialled));
    fail_and_wait();
    FINISH("dial 1, hang up, dial 1, hang up");
}
END_TEST

START_TEST(a_fatal_error_is_not_retried_until_the_connection_is_opened_again) {
    OPEN(0);
    OK(hpsm_connection_fatal(peer, dialled, 403, "banned"));
    pass(3600);
    EXPECT_STATE(GAVE_UP);
    expect_error(HPSM_CAUSE_FATAL, 403, "banned");
    OK(hpsm_connection_open(peer));
    OK(hpsm_connection_close(peer));
    FINISH("dial 1, hang up, dial 1, hang up");
}
END_TEST

static void dial_and_fail(hpsm_connection *connection, hpsm_token attempt, void *user) {
    dial(connection, attempt, user);
    EXPECT(HPSM_QUEUED, hpsm_connection_lost(connection, attempt, 1, "no route"));
    EXPECT(HPSM_QUEUED, hpsm_connection_fatal(connection, attempt, 2, "too late"));
    EXPECT(HPSM_E_BUSY, hpsm_connection_update(connection, 1));
    EXPECT(HPSM_E_BUSY, hpsm_connection_destroy(connection));
}

START_TEST(a_dial_that_fails_at_once_waits_even_with_the_shortest_delay) {
    OPEN(.dial = dial_and_fail, .first_delay = 1e-30, .jitter = 1);
    pass(3600);
    expect_error(HPSM_CAUSE_LOST, 1, "no route");
    FINISH("dial 1, hang up, dial 2, hang up");
}
END_TEST

START_TEST(times_too_long_for_the_clock_never_come) {
    OPEN(.first_delay = 1e300, .multiplier = 1e300, .connect_timeout = 1e300);
    pass(1e6);
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    pass(1e6);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(reports_can_come_through_a_mailbox) {
    OPEN(0);
    hpsm_mailbox *mailbox = hpsm_mailbox_create(hpsm_connection_machine(peer), NULL, NULL);
    hpsm_connection_error error = {.code = 5};
    memset(error.message, 'x', sizeof error.message);
    const hpsm_id events[] = {HPSM_CONNECTION_ON_ESTABLISHED, HPSM_CONNECTION_ON_LOST,
                              HPSM_CONNECTION_ON_FATAL};
    for (size_t i = 0; i < HPSM_COUNT(events); i++)
        EXPECT(HPSM_QUEUED,
               hpsm_mailbox_post(mailbox, &(hpsm_message){.event = events[i],
                                                          .token = dialled,
                                                          .payload = HPSM_PAYLOAD(
                                                              hpsm_connection_error, &error)}));
    OK(hpsm_mailbox_drain(mailbox));
    EXPECT_STATE(RECONNECTING);
    error.message[sizeof error.message - 1] = '\0';
    expect_error(HPSM_CAUSE_LOST, 5, error.message);
    OK(hpsm_mailbox_destroy(mailbox));
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_bad_description_is_refused_with_the_field_at_fault) {
    static const hpsm_connection_stage bad_stages[] = {{.name = NULL, .timeout = 1},
                                                       {.name = "tls", .timeout = NAN}};
    const struct {
        hpsm_connection_desc desc;
        const char *words;
    } cases[] = {
        {{.name = "chat"}, "chat: it has no dial"},
        {{.dial = dial, .first_delay = -1}, "first_delay"},
        {{.dial = dial, .first_delay = INFINITY}, "first_delay"},
        {{.dial = dial, .multiplier = 0.5}, "multiplier"},
        {{.dial = dial, .max_delay = 0.5}, "max_delay"},
        {{.dial = dial, .jitter = 20}, "jitter"},
        {{.dial = dial, .connect_timeout = NAN}, "connect_timeout"},
        {{.dial = dial, .ping = ping, .heartbeat = -1}, "heartbeat must"},
        {{.dial = dial, .silence_timeout = -1}, "silence_timeout must be positive"},
        {{.dial = dial, .heartbeat = 5}, "needs a ping"},
        {{.dial = dial, .ping = ping, .heartbeat = 5, .silence_timeout = 5}, "more than heartbeat"},
        {{.dial = dial, .keepalive = 5}, "keepalive needs a ping"},
        {{.dial = dial, .ping = ping, .keepalive = 1e-9}, "keepalive must"},
        {{.dial = dial, .ping = ping, .keepalive = NAN}, "keepalive must"},
        {{.dial = dial, .min_uptime = -1}, "min_uptime"},
        {{.dial = dial, .close_timeout = 1}, "needs a goodbye"},
        {{.dial = dial, .goodbye = goodbye, .close_timeout = -1}, "close_timeout must"},
        {{.dial = dial, .stage_count = 1}, "set together"},
        {{.dial = dial, .stages = bad_stages}, "set together"},
        {{.dial = dial, .stages = bad_stages, .stage_count = 1}, "needs a name"},
        {{.dial = dial, .stages = bad_stages + 1, .stage_count = 1}, "stage's timeout"},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        hpsm_error error;
        ck_assert_ptr_null(hpsm_connection_create(&cases[i].desc, &error));
        EXPECT_ERROR(error, HPSM_E_ARGUMENT, cases[i].words);
    }
}
END_TEST

START_TEST(a_bad_dt_moves_no_clock) {
    OPEN(0);
    const double bad[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < HPSM_COUNT(bad); i++)
        EXPECT(HPSM_E_ARGUMENT, hpsm_connection_update(peer, bad[i]));
    ck_assert_double_eq(hpsm_connection_next_deadline(peer), 20);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_null_connection_is_refused) {
    peer = hpsm_connection_create(NULL, NULL);
    ck_assert_ptr_null(hpsm_connection_machine(peer));
    const hpsm_result results[] = {hpsm_connection_open(peer),
                                   hpsm_connection_close(peer),
                                   hpsm_connection_retry_now(peer),
                                   hpsm_connection_update(peer, 1),
                                   hpsm_connection_established(peer, 1),
                                   hpsm_connection_heard(peer, 1),
                                   hpsm_connection_sent(peer, 1),
                                   hpsm_connection_next_stage(peer, 1),
                                   hpsm_connection_retry_after(peer, 1, 1),
                                   hpsm_connection_set_online(peer, true),
                                   RETIME(NULL, .heartbeat = 1),
                                   hpsm_connection_lost(peer, 1, 0, NULL),
                                   hpsm_connection_fatal(peer, 1, 0, NULL)};
    for (size_t i = 0; i < HPSM_COUNT(results); i++)
        EXPECT(HPSM_E_ARGUMENT, results[i]);
    ck_assert_double_infinite(hpsm_connection_next_deadline(peer));
    EXPECT_STATE(DISCONNECTED);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

static bool use_connection(hpsm_allocator allocator, hpsm_error *error) {
    peer = hpsm_connection_create(&(hpsm_connection_desc){.dial = dial, .allocator = allocator},
                                  error);
    return peer && hpsm_connection_open(peer) == HPSM_OK &&
           hpsm_connection_destroy(peer) == HPSM_OK;
}

START_TEST(a_connection_survives_each_allocation_failing) {
    fail_each_allocation(use_connection);
}
END_TEST

Suite *connection_suite(void) {
    return SUITE(
        "connection", an_observer_hears_a_connection_pass_through_its_named_states,
        a_connection_can_get_connected_from_every_state,
        the_very_first_connect_is_retried_like_any_other,
        hanging_up_can_read_why_the_attempt_failed, closing_and_destroying_are_not_failures,
        closing_while_waiting_to_retry_makes_no_further_attempt,
        no_report_from_an_old_socket_touches_the_new_one,
        the_delay_grows_until_a_handshake_completes, retry_now_skips_the_wait_but_never_dials_twice,
        after_ten_thousand_failures_the_delay_is_at_its_cap_with_jitter,
        the_seed_decides_the_jitter, connections_with_no_seed_do_not_retry_in_step,
        connecting_times_out_after_twenty_seconds,
        a_silent_link_is_pinged_and_then_given_up_for_lost, a_link_that_answers_its_pings_stays_up,
        with_no_ping_only_a_silence_timeout_ends_a_quiet_link,
        an_hour_asleep_while_waiting_brings_one_attempt_with_its_full_time,
        an_hour_asleep_while_connected_brings_one_ping_and_one_attempt,
        it_gives_up_when_the_attempts_run_out_however_the_last_one_ends,
        losing_an_established_link_is_not_a_failed_attempt,
        a_fatal_error_is_not_retried_until_the_connection_is_opened_again,
        a_dial_that_fails_at_once_waits_even_with_the_shortest_delay,
        times_too_long_for_the_clock_never_come, reports_can_come_through_a_mailbox,
        a_bad_description_is_refused_with_the_field_at_fault, a_bad_dt_moves_no_clock,
        a_null_connection_is_refused, a_connection_survives_each_allocation_failing);
}
