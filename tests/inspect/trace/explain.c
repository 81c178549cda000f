#include "../common.h"

/* Explains an event, and checks that the machine is as it was. */
static const char *explained(hpsm_machine *machine, hpsm_id event, hpsm_result expected) {
    char before[512];
    char after[512];
    size_t size = hpsm_machine_save(machine, before, sizeof before, NULL, NULL);
    ck_assert_int_eq(hpsm_explain(machine, event, NULL, page()), expected);
    ck_assert_uint_eq(hpsm_machine_save(machine, after, sizeof after, NULL, NULL), size);
    ck_assert_mem_eq(before, after, size);
    return written();
}

static void must_not_run(hpsm_call *call) {
    ck_assert_ptr_null(call);
}

START_TEST(it_says_what_would_happen_and_runs_no_hook) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B, .on_enter = must_not_run}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .action = must_not_run}));
    ck_assert_str_eq(explained(started(chart), GO, HPSM_OK),
                     "go, in a:\n"
                     "  transition 0 (a: go, change to b): enabled\n"
                     "so it would be taken\n");
}
END_TEST

START_TEST(it_names_the_guard_that_said_no) {
    hpsm_chart *chart = CHART(
        STATES({.id = A}), TRANSITIONS({.from = A, .on = GO, .guard = no, .guard_name = "armed"}));
    ck_assert_str_eq(explained(started(chart), GO, HPSM_GUARDED),
                     "go, in a:\n"
                     "  transition 0 (a: go [armed], stay): guard armed said no\n"
                     "so nothing would happen: a guard said no\n");
}
END_TEST

START_TEST(it_names_the_suspended_state_and_what_covers_it) {
    hpsm_machine *machine =
        started(CHART(STATES({.id = A}, {.id = B, .parent = A}, {.id = C}, {.id = D}, {.id = E}),
                      TRANSITIONS({.from = B, .on = GO, .to = E}, {.from = E, .on = GO, .to = A})));
    hpsm_machine_push(machine, C, NULL);
    hpsm_machine_push(machine, D, NULL);
    ck_assert_has(explained(machine, GO, HPSM_UNHANDLED),
                  "go, in d (over b, c):\n"
                  "  transition 0 (b: go, change to e): b is suspended by c\n"
                  "  transition 1 (e: go, change to a): e is not active\n"
                  "so nothing would happen: ");
}
END_TEST

START_TEST(it_says_how_long_a_cooldown_has_left) {
    hpsm_machine *machine = started(
        CHART(STATES({.id = A}), TRANSITIONS({.from = A, .on = GO, .after = 1, .once = true})));
    hpsm_machine_update(machine, 0.6);
    ck_assert_has(explained(machine, GO, HPSM_TOO_SOON),
                  "(a: go once after 1 s, stay): too soon, 0.4 s left\n");
    hpsm_machine_update(machine, 0.6);
    hpsm_machine_send(machine, GO, NULL);
    ck_assert_has(explained(machine, GO, HPSM_TOO_SOON), "will not fall due in this activation");
}
END_TEST

START_TEST(it_says_why_a_move_would_be_refused) {
    hpsm_machine *machine =
        started(CHART(STATES({.id = A}, {.id = B}), TRANSITIONS({.from = B, .on = GO, .to = A})));
    hpsm_machine_push(machine, B, NULL);
    ck_assert_has(explained(machine, GO, HPSM_E_ON_STACK),
                  "already on the stack: use pop to, switch, reset or repeats");
}
END_TEST

START_TEST(it_names_the_state_that_defers) {
    ck_assert_str_eq(
        explained(started(CHART(STATES({.id = A, .defer = HPSM_IDS(GO)}))), GO, HPSM_DEFERRED),
        "go, in a:\n  a defers it\nso it would be kept until the next move\n");
}
END_TEST

START_TEST(with_no_event_it_lists_what_the_machine_waits_for) {
    hpsm_machine *machine =
        started(CHART(STATES({.id = A}, {.id = B, .defer = HPSM_IDS(SKIP)}),
                      TRANSITIONS({.from = A, .to = B, .after = 5}, {.from = B, .after = 2})));
    hpsm_machine_push(machine, B, NULL);
    hpsm_machine_post(machine, &(hpsm_message){.event = GO, .delay = 3});
    hpsm_machine_send(machine, SKIP, NULL);
    hpsm_machine_update(machine, 0.5);
    ck_assert_has(explained(machine, HPSM_NO_EVENT, HPSM_TOO_SOON),
                  "with no event, in b (over a):\n"
                  "  transition 1 (b: after 2 s, stay): too soon, 1.5 s left\n"
                  "  transition 0 (a: after 5 s, change to b): a is suspended by b\n"
                  "  event go is due in 2.5 s\n"
                  "  event skip is kept until the next move\n");
}
END_TEST

START_TEST(it_lists_only_the_first_transitions_of_inactive_states) {
    hpsm_transition_desc transitions[8];
    for (size_t i = 0; i < HPSM_COUNT(transitions); i++)
        transitions[i] = (hpsm_transition_desc){.from = B, .on = GO};
    hpsm_machine *machine =
        started(CHART(STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)));
    ck_assert_has(explained(machine, GO, HPSM_UNHANDLED),
                  "transition 4 (b: go, stay): b is not active\n  and 3 more in states");
}
END_TEST

START_TEST(it_says_when_the_machine_is_not_running) {
    hpsm_machine *machine = machine_of(CHART(STATES({.id = A, .kind = HPSM_FINAL})));
    ck_assert_int_eq(hpsm_explain(machine, GO, NULL, page()), HPSM_E_NOT_RUNNING);
    ck_assert_has(written(), "go:\nso nothing would happen: ");
    hpsm_machine_start(machine, NULL);
    ck_assert_int_eq(hpsm_explain(machine, GO, NULL, page()), HPSM_E_NOT_RUNNING);
    ck_assert_has(written(), "go, in the final state a:\n");
}
END_TEST

Suite *explain_suite(void) {
    return SUITE("explain", it_says_what_would_happen_and_runs_no_hook,
                 it_names_the_guard_that_said_no, it_names_the_suspended_state_and_what_covers_it,
                 it_says_how_long_a_cooldown_has_left, it_says_why_a_move_would_be_refused,
                 it_names_the_state_that_defers, with_no_event_it_lists_what_the_machine_waits_for,
                 it_lists_only_the_first_transitions_of_inactive_states,
                 it_says_when_the_machine_is_not_running);
}
