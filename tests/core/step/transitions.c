/* Which transition takes an event, and what a change transition exits and enters. */
#include "../suites.h"

START_TEST(a_change_exits_then_acts_then_enters) {
    states(TREE);
    TRANSITION(A11, GO, B2, ACTION("act"));
    start();
    SEND(GO, "exit a11, exit a1, exit a, act, enter b, enter b2");
}
END_TEST

START_TEST(a_change_leaves_the_common_ancestors_alone) {
    states(TREE);
    TRANSITION(A11, GO, A12);
    TRANSITION(A12, GO, A2);
    start();
    SEND(GO, "exit a11, enter a12");
    SEND(GO, "exit a12, exit a1, enter a2");
}
END_TEST

START_TEST(a_parent_s_transition_to_itself_enters_it_again_with_its_initial_child) {
    states("a(a1 a2)");
    TRANSITION(A, GO, A);
    start();
    GIVEN(move(HPSM_CHANGE, A2));
    SEND(GO, "exit a2, exit a, enter a, enter a1");
}
END_TEST

START_TEST(a_transition_to_an_ancestor_exits_that_ancestor) {
    states(TREE);
    TRANSITION(A11, GO, A1);
    start();
    SEND(GO, "exit a11, exit a1, enter a1, enter a11");
}
END_TEST

START_TEST(a_transition_to_a_descendant_exits_its_source_unless_it_is_internal) {
    states("a(a1 a2)");
    TRANSITION(A, GO, A2);
    TRANSITION(A, BACK, A1, .internal = true);
    start();
    SEND(GO, "exit a1, exit a, enter a, enter a2");
    SEND(BACK, "exit a2, enter a1");
}
END_TEST

START_TEST(an_internal_transition_that_leaves_its_source_is_an_ordinary_one) {
    states("a(a1) b");
    TRANSITION(A, PING, A, .internal = true);
    TRANSITION(A, GO, B, .internal = true);
    start();
    SEND(PING, "exit a1, exit a, enter a, enter a1");
    SEND(GO, "exit a1, exit a, enter b");
}
END_TEST

START_TEST(a_transition_with_no_target_only_acts) {
    states(TREE);
    TRANSITION(A, GO, 0, ACTION("act"));
    TRANSITION(A, PING, 0);
    start();
    observe();
    SEND(GO, "act");
    SEND(PING, "");
}
END_TEST

START_TEST(the_innermost_transition_wins_and_then_the_first_described) {
    states(TREE);
    TRANSITION(HPSM_ROOT, GO, 0, ACTION("root"));
    TRANSITION(A, GO, 0, ACTION("outer"));
    TRANSITION(A1, GO, 0, ACTION("first"));
    TRANSITION(A1, GO, 0, ACTION("second"));
    start();
    SEND(GO, "first");
    GIVEN(move(HPSM_CHANGE, A2));
    SEND(GO, "outer");
    GIVEN(move(HPSM_CHANGE, C));
    SEND(GO, "root");
}
END_TEST

START_TEST(a_transition_from_the_root_changes_the_top_of_the_root_s_stack) {
    states("a b c");
    TRANSITION(HPSM_ROOT, GO, C);
    start();
    GIVEN(move(HPSM_PUSH, B));
    SEND(GO, "exit b, enter c");
    STACKS("~a c");
}
END_TEST

START_TEST(an_event_that_a_guard_refuses_goes_on_to_other_transitions) {
    states(TREE);
    TRANSITION(A11, GO, B, .guard = never);
    TRANSITION(A11, GO, 0, .guard = gate, ACTION("inner"));
    TRANSITION(A, GO, 0, ACTION("outer"));
    start();
    SEND(GO, "outer");
    rig.open = true;
    SEND(GO, "inner");
}
END_TEST

