/* Shallow and deep history, alone and with stacks. */
#include "../suites.h"

static void tree_with(hpsm_kind kind) {
    states("c a(h a1(a11 a12) a2 a3) b");
    state(H)->kind = kind;
}

static void visit(hpsm_id target) {
    GIVEN(move(HPSM_CHANGE, target));
    GIVEN(move(HPSM_CHANGE, C));
}

START_TEST(shallow_history_remembers_one_level) {
    tree_with(HPSM_HISTORY);
    start();
    visit(A12);
    MOVE(HPSM_CHANGE, H, "exit c, enter a, enter a1, enter a11");
    visit(A2);
    MOVE(HPSM_CHANGE, H, "exit c, enter a, enter a2");
}
END_TEST

START_TEST(deep_history_remembers_every_level) {
    tree_with(HPSM_DEEP_HISTORY);
    TRANSITION(C, BACK, H);
    start();
    visit(A12);
    SEND(BACK, "exit c, enter a, enter a1, enter a12");
}
END_TEST

START_TEST(history_with_no_record_enters_its_parent_s_initial_state) {
    tree_with(HPSM_HISTORY);
    state(A)->initial = A12;
    start();
    MOVE(HPSM_CHANGE, H, "exit c, enter a, enter a1, enter a12");
}
END_TEST

static void log_default(hpsm_call *call) {
    note("default of %s", name_of(hpsm_state(call)));
}

START_TEST(history_s_default_is_used_only_while_there_is_no_record) {
    tree_with(HPSM_HISTORY);
    state(H)->initial = A3;
    state(H)->on_initial = log_default;
    start();
    MOVE(HPSM_CHANGE, H, "exit c, enter a, default of h, enter a3");
    visit(A2);
    MOVE(HPSM_CHANGE, H, "exit c, enter a, enter a2");
}
END_TEST

START_TEST(an_initial_state_may_be_a_history_state) {
    tree_with(HPSM_HISTORY);
    state(A)->initial = H;
    state(H)->initial = A3;
    start();
    MOVE(HPSM_CHANGE, A, "exit c, enter a, enter a3");
    visit(A2);
    MOVE(HPSM_CHANGE, A, "exit c, enter a, enter a2");
}
END_TEST

START_TEST(history_records_the_bottom_of_each_stack) {
    tree_with(HPSM_DEEP_HISTORY);
    start();
    GIVEN(move(HPSM_CHANGE, A12));
    GIVEN(move(HPSM_PUSH, A11));
    GIVEN(move(HPSM_PUSH, A2));
    GIVEN(move(HPSM_CHANGE, C));
    MOVE(HPSM_CHANGE, H, "exit c, enter a, enter a1, enter a12");
}
END_TEST

START_TEST(a_state_that_exits_while_suspended_records_its_history) {
    tree_with(HPSM_HISTORY);
    start();
    GIVEN(move(HPSM_CHANGE, A2));
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_RESET, C));
    MOVE(HPSM_PUSH, H, "pause c, enter a, enter a2");
}
END_TEST

START_TEST(pausing_records_no_history) {
    tree_with(HPSM_HISTORY);
    start();
    visit(A3);
    GIVEN(move(HPSM_CHANGE, A2));
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_POP, 0));
    MOVE(HPSM_CHANGE, H, "exit a2, enter a3");
}
END_TEST

START_TEST(a_history_target_is_read_after_the_move_s_exits) {
    tree_with(HPSM_HISTORY);
    TRANSITION(A, GO, H);
    start();
    visit(A3);
    GIVEN(move(HPSM_CHANGE, A2));
    SEND(GO, "exit a2, exit a, enter a, enter a2");
}
END_TEST

START_TEST(a_transition_s_domain_is_found_from_the_history_state_itself) {
    tree_with(HPSM_DEEP_HISTORY);
    TRANSITION(A11, GO, H);
    start();
    visit(A12);
    GIVEN(move(HPSM_CHANGE, A11));
    SEND(GO, "exit a11, exit a1, enter a1, enter a12");
}
END_TEST

