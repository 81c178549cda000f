/* Windows that take time to come into view and to go. */
#include "fixture.h"

#define EXPECT_OPENNESS(window, value) ck_assert_double_eq_tol(STATUS(window).openness, value, 1e-9)

static hpsm_window shown_window(hpsm_window_desc desc) {
    make_manager((hpsm_windows_desc){0});
    desc.open_time = 1;
    desc.close_time = 2;
    hpsm_window window = open_window(desc);
    finish_load("a");
    run_frame(1);
    EXPECT_NOTES("load w, show a");
    return window;
}

START_TEST(a_window_comes_into_view_over_its_open_time_and_takes_input_meanwhile) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = OPEN("w", .open_time = 0.3);
    EXPECT_NOTES("show w");
    for (int frame = 0; frame < 18; frame++) {
        EXPECT_STATE(window, OPENING);
        EXPECT_OPENNESS(window, frame / 18.0);
        ck_assert(STATUS(window).interactive && STATUS(window).focused);
        ck_assert_double_eq(hpsm_windows_next_deadline(manager), 0);
        run_frame(1 / 60.0);
    }
    EXPECT_STATE(window, SHOWN);
    ck_assert_double_eq(STATUS(window).openness, 1);
    ck_assert_double_infinite(hpsm_windows_next_deadline(manager));
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_with_no_times_is_wholly_in_view_or_not_at_all) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = open_window((hpsm_window_desc){0});
    EXPECT_OPENNESS(window, 1);
    OK(hpsm_window_hide(window));
    EXPECT_OPENNESS(window, 0);
    end_loads_and_destroy();
}
END_TEST

START_TEST(a_window_comes_into_view_while_it_loads_and_does_not_jump_when_that_ends) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = open_window((hpsm_window_desc){.open_time = 1});
    run_frame(0.25);
    EXPECT_OPENNESS(window, 0.25);
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 0);
    OK(hpsm_load_finish(last_load, "a"));
    run_frame(0.25);
    EXPECT_STATE(window, OPENING);
    EXPECT_OPENNESS(window, 0.5);
    run_frame(0.5);
    EXPECT_STATE(window, SHOWN);

    window = open_window((hpsm_window_desc){.open_time = 1});
    run_frame(5);
    finish_load("b");
    EXPECT_STATE(window, SHOWN);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_closing_window_is_drawn_with_its_content_but_takes_no_input) {
    hpsm_window window = shown_window((hpsm_window_desc){.modal = true});
    OK(hpsm_window_close(window, NUMBER(4)));
    run_frame(0.5);
    EXPECT_STATE(window, CLOSING);
    EXPECT_OPENNESS(window, 0.75);
    ck_assert_str_eq(STATUS(window).content, "a");
    ck_assert(STATUS(window).visible && !STATUS(window).interactive && !STATUS(window).focused);
    ck_assert(!hpsm_windows_blocked(manager));
    EXPECT(HPSM_UNHANDLED, hpsm_windows_back(manager));
    EXPECT(HPSM_UNHANDLED, hpsm_window_close(window, NUMBER(5)));
    EXPECT(HPSM_UNHANDLED, hpsm_window_show(window));
    EXPECT(HPSM_UNHANDLED, hpsm_window_hide(window));
    EXPECT(HPSM_UNHANDLED, hpsm_window_raise(window));
    EXPECT_NOTES("");
    run_frame(1.5);
    EXPECT_NOTES("hide a, release a, closed w 4");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_closing_window_that_is_opened_turns_round_without_loading_again) {
    hpsm_window window = shown_window((hpsm_window_desc){0});
    OK(hpsm_window_close(window, NUMBER(4)));
    run_frame(1);
    OK(hpsm_window_open(window, NULL));
    EXPECT_STATE(window, OPENING);
    EXPECT_OPENNESS(window, 0.5);
    run_frame(0.25);
    EXPECT_OPENNESS(window, 0.75);
    run_frame(0.25);
    EXPECT_STATE(window, SHOWN);
    EXPECT_NOTES("closed w 4");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_closing_window_that_is_opened_for_another_payload_loads_that) {
    hpsm_window window = shown_window((hpsm_window_desc){0});
    OK(hpsm_window_close(window, NULL));
    run_frame(1);
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("hide a, release a, closed w, load w 2");
    EXPECT_OPENNESS(window, 0.5);
    end_loads_and_destroy();
}
END_TEST

