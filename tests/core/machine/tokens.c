/* Tokens: events tied to an activation, and closing by token. */
#include "../suites.h"

static hpsm_result close_state(hpsm_id id, const hpsm_payload *result) {
    return hpsm_machine_close(rig.machine, newest(id).token, result);
}

START_TEST(an_event_with_a_live_token_is_offered_as_usual) {
    states("a(a1)");
    TRANSITION(A1, GO, 0, ACTION("go"));
    start();
    EXPECT(POST(GO, .token = newest(A).token, .payload = INT(7)), HPSM_OK, "go=7");
    EXPECT(POST(PING, .token = newest(A).token), HPSM_UNHANDLED, "");
}
END_TEST

START_TEST(a_token_never_comes_back_to_life) {
    states("a b");
    TRANSITION(HPSM_ROOT, GO, 0, ACTION("go"));
    TRANSITION(A, NEXT, A);
    start();
    hpsm_token first = newest(A).token;
    GIVEN(send_event(NEXT));
    EXPECT(POST(GO, .token = first), HPSM_E_STALE, "");
    MENTIONS(refusal(), "go");
    GIVEN(hpsm_machine_stop(rig.machine));
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    EXPECT(POST(GO, .token = first), HPSM_E_STALE, "");
    EXPECT(POST(GO, .token = first, .delay = 1), HPSM_E_STALE, "");
}
END_TEST

static hpsm_token seeded_token(hpsm_machine *machine, uint64_t seed) {
    hpsm_activation activation;
    RETURNS(hpsm_machine_seed_tokens(machine, seed), HPSM_OK);
    GIVEN(hpsm_machine_start(machine, NULL));
    ck_assert(hpsm_machine_find(machine, A, &activation));
    return activation.token;
}

START_TEST(a_token_is_stale_for_a_machine_with_another_seed) {
    states("a");
    TRANSITION(A, GO, 0, ACTION("go"));
    TRANSITION(A, NEXT, A);
    build();
    hpsm_machine *other = hpsm_machine_create(rig.chart, NULL);
    hpsm_token foreign = seeded_token(other, 2);
    hpsm_token own = seeded_token(rig.machine, 1);
    EXPECT(POST(GO, .token = own), HPSM_OK, "go");
    for (int i = 0; i < 1000; i++) {
        EXPECT(POST(GO, .token = foreign), HPSM_E_STALE, "");
        GIVEN(send_event(NEXT));
    }
    RETURNS(hpsm_machine_seed_tokens(other, 3), HPSM_E_RUNNING);
    RETURNS(hpsm_machine_seed_tokens(NULL, 3), HPSM_E_ARGUMENT);
    hpsm_machine_destroy(other);
}
END_TEST

START_TEST(an_event_waits_while_its_token_s_activation_is_suspended) {
    states("a b c");
    TRANSITION(HPSM_ROOT, GO, 0, ACTION("go"));
    start();
    GIVEN(move(HPSM_PUSH, B));
    EXPECT(POST(GO, .token = newest(A).token, .payload = INT(7)), HPSM_DEFERRED, "");
    MOVE(HPSM_CHANGE, C, "exit b, enter c");
    MOVE(HPSM_POP, 0, "exit c, resume a, go=7");
}
END_TEST

START_TEST(a_waiting_event_is_reported_when_its_activation_exits) {
    states("a b");
    start();
    GIVEN(move(HPSM_PUSH, B));
    RETURNS(POST(GO, .token = newest(A).token, .payload = INT(7)), HPSM_DEFERRED);
    MOVE(HPSM_RESET, A, "exit b, exit a, enter a, drop go (stale)=7");
}
END_TEST

static void post_with_own_token(hpsm_call *call) {
    hpsm_message message = {.event = GO, .token = hpsm_token_of(call), .payload = INT(7)};
    RETURNS(hpsm_post(call, &message), HPSM_QUEUED);
}

START_TEST(a_queued_event_s_token_is_checked_at_its_turn) {
    states("a b");
    TRANSITION(HPSM_ROOT, GO, 0, ACTION("go"));
    WHEN("update a", .run = post_with_own_token);
    WHEN("update a", .op = HPSM_CHANGE, .to = B);
    start();
    UPDATE(0, "exit a, enter b, drop go (stale)=7");
}
END_TEST

START_TEST(closing_the_top_is_a_pop) {
    states("a b(b1)");
    start();
    GIVEN(move(HPSM_PUSH, B));
    hpsm_token token = newest(B1).token;
    EXPECT(hpsm_machine_close(rig.machine, token, INT(7)), HPSM_OK, "exit b1, exit b, resume a=7");
    EXPECT(hpsm_machine_close(rig.machine, token, NULL), HPSM_E_STALE, "");
}
END_TEST

START_TEST(closing_a_covered_state_resumes_nothing_and_reports_its_result) {
    states("a b c");
    start();
    GIVEN(move(HPSM_PUSH, B));
    GIVEN(move(HPSM_PUSH, C));
    RETURNS(close_state(B, INT(7)), HPSM_OK);
    MENTIONS(rig.log, "exit b, drop pop", "=7");
    clear_log();
    STACKS("~a c");
    ck_assert_uint_eq(newest(C).pushed, 1);
    ck_assert_uint_eq(newest(A).suspended, 1);
    MOVE(HPSM_POP, 0, "exit c, resume a");
}
END_TEST

