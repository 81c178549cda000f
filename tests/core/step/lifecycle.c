/* Creating, starting, stopping and querying a machine. */
#include "../suites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

START_TEST(starting_enters_the_first_child_at_each_level) {
    states(TREE);
    build();
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "enter a, enter a1, enter a11");
    STACKS("a(a1(a11))");
}
END_TEST

START_TEST(an_initial_state_may_be_any_descendant) {
    states(TREE);
    rig.desc.initial = B2;
    state(A)->initial = A12;
    start();
    STACKS("b(b2)");
    MOVE(HPSM_CHANGE, A, "exit b2, exit b, enter a, enter a1, enter a12");
}
END_TEST

static void log_initial(hpsm_call *call) {
    note("initial %s", name_of(hpsm_state(call)));
}

START_TEST(on_initial_runs_only_when_the_default_child_is_taken) {
    states("c b(b1 b2)");
    state(B)->on_initial = log_initial;
    start();
    MOVE(HPSM_CHANGE, B, "exit c, enter b, initial b, enter b1");
    GIVEN(move(HPSM_CHANGE, C));
    MOVE(HPSM_CHANGE, B1, "exit c, enter b, enter b1");
}
END_TEST

START_TEST(a_machine_that_has_not_started_does_nothing) {
    states("a b");
    TRANSITION(A, GO, B);
    rig.log_updates = true;
    build();
    UPDATE(1, "");
    DRAW("");
    EXPECT(hpsm_machine_fixed_update(rig.machine, 1), HPSM_OK, "");
    EXPECT(hpsm_machine_stop(rig.machine), HPSM_OK, "");
    EXPECT(send_event(GO), HPSM_E_NOT_RUNNING, "");
    EXPECT(move(HPSM_CHANGE, B), HPSM_E_NOT_RUNNING, "");
    EXPECT(POST(GO, .delay = 1), HPSM_E_NOT_RUNNING, "");
    EXPECT(hpsm_machine_probe(rig.machine, GO, NULL, NULL, NULL), HPSM_E_NOT_RUNNING, "");
    ck_assert_int_eq(hpsm_machine_state(rig.machine), 0);
    ck_assert(!hpsm_machine_is_in(rig.machine, HPSM_ROOT));
    ck_assert(isinf(hpsm_machine_next_deadline(rig.machine)));
    STACKS("");
}
END_TEST

START_TEST(starting_twice_is_refused) {
    states("a");
    start();
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_E_RUNNING, "");
}
END_TEST

START_TEST(stopping_exits_every_stack_from_the_top_and_resumes_none) {
    states(FLOW);
    start();
    GIVEN(move(HPSM_CHANGE, PLAYING));
    GIVEN(move(HPSM_PUSH, PAUSED));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    EXPECT(hpsm_machine_stop(rig.machine), HPSM_OK,
           "exit options, exit paused, exit playing, exit game");
    STACKS("");
    ck_assert_int_eq(hpsm_machine_final(rig.machine), 0);
}
END_TEST

START_TEST(destroying_exits_every_activation_and_reports_what_waited) {
    states("a b");
    start();
    GIVEN(move(HPSM_PUSH, B));
    RETURNS(POST(GO, .delay = 1, .payload = INT(7)), HPSM_QUEUED);
    EXPECT(hpsm_machine_destroy(rig.machine), HPSM_OK, "exit b, exit a, drop go (not-running)=7");
    rig.machine = NULL;
}
END_TEST

START_TEST(what_an_exit_hook_asks_of_a_stopping_machine_is_refused) {
    states("a b");
    WHEN("exit a", .op = HPSM_CHANGE, .to = B, .value = 7);
    start();
    EXPECT(hpsm_machine_stop(rig.machine), HPSM_OK, "exit a, asking gave not-running");
    STACKS("");
}
END_TEST

START_TEST(a_stopped_machine_starts_afresh) {
    states("a(a1 a2 h) b");
    state(H)->kind = HPSM_HISTORY;
    rig.desc.initial = B;
    start();
    GIVEN(move(HPSM_CHANGE, A2));
    GIVEN(update(3));
    GIVEN(hpsm_machine_stop(rig.machine));
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_OK, "enter b");
    SECONDS(newest(B).time, 0);
    MOVE(HPSM_CHANGE, H, "exit b, enter a, enter a1");
}
END_TEST

