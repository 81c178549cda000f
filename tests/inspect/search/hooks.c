/* What the search makes of code: unseen, vouched for, declared, or run. */
#include "../common.h"

static void go_home(hpsm_call *call) {
    hpsm_change(call, A, NULL);
}

static hpsm_chart *left_by_a_hook(void) {
    return CHART(STATES({.id = A}, {.id = B, .on_update = go_home}),
                 TRANSITIONS({.from = A, .on = GO, .to = B}));
}

START_TEST(a_hook_that_may_move_makes_nothing_certain) {
    ck_assert_str_eq(
        SEARCHED(left_by_a_hook(), HPSM_UNPROVED, 0),
        "chart: there is no way out of b, unless a hook makes a move\n    start\n    send go\n"
        "chart: hooks or actions, such as those of b, may make moves that the search cannot see\n"
        "    (list them in moves, or set trust_hooks if there are none)\n"
        "chart: 2 configurations explored: 1 finding, and no proof that this is all\n");
    SEARCHED(left_by_a_hook(), HPSM_UNPROVED, .run_hooks = true);
}
END_TEST

START_TEST(there_is_no_proof_until_the_caller_vouches_for_the_hooks) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .action = go_home},
                                          {.from = B, .on = GO, .to = A}));
    SEARCHED(chart, HPSM_UNPROVED, .home = A);
    SEARCHED(chart, HPSM_PROVED, .home = A, .trust_hooks = true);
    SEARCHED(left_by_a_hook(), HPSM_FAULTY, .trust_hooks = true);
}
END_TEST

START_TEST(declared_moves_are_explored_from_their_states) {
    static const hpsm_hook_move home[] = {{.from = B, .to = A}};
    SEARCHED(left_by_a_hook(), HPSM_PROVED, .home = A, HPSM_MOVES(home));
    static const hpsm_hook_move moves[] = {
        {.from = A, .op = HPSM_PUSH, .to = B}, {.from = B, .op = HPSM_POP}, {.from = B, .to = C}};
    ck_assert_has(
        SEARCHED(CHART(STATES({.id = A}, {.id = B}, {.id = C})), HPSM_FAULTY, HPSM_MOVES(moves)),
        "out of c (over a)\n    start\n    a asks to push b\n    b asks to change to c\nchart: ");
    static const hpsm_hook_move outside[] = {{.op = HPSM_RESET, .to = A}};
    SEARCHED(left_by_a_hook(), HPSM_PROVED, .home = A, HPSM_MOVES(outside));
}
END_TEST

static bool online(const hpsm_call *call) {
    return hpsm_search_guess(call, "online");
}

static bool offline(const hpsm_call *call) {
    return !online(call);
}

static void skip_code(hpsm_call *call) {
    hpsm_search_skipped(call);
}

START_TEST(a_guard_may_turn_within_a_step_once_unseen_code_has_run) {
    hpsm_transition_desc transitions[] = {
        {.from = A, .on = GO, .to = B, .guard = online},
        {.from = B, .on = HPSM_NO_EVENT, .to = C, .guard = offline},
        {.from = B, .on = HPSM_NO_EVENT, .to = A}};
    static const hpsm_state_desc states[] = {{.id = A}, {.id = B}, {.id = C}};
    hpsm_search_desc desc = {.run_hooks = true, .trust_hooks = true};
    ck_assert_has(
        searched(CHART(HPSM_STATES(states), HPSM_TRANSITIONS(transitions)), desc, HPSM_FAULTY),
        "state c is never entered");
    transitions[0].action = skip_code;
    const char *findings =
        searched(CHART(HPSM_STATES(states), HPSM_TRANSITIONS(transitions)), desc, HPSM_FAULTY);
    ck_assert_has(findings, "no way out of c");
    ck_assert_has(findings, "steady guards, this may end elsewhere");
}
END_TEST

static void raise_skip(hpsm_call *call) {
    hpsm_raise(call, SKIP, NULL);
}

static bool is_in_user(const hpsm_call *call) {
    return hpsm_machine_is_in(hpsm_machine_of(call), *(const hpsm_id *)hpsm_user(call));
}

START_TEST(hooks_and_guards_that_run_give_a_real_proof) {
    static hpsm_id wanted = C;
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B, .on_enter = raise_skip}, {.id = C}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = SKIP, .to = A},
                          {.from = B, .on = BACK, .to = C},
                          {.from = A, .on = BACK, .to = C, .guard = is_in_user, .user = &wanted}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .run_hooks = true), "state c is never entered\n");
}
END_TEST