START_TEST(closing_the_top_of_a_suspended_stack_resumes_nothing) {
    states(FLOW);
    rig.desc.initial = PLAYING;
    start();
    GIVEN(update(1));
    GIVEN(move(HPSM_PUSH, PAUSED));
    GIVEN(update(2));
    GIVEN(move(HPSM_PUSH, OPTIONS));
    EXPECT(close_state(PAUSED, NULL), HPSM_OK, "exit paused");
    GIVEN(update(4));
    MOVE(HPSM_POP, 0, "exit options, resume game, resume playing");
    SECONDS(newest(PLAYING).time, 1);
    SECONDS(newest(GAME).time, 3);
}
END_TEST

START_TEST(the_bottom_of_a_stack_cannot_be_closed) {
    states("a b");
    start();
    GIVEN(move(HPSM_PUSH, B));
    EXPECT(close_state(A, NULL), HPSM_E_NOTHING_TO_POP, "");
}
END_TEST

START_TEST(a_token_that_was_never_given_out_is_refused) {
    states("a b");
    start();
    GIVEN(move(HPSM_PUSH, B));
    ck_assert_int_lt(hpsm_machine_close(rig.machine, 0, NULL), 0);
    for (int bit = 0; bit < 64; bit++) {
        hpsm_token forged = newest(B).token ^ (UINT64_C(1) << bit);
        if (forged == newest(A).token || forged == 0)
            continue;
        EXPECT(hpsm_machine_close(rig.machine, forged, NULL), HPSM_E_STALE, "");
        EXPECT(POST(GO, .token = forged), HPSM_E_STALE, "");
    }
    STACKS("~a b");
}
END_TEST

static hpsm_token first_page;

static void open_four_pages(void) {
    start();
    GIVEN(move(HPSM_PUSH, DETAIL));
    first_page = newest(DETAIL).token;
    for (int more = 0; more < 3; more++)
        GIVEN(move(HPSM_PUSH, DETAIL));
}

START_TEST(one_move_goes_back_to_the_page_that_a_token_names) {
    states("a detail");
    state(DETAIL)->repeats = true;
    open_four_pages();
    observe();
    EXPECT(hpsm_machine_pop_to_token(rig.machine, first_page, INT(7)), HPSM_OK,
           "exit detail, exit detail, exit detail, resume detail=7, pop-to detail>detail=7");
    STACKS("~a detail");
    ck_assert(newest(DETAIL).token == first_page);
}
END_TEST

START_TEST(a_pop_to_a_token_that_is_active_or_stale_is_refused) {
    states("a detail");
    state(DETAIL)->repeats = true;
    open_four_pages();
    hpsm_token top = newest(DETAIL).token;
    EXPECT(hpsm_machine_pop_to_token(rig.machine, top, NULL), HPSM_E_NOT_SUSPENDED, "");
    MENTIONS(refusal(), "pop to detail", "not suspended");
    GIVEN(move(HPSM_POP, 0));
    EXPECT(hpsm_machine_pop_to_token(rig.machine, top, NULL), HPSM_E_STALE, "");
    MENTIONS(refusal(), "pop to a token", "stale");
    EXPECT(hpsm_machine_pop_to_token(rig.machine, 0, NULL), HPSM_E_STALE, "");
    RETURNS(hpsm_machine_pop_to_token(NULL, top, NULL), HPSM_E_ARGUMENT);
    RETURNS(hpsm_pop_to_token(NULL, top, NULL), HPSM_E_ARGUMENT);
}
END_TEST

static void go_to_the_first_page_twice(hpsm_call *call) {
    RETURNS(hpsm_pop_to_token(call, first_page, NULL), HPSM_QUEUED);
    RETURNS(hpsm_pop_to_token(call, first_page, NULL), HPSM_QUEUED);
}

START_TEST(a_hook_that_asks_twice_for_a_token_s_page_gets_there_once) {
    states("a detail(b1 b2)");
    state(DETAIL)->repeats = true;
    WHEN("enter b2", .run = go_to_the_first_page_twice);
    start();
    GIVEN(move(HPSM_PUSH, DETAIL));
    first_page = newest(B1).token;
    GIVEN(move(HPSM_PUSH, DETAIL));
    MOVE(HPSM_PUSH, B2,
         "pause b1, enter b2, exit b2, exit b1, exit detail, resume detail, resume b1, "
         "drop pop-to b1 (not-suspended)");
}
END_TEST

Suite *tokens_suite(void) {
    return SUITE(
        "tokens", an_event_with_a_live_token_is_offered_as_usual, a_token_never_comes_back_to_life,
        an_event_waits_while_its_token_s_activation_is_suspended,
        a_waiting_event_is_reported_when_its_activation_exits,
        a_token_is_stale_for_a_machine_with_another_seed,
        a_queued_event_s_token_is_checked_at_its_turn, closing_the_top_is_a_pop,
        closing_a_covered_state_resumes_nothing_and_reports_its_result,
        closing_the_top_of_a_suspended_stack_resumes_nothing,
        the_bottom_of_a_stack_cannot_be_closed, a_token_that_was_never_given_out_is_refused,
        one_move_goes_back_to_the_page_that_a_token_names,
        a_pop_to_a_token_that_is_active_or_stale_is_refused,
        a_hook_that_asks_twice_for_a_token_s_page_gets_there_once);
}
