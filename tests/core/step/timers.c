/* Updates, clocks and timed transitions. */
#include "../suites.h"

#include <float.h>
#include <math.h>

#define DAY 86400.0
#define YEAR (365 * DAY)

static void expect_a_second_after(int count, double dt) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1);
    start();
    for (int i = 1; i < count; i++)
        UPDATE(dt, "");
    UPDATE(dt, "exit a, enter b");
}

START_TEST(equal_updates_reach_a_second_on_the_last_one_as_float_or_double) {
    const int counts[] = {3, 10, 25, 30, 50, 60, 100, 120, 144, 240, 1000};
    for (size_t i = 0; i < HPSM_COUNT(counts); i++) {
        expect_a_second_after(counts[i], 1.0 / counts[i]);
        expect_a_second_after(counts[i], (double)(1.0F / (float)counts[i]));
    }
}
END_TEST

START_TEST(a_deadline_is_met_no_more_than_one_part_in_a_million_early) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1);
    start();
    UPDATE(1 - 2e-6, "");
    UPDATE(2e-6, "exit a, enter b");
}
END_TEST

START_TEST(a_dt_that_is_negative_or_not_finite_is_refused) {
    states("a");
    rig.log_updates = true;
    start();
    const double bad[] = {-1e-12, -1, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < HPSM_COUNT(bad); i++) {
        EXPECT(update(bad[i]), HPSM_E_ARGUMENT, "");
        EXPECT(hpsm_machine_fixed_update(rig.machine, bad[i]), HPSM_E_ARGUMENT, "");
    }
    SECONDS(newest(A).time, 0);
    UPDATE(-0.0, "update a");
}
END_TEST

static void note_time(hpsm_call *call) {
    note("%s at %g", name_of(hpsm_state(call)), hpsm_time(call));
}

static void note_dt(hpsm_call *call) {
    note("dt %g", hpsm_dt(call));
}

START_TEST(a_fixed_update_takes_a_dt_too_long_for_any_clock) {
    states("a");
    state(A)->on_fixed_update = note_dt;
    start();
    EXPECT(hpsm_machine_fixed_update(rig.machine, 1e300), HPSM_OK, "dt 1e+300");
    SECONDS(newest(A).time, 0);
}
END_TEST

START_TEST(max_dt_shortens_a_long_update) {
    states("a");
    rig.desc.max_dt = 2;
    state(A)->on_update = note_dt;
    TRANSITION(A, 0, 0, .after = 1, .action = note_time);
    start();
    UPDATE(3600, "a at 1, a at 2, dt 2");
}
END_TEST

START_TEST(timeouts_of_one_state_fire_once_each_in_order_within_one_update) {
    states("a b");
    TRANSITION(A, 0, B, .after = 5);
    TRANSITION(A, 0, 0, .after = 2, .once = true, .action = note_time);
    TRANSITION(A, 0, 0, .after = 1, .once = true, .action = note_time);
    start();
    UPDATE(60, "a at 1, a at 2, exit a, enter b");
    MOVE(HPSM_CHANGE, A, "exit b, enter a");
    UPDATE(1, "a at 1");
}
END_TEST

START_TEST(a_long_update_carries_its_remainder_on) {
    states("a b c");
    TRANSITION(A, 0, B, .after = 1);
    TRANSITION(B, 0, C, .after = 2);
    start();
    UPDATE(3.5, "exit a, enter b, exit b, enter c");
    SECONDS(newest(C).time, 0.5);
}
END_TEST

START_TEST(timers_of_several_states_fire_in_order_of_time) {
    states(REGIONS);
    TRANSITION(L1, 0, 0, .after = 3, .action = note_time);
    TRANSITION(R1, 0, 0, .after = 2, .action = note_time);
    TRANSITION(P, 0, 0, .after = 5, .action = note_time);
    start();
    UPDATE(6, "r1 at 2, l1 at 3, r1 at 4, p at 5, l1 at 6, r1 at 6");
}
END_TEST

START_TEST(a_timed_transition_that_keeps_its_source_repeats_without_drift) {
    states("a");
    TRANSITION(A, 0, 0, .after = 1, .action = note_time);
    start();
    UPDATE(0.75, "");
    UPDATE(0.75, "a at 1");
    UPDATE(1.5, "a at 2, a at 3");
}
END_TEST

