/* Programming mistakes that no result can carry: said once on standard error, and kept. */
#include "../suites.h"
#include "overhear.h"

#include <stdlib.h>
#include <string.h>

/* A chart with no `on_drop`, whose b requires an int. */
static void describe(const char *shape) {
    states(shape);
    rig.desc.name = "flow";
    rig.desc.on_drop = NULL;
    state(B)->payload = (hpsm_type)HPSM_TYPE(int);
    begin_overhearing();
}

static void play_for_a_while(void) {
    for (int frame = 0; frame < 20; frame++)
        GIVEN(update(0.25));
}

static const char *mistake(hpsm_result expected) {
    static hpsm_error error;
    RETURNS(hpsm_machine_mistake(rig.machine, &error), expected);
    RETURNS(hpsm_machine_mistake(rig.machine, NULL), expected);
    ck_assert_int_eq(error.code, expected);
    return error.message;
}

#define SAID(text) expect_text(__LINE__, overheard(), (text))

static void ask_with_a_float(hpsm_call *call) {
    RETURNS(hpsm_change(call, B, HPSM_PAYLOAD(float, &(float){1})), HPSM_QUEUED);
}

START_TEST(a_hook_s_move_with_the_wrong_payload_is_said_once) {
    describe("a b");
    WHEN("update a", .run = ask_with_a_float);
    start();
    play_for_a_while();
    SAID("hpsm: flow: in a, change to b: b requires a payload of int (4 bytes), but got float "
         "(4 bytes): pass HPSM_PAYLOAD(int, &value)\n");
}
END_TEST

START_TEST(a_hook_s_pop_with_nothing_to_pop_is_said_once) {
    describe("a(a1) b");
    WHEN("update a", .op = HPSM_POP);
    start();
    play_for_a_while();
    SAID("hpsm: flow: in a, pop: no pushed state is there to close: enter the state with a push, "
         "or leave it with a change\n");
}
END_TEST

START_TEST(a_timeout_that_needs_a_payload_is_said_when_the_chart_is_made_and_not_again) {
    describe("a c(b)");
    TRANSITION(A, 0, C, .after = 1);
    build();
    SAID("hpsm: flow: transition 0 (a) can never enter b, as it has no event to carry the payload "
         "of int that this requires: leave out its target, and ask for the move in its action\n");
    MENTIONS(mistake(HPSM_E_PAYLOAD), "can never enter b");
    begin_overhearing();
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    play_for_a_while();
    SAID("");
}
END_TEST

START_TEST(one_that_needs_it_in_another_region_is_said_when_it_is_due) {
    describe("a p[left b]");
    TRANSITION(A, 0, LEFT, .after = 1);
    start();
    play_for_a_while();
    const char *said = overheard();
    MENTIONS(said, "transition 0 (a) can never enter b");
    ck_assert_str_eq(strchr(said, '\n'), "\n");
}
END_TEST

START_TEST(a_transition_that_an_earlier_one_hides_is_said) {
    describe("a b c d");
    TRANSITION(A, GO, C, .guard = gate);
    TRANSITION(A, GO, D);
    TRANSITION(A, GO, A, .guard = gate);
    build();
    SAID("hpsm: flow: transition 2 (a, on go) can never fire unless transition 1 is refused, as "
         "that "
         "comes first and has no guard: swap them, or give that one a guard\n");
    MENTIONS(mistake(HPSM_E_BAD_TRANSITION), "transition 2");
}
END_TEST

START_TEST(a_transition_that_stands_in_for_a_refused_one_is_no_mistake) {
    describe("a b c");
    TRANSITION(A, GO, B);
    TRANSITION(A, GO, C);
    TRANSITION(A, BACK, 0, .op = HPSM_POP);
    TRANSITION(A, BACK, C);
    TRANSITION(A, NEXT, C);
    TRANSITION(A, NEXT, C, .op = HPSM_POP_TO);
    TRANSITION(A, PING, C, .after = 1);
    TRANSITION(A, PING, A);
    TRANSITION(C, 0, B, .after = 1, .op = HPSM_SWITCH);
    TRANSITION(C, GO, A);
    TRANSITION(C, GO, C);
    build();
    SAID("");
    ck_assert_str_eq(mistake(HPSM_OK), "");
}
END_TEST

