/* Observers of moves, and tracers. */
#include "../suites.h"

#include <stdlib.h>
#include <string.h>

static hpsm_observer first, second, third;

static void subscribe(hpsm_observer *observer, char *label) {
    *observer = (hpsm_observer){.on_state_changed = log_move, .user = label};
    RETURNS(hpsm_machine_subscribe(rig.machine, observer), HPSM_OK);
}

START_TEST(observers_hear_each_move_after_its_hooks_and_before_the_next) {
    states("a b c");
    TRANSITION(A, GO, B);
    WHEN("enter b", .op = HPSM_CHANGE, .to = C);
    start();
    subscribe(&first, "1 ");
    subscribe(&second, "2 ");
    SEND(GO, "exit a, enter b, 1 change a>b, 2 change a>b, "
             "exit b, enter c, 1 change b>c, 2 change b>c");
}
END_TEST

static void note_details(const hpsm_move *made, void *user) {
    ck_assert_ptr_eq(made->machine, rig.machine);
    ck_assert_ptr_eq(user, &rig);
    clear_log();
    note("%s %s>%s in %s on %s by %d", op_name(made->op), name_of(made->from), name_of(made->to),
         name_of(made->scope), name_of(made->event), (int)made->transition);
}

START_TEST(a_move_at_any_depth_is_told_with_its_innermost_states_scope_event_and_transition) {
    states(TREE);
    TRANSITION(A12, GO, B2, .op = HPSM_PUSH);
    TRANSITION(A11, GO, A12);
    build();
    first = (hpsm_observer){.on_state_changed = note_details, .user = &rig};
    GIVEN(hpsm_machine_subscribe(rig.machine, &first));
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "start ->a11 in root on - by -1");
    SEND(GO, "change a11>a12 in a1 on go by 1");
    SEND(GO, "push a12>b2 in root on go by 0");
    MOVE(HPSM_POP, 0, "pop b2>a12 in root on - by -1");
    MOVE(HPSM_PUSH, A2, "push a12>a2 in a on - by -1");
    MOVE(HPSM_PUSH, C, "push a2>c in root on - by -1");
    MOVE(HPSM_POP_TO, A1, "pop-to c>a12 in root on - by -1");
    MOVE(HPSM_RESET, A2, "reset a12>a2 in a on - by -1");
    EXPECT(hpsm_machine_stop(rig.machine), HPSM_OK, "stop a2>- in root on - by -1");
}
END_TEST

START_TEST(a_refused_move_is_not_told) {
    states("a");
    start();
    observe();
    EXPECT(move(HPSM_PUSH, A), HPSM_E_ON_STACK, "");
}
END_TEST

START_TEST(a_move_that_an_observer_asks_for_waits_until_all_have_heard) {
    states("a b c");
    WHEN("1 change a>b", .op = HPSM_CHANGE, .to = C);
    start();
    subscribe(&first, "1 ");
    subscribe(&second, "2 ");
    MOVE(HPSM_CHANGE, B,
         "exit a, enter b, 1 change a>b, 2 change a>b, "
         "exit b, enter c, 1 change b>c, 2 change b>c");
}
END_TEST

static void subscribe_second(hpsm_call *call) {
    (void)call;
    subscribe(&second, "2 ");
}

static void unsubscribe_second(hpsm_call *call) {
    (void)call;
    RETURNS(hpsm_machine_unsubscribe(rig.machine, &second), HPSM_OK);
}

START_TEST(an_observer_added_while_a_move_is_told_first_hears_the_next) {
    states("a b");
    WHEN("1 change a>b", .run = subscribe_second);
    start();
    subscribe(&first, "1 ");
    MOVE(HPSM_CHANGE, B, "exit a, enter b, 1 change a>b");
    MOVE(HPSM_CHANGE, A, "exit b, enter a, 1 change b>a, 2 change b>a");
}
END_TEST

START_TEST(an_observer_added_by_a_hook_hears_that_hook_s_move) {
    states("a b");
    TRANSITION(A, GO, B);
    WHEN("enter b", .run = subscribe_second);
    start();
    SEND(GO, "exit a, enter b, 2 change a>b");
}
END_TEST

