#include "fixture.h"

START_TEST(the_window_last_opened_shown_or_raised_is_on_top_and_has_the_focus) {
    make_manager((hpsm_windows_desc){0});
    ck_assert_uint_eq(hpsm_windows_focus(manager).id, 0);
    hpsm_window a = OPEN("a"), b = OPEN("b"), c = OPEN("c");
    EXPECT_ORDER("a, b, c*");
    OK(hpsm_window_raise(a));
    OK(hpsm_window_show(b));
    EXPECT_ORDER("b, c, a*");
    OK(hpsm_window_hide(b));
    EXPECT(HPSM_UNHANDLED, hpsm_window_raise(b));
    OK(hpsm_window_close(a, NULL));
    ck_assert_uint_eq(hpsm_windows_focus(manager).id, c.id);
    OK(hpsm_window_show(b));
    EXPECT_ORDER("c, b*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_load_that_finishes_does_not_steal_the_focus) {
    make_manager((hpsm_windows_desc){0});
    open_window((hpsm_window_desc){.name = "slow"});
    OPEN("quick");
    finish_load("a");
    EXPECT_ORDER("slow, quick*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(only_another_modal_window_gets_over_a_modal_one) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a"), m = OPEN("m", .modal = true);
    OPEN("b");
    OPEN("n", .modal = true);
    EXPECT(HPSM_GUARDED, hpsm_window_raise(a));
    EXPECT(HPSM_GUARDED, hpsm_window_raise(m));
    EXPECT_ORDER("(a), (b), (m), n*");
    OK(hpsm_windows_back(manager));
    ck_assert(hpsm_windows_blocked(manager));
    OK(hpsm_window_hide(m));
    EXPECT_ORDER("a, b*");
    ck_assert(!hpsm_windows_blocked(manager));
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_failed_modal_window_lets_others_over_it_until_it_is_retried) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a"), m = open_window((hpsm_window_desc){.name = "m", .modal = true});
    fail_load(NULL);
    EXPECT_ORDER("a, m*");
    OK(hpsm_window_raise(a));
    EXPECT_ORDER("m, a*");
    OK(hpsm_window_retry(m));
    EXPECT_ORDER("(a), m*");
    end_loads_and_destroy();
}
END_TEST

START_TEST(back_closes_the_top_window_passing_over_hidden_and_pinned_ones) {
    make_manager((hpsm_windows_desc){0});
    OPEN("a");
    open_window((hpsm_window_desc){.name = "slow"});
    OPEN("hud", .pinned = true);
    OK(hpsm_window_hide(OPEN("hidden")));
    notes();
    OK(hpsm_windows_back(manager));
    OK(hpsm_windows_back(manager));
    EXPECT(HPSM_UNHANDLED, hpsm_windows_back(manager));
    EXPECT_NOTES("closed slow, hide a, release a, closed a");
    end_loads_and_destroy();
}
END_TEST

START_TEST(back_does_not_reach_past_a_pinned_modal_window) {
    make_manager((hpsm_windows_desc){0});
    OPEN("a");
    OPEN("saving", .pinned = true, .modal = true);
    EXPECT(HPSM_GUARDED, hpsm_windows_back(manager));
    EXPECT_ORDER("(a), saving*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static void open_again(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)result, (void)user;
    EXPECT(HPSM_QUEUED, hpsm_window_open(window, NULL));
}

START_TEST(closing_all_goes_from_the_top_and_closes_each_window_once) {
    make_manager((hpsm_windows_desc){0});
    OK(hpsm_window_hide(OPEN("h")));
    OPEN("a", .pinned = true);
    OPEN("stubborn", .on_close = open_again);
    notes();
    OK(hpsm_windows_close_all(manager));
    EXPECT_NOTES("hide stubborn, release stubborn, show stubborn, hide a, release a, closed a, "
                 "release h, closed h");
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("hide stubborn, release stubborn");
}
END_TEST

START_TEST(a_toast_is_over_a_modal_window_unblocked_without_the_focus_and_back_passes_it) {
    make_manager((hpsm_windows_desc){0});
    OPEN("dialog", .modal = true);
    hpsm_window toast = OPEN("toast", .layer = 1, .passive = true);
    OPEN("second", .modal = true);
    EXPECT_ORDER("(dialog), second*, toast");
    ck_assert(STATUS(toast).interactive);
    OK(hpsm_windows_back(manager));
    OK(hpsm_windows_back(manager));
    EXPECT(HPSM_UNHANDLED, hpsm_windows_back(manager));
    EXPECT_ORDER("toast");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_raised_window_stays_under_the_higher_layers) {
    make_manager((hpsm_windows_desc){0});
    OPEN("dialog");
    hpsm_window hud = OPEN("hud", .layer = -1);
    OPEN("map", .layer = -1);
    OK(hpsm_window_raise(hud));
    EXPECT_ORDER("map, hud, dialog*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_passive_modal_window_leaves_the_keys_and_back_to_nobody) {
    make_manager((hpsm_windows_desc){0});
    OPEN("a");
    OPEN("busy", .passive = true, .modal = true);
    EXPECT(HPSM_GUARDED, hpsm_windows_back(manager));
    EXPECT_ORDER("(a), busy");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_order_suite(void) {
    return SUITE("window order", the_window_last_opened_shown_or_raised_is_on_top_and_has_the_focus,
                 a_load_that_finishes_does_not_steal_the_focus,
                 only_another_modal_window_gets_over_a_modal_one,
                 a_failed_modal_window_lets_others_over_it_until_it_is_retried,
                 back_closes_the_top_window_passing_over_hidden_and_pinned_ones,
                 back_does_not_reach_past_a_pinned_modal_window,
                 closing_all_goes_from_the_top_and_closes_each_window_once,
                 a_toast_is_over_a_modal_window_unblocked_without_the_focus_and_back_passes_it,
                 a_raised_window_stays_under_the_higher_layers,
                 a_passive_modal_window_leaves_the_keys_and_back_to_nobody);
}