START_TEST(an_update_before_the_first_start_is_said_once_for_all_machines) {
    describe("a b");
    build();
    play_for_a_while();
    hpsm_machine *second = hpsm_machine_create(rig.chart, NULL);
    RETURNS(hpsm_machine_fixed_update(second, 1), HPSM_OK);
    RETURNS(hpsm_machine_mistake(second, NULL), HPSM_E_NOT_RUNNING);
    hpsm_machine_destroy(second);
    SAID("hpsm: flow: a machine was updated but never started, so it has not entered a: call "
         "hpsm_machine_start first, and check its result\n");
}
END_TEST

START_TEST(updating_a_machine_that_has_stopped_or_that_a_pool_has_yet_to_use_is_routine) {
    describe("a b");
    start();
    GIVEN(hpsm_machine_stop(rig.machine));
    play_for_a_while();
    hpsm_pool *pool = hpsm_pool_create(rig.chart, 3, NULL, 0);
    hpsm_machine *unstarted = hpsm_machine_create(rig.chart, NULL);
    RETURNS(hpsm_machine_copy(hpsm_pool_machine(pool, 0), unstarted), HPSM_OK);
    hpsm_machine_destroy(unstarted);
    RETURNS(hpsm_pool_update(pool, 1), HPSM_OK);
    RETURNS(hpsm_pool_destroy(pool), HPSM_OK);
    SAID("");
}
END_TEST

START_TEST(a_hook_s_event_without_the_payload_that_its_transition_needs_is_said) {
    describe("a b");
    TRANSITION(A, GO, B);
    WHEN("update a", .send = GO);
    start();
    play_for_a_while();
    SAID("hpsm: flow: transition 0 (a, on go), a change to b: b requires a payload of int "
         "(4 bytes), but got none: pass HPSM_PAYLOAD(int, &value) with the event, or ask for the "
         "move in an action\n");
}
END_TEST

START_TEST(each_mistake_has_its_own_line) {
    describe("a b(dialog) c");
    state(DIALOG)->overlay = true;
    rig.desc.limits.lean = true;
    WHEN("update a", .op = HPSM_PUSH, .to = C);
    WHEN("update a", .op = HPSM_PUSH, .to = DIALOG);
    start();
    play_for_a_while();
    SAID("hpsm: flow: in a, push of c: the stack is full: clear limits.lean\n"
         "hpsm: flow: in a, push of dialog: it is an overlay, and its parent b is not active: "
         "push it only from inside its parent, or give it another\n");
}
END_TEST

START_TEST(routine_outcomes_and_whatever_a_caller_is_told_say_nothing) {
    describe("a b c");
    TRANSITION(HPSM_ROOT, BACK, 0, .op = HPSM_POP);
    TRANSITION(A, PING, C, .guard = never);
    WHEN("enter a", .send = BACK);
    WHEN("enter a", .send = PING);
    WHEN("enter a", .send = QUIT);
    WHEN("enter a", .post = QUIT, .delay = 9);
    WHEN("enter c", .op = HPSM_PUSH, .to = C);
    WHEN("update c", .op = HPSM_POP);
    WHEN("update c", .op = HPSM_POP);
    WHEN("update c", .op = HPSM_POP_TO, .to = A);
    start();
    RETURNS(move(HPSM_CHANGE, B), HPSM_E_PAYLOAD);
    RETURNS(move(HPSM_POP, 0), HPSM_E_NOTHING_TO_POP);
    GIVEN(move(HPSM_PUSH, C));
    play_for_a_while();
    GIVEN(hpsm_machine_stop(rig.machine));
    SAID("");
    ck_assert_str_eq(mistake(HPSM_OK), "");
}
END_TEST

static void make_every_mistake(void) {
    TRANSITION(A, 0, B, .after = 1);
    WHEN("update a", .op = HPSM_POP);
    build();
    play_for_a_while();
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    play_for_a_while();
}

static void ignore_drop(const hpsm_drop *drop, void *user) {
    (void)drop, (void)user;
}

static void refuse_error(const hpsm_error *error, void *user) {
    (void)user;
    ck_abort_msg("a chart that is accepted has the error: %s", error->message);
}

START_TEST(a_chart_that_is_quiet_or_has_a_callback_says_nothing_but_keeps_its_mistakes) {
    for (int way = 0; way < 3; way++) {
        describe("a b");
        rig.desc.quiet = way == 0;
        rig.desc.on_drop = way == 1 ? ignore_drop : NULL;
        rig.desc.on_error = way == 2 ? refuse_error : NULL;
        make_every_mistake();
        SAID("");
        MENTIONS(mistake(HPSM_E_PAYLOAD), "can never enter b");
    }
}
END_TEST

