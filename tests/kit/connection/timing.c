/* The keepalive, and changing a connection's times while it runs. */
#include "fixture.h"

static void hear(void) {
    OK(hpsm_connection_heard(peer, dialled));
}

/* Each second is noted and passes, and then something arrives. */
static void listen_for(int seconds) {
    for (int second = 1; second <= seconds; second++) {
        note("%d", second);
        pass(1);
        hear();
    }
}

START_TEST(a_client_that_only_receives_still_pings_at_a_fixed_interval) {
    CONNECT(.ping = ping, .keepalive = 3);
    listen_for(7);
    FINISH("1, 2, 3, ping, 4, 5, 6, ping, 7, hang up");
}
END_TEST

START_TEST(the_keepalive_counts_from_the_last_thing_sent) {
    CONNECT(.ping = ping, .keepalive = 3);
    listen_for(2);
    OK(hpsm_connection_sent(peer, dialled));
    EXPECT_DEADLINE(3);
    listen_for(3);
    FINISH("1, 2, 1, 2, 3, ping, hang up");
}
END_TEST

START_TEST(a_mailbox_can_report_that_something_was_sent) {
    CONNECT(.ping = ping, .keepalive = 3);
    listen_for(2);
    EXPECT_DEADLINE(1);
    report_by_mailbox(HPSM_CONNECTION_ON_SENT);
    EXPECT_DEADLINE(3);
    FINISH("1, 2, hang up");
}
END_TEST

START_TEST(a_client_that_only_sends_pings_a_silent_peer_before_it_gives_up) {
    CONNECT(.ping = ping, .keepalive = 2);
    for (int second = 1; STATUS.state == HPSM_CONNECTION_CONNECTED; second++) {
        OK(hpsm_connection_sent(peer, dialled));
        note("%d", second);
        pass(1);
    }
    expect_error(HPSM_CAUSE_SILENCE, 0, "the link went silent");
    FINISH("1, 2, 3, 4, ping, 5, 6, hang up");
}
END_TEST

START_TEST(an_idle_link_that_answers_gets_one_ping_for_each_keepalive) {
    const double silence_timeouts[] = {0, 18, INFINITY};
    for (size_t i = 0; i < HPSM_COUNT(silence_timeouts); i++) {
        CONNECT(.ping = ping, .keepalive = 10, .silence_timeout = silence_timeouts[i]);
        for (int beat = 0; beat < 5; beat++) {
            EXPECT_DEADLINE(beat == 0 ? 10 : 9.5);
            pass(hpsm_connection_next_deadline(peer));
            EXPECT_NOTES("ping");
            pass(0.5);
            hear();
        }
        FINISH("hang up");
    }
}
END_TEST

START_TEST(whatever_the_keepalive_a_ping_has_a_third_of_the_silence_to_be_answered) {
    const double keepalives[] = {8.9, 9, 60};
    for (size_t i = 0; i < HPSM_COUNT(keepalives); i++) {
        CONNECT(.ping = ping, .keepalive = keepalives[i], .silence_timeout = 9);
        EXPECT_DEADLINE(6);
        FINISH("hang up");
    }
}
END_TEST

START_TEST(sending_is_of_no_account_without_a_keepalive_or_a_link) {
    OPEN(.ping = ping, .keepalive = 1);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_sent(peer, dialled));
    EXPECT(HPSM_E_STALE, hpsm_connection_sent(peer, 0));
    FINISH("dial 1, hang up");
    CONNECT(.ping = ping);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_sent(peer, dialled));
    FINISH("hang up");
}
END_TEST

START_TEST(an_hour_asleep_brings_one_keepalive_ping) {
    CONNECT(.ping = ping, .keepalive = 1, .silence_timeout = INFINITY);
    pass(3600);
    EXPECT_STATE(CONNECTED);
    FINISH("ping, hang up");
}
END_TEST

START_TEST(one_clock_of_a_link_loses_no_time_to_the_deadline_of_another) {
    CONNECT(.ping = ping, .keepalive = 10, .min_uptime = 1, .silence_timeout = INFINITY);
    pass(4);
    EXPECT_DEADLINE(6);
    FINISH("hang up");
    CONNECT(.ping = ping, .keepalive = 1, .min_uptime = 10, .silence_timeout = INFINITY);
    pass(10);
    ck_assert_uint_eq(STATUS.attempt, 0);
    FINISH("ping, hang up");
}
END_TEST

START_TEST(a_heartbeat_that_the_server_names_applies_at_once) {
    CONNECT(.ping = ping);
    EXPECT_DEADLINE(15);
    OK(RETIME(NULL, .heartbeat = 2));
    for (int second = 1; STATUS.state == HPSM_CONNECTION_CONNECTED; second++) {
        note("%d", second);
        pass(1);
    }
    EXPECT_NOTES("1, 2, ping, 3, 4, ping, 5, 6, hang up");
    OK(hpsm_connection_retry_now(peer));
    establish();
    EXPECT_DEADLINE(2);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_keepalive_can_wait_for_the_server_to_name_it) {
    OPEN(.ping = ping, .keepalive = INFINITY);
    OK(RETIME(NULL, .keepalive = 40));
    establish();
    EXPECT_DEADLINE(40);
    pass(10);
    OK(RETIME(NULL, .keepalive = 25));
    EXPECT_DEADLINE(15);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_keepalive_that_retiming_makes_overdue_pings_at_once_and_on_time_after) {
    CONNECT(.ping = ping, .keepalive = 60);
    pass(10);
    OK(RETIME(NULL, .keepalive = 5));
    EXPECT_NOTES("ping");
    pass(5);
    FINISH("ping, hang up");
}
END_TEST

