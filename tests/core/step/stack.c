/* Change, push, pop, reset and pop to: their scopes and refusals, and what is drawn. */
#include "../suites.h"

static void start_paused(void) {
    rig.desc.initial = PLAYING;
    start();
    GIVEN(move(HPSM_PUSH, PAUSED));
}

static void start_three_deep(void) {
    start_paused();
    GIVEN(move(HPSM_PUSH, OPTIONS));
    GIVEN(move(HPSM_PUSH, DIALOG));
    STACKS("~game(~playing ~paused) ~options dialog");
}

START_TEST(a_push_pauses_acts_and_enters_and_a_pop_exits_acts_and_resumes) {
    states(FLOW);
    TRANSITION(PLAYING, OPEN, PAUSED, .op = HPSM_PUSH, ACTION("act"));
    TRANSITION(PAUSED, BACK, 0, .op = HPSM_POP, ACTION("act"));
    rig.desc.initial = PLAYING;
    start();
    SEND(OPEN, "pause playing, act, enter paused");
    STACKS("game(~playing paused)");
    SEND(BACK, "exit paused, act, resume playing");
    STACKS("game(playing)");
}
END_TEST

START_TEST(pause_runs_innermost_first_and_resume_outermost_first) {
    states(TREE);
    start();
    MOVE(HPSM_PUSH, B2, "pause a11, pause a1, pause a, enter b, enter b2");
    MOVE(HPSM_POP, 0, "exit b2, exit b, resume a, resume a1, resume a11");
}
END_TEST

START_TEST(a_state_that_is_already_suspended_is_not_paused_or_resumed_again) {
    states(FLOW);
    start_paused();
    MOVE(HPSM_PUSH, OPTIONS, "pause paused, pause game, enter options");
    MOVE(HPSM_POP, 0, "exit options, resume game, resume paused");
}
END_TEST

START_TEST(back_returns_to_whichever_state_opened_the_options) {
    states(FLOW);
    TRANSITION(HPSM_ROOT, OPEN, OPTIONS, .op = HPSM_PUSH);
    TRANSITION(OPTIONS, BACK, 0, .op = HPSM_POP);
    start();
    GIVEN(send_event(OPEN));
    SEND(BACK, "exit options, resume menu");
    GIVEN(move(HPSM_CHANGE, PLAYING));
    GIVEN(move(HPSM_PUSH, PAUSED));
    GIVEN(send_event(OPEN));
    SEND(BACK, "exit options, resume game, resume paused");
}
END_TEST

START_TEST(a_change_replaces_only_the_top) {
    states("a b c");
    TRANSITION(B, GO, C);
    start();
    GIVEN(move(HPSM_PUSH, B));
    SEND(GO, "exit b, enter c");
    MOVE(HPSM_POP, 0, "exit c, resume a");
}
END_TEST

START_TEST(leaving_a_parent_unwinds_its_stack) {
    states(FLOW);
    TRANSITION(GAME, QUIT, MENU);
    start_paused();
    SEND(QUIT, "exit paused, exit playing, exit game, enter menu");
}
END_TEST

START_TEST(a_reset_from_three_screens_deep_exits_each_once_and_resumes_none) {
    states(FLOW);
    TRANSITION(DIALOG, QUIT, MENU, .op = HPSM_RESET, ACTION("act"));
    start_three_deep();
    SEND(QUIT, "exit dialog, exit options, exit paused, exit playing, exit game, act, enter menu");
    DRAW("draw menu");
}
END_TEST

START_TEST(a_reset_clears_only_the_stack_nearest_to_its_target) {
    states(FLOW);
    start_paused();
    MOVE(HPSM_RESET, PLAYING, "exit paused, exit playing, enter playing");
}
END_TEST

START_TEST(a_reset_into_a_suspended_parent_enters_it_afresh) {
    states(FLOW);
    start_paused();
    GIVEN(move(HPSM_PUSH, OPTIONS));
    MOVE(HPSM_RESET, PAUSED,
         "exit options, exit paused, exit playing, exit game, enter game, enter paused");
}
END_TEST

START_TEST(an_active_target_is_entered_afresh) {
    states(TREE);
    start();
    MOVE(HPSM_CHANGE, A11, "exit a11, enter a11");
    MOVE(HPSM_CHANGE, A1, "exit a11, exit a1, enter a1, enter a11");
}
END_TEST

