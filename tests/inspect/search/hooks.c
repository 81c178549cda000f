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

START_TEST(a_loop_that_only_hooks_keep_going_blames_no_transition) {
    const hpsm_state_desc states[] = {{.id = B}, {.id = A, .on_enter = go_home}};
    ck_assert_has(
        SEARCHED(CHART(HPSM_STATES(states), .initial = A), HPSM_FAULTY, .run_hooks = true),
        "never comes to rest: hooks keep asking for more\n    start\nchart: ");
    ck_assert_has(SEARCHED(CHART(HPSM_STATES(states), TRANSITIONS({.from = B, .on = GO, .to = A})),
                           HPSM_FAULTY, .run_hooks = true),
                  "never comes to rest: hooks keep asking for more\n    start\n    send go\n");
}
END_TEST

static void close_self(hpsm_call *call) {
    hpsm_pop(call, NULL);
}

START_TEST(a_state_that_is_uncovered_inside_a_suspended_one_still_resumes) {
    /* d covers b in a, and closes when c covers a. */
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B, .parent = A},
                                     {.id = D, .parent = A, .on_pause = close_self}, {.id = C}),
                              TRANSITIONS({.from = B, .on = GO, .to = D, .op = HPSM_PUSH},
                                          {.from = D, .on = GO, .to = C, .op = HPSM_PUSH},
                                          {.from = C, .on = BACK, .op = HPSM_POP}));
    SEARCHED(chart, HPSM_PROVED, .run_hooks = true, .home = B);
}
END_TEST

/* b is left at once for c. d closes by a pop, so it is a trap when a change enters it. */
static hpsm_chart *passing_through_b(void) {
    return CHART(STATES({.id = A}, {.id = B, .on_enter = idle}, {.id = C}, {.id = D}),
                 TRANSITIONS({.from = A, .on = GO, .to = B},
                             {.from = B, .on = HPSM_NO_EVENT, .to = C},
                             {.from = C, .on = BACK, .to = A},
                             {.from = C, .on = SKIP, .to = D, .op = HPSM_PUSH},
                             {.from = D, .on = BACK, .op = HPSM_POP}));
}

START_TEST(a_state_that_is_only_passed_through_can_ask_for_its_move) {
    hpsm_hook_move moves[] = {{.from = B, .to = D}};
    ck_assert_has(SEARCHED(passing_through_b(), HPSM_FAULTY, .home = A, HPSM_MOVES(moves)),
                  "no way out of d\n    start\n    send go\n    b asks to change to d\n");
    moves[0].op = HPSM_PUSH;
    SEARCHED(passing_through_b(), HPSM_PROVED, .home = A, HPSM_MOVES(moves));
}
END_TEST

START_TEST(an_observer_can_ask_in_the_middle_of_a_step_but_a_caller_cannot) {
    /* c can close only over a. */
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = HPSM_NO_EVENT, .to = A},
                          {.from = C, .on = BACK, .op = HPSM_POP_TO, .to = A}));
    hpsm_hook_move moves[] = {{.op = HPSM_PUSH, .to = C}};
    SEARCHED(chart, HPSM_PROVED, .home = A, HPSM_MOVES(moves));
    moves[0].from = HPSM_ROOT;
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A, HPSM_MOVES(moves)),
                  "no way out of c (over b)\n");
}
END_TEST

static void lose_a_life(hpsm_call *call) {
    *(int *)hpsm_data(call) += 1;
}

static bool lost_three(const hpsm_call *call) {
    return *(const int *)hpsm_data(call) == 3;
}

START_TEST(hooks_that_run_get_their_data_and_it_tells_configurations_apart) {
    hpsm_transition_desc transitions[] = {
        {.from = A, .on = SKIP, .action = lose_a_life},
        {.from = A, .on = HPSM_NO_EVENT, .to = B, .guard = lost_three}};
    hpsm_chart_desc desc = {STATES({.id = A, .data = HPSM_TYPE(int)}, {.id = B}),
                            HPSM_TRANSITIONS(transitions)};
    ck_assert_has(
        SEARCHED(chart_from(desc), HPSM_FAULTY, .run_hooks = true),
        "no way out of b\n    start\n    send skip\n    send skip\n    send skip\nchart: ");
    transitions[1].guard = no;
    ck_assert_has(
        SEARCHED(chart_from(desc), HPSM_UNPROVED, .run_hooks = true, .max_configurations = 100),
        "limit of 100 configurations");
}
END_TEST