START_TEST(a_timed_push_counts_again_on_its_source_s_clock) {
    states("a b");
    TRANSITION(A, 0, B, .op = HPSM_PUSH, .after = 2);
    start();
    UPDATE(10, "pause a, enter b");
    MOVE(HPSM_POP, 0, "exit b, resume a");
    UPDATE(1.5, "");
    UPDATE(0.5, "pause a, enter b");
}
END_TEST

START_TEST(a_suspended_state_s_clock_stands_still) {
    states(FLOW);
    rig.desc.initial = PLAYING;
    TRANSITION(PLAYING, 0, MENU, .after = 3);
    start();
    GIVEN(update(1));
    GIVEN(move(HPSM_PUSH, PAUSED));
    UPDATE(10, "");
    SECONDS(newest(PLAYING).time, 1);
    SECONDS(newest(GAME).time, 11);
    ck_assert(isinf(hpsm_machine_next_deadline(rig.machine)));
    GIVEN(move(HPSM_POP, 0));
    SECONDS(hpsm_machine_next_deadline(rig.machine), 2);
    UPDATE(2, "exit playing, exit game, enter menu");
}
END_TEST

START_TEST(every_hook_reads_its_activation_s_clock) {
    states("a b");
    state(A)->on_pause = state(A)->on_resume = state(A)->on_exit = note_time;
    state(B)->on_enter = state(B)->on_exit = note_time;
    start();
    GIVEN(update(1));
    MOVE(HPSM_PUSH, B, "a at 1, b at 0");
    GIVEN(update(2));
    MOVE(HPSM_POP, 0, "b at 2, a at 1");
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(update(4));
    MOVE(HPSM_RESET, B, "b at 4, a at 1, b at 0");
}
END_TEST

START_TEST(a_minimum_stay_keeps_a_hovering_target_from_causing_flicker) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1, .guard = gate);
    TRANSITION(B, 0, A, .after = 1, .guard = gate);
    rig.open = true;
    start();
    for (int i = 0; i < 3; i++)
        UPDATE(0.25, "");
    UPDATE(0.25, "exit a, enter b");
    UPDATE(0.75, "");
}
END_TEST

START_TEST(a_timed_transition_that_its_guard_refuses_stays_due) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1, .guard = gate);
    TRANSITION(A, PING, 0);
    start();
    UPDATE(5, "");
    ck_assert(isinf(hpsm_machine_next_deadline(rig.machine)));
    rig.open = true;
    SEND(PING, "exit a, enter b");
}
END_TEST

START_TEST(a_timed_transition_whose_move_is_refused_fires_as_soon_as_it_can) {
    states("a(a1 a2)");
    TRANSITION(A, 0, A2, .op = HPSM_PUSH, .after = 1);
    start();
    UPDATE(5, "pause a1, enter a2");
    MOVE(HPSM_POP, 0, "exit a2, resume a1, pause a1, enter a2");
    MOVE(HPSM_POP, 0, "exit a2, resume a1");
    SECONDS(hpsm_machine_next_deadline(rig.machine), 1);
}
END_TEST

START_TEST(a_cooldown_refuses_its_event_until_it_has_passed) {
    states("a");
    TRANSITION(A, GO, 0, .after = 1, ACTION("fire"));
    start();
    EXPECT(send_event(GO), HPSM_TOO_SOON, "");
    MENTIONS(refusal(), "go");
    UPDATE(5, "");
    SEND(GO, "fire");
    UPDATE(0.5, "");
    EXPECT(send_event(GO), HPSM_TOO_SOON, "");
    UPDATE(0.5, "");
    SEND(GO, "fire");
}
END_TEST

START_TEST(a_cooldown_is_over_on_the_update_that_reaches_it) {
    states("a");
    TRANSITION(A, GO, 0, .after = 1, ACTION("fire"));
    start();
    for (int i = 0; i < 30; i++)
        UPDATE(1.0 / 30, "");
    SEND(GO, "fire");
}
END_TEST