START_TEST(a_push_transition_s_scope_is_found_from_its_target) {
    states(FLOW);
    TRANSITION(GAME, OPEN, PAUSED, .op = HPSM_PUSH);
    TRANSITION(MENU, OPEN, PAUSED, .op = HPSM_PUSH);
    start();
    SEND(OPEN, "pause menu, enter game, enter paused");
    GIVEN(move(HPSM_CHANGE, PLAYING));
    SEND(OPEN, "pause playing, enter paused");
}
END_TEST

START_TEST(a_pop_to_clears_outer_stacks_first) {
    states(FLOW);
    TRANSITION(DIALOG, BACK, PLAYING, .op = HPSM_POP_TO, ACTION("act"));
    start_three_deep();
    SEND(BACK, "exit dialog, exit options, exit paused, act, resume game, resume playing");
    STACKS("game(playing)");
}
END_TEST

START_TEST(a_pop_to_leaves_the_stacks_inside_its_target_alone) {
    states(FLOW);
    start_three_deep();
    MOVE(HPSM_POP_TO, GAME, "exit dialog, exit options, resume game, resume paused");
    STACKS("game(~playing paused)");
}
END_TEST

START_TEST(a_pop_to_goes_to_the_newest_suspended_activation) {
    states("a detail b");
    state(DETAIL)->repeats = true;
    start();
    for (int i = 0; i < 3; i++)
        GIVEN(move(HPSM_PUSH, DETAIL));
    MOVE(HPSM_POP_TO, DETAIL, "exit detail, resume detail");
    GIVEN(move(HPSM_PUSH, B));
    MOVE(HPSM_POP_TO, DETAIL, "exit b, resume detail");
    STACKS("~a ~detail detail");
}
END_TEST

START_TEST(a_pop_closes_the_nearest_pushed_state_that_holds_its_source) {
    states("c a(a1 a2)");
    TRANSITION(A1, BACK, 0, .op = HPSM_POP);
    TRANSITION(A2, BACK, 0, .op = HPSM_POP);
    TRANSITION(A, QUIT, 0, .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, A));
    GIVEN(move(HPSM_PUSH, A2));
    SEND(BACK, "exit a2, resume a1");
    SEND(BACK, "exit a1, exit a, resume c");
    GIVEN(move(HPSM_PUSH, A));
    GIVEN(move(HPSM_PUSH, A2));
    SEND(QUIT, "exit a2, exit a1, exit a, resume c");
}
END_TEST

START_TEST(a_pop_does_not_close_a_pushed_state_inside_its_source) {
    states(FLOW);
    TRANSITION(GAME, BACK, 0, .op = HPSM_POP);
    start_paused();
    EXPECT(send_event(BACK), HPSM_E_NOTHING_TO_POP, "");
}
END_TEST

