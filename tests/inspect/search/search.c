#include "../common.h"

START_TEST(a_sound_chart_is_proved) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH, .guard = no},
                          {.from = B, .after = 1, .op = HPSM_POP}));
    ck_assert_str_eq(SEARCHED(chart, HPSM_PROVED, .home = A),
                     "chart: 2 configurations explored: no dead end, and each can get back to a\n");
    ck_assert_int_eq(hpsm_search(chart, NULL, NULL), HPSM_PROVED);
}
END_TEST

START_TEST(unused_states_and_transitions_are_found) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = A, .on = GO, .to = C},
                          {.from = B, .on = BACK, .op = HPSM_POP}, {.from = B, .on = GO, .to = A}));
    ck_assert_str_eq(SEARCHED(chart, HPSM_FAULTY, 0),
                     "chart: state c is never entered\n"
                     "chart: transition 1 (a: go, change to c) can never fire\n"
                     "chart: transition 2 (b: back, pop) can never fire\n"
                     "chart: 2 configurations explored: 3 findings\n");
}
END_TEST

START_TEST(a_screen_that_only_pops_is_a_dead_end_when_it_is_not_pushed) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                          {.from = A, .on = SKIP, .to = B}, {.from = B, .on = BACK, .op = HPSM_POP},
                          {.from = B, .on = GO, .to = B}));
    ck_assert_str_eq(SEARCHED(chart, HPSM_FAULTY, 0),
                     "chart: there is no way out of b\n    start\n    send skip\n"
                     "chart: 3 configurations explored: 1 finding\n");
}
END_TEST

static void keep_dead_end(const hpsm_finding *finding, void *user) {
    if (finding->kind == HPSM_FOUND_DEAD_END)
        *(hpsm_finding *)user = *finding;
}

static void might_move(hpsm_call *call) {
    (void)call;
}

START_TEST(a_finding_is_certain_only_when_no_hook_could_undo_it) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B, .on_update = might_move}),
                              TRANSITIONS({.from = A, .on = GO, .to = B}));
    hpsm_finding found = {0};
    hpsm_search_desc desc = {.on_finding = keep_dead_end, .user = &found};
    ck_assert_int_eq(hpsm_search(chart, &desc, NULL), HPSM_UNPROVED);
    ck_assert_int_eq(found.state, B);
    ck_assert_uint_eq(found.configurations, 2);
    ck_assert(!found.certain);
    desc.trust_hooks = true;
    ck_assert_int_eq(hpsm_search(chart, &desc, NULL), HPSM_FAULTY);
    ck_assert(found.certain);
}
END_TEST

START_TEST(a_closed_loop_is_found_by_its_shortest_path) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}, {.id = D}, {.id = E}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = GO, .to = C},
                          {.from = C, .on = GO, .to = D}, {.from = A, .on = SKIP, .to = C},
                          {.from = C, .on = BACK, .to = A}, {.from = D, .on = GO, .to = E},
                          {.from = E, .on = GO, .to = D}));
    SEARCHED(chart, HPSM_PROVED, 0);
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A),
                  "chart: there is no way back to a from d\n"
                  "    start\n    send skip\n    send go\nchart: ");
}
END_TEST

START_TEST(a_path_holds_the_real_waits_and_the_guard_settings) {
    hpsm_chart *chart = CHART(
        STATES({.id = A}, {.id = B, .parent = A}, {.id = C, .parent = A}, {.id = D, .parent = A},
               {.id = E}),
        TRANSITIONS({.from = B, .to = C, .after = 2}, {.from = C, .on = GO, .to = D, .after = 0.5},
                    {.from = D, .to = E, .polled = true, .guard = no, .guard_name = "lost"}),
        .max_dt = 1.5);
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0),
                  "out of e\n    start\n    update by 1.5 s\n    update by 0.5 s\n"
                  "    update by 0.5 s\n    send go\n"
                  "    let the guard of transition 2 (d: on update [lost], change to e) be true\n"
                  "    update by 0 s\nchart: ");
}
END_TEST

