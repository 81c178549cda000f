/* Parallel states, final states and done events. */
#include "../suites.h"

START_TEST(regions_enter_in_order_and_exit_in_reverse) {
    states(REGIONS);
    start();
    ck_assert_int_eq(hpsm_machine_state(rig.machine), L1);
    MOVE(HPSM_CHANGE, A, "exit r1, exit right, exit l1, exit left, exit p, enter a");
    MOVE(HPSM_CHANGE, R2, "exit a, enter p, enter left, enter l1, enter right, enter r2");
}
END_TEST

START_TEST(regions_pause_in_reverse_and_resume_in_order) {
    states(REGIONS);
    start();
    MOVE(HPSM_PUSH, A, "pause r1, pause right, pause l1, pause left, pause p, enter a");
    MOVE(HPSM_POP, 0, "exit a, resume p, resume left, resume l1, resume right, resume r1");
}
END_TEST

START_TEST(several_initial_states_and_targets_reach_into_regions) {
    states(REGIONS);
    rig.desc.initial = R3;
    rig.desc.also_initial = HPSM_IDS(L3);
    TRANSITION(A, GO, R2, .also_to = HPSM_IDS(L2));
    start();
    STACKS("p(left(l3) right(r3))");
    GIVEN(move(HPSM_CHANGE, A));
    SEND(GO, "exit a, enter p, enter left, enter l2, enter right, enter r2");
}
END_TEST

START_TEST(a_state_s_initial_states_may_lie_in_several_regions) {
    states("a(p[left(l1 l2) right(r1 r2)])");
    state(A)->initial = L2;
    state(A)->also_initial = HPSM_IDS(R2);
    start();
    STACKS("a(p(left(l2) right(r2)))");
}
END_TEST

START_TEST(the_transitions_of_one_step_exit_then_act_then_enter_together) {
    states(REGIONS);
    TRANSITION(R1, GO, R2, .op = HPSM_PUSH, ACTION("right acts"));
    TRANSITION(L1, GO, L2, ACTION("left acts"));
    start();
    observe();
    SEND(GO, "pause r1, exit l1, left acts, right acts, enter l2, enter r2, "
             "change l1>l2, push r1>r2");
}
END_TEST

START_TEST(scopes_order_the_hooks_and_selection_orders_the_actions) {
    states(REGIONS);
    TRANSITION(L1, GO, R2, .op = HPSM_PUSH, ACTION("left acts"));
    TRANSITION(R1, GO, L2, .op = HPSM_PUSH, ACTION("right acts"));
    start();
    SEND(GO, "pause r1, pause l1, left acts, right acts, enter l2, enter r2");
}
END_TEST

START_TEST(of_the_pushes_in_one_step_the_later_region_s_is_newer) {
    states(REGIONS);
    TRANSITION(L1, GO, L2, .op = HPSM_PUSH);
    TRANSITION(R1, GO, R2, .op = HPSM_PUSH);
    start();
    GIVEN(send_event(GO));
    MOVE(HPSM_POP, 0, "exit r2, resume r1");
}
END_TEST

START_TEST(a_transition_that_two_regions_reach_fires_once) {
    states(REGIONS);
    TRANSITION(P, GO, 0, ACTION("act"));
    start();
    SEND(GO, "act");
}
END_TEST

START_TEST(of_two_conflicting_transitions_the_earlier_region_s_wins) {
    states(REGIONS);
    TRANSITION(R1, GO, R2, ACTION("right"));
    TRANSITION(L1, GO, A);
    TRANSITION(L1, NEXT, L2);
    TRANSITION(R1, NEXT, A, ACTION("right"));
    start();
    SEND(NEXT, "exit l1, enter l2");
    GIVEN(move(HPSM_CHANGE, L1));
    SEND(GO, "exit r1, exit right, exit l1, exit left, exit p, enter a");
}
END_TEST

START_TEST(a_descendant_s_transition_overrules_its_ancestor_s) {
    states(REGIONS);
    TRANSITION(P, GO, A);
    TRANSITION(R1, GO, R2);
    start();
    SEND(GO, "exit r1, enter r2");
}
END_TEST

