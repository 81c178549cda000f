/* Who is asked before a window closes, and who is told the result. */
#include "fixture.h"

static hpsm_window form, confirm;

static void note_answer(hpsm_window window, const hpsm_payload *result, void *asker) {
    (void)window;
    const int *number = HPSM_READ(int, result);
    if (number)
        note("%s got %d", (char *)asker, *number);
    else
        note("%s got nothing", (char *)asker);
}

static void discard_if_told(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)window, (void)user;
    if (result)
        OK(hpsm_window_force_close(form, NULL));
}

static bool ask_about_changes(hpsm_window window, void *user) {
    (void)window, (void)user;
    OK(hpsm_window_ask(confirm, NULL, discard_if_told, NULL));
    return false;
}

START_TEST(back_on_unsaved_changes_asks_and_goes_no_further_and_discarding_closes) {
    make_manager((hpsm_windows_desc){0});
    OPEN("list");
    form = OPEN("form", .may_close = ask_about_changes);
    confirm = ADD("confirm", .modal = true, .parent = form, .close_time = 1);
    EXPECT(HPSM_GUARDED, hpsm_windows_back(manager));
    EXPECT_ORDER("(list), (form), confirm*");
    OK(hpsm_windows_back(manager));
    run_frame(1);
    EXPECT_ORDER("list, form*");
    EXPECT(HPSM_GUARDED, hpsm_window_close(form, NULL));
    OK(hpsm_window_close(confirm, NUMBER(1)));
    EXPECT_ORDER("list*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static bool agree(hpsm_window window, void *user) {
    (void)user;
    note("asked");
    EXPECT(HPSM_GUARDED, hpsm_window_close(window, NULL));
    return true;
}

START_TEST(may_close_is_asked_once_and_only_of_a_window_that_could_close) {
    make_manager((hpsm_windows_desc){0});
    form = OPEN("w", .may_close = agree, .close_time = 1);
    OK(hpsm_window_close(form, NULL));
    EXPECT(HPSM_UNHANDLED, hpsm_window_close(form, NULL));
    run_frame(1);
    EXPECT(HPSM_UNHANDLED, hpsm_window_close(form, NULL));
    EXPECT_NOTES("show w, asked, hide w, release w, closed w");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(closing_all_and_removing_do_not_ask) {
    make_manager((hpsm_windows_desc){0});
    form = OPEN("form", .may_close = refuse);
    OK(hpsm_window_remove(OPEN("other", .may_close = refuse)));
    OK(hpsm_windows_close_all(manager));
    EXPECT_NOTES("show form, show other, hide other, release other, closed other, hide form, "
                 "release form, closed form");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(each_opener_gets_its_own_answer_without_waiting_for_the_close_time) {
    make_manager((hpsm_windows_desc){0});
    confirm = ADD("w", .close_time = 1);
    OK(hpsm_window_ask(confirm, NULL, note_answer, "quit"));
    EXPECT(HPSM_UNHANDLED, hpsm_window_ask(confirm, NULL, note_answer, "refused"));
    OK(hpsm_window_close(confirm, NUMBER(1)));
    EXPECT_NOTES("show w, quit got 1");
    OK(hpsm_window_ask(confirm, NULL, note_answer, "delete"));
    OK(hpsm_window_close(confirm, NUMBER(2)));
    run_frame(1);
    EXPECT_NOTES("closed w 1, delete got 2, hide w, release w, closed w 2");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(an_opener_gets_no_result_if_the_window_is_taken_over_or_destroyed) {
    make_manager((hpsm_windows_desc){0});
    confirm = ADD("w", .reopens = true);
    OK(hpsm_window_ask(confirm, NULL, note_answer, "first"));
    OK(hpsm_window_ask(confirm, NULL, note_answer, "second"));
    EXPECT_NOTES("show w, first got nothing");
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("hide w, release w, second got nothing, closed w");
}
END_TEST

static void ask_three_more(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)result, (void)user;
    EXPECT(HPSM_QUEUED, hpsm_window_ask(window, NULL, note_answer, "second"));
    EXPECT(HPSM_QUEUED, hpsm_window_ask(window, NULL, note_answer, "third"));
    EXPECT(HPSM_QUEUED, hpsm_window_close(window, NUMBER(2)));
    EXPECT(HPSM_QUEUED, hpsm_window_ask(window, NULL, note_answer, "fourth"));
}

START_TEST(queued_openers_are_told_apart_and_one_that_comes_to_nothing_is_told_so) {
    make_manager((hpsm_windows_desc){0});
    confirm = hpsm_windows_add(manager, NULL, NULL);
    OK(hpsm_window_ask(confirm, NULL, ask_three_more, NULL));
    OK(hpsm_window_close(confirm, NULL));
    OK(hpsm_window_close(confirm, NUMBER(4)));
    EXPECT_NOTES("second got 2, third got nothing, fourth got 4");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static void count_answer(hpsm_window window, const hpsm_payload *result, void *count) {
    (void)window, (void)result;
    ++*(int *)count;
}

static void ask_too_often(hpsm_window window, const hpsm_payload *result, void *count) {
    (void)result;
    for (int i = 0; i < 8; i++)
        EXPECT(HPSM_QUEUED, hpsm_window_ask(window, NULL, count_answer, count));
    EXPECT(HPSM_E_QUEUE_FULL, hpsm_window_ask(window, NULL, count_answer, count));
}

START_TEST(eight_openers_can_be_queued_and_a_ninth_is_refused) {
    make_manager((hpsm_windows_desc){0});
    int answers = 0;
    confirm = ADD("w");
    OK(hpsm_window_ask(confirm, NULL, ask_too_often, &answers));
    OK(hpsm_window_close(confirm, NULL));
    OK(hpsm_windows_destroy(manager));
    ck_assert_int_eq(answers, 8);
}
END_TEST

static void try_to_open(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)result, (void)user;
    EXPECT(HPSM_E_STALE, hpsm_window_open(window, NULL));
    EXPECT(HPSM_E_STALE, hpsm_window_preload(window, NULL));
    note("refused");
}

static void close_and_try_to_open(hpsm_window window, void *content, void *user) {
    (void)content;
    EXPECT(HPSM_QUEUED, hpsm_window_close(window, NULL));
    try_to_open(window, NULL, user);
}

START_TEST(a_window_that_is_about_to_be_removed_refuses_to_open) {
    make_manager((hpsm_windows_desc){0});
    OK(hpsm_window_close(OPEN("a", .transient = true, .on_close = try_to_open), NULL));
    EXPECT_NOTES("show a, hide a, release a, refused");
    OK(hpsm_window_remove(OPEN("b", .on_close = try_to_open)));
    EXPECT_NOTES("show b, hide b, release b, refused");
    OPEN("c", .transient = true, .show = close_and_try_to_open);
    EXPECT_NOTES("refused, hide c, release c, closed c");
    hpsm_window toast = OPEN("d", .transient = true, .close_time = 1);
    OK(hpsm_window_close(toast, NULL));
    EXPECT(HPSM_E_STALE, hpsm_window_open(toast, NULL));
    run_frame(1);
    expect_stale(toast);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static bool restless;

static void close_if_restless(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload, (void)user;
    OK(hpsm_load_finish(load, NULL));
    if (restless)
        hpsm_window_close(load.window, NULL);
}

static void open_if_restless(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)result, (void)user;
    if (restless)
        hpsm_window_open(window, NULL);
}

START_TEST(openers_get_their_own_answers_during_and_after_a_run_to_the_step_limit) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window_desc desc = {.load = close_if_restless, .on_close = open_if_restless};
    confirm = hpsm_windows_add(manager, &desc, NULL);
    restless = true;
    EXPECT(HPSM_E_STEP_LIMIT, hpsm_window_ask(confirm, NULL, note_answer, "first"));
    restless = false;
    OK(hpsm_windows_close_all(manager));
    OK(hpsm_window_ask(confirm, NULL, note_answer, "second"));
    OK(hpsm_window_close(confirm, NUMBER(2)));
    EXPECT_NOTES("first got nothing, second got 2");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_closing_suite(void) {
    return SUITE("window closing",
                 back_on_unsaved_changes_asks_and_goes_no_further_and_discarding_closes,
                 may_close_is_asked_once_and_only_of_a_window_that_could_close,
                 closing_all_and_removing_do_not_ask,
                 each_opener_gets_its_own_answer_without_waiting_for_the_close_time,
                 an_opener_gets_no_result_if_the_window_is_taken_over_or_destroyed,
                 queued_openers_are_told_apart_and_one_that_comes_to_nothing_is_told_so,
                 eight_openers_can_be_queued_and_a_ninth_is_refused,
                 a_window_that_is_about_to_be_removed_refuses_to_open,
                 openers_get_their_own_answers_during_and_after_a_run_to_the_step_limit);
}