START_TEST(history_tells_configurations_apart) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C, .parent = B}, {.id = D, .parent = B},
                     {.id = H, .parent = B, .kind = HPSM_HISTORY}),
              TRANSITIONS({.from = A, .on = GO, .to = H}, {.from = C, .on = GO, .to = D},
                          {.from = B, .on = BACK, .to = A}));
    SEARCHED(chart, HPSM_PROVED, .home = A);
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = C), "no way back to c from d\n");
}
END_TEST

START_TEST(finishing_is_no_dead_end_but_is_not_home) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B, .kind = HPSM_FINAL}),
                              TRANSITIONS({.from = A, .on = GO, .to = B}));
    SEARCHED(chart, HPSM_PROVED, 0);
    SEARCHED(chart, HPSM_PROVED, .home = B);
    SEARCHED(chart, HPSM_PROVED, .home = A, .may_finish = true);
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A), "back to a from the final state b\n");
}
END_TEST

START_TEST(passing_through_home_is_getting_back) {
    SEARCHED(CHART(STATES({.id = A}, {.id = B}, {.id = C}),
                   TRANSITIONS({.from = A, .on = HPSM_NO_EVENT, .to = B},
                               {.from = B, .on = GO, .to = C}, {.from = C, .on = GO, .to = A})),
             HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(a_done_event_never_comes_from_outside) {
    hpsm_chart *chart =
        CHART(STATES({.id = A, .done_event = DONE}, {.id = B, .parent = A},
                     {.id = C, .parent = A, .kind = HPSM_FINAL}, {.id = D}),
              TRANSITIONS({.from = A, .on = DONE, .to = D}, {.from = D, .on = GO, .to = A}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0), "there is no way out of b\n");
}
END_TEST

START_TEST(a_transition_for_any_event_gets_one_that_no_other_transition_takes) {
    static const hpsm_event_desc events[] = {{.id = GO, .name = "other"}};
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}), HPSM_EVENTS(events),
              TRANSITIONS({.from = A, .on = GO}, {.from = A, .on = HPSM_ANY_EVENT, .to = B}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0), "out of b\n    start\n    send other2\nchart: ");
}
END_TEST

START_TEST(an_event_can_carry_a_required_payload_but_a_timeout_cannot) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B, .payload = HPSM_TYPE(double)}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = A, .after = 1, .to = B},
                          {.from = B, .on = GO, .to = A}));
    ck_assert_str_eq(SEARCHED(chart, HPSM_FAULTY, 0),
                     "chart: transition 1 (a: after 1 s, change to b) can never fire\n"
                     "chart: 3 configurations explored: 1 finding\n");
}
END_TEST

START_TEST(one_payload_cannot_be_of_two_types) {
    hpsm_state_desc states[] = {{.id = A},
                                {.id = B, .payload = HPSM_TYPE(int)},
                                {.id = C, .parent = B, .payload = HPSM_TYPE(int)}};
    hpsm_chart_desc desc = {HPSM_STATES(states), TRANSITIONS({.from = A, .on = GO, .to = B},
                                                             {.from = B, .on = BACK, .to = A})};
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A);
    states[2].payload = (hpsm_type)HPSM_TYPE(double);
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_UNPROVED, .home = A),
                  "a move enters c without the payload that it requires");
}
END_TEST

START_TEST(a_transition_that_another_payload_would_reach_is_not_certainly_unused) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B, .payload = HPSM_TYPE(int)}, {.id = C}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = A, .on = GO, .to = C},
                          {.from = B, .on = BACK, .to = A}));
    ck_assert_has(SEARCHED(chart, HPSM_UNPROVED, 0),
                  "c is never entered, as far as the search went");
}
END_TEST

START_TEST(a_deferred_event_is_followed_past_the_move) {
    hpsm_chart *chart =
        CHART(STATES({.id = A, .defer = HPSM_IDS(SKIP)}, {.id = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = SKIP, .to = A}),
              .limits.deferred = 4);
    ck_assert_has(SEARCHED(chart, HPSM_PROVED, .home = A), "6 configurations");
}
END_TEST