START_TEST(a_shorter_silence_timeout_does_not_condemn_a_link_that_was_never_pinged) {
    CONNECT(.ping = ping);
    pass(10);
    OK(RETIME(NULL, .silence_timeout = 3));
    EXPECT_STATE(CONNECTED);
    EXPECT_DEADLINE(1);
    FINISH("hang up");
}
END_TEST

START_TEST(retiming_other_things_does_not_hide_a_silence) {
    CONNECT(.silence_timeout = 3);
    for (int second = 1; second <= 3; second++) {
        OK(RETIME(NULL, .silence_timeout = 3, .first_delay = second));
        pass(1);
    }
    EXPECT_STATE(RECONNECTING);
    FINISH("hang up");
}
END_TEST

START_TEST(new_delays_apply_from_the_next_failure) {
    OPEN(.no_jitter = true);
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    OK(RETIME(NULL, .first_delay = 5, .multiplier = 3, .max_delay = 20));
    EXPECT_DEADLINE(1);
    pass(1);
    const double delays[] = {5, 15, 20};
    for (size_t i = 0; i < HPSM_COUNT(delays); i++)
        ck_assert_double_eq(fail_and_wait(), delays[i]);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

static void dial_in_a_hurry(hpsm_connection *connection, hpsm_token attempt, void *user) {
    dial(connection, attempt, user);
    EXPECT(HPSM_QUEUED,
           hpsm_connection_retime(connection, &(hpsm_connection_desc){.connect_timeout = 2}, NULL));
}

START_TEST(a_callback_can_retime) {
    OPEN(.dial = dial_in_a_hurry);
    EXPECT_DEADLINE(2);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(retiming_between_attempts_is_no_refusal_and_holds_for_the_next) {
    OPEN(0);
    OK(hpsm_connection_close(peer));
    OK(RETIME(NULL, .connect_timeout = 3));
    OK(hpsm_machine_error(hpsm_connection_machine(peer), NULL));
    OK(hpsm_connection_open(peer));
    EXPECT_DEADLINE(3);
    FINISH("dial 1, hang up, dial 1, hang up");
}
END_TEST

static void meddle(const hpsm_trace *trace, void *user) {
    (void)trace, (void)user;
    EXPECT(HPSM_E_BUSY, RETIME(NULL, .heartbeat = 1));
    EXPECT(HPSM_E_BUSY, hpsm_connection_set_online(peer, false));
}

START_TEST(what_a_tracer_asks_is_refused_whole) {
    OPEN(.ping = ping, .goes_offline = true);
    hpsm_observer tracer = {.on_trace = meddle};
    OK(hpsm_machine_subscribe(hpsm_connection_machine(peer), &tracer));
    OK(hpsm_connection_close(peer));
    OK(hpsm_machine_unsubscribe(hpsm_connection_machine(peer), &tracer));
    OK(hpsm_connection_open(peer));
    establish();
    EXPECT_DEADLINE(15);
    OK(RETIME(NULL, .max_delay = 60));
    EXPECT_DEADLINE(15);
    OK(hpsm_connection_destroy(peer));
}
END_TEST

START_TEST(bad_times_are_refused_and_change_nothing) {
    const struct {
        hpsm_connection_desc times;
        const char *words;
    } cases[] = {
        {{.heartbeat = 1, .silence_timeout = 1}, "chat: silence_timeout must be more"},
        {{.heartbeat = 1, .first_delay = NAN}, "first_delay"},
        {{.heartbeat = -1}, "heartbeat must"},
        {{.heartbeat = 1e-6}, "heartbeat must be 0.001 or more"},
        {{.jitter = 2}, "jitter"},
        {{.keepalive = 1}, "keepalive can change only if it was set from the start"},
        {{.min_uptime = 1}, "min_uptime can change only if it was set from the start"},
        {{.close_timeout = 1}, "needs a goodbye"},
    };
    CONNECT(.name = "chat", .ping = ping);
    hpsm_error error;
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        EXPECT(HPSM_E_ARGUMENT, hpsm_connection_retime(peer, &cases[i].times, &error));
        EXPECT_ERROR(error, HPSM_E_ARGUMENT, cases[i].words);
    }
    EXPECT(HPSM_E_ARGUMENT, hpsm_connection_retime(peer, NULL, &error));
    OK(RETIME(&error, .max_delay = 60));
    OK(error.code);
    EXPECT_DEADLINE(15);
    FINISH("hang up");
}
END_TEST

START_TEST(either_limit_of_silence_starts_the_count_afresh) {
    CONNECT(.ping = ping, .heartbeat = 15, .silence_timeout = 45);
    pass(10);
    OK(RETIME(NULL, .heartbeat = 12));
    EXPECT_DEADLINE(12);
    pass(10);
    OK(RETIME(NULL, .silence_timeout = 40));
    EXPECT_DEADLINE(12);
    FINISH("hang up");
}
END_TEST

enum deed { LOSES, IS_TOLD_TO_WAIT, CLOSES, RETIMES, REDIALS, UPDATES, FLUSHES_AND_LOSES };

static void ping_and_act(hpsm_connection *connection, hpsm_token attempt, void *user) {
    enum deed deed = *(const enum deed *)user;
    ping(connection, attempt, user);
    for (int i = 0; deed == FLUSHES_AND_LOSES && i < 1000; i++)
        EXPECT(HPSM_QUEUED, hpsm_connection_sent(connection, attempt));
    if (deed == LOSES || deed == REDIALS || deed == FLUSHES_AND_LOSES)
        EXPECT(HPSM_QUEUED, hpsm_connection_lost(connection, attempt, 0, NULL));
    if (deed == REDIALS)
        EXPECT(HPSM_QUEUED, hpsm_connection_retry_now(connection));
    if (deed == IS_TOLD_TO_WAIT)
        EXPECT(HPSM_QUEUED, hpsm_connection_retry_after(connection, attempt, 30));
    if (deed == CLOSES)
        EXPECT(HPSM_QUEUED, hpsm_connection_close(connection));
    if (deed == RETIMES)
        EXPECT(HPSM_QUEUED, RETIME(NULL, .keepalive = 2));
    if (deed == RETIMES || deed == UPDATES)
        EXPECT(HPSM_E_BUSY, hpsm_connection_update(connection, 1));
}

START_TEST(what_a_ping_begins_after_a_long_sleep_gets_its_full_time) {
    const struct {
        enum deed deed;
        double deadline;
        const char *notes;
    } cases[] = {{LOSES, 1, "ping, hang up"},
                 {IS_TOLD_TO_WAIT, 30, "ping, hang up"},
                 {CLOSES, 5, "ping, goodbye"},
                 {RETIMES, 2, "ping"},
                 {REDIALS, 20, "ping, hang up, dial 1"},
                 {UPDATES, 1, "ping, hang up"},
                 {FLUSHES_AND_LOSES, 1, "ping, hang up"}};
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        enum deed deed = cases[i].deed;
        CONNECT(.ping = ping_and_act, .user = &deed, .keepalive = 60, .min_uptime = 10,
                .goodbye = goodbye, .no_jitter = true);
        pass(3600);
        EXPECT_NOTES(cases[i].notes);
        EXPECT_DEADLINE(cases[i].deadline);
        OK(hpsm_connection_destroy(peer));
    }
}
END_TEST

