#include "fixture.h"

#include <math.h>

static hpsm_window first_window(hpsm_window_desc desc) {
    make_manager((hpsm_windows_desc){0});
    return open_window(desc);
}

START_TEST(an_observer_hears_a_window_pass_through_its_named_states) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = hpsm_windows_add(manager, NULL, NULL);
    hpsm_observer observer = {.on_state_changed = note_move};
    OK(hpsm_machine_subscribe(hpsm_window_machine(window), &observer));
    OK(hpsm_window_open(window, NULL));
    OK(hpsm_window_hide(window));
    OK(hpsm_window_close(window, NULL));
    EXPECT_NOTES("closed -> loading, loading -> shown, shown -> hidden, hidden -> closed");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_can_get_shown_from_every_state) {
    hpsm_window plain = first_window((hpsm_window_desc){0}), full = ADD("full", .keep = true);
    expect_no_dead_end(hpsm_window_machine(plain), HPSM_WINDOW_SHOWN);
    expect_no_dead_end(hpsm_window_machine(full), HPSM_WINDOW_SHOWN);
    end_loads_and_destroy();
}
END_TEST

START_TEST(opening_takes_a_payload_and_closing_gives_a_result) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = add_window((hpsm_window_desc){.payload = HPSM_TYPE(int)});
    OK(hpsm_window_open(window, NUMBER(7)));
    EXPECT(HPSM_UNHANDLED, hpsm_window_open(window, NUMBER(8)));
    finish_load("a");
    ck_assert_int_eq(*HPSM_READ(int, STATUS(window).payload), 7);
    OK(hpsm_window_close(window, NUMBER(9)));
    EXPECT(HPSM_UNHANDLED, hpsm_window_close(window, NUMBER(10)));
    EXPECT_NOTES("load w 7, show a, hide a, release a, closed w 9");
    ck_assert_ptr_null(STATUS(window).payload);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_load_that_finishes_at_once_needs_no_update) {
    hpsm_window window = first_window((hpsm_window_desc){.load = load_at_once});
    EXPECT_STATE(window, SHOWN);
    ck_assert_str_eq(STATUS(window).content, "w");
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("show w, hide w, release w, closed w");
}
END_TEST

START_TEST(progress_is_held_between_nothing_and_all) {
    hpsm_window window = first_window((hpsm_window_desc){0});
    const double told[] = {0.29, -1, 7, NAN, 0.5};
    const double read[] = {0.29, 0, 1, 0, 0.5};
    for (size_t i = 0; i < HPSM_COUNT(told); i++) {
        OK(hpsm_load_progress(last_load, told[i]));
        ck_assert_double_eq(STATUS(window).progress, read[i]);
    }
    finish_load("a");
    ck_assert_double_eq(STATUS(window).progress, 1);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_closed_while_loading_never_shows_and_its_late_content_is_released) {
    hpsm_window window = first_window((hpsm_window_desc){0});
    ck_assert(!hpsm_load_cancelled(last_load));
    OK(hpsm_window_close(window, NULL));
    ck_assert(hpsm_load_cancelled(last_load));
    finish_load("late");
    EXPECT_NOTES("load w, closed w, release late");
    EXPECT_STATE(window, CLOSED);
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("");
}
END_TEST

START_TEST(content_that_has_arrived_but_was_not_taken_in_is_released_on_closing) {
    hpsm_window window = first_window((hpsm_window_desc){0});
    OK(hpsm_load_finish(last_load, "a"));
    OK(hpsm_window_close(window, NULL));
    EXPECT_NOTES("load w, release a, closed w");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_opened_again_waits_for_its_second_load) {
    hpsm_window window = first_window((hpsm_window_desc){0});
    hpsm_load first = last_load;
    OK(hpsm_window_close(window, NULL));
    OK(hpsm_window_open(window, NULL));
    OK(hpsm_load_progress(first, 0.9));
    OK(hpsm_load_finish(first, "old"));
    OK(hpsm_windows_update(manager, 0));
    EXPECT_STATE(window, LOADING);
    ck_assert_double_eq(STATUS(window).progress, 0);
    finish_load("new");
    EXPECT_NOTES("load w, closed w, load w, release old, show new");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_failed_window_says_why_blocks_nothing_and_retries_with_its_payload) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = add_window((hpsm_window_desc){.modal = true});
    OK(hpsm_window_open(window, NUMBER(7)));
    EXPECT(HPSM_UNHANDLED, hpsm_window_retry(window));
    ck_assert(hpsm_windows_blocked(manager));
    fail_load("no disk");
    EXPECT_STATE(window, FAILED);
    ck_assert_str_eq(STATUS(window).error, "no disk");
    ck_assert(!STATUS(window).timed_out && !hpsm_windows_blocked(manager));
    OK(hpsm_window_retry(window));
    ck_assert_str_eq(STATUS(window).error, "");
    finish_load("a");
    EXPECT_NOTES("load w 7, load w 7, show a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_load_that_times_out_says_so_blocks_nothing_and_is_released_late) {
    hpsm_window window = first_window((hpsm_window_desc){.modal = true, .timeout = 2.5});
    OK(hpsm_windows_update(manager, 2));
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 0.5);
    OK(hpsm_windows_update(manager, 0.5));
    ck_assert_str_eq(STATUS(window).error, "the load took more than 2.5 s");
    ck_assert(STATUS(window).timed_out && !hpsm_windows_blocked(manager));
    ck_assert_double_infinite(hpsm_windows_next_deadline(manager));
    finish_load("late");
    EXPECT_STATE(window, FAILED);
    OK(hpsm_window_retry(window));
    finish_load("a");
    EXPECT_NOTES("load w, release late, load w, show a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_slow_frame_does_not_time_out_a_load_that_has_finished) {
    hpsm_window window = first_window((hpsm_window_desc){.timeout = 1});
    OK(hpsm_load_finish(last_load, "a"));
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 0);
    OK(hpsm_windows_update(manager, 60));
    EXPECT_STATE(window, SHOWN);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static hpsm_window other;