START_TEST(a_payload_that_is_missing_when_hooks_run_costs_the_proof) {
    hpsm_transition_desc transitions[] = {{.from = A, .on = GO, .to = B},
                                          {.from = B, .on = BACK, .to = A}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B, .payload = HPSM_TYPE(int)}),
                            HPSM_TRANSITIONS(transitions)};
    SEARCHED(chart_from(desc), HPSM_PROVED, .run_hooks = true);
    transitions[0] = (hpsm_transition_desc){.from = A, .after = 1, .to = B};
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_UNPROVED, .run_hooks = true),
                  "a move enters b without the payload that it requires");
}
END_TEST

static bool own_condition(const hpsm_call *call) {
    return hpsm_search_guess(call, hpsm_user(call));
}

/* Forty regions hear GO, each by a guarded transition that is no move. The last has `action`. */
static hpsm_chart *onlookers(hpsm_hook *action) {
    enum { REGIONS = 40 };
    static char names[REGIONS][2];
    hpsm_state_desc states[REGIONS + 2] = {{.id = A, .kind = HPSM_PARALLEL}, {.id = B}};
    hpsm_transition_desc transitions[REGIONS + 2] = {{.from = A, .on = SKIP, .to = B},
                                                     {.from = B, .on = BACK, .to = A}};
    for (hpsm_id i = 0; i < REGIONS; i++) {
        names[i][0] = (char)('0' + i);
        states[i + 2] = (hpsm_state_desc){.id = 100 + i, .parent = A};
        transitions[i + 2] = (hpsm_transition_desc){.from = 100 + i,
                                                    .on = GO,
                                                    .guard = own_condition,
                                                    .user = names[i],
                                                    .action = i + 1 == REGIONS ? action : idle};
    }
    return CHART(HPSM_STATES(states), HPSM_TRANSITIONS(transitions));
}

START_TEST(guards_that_change_no_move_do_not_multiply_the_search) {
    SEARCHED(onlookers(idle), HPSM_PROVED, .trust_hooks = true, .max_configurations = 2);
    SEARCHED(onlookers(idle), HPSM_PROVED, .run_hooks = true, .max_configurations = 2);
}
END_TEST

START_TEST(a_guard_counts_if_its_action_asks_or_it_hides_another_transition) {
    static char first[] = "first";
    hpsm_transition_desc transitions[] = {
        {.from = A, .on = GO, .guard = own_condition, .user = first, .action = raise_skip},
        {.from = A, .on = SKIP, .to = B}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)};
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_FAULTY, .run_hooks = true),
                  "no way out of b\n    start\n    let first be true\n    send go\n");
    transitions[0].action = idle;
    transitions[1].on = GO;
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_FAULTY, .run_hooks = true),
                  "chart: there is no way out of b\n    start\n    send go\n");
}
END_TEST

static bool online_and_offline(const hpsm_call *call) {
    return online(call) && offline(call);
}

START_TEST(a_guard_that_changes_no_move_can_still_be_found_never_to_hold) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}), TRANSITIONS({.from = A, .on = GO, .guard = online},
                                             {.from = A, .on = BACK, .guard = online_and_offline}));
    const char *findings = SEARCHED(chart, HPSM_FAULTY, .run_hooks = true);
    ck_assert_has(findings, "transition 1 (a: back [guard], stay) can never fire");
    ck_assert_ptr_null(strstr(findings, "transition 0"));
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
                 a_loop_that_only_hooks_keep_going_blames_no_transition,
                 a_state_that_is_uncovered_inside_a_suspended_one_still_resumes,
                 a_state_that_is_only_passed_through_can_ask_for_its_move,
                 an_observer_can_ask_in_the_middle_of_a_step_but_a_caller_cannot,
                 hooks_that_run_get_their_data_and_it_tells_configurations_apart,
                 a_payload_that_is_missing_when_hooks_run_costs_the_proof,
                 guards_that_change_no_move_do_not_multiply_the_search,
                 a_guard_counts_if_its_action_asks_or_it_hides_another_transition,
                 a_guard_that_changes_no_move_can_still_be_found_never_to_hold,
                 timeouts_of_one_duration_also_fire_together);
}
