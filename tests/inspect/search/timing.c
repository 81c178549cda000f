/* What the search makes of time: its claims hold for the real durations, and ordinary flows are
 * proved. Home is a. */
#include "../common.h"

#include <math.h>

#define PLAY(state)                                                                                \
    { .from = A, .on = GO, .to = (state) }

START_TEST(a_timeout_behind_a_shorter_one_can_never_fire) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .to = B, .after = 1}, {.from = A, .to = C, .after = 2},
                          {.from = B, .on = GO, .to = A}));
    ck_assert_str_eq(SEARCHED(chart, HPSM_FAULTY, 0),
                     "chart: state c is never entered\n"
                     "chart: transition 1 (a: after 2 s, change to c) can never fire\n"
                     "chart: 2 configurations explored: 2 findings\n");
}
END_TEST

START_TEST(a_timeout_within_the_slack_of_a_shorter_one_can_fire) {
    hpsm_chart *chart = CHART(
        STATES({.id = A}, {.id = B}, {.id = C}),
        TRANSITIONS({.from = A, .to = C, .after = 1.0000005}, {.from = A, .to = B, .after = 1},
                    {.from = B, .on = GO, .to = A}, {.from = C, .on = GO, .to = A}));
    hpsm_machine *machine = started(chart);
    hpsm_machine_update(machine, 1);
    ck_assert_int_eq(hpsm_machine_state(machine), C);
    SEARCHED(chart, HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(a_timeout_that_a_shorter_one_always_restarts_is_no_way_home) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}, {.id = C}),
                              TRANSITIONS(PLAY(B), {.from = B, .after = 1, .to = C},
                                          {.from = B, .after = 10, .to = A},
                                          {.from = C, .on = HPSM_NO_EVENT, .to = B}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A),
                  "no way back to a from b\n    start\n    send go\nchart: ");
}
END_TEST

/* b starts again when its time is up. Only e leads home, and it takes 2 s to get there. */
static hpsm_chart *counting_down_within(double limit) {
    return CHART(STATES({.id = A}, {.id = B}, {.id = C, .parent = B}, {.id = D, .parent = B},
                        {.id = E, .parent = B}),
                 TRANSITIONS(PLAY(B), {.from = B, .after = limit, .to = B},
                             {.from = C, .after = 1, .to = D}, {.from = D, .after = 1, .to = E},
                             {.from = E, .on = BACK, .to = A}));
}

static void keep_undecided(const hpsm_finding *finding, void *user) {
    if (finding->kind == HPSM_FOUND_UNDECIDED)
        *(hpsm_finding *)user = *finding;
}

START_TEST(a_way_home_counts_only_if_it_fits_in_the_time) {
    hpsm_finding found = {0};
    SEARCHED(counting_down_within(2.5), HPSM_PROVED, .home = A);
    ck_assert_has(SEARCHED(counting_down_within(2), HPSM_UNPROVED, .home = A,
                           .on_finding = keep_undecided, .user = &found),
                  "chart: there may be no way back to a from c; that depends on the timing of "
                  "transition 1 (b: after 2 s, change to b), transition 2 (c: after 1 s, change to "
                  "d), transition 3 (d: after 1 s, change to e)\n    start\n    send go\n");
    ck_assert_int_eq(found.state, C);
    ck_assert(!found.certain && found.replays);
    ck_assert_has(SEARCHED(counting_down_within(0.5), HPSM_FAULTY, .home = A),
                  "state d is never entered");
}
END_TEST

static bool is_in_d(const hpsm_call *call) {
    return hpsm_machine_is_in(hpsm_machine_of(call), D);
}

/* Two regions, f and g, of h. */
#define REGIONS                                                                                    \
    {.id = H, .kind = HPSM_PARALLEL}, {.id = F, .parent = H}, {                                    \
        .id = G, .parent = H                                                                       \
    }

static void raise_back(hpsm_call *call) {
    hpsm_raise(call, BACK, NULL);
}