START_TEST(is_in_counts_active_states_only) {
    states(FLOW);
    start();
    GIVEN(move(HPSM_CHANGE, PLAYING));
    GIVEN(move(HPSM_PUSH, PAUSED));
    ck_assert_int_eq(hpsm_machine_state(rig.machine), PAUSED);
    ck_assert(hpsm_machine_is_in(rig.machine, HPSM_ROOT));
    ck_assert(hpsm_machine_is_in(rig.machine, GAME));
    ck_assert(hpsm_machine_is_in(rig.machine, PAUSED));
    ck_assert(!hpsm_machine_is_in(rig.machine, PLAYING));
    ck_assert(!hpsm_machine_is_in(rig.machine, MENU));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    ck_assert(!hpsm_machine_is_in(rig.machine, PAUSED));
}
END_TEST

static void note_places(void) {
    hpsm_activation stay;
    for (size_t i = 0; hpsm_machine_activation(rig.machine, i, &stay); i++)
        note("%s %u/%u/%u", name_of(stay.state), stay.depth, stay.pushed, stay.suspended);
}

START_TEST(an_activation_tells_its_depth_its_push_and_the_push_that_suspended_it) {
    states(FLOW);
    start();
    GIVEN(move(HPSM_CHANGE, PLAYING));
    GIVEN(move(HPSM_PUSH, PAUSED));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    note_places();
    LOGGED("game 1/0/2, playing 2/0/1, paused 2/1/2, options 1/2/0");
}
END_TEST

START_TEST(a_change_on_top_keeps_the_place_of_its_push) {
    states(REGIONS);
    start();
    GIVEN(move(HPSM_PUSH, R2));
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(move(HPSM_CHANGE, R3));
    note_places();
    LOGGED("p 1/0/0, left 2/0/0, l1 3/0/2, l2 3/2/0, right 2/0/0, r1 3/0/1, r3 3/1/0");
}
END_TEST

START_TEST(finding_a_state_that_is_on_no_stack_gives_zeros) {
    states("a b");
    start();
    hpsm_activation found;
    memset(&found, 0xff, sizeof found);
    ck_assert(!hpsm_machine_find(rig.machine, B, &found));
    ck_assert(!found.state && !found.token && !found.data && !found.depth && !found.suspended);
}
END_TEST

typedef struct wide {
    _Alignas(max_align_t) unsigned char bytes[48];
} wide;

static void expect_zeroed_then_fill(hpsm_call *call) {
    static const wide zeros;
    wide *data = hpsm_data(call);
    ck_assert_uint_eq((uintptr_t)data % _Alignof(wide), 0);
    ck_assert_mem_eq(data, &zeros, sizeof zeros);
    memset(data, hpsm_state(call), sizeof *data);
}

static void expect_own_filling(hpsm_call *call) {
    const wide *data = hpsm_data(call);
    for (size_t i = 0; i < sizeof data->bytes; i++)
        ck_assert_int_eq(data->bytes[i], hpsm_state(call));
    note("%s intact", name_of(hpsm_state(call)));
}

START_TEST(each_activation_has_its_own_zeroed_and_aligned_data) {
    states("a(a1 a2) b");
    for (size_t i = 0; i < rig.desc.state_count; i++) {
        rig.states[i].data = (hpsm_type)HPSM_TYPE(wide);
        rig.states[i].on_enter = expect_zeroed_then_fill;
        rig.states[i].on_exit = expect_own_filling;
    }
    start();
    MOVE(HPSM_CHANGE, A1, "a1 intact");
    GIVEN(move(HPSM_PUSH, A2));
    GIVEN(move(HPSM_PUSH, B));
    MOVE(HPSM_RESET, A, "b intact, a2 intact, a1 intact, a intact");
}
END_TEST

START_TEST(data_may_be_aligned_more_strictly_than_malloc_does) {
    states("a b");
    state(A)->data = (hpsm_type)HPSM_TYPE(char);
    state(B)->data = (hpsm_type){"page", 4096, 4096};
    start();
    GIVEN(move(HPSM_PUSH, B));
    ck_assert_uint_eq((uintptr_t)newest(B).data % 4096, 0);
    memset(newest(B).data, 1, 4096);
}
END_TEST