START_TEST(long_mixed_queues_cost_the_proof_but_hide_no_plain_dead_end) {
    const hpsm_id *both = HPSM_IDS(SKIP, DONE);
    hpsm_chart *chart =
        CHART(STATES({.id = A, .defer = both}, {.id = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = GO, .to = A}));
    ck_assert_has(SEARCHED(chart, HPSM_UNPROVED, 0), "cut short: it follows at most 3 deferred");
    ck_assert_has(SEARCHED(CHART(STATES({.id = A, .defer = both})), HPSM_FAULTY, 0),
                  "chart: there is no way out of a\n    start\nchart: the search was cut short");
}
END_TEST

START_TEST(a_search_that_is_cut_short_claims_only_what_it_saw) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}, {.id = D}, {.id = E}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = A, .on = SKIP, .to = C},
                          {.from = C, .on = GO, .to = D}, {.from = D, .on = GO, .to = E},
                          {.from = E, .on = GO, .to = A}));
    ck_assert_str_eq(
        SEARCHED(chart, HPSM_UNPROVED, .home = A, .max_configurations = 2),
        "chart: the search was cut short: it reached its limit of 2 configurations\n"
        "chart: 2 configurations explored: 0 findings, and no proof that this is all\n");
    const char *findings = SEARCHED(chart, HPSM_FAULTY, .home = A, .max_configurations = 4);
    ck_assert_has(findings, "no way back to a from b\n");
    ck_assert_ptr_null(strstr(findings, "never"));
    ck_assert_ptr_null(strstr(SEARCHED(chart, HPSM_FAULTY, .max_configurations = 5), "cut short"));
}
END_TEST

START_TEST(a_loop_that_never_rests_is_found_unless_a_guard_could_end_it) {
    hpsm_transition_desc transitions[] = {{.from = A, .on = GO, .to = B},
                                          {.from = B, .on = HPSM_NO_EVENT, .to = B},
                                          {.from = B, .on = BACK, .to = A}};
    ck_assert_has(SEARCHED(CHART(STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)),
                           HPSM_FAULTY, 0),
                  "never comes to rest: transition 1 (b: at once, change to b) keeps firing\n"
                  "    start\n    send go\nchart: ");
    transitions[1].guard = yes;
    SEARCHED(CHART(STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)), HPSM_PROVED, 0);
}
END_TEST

/* Regions that each have an event of their own to flip them, and a guard if one is given. */
static hpsm_chart_desc switches(hpsm_id count, hpsm_guard *guard) {
    static hpsm_state_desc states[1 + 3 * 40];
    static hpsm_transition_desc transitions[2 * 40];
    size_t state = 0;
    size_t transition = 0;
    states[state++] = (hpsm_state_desc){.id = A, .kind = HPSM_PARALLEL};
    for (hpsm_id region = 100; region < 100 + 3 * count; region += 3) {
        hpsm_id event = guard ? GO : region;
        states[state++] = (hpsm_state_desc){.id = region, .parent = A};
        for (hpsm_id side = 1; side <= 2; side++) {
            states[state++] = (hpsm_state_desc){.id = region + side, .parent = region};
            transitions[transition++] = (hpsm_transition_desc){
                .from = region + side, .on = event, .to = region + 3 - side, .guard = guard};
        }
    }
    return (hpsm_chart_desc){.states = states,
                             .state_count = state,
                             .transitions = transitions,
                             .transition_count = transition};
}

START_TEST(every_mix_of_regions_is_reached_once) {
    ck_assert_has(SEARCHED(chart_from(switches(12, NULL)), HPSM_PROVED, .home = 101),
                  " 4096 configurations");
    ck_assert_has(SEARCHED(chart_from(switches(5, no)), HPSM_PROVED, .home = 101),
                  " 32 configurations");
}
END_TEST