START_TEST(the_once_rule_applies_to_the_state_that_history_remembers) {
    tree_with(HPSM_HISTORY);
    start();
    visit(A2);
    GIVEN(move(HPSM_CHANGE, A2));
    EXPECT(move(HPSM_PUSH, H), HPSM_E_ON_STACK, "");
    GIVEN(move(HPSM_CHANGE, A3));
    MOVE(HPSM_PUSH, H, "pause a3, enter a2");
}
END_TEST

START_TEST(a_payload_is_required_by_the_state_that_history_will_remember) {
    tree_with(HPSM_HISTORY);
    state(A2)->payload = (hpsm_type)HPSM_TYPE(int);
    TRANSITION(A, GO, H);
    start();
    GIVEN(hpsm_machine_change(rig.machine, A2, INT(1)));
    EXPECT(send_event(GO), HPSM_E_PAYLOAD, "");
    GIVEN(move(HPSM_CHANGE, C));
    EXPECT(move(HPSM_CHANGE, H), HPSM_E_PAYLOAD, "");
    GIVEN(move(HPSM_CHANGE, A3));
    SEND(GO, "exit a3, exit a, enter a, enter a3");
}
END_TEST

START_TEST(deep_history_remembers_every_region) {
    states("c a(h p[left(l1 l2) right(r1 r2)])");
    state(H)->kind = HPSM_DEEP_HISTORY;
    start();
    GIVEN(move(HPSM_CHANGE, L2));
    visit(R2);
    GIVEN(move(HPSM_CHANGE, H));
    STACKS("a(p(left(l2) right(r2)))");
}
END_TEST

START_TEST(a_parallel_state_may_have_history) {
    states("c p[h d left(l1 l2) right(r1 r2)]");
    state(H)->kind = HPSM_DEEP_HISTORY;
    state(D)->kind = HPSM_HISTORY;
    start();
    GIVEN(move(HPSM_CHANGE, H));
    STACKS("p(left(l1) right(r1))");
    visit(R2);
    GIVEN(move(HPSM_CHANGE, H));
    STACKS("p(left(l1) right(r2))");
    GIVEN(move(HPSM_CHANGE, D));
    STACKS("p(left(l1) right(r1))");
}
END_TEST

START_TEST(an_outer_record_is_not_changed_by_later_inner_exits) {
    states("c a(h a1(d a11 a12) a2)");
    state(H)->kind = HPSM_DEEP_HISTORY;
    state(D)->kind = HPSM_HISTORY;
    start();
    visit(A12);
    GIVEN(move(HPSM_CHANGE, A11));
    GIVEN(move(HPSM_CHANGE, A2));
    MOVE(HPSM_CHANGE, D, "exit a2, enter a1, enter a11");
    GIVEN(move(HPSM_CHANGE, A2));
    MOVE(HPSM_CHANGE, H, "exit a2, enter a1, enter a12");
}
END_TEST

START_TEST(a_history_state_is_never_active) {
    tree_with(HPSM_HISTORY);
    start();
    GIVEN(move(HPSM_CHANGE, H));
    ck_assert(!hpsm_machine_is_in(rig.machine, H));
    EXPECT(move(HPSM_POP_TO, H), HPSM_E_NOT_SUSPENDED, "");
}
END_TEST

Suite *history_suite(void) {
    return SUITE("history", shallow_history_remembers_one_level, deep_history_remembers_every_level,
                 history_with_no_record_enters_its_parent_s_initial_state,
                 history_s_default_is_used_only_while_there_is_no_record,
                 an_initial_state_may_be_a_history_state, history_records_the_bottom_of_each_stack,
                 a_state_that_exits_while_suspended_records_its_history, pausing_records_no_history,
                 a_history_target_is_read_after_the_move_s_exits,
                 a_transition_s_domain_is_found_from_the_history_state_itself,
                 the_once_rule_applies_to_the_state_that_history_remembers,
                 a_payload_is_required_by_the_state_that_history_will_remember,
                 deep_history_remembers_every_region, a_parallel_state_may_have_history,
                 an_outer_record_is_not_changed_by_later_inner_exits,
                 a_history_state_is_never_active);
}