START_TEST(a_parent_s_cooldown_survives_leaving_and_returning_to_its_child) {
    states("a(a1 a2)");
    TRANSITION(A, GO, 0, .after = 1, ACTION("attack"));
    start();
    GIVEN(update(1));
    SEND(GO, "attack");
    GIVEN(update(0.75));
    GIVEN(move(HPSM_CHANGE, A2));
    GIVEN(move(HPSM_CHANGE, A1));
    EXPECT(send_event(GO), HPSM_TOO_SOON, "");
    GIVEN(update(0.25));
    SEND(GO, "attack");
}
END_TEST

static double wanted_duration;

static double ask_duration(const hpsm_call *call) {
    note("%s asked", (const char *)hpsm_user(call));
    return wanted_duration;
}

START_TEST(a_duration_s_function_is_asked_once_after_each_entry) {
    states("b a");
    TRANSITION(A, 0, 0, .after_fn = ask_duration, ACTION("transition"));
    start();
    wanted_duration = 2;
    MOVE(HPSM_CHANGE, A, "exit b, enter a, transition asked");
    wanted_duration = INFINITY;
    UPDATE(4, "transition, transition");
    MOVE(HPSM_CHANGE, A, "exit a, enter a, transition asked");
    UPDATE(YEAR, "");
    ck_assert(isinf(hpsm_machine_next_deadline(rig.machine)));
}
END_TEST

START_TEST(an_endless_cooldown_is_not_over_at_the_last_nanosecond_of_a_clock) {
    states("b a");
    TRANSITION(A, GO, B, .after_fn = ask_duration, .user = "transition");
    wanted_duration = INFINITY;
    start();
    MOVE(HPSM_CHANGE, A, "exit b, enter a, transition asked");
    for (int i = 0; i < 18; i++)
        UPDATE(1e9, "");
    UPDATE(446744073, "");
    UPDATE(0.709551615, "");
    EXPECT(hpsm_machine_send(rig.machine, GO, NULL), HPSM_TOO_SOON, "");
}
END_TEST

START_TEST(a_duration_of_zero_or_less_is_due_at_once) {
    states("b a");
    TRANSITION(A, 0, B, .after_fn = ask_duration, .user = "transition");
    start();
    for (int i = 0; i < 2; i++) {
        wanted_duration = -i;
        MOVE(HPSM_CHANGE, A, "exit b, enter a, transition asked, exit a, enter b");
    }
}
END_TEST

static void retime(hpsm_call *call) {
    RETURNS(hpsm_retime(call), HPSM_OK);
    note("%s retimed", (const char *)hpsm_user(call));
}

static void start_with_a_timeout_of(double seconds) {
    states("a b c");
    TRANSITION(A, 0, B, .after_fn = ask_duration, .user = "timeout");
    TRANSITION(HPSM_ROOT, PING, 0, .action = retime, .user = "root");
    wanted_duration = seconds;
    start();
}

START_TEST(retiming_asks_again_and_keeps_the_time_counted) {
    start_with_a_timeout_of(3);
    UPDATE(2, "");
    wanted_duration = 10;
    SEND(PING, "timeout asked, root retimed");
    SECONDS(hpsm_machine_next_deadline(rig.machine), 8);
    UPDATE(7.5, "");
    UPDATE(0.5, "exit a, enter b");
}
END_TEST

START_TEST(a_timeout_that_retiming_makes_overdue_fires_at_once) {
    start_with_a_timeout_of(INFINITY);
    UPDATE(2, "");
    wanted_duration = 1;
    SEND(PING, "timeout asked, root retimed, exit a, enter b");
}
END_TEST

START_TEST(retiming_reaches_suspended_activations) {
    start_with_a_timeout_of(3);
    UPDATE(1, "");
    GIVEN(move(HPSM_PUSH, C));
    wanted_duration = 5;
    SEND(PING, "timeout asked, root retimed");
    GIVEN(move(HPSM_POP, 0));
    SECONDS(hpsm_machine_next_deadline(rig.machine), 4);
}
END_TEST

START_TEST(retiming_leaves_a_spent_timer_spent) {
    states("a");
    TRANSITION(A, 0, 0, .after_fn = ask_duration, .once = true, ACTION("once"));
    TRANSITION(A, PING, 0, .action = retime, .user = "a");
    wanted_duration = 1;
    start();
    UPDATE(1, "once");
    SEND(PING, "once asked, a retimed");
    UPDATE(YEAR, "");
}
END_TEST

static hpsm_call *retiming;