START_TEST(data_stays_at_one_address_while_states_around_it_close) {
    states("a b c d");
    state(B)->data = state(C)->data = state(D)->data = (hpsm_type)HPSM_TYPE(int);
    start();
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_PUSH, C));
    int *data = newest(C).data;
    *data = 7;
    GIVEN(hpsm_machine_close(rig.machine, newest(B).token, NULL));
    GIVEN(move(HPSM_PUSH, D));
    ck_assert_ptr_eq(newest(C).data, data);
    ck_assert_int_eq(*data, 7);
    ck_assert_ptr_null(newest(A).data);
}
END_TEST

static void check_call(hpsm_call *call) {
    ck_assert_ptr_eq(hpsm_owner(call), &rig);
    ck_assert_ptr_eq(hpsm_machine_of(call), rig.machine);
    ck_assert(hpsm_token_of(call) == newest(B).token);
    ck_assert_ptr_eq(hpsm_data(call), newest(B).data);
    note("%s on %s, dt %g", (const char *)hpsm_user(call), name_of(hpsm_event(call)),
         hpsm_dt(call));
}

START_TEST(a_hook_reads_its_owner_user_token_event_and_dt) {
    states("a b");
    state(B)->user = "mine";
    state(B)->data = (hpsm_type)HPSM_TYPE(int);
    state(B)->on_enter = state(B)->on_update = state(B)->on_fixed_update = check_call;
    TRANSITION(A, GO, B);
    start();
    ck_assert_ptr_eq(hpsm_machine_owner(rig.machine), &rig);
    ck_assert_ptr_eq(hpsm_machine_chart(rig.machine), rig.chart);
    SEND(GO, "exit a, mine on go, dt 0");
    UPDATE(0.5, "mine on -, dt 0.5");
    EXPECT(hpsm_machine_fixed_update(rig.machine, 0.25), HPSM_OK, "mine on -, dt 0.25");
    MOVE(HPSM_CHANGE, B, "exit b, mine on -, dt 0");
}
END_TEST

static void note_activation(hpsm_call *call) {
    note("%s has %s", name_of(hpsm_state(call)),
         hpsm_data(call) && hpsm_token_of(call)   ? "both"
         : hpsm_data(call) || hpsm_token_of(call) ? "one"
                                                  : "none");
}

START_TEST(an_action_has_its_source_s_activation_unless_that_has_exited) {
    states("a b c");
    state(A)->data = (hpsm_type)HPSM_TYPE(int);
    TRANSITION(A, PING, 0, .action = note_activation);
    TRANSITION(A, OPEN, C, .op = HPSM_PUSH, .action = note_activation);
    TRANSITION(A, GO, B, .action = note_activation);
    TRANSITION(HPSM_ROOT, PONG, 0, .action = note_activation);
    start();
    SEND(PING, "a has both");
    SEND(PONG, "root has none");
    SEND(OPEN, "pause a, a has both, enter c");
    GIVEN(move(HPSM_POP, 0));
    SEND(GO, "exit a, a has none, enter b");
}
END_TEST

static void note_configuration(hpsm_call *call) {
    const hpsm_machine *machine = hpsm_machine_of(call);
    note("%s sees %s in %s", name_of(hpsm_state(call)), stacks_of(machine),
         name_of(hpsm_machine_state(machine)));
}

START_TEST(a_state_is_active_from_its_enter_hook_through_its_exit_hook) {
    states("a(a1) b(b1)");
    for (size_t i = 0; i < rig.desc.state_count; i++)
        rig.states[i].on_enter = rig.states[i].on_exit = note_configuration;
    TRANSITION(A1, GO, B1);
    start();
    SEND(GO, "a1 sees a(a1) in a1, a sees a in a, b sees b in b, b1 sees b(b1) in b1");
}
END_TEST

START_TEST(machines_of_one_chart_are_independent) {
    states("a b");
    TRANSITION(A, GO, B);
    start();
    hpsm_machine *other = hpsm_machine_create(rig.chart, NULL);
    GIVEN(hpsm_machine_start(other, NULL));
    SEND(GO, "exit a, enter b");
    ck_assert_str_eq(stacks_of(other), "a");
    GIVEN(hpsm_machine_destroy(other));
}
END_TEST