static void retry_and_open_other(const hpsm_move *move, void *window) {
    if (move->to != HPSM_WINDOW_FAILED)
        return;
    OK(hpsm_load_fail(last_load, NULL));
    EXPECT(HPSM_QUEUED, hpsm_window_retry(*(hpsm_window *)window));
    OK(hpsm_window_open(other, NULL));
}

START_TEST(a_load_that_begins_during_an_update_is_not_charged_its_time) {
    hpsm_window window = first_window((hpsm_window_desc){.timeout = 1});
    other = add_window((hpsm_window_desc){.name = "other", .timeout = 1});
    hpsm_observer observer = {.on_state_changed = retry_and_open_other, .user = &window};
    OK(hpsm_machine_subscribe(hpsm_window_machine(window), &observer));
    OK(hpsm_windows_update(manager, 60));
    EXPECT_NOTES("load w, load other, load w");
    EXPECT_STATE(other, LOADING);
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 1);
    end_loads_and_destroy();
}
END_TEST

START_TEST(a_window_hidden_while_loading_ends_up_hidden) {
    hpsm_window window = first_window((hpsm_window_desc){.modal = true});
    OK(hpsm_window_hide(window));
    ck_assert(!hpsm_windows_blocked(manager) && !STATUS(window).visible);
    finish_load("a");
    EXPECT_STATE(window, HIDDEN);
    EXPECT_NOTES("load w");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(of_many_shows_and_hides_the_last_one_wins) {
    for (unsigned calls = 0; calls < 32; calls++) {
        hpsm_window window = first_window((hpsm_window_desc){0});
        if (calls & 16U)
            finish_load("a");
        for (unsigned bit = 8; bit; bit /= 2)
            OK(calls & bit ? hpsm_window_show(window) : hpsm_window_hide(window));
        if (!(calls & 16U))
            finish_load("a");
        ck_assert_int_eq(STATUS(window).state, calls & 1U ? HPSM_WINDOW_SHOWN : HPSM_WINDOW_HIDDEN);
        OK(hpsm_windows_destroy(manager));
    }
}
END_TEST

START_TEST(a_hidden_window_keeps_its_content_and_a_closed_one_frees_it_once) {
    hpsm_window window = first_window((hpsm_window_desc){0});
    finish_load("a");
    OK(hpsm_window_hide(window));
    OK(hpsm_window_show(window));
    OK(hpsm_window_hide(window));
    OK(hpsm_window_close(window, NULL));
    EXPECT(HPSM_UNHANDLED, hpsm_window_show(window));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("load w, show a, hide a, show a, hide a, release a, closed w");
}
END_TEST

START_TEST(a_handle_does_nothing_to_the_window_that_took_its_slot) {
    make_manager((hpsm_windows_desc){.capacity = 1});
    hpsm_window old = open_window((hpsm_window_desc){.name = "old", .transient = true});
    OK(hpsm_window_close(old, NULL));
    hpsm_window new = open_window((hpsm_window_desc){.name = "new", .load = load_at_once});
    expect_stale(old);
    finish_load("late");
    EXPECT_STATE(new, SHOWN);
    EXPECT_NOTES("load old, closed old, show new, release late");
    OK(hpsm_window_remove(new));
    expect_stale(new);
    EXPECT_NOTES("hide new, release new, closed new");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static void load_and_close(hpsm_load load, const hpsm_payload *payload, void *user) {
    load_at_once(load, payload, user);
    EXPECT(HPSM_QUEUED, hpsm_window_close(load.window, NUMBER(1)));
}

START_TEST(a_window_that_closes_itself_while_loading_never_shows) {
    first_window((hpsm_window_desc){.load = load_and_close});
    EXPECT_NOTES("release w, closed w 1");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_lifecycle_suite(void) {
    return SUITE(
        "window lifecycle", an_observer_hears_a_window_pass_through_its_named_states,
        a_window_can_get_shown_from_every_state, opening_takes_a_payload_and_closing_gives_a_result,
        a_load_that_finishes_at_once_needs_no_update, progress_is_held_between_nothing_and_all,
        a_window_closed_while_loading_never_shows_and_its_late_content_is_released,
        content_that_has_arrived_but_was_not_taken_in_is_released_on_closing,
        a_window_opened_again_waits_for_its_second_load,
        a_failed_window_says_why_blocks_nothing_and_retries_with_its_payload,
        a_load_that_times_out_says_so_blocks_nothing_and_is_released_late,
        a_slow_frame_does_not_time_out_a_load_that_has_finished,
        a_load_that_begins_during_an_update_is_not_charged_its_time,
        a_window_hidden_while_loading_ends_up_hidden, of_many_shows_and_hides_the_last_one_wins,
        a_hidden_window_keeps_its_content_and_a_closed_one_frees_it_once,
        a_handle_does_nothing_to_the_window_that_took_its_slot,
        a_window_that_closes_itself_while_loading_never_shows);
}