START_TEST(a_timer_that_stays_due_can_fire_in_the_middle_of_a_later_step) {
    hpsm_chart *chart =
        CHART(STATES(REGIONS, {.id = B, .parent = F}, {.id = C, .parent = G},
                     {.id = D, .parent = G, .on_enter = raise_back}, {.id = E}),
              TRANSITIONS({.from = B, .after = 1, .guard = is_in_d, .to = E},
                          {.from = C, .on = GO, .to = D}, {.from = D, .on = BACK, .to = C}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .run_hooks = true),
                  "chart: there is no way out of e\n    start\n    update by 1 s\n    send go\n"
                  "chart: 3 configurations explored: 1 finding\n");
}
END_TEST

static bool is_in_b(const hpsm_call *call) {
    return hpsm_machine_is_in(hpsm_machine_of(call), B);
}

START_TEST(deadlines_of_different_lengths_can_fall_together) {
    /* Whichever of b and d leaves first stops the other, and d's time ends with b's. */
    hpsm_chart *chart =
        CHART(STATES(REGIONS, {.id = B, .parent = F}, {.id = A, .parent = F},
                     {.id = C, .parent = G}, {.id = D, .parent = G}, {.id = E, .parent = G}),
              TRANSITIONS({.from = B, .after = 3, .guard = is_in_d, .to = A},
                          {.from = C, .after = 1, .to = D},
                          {.from = D, .after = 2, .guard = is_in_b, .to = E}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .run_hooks = true),
                  "no way out of a, e\n    start\n    update by 1 s\n    update by 2 s\nchart: ");
}
END_TEST

START_TEST(a_trap_that_only_another_order_of_timers_reaches_is_not_certain) {
    hpsm_chart *chart =
        CHART(STATES(REGIONS, {.id = B, .parent = F}, {.id = C, .parent = G}, {.id = D}, {.id = E}),
              TRANSITIONS({.from = B, .after = 1, .to = D}, {.from = C, .after = 2, .to = E},
                          {.from = D, .on = GO, .to = H}));
    ck_assert_has(SEARCHED(chart, HPSM_UNPROVED, 0),
                  "no way out of e, if that can be reached, which depends on the timing of "
                  "transition 0 (b: after 1 s, change to d)");
}
END_TEST

START_TEST(a_real_path_is_found_when_the_shortest_is_not_one) {
    /* b's timeout always comes before c's, unless go has put b out of the way. */
    hpsm_chart *chart =
        CHART(STATES(REGIONS, {.id = B, .parent = F}, {.id = A, .parent = F},
                     {.id = C, .parent = G}, {.id = E}),
              TRANSITIONS({.from = B, .after = 1, .to = H}, {.from = B, .on = GO, .to = A},
                          {.from = C, .after = 2, .to = E}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0),
                  "no way out of e\n    start\n    send go\n    update by 2 s\nchart: ");
}
END_TEST

START_TEST(a_transition_that_fires_once_is_a_way_out_once_in_each_activation) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .to = B, .op = HPSM_PUSH, .after = 1, .once = true},
                          {.from = B, .on = BACK, .op = HPSM_POP}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0),
                  "out of a\n    start\n    update by 1 s\n    send back\nchart: ");
    chart = CHART(.limits.repeats = 1, STATES({.id = A, .repeats = true}),
                  TRANSITIONS({.from = A, .to = A, .op = HPSM_PUSH, .after = 1, .once = true},
                              {.from = A, .on = BACK, .op = HPSM_POP}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0), "there is no way out of a\n");
}
END_TEST

START_TEST(a_clock_stands_still_under_a_push) {
    hpsm_transition_desc transitions[] = {PLAY(B),
                                          {.from = B, .after = 60, .to = A},
                                          {.from = B, .after = 7, .to = C, .op = HPSM_PUSH},
                                          {.from = C, .after = 100, .op = HPSM_POP}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B}, {.id = C}), HPSM_TRANSITIONS(transitions)};
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A);
    /* Now it is covered again as soon as it resumes, so its own time never passes. */
    transitions[2].after = 0;
    transitions[2].on = HPSM_NO_EVENT;
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_FAULTY, .home = A),
                  "no way back to a from c (over b)\n");
}
END_TEST