START_TEST(a_chart_in_the_caller_s_buffer_says_nothing) {
    describe("a b");
    TRANSITION(A, 0, B, .after = 1);
    size_t size = hpsm_chart_size(&rig.desc);
    void *buffer = malloc(size);
    hpsm_machine *machine =
        hpsm_machine_create(hpsm_chart_init(buffer, size, &rig.desc, NULL), NULL);
    RETURNS(hpsm_machine_update(machine, 1), HPSM_OK);
    RETURNS(hpsm_machine_mistake(machine, NULL), HPSM_E_NOT_RUNNING);
    hpsm_machine_destroy(machine);
    free(buffer);
    SAID("");
}
END_TEST

START_TEST(the_last_mistake_stays_readable_after_unhandled_events) {
    describe("a b");
    WHEN("update a", .run = ask_with_a_float, .once = true);
    start();
    play_for_a_while();
    RETURNS(send_event(GO), HPSM_UNHANDLED);
    RETURNS(hpsm_machine_error(rig.machine, NULL), HPSM_UNHANDLED);
    MENTIONS(overheard(), mistake(HPSM_E_PAYLOAD));
    MENTIONS(mistake(HPSM_E_PAYLOAD), "in a, change to b", "float");
    RETURNS(hpsm_machine_mistake(NULL, NULL), HPSM_E_ARGUMENT);
}
END_TEST

START_TEST(a_name_cannot_break_the_line_or_steer_the_terminal) {
    describe("a b");
    rig.desc.name = "two\nlines";
    state(A)->name = "\033[2J";
    build();
    play_for_a_while();
    MENTIONS(overheard(), "hpsm: two?lines: ", "entered ?[2J: ");
}
END_TEST

START_TEST(each_transition_behind_a_reset_a_family_or_a_plain_change_is_said) {
    describe("a b c p[left right]");
    event(PONG)->family = PING;
    TRANSITION(A, GO, C, .op = HPSM_RESET);
    TRANSITION(A, GO, 0, .op = HPSM_POP);
    TRANSITION(A, GO, A);
    TRANSITION(A, PING, 0);
    TRANSITION(A, PONG, C);
    TRANSITION(C, GO, A);
    TRANSITION(C, GO, P);
    build();
    MENTIONS(overheard(), "transition 1 (a, on go) can never fire, as transition 0 comes first",
             "transition 2 (a, on go) can never fire, as transition 0",
             "transition 4 (a, on pong) can never fire, as transition 3",
             "transition 6 (c, on go) can never fire unless transition 5");
}
END_TEST

START_TEST(the_line_names_the_state_that_asked_wherever_the_machine_is_by_then) {
    describe("a p[left right] b c(dialog)");
    state(DIALOG)->overlay = true;
    TRANSITION(A, GO, P, ACTION("act"));
    WHEN("act", .op = HPSM_SWITCH, .to = DIALOG);
    WHEN("exit a", .op = HPSM_CHANGE, .to = B);
    WHEN("update right", .op = HPSM_CHANGE, .to = B);
    start();
    GIVEN(send_event(GO));
    play_for_a_while();
    MENTIONS(overheard(),
             "in a, change to b: ", "in a, switch to dialog: ", "in right, change to b: ");
}
END_TEST

Suite *mistakes_suite(void) {
    return SUITE("mistakes", a_hook_s_move_with_the_wrong_payload_is_said_once,
                 a_hook_s_pop_with_nothing_to_pop_is_said_once,
                 a_timeout_that_needs_a_payload_is_said_when_the_chart_is_made_and_not_again,
                 one_that_needs_it_in_another_region_is_said_when_it_is_due,
                 a_transition_that_an_earlier_one_hides_is_said,
                 a_transition_that_stands_in_for_a_refused_one_is_no_mistake,
                 an_update_before_the_first_start_is_said_once_for_all_machines,
                 updating_a_machine_that_has_stopped_or_that_a_pool_has_yet_to_use_is_routine,
                 a_hook_s_event_without_the_payload_that_its_transition_needs_is_said,
                 each_mistake_has_its_own_line,
                 routine_outcomes_and_whatever_a_caller_is_told_say_nothing,
                 a_chart_that_is_quiet_or_has_a_callback_says_nothing_but_keeps_its_mistakes,
                 a_chart_in_the_caller_s_buffer_says_nothing,
                 the_last_mistake_stays_readable_after_unhandled_events,
                 a_name_cannot_break_the_line_or_steer_the_terminal,
                 each_transition_behind_a_reset_a_family_or_a_plain_change_is_said,
                 the_line_names_the_state_that_asked_wherever_the_machine_is_by_then);
}