START_TEST(an_observer_removed_before_its_turn_hears_nothing) {
    states("a b");
    WHEN("1 change a>b", .run = unsubscribe_second);
    start();
    subscribe(&first, "1 ");
    subscribe(&second, "2 ");
    subscribe(&third, "3 ");
    MOVE(HPSM_CHANGE, B, "exit a, enter b, 1 change a>b, 3 change a>b");
}
END_TEST

START_TEST(an_observer_that_subscribes_again_does_not_hear_a_move_twice) {
    states("a b");
    WHEN("2 change a>b", .run = unsubscribe_second);
    WHEN("2 change a>b", .run = subscribe_second);
    start();
    subscribe(&second, "2 ");
    subscribe(&third, "3 ");
    MOVE(HPSM_CHANGE, B, "exit a, enter b, 2 change a>b, 3 change a>b");
    MOVE(HPSM_CHANGE, A, "exit b, enter a, 3 change b>a, 2 change b>a");
}
END_TEST

static void leave_and_free(const hpsm_move *made, void *user) {
    RETURNS(hpsm_machine_unsubscribe(made->machine, user), HPSM_OK);
    free(user);
    note("gone");
}

START_TEST(an_observer_may_free_itself_while_it_is_told) {
    states("a");
    start();
    hpsm_observer *brief = calloc(1, sizeof *brief);
    ck_assert_ptr_nonnull(brief);
    *brief = (hpsm_observer){.on_state_changed = leave_and_free, .user = brief};
    GIVEN(hpsm_machine_subscribe(rig.machine, brief));
    observe();
    MOVE(HPSM_CHANGE, A, "exit a, enter a, gone, change a>a");
    MOVE(HPSM_CHANGE, A, "exit a, enter a, change a>a");
}
END_TEST

START_TEST(a_node_is_on_one_list_at_a_time_until_its_machine_is_destroyed) {
    states("a");
    start();
    hpsm_machine *other = hpsm_machine_create(rig.chart, NULL);
    first = (hpsm_observer){.on_state_changed = log_move};
    GIVEN(hpsm_machine_subscribe(other, &first));
    RETURNS(hpsm_machine_subscribe(other, &first), HPSM_E_DUPLICATE);
    RETURNS(hpsm_machine_subscribe(rig.machine, &first), HPSM_E_DUPLICATE);
    RETURNS(hpsm_machine_unsubscribe(rig.machine, &first), HPSM_E_ARGUMENT);
    ck_assert_ptr_eq(hpsm_observer_machine(&first), other);
    GIVEN(hpsm_machine_destroy(other));
    ck_assert_ptr_null(hpsm_observer_machine(&first));
    GIVEN(hpsm_machine_subscribe(rig.machine, &first));
    GIVEN(hpsm_machine_unsubscribe(rig.machine, &first));
    RETURNS(hpsm_machine_unsubscribe(rig.machine, &first), HPSM_E_ARGUMENT);
}
END_TEST

static void note_trace(const hpsm_trace *trace, void *user) {
    static const char *const kinds[] = {"",     "UPDATE", "TIME",  "EVENT",  "TRY",
                                        "EXIT", "PAUSE",  "ENTER", "RESUME", "ACTION",
                                        "TICK", "MOVE",   "KEEP",  "REFUSAL"};
    (void)user;
    ck_assert_ptr_eq(trace->machine, rig.machine);
    const char *kind = kinds[trace->kind];
    switch (trace->kind) {
    case HPSM_TRACE_UPDATE:
    case HPSM_TRACE_TIME:
        note("%s %g", kind, trace->seconds);
        break;
    case HPSM_TRACE_EVENT:
        note("%s %s%s", kind, name_of(trace->event), trace->payload ? " with payload" : "");
        break;
    case HPSM_TRACE_TRANSITION:
        ck_assert(trace->result == HPSM_OK || (trace->message && trace->message[0]));
        note("%s %d %s", kind, (int)trace->transition, result_name(trace->result));
        if (trace->result == HPSM_TOO_SOON)
            note("%g left", trace->seconds);
        break;
    case HPSM_TRACE_MOVE:
        note("%s %s", kind, op_name(trace->move->op));
        break;
    case HPSM_TRACE_REFUSAL:
        ck_assert(trace->message && trace->message[0]);
        note("%s %s %s", kind, name_of(trace->event ? trace->event : trace->state),
             result_name(trace->result));
        break;
    default:
        note("%s %s", kind, name_of(trace->state));
    }
}