static void restart_clock(hpsm_call *call) {
    hpsm_restart_clock(call);
}

START_TEST(a_hook_that_keeps_restarting_the_clock_is_seen) {
    hpsm_transition_desc transitions[] = {
        PLAY(B), {.from = B, .after = 1, .action = idle}, {.from = B, .after = 10, .to = A}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)};
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A, .run_hooks = true);
    transitions[1].action = restart_clock;
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_UNPROVED, .home = A, .run_hooks = true),
                  "may be no way back to a from b");
}
END_TEST

static double given_time(const hpsm_call *call) {
    return *(const double *)hpsm_user(call);
}

static double worldly_time(const hpsm_call *call) {
    hpsm_search_skipped(call);
    return INFINITY;
}

START_TEST(a_computed_time_is_asked_for_if_hooks_run_and_else_may_be_any) {
    static double never = INFINITY;
    hpsm_transition_desc transitions[] = {
        PLAY(B), {.from = B, .after_fn = given_time, .user = &never, .to = A}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)};
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A);
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_FAULTY, .home = A, .run_hooks = true),
                  "no way back to a from b");
    transitions[1].after_fn = worldly_time;
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A, .run_hooks = true);
}
END_TEST

START_TEST(a_computed_time_may_be_none_at_all) {
    /* Only a timeout that is due at once can come before the eventless transition. */
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}, {.id = C}),
                              TRANSITIONS(PLAY(B), {.from = B, .after_fn = worldly_time, .to = C},
                                          {.from = B, .on = HPSM_NO_EVENT, .to = A},
                                          {.from = C, .on = BACK, .to = A}));
    SEARCHED(chart, HPSM_PROVED, .home = A);
}
END_TEST

static void retime_to_never(hpsm_call *call) {
    *(bool *)hpsm_data(call) = true;
    hpsm_retime(call);
}

static double a_second_unless_stopped(const hpsm_call *call) {
    return *(const bool *)hpsm_data(call) ? INFINITY : 1;
}

START_TEST(a_hook_that_retimes_is_seen) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B, .data = HPSM_TYPE(bool)}),
              TRANSITIONS(PLAY(B), {.from = B, .on = SKIP, .action = retime_to_never},
                          {.from = B, .after_fn = a_second_unless_stopped, .to = A}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A, .run_hooks = true),
                  "no way back to a from b\n    start\n    send go\n    send skip\nchart: ");
}
END_TEST

static void send_skip_later(hpsm_call *call) {
    hpsm_post(call, &(hpsm_message){.event = SKIP, .delay = 1, .outlives = true});
}

/* Each second a delayed event makes b's child enter `again`. */
static hpsm_chart *ticking(hpsm_id again) {
    return CHART(STATES({.id = A}, {.id = B}, {.id = C, .parent = B, .on_enter = send_skip_later}),
                 TRANSITIONS(PLAY(B), {.from = B, .after = 10, .to = A},
                             {.from = C, .on = SKIP, .to = again}));
}

START_TEST(a_delayed_event_can_keep_a_timeout_from_coming) {
    SEARCHED(ticking(C), HPSM_PROVED, .home = A, .run_hooks = true);
    ck_assert_has(SEARCHED(ticking(B), HPSM_UNPROVED, .home = A, .run_hooks = true),
                  "transition 1 (b: after 10 s, change to a), the delayed event skip\n");
}
END_TEST