START_TEST(the_work_is_bounded_even_when_configurations_are_few) {
    const char *findings =
        SEARCHED(chart_from(switches(10, no)), HPSM_UNPROVED, .max_configurations = 1024);
    ck_assert_has(findings, "cut short: it ran out of work after ");
    ck_assert_has(findings, "one step can go 1024 ways, by the guard of transition 0 (");
    ck_assert_ptr_null(strstr(findings, "limit of 1024"));
}
END_TEST

START_TEST(too_many_guards_in_one_step_cut_the_search_short) {
    static hpsm_transition_desc transitions[513];
    for (size_t i = 0; i < HPSM_COUNT(transitions); i++)
        transitions[i] = (hpsm_transition_desc){.from = A, .on = GO, .to = A, .guard = no};
    ck_assert_has(
        SEARCHED(CHART(STATES({.id = A}), HPSM_TRANSITIONS(transitions)), HPSM_UNPROVED, 0),
        "one step asks more than 512 guards and timers: the guard of transition 0 (");
}
END_TEST

static void note_progress(size_t configurations, void *user) {
    size_t *heard = user;
    ck_assert_uint_ge(configurations, heard[0]);
    heard[0] = configurations;
    heard[1]++;
}

START_TEST(a_long_search_tells_its_progress) {
    size_t heard[2] = {0}; /* The last count, and how many there were. */
    SEARCHED(chart_from(switches(12, NULL)), HPSM_PROVED, .on_progress = note_progress,
             .user = heard);
    ck_assert_uint_gt(heard[0], 2048);
    ck_assert_uint_le(heard[0], 4096);
    ck_assert_uint_ge(heard[1], 5);
    ck_assert_uint_le(heard[1], 50);
}
END_TEST

START_TEST(a_state_that_does_its_work_and_comes_back_is_a_way_out) {
    SEARCHED(
        CHART(STATES({.id = A}, {.id = B}), TRANSITIONS({.from = A, .on = GO, .to = B},
                                                        {.from = B, .on = HPSM_NO_EVENT, .to = A})),
        HPSM_PROVED, 0);
    SEARCHED(CHART(STATES({.id = A}, {.id = B}),
                   TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                               {.from = B, .on = HPSM_NO_EVENT, .op = HPSM_POP})),
             HPSM_PROVED, 0);
    ck_assert_has(SEARCHED(CHART(STATES({.id = A}), TRANSITIONS({.from = A, .on = GO, .to = A})),
                           HPSM_FAULTY, 0),
                  "no way out of a\n");
}
END_TEST

/* The game is b, and c asks whether to quit it. Options, d, give the menu something to do. */
static hpsm_chart *quitting_by(hpsm_op op) {
    return CHART(STATES({.id = A}, {.id = B}, {.id = C}, {.id = D}, {.id = E, .parent = B}),
                 TRANSITIONS({.from = A, .on = GO, .to = B},
                             {.from = A, .on = SKIP, .to = D, .op = HPSM_PUSH},
                             {.from = D, .on = BACK, .op = HPSM_POP},
                             {.from = B, .on = BACK, .to = C, .op = HPSM_PUSH},
                             {.from = C, .on = BACK, .op = HPSM_POP},
                             {.from = C, .on = GO, .to = A, .op = op}));
}

static void keep_left_suspended(const hpsm_finding *finding, void *user) {
    if (finding->kind == HPSM_FOUND_LEFT_SUSPENDED)
        *(hpsm_finding *)user = *finding;
}