START_TEST(hiding_and_showing_take_the_same_times_and_turn_round_too) {
    hpsm_window window = shown_window((hpsm_window_desc){0});
    OK(hpsm_window_hide(window));
    run_frame(1);
    EXPECT_STATE(window, HIDING);
    OK(hpsm_window_show(window));
    run_frame(0.25);
    OK(hpsm_window_hide(window));
    OK(hpsm_window_hide(window));
    EXPECT_OPENNESS(window, 0.75);
    run_frame(1.25);
    EXPECT_NOTES("");
    run_frame(0.25);
    EXPECT_STATE(window, HIDDEN);
    OK(hpsm_window_show(window));
    EXPECT_STATE(window, OPENING);
    EXPECT_NOTES("hide a, show a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_hiding_window_that_is_closed_goes_on_from_where_it_is) {
    hpsm_window window = shown_window((hpsm_window_desc){0});
    OK(hpsm_window_hide(window));
    run_frame(1.5);
    OK(hpsm_window_close(window, NULL));
    EXPECT_STATE(window, CLOSING);
    run_frame(0.5);
    EXPECT_NOTES("hide a, release a, closed w");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_that_has_not_come_into_view_closes_at_once) {
    hpsm_window window = shown_window((hpsm_window_desc){0});
    OK(hpsm_window_hide(window));
    run_frame(2);
    OK(hpsm_window_close(window, NUMBER(1)));
    OK(hpsm_window_open(window, NULL));
    fail_load(NULL);
    OK(hpsm_window_close(window, NUMBER(2)));
    OK(hpsm_window_open(window, NULL));
    OK(hpsm_window_close(window, NUMBER(3)));
    EXPECT_NOTES("hide a, release a, closed w 1, load w, closed w 2, load w, closed w 3");
    end_loads_and_destroy();
}
END_TEST

/* It is wholly in view, and has no content yet. */
static hpsm_window loading_window(double timeout) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window =
        open_window((hpsm_window_desc){.timeout = timeout, .open_time = 1, .close_time = 2});
    run_frame(1);
    EXPECT_NOTES("load w");
    return window;
}

START_TEST(a_loading_window_closes_over_its_close_time_and_never_shows) {
    hpsm_window window = loading_window(0);
    OK(hpsm_load_progress(last_load, 0.25));
    OK(hpsm_window_close(window, NUMBER(4)));
    run_frame(1);
    EXPECT_STATE(window, CLOSING);
    EXPECT_OPENNESS(window, 0.5);
    ck_assert_double_eq(STATUS(window).progress, 0.25);
    finish_load("a");
    ck_assert(STATUS(window).leaving && !STATUS(window).loaded && !STATUS(window).interactive);
    ck_assert(!hpsm_machine_is_in(hpsm_window_machine(window), HPSM_WINDOW_READY));
    EXPECT_NOTES("");
    run_frame(1);
    EXPECT_NOTES("release a, closed w 4");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_failed_window_keeps_its_error_until_it_has_closed) {
    hpsm_window window = loading_window(0);
    fail_load("no disk");
    OK(hpsm_window_close(window, NULL));
    run_frame(1);
    EXPECT_OPENNESS(window, 0.5);
    ck_assert_str_eq(STATUS(window).error, "no disk");
    run_frame(1);
    EXPECT_NOTES("closed w");
    ck_assert_str_eq(STATUS(window).error, "");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_that_closes_without_content_turns_round_and_loads_only_if_it_must) {
    hpsm_window window = loading_window(0);
    OK(hpsm_window_close(window, NULL));
    run_frame(1);
    OK(hpsm_window_open(window, NULL));
    EXPECT_NOTES("closed w");
    EXPECT_STATE(window, LOADING);
    EXPECT_OPENNESS(window, 0.5);

    hpsm_load first = last_load;
    OK(hpsm_window_close(window, NULL));
    ck_assert(!hpsm_load_cancelled(first));
    OK(hpsm_window_open(window, NUMBER(2)));
    ck_assert(hpsm_load_cancelled(first));
    EXPECT_NOTES("closed w, load w 2");

    fail_load("no disk");
    OK(hpsm_window_close(window, NULL));
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("closed w, load w 2");
    ck_assert_str_eq(STATUS(window).error, "");
    end_loads_and_destroy();
}
END_TEST