START_TEST(a_delayed_event_can_spoil_a_path) {
    hpsm_chart *chart =
        CHART(STATES({.id = A, .on_enter = send_skip_later}, {.id = B}, {.id = C}),
              TRANSITIONS({.from = A, .on = SKIP, .to = B}, {.from = B, .on = GO, .to = A},
                          {.from = A, .after = 2, .to = C}));
    const char *findings = SEARCHED(chart, HPSM_UNPROVED, .run_hooks = true);
    ck_assert_has(findings, "no way out of c, if that can be reached");
    ck_assert_has(findings, "update by 2 s\n    (with real timers");
    ck_assert_has(findings, " 3 configurations");
}
END_TEST

static void post_skip_to_self(hpsm_call *call) {
    hpsm_post(call, &(hpsm_message){.event = SKIP, .delay = 1});
}

START_TEST(a_delayed_event_can_wait_for_its_suspended_sender) {
    hpsm_chart *chart = CHART(
        STATES({.id = A, .on_enter = post_skip_to_self}, {.id = B}, {.id = C}),
        TRANSITIONS({.from = A,
                     .after_fn = given_time,
                     .user = &(double){0},
                     .once = true,
                     .to = B,
                     .op = HPSM_PUSH},
                    {.from = B, .on = BACK, .op = HPSM_POP}, {.from = A, .on = SKIP, .to = C}));
    const char *findings = SEARCHED(chart, HPSM_FAULTY, .run_hooks = true, .home = A);
    ck_assert_has(findings, "no way back to a from c\n");
    ck_assert_has(findings, " 19 configurations"); /* With from 0 to 16 of them waiting. */
}
END_TEST

START_TEST(a_poll_that_ends_each_update_can_take_away_the_turn) {
    /* Home is open in c, but the update that gets there goes on to b. */
    hpsm_transition_desc transitions[] = {PLAY(B),
                                          {.from = B, .after = 1, .to = C},
                                          {.from = C, .polled = true, .to = B},
                                          {.from = C, .on = BACK, .to = A}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B}, {.id = C}), HPSM_TRANSITIONS(transitions)};
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_FAULTY, .home = A), "no way back to a from b\n");
    transitions[2].guard = no;
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(max_dt_can_keep_an_update_from_getting_past_a_poll) {
    hpsm_transition_desc transitions[] = {
        PLAY(B), {.from = B, .polled = true, .to = B}, {.from = B, .after = 3, .to = A}};
    hpsm_chart_desc desc = {STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)};
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A);
    desc.max_dt = 1;
    ck_assert_has(SEARCHED(chart_from(desc), HPSM_UNPROVED, .home = A),
                  "may be no way back to a from b");
    transitions[1].guard = no;
    SEARCHED(chart_from(desc), HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(a_wait_of_thousands_of_updates_is_listed_whole_and_still_certain) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}), .max_dt = 0.125,
              TRANSITIONS({.from = A, .after = 600, .to = B}, {.from = A, .after = 7}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0),
                  "out of b\n    start\n    update by 600 s\n    (with");
}
END_TEST

START_TEST(a_guard_keeps_its_answer_through_an_update) {
    /* The guard would have to say no at the deadline, and yes when the update ends. */
    hpsm_chart *chart = CHART(
        STATES({.id = A}, {.id = B}, {.id = C, .parent = B}, {.id = D, .parent = B}, {.id = E}),
        TRANSITIONS(PLAY(E), {.from = E, .after = 1, .to = B}, {.from = B, .polled = true, .to = E},
                    {.from = C, .on = HPSM_NO_EVENT, .guard = no, .to = D},
                    {.from = D, .on = BACK, .to = A}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, .home = A), "no way back to a from e\n");
}
END_TEST

/* b starts again every 5 s, and blinks meanwhile. */
static hpsm_chart *leaving_after(double cooldown) {
    return CHART(STATES({.id = A}, {.id = B}, {.id = C, .parent = B}, {.id = D, .parent = C},
                        {.id = E, .parent = C}),
                 TRANSITIONS(PLAY(B), {.from = B, .after = 5, .to = B},
                             {.from = C, .on = BACK, .after = cooldown, .to = A},
                             {.from = D, .after = 0.25, .to = E},
                             {.from = E, .after = 0.25, .to = D}));
}