static double retime_again(const hpsm_call *call) {
    (void)call;
    if (retiming)
        note("%s", result_name(hpsm_retime(retiming)));
    return 1;
}

static void lend_and_retime(hpsm_call *call) {
    retiming = call;
    RETURNS(hpsm_retime(call), HPSM_OK);
    retiming = NULL;
}

START_TEST(a_duration_s_function_cannot_retime_in_its_turn) {
    states("a b");
    TRANSITION(A, 0, B, .after_fn = retime_again);
    TRANSITION(A, PING, 0, .action = lend_and_retime);
    start();
    SEND(PING, "busy");
    RETURNS(hpsm_retime(NULL), HPSM_E_ARGUMENT);
}
END_TEST

static void restart_clock(hpsm_call *call) {
    RETURNS(hpsm_restart_clock(call), HPSM_OK);
}

START_TEST(restarting_a_clock_makes_its_transitions_count_again) {
    states("a b");
    TRANSITION(A, 0, B, .after = 3);
    TRANSITION(A, 0, 0, .after = 2, .action = note_time);
    TRANSITION(A, PING, 0, .action = restart_clock);
    start();
    UPDATE(2.5, "a at 2");
    SEND(PING, "");
    SECONDS(newest(A).time, 0);
    SECONDS(hpsm_machine_next_deadline(rig.machine), 2);
    UPDATE(3, "a at 2, exit a, enter b");
}
END_TEST

START_TEST(a_clock_can_be_restarted_as_its_state_pauses_or_resumes) {
    states("a b");
    TRANSITION(A, 0, 0, .after = 3, .action = note_time);
    TRANSITION(A, OPEN, B, .op = HPSM_PUSH, .action = restart_clock);
    start();
    GIVEN(update(2));
    GIVEN(send_event(OPEN));
    GIVEN(update(5));
    GIVEN(move(HPSM_POP, 0));
    UPDATE(2, "");
    WHEN("resume a", .run = restart_clock);
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_POP, 0));
    UPDATE(2, "");
    UPDATE(1, "a at 3");
}
END_TEST

START_TEST(each_activation_of_a_repeating_state_has_its_own_timer) {
    states("a detail");
    state(DETAIL)->repeats = true;
    TRANSITION(DETAIL, 0, 0, .op = HPSM_POP, .after = 3);
    start();
    GIVEN(move(HPSM_PUSH, DETAIL));
    GIVEN(update(2));
    GIVEN(move(HPSM_PUSH, DETAIL));
    UPDATE(3.5, "exit detail, resume detail");
    UPDATE(0.5, "exit detail, resume a");
}
END_TEST

START_TEST(polled_transitions_make_one_move_a_region_in_each_update_and_none_elsewhere) {
    states(REGIONS);
    TRANSITION(L1, 0, L2, .polled = true);
    TRANSITION(L2, 0, L1, .polled = true);
    TRANSITION(R1, 0, R2, .polled = true);
    TRANSITION(P, PING, 0);
    start();
    SEND(PING, "");
    UPDATE(1, "exit r1, exit l1, enter l2, enter r2");
    UPDATE(0, "exit l2, enter l1");
    EXPECT(hpsm_machine_fixed_update(rig.machine, 1), HPSM_OK,
           "fixed p, fixed left, fixed l1, fixed right, fixed r2");
}
END_TEST

START_TEST(a_polled_transition_with_a_minimum_stay_fires_at_the_update_s_end) {
    states("a b");
    TRANSITION(A, 0, B, .polled = true, .after = 1);
    start();
    UPDATE(0.5, "");
    UPDATE(2, "exit a, enter b");
    SECONDS(newest(B).time, 0);
}
END_TEST

START_TEST(an_update_runs_timers_then_eventless_transitions_then_hooks) {
    states("a b c");
    TRANSITION(A, 0, B, .after = 1);
    TRANSITION(B, 0, C, .polled = true);
    rig.log_updates = true;
    start();
    UPDATE(2, "exit a, enter b, exit b, enter c, update c");
}
END_TEST

START_TEST(on_update_runs_outermost_first_for_active_states_only) {
    states(REGIONS);
    rig.log_updates = true;
    start();
    GIVEN(move(HPSM_PUSH, L2));
    UPDATE(1, "update p, update left, update l2, update right, update r1");
}
END_TEST