START_TEST(a_loading_window_hides_over_its_close_time_and_ends_up_hidden) {
    hpsm_window window = loading_window(0);
    OK(hpsm_window_hide(window));
    run_frame(1);
    OK(hpsm_window_show(window));
    EXPECT_STATE(window, LOADING);
    EXPECT_OPENNESS(window, 0.5);
    OK(hpsm_window_hide(window));
    finish_load("a");
    EXPECT_STATE(window, HIDING);
    run_frame(1);
    EXPECT_STATE(window, HIDDEN);
    ck_assert_str_eq(STATUS(window).content, "a");
    EXPECT_NOTES("");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_failed_window_is_still_failed_after_hiding_or_turning_round) {
    hpsm_window window = loading_window(1);
    OK(hpsm_window_hide(window));
    run_frame(1);
    EXPECT_STATE(window, HIDING);
    OK(hpsm_window_show(window));
    EXPECT_STATE(window, FAILED);
    EXPECT_OPENNESS(window, 0.5);
    OK(hpsm_window_hide(window));
    run_frame(1);
    EXPECT_STATE(window, FAILED);
    ck_assert(STATUS(window).timed_out && !STATUS(window).visible);
    EXPECT_NOTES("");
    end_loads_and_destroy();
}
END_TEST

START_TEST(hiding_does_not_renew_the_timeout_of_a_load) {
    hpsm_window window = loading_window(5);
    OK(hpsm_window_hide(window));
    run_frame(2);
    EXPECT_STATE(window, LOADING);
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 4);
    OK(hpsm_window_show(window));
    run_frame(1);
    OK(hpsm_window_hide(window));
    run_frame(2);
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 3);
    run_frame(3);
    OK(hpsm_window_retry(window));
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 5);
    end_loads_and_destroy();
}
END_TEST

START_TEST(closing_all_and_removing_take_no_time_and_lose_no_result) {
    hpsm_window window = shown_window((hpsm_window_desc){0});
    OK(hpsm_window_close(window, NUMBER(4)));
    OK(hpsm_windows_close_all(manager));
    EXPECT_NOTES("hide a, release a, closed w 4");
    OK(hpsm_window_remove(OPEN("x", .close_time = 1)));
    EXPECT_NOTES("show x, hide x, release x, closed x");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static hpsm_window closing, hiding, opening;

static void move_the_others(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)window, (void)result, (void)user;
    OK(hpsm_window_close(closing, NULL));
    OK(hpsm_window_hide(hiding));
    OK(hpsm_window_open(opening, NULL));
}

START_TEST(a_way_that_begins_during_an_update_is_not_charged_its_time) {
    hpsm_window window = shown_window((hpsm_window_desc){.on_close = move_the_others});
    closing = OPEN("closing", .close_time = 1);
    hiding = OPEN("hiding", .close_time = 1);
    opening = ADD("opening", .open_time = 1, .keep = true);
    OK(hpsm_window_preload(opening, NULL));
    OK(hpsm_window_close(window, NULL));
    run_frame(60);
    EXPECT_STATE(hiding, HIDING);
    EXPECT_STATE(opening, OPENING);
    EXPECT_STATE(closing, CLOSING);
    EXPECT_OPENNESS(closing, 1);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_animation_suite(void) {
    return SUITE("window animation",
                 a_window_comes_into_view_over_its_open_time_and_takes_input_meanwhile,
                 a_window_with_no_times_is_wholly_in_view_or_not_at_all,
                 a_window_comes_into_view_while_it_loads_and_does_not_jump_when_that_ends,
                 a_closing_window_is_drawn_with_its_content_but_takes_no_input,
                 a_closing_window_that_is_opened_turns_round_without_loading_again,
                 a_closing_window_that_is_opened_for_another_payload_loads_that,
                 hiding_and_showing_take_the_same_times_and_turn_round_too,
                 a_hiding_window_that_is_closed_goes_on_from_where_it_is,
                 a_window_that_has_not_come_into_view_closes_at_once,
                 a_loading_window_closes_over_its_close_time_and_never_shows,
                 a_failed_window_keeps_its_error_until_it_has_closed,
                 a_window_that_closes_without_content_turns_round_and_loads_only_if_it_must,
                 a_loading_window_hides_over_its_close_time_and_ends_up_hidden,
                 a_failed_window_is_still_failed_after_hiding_or_turning_round,
                 hiding_does_not_renew_the_timeout_of_a_load,
                 closing_all_and_removing_take_no_time_and_lose_no_result,
                 a_way_that_begins_during_an_update_is_not_charged_its_time);
}
