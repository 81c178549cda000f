/* The switch: bringing a suspended state to the top of its stack, as tabs do. */
#include "../suites.h"

#define TABS "a(a1 a2 a3) b(b1 b2) c dialog"

static void switch_to(hpsm_id target) {
    GIVEN(move(HPSM_SWITCH, target));
}

START_TEST(a_tab_comes_back_with_its_stack_data_and_clock_and_back_closes_what_was_open) {
    states("a(a1 a2) b");
    state(A2)->data = (hpsm_type)HPSM_TYPE(int);
    TRANSITION(A1, OPEN, A2, .op = HPSM_PUSH);
    TRANSITION(HPSM_ROOT, PING, A, .op = HPSM_SWITCH, ACTION("act"));
    TRANSITION(HPSM_ROOT, PONG, B, .op = HPSM_SWITCH);
    TRANSITION(HPSM_ROOT, BACK, 0, .op = HPSM_POP);
    start();
    GIVEN(send_event(OPEN));
    GIVEN(update(2));
    hpsm_activation letter = newest(A2);
    *(int *)letter.data = 7;
    observe();
    SEND(PONG, "pause a2, pause a, enter b, switch a2>b");
    GIVEN(update(5));
    SEND(PING, "pause b, act, resume a, resume a2, switch b>a2");
    STACKS("~b a(~a1 a2)");
    ck_assert(newest(A2).token == letter.token && newest(A2).data == letter.data);
    ck_assert_int_eq(*(int *)letter.data, 7);
    SECONDS(newest(A2).time, 2);
    SEND(BACK, "exit a2, resume a1, pop a2>a1");
    SEND(BACK, "exit a1, exit a, resume b, pop a1>b");
    EXPECT(send_event(BACK), HPSM_E_NOTHING_TO_POP, "");
}
END_TEST

START_TEST(it_counts_as_pushed_now_and_the_pushes_inside_it_after_that) {
    states(TABS);
    start();
    GIVEN(move(HPSM_PUSH, A2));
    GIVEN(move(HPSM_PUSH, A3));
    switch_to(B);
    GIVEN(move(HPSM_PUSH, B2));
    switch_to(C);
    switch_to(A);
    STACKS("~b(~b1 ~b2) ~c a(~a1 ~a2 a3)");
    const hpsm_id in_order[] = {B, B2, C, A, A2, A3};
    for (uint32_t i = 0; i < HPSM_COUNT(in_order); i++)
        ck_assert_uint_eq(newest(in_order[i]).pushed, i);
}
END_TEST

START_TEST(a_state_is_lifted_from_the_middle_of_a_stack) {
    states("a b c d");
    start();
    switch_to(B), switch_to(C), switch_to(D);
    EXPECT(hpsm_machine_switch(rig.machine, B, INT(7)), HPSM_OK, "pause d, resume b=7");
    STACKS("~a ~c ~d b");
}
END_TEST

START_TEST(its_scope_is_a_push_s) {
    states(TABS);
    start();
    switch_to(A2);
    MOVE(HPSM_SWITCH, A1, "pause a2, resume a1");
    STACKS("a(~a2 a1)");
}
END_TEST

START_TEST(it_is_refused_if_the_target_is_on_top_already) {
    states(TABS);
    state(C)->repeats = true;
    start();
    EXPECT(move(HPSM_SWITCH, A), HPSM_E_ON_STACK, "");
    MENTIONS(refusal(), "switch to a", "on top already");
    switch_to(C);
    EXPECT(move(HPSM_SWITCH, C), HPSM_E_ON_STACK, "");
}
END_TEST

START_TEST(it_is_refused_if_an_overlay_would_be_left_at_the_bottom) {
    states(TABS);
    state(DIALOG)->overlay = true;
    start();
    switch_to(DIALOG), switch_to(C);
    EXPECT(move(HPSM_SWITCH, A), HPSM_E_BARE_OVERLAY, "");
    ck_assert_str_eq(hpsm_result_text(HPSM_E_BARE_OVERLAY), "the overlay has nothing beneath it");
    MENTIONS(refusal(), "overlay dialog", "nothing beneath");
    STACKS("~a(~a1) ~dialog c");
    switch_to(DIALOG), switch_to(A);
    STACKS("~c ~dialog a(a1)");
}
END_TEST

START_TEST(a_target_inside_a_suspended_state_must_be_on_top_there) {
    states(TABS);
    start();
    switch_to(A2), switch_to(C);
    EXPECT(move(HPSM_SWITCH, A1), HPSM_E_ON_STACK, "");
    MENTIONS(refusal(), "switch to a1", "a is suspended", "switch to a");
    EXPECT(move(HPSM_SWITCH, A3), HPSM_E_ON_STACK, "");
    MOVE(HPSM_SWITCH, A2, "pause c, resume a, resume a2");
}
END_TEST

START_TEST(a_history_target_resumes_its_parent_or_else_enters_what_it_recalls) {
    states("a(a1 a2 h) b");
    state(H)->kind = HPSM_HISTORY;
    start();
    GIVEN(move(HPSM_CHANGE, A2));
    switch_to(B);
    MOVE(HPSM_SWITCH, H, "pause b, resume a, resume a2");
    GIVEN(move(HPSM_POP, 0));
    MOVE(HPSM_SWITCH, H, "pause b, enter a, enter a2");
}
END_TEST

START_TEST(a_payload_is_required_only_to_enter) {
    states("a b");
    state(B)->payload = (hpsm_type)HPSM_TYPE(int);
    start();
    EXPECT(move(HPSM_SWITCH, B), HPSM_E_PAYLOAD, "");
    GIVEN(hpsm_machine_switch(rig.machine, B, INT(1)));
    switch_to(A);
    MOVE(HPSM_SWITCH, B, "pause a, resume b");
}
END_TEST