START_TEST(a_pop_from_outside_closes_the_active_state_pushed_last) {
    states(REGIONS);
    TRANSITION(HPSM_ROOT, BACK, 0, ACTION("back"));
    WHEN("back", .op = HPSM_POP);
    TRANSITION(HPSM_ROOT, QUIT, 0, .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(move(HPSM_PUSH, R2));
    GIVEN(move(HPSM_PUSH, L3));
    GIVEN(move(HPSM_CHANGE, R3));
    MOVE(HPSM_POP, 0, "exit l3, resume l2");
    SEND(BACK, "back, exit r3, resume r1");
    SEND(QUIT, "exit l2, resume l1");
    EXPECT(send_event(QUIT), HPSM_E_NOTHING_TO_POP, "");
}
END_TEST

START_TEST(a_double_tap_opens_one_dialog) {
    states(FLOW);
    TRANSITION(HPSM_ROOT, OPEN, DIALOG, .op = HPSM_PUSH);
    start();
    SEND(OPEN, "pause menu, enter dialog");
    EXPECT(send_event(OPEN), HPSM_E_ON_STACK, "");
    MENTIONS(refusal(), "dialog", "repeats");
}
END_TEST

START_TEST(a_change_to_a_suspended_state_is_refused_and_names_the_way_out) {
    states(FLOW);
    TRANSITION(PAUSED, BACK, PLAYING, ACTION("act"));
    start_paused();
    EXPECT(send_event(BACK), HPSM_E_ON_STACK, "");
    MENTIONS(refusal(), "transition 0", "paused", "back", "playing", "pop", "reset");
    hpsm_error error;
    RETURNS(hpsm_machine_error(rig.machine, &error), HPSM_E_ON_STACK);
    ck_assert_int_eq(error.transition, 0);
    EXPECT(move(HPSM_CHANGE, PLAYING), HPSM_E_ON_STACK, "");
    STACKS("game(~playing paused)");
}
END_TEST

START_TEST(the_once_rule_looks_at_the_scope_s_child_that_is_entered) {
    states(FLOW);
    rig.desc.initial = PLAYING;
    start();
    GIVEN(move(HPSM_PUSH, OPTIONS));
    EXPECT(move(HPSM_PUSH, PAUSED), HPSM_E_ON_STACK, "");
    MENTIONS(refusal(), "game");
    EXPECT(move(HPSM_CHANGE, PAUSED), HPSM_E_ON_STACK, "");
}
END_TEST

START_TEST(a_move_that_cannot_be_made_is_refused_with_its_cause) {
    states(FLOW);
    state(PAUSED)->overlay = true;
    start();
    RETURNS(hpsm_machine_error(rig.machine, NULL), HPSM_OK);
    EXPECT(move(HPSM_POP, 0), HPSM_E_NOTHING_TO_POP, "");
    MENTIONS(refusal(), "pop");
    EXPECT(move(HPSM_POP_TO, OPTIONS), HPSM_E_NOT_SUSPENDED, "");
    MENTIONS(refusal(), "options", "suspended");
    EXPECT(move(HPSM_POP_TO, MENU), HPSM_E_NOT_SUSPENDED, "");
    EXPECT(move(HPSM_PUSH, PAUSED), HPSM_E_BARE_OVERLAY, "");
    MENTIONS(refusal(), "paused", "game", "overlay");
    EXPECT(move(HPSM_RESET, UNKNOWN), HPSM_E_UNKNOWN_STATE, "");
    MENTIONS(refusal(), "9999");
    STACKS("menu");
}
END_TEST

START_TEST(a_state_that_repeats_has_its_own_data_each_time) {
    states("menu detail(a)");
    state(DETAIL)->repeats = true;
    state(DETAIL)->data = state(A)->data = (hpsm_type)HPSM_TYPE(int);
    start();
    for (int i = 1; i <= 3; i++) {
        GIVEN(move(HPSM_PUSH, DETAIL));
        *(int *)newest(DETAIL).data += i;
        *(int *)newest(A).data -= i;
    }
    for (int i = 3; i >= 1; i--) {
        ck_assert_int_eq(*(int *)newest(DETAIL).data, i);
        ck_assert_int_eq(*(int *)newest(A).data, -i);
        GIVEN(move(HPSM_POP, 0));
    }
}
END_TEST

START_TEST(a_machine_has_room_for_every_state_once) {
    states("a(a1(a11 a12) a2) b(b1 b2) p[left(l1 l2) right(r1 r2)] c");
    start();
    const hpsm_id order[] = {A12, A2, B, B2, P, L2, R2, C};
    for (size_t i = 0; i < HPSM_COUNT(order); i++)
        GIVEN(move(HPSM_PUSH, order[i]));
    STACKS("~a(~a1(~a11 ~a12) ~a2) ~b(~b1 ~b2) ~p(~left(~l1 ~l2) ~right(~r1 ~r2)) c");
}
END_TEST

static int push_until_full(hpsm_id target) {
    int count = 0;
    hpsm_result result = HPSM_OK;
    for (; (result = move(HPSM_PUSH, target)) == HPSM_OK && count < 1000; count++)
        clear_log();
    EXPECT(result, HPSM_E_STACK_FULL, "");
    return count;
}

START_TEST(repeats_fill_a_stack_no_sooner_than_their_limit) {
    states("a detail");
    state(DETAIL)->repeats = true;
    start();
    ck_assert_int_ge(push_until_full(DETAIL), 16);
    MENTIONS(refusal(), "detail", "repeats");
    MOVE(HPSM_CHANGE, DETAIL, "exit detail, enter detail");
    MOVE(HPSM_POP, 0, "exit detail, resume detail");
    MOVE(HPSM_PUSH, DETAIL, "pause detail, enter detail");
}
END_TEST

START_TEST(a_stack_full_of_repeats_still_has_room_for_every_other_state) {
    states("a detail(a1 a2) b(b1)");
    state(DETAIL)->repeats = true;
    rig.desc.limits.repeats = 40;
    start();
    ck_assert_int_ge(push_until_full(DETAIL), 40);
    MOVE(HPSM_PUSH, A2, "pause a1, enter a2");
    MOVE(HPSM_PUSH, B, "pause a2, pause detail, enter b, enter b1");
}
END_TEST

START_TEST(a_full_machine_can_replace_a_repeating_state_in_each_region_at_once) {
    states(REGIONS);
    state(L2)->repeats = state(R2)->repeats = true;
    rig.desc.limits.repeats = 2;
    TRANSITION(L2, GO, L2);
    TRANSITION(R2, GO, R2);
    start();
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(move(HPSM_PUSH, R2));
    SEND(GO, "exit r2, exit l2, enter l2, enter r2");
}
END_TEST

START_TEST(two_regions_cannot_both_take_the_last_room_for_a_repeat) {
    states(REGIONS);
    state(L2)->repeats = state(R2)->repeats = true;
    rig.desc.limits.repeats = 1;
    TRANSITION(L1, GO, L2, .op = HPSM_PUSH);
    TRANSITION(R1, GO, R2, .op = HPSM_PUSH);
    start();
    SEND(GO, "pause l1, enter l2");
}
END_TEST

START_TEST(what_is_covered_is_drawn_only_under_overlays) {
    states(FLOW);
    state(PAUSED)->overlay = state(DIALOG)->overlay = true;
    start_paused();
    DRAW("draw game, draw playing, draw paused");
    GIVEN(move(HPSM_PUSH, DIALOG));
    DRAW("draw game, draw playing, draw paused, draw dialog");
    GIVEN(move(HPSM_PUSH, OPTIONS));
    DRAW("draw options");
    GIVEN(move(HPSM_POP_TO, GAME));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    GIVEN(move(HPSM_PUSH, DIALOG));
    DRAW("draw options, draw dialog");
}
END_TEST

START_TEST(an_opaque_state_hides_only_its_own_stack) {
    states(REGIONS);
    start();
    GIVEN(move(HPSM_PUSH, L2));
    DRAW("draw p, draw left, draw l2, draw right, draw r1");
}
END_TEST

static void draw_into(const hpsm_call *call, void *context) {
    *(int *)context = *(const int *)hpsm_data(call);
}

static void prepare_picture(hpsm_call *call) {
    *(int *)hpsm_data(call) = 7;
}

START_TEST(a_state_entered_in_an_update_is_drawn_only_after_its_enter_hook) {
    states("a b");
    *state(B) = (hpsm_state_desc){
        .id = B, .data = HPSM_TYPE(int), .on_enter = prepare_picture, .on_draw = draw_into};
    WHEN("update a", .op = HPSM_CHANGE, .to = B);
    start();
    GIVEN(update(1));
    int canvas = 0;
    EXPECT(hpsm_machine_draw(rig.machine, &canvas), HPSM_OK, "");
    ck_assert_int_eq(canvas, 7);
}
END_TEST

Suite *stack_suite(void) {
    return SUITE(
        "stack", a_push_pauses_acts_and_enters_and_a_pop_exits_acts_and_resumes,
        pause_runs_innermost_first_and_resume_outermost_first,
        a_state_that_is_already_suspended_is_not_paused_or_resumed_again,
        back_returns_to_whichever_state_opened_the_options, a_change_replaces_only_the_top,
        leaving_a_parent_unwinds_its_stack,
        a_reset_from_three_screens_deep_exits_each_once_and_resumes_none,
        a_reset_clears_only_the_stack_nearest_to_its_target,
        a_reset_into_a_suspended_parent_enters_it_afresh, an_active_target_is_entered_afresh,
        a_push_transition_s_scope_is_found_from_its_target, a_pop_to_clears_outer_stacks_first,
        a_pop_to_leaves_the_stacks_inside_its_target_alone,
        a_pop_to_goes_to_the_newest_suspended_activation,
        a_pop_closes_the_nearest_pushed_state_that_holds_its_source,
        a_pop_does_not_close_a_pushed_state_inside_its_source,
        a_pop_from_outside_closes_the_active_state_pushed_last, a_double_tap_opens_one_dialog,
        a_change_to_a_suspended_state_is_refused_and_names_the_way_out,
        the_once_rule_looks_at_the_scope_s_child_that_is_entered,
        a_move_that_cannot_be_made_is_refused_with_its_cause,
        a_state_that_repeats_has_its_own_data_each_time, a_machine_has_room_for_every_state_once,
        repeats_fill_a_stack_no_sooner_than_their_limit,
        a_stack_full_of_repeats_still_has_room_for_every_other_state,
        a_full_machine_can_replace_a_repeating_state_in_each_region_at_once,
        two_regions_cannot_both_take_the_last_room_for_a_repeat,
        what_is_covered_is_drawn_only_under_overlays, an_opaque_state_hides_only_its_own_stack,
        a_state_entered_in_an_update_is_drawn_only_after_its_enter_hook);
}