START_TEST(a_guess_keeps_one_answer_within_a_step) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}, {.id = D}),
              TRANSITIONS({.from = A, .on = GO, .to = B, .guard = online},
                          {.from = B, .on = HPSM_NO_EVENT, .to = C, .guard = offline},
                          {.from = A, .on = GO, .guard = offline}, {.from = A, .on = GO, .to = D}));
    const char *findings = SEARCHED(chart, HPSM_FAULTY, .run_hooks = true);
    ck_assert_has(findings, "state d is never entered\n");
    ck_assert_has(findings, "out of c\n    start\n    let online be true\n    send go\n"
                            "    let online be false\n    update by 0 s\nchart: ");
}
END_TEST

START_TEST(timeouts_of_one_duration_also_fire_together) {
    /* Whichever fires first stops the other, so only both at once reach b and d. */
    static hpsm_id waiting[] = {C, A};
    hpsm_chart *chart = CHART(
        STATES({.id = H, .kind = HPSM_PARALLEL}, {.id = F, .parent = H}, {.id = A, .parent = F},
               {.id = B, .parent = F}, {.id = G, .parent = H}, {.id = C, .parent = G},
               {.id = D, .parent = G}),
        TRANSITIONS({.from = A, .to = B, .after = 1, .guard = is_in_user, .user = &waiting[0]},
                    {.from = C, .to = D, .after = 1, .guard = is_in_user, .user = &waiting[1]}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .run_hooks = true),
                  "out of b, d\n    start\n    update by 1 s\nchart: ");
}
END_TEST

static void count_real_runs(hpsm_call *call) {
    if (hpsm_in_search(call))
        hpsm_search_skipped(call);
    else
        ++*(int *)hpsm_owner(call);
}

START_TEST(a_hook_can_tell_a_search_from_a_machine_and_own_up_to_skipping) {
    int runs = 0;
    hpsm_chart *chart = CHART(STATES({.id = A, .on_enter = count_real_runs}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .guard = online},
                                          {.from = B, .on = GO, .to = A}));
    ck_assert_has(SEARCHED(chart, HPSM_UNPROVED, .run_hooks = true, .owner = &runs),
                  "such as those of a, may make moves");
    ck_assert_int_eq(runs, 0);
    hpsm_machine *machine = hpsm_machine_create(chart, &runs);
    hpsm_machine_start(machine, NULL);
    ck_assert_int_eq(hpsm_machine_send(machine, GO, NULL), HPSM_GUARDED);
    hpsm_machine_destroy(machine);
    ck_assert_int_eq(runs, 1);
}
END_TEST

static void push_b(hpsm_call *call) {
    hpsm_push(call, B, NULL);
}

START_TEST(a_hook_that_runs_may_push_where_no_transition_does) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}), TRANSITIONS({.from = A, .on = GO, .action = push_b},
                                                        {.from = B, .on = BACK, .op = HPSM_POP}));
    SEARCHED(chart, HPSM_PROVED, .run_hooks = true, .home = A);
}
END_TEST

static void send_skip_later(hpsm_call *call) {
    hpsm_post(call, &(hpsm_message){.event = SKIP, .delay = 1, .outlives = true});
}

START_TEST(delayed_events_do_not_pile_up_but_can_spoil_a_path) {
    hpsm_chart *chart =
        CHART(STATES({.id = A, .on_enter = send_skip_later}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .on = SKIP, .to = B}, {.from = B, .on = GO, .to = A},
                          {.from = A, .after = 2, .to = C}));
    const char *findings = SEARCHED(chart, HPSM_FAULTY, .run_hooks = true);
    ck_assert_has(findings, "update by 2 s\n    (with real timers");
    ck_assert_has(findings, " 3 configurations");
}
END_TEST

Suite *search_hooks_suite(void) {
    return SUITE("search with hooks", a_hook_that_may_move_makes_nothing_certain,
                 there_is_no_proof_until_the_caller_vouches_for_the_hooks,
                 declared_moves_are_explored_from_their_states,
                 a_guard_may_turn_within_a_step_once_unseen_code_has_run,
                 hooks_and_guards_that_run_give_a_real_proof,
                 a_guess_keeps_one_answer_within_a_step,
                 a_hook_can_tell_a_search_from_a_machine_and_own_up_to_skipping,
                 a_hook_that_runs_may_push_where_no_transition_does,
                 delayed_events_do_not_pile_up_but_can_spoil_a_path,
                 timeouts_of_one_duration_also_fire_together);
}