START_TEST(a_state_that_exits_during_an_update_is_skipped_and_a_new_one_waits) {
    states("a(a1 a2)");
    TRANSITION(A1, GO, A2);
    WHEN("update a", .send = GO, .once = true);
    rig.log_updates = true;
    start();
    UPDATE(1, "update a, exit a1, enter a2");
    WHEN("update a", .op = HPSM_CHANGE, .to = A2, .once = true);
    UPDATE(1, "update a, exit a2, enter a2");
    UPDATE(1, "update a, update a2");
}
END_TEST

START_TEST(a_state_that_pauses_or_resumes_during_an_update_is_skipped) {
    states(REGIONS);
    WHEN("update left", .op = HPSM_PUSH, .to = R2, .once = true);
    rig.log_updates = true;
    start();
    UPDATE(1, "update p, update left, pause r1, enter r2, update l1, update right");
    WHEN("update left", .op = HPSM_POP_TO, .to = R1, .once = true);
    UPDATE(1, "update p, update left, exit r2, resume r1, update l1, update right");
    WHEN("update l1", .op = HPSM_PUSH, .to = R2);
    WHEN("update l1", .op = HPSM_POP_TO, .to = R1);
    UPDATE(1, "update p, update left, update l1, pause r1, enter r2, exit r2, resume r1, "
              "update right");
}
END_TEST

START_TEST(later_regions_are_still_updated_after_an_earlier_one_moves) {
    states(REGIONS);
    WHEN("update l1", .op = HPSM_CHANGE, .to = L2);
    rig.log_updates = true;
    start();
    UPDATE(1, "update p, update left, update l1, exit l1, enter l2, update right, update r1");
}
END_TEST

START_TEST(a_fixed_update_moves_no_clock_and_serves_requests) {
    states("a(a1) b");
    TRANSITION(A, 0, 0, .after = 1, ACTION("timeout"));
    start();
    EXPECT(hpsm_machine_fixed_update(rig.machine, 5), HPSM_OK, "fixed a, fixed a1");
    SECONDS(newest(A).time, 0);
    WHEN("fixed a", .op = HPSM_CHANGE, .to = B);
    EXPECT(hpsm_machine_fixed_update(rig.machine, 5), HPSM_OK, "fixed a, exit a1, exit a, enter b");
}
END_TEST

START_TEST(an_update_ends_when_a_timer_stops_the_machine) {
    states("a end");
    state(END)->kind = HPSM_FINAL;
    TRANSITION(A, 0, END, .after = 1);
    rig.log_updates = true;
    start();
    UPDATE(5, "exit a, enter end, exit end");
}
END_TEST

START_TEST(sleeping_until_the_next_deadline_meets_it) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1.0 / 3);
    TRANSITION(A, GO, 0, .after = 0.01);
    start();
    GIVEN(update(0.1));
    UPDATE(hpsm_machine_next_deadline(rig.machine), "exit a, enter b");
}
END_TEST

static int beats;

static void beat(hpsm_call *call) {
    (void)call;
    beats++;
}

START_TEST(clocks_are_exact_after_a_year_of_uptime) {
    states("a(a1 a2 a3)");
    TRANSITION(A, 0, 0, .after = 3600, .action = beat);
    TRANSITION(A2, 0, A3, .after = 0.001);
    beats = 0;
    start();
    for (int day = 0; day < 365; day++)
        GIVEN(update(DAY));
    ck_assert_int_eq(beats, 365 * 24);
    SECONDS(newest(A).time, YEAR);
    GIVEN(move(HPSM_CHANGE, A2));
    UPDATE(0.000998, "");
    UPDATE(0.000002, "exit a2, enter a3");
}
END_TEST

START_TEST(a_long_timeout_is_not_met_early_by_a_short_update) {
    states("a b");
    TRANSITION(A, 0, B, .after = YEAR);
    start();
    UPDATE(YEAR - 100, "");
    UPDATE(60, "");
    UPDATE(40, "exit a, enter b");
}
END_TEST

