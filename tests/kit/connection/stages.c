/* The stages of connecting, and the goodbye. */
#include "fixture.h"

#include <hpsm/inspect.h>
#include <stdio.h>

static const hpsm_connection_stage steps[] = {{.name = "resolve", .timeout = 3},
                                              {.name = "tls", .timeout = 5},
                                              {.name = "sign in", .timeout = 0}};

static void next_stage(void) {
    OK(hpsm_connection_next_stage(peer, dialled));
}

START_TEST(an_observer_sees_each_stage_while_the_status_says_connecting) {
    OPEN(STAGES(steps));
    observe_peer();
    for (uint32_t i = 0; i < HPSM_COUNT(steps); i++) {
        if (i > 0)
            next_stage();
        EXPECT_STATE(CONNECTING);
        ck_assert_uint_eq(STATUS.stage, i);
        EXPECT(HPSM_CONNECTION_STAGE + (hpsm_id)i,
               hpsm_machine_state(hpsm_connection_machine(peer)));
    }
    EXPECT(HPSM_UNHANDLED, hpsm_connection_next_stage(peer, dialled));
    establish();
    fail_and_wait();
    ck_assert_uint_eq(STATUS.stage, 0);
    FINISH("dial 1, resolve -> tls, tls -> sign in, sign in -> connected, hang up, "
           "connected -> reconnecting, dial 1, reconnecting -> resolve, hang up");
}
END_TEST

START_TEST(each_stage_has_its_own_timeout_and_the_error_names_it) {
    OPEN(STAGES(steps), .max_attempts = 2);
    pass(2.5);
    next_stage();
    EXPECT_DEADLINE(5);
    pass(3600);
    EXPECT_STATE(RECONNECTING);
    ck_assert_uint_eq(STATUS.stage, 1);
    expect_error(HPSM_CAUSE_TIMEOUT, 0, "connecting timed out: tls");
    OK(hpsm_connection_retry_now(peer));
    pass(3);
    EXPECT_STATE(GAVE_UP);
    expect_error(HPSM_CAUSE_TIMEOUT, 0, "connecting timed out: resolve");
    FINISH("dial 1, hang up, dial 2, hang up");
}
END_TEST

START_TEST(connect_timeout_limits_the_stages_together_and_by_default_cuts_none_short) {
    OPEN(STAGES(steps));
    next_stage();
    next_stage();
    EXPECT_DEADLINE(28);
    OK(RETIME(NULL, .first_delay = 2));
    EXPECT_DEADLINE(28);
    OK(hpsm_connection_destroy(peer));
    OPEN(STAGES(steps), .connect_timeout = 4);
    pass(2);
    next_stage();
    pass(2);
    expect_error(HPSM_CAUSE_TIMEOUT, 0, "connecting timed out: tls");
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_mailbox_can_report_the_next_stage) {
    OPEN(STAGES(steps));
    report_by_mailbox(HPSM_CONNECTION_ON_NEXT_STAGE);
    ck_assert_uint_eq(STATUS.stage, 1);
    EXPECT_DEADLINE(5);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_link_can_be_established_in_any_stage) {
    CONNECT(STAGES(steps));
    EXPECT_STATE(CONNECTED);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_next_stage(peer, dialled));
    FINISH("hang up");
}
END_TEST

