/* What a hook can read of the move that it is part of. */
#include "../suites.h"

static void log_move_of(const hpsm_call *call) {
    const hpsm_move *made = hpsm_move_of(call);
    note("[%s %s>%s]", op_name(made->op), name_of(made->from), name_of(made->to));
}

static void look(hpsm_call *call) {
    log_move_of(call);
}

static bool look_and_agree(const hpsm_call *call) {
    log_move_of(call);
    return true;
}

static void look_and_draw(const hpsm_call *call, void *context) {
    (void)context;
    log_move_of(call);
}

#define LOOK(line) WHEN(line, .run = look)

START_TEST(an_exit_hook_sees_what_is_next_and_an_enter_hook_where_it_came_from) {
    states("a b");
    TRANSITION(A, GO, B, ACTION("act"));
    LOOK("exit a"), LOOK("act"), LOOK("enter b");
    start();
    SEND(GO, "exit a, [change a>b], act, [change a>b], enter b, [change a>b]");
}
END_TEST

static void log_the_rest(hpsm_call *call) {
    const hpsm_move *made = hpsm_move_of(call);
    ck_assert_ptr_eq(made->machine, rig.machine);
    note("scope %s event %s transition %d payload %d", name_of(made->scope), name_of(made->event),
         (int)made->transition, *HPSM_READ(int, made->payload));
}

START_TEST(a_hook_sees_all_that_an_observer_will) {
    states(TREE);
    TRANSITION(A11, PING, 0);
    TRANSITION(A11, GO, A2);
    WHEN("exit a11", .run = log_the_rest);
    start();
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(7)), HPSM_OK,
           "exit a11, scope a event go transition 1 payload 7, exit a1, enter a2=7");
}
END_TEST

START_TEST(every_level_sees_the_innermost_states) {
    states(TREE);
    LOOK("exit a"), LOOK("enter b");
    start();
    MOVE(HPSM_CHANGE, B,
         "exit a11, exit a1, exit a, [change a11>b1], enter b, [change a11>b1], enter b1");
}
END_TEST

START_TEST(pause_and_resume_hooks_see_the_push_and_the_pop) {
    states("game(playing) options");
    LOOK("pause game"), LOOK("exit options"), LOOK("resume game");
    start();
    MOVE(HPSM_PUSH, OPTIONS, "pause playing, pause game, [push playing>options], enter options");
    MOVE(HPSM_POP, 0,
         "exit options, [pop options>playing], resume game, [pop options>playing], resume playing");
}
END_TEST

START_TEST(the_first_exit_of_a_pop_to_sees_where_it_ends) {
    states(FLOW);
    LOOK("exit options");
    rig.desc.initial = PLAYING;
    start();
    GIVEN(move(HPSM_PUSH, PAUSED));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    MOVE(HPSM_POP_TO, PLAYING,
         "exit options, [pop-to options>playing], exit paused, resume game, resume playing");
}
END_TEST

START_TEST(a_history_target_is_seen_as_the_state_that_it_leads_to) {
    states("a(a1 a2 h) b");
    state(H)->kind = HPSM_HISTORY;
    LOOK("exit b");
    start();
    GIVEN(move(HPSM_CHANGE, A2));
    GIVEN(move(HPSM_PUSH, B));
    MOVE(HPSM_RESET, H, "exit b, [reset b>a2], exit a2, exit a, enter a, enter a2");
}
END_TEST

START_TEST(each_region_s_hooks_see_their_own_move) {
    states(REGIONS);
    TRANSITION(L1, GO, L2);
    TRANSITION(R1, GO, R3, .op = HPSM_PUSH, ACTION("act"));
    LOOK("exit l1"), LOOK("pause r1"), LOOK("act"), LOOK("enter l2"), LOOK("enter r3");
    start();
    SEND(GO, "pause r1, [push r1>r3], exit l1, [change l1>l2], act, [push r1>r3], "
             "enter l2, [change l1>l2], enter r3, [push r1>r3]");
}
END_TEST

START_TEST(starting_restoring_and_stopping_are_moves_too) {
    states("a(a1)");
    LOOK("enter a"), LOOK("restore a"), LOOK("exit a");
    build();
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "enter a, [start ->a1], enter a1");
    unsigned char bytes[256];
    size_t size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, NULL);
    EXPECT(hpsm_machine_restore(rig.machine, bytes, size, NULL, NULL), HPSM_OK,
           "exit a1, exit a, [stop a1>-], restore a, [restore ->a1], restore a1");
}
END_TEST

START_TEST(guards_updates_drawing_and_transitions_with_no_target_see_no_move) {
    states("a b");
    TRANSITION(A, PING, 0, ACTION("act"));
    TRANSITION(A, 0, B, .polled = true, .guard = look_and_agree);
    state(B)->on_draw = look_and_draw;
    LOOK("act"), LOOK("enter b"), LOOK("update b"), LOOK("fixed b");
    start();
    SEND(PING, "act, [- ->-]");
    UPDATE(1, "[- ->-], exit a, enter b, [change a>b], [- ->-]");
    EXPECT(hpsm_machine_fixed_update(rig.machine, 1), HPSM_OK, "fixed b, [- ->-]");
    DRAW("[- ->-]");
    ck_assert_int_eq(hpsm_move_of(NULL)->op, 0);
}
END_TEST

START_TEST(a_move_that_an_update_hook_asks_for_is_seen_and_then_forgotten) {
    states("a(a1 a2) b");
    WHEN("update a", .op = HPSM_PUSH, .to = A2, .once = true);
    LOOK("enter a2"), LOOK("update a2");
    start();
    UPDATE(1, "pause a1, enter a2, [push a1>a2]");
    UPDATE(1, "[- ->-]");
}
END_TEST

Suite *move_of_suite(void) {
    return SUITE("move_of", an_exit_hook_sees_what_is_next_and_an_enter_hook_where_it_came_from,
                 a_hook_sees_all_that_an_observer_will, every_level_sees_the_innermost_states,
                 pause_and_resume_hooks_see_the_push_and_the_pop,
                 the_first_exit_of_a_pop_to_sees_where_it_ends,
                 a_history_target_is_seen_as_the_state_that_it_leads_to,
                 each_region_s_hooks_see_their_own_move,
                 starting_restoring_and_stopping_are_moves_too,
                 guards_updates_drawing_and_transitions_with_no_target_see_no_move,
                 a_move_that_an_update_hook_asks_for_is_seen_and_then_forgotten);
}