START_TEST(two_pushes_onto_one_stack_conflict) {
    states(REGIONS);
    TRANSITION(L1, GO, L2, .op = HPSM_PUSH);
    TRANSITION(R1, GO, L3, .op = HPSM_PUSH);
    start();
    SEND(GO, "pause l1, enter l2");
}
END_TEST

START_TEST(two_regions_that_pop_the_same_state_close_it_once) {
    states("a b p[left right]");
    TRANSITION(LEFT, BACK, 0, .op = HPSM_POP);
    TRANSITION(RIGHT, BACK, 0, .op = HPSM_POP);
    start();
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_PUSH, P));
    SEND(BACK, "exit right, exit left, exit p, resume b");
}
END_TEST

START_TEST(a_transition_with_no_target_conflicts_with_nothing) {
    states("p[left right] a");
    TRANSITION(LEFT, GO, A, ACTION("leave"));
    TRANSITION(RIGHT, GO, 0, ACTION("stay"));
    start();
    SEND(GO, "exit right, exit left, exit p, leave, stay, enter a");
}
END_TEST

START_TEST(a_change_transition_across_regions_enters_the_parallel_state_again) {
    states("p[left(l1) right(r1 r2)]");
    TRANSITION(L1, GO, R2);
    start();
    SEND(GO, "exit r1, exit right, exit l1, exit left, exit p, "
             "enter p, enter left, enter l1, enter right, enter r2");
}
END_TEST

START_TEST(a_change_asked_across_regions_moves_only_the_target_s_stack) {
    states(REGIONS);
    WHEN("update l1", .op = HPSM_CHANGE, .to = R2);
    start();
    UPDATE(0, "exit r1, enter r2");
}
END_TEST

START_TEST(a_region_as_a_target_has_the_scope_above_its_parallel_state) {
    states("p[left right]");
    start();
    MOVE(HPSM_CHANGE, RIGHT, "exit right, exit left, exit p, enter p, enter left, enter right");
    EXPECT(move(HPSM_PUSH, RIGHT), HPSM_E_ON_STACK, "");
}
END_TEST

START_TEST(a_pop_to_leaves_other_regions_stacks_alone) {
    states(REGIONS);
    start();
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(move(HPSM_PUSH, R2));
    GIVEN(move(HPSM_PUSH, A));
    MOVE(HPSM_POP_TO, L1,
         "exit a, exit l2, resume p, resume left, resume l1, resume right, resume r2");
}
END_TEST

START_TEST(entering_a_final_state_raises_its_parent_s_done_event) {
    states("a(a1 end) b");
    state(END)->kind = HPSM_FINAL;
    state(A)->done_event = DONE;
    TRANSITION(A, DONE, B);
    start();
    MOVE(HPSM_CHANGE, END, "exit a1, enter end, exit end, exit a, enter b");
}
END_TEST

START_TEST(pushing_a_final_state_raises_done_and_resuming_it_does_not) {
    states("a(a1 a2 end)");
    state(END)->kind = HPSM_FINAL;
    state(A)->done_event = DONE;
    TRANSITION(A, DONE, 0, ACTION("done"));
    start();
    MOVE(HPSM_PUSH, END, "pause a1, enter end, done");
    GIVEN(move(HPSM_PUSH, A2));
    MOVE(HPSM_POP, 0, "exit a2, resume end");
}
END_TEST

static void start_regions_that_finish(void) {
    states(REGIONS);
    state(L3)->kind = state(R3)->kind = HPSM_FINAL;
    state(LEFT)->done_event = PING;
    state(RIGHT)->done_event = PONG;
    state(P)->done_event = DONE;
    TRANSITION(P, PING, 0, ACTION("left done"));
    TRANSITION(P, PONG, 0, ACTION("right done"));
    TRANSITION(P, DONE, 0, ACTION("all done"));
    TRANSITION(L1, GO, L3);
    TRANSITION(R1, GO, R3);
    start();
}

START_TEST(a_parallel_state_is_done_once_when_all_its_regions_are) {
    start_regions_that_finish();
    SEND(GO, "exit r1, exit l1, enter l3, enter r3, left done, right done, all done");
}
END_TEST

START_TEST(a_region_is_done_while_its_stack_holds_a_final_state) {
    start_regions_that_finish();
    MOVE(HPSM_CHANGE, L3, "exit l1, enter l3, left done");
    GIVEN(move(HPSM_PUSH, L2));
    MOVE(HPSM_CHANGE, R3, "exit r1, enter r3, right done, all done");
    GIVEN(move(HPSM_RESET, L1));
    MOVE(HPSM_CHANGE, R3, "exit r3, enter r3, right done");
}
END_TEST

