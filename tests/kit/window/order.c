#include "fixture.h"

#define OPEN(...) open_window((hpsm_window_desc){.load = load_at_once, .name = __VA_ARGS__})

/* The visible windows from the bottom, with the blocked ones in brackets and a star for focus. */
static const char *order(void) {
    notes();
    hpsm_window window;
    for (size_t i = 0; hpsm_windows_visible(manager, i, &window); i++) {
        hpsm_window_status status = STATUS(window);
        note(status.blocked ? "(%s%s)" : "%s%s", status.name, status.focused ? "*" : "");
    }
    return notes();
}

START_TEST(the_window_last_opened_shown_or_raised_is_on_top_and_has_the_focus) {
    make_manager((hpsm_windows_desc){0});
    ck_assert_uint_eq(hpsm_windows_focus(manager).id, 0);
    hpsm_window a = OPEN("a"), b = OPEN("b"), c = OPEN("c");
    ck_assert_str_eq(order(), "a, b, c*");
    OK(hpsm_window_raise(a));
    OK(hpsm_window_show(b));
    ck_assert_str_eq(order(), "b, c, a*");
    OK(hpsm_window_hide(b));
    EXPECT(HPSM_UNHANDLED, hpsm_window_raise(b));
    OK(hpsm_window_close(a, NULL));
    ck_assert_uint_eq(hpsm_windows_focus(manager).id, c.id);
    OK(hpsm_window_show(b));
    ck_assert_str_eq(order(), "c, b*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_load_that_finishes_does_not_steal_the_focus) {
    make_manager((hpsm_windows_desc){0});
    open_window((hpsm_window_desc){.name = "slow"});
    OPEN("quick");
    finish_load("a");
    ck_assert_str_eq(order(), "slow, quick*");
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
    ck_assert_str_eq(order(), "(a), (b), (m), n*");
    OK(hpsm_windows_back(manager));
    ck_assert(hpsm_windows_blocked(manager));
    OK(hpsm_window_hide(m));
    ck_assert_str_eq(order(), "a, b*");
    ck_assert(!hpsm_windows_blocked(manager));
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_failed_modal_window_lets_others_over_it_until_it_is_retried) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a"), m = open_window((hpsm_window_desc){.name = "m", .modal = true});
    fail_load(NULL);
    ck_assert_str_eq(order(), "a, m*");
    OK(hpsm_window_raise(a));
    ck_assert_str_eq(order(), "m, a*");
    OK(hpsm_window_retry(m));
    ck_assert_str_eq(order(), "(a), m*");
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
    ck_assert_str_eq(order(), "(a), saving*");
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

Suite *window_order_suite(void) {
    return SUITE("window order", the_window_last_opened_shown_or_raised_is_on_top_and_has_the_focus,
                 a_load_that_finishes_does_not_steal_the_focus,
                 only_another_modal_window_gets_over_a_modal_one,
                 a_failed_modal_window_lets_others_over_it_until_it_is_retried,
                 back_closes_the_top_window_passing_over_hidden_and_pinned_ones,
                 back_does_not_reach_past_a_pinned_modal_window,
                 closing_all_goes_from_the_top_and_closes_each_window_once);
}