START_TEST(a_guard_s_no_differs_from_an_unhandled_event) {
    states("a b");
    TRANSITION(A, GO, B, .guard = never, .guard_name = "has_key");
    TRANSITION(B, BACK, A);
    start();
    EXPECT(send_event(GO), HPSM_GUARDED, "");
    MENTIONS(refusal(), "go", "has_key");
    EXPECT(send_event(BACK), HPSM_UNHANDLED, "");
    EXPECT(send_event(UNKNOWN), HPSM_UNHANDLED, "");
}
END_TEST

static bool note_guard(const hpsm_call *call) {
    note("%s of %s on %s", (const char *)hpsm_user(call), name_of(hpsm_state(call)),
         name_of(hpsm_event(call)));
    ck_assert(hpsm_token_of(call) == newest(hpsm_state(call)).token);
    return rig.open;
}

START_TEST(guards_run_once_each_in_order_until_one_says_yes) {
    states("a(a1) b");
    TRANSITION(A, GO, B, .guard = note_guard, .user = "second");
    TRANSITION(A1, GO, B, .guard = note_guard, .user = "first");
    start();
    EXPECT(send_event(GO), HPSM_GUARDED, "first of a1 on go, second of a on go");
    rig.open = true;
    SEND(GO, "first of a1 on go, exit a1, exit a, enter b");
}
END_TEST

START_TEST(any_event_matches_in_its_place_among_the_transitions) {
    states("a(a1)");
    TRANSITION(A1, GO, 0, ACTION("go"));
    TRANSITION(A1, HPSM_ANY_EVENT, 0, ACTION("any"));
    TRANSITION(A1, BACK, 0, ACTION("back"));
    TRANSITION(A, NEXT, 0, ACTION("next"));
    start();
    SEND(GO, "go");
    SEND(BACK, "any");
    SEND(NEXT, "any");
    SEND(UNKNOWN, "any");
    UPDATE(1, "");
}
END_TEST

START_TEST(a_transition_for_a_family_matches_its_members_at_any_depth) {
    states("a");
    event(PING)->family = GO;
    event(PONG)->family = PING;
    event(BACK)->family = NEXT;
    TRANSITION(A, GO, 0, ACTION("family"));
    TRANSITION(A, BACK, 0, ACTION("member"));
    start();
    SEND(PING, "family");
    SEND(PONG, "family");
    EXPECT(send_event(NEXT), HPSM_UNHANDLED, "");
}
END_TEST

START_TEST(eventless_transitions_are_followed_until_the_machine_rests) {
    states("a b c d");
    TRANSITION(A, GO, B);
    TRANSITION(B, HPSM_NO_EVENT, C);
    TRANSITION(C, HPSM_NO_EVENT, D);
    start();
    SEND(GO, "exit a, enter b, exit b, enter c, exit c, enter d");
}
END_TEST

START_TEST(an_eventless_transition_is_tried_at_the_start) {
    states("a b");
    TRANSITION(A, HPSM_NO_EVENT, B);
    build();
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "enter a, exit a, enter b");
}
END_TEST

START_TEST(an_eventless_transition_is_tried_again_after_a_targetless_transition_and_in_an_update) {
    states("a b c");
    TRANSITION(A, PING, 0);
    TRANSITION(A, HPSM_NO_EVENT, B, .guard = gate);
    start();
    rig.open = true;
    SEND(PING, "exit a, enter b");
    rig.open = false;
    GIVEN(move(HPSM_CHANGE, A));
    rig.open = true;
    UPDATE(0, "exit a, enter b");
}
END_TEST

START_TEST(a_transition_whose_move_would_be_refused_lets_the_event_go_on) {
    states("a(a1)");
    TRANSITION(A1, BACK, 0, .op = HPSM_POP, ACTION("pop"));
    TRANSITION(A, BACK, 0, .guard = gate, ACTION("outer"));
    TRANSITION(A1, GO, 0, .op = HPSM_POP, ACTION("pop"));
    rig.open = true;
    start();
    SEND(BACK, "outer");
    EXPECT(send_event(GO), HPSM_E_NOTHING_TO_POP, "");
}
END_TEST