START_TEST(a_cooldown_is_a_way_home_only_if_it_ends_in_time) {
    SEARCHED(leaving_after(4.9), HPSM_PROVED, .home = A);
    ck_assert_has(SEARCHED(leaving_after(5), HPSM_FAULTY, .home = A), "no way back to a from d\n");
}
END_TEST

START_TEST(a_chain_of_waits_beats_the_limit_around_it_whatever_other_regions_do) {
    enum { TICK = 100, TOCK };
    hpsm_chart *chart = CHART(
        STATES({.id = A}, REGIONS, {.id = B, .parent = F}, {.id = C, .parent = B},
               {.id = D, .parent = B}, {.id = E, .parent = B}, {.id = TICK, .parent = G},
               {.id = TOCK, .parent = G}),
        TRANSITIONS(PLAY(H), {.from = B, .after = 10, .to = B}, {.from = C, .after = 1, .to = D},
                    {.from = D, .after = 2, .to = E}, {.from = E, .on = BACK, .after = 6, .to = A},
                    {.from = TICK, .after_fn = worldly_time, .to = TOCK},
                    {.from = TOCK, .after = 0.1, .to = TICK}, {.from = G, .after = 30}));
    SEARCHED(chart, HPSM_PROVED, .home = A);
}
END_TEST

START_TEST(a_polled_timer_that_comes_due_beside_a_timeout_is_not_waited_for_again) {
    hpsm_chart *chart = CHART(
        STATES({.id = A}, {.id = B, .on_resume = idle}, {.id = C, .parent = B},
               {.id = D, .parent = B}),
        TRANSITIONS(
            PLAY(C), {.from = C, .on = BACK, .after = 5, .to = A}, {.from = B, .after = 3, .to = C},
            {.from = B, .after = 1, .once = true, .guard = no, .to = C},
            {.from = C, .after = 1, .once = true, .polled = true, .op = HPSM_PUSH, .to = D}));
    ck_assert_has(SEARCHED(chart, HPSM_UNPROVED, .home = A, .trust_hooks = true),
                  "may be no way back to a from c");
}
END_TEST

START_TEST(a_dead_end_behind_a_lone_computed_time_is_certain) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}),
                              TRANSITIONS({.from = A, .after_fn = worldly_time, .to = B}));
    ck_assert_has(SEARCHED(chart, HPSM_FAULTY, 0), "out of b\n    start\n    update by ");
}
END_TEST

START_TEST(a_path_that_would_take_billions_of_firings_is_not_tried_to_its_end) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .after = 1e7, .to = B}, {.from = A, .after = 0.001}));
    ck_assert_has(SEARCHED(chart, HPSM_UNPROVED, 0), "no way out of b, if that can be reached");
}
END_TEST

START_TEST(many_cooldowns_do_not_multiply_the_search) {
    enum { COOLDOWNS = 30 };
    hpsm_transition_desc transitions[COOLDOWNS + 3] = {
        PLAY(B), {.from = B, .on = BACK, .after = 90, .to = A}, {.from = B, .after = 0.1}};
    for (hpsm_id i = 0; i < COOLDOWNS; i++)
        transitions[i + 3] = (hpsm_transition_desc){.from = B, .on = 100 + i, .after = i + 1};
    SEARCHED(CHART(STATES({.id = A}, {.id = B}), HPSM_TRANSITIONS(transitions)), HPSM_PROVED,
             .home = A, .max_configurations = (size_t)2 * COOLDOWNS);
}
END_TEST