START_TEST(a_state_left_suspended_for_ever_is_found_with_its_path) {
    hpsm_finding found = {0};
    ck_assert_str_eq(SEARCHED(quitting_by(HPSM_CHANGE), HPSM_FAULTY, .home = A,
                              .on_finding = keep_left_suspended, .user = &found),
                     "chart: b stays suspended for ever once the machine is in a (over e)\n"
                     "    start\n    send go\n    send back\n    send go\n"
                     "chart: 6 configurations explored: 1 finding\n");
    ck_assert_int_eq(found.state, B);
    ck_assert(found.certain && found.replays);
    SEARCHED(quitting_by(HPSM_RESET), HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(a_suspended_state_may_be_freed_by_stopping_or_by_resuming_in_passing) {
    SEARCHED(CHART(STATES({.id = A}, {.id = B}, {.id = C, .kind = HPSM_FINAL}),
                   TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                               {.from = B, .on = GO, .to = C})),
             HPSM_PROVED, 0);
    SEARCHED(CHART(STATES({.id = A}, {.id = B}),
                   TRANSITIONS({.from = A, .on = HPSM_NO_EVENT, .to = B, .op = HPSM_PUSH},
                               {.from = B, .on = BACK, .op = HPSM_POP})),
             HPSM_PROVED, 0);
}
END_TEST

START_TEST(a_second_activation_does_not_free_the_first) {
    hpsm_chart *chart =
        CHART(.limits.repeats = 2, STATES({.id = A, .repeats = true}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                          {.from = B, .on = GO, .to = A},
                          {.from = A, .on = SKIP, .to = C, .op = HPSM_PUSH},
                          {.from = C, .on = BACK, .op = HPSM_POP}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A),
                  "a stays suspended for ever once the machine is in b (over a)\n");
}
END_TEST

START_TEST(a_long_list_of_dead_ends_says_that_it_is_abridged) {
    hpsm_state_desc states[22] = {{.id = A}};
    hpsm_transition_desc transitions[21];
    for (hpsm_id i = 0; i < 21; i++) {
        states[i + 1].id = 100 + i;
        transitions[i] = (hpsm_transition_desc){.from = A, .on = 100 + i, .to = 100 + i};
    }
    ck_assert_has(
        SEARCHED(CHART(HPSM_STATES(states), HPSM_TRANSITIONS(transitions)), HPSM_FAULTY, 0),
        "20 findings; further dead ends are not listed\n");
}
END_TEST

START_TEST(a_polled_transition_does_not_shut_out_timeouts_and_other_eventless_transitions) {
    SEARCHED(
        CHART(STATES({.id = A}, {.id = B}, {.id = C}, {.id = D}),
              TRANSITIONS({.from = A, .to = B, .polled = true}, {.from = A, .to = C, .after = 1},
                          {.from = A, .on = HPSM_NO_EVENT, .to = D, .guard = no},
                          {.from = HPSM_ROOT, .on = BACK, .to = A})),
        HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(configurations_too_large_to_hold_are_reached_again) {
    /* Each machine takes megabytes, so few of those that wait at once can be kept. */
    hpsm_chart_desc desc = switches(8, NULL);
    desc.limits = (hpsm_limits){.payload_bytes = 1 << 20};
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_PROVED, .home = 101), " 256 configurations");
}
END_TEST

START_TEST(tabs_that_are_all_open_are_no_dead_end) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_SWITCH},
                                          {.from = B, .on = GO, .to = A, .op = HPSM_SWITCH}));
    ck_assert_str_eq(SEARCHED(chart, HPSM_PROVED, .home = A),
                     "chart: 3 configurations explored: no dead end, and each can get back to a\n");
}
END_TEST

START_TEST(a_switch_that_would_strand_an_overlay_is_no_way_out) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B, .overlay = true}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                                          {.from = B, .on = GO, .to = A, .op = HPSM_SWITCH}));
    const char *report = SEARCHED(chart, HPSM_FAULTY, 0);
    ck_assert_has(report, "transition 1 (b: go, switch to a) can never fire");
    ck_assert_has(report, "no way out of b");
}
END_TEST

START_TEST(a_search_starts_in_a_chosen_state) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                          {.from = B, .on = GO, .to = C}, {.from = C, .on = BACK, .op = HPSM_POP}));
    SEARCHED(chart, HPSM_PROVED, 0);
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .start = B),
                  "no way out of c\n    start in b\n    send go\n");
    hpsm_error error;
    ck_assert_int_eq(hpsm_search(chart, &(hpsm_search_desc){.start = H}, &error),
                     HPSM_SEARCH_FAILED);
    ck_assert_int_eq(error.code, HPSM_E_UNKNOWN_STATE);
}
END_TEST