START_TEST(an_any_state_transition_is_tried_first_and_resets) {
    states("a b c");
    TRANSITION(B, QUIT, 0, ACTION("own"));
    TRANSITION(HPSM_ANY_STATE, QUIT, C, ACTION("die"));
    start();
    GIVEN(move(HPSM_PUSH, B));
    SEND(QUIT, "exit b, exit a, die, enter c");
}
END_TEST

START_TEST(an_any_state_transition_is_skipped_while_its_target_is_active_or_suspended) {
    states("a b c");
    TRANSITION(HPSM_ANY_STATE, QUIT, B, .op = HPSM_PUSH);
    TRANSITION(HPSM_ROOT, QUIT, 0, ACTION("skipped"));
    start();
    SEND(QUIT, "pause a, enter b");
    SEND(QUIT, "skipped");
    GIVEN(move(HPSM_PUSH, C));
    SEND(QUIT, "skipped");
}
END_TEST

START_TEST(an_eventless_any_state_transition_fires_once_and_before_on_update) {
    states("a b");
    TRANSITION(HPSM_ANY_STATE, HPSM_NO_EVENT, B, .guard = gate);
    rig.log_updates = true;
    start();
    UPDATE(1, "update a");
    rig.open = true;
    UPDATE(1, "exit a, enter b, update b");
    UPDATE(1, "update b");
}
END_TEST

START_TEST(an_any_state_transition_resets_only_the_stack_nearest_to_its_target) {
    states("a(a1 a2 a3) b");
    TRANSITION(HPSM_ANY_STATE, QUIT, A3);
    start();
    GIVEN(move(HPSM_PUSH, A2));
    SEND(QUIT, "exit a2, exit a1, enter a3");
    GIVEN(move(HPSM_CHANGE, B));
    SEND(QUIT, "exit b, enter a, enter a3");
}
END_TEST

START_TEST(a_suspended_state_gets_no_events) {
    states(FLOW);
    TRANSITION(PLAYING, GO, 0, ACTION("playing"));
    TRANSITION(GAME, PING, 0, ACTION("game"));
    rig.desc.initial = PLAYING;
    start();
    GIVEN(move(HPSM_PUSH, PAUSED));
    EXPECT(send_event(GO), HPSM_UNHANDLED, "");
    SEND(PING, "game");
    GIVEN(move(HPSM_PUSH, OPTIONS));
    EXPECT(send_event(PING), HPSM_UNHANDLED, "");
}
END_TEST

Suite *transitions_suite(void) {
    return SUITE(
        "transitions", a_change_exits_then_acts_then_enters,
        a_change_leaves_the_common_ancestors_alone,
        a_parent_s_transition_to_itself_enters_it_again_with_its_initial_child,
        a_transition_to_an_ancestor_exits_that_ancestor,
        a_transition_to_a_descendant_exits_its_source_unless_it_is_internal,
        an_internal_transition_that_leaves_its_source_is_an_ordinary_one,
        a_transition_with_no_target_only_acts,
        the_innermost_transition_wins_and_then_the_first_described,
        a_transition_from_the_root_changes_the_top_of_the_root_s_stack,
        an_event_that_a_guard_refuses_goes_on_to_other_transitions,
        a_guard_s_no_differs_from_an_unhandled_event,
        guards_run_once_each_in_order_until_one_says_yes,
        any_event_matches_in_its_place_among_the_transitions,
        a_transition_for_a_family_matches_its_members_at_any_depth,
        eventless_transitions_are_followed_until_the_machine_rests,
        an_eventless_transition_is_tried_at_the_start,
        an_eventless_transition_is_tried_again_after_a_targetless_transition_and_in_an_update,
        a_transition_whose_move_would_be_refused_lets_the_event_go_on,
        an_any_state_transition_is_tried_first_and_resets,
        an_any_state_transition_is_skipped_while_its_target_is_active_or_suspended,
        an_eventless_any_state_transition_fires_once_and_before_on_update,
        an_any_state_transition_resets_only_the_stack_nearest_to_its_target,
        a_suspended_state_gets_no_events);
}
