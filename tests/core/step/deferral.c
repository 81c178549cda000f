/* Events that are deferred, or that wait for a token. */
#include "../suites.h"

static void keep(hpsm_id id, int value) {
    EXPECT(hpsm_machine_send(rig.machine, id, INT(value)), HPSM_DEFERRED, "");
}

START_TEST(deferred_events_are_offered_oldest_first_after_a_move) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING, PONG);
    TRANSITION(A, GO, B);
    TRANSITION(B, PING, 0, ACTION("ping"));
    TRANSITION(B, PONG, 0, ACTION("pong"));
    start();
    keep(PONG, 1);
    keep(PING, 2);
    keep(PONG, 3);
    SEND(GO, "exit a, enter b, pong=1, ping=2, pong=3");
}
END_TEST

START_TEST(a_state_s_own_transition_comes_before_its_deferral) {
    states("a");
    state(A)->defer = HPSM_IDS(PING);
    TRANSITION(A, PING, 0, .guard = gate, ACTION("ping"));
    start();
    keep(PING, 1);
    rig.open = true;
    SEND(PING, "ping");
}
END_TEST

START_TEST(a_deferred_event_climbs_no_further) {
    states("a(a1 a2)");
    state(A1)->defer = HPSM_IDS(PING);
    TRANSITION(A, PING, 0, ACTION("outer"));
    start();
    keep(PING, 1);
    MOVE(HPSM_CHANGE, A2, "exit a1, enter a2, outer=1");
}
END_TEST

START_TEST(a_child_s_transition_takes_what_its_parent_defers) {
    states("a(a1)");
    state(A)->defer = HPSM_IDS(PING);
    TRANSITION(A1, PING, 0, ACTION("inner"));
    start();
    SEND(PING, "inner");
}
END_TEST

START_TEST(an_event_that_another_region_takes_is_not_deferred) {
    states(REGIONS);
    state(L1)->defer = HPSM_IDS(PING);
    TRANSITION(R1, PING, 0, ACTION("right"));
    start();
    SEND(PING, "right");
    MOVE(HPSM_CHANGE, L2, "exit l1, enter l2");
}
END_TEST

START_TEST(an_any_state_transition_takes_a_deferred_event) {
    states("a b");
    state(A)->defer = HPSM_IDS(HPSM_ANY_EVENT);
    TRANSITION(HPSM_ANY_STATE, QUIT, B);
    start();
    SEND(QUIT, "exit a, enter b");
}
END_TEST

START_TEST(a_suspended_state_still_defers_but_blocks_no_transition) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING, PONG);
    TRANSITION(HPSM_ROOT, PONG, 0, ACTION("root"));
    start();
    GIVEN(move(HPSM_PUSH, B));
    keep(PING, 1);
    SEND(PONG, "root");
    MOVE(HPSM_RESET, B, "exit b, exit a, enter b, drop ping (unhandled)=1");
}
END_TEST

START_TEST(time_and_transitions_with_no_target_release_nothing) {
    states("a");
    state(A)->defer = HPSM_IDS(PING);
    TRANSITION(A, PING, 0, .guard = gate, ACTION("ping"));
    TRANSITION(A, GO, 0, ACTION("go"));
    start();
    keep(PING, 1);
    rig.open = true;
    UPDATE(1, "");
    SEND(GO, "go");
    MOVE(HPSM_CHANGE, A, "exit a, enter a, ping=1");
}
END_TEST

START_TEST(an_event_deferred_again_keeps_its_place) {
    states("a b c");
    state(A)->defer = HPSM_IDS(PING, GO);
    state(B)->defer = HPSM_IDS(PING);
    TRANSITION(B, GO, C);
    TRANSITION(C, PING, 0, ACTION("ping"));
    start();
    keep(PING, 1);
    keep(GO, 2);
    keep(PING, 3);
    MOVE(HPSM_CHANGE, B, "exit a, enter b, exit b, enter c=2, ping=1, ping=3");
}
END_TEST

START_TEST(a_defer_list_matches_families_and_any_event) {
    states("a b");
    event(PING)->family = GO;
    state(A)->defer = HPSM_IDS(GO);
    state(B)->defer = HPSM_IDS(HPSM_ANY_EVENT);
    start();
    keep(PING, 1);
    EXPECT(send_event(PONG), HPSM_UNHANDLED, "");
    MOVE(HPSM_CHANGE, B, "exit a, enter b");
    keep(UNKNOWN, 2);
}
END_TEST

START_TEST(a_raised_event_can_be_deferred) {
    states("a b c");
    state(B)->defer = HPSM_IDS(PING);
    TRANSITION(C, PING, 0, ACTION("ping"));
    WHEN("enter b", .raise = PING, .value = 7);
    start();
    MOVE(HPSM_CHANGE, B, "exit a, enter b");
    MOVE(HPSM_CHANGE, C, "exit b, enter c, ping=7");
}
END_TEST