START_TEST(a_game_with_splash_screens_a_countdown_a_time_limit_and_cooldowns_is_proved) {
    enum { LOGO = 100, LEGAL, GAME, ROUND, THREE, TWO, ONE, LIVE, GUN, READY, COOLING };
    enum { SHIELD = 120, DOWN, UP, PAUSED, OVER };
    hpsm_chart *chart = CHART(
        STATES({.id = LOGO}, {.id = LEGAL}, {.id = A}, {.id = GAME, .kind = HPSM_PARALLEL},
               {.id = ROUND, .parent = GAME}, {.id = THREE, .parent = ROUND},
               {.id = TWO, .parent = ROUND}, {.id = ONE, .parent = ROUND},
               {.id = LIVE, .parent = ROUND}, {.id = GUN, .parent = GAME},
               {.id = READY, .parent = GUN}, {.id = COOLING, .parent = GUN},
               {.id = SHIELD, .parent = GAME}, {.id = DOWN, .parent = SHIELD},
               {.id = UP, .parent = SHIELD}, {.id = PAUSED}, {.id = OVER}),
        TRANSITIONS(
            {.from = LOGO, .after = 2, .to = LEGAL}, {.from = LEGAL, .after = 3, .to = A},
            PLAY(GAME), {.from = THREE, .after = 1, .to = TWO},
            {.from = TWO, .after = 1, .to = ONE}, {.from = ONE, .after = 1, .to = LIVE},
            {.from = LIVE, .after = 1, .action = idle}, {.from = LIVE, .after = 600, .to = OVER},
            {.from = LIVE, .polled = true, .guard = no, .to = THREE},
            {.from = READY, .on = GO, .to = COOLING}, {.from = COOLING, .after = 0.2, .to = READY},
            {.from = DOWN, .on = SKIP, .after = 10, .to = UP}, {.from = UP, .after = 3, .to = DOWN},
            {.from = GAME, .on = BACK, .to = PAUSED, .op = HPSM_PUSH},
            {.from = PAUSED, .on = BACK, .op = HPSM_POP},
            {.from = OVER, .on = GO, .after = 1, .to = A}));
    SEARCHED(chart, HPSM_PROVED, .home = A, .trust_hooks = true);
}
END_TEST

Suite *search_timing_suite(void) {
    return SUITE("search with time", a_timeout_behind_a_shorter_one_can_never_fire,
                 a_timeout_within_the_slack_of_a_shorter_one_can_fire,
                 a_timeout_that_a_shorter_one_always_restarts_is_no_way_home,
                 a_way_home_counts_only_if_it_fits_in_the_time,
                 a_timer_that_stays_due_can_fire_in_the_middle_of_a_later_step,
                 deadlines_of_different_lengths_can_fall_together,
                 a_trap_that_only_another_order_of_timers_reaches_is_not_certain,
                 a_real_path_is_found_when_the_shortest_is_not_one,
                 a_transition_that_fires_once_is_a_way_out_once_in_each_activation,
                 a_clock_stands_still_under_a_push, a_hook_that_keeps_restarting_the_clock_is_seen,
                 a_computed_time_is_asked_for_if_hooks_run_and_else_may_be_any,
                 a_computed_time_may_be_none_at_all, a_hook_that_retimes_is_seen,
                 a_delayed_event_can_keep_a_timeout_from_coming, a_delayed_event_can_spoil_a_path,
                 a_delayed_event_can_wait_for_its_suspended_sender,
                 a_poll_that_ends_each_update_can_take_away_the_turn,
                 max_dt_can_keep_an_update_from_getting_past_a_poll,
                 a_guard_keeps_its_answer_through_an_update,
                 a_wait_of_thousands_of_updates_is_listed_whole_and_still_certain,
                 a_cooldown_is_a_way_home_only_if_it_ends_in_time,
                 a_chain_of_waits_beats_the_limit_around_it_whatever_other_regions_do,
                 a_polled_timer_that_comes_due_beside_a_timeout_is_not_waited_for_again,
                 a_dead_end_behind_a_lone_computed_time_is_certain,
                 a_path_that_would_take_billions_of_firings_is_not_tried_to_its_end,
                 many_cooldowns_do_not_multiply_the_search,
                 a_game_with_splash_screens_a_countdown_a_time_limit_and_cooldowns_is_proved);
}