START_TEST(a_switch_and_a_pop_to_a_token_can_be_declared) {
    hpsm_chart *chart = CHART(.limits.repeats = 2, STATES({.id = A, .repeats = true}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = A, .op = HPSM_PUSH}));
    hpsm_hook_move moves[] = {{.from = A, .op = HPSM_SWITCH, .to = B},
                              {.from = B, .op = HPSM_POP_TO, .to = A, .nth = 1}};
    SEARCHED(chart, HPSM_PROVED, .home = A, HPSM_MOVES(moves));
    moves[1].nth = 2;
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A, HPSM_MOVES(moves)),
                  "    start\n    a asks to switch to b\n");
    moves[0].nth = 1;
    hpsm_error error;
    ck_assert_int_eq(hpsm_search(chart, &(hpsm_search_desc){HPSM_MOVES(moves)}, &error),
                     HPSM_SEARCH_FAILED);
    ck_assert_has(error.message, "sets nth");
}
END_TEST

START_TEST(a_covered_update_is_code_that_may_make_moves) {
    hpsm_chart *chart = CHART(STATES({.id = A, .on_covered_update = might_move}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH}));
    SEARCHED(chart, HPSM_UNPROVED, 0);
}
END_TEST

START_TEST(a_declared_move_can_come_from_a_covered_update) {
    hpsm_chart *chart = CHART(
        STATES({.id = A, .on_covered_update = might_move}, {.id = B, .overlay = true}, {.id = C}),
        TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                    {.from = B, .on = BACK, .op = HPSM_POP}, {.from = C, .on = BACK, .to = A}));
    const hpsm_hook_move moves[] = {{.from = A, .to = C}};
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A, HPSM_MOVES(moves)),
                  "    send go\n    a asks to change to c\n");
}
END_TEST

Suite *search_suite(void) {
    return SUITE(
        "search", a_sound_chart_is_proved, unused_states_and_transitions_are_found,
        a_screen_that_only_pops_is_a_dead_end_when_it_is_not_pushed,
        a_finding_is_certain_only_when_no_hook_could_undo_it,
        a_closed_loop_is_found_by_its_shortest_path,
        a_path_holds_the_real_waits_and_the_guard_settings, history_tells_configurations_apart,
        finishing_is_no_dead_end_but_is_not_home, passing_through_home_is_getting_back,
        a_done_event_never_comes_from_outside,
        a_transition_for_any_event_gets_one_that_no_other_transition_takes,
        an_event_can_carry_a_required_payload_but_a_timeout_cannot,
        one_payload_cannot_be_of_two_types,
        a_transition_that_another_payload_would_reach_is_not_certainly_unused,
        a_deferred_event_is_followed_past_the_move,
        long_mixed_queues_cost_the_proof_but_hide_no_plain_dead_end,
        a_search_that_is_cut_short_claims_only_what_it_saw,
        a_loop_that_never_rests_is_found_unless_a_guard_could_end_it,
        every_mix_of_regions_is_reached_once, the_work_is_bounded_even_when_configurations_are_few,
        too_many_guards_in_one_step_cut_the_search_short, a_long_search_tells_its_progress,
        a_state_that_does_its_work_and_comes_back_is_a_way_out,
        a_state_left_suspended_for_ever_is_found_with_its_path,
        a_suspended_state_may_be_freed_by_stopping_or_by_resuming_in_passing,
        a_second_activation_does_not_free_the_first,
        a_long_list_of_dead_ends_says_that_it_is_abridged,
        a_polled_transition_does_not_shut_out_timeouts_and_other_eventless_transitions,
        configurations_too_large_to_hold_are_reached_again, tabs_that_are_all_open_are_no_dead_end,
        a_switch_that_would_strand_an_overlay_is_no_way_out, a_search_starts_in_a_chosen_state,
        a_switch_and_a_pop_to_a_token_can_be_declared, a_covered_update_is_code_that_may_make_moves,
        a_declared_move_can_come_from_a_covered_update);
}