START_TEST(a_parallel_region_counts_as_done_when_its_own_regions_are) {
    states("a[p[left(l1 l3) right(r1 r3)] b(b1 b2)]");
    state(L3)->kind = state(R3)->kind = state(B2)->kind = HPSM_FINAL;
    state(A)->done_event = DONE;
    TRANSITION(A, DONE, 0, ACTION("all done"));
    start();
    GIVEN(move(HPSM_CHANGE, L3));
    MOVE(HPSM_CHANGE, B2, "exit b1, enter b2");
    GIVEN(move(HPSM_CHANGE, B1));
    GIVEN(move(HPSM_CHANGE, R3));
    MOVE(HPSM_CHANGE, B2, "exit b1, enter b2, all done");
}
END_TEST

START_TEST(a_top_level_final_state_stops_the_machine) {
    states("a b end");
    state(END)->kind = HPSM_FINAL;
    start();
    GIVEN(move(HPSM_PUSH, B));
    observe();
    MOVE(HPSM_PUSH, END, "pause b, enter end, push b>end, exit end, exit b, exit a, stop end>-");
    ck_assert_int_eq(hpsm_machine_final(rig.machine), END);
    EXPECT(send_event(GO), HPSM_E_NOT_RUNNING, "");
    GIVEN(hpsm_machine_unsubscribe(rig.machine, &rig.observer));
    EXPECT(move(HPSM_PUSH, A), HPSM_E_NOT_RUNNING, "");
    EXPECT(move(HPSM_POP, 0), HPSM_E_NOT_RUNNING, "");
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    ck_assert_int_eq(hpsm_machine_final(rig.machine), 0);
}
END_TEST

START_TEST(a_top_level_final_state_drops_what_waits) {
    states("a end");
    state(END)->kind = HPSM_FINAL;
    TRANSITION(A, GO, END);
    WHEN("enter end", .op = HPSM_CHANGE, .to = A, .value = 7);
    start();
    SEND(GO, "exit a, enter end, exit end, drop change a (not-running)=7");
    STACKS("");
}
END_TEST

START_TEST(a_machine_may_start_in_its_final_state) {
    states("end");
    state(END)->kind = HPSM_FINAL;
    build();
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "enter end, exit end");
    ck_assert_int_eq(hpsm_machine_final(rig.machine), END);
}
END_TEST

Suite *regions_suite(void) {
    return SUITE("regions", regions_enter_in_order_and_exit_in_reverse,
                 regions_pause_in_reverse_and_resume_in_order,
                 several_initial_states_and_targets_reach_into_regions,
                 a_state_s_initial_states_may_lie_in_several_regions,
                 the_transitions_of_one_step_exit_then_act_then_enter_together,
                 scopes_order_the_hooks_and_selection_orders_the_actions,
                 of_the_pushes_in_one_step_the_later_region_s_is_newer,
                 a_transition_that_two_regions_reach_fires_once,
                 of_two_conflicting_transitions_the_earlier_region_s_wins,
                 a_descendant_s_transition_overrules_its_ancestor_s,
                 two_pushes_onto_one_stack_conflict,
                 two_regions_that_pop_the_same_state_close_it_once,
                 a_transition_with_no_target_conflicts_with_nothing,
                 a_change_transition_across_regions_enters_the_parallel_state_again,
                 a_change_asked_across_regions_moves_only_the_target_s_stack,
                 a_region_as_a_target_has_the_scope_above_its_parallel_state,
                 a_pop_to_leaves_other_regions_stacks_alone,
                 entering_a_final_state_raises_its_parent_s_done_event,
                 pushing_a_final_state_raises_done_and_resuming_it_does_not,
                 a_parallel_state_is_done_once_when_all_its_regions_are,
                 a_region_is_done_while_its_stack_holds_a_final_state,
                 a_parallel_region_counts_as_done_when_its_own_regions_are,
                 a_top_level_final_state_stops_the_machine,
                 a_top_level_final_state_drops_what_waits, a_machine_may_start_in_its_final_state);
}