START_TEST(a_full_deferred_queue_refuses_the_call_or_reports_the_event) {
    states("a");
    state(A)->defer = HPSM_IDS(PING);
    TRANSITION(A, GO, 0, ACTION("go"));
    WHEN("go", .send = PING, .value = 99);
    start();
    for (int i = 0; i < 16; i++)
        keep(PING, i);
    EXPECT(send_event(PING), HPSM_E_QUEUE_FULL, "");
    MENTIONS(refusal(), "ping", "deferred");
    SEND(GO, "go, drop ping (queue-full)=99");
    MOVE(HPSM_CHANGE, A, "exit a, enter a");
}
END_TEST

START_TEST(a_released_event_s_payload_survives_its_step_keeping_more) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING, PONG);
    state(B)->defer = HPSM_IDS(PONG);
    TRANSITION(B, PING, 0, ACTION("ping"));
    WHEN("ping", .send = PONG, .value = 9);
    start();
    keep(PING, 1);
    keep(PONG, 2);
    keep(PING, 3);
    MOVE(HPSM_CHANGE, B, "exit a, enter b, ping=1, ping=3");
    EXPECT(hpsm_machine_stop(rig.machine), HPSM_OK,
           "exit b, drop pong (not-running)=2, drop pong (not-running)=9, "
           "drop pong (not-running)=9");
}
END_TEST

static void discard_ping(hpsm_call *call) {
    RETURNS(hpsm_discard(call, PING), HPSM_OK);
}

START_TEST(a_stun_discards_the_attack_that_was_deferred_and_on_drop_hears_of_it) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING, PONG);
    TRANSITION(A, GO, B);
    TRANSITION(B, PING, 0, ACTION("attack"));
    TRANSITION(B, PONG, 0, ACTION("block"));
    WHEN("enter b", .run = discard_ping);
    start();
    RETURNS(hpsm_machine_send(rig.machine, PING, INT(1)), HPSM_DEFERRED);
    RETURNS(hpsm_machine_send(rig.machine, PONG, INT(2)), HPSM_DEFERRED);
    RETURNS(hpsm_machine_send(rig.machine, PING, INT(3)), HPSM_DEFERRED);
    SEND(GO, "exit a, enter b, drop ping (cancelled)=1, drop ping (cancelled)=3, block=2");
}
END_TEST

START_TEST(a_discard_takes_a_family_or_every_event_but_leaves_those_that_are_delayed) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING, GO);
    event(PONG)->family = PING;
    start();
    hpsm_token token = newest(A).token;
    GIVEN(move(HPSM_PUSH, B));
    RETURNS(send_event(PONG), HPSM_DEFERRED);
    RETURNS(send_event(GO), HPSM_DEFERRED);
    RETURNS(POST(NEXT, .token = token), HPSM_DEFERRED);
    RETURNS(POST(QUIT, .delay = 1), HPSM_QUEUED);
    EXPECT(hpsm_machine_discard(rig.machine, PING), HPSM_OK, "drop pong (cancelled)");
    EXPECT(hpsm_machine_discard(rig.machine, HPSM_ANY_EVENT), HPSM_OK,
           "drop go (cancelled), drop next (cancelled)");
    EXPECT(hpsm_machine_discard(rig.machine, HPSM_ANY_EVENT), HPSM_OK, "");
    UPDATE(1, "drop quit (unhandled)");
}
END_TEST

static bool discard_and_agree(const hpsm_call *call) {
    (void)call;
    note("%s", result_name(hpsm_machine_discard(rig.machine, HPSM_ANY_EVENT)));
    return true;
}

START_TEST(a_discard_is_refused_in_a_guard_and_for_what_is_no_event) {
    states("a b c");
    state(A)->defer = HPSM_IDS(PING);
    TRANSITION(B, PING, C, .guard = discard_and_agree);
    start();
    RETURNS(send_event(PING), HPSM_DEFERRED);
    RETURNS(hpsm_machine_discard(rig.machine, 0), HPSM_E_ARGUMENT);
    RETURNS(hpsm_machine_discard(rig.machine, HPSM_NO_EVENT), HPSM_E_ARGUMENT);
    RETURNS(hpsm_machine_discard(NULL, PING), HPSM_E_ARGUMENT);
    RETURNS(hpsm_discard(NULL, PING), HPSM_E_ARGUMENT);
    MOVE(HPSM_CHANGE, B, "exit a, enter b, busy, exit b, enter c");
}
END_TEST

Suite *deferral_suite(void) {
    return SUITE(
        "deferral", deferred_events_are_offered_oldest_first_after_a_move,
        a_state_s_own_transition_comes_before_its_deferral, a_deferred_event_climbs_no_further,
        a_child_s_transition_takes_what_its_parent_defers,
        an_event_that_another_region_takes_is_not_deferred,
        an_any_state_transition_takes_a_deferred_event,
        a_suspended_state_still_defers_but_blocks_no_transition,
        time_and_transitions_with_no_target_release_nothing,
        an_event_deferred_again_keeps_its_place, a_defer_list_matches_families_and_any_event,
        a_raised_event_can_be_deferred, a_full_deferred_queue_refuses_the_call_or_reports_the_event,
        a_released_event_s_payload_survives_its_step_keeping_more,
        a_stun_discards_the_attack_that_was_deferred_and_on_drop_hears_of_it,
        a_discard_takes_a_family_or_every_event_but_leaves_those_that_are_delayed,
        a_discard_is_refused_in_a_guard_and_for_what_is_no_event);
}