static void ask_for_a(hpsm_call *call) {
    RETURNS(hpsm_switch(call, A, NULL), HPSM_QUEUED);
}

static void log_what_closed(hpsm_call *call) {
    hpsm_op how = HPSM_POP;
    hpsm_id closed = hpsm_closed(call, &how);
    note("closed %s by %s, in a %s", name_of(closed), op_name(how),
         op_name(hpsm_move_of(call)->op));
}

START_TEST(a_hook_can_ask_for_one_and_the_state_that_resumes_sees_nothing_closed) {
    states("a b");
    WHEN("enter b", .run = ask_for_a);
    WHEN("resume a", .run = log_what_closed);
    start();
    MOVE(HPSM_SWITCH, B, "pause a, enter b, pause b, resume a, closed - by -, in a switch");
}
END_TEST

START_TEST(regions_switch_and_change_in_one_step) {
    states(REGIONS);
    TRANSITION(L2, GO, L1, .op = HPSM_SWITCH);
    TRANSITION(R2, GO, R3);
    start();
    switch_to(L2), switch_to(R2);
    SEND(GO, "exit r2, pause l2, resume l1, enter r3");
    STACKS("p(left(~l2 l1) right(~r1 r3))");
    MOVE(HPSM_POP, 0, "exit l1, resume l2");
}
END_TEST

START_TEST(a_lean_machine_has_room_for_its_transitions_switches) {
    states("a b");
    rig.desc.limits.lean = true;
    TRANSITION(A, GO, B, .op = HPSM_SWITCH);
    TRANSITION(B, GO, A, .op = HPSM_SWITCH);
    start();
    SEND(GO, "pause a, enter b");
    SEND(GO, "pause b, resume a");
}
END_TEST

START_TEST(an_any_state_transition_cannot_switch) {
    states("a b");
    TRANSITION(HPSM_ANY_STATE, GO, B, .op = HPSM_SWITCH);
    hpsm_error error;
    ck_assert_ptr_null(hpsm_chart_create(&rig.desc, &error));
    MENTIONS(error.message, "can only reset or push");
}
END_TEST

static void start_with_pages(uint32_t room) {
    states("detail a b");
    state(DETAIL)->repeats = true;
    state(DETAIL)->data = (hpsm_type)HPSM_TYPE(int);
    rig.desc.limits.repeats = room;
    start();
}

START_TEST(of_several_alike_the_highest_is_lifted_and_each_keeps_its_data) {
    start_with_pages(2);
    const hpsm_activation first = newest(DETAIL);
    GIVEN(move(HPSM_PUSH, DETAIL));
    const hpsm_activation second = newest(DETAIL);
    switch_to(A), switch_to(DETAIL);
    ck_assert(newest(DETAIL).token == second.token && newest(DETAIL).data == second.data);
    GIVEN(move(HPSM_POP, 0));
    switch_to(DETAIL);
    STACKS("~a detail");
    ck_assert(newest(DETAIL).token == first.token && newest(DETAIL).data == first.data);
    GIVEN(move(HPSM_PUSH, DETAIL));
    ck_assert_ptr_ne(newest(DETAIL).data, first.data);
}
END_TEST

static void save_and_restore(void) {
    unsigned char bytes[512];
    size_t size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, NULL);
    GIVEN(hpsm_machine_restore(rig.machine, bytes, size, NULL, NULL));
}

START_TEST(a_repeating_state_that_has_been_pushed_counts_toward_the_limit_until_it_exits) {
    start_with_pages(1);
    switch_to(A), switch_to(DETAIL), switch_to(A);
    GIVEN(move(HPSM_POP, 0));
    STACKS("detail");
    EXPECT(move(HPSM_PUSH, DETAIL), HPSM_E_STACK_FULL, "");
    save_and_restore();
    EXPECT(move(HPSM_PUSH, DETAIL), HPSM_E_STACK_FULL, "");
    GIVEN(move(HPSM_CHANGE, DETAIL));
    MOVE(HPSM_PUSH, DETAIL, "pause detail, enter detail");
}
END_TEST

START_TEST(a_snapshot_keeps_the_order_of_the_tabs) {
    states(TABS);
    start();
    switch_to(A2), switch_to(C), switch_to(A);
    save_and_restore();
    STACKS("~c a(~a1 a2)");
    MOVE(HPSM_POP, 0, "exit a2, resume a1");
    MOVE(HPSM_SWITCH, C, "pause a1, pause a, resume c");
}
END_TEST

Suite *switch_suite(void) {
    return SUITE(
        "switch", a_tab_comes_back_with_its_stack_data_and_clock_and_back_closes_what_was_open,
        it_counts_as_pushed_now_and_the_pushes_inside_it_after_that,
        a_state_is_lifted_from_the_middle_of_a_stack, its_scope_is_a_push_s,
        it_is_refused_if_the_target_is_on_top_already,
        it_is_refused_if_an_overlay_would_be_left_at_the_bottom,
        a_target_inside_a_suspended_state_must_be_on_top_there,
        a_history_target_resumes_its_parent_or_else_enters_what_it_recalls,
        a_payload_is_required_only_to_enter,
        a_hook_can_ask_for_one_and_the_state_that_resumes_sees_nothing_closed,
        regions_switch_and_change_in_one_step, a_lean_machine_has_room_for_its_transitions_switches,
        an_any_state_transition_cannot_switch,
        of_several_alike_the_highest_is_lifted_and_each_keeps_its_data,
        a_repeating_state_that_has_been_pushed_counts_toward_the_limit_until_it_exits,
        a_snapshot_keeps_the_order_of_the_tabs);
}