static void dial_and_send(hpsm_connection *connection, hpsm_token attempt, void *user) {
    dial(connection, attempt, user);
    EXPECT(HPSM_QUEUED, hpsm_connection_sent(connection, attempt));
}

START_TEST(something_sent_before_the_handshake_hides_nothing_sent_after_it) {
    CONNECT(.dial = dial_and_send, .ping = ping, .keepalive = 3);
    pass(1);
    OK(hpsm_connection_sent(peer, dialled));
    EXPECT_DEADLINE(3);
    FINISH("hang up");
}
END_TEST

Suite *connection_timing_suite(void) {
    return SUITE(
        "connection timing", a_client_that_only_receives_still_pings_at_a_fixed_interval,
        the_keepalive_counts_from_the_last_thing_sent, a_mailbox_can_report_that_something_was_sent,
        a_client_that_only_sends_pings_a_silent_peer_before_it_gives_up,
        an_idle_link_that_answers_gets_one_ping_for_each_keepalive,
        whatever_the_keepalive_a_ping_has_a_third_of_the_silence_to_be_answered,
        sending_is_of_no_account_without_a_keepalive_or_a_link,
        an_hour_asleep_brings_one_keepalive_ping,
        one_clock_of_a_link_loses_no_time_to_the_deadline_of_another,
        a_heartbeat_that_the_server_names_applies_at_once,
        a_keepalive_can_wait_for_the_server_to_name_it,
        a_keepalive_that_retiming_makes_overdue_pings_at_once_and_on_time_after,
        a_shorter_silence_timeout_does_not_condemn_a_link_that_was_never_pinged,
        retiming_other_things_does_not_hide_a_silence, new_delays_apply_from_the_next_failure,
        a_callback_can_retime, retiming_between_attempts_is_no_refusal_and_holds_for_the_next,
        what_a_tracer_asks_is_refused_whole, bad_times_are_refused_and_change_nothing,
        either_limit_of_silence_starts_the_count_afresh,
        what_a_ping_begins_after_a_long_sleep_gets_its_full_time,
        something_sent_before_the_handshake_hides_nothing_sent_after_it);
}