START_TEST(a_chart_needs_nothing_but_ids) {
    const hpsm_state_desc bare[] = {{.id = INT32_MAX}, {.id = 70000}};
    const hpsm_transition_desc transitions[] = {{.from = INT32_MAX, .on = INT32_MAX, .to = 70000}};
    states("");
    rig.desc = (hpsm_chart_desc){HPSM_STATES(bare), HPSM_TRANSITIONS(transitions)};
    build();
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    EXPECT(send_event(1), HPSM_UNHANDLED, "");
    SEND(INT32_MAX, "");
    STACKS("70000");
    MOVE(HPSM_PUSH, INT32_MAX, "");
    UPDATE(1, "");
    DRAW("");
    STACKS("~70000 2147483647");
}
END_TEST

START_TEST(one_machine_starts_in_a_chosen_state_and_the_first_is_never_entered) {
    states(FLOW);
    build();
    observe();
    EXPECT(hpsm_machine_start_in(rig.machine, PAUSED, INT(7)), HPSM_OK,
           "enter game=7, enter paused=7, start ->paused=7");
    EXPECT(hpsm_machine_start_in(rig.machine, MENU, NULL), HPSM_E_RUNNING, "");
    GIVEN(hpsm_machine_stop(rig.machine));
    EXPECT(hpsm_machine_start_in(rig.machine, 0, NULL), HPSM_OK, "enter menu, start ->menu");
}
END_TEST

START_TEST(a_chosen_start_enters_its_children_and_the_other_regions_by_default) {
    states(REGIONS);
    rig.desc.initial = A;
    state(RIGHT)->initial = R2;
    build();
    EXPECT(hpsm_machine_start_in(rig.machine, RIGHT, NULL), HPSM_OK,
           "enter p, enter left, enter l1, enter right, enter r2");
}
END_TEST

START_TEST(a_chosen_start_that_is_refused_leaves_the_machine_stopped) {
    states("a b");
    state(B)->payload = (hpsm_type)HPSM_TYPE(int);
    build();
    EXPECT(hpsm_machine_start_in(rig.machine, UNKNOWN, NULL), HPSM_E_UNKNOWN_STATE, "");
    EXPECT(hpsm_machine_start_in(rig.machine, HPSM_ROOT, NULL), HPSM_E_UNKNOWN_STATE, "");
    EXPECT(hpsm_machine_start_in(rig.machine, B, NULL), HPSM_E_PAYLOAD, "");
    MENTIONS(refusal(), "start in b", "requires a payload");
    ck_assert(!hpsm_machine_is_in(rig.machine, HPSM_ROOT));
    RETURNS(hpsm_machine_start_in(NULL, A, NULL), HPSM_E_ARGUMENT);
}
END_TEST

Suite *lifecycle_suite(void) {
    return SUITE("lifecycle", starting_enters_the_first_child_at_each_level,
                 an_initial_state_may_be_any_descendant,
                 on_initial_runs_only_when_the_default_child_is_taken,
                 a_machine_that_has_not_started_does_nothing, starting_twice_is_refused,
                 stopping_exits_every_stack_from_the_top_and_resumes_none,
                 destroying_exits_every_activation_and_reports_what_waited,
                 what_an_exit_hook_asks_of_a_stopping_machine_is_refused,
                 a_stopped_machine_starts_afresh, is_in_counts_active_states_only,
                 an_activation_tells_its_depth_its_push_and_the_push_that_suspended_it,
                 a_change_on_top_keeps_the_place_of_its_push,
                 finding_a_state_that_is_on_no_stack_gives_zeros,
                 each_activation_has_its_own_zeroed_and_aligned_data,
                 data_may_be_aligned_more_strictly_than_malloc_does,
                 data_stays_at_one_address_while_states_around_it_close,
                 a_hook_reads_its_owner_user_token_event_and_dt,
                 an_action_has_its_source_s_activation_unless_that_has_exited,
                 a_state_is_active_from_its_enter_hook_through_its_exit_hook,
                 machines_of_one_chart_are_independent, a_chart_needs_nothing_but_ids,
                 one_machine_starts_in_a_chosen_state_and_the_first_is_never_entered,
                 a_chosen_start_enters_its_children_and_the_other_regions_by_default,
                 a_chosen_start_that_is_refused_leaves_the_machine_stopped);
}