START_TEST(the_stages_need_not_outlive_the_call) {
    char name[] = "dns";
    hpsm_connection_stage stages[] = {{.name = name, .timeout = 1},
                                      {.name = "forever", .timeout = INFINITY}};
    OPEN(STAGES(stages));
    name[0] = '?';
    memset(stages, 0, sizeof stages);
    pass(1);
    expect_error(HPSM_CAUSE_TIMEOUT, 0, "connecting timed out: dns");
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(too_many_stages_or_one_with_a_state_s_name_are_refused) {
    const hpsm_connection_stage stages[HPSM_MAX_CONNECTION_STAGES + 1] = {
        {.name = "connected", .timeout = 1}};
    hpsm_connection_desc desc = {.dial = dial, STAGES(stages)};
    hpsm_error error;
    ck_assert_ptr_null(hpsm_connection_create(&desc, &error));
    EXPECT_ERROR(error, HPSM_E_LIMIT, "at most 8 stages");
    desc.stage_count = 1;
    ck_assert_ptr_null(hpsm_connection_create(&desc, &error));
    EXPECT_ERROR(error, HPSM_E_DUPLICATE, "connected has the name of another state");
}
END_TEST

#define POLITE .goodbye = goodbye, .hang_up = hang_up_with_reason

START_TEST(closing_says_goodbye_and_hangs_up_when_the_peer_does) {
    for (int fatal = 0; fatal < 2; fatal++) {
        CONNECT(POLITE, .max_attempts = 1);
        observe_peer();
        OK(hpsm_connection_close(peer));
        EXPECT_STATE(CLOSING);
        ck_assert_uint_eq(STATUS.token, dialled);
        OK((fatal ? hpsm_connection_fatal : hpsm_connection_lost)(peer, dialled, 1, "closed"));
        expect_error(HPSM_CAUSE_NONE, 0, "");
        FINISH("goodbye, connected -> closing, hang up: closed, closing -> disconnected");
    }
}
END_TEST

START_TEST(a_goodbye_has_a_limited_time_and_no_pings) {
    CONNECT(POLITE, .close_timeout = 3, .ping = ping, .keepalive = 0.5);
    OK(hpsm_connection_close(peer));
    pass(2.5);
    EXPECT(HPSM_UNHANDLED, hpsm_connection_heard(peer, dialled));
    OK(hpsm_connection_close(peer));
    EXPECT_NOTES("goodbye");
    pass(0.5);
    EXPECT_STATE(DISCONNECTED);
    FINISH("hang up: closed");
}
END_TEST

START_TEST(only_an_established_link_that_is_closed_gets_a_goodbye) {
    OPEN(POLITE);
    OK(hpsm_connection_close(peer));
    OK(hpsm_connection_open(peer));
    establish();
    FINISH("dial 1, hang up: closed, dial 1, hang up: closed");
}
END_TEST

START_TEST(opening_during_a_goodbye_dials_after_it_unless_closed_again) {
    CONNECT(POLITE);
    OK(hpsm_connection_close(peer));
    EXPECT(HPSM_DEFERRED, hpsm_connection_open(peer));
    EXPECT(HPSM_DEFERRED, hpsm_connection_open(peer));
    EXPECT_DEADLINE(5);
    pass(3600);
    EXPECT_DEADLINE(20);
    establish();
    OK(hpsm_connection_close(peer));
    EXPECT(HPSM_DEFERRED, hpsm_connection_open(peer));
    OK(hpsm_connection_close(peer));
    pass(5);
    EXPECT_STATE(DISCONNECTED);
    FINISH("goodbye, hang up: closed, dial 1, goodbye, hang up: closed");
}
END_TEST

START_TEST(going_offline_ends_a_goodbye) {
    for (int reopened = 0; reopened < 2; reopened++) {
        CONNECT(POLITE, .goes_offline = true);
        OK(hpsm_connection_close(peer));
        if (reopened)
            EXPECT(HPSM_DEFERRED, hpsm_connection_open(peer));
        OK(hpsm_connection_set_online(peer, false));
        EXPECT(reopened ? HPSM_CONNECTION_OFFLINE : HPSM_CONNECTION_DISCONNECTED, STATUS.state);
        FINISH("goodbye, hang up: closed");
    }
}
END_TEST

START_TEST(hanging_up_can_tell_a_close_from_an_earlier_failure) {
    OPEN(.hang_up = hang_up_with_reason, .silence_timeout = 1);
    pass(20);
    OK(hpsm_connection_retry_now(peer));
    EXPECT(HPSM_CAUSE_NONE, STATUS.ended_by);
    establish();
    pass(1);
    OK(hpsm_connection_retry_now(peer));
    OK(hpsm_connection_close(peer));
    EXPECT(HPSM_CAUSE_SILENCE, STATUS.cause);
    FINISH("dial 1, hang up: timeout, dial 2, hang up: silence, dial 1, hang up: closed");
}
END_TEST

#define EVERYTHING                                                                                 \
    STAGES(steps), .goodbye = goodbye, .ping = ping, .keepalive = 1, .min_uptime = 1,              \
                   .goes_offline = true

START_TEST(with_every_part_a_connection_can_get_connected_from_every_state) {
    OPEN(EVERYTHING);
    expect_no_dead_end(hpsm_connection_machine(peer), HPSM_CONNECTION_CONNECTED);
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_diagram_names_every_timer) {
    static const char *const timers[] = {
        "after connect_timeout", "after silence_timeout", "after heartbeat",     "after wait",
        "after keepalive",       "after min_uptime",      "after close_timeout", "after 3 s"};
    char text[8192] = {0};
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    OPEN(EVERYTHING);
    OK(hpsm_machine_diagram(hpsm_connection_machine(peer), HPSM_DOT, hpsm_to_file(file)));
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    ck_assert_uint_lt(fread(text, 1, sizeof text - 1, file), sizeof text - 1);
    ck_assert_int_eq(fclose(file), 0);
    for (size_t i = 0; i < HPSM_COUNT(timers); i++)
        ck_assert_msg(strstr(text, timers[i]), "no \"%s\"", timers[i]);
    ck_assert_ptr_null(strstr(text, "computed"));
    FINISH("dial 1, hang up");
}
END_TEST

START_TEST(a_stage_may_take_for_ever) {
    const hpsm_connection_stage stages[] = {{.name = "tls", .timeout = 10},
                                            {.name = "ask the user", .timeout = INFINITY}};
    OPEN(STAGES(stages));
    next_stage();
    pass(1e6);
    EXPECT_STATE(CONNECTING);
    FINISH("dial 1, hang up");
}
END_TEST

Suite *connection_stages_suite(void) {
    return SUITE("connection stages", an_observer_sees_each_stage_while_the_status_says_connecting,
                 each_stage_has_its_own_timeout_and_the_error_names_it,
                 connect_timeout_limits_the_stages_together_and_by_default_cuts_none_short,
                 a_mailbox_can_report_the_next_stage, a_link_can_be_established_in_any_stage,
                 the_stages_need_not_outlive_the_call,
                 too_many_stages_or_one_with_a_state_s_name_are_refused,
                 closing_says_goodbye_and_hangs_up_when_the_peer_does,
                 a_goodbye_has_a_limited_time_and_no_pings,
                 only_an_established_link_that_is_closed_gets_a_goodbye,
                 opening_during_a_goodbye_dials_after_it_unless_closed_again,
                 going_offline_ends_a_goodbye, hanging_up_can_tell_a_close_from_an_earlier_failure,
                 with_every_part_a_connection_can_get_connected_from_every_state,
                 a_diagram_names_every_timer, a_stage_may_take_for_ever);
}