/* The states lose their hooks, which the tracer must not need. */
static void start_traced(void) {
    for (hpsm_state_desc *desc = rig.states; desc->id; desc++)
        desc->on_enter = desc->on_exit = desc->on_pause = desc->on_resume = NULL;
    start();
    first = (hpsm_observer){.on_trace = note_trace};
    GIVEN(hpsm_machine_subscribe(rig.machine, &first));
}

START_TEST(a_tracer_hears_each_transition_tried_and_each_stage_of_the_move) {
    states("a b");
    TRANSITION(A, GO, B, .guard = never);
    TRANSITION(A, GO, B, .after = 2);
    TRANSITION(A, GO, 0, .op = HPSM_POP);
    TRANSITION(A, GO, B, .op = HPSM_PUSH);
    start_traced();
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(7)), HPSM_OK,
           "EVENT go with payload, TRY 0 guarded, TRY 1 too-soon, 2 left, TRY 2 nothing-to-pop, "
           "TRY 3 ok, PAUSE a, ACTION a, ENTER b, MOVE push");
    MOVE(HPSM_POP, 0, "EXIT b, RESUME a, MOVE pop");
}
END_TEST

START_TEST(a_tracer_hears_time_pass) {
    states("a b");
    TRANSITION(A, 0, B, .after = 1);
    start_traced();
    UPDATE(3, "UPDATE 3, TIME 1, TRY 0 ok, EXIT a, ACTION a, ENTER b, MOVE change, TIME 2, TICK b");
}
END_TEST

START_TEST(a_tracer_hears_what_is_deferred_and_what_is_refused) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING);
    start_traced();
    EXPECT(send_event(PING), HPSM_DEFERRED, "EVENT ping, KEEP a");
    EXPECT(send_event(GO), HPSM_UNHANDLED, "EVENT go, REFUSAL go unhandled");
    EXPECT(move(HPSM_POP_TO, B), HPSM_E_NOT_SUSPENDED, "REFUSAL b not-suspended");
}
END_TEST

START_TEST(a_tracer_hears_which_transition_was_overruled) {
    states(REGIONS);
    TRANSITION(L1, GO, L2);
    TRANSITION(R1, GO, A);
    start_traced();
    SEND(GO, "EVENT go, TRY 0 ok, TRY 1 ok, TRY 1 overruled, EXIT l1, ACTION l1, ENTER l2, "
             "MOVE change");
    GIVEN(hpsm_machine_unsubscribe(rig.machine, &first));
    MOVE(HPSM_CHANGE, L1, "");
}
END_TEST

static void remove_both_tracers(const hpsm_trace *trace, void *user) {
    (void)trace, (void)user;
    note("leaving");
    RETURNS(hpsm_machine_unsubscribe(rig.machine, &second), HPSM_OK);
    RETURNS(hpsm_machine_unsubscribe(rig.machine, &third), HPSM_OK);
}

START_TEST(a_tracer_removed_before_its_turn_hears_nothing) {
    states("a");
    start();
    second = third = (hpsm_observer){.on_trace = remove_both_tracers};
    GIVEN(hpsm_machine_subscribe(rig.machine, &second));
    GIVEN(hpsm_machine_subscribe(rig.machine, &third));
    MOVE(HPSM_CHANGE, A, "leaving, exit a, enter a");
}
END_TEST

START_TEST(a_probe_tells_each_transition_tried_to_its_own_tracer_only) {
    states("a b");
    TRANSITION(A, GO, B, .guard = never);
    TRANSITION(A, GO, B);
    start_traced();
    EXPECT(hpsm_machine_probe(rig.machine, GO, NULL, NULL, NULL), HPSM_OK, "");
    RETURNS(hpsm_machine_probe(rig.machine, GO, NULL, note_trace, NULL), HPSM_OK);
    MENTIONS(rig.log, "TRY 0 guarded, TRY 1 ok");
}
END_TEST

enum { CROWD = 60 };

static hpsm_observer crowd[CROWD];

static void note_place(const hpsm_move *made, void *user) {
    (void)made;
    note("%d", (int)((hpsm_observer *)user - crowd));
}

