/* Content that outlives an opening: a new payload, loading ahead, and keeping. */
#include "fixture.h"

static void note_reopen(hpsm_window window, void *content, const hpsm_payload *payload,
                        void *user) {
    (void)window, (void)user;
    note("adapt %s %d", (char *)content, *HPSM_READ(int, payload));
}

static hpsm_window first_window(hpsm_window_desc desc) {
    make_manager((hpsm_windows_desc){0});
    return add_window(desc);
}

static hpsm_window showing_item_one(hpsm_window_desc desc) {
    hpsm_window window = first_window(desc);
    OK(hpsm_window_open(window, NUMBER(1)));
    finish_load("a");
    EXPECT_NOTES("load w 1, show a");
    return window;
}

START_TEST(an_open_window_comes_to_the_top_and_is_given_the_new_payload) {
    hpsm_window window = showing_item_one((hpsm_window_desc){.on_reopen = note_reopen});
    OPEN("bag");
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("show bag, adapt a 2");
    ck_assert_int_eq(*HPSM_READ(int, STATUS(window).payload), 2);
    EXPECT_ORDER("bag, w*");
    OK(hpsm_window_hide(window));
    OK(hpsm_window_open(window, NUMBER(3)));
    EXPECT_NOTES("hide a, adapt a 3, show a");
    EXPECT_STATE(window, SHOWN);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(content_that_cannot_adapt_is_loaded_again_but_only_for_another_payload) {
    hpsm_window window = showing_item_one((hpsm_window_desc){.reopens = true});
    OK(hpsm_window_open(window, STATUS(window).payload));
    EXPECT_NOTES("");
    OK(hpsm_window_open(window, HPSM_PAYLOAD(unsigned, &(unsigned){1})));
    EXPECT_NOTES("hide a, release a, load w");
    EXPECT_ORDER("w*");
    end_loads_and_destroy();
}
END_TEST

START_TEST(another_payload_cancels_a_load_and_any_payload_retries_a_failed_one) {
    hpsm_window window = first_window((hpsm_window_desc){.reopens = true});
    OK(hpsm_window_open(window, NUMBER(1)));
    hpsm_load first = last_load;
    OK(hpsm_window_open(window, NUMBER(1)));
    ck_assert(!hpsm_load_cancelled(first));
    OK(hpsm_window_open(window, NUMBER(2)));
    ck_assert(hpsm_load_cancelled(first));
    fail_load(NULL);
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("load w 1, load w 2, load w 2");
    end_loads_and_destroy();
}
END_TEST

START_TEST(may_close_is_asked_before_another_payload_replaces_content) {
    hpsm_window window = showing_item_one((hpsm_window_desc){.reopens = true, .may_close = refuse});
    OK(hpsm_window_open(window, NUMBER(1)));
    EXPECT(HPSM_GUARDED, hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("w refuses");
    ck_assert_int_eq(*HPSM_READ(int, STATUS(window).payload), 1);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(content_is_loaded_ahead_unseen_and_kept_after_closing_until_it_is_evicted) {
    hpsm_window shop = first_window((hpsm_window_desc){.keep = true, .modal = true});
    OK(hpsm_window_preload(shop, NULL));
    EXPECT(HPSM_UNHANDLED, hpsm_window_preload(shop, NULL));
    EXPECT_STATE(shop, PRELOADING);
    ck_assert(!STATUS(shop).visible && !hpsm_windows_blocked(manager));
    finish_load("a");
    EXPECT_STATE(shop, KEPT);
    EXPECT(HPSM_UNHANDLED, hpsm_window_close(shop, NULL));
    EXPECT_NOTES("load w");
    for (int visit = 0; visit < 2; visit++) {
        OK(hpsm_window_open(shop, NULL));
        EXPECT_STATE(shop, SHOWN);
        EXPECT(HPSM_UNHANDLED, hpsm_window_evict(shop));
        OK(hpsm_window_close(shop, NUMBER(5)));
        EXPECT_NOTES("show a, hide a, closed w 5");
    }
    OK(hpsm_window_evict(shop));
    EXPECT_STATE(shop, CLOSED);
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("release a");
}
END_TEST

START_TEST(kept_content_serves_another_payload_only_if_it_can_adapt) {
    hpsm_window window = showing_item_one((hpsm_window_desc){.keep = true, .close_time = 1});
    OK(hpsm_window_close(window, NULL));
    run_frame(1);
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("hide a, closed w, release a, load w 2");
    end_loads_and_destroy();

    window = showing_item_one((hpsm_window_desc){.keep = true, .on_reopen = note_reopen});
    OK(hpsm_window_close(window, NULL));
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("hide a, closed w, adapt a 2, show a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(only_a_window_that_keeps_its_content_can_be_preloaded) {
    make_manager((hpsm_windows_desc){0});
    const hpsm_window windows[] = {ADD("plain"), ADD("fading", .close_time = 1)};
    for (size_t i = 0; i < HPSM_COUNT(windows); i++) {
        EXPECT(HPSM_E_ARGUMENT, hpsm_window_preload(windows[i], NULL));
        EXPECT(HPSM_UNHANDLED, hpsm_window_evict(windows[i]));
        EXPECT_STATE(windows[i], CLOSED);
    }
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("");
}
END_TEST

static void evict_on_close(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)result, (void)user;
    EXPECT(HPSM_QUEUED, hpsm_window_evict(window));
}

START_TEST(evicting_from_on_close_makes_a_preload_serve_one_opening) {
    for (int seconds = 0; seconds < 2; seconds++) {
        make_manager((hpsm_windows_desc){0});
        hpsm_window window =
            ADD("a", .keep = true, .close_time = seconds, .on_close = evict_on_close);
        OK(hpsm_window_preload(window, NULL));
        OK(hpsm_window_open(window, NULL));
        OK(hpsm_window_close(window, NULL));
        run_frame(seconds);
        EXPECT_NOTES("show a, hide a, release a");
        EXPECT_STATE(window, CLOSED);
        OK(hpsm_windows_destroy(manager));
    }
}
END_TEST

START_TEST(an_opening_takes_over_a_preload_for_the_same_payload_and_cancels_any_other) {
    hpsm_window window = first_window((hpsm_window_desc){.keep = true});
    OK(hpsm_window_preload(window, NUMBER(1)));
    OK(hpsm_window_open(window, NUMBER(1)));
    finish_load("a");
    OK(hpsm_window_close(window, NULL));
    OK(hpsm_window_evict(window));
    EXPECT_NOTES("load w 1, show a, hide a, closed w, release a");
    OK(hpsm_window_preload(window, NUMBER(1)));
    OK(hpsm_load_finish(last_load, "b"));
    OK(hpsm_window_open(window, NUMBER(2)));
    EXPECT_NOTES("load w 1, release b, load w 2");
    end_loads_and_destroy();
}
END_TEST

START_TEST(a_preload_that_fails_times_out_or_is_cancelled_leaves_the_window_closed) {
    hpsm_window window = first_window((hpsm_window_desc){.timeout = 1, .keep = true});
    OK(hpsm_window_preload(window, NULL));
    fail_load("no disk");
    ck_assert_str_eq(STATUS(window).error, "");
    OK(hpsm_window_preload(window, NULL));
    run_frame(1);
    OK(hpsm_window_preload(window, NULL));
    OK(hpsm_window_evict(window));
    OK(hpsm_window_preload(window, NULL));
    OK(hpsm_windows_close_all(manager));
    finish_load("late");
    EXPECT_STATE(window, CLOSED);
    EXPECT_NOTES("load w, load w, load w, load w, release late");
    end_loads_and_destroy();
}
END_TEST

START_TEST(removing_and_destroying_release_kept_content) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = ADD("a", .keep = true);
    OK(hpsm_window_preload(a, NULL));
    OK(hpsm_window_preload(ADD("b", .keep = true), NULL));
    OK(hpsm_window_remove(a));
    OK(hpsm_window_remove(OPEN("c", .keep = true)));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("release a, show c, hide c, release c, closed c, release b");
}
END_TEST

START_TEST(a_closing_window_is_evicted_when_it_has_gone_unless_it_turns_round) {
    hpsm_window window = showing_item_one((hpsm_window_desc){.keep = true, .close_time = 1});
    OK(hpsm_window_close(window, NULL));
    EXPECT(HPSM_DEFERRED, hpsm_window_evict(window));
    OK(hpsm_window_open(window, NUMBER(1)));
    OK(hpsm_window_close(window, NULL));
    run_frame(1);
    EXPECT_STATE(window, KEPT);

    OK(hpsm_window_open(window, NUMBER(1)));
    OK(hpsm_window_close(window, NULL));
    notes();
    EXPECT(HPSM_DEFERRED, hpsm_window_evict(window));
    EXPECT(HPSM_DEFERRED, hpsm_window_evict(window));
    EXPECT_NOTES("");
    run_frame(1);
    EXPECT_NOTES("hide a, closed w, release a");
    EXPECT_STATE(window, CLOSED);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_content_suite(void) {
    return SUITE("window content", an_open_window_comes_to_the_top_and_is_given_the_new_payload,
                 content_that_cannot_adapt_is_loaded_again_but_only_for_another_payload,
                 another_payload_cancels_a_load_and_any_payload_retries_a_failed_one,
                 may_close_is_asked_before_another_payload_replaces_content,
                 content_is_loaded_ahead_unseen_and_kept_after_closing_until_it_is_evicted,
                 kept_content_serves_another_payload_only_if_it_can_adapt,
                 only_a_window_that_keeps_its_content_can_be_preloaded,
                 evicting_from_on_close_makes_a_preload_serve_one_opening,
                 an_opening_takes_over_a_preload_for_the_same_payload_and_cancels_any_other,
                 a_preload_that_fails_times_out_or_is_cancelled_leaves_the_window_closed,
                 removing_and_destroying_release_kept_content,
                 a_closing_window_is_evicted_when_it_has_gone_unless_it_turns_round);
}