START_TEST(an_absurd_dt_is_refused_or_leaves_timers_working) {
    const double absurd[] = {200 * YEAR, 1e15, DBL_MAX};
    states("a b c");
    TRANSITION(B, 0, C, .after = 1);
    start();
    for (size_t i = 0; i < 3 * HPSM_COUNT(absurd); i++) {
        (void)update(absurd[i / 3]);
        ck_assert_double_ge(newest(A).time, 0);
        GIVEN(move(HPSM_PUSH, B));
        UPDATE(0.5, "");
        UPDATE(0.5, "exit b, enter c");
        GIVEN(move(HPSM_POP, 0));
    }
}
END_TEST

static void shorten_and_retime(hpsm_call *call) {
    wanted_duration = 1;
    RETURNS(hpsm_retime(call), HPSM_OK);
}

START_TEST(a_timeout_that_an_update_hook_makes_overdue_fires_in_that_update) {
    for (int fixed = 0; fixed < 2; fixed++) {
        states("a b");
        TRANSITION(A, 0, B, .after_fn = ask_duration, .user = "timeout");
        state(A)->on_update = fixed ? NULL : shorten_and_retime;
        state(A)->on_fixed_update = shorten_and_retime;
        wanted_duration = 10;
        start();
        RETURNS(update(5), HPSM_OK);
        if (fixed)
            RETURNS(hpsm_machine_fixed_update(rig.machine, 0.1), HPSM_OK);
        LOGGED("timeout asked, exit a, enter b");
    }
}
END_TEST

Suite *timers_suite(void) {
    return SUITE(
        "timers", equal_updates_reach_a_second_on_the_last_one_as_float_or_double,
        a_deadline_is_met_no_more_than_one_part_in_a_million_early,
        a_dt_that_is_negative_or_not_finite_is_refused, max_dt_shortens_a_long_update,
        a_fixed_update_takes_a_dt_too_long_for_any_clock,
        timeouts_of_one_state_fire_once_each_in_order_within_one_update,
        a_long_update_carries_its_remainder_on, timers_of_several_states_fire_in_order_of_time,
        a_timed_transition_that_keeps_its_source_repeats_without_drift,
        a_timed_push_counts_again_on_its_source_s_clock, a_suspended_state_s_clock_stands_still,
        every_hook_reads_its_activation_s_clock,
        a_minimum_stay_keeps_a_hovering_target_from_causing_flicker,
        a_timed_transition_that_its_guard_refuses_stays_due,
        a_timed_transition_whose_move_is_refused_fires_as_soon_as_it_can,
        a_cooldown_refuses_its_event_until_it_has_passed,
        a_cooldown_is_over_on_the_update_that_reaches_it,
        a_parent_s_cooldown_survives_leaving_and_returning_to_its_child,
        a_duration_s_function_is_asked_once_after_each_entry,
        an_endless_cooldown_is_not_over_at_the_last_nanosecond_of_a_clock,
        a_duration_of_zero_or_less_is_due_at_once, retiming_asks_again_and_keeps_the_time_counted,
        a_timeout_that_retiming_makes_overdue_fires_at_once, retiming_reaches_suspended_activations,
        retiming_leaves_a_spent_timer_spent, a_duration_s_function_cannot_retime_in_its_turn,
        restarting_a_clock_makes_its_transitions_count_again,
        a_clock_can_be_restarted_as_its_state_pauses_or_resumes,
        each_activation_of_a_repeating_state_has_its_own_timer,
        polled_transitions_make_one_move_a_region_in_each_update_and_none_elsewhere,
        a_polled_transition_with_a_minimum_stay_fires_at_the_update_s_end,
        an_update_runs_timers_then_eventless_transitions_then_hooks,
        on_update_runs_outermost_first_for_active_states_only,
        a_state_that_exits_during_an_update_is_skipped_and_a_new_one_waits,
        a_state_that_pauses_or_resumes_during_an_update_is_skipped,
        later_regions_are_still_updated_after_an_earlier_one_moves,
        a_fixed_update_moves_no_clock_and_serves_requests,
        an_update_ends_when_a_timer_stops_the_machine, sleeping_until_the_next_deadline_meets_it,
        clocks_are_exact_after_a_year_of_uptime, a_long_timeout_is_not_met_early_by_a_short_update,
        an_absurd_dt_is_refused_or_leaves_timers_working,
        a_timeout_that_an_update_hook_makes_overdue_fires_in_that_update);
}