static void note_tracer_s_place(const hpsm_trace *trace, void *user) {
    if (trace->kind == HPSM_TRACE_MOVE)
        note_place(trace->move, user);
}

/* Every seventh is a tracer. */
static void subscribe_a_crowd(void) {
    states("a");
    state(A)->on_enter = state(A)->on_exit = NULL;
    TRANSITION(A, GO, A);
    start();
    for (size_t i = 0; i < CROWD; i++) {
        crowd[i] = (hpsm_observer){.user = &crowd[i]};
        if (i % 7 == 0)
            crowd[i].on_trace = note_tracer_s_place;
        else
            crowd[i].on_state_changed = note_place;
        GIVEN(hpsm_machine_subscribe(rig.machine, &crowd[i]));
    }
}

/* Those that are still subscribed hear a move in their order, the tracers first. */
static void expect_the_crowd_to_hear(void) {
    char wanted[sizeof rig.log];
    for (int tracers = 1; tracers >= 0; tracers--)
        for (int i = 0; i < CROWD; i++)
            if (hpsm_observer_machine(&crowd[i]) && (crowd[i].on_trace != NULL) == tracers)
                note("%d", i);
    memcpy(wanted, rig.log, sizeof wanted);
    clear_log();
    SEND(GO, wanted);
}

START_TEST(the_rest_of_many_observers_and_tracers_hear_whichever_leave_first) {
    static const size_t strides[] = {1, CROWD - 1, 7, 23};
    for (size_t i = 0; i < HPSM_COUNT(strides); i++) {
        subscribe_a_crowd();
        for (size_t gone = 1; gone <= CROWD; gone++) {
            GIVEN(hpsm_machine_unsubscribe(rig.machine, &crowd[gone * strides[i] % CROWD]));
            expect_the_crowd_to_hear();
        }
        GIVEN(hpsm_machine_subscribe(rig.machine, &crowd[7]));
        SEND(GO, "7");
    }
}
END_TEST

START_TEST(a_copy_of_a_subscribed_observer_is_not_on_the_list) {
    subscribe_a_crowd();
    for (size_t i = 0; i < CROWD; i++) {
        hpsm_observer copy = crowd[i];
        RETURNS(hpsm_machine_unsubscribe(rig.machine, &copy), HPSM_E_ARGUMENT);
    }
    expect_the_crowd_to_hear();
    hpsm_observer stale = crowd[CROWD - 1]; /* Its neighbours leave after it was made. */
    for (size_t i = 0; i < CROWD; i++) {
        hpsm_observer copy = crowd[i];
        GIVEN(hpsm_machine_unsubscribe(rig.machine, &crowd[i]));
        RETURNS(hpsm_machine_unsubscribe(rig.machine, &copy), HPSM_E_ARGUMENT);
        RETURNS(hpsm_machine_unsubscribe(rig.machine, &stale), HPSM_E_ARGUMENT);
    }
    SEND(GO, "");
}
END_TEST

Suite *observers_suite(void) {
    return SUITE("observers", observers_hear_each_move_after_its_hooks_and_before_the_next,
                 a_move_at_any_depth_is_told_with_its_innermost_states_scope_event_and_transition,
                 a_refused_move_is_not_told,
                 a_move_that_an_observer_asks_for_waits_until_all_have_heard,
                 an_observer_added_while_a_move_is_told_first_hears_the_next,
                 an_observer_added_by_a_hook_hears_that_hook_s_move,
                 an_observer_removed_before_its_turn_hears_nothing,
                 an_observer_that_subscribes_again_does_not_hear_a_move_twice,
                 an_observer_may_free_itself_while_it_is_told,
                 a_node_is_on_one_list_at_a_time_until_its_machine_is_destroyed,
                 a_tracer_hears_each_transition_tried_and_each_stage_of_the_move,
                 a_tracer_hears_time_pass, a_tracer_hears_what_is_deferred_and_what_is_refused,
                 a_tracer_hears_which_transition_was_overruled,
                 a_tracer_removed_before_its_turn_hears_nothing,
                 a_probe_tells_each_transition_tried_to_its_own_tracer_only,
                 the_rest_of_many_observers_and_tracers_hear_whichever_leave_first,
                 a_copy_of_a_subscribed_observer_is_not_on_the_list);
}
