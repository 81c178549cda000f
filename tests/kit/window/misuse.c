#include "fixture.h"

#include <math.h>

typedef struct large {
    char bytes[HPSM_MAX_WINDOW_PAYLOAD + 1];
} large;

START_TEST(a_null_manager_is_refused) {
    hpsm_error error;
    ck_assert_uint_eq(hpsm_windows_add(NULL, NULL, &error).id, 0);
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "window: its manager is NULL");
    EXPECT(HPSM_E_ARGUMENT, hpsm_windows_update(NULL, 0));
    EXPECT(HPSM_E_ARGUMENT, hpsm_windows_back(NULL));
    EXPECT(HPSM_E_ARGUMENT, hpsm_windows_close_all(NULL));
    ck_assert(!hpsm_windows_visible(NULL, 0, NULL) && !hpsm_windows_blocked(NULL));
    ck_assert_double_infinite(hpsm_windows_next_deadline(NULL));
    expect_stale(hpsm_windows_focus(NULL));
    OK(hpsm_windows_destroy(NULL));
}
END_TEST

static void expect_stale_load(hpsm_load load) {
    EXPECT(HPSM_E_STALE, hpsm_load_finish(load, "twice"));
    EXPECT(HPSM_E_STALE, hpsm_load_fail(load, "twice"));
    EXPECT(HPSM_E_STALE, hpsm_load_progress(load, 1));
    ck_assert(hpsm_load_cancelled(load));
}

START_TEST(handles_that_were_never_given_are_stale) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = open_window((hpsm_window_desc){0});
    const uint64_t ids[] = {0, 1, HPSM_MAX_WINDOWS - 1, UINT64_MAX};
    for (size_t i = 0; i < HPSM_COUNT(ids); i++) {
        expect_stale((hpsm_window){manager, ids[i]});
        expect_stale_load((hpsm_load){window, ids[i]});
    }
    expect_stale_load((hpsm_load){0});
    end_loads_and_destroy();
}
END_TEST

START_TEST(a_load_ends_once_even_after_its_room_is_used_again) {
    make_manager((hpsm_windows_desc){.loads = 1});
    hpsm_window window = open_window((hpsm_window_desc){0});
    hpsm_load first = last_load;
    OK(hpsm_load_fail(first, ""));
    expect_stale_load(first);
    OK(hpsm_windows_update(manager, 0));
    ck_assert_str_eq(STATUS(window).error, "the load failed");
    OK(hpsm_window_retry(window));
    expect_stale_load(first);
    finish_load("a");
    EXPECT_NOTES("load w, load w, show a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_with_no_room_for_its_load_fails_and_can_be_retried) {
    make_manager((hpsm_windows_desc){.loads = 1});
    hpsm_window window = open_window((hpsm_window_desc){0});
    OK(hpsm_window_close(window, NULL));
    OK(hpsm_window_open(window, NULL));
    ck_assert_ptr_nonnull(strstr(STATUS(window).error, "too many loads"));
    OK(hpsm_load_finish(last_load, "late"));
    OK(hpsm_window_retry(window));
    EXPECT_NOTES("load w, closed w, release late, load w");
    end_loads_and_destroy();
}
END_TEST

static void fill_the_queue(hpsm_load load, const hpsm_payload *payload, void *user) {
    load_at_once(load, payload, user);
    while (hpsm_window_show(load.window) == HPSM_QUEUED)
        continue;
}

START_TEST(a_load_that_ends_while_the_queue_is_full_is_taken_in_by_the_next_update) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = open_window((hpsm_window_desc){.load = fill_the_queue});
    EXPECT_STATE(window, LOADING);
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 0);
    OK(hpsm_windows_update(manager, 0));
    EXPECT_NOTES("show w");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_manager_is_not_destroyed_under_a_running_load) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = open_window((hpsm_window_desc){0});
    EXPECT(HPSM_E_BUSY, hpsm_windows_destroy(manager));
    EXPECT_STATE(window, LOADING);
    OK(hpsm_window_remove(window));
    EXPECT(HPSM_E_BUSY, hpsm_windows_destroy(manager));
    OK(hpsm_load_finish(last_load, "late"));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("load w, closed w, release late");
}
END_TEST

static void try_what_cannot_wait(void *content, void *user) {
    (void)content, (void)user;
    EXPECT(HPSM_E_BUSY, hpsm_windows_update(manager, 0));
    EXPECT(HPSM_E_BUSY, hpsm_windows_destroy(manager));
    note("refused");
}

START_TEST(a_callback_cannot_update_or_destroy_the_manager) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window =
        open_window((hpsm_window_desc){.load = load_at_once, .release = try_what_cannot_wait});
    OK(hpsm_window_close(window, NULL));
    OK(hpsm_window_open(window, NULL));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("show w, hide w, refused, closed w, show w, hide w, refused, closed w");
}
END_TEST

static void close_twice(hpsm_window window, void *content, void *user) {
    (void)content, (void)user;
    EXPECT(HPSM_QUEUED, hpsm_window_close(window, NUMBER(1)));
    EXPECT(HPSM_QUEUED, hpsm_window_close(window, NUMBER(2)));
    EXPECT(HPSM_QUEUED, hpsm_window_hide(window));
}

static void note_drop(const hpsm_drop *drop, void *user) {
    note("%s %d", (char *)user, *HPSM_READ(int, drop->payload));
}

START_TEST(a_queued_result_that_comes_to_nothing_is_reported) {
    make_manager((hpsm_windows_desc){.on_drop = note_drop, .user = "dropped"});
    open_window((hpsm_window_desc){.load = load_at_once, .show = close_twice});
    EXPECT_NOTES("hide w, release w, closed w 1, dropped 2");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_wrong_payload_or_dt_changes_nothing) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window typed = add_window((hpsm_window_desc){.payload = HPSM_TYPE(int)});
    hpsm_window any = add_window((hpsm_window_desc){0});
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_open(typed, NULL));
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_open(typed, HPSM_PAYLOAD(float, &(float){1})));
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_open(any, HPSM_PAYLOAD(large, &(large){{0}})));
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_open(any, &(hpsm_payload){HPSM_TYPE(int), NULL}));
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_preload(typed, NULL));
    EXPECT(HPSM_E_ARGUMENT, hpsm_windows_update(manager, -1));
    EXPECT(HPSM_E_ARGUMENT, hpsm_windows_update(manager, NAN));
    EXPECT(HPSM_E_ARGUMENT, hpsm_windows_update(manager, INFINITY));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("");
}
END_TEST

START_TEST(a_bad_description_is_refused_with_its_cause) {
    hpsm_error error;
    ck_assert_ptr_null(
        hpsm_windows_create(&(hpsm_windows_desc){.capacity = HPSM_MAX_WINDOWS + 1}, &error));
    EXPECT_ERROR(error, HPSM_E_LIMIT, "HPSM_MAX_WINDOWS");
    make_manager((hpsm_windows_desc){.capacity = 1});
    expect_stale(
        hpsm_windows_add(manager, &(hpsm_window_desc){.name = "map", .timeout = NAN}, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "map: timeout");
    expect_stale(
        hpsm_windows_add(manager, &(hpsm_window_desc){.payload = HPSM_TYPE(large)}, &error));
    EXPECT_ERROR(error, HPSM_E_PAYLOAD, "pass a pointer");
    expect_stale(hpsm_windows_add(manager, &(hpsm_window_desc){.open_time = -1}, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "open_time");
    expect_stale(hpsm_windows_add(manager, &(hpsm_window_desc){.close_time = INFINITY}, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "close_time");
    expect_stale(
        hpsm_windows_add(manager, &(hpsm_window_desc){.transient = true, .keep = true}, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "cannot keep");
    add_window((hpsm_window_desc){0});
    expect_stale(hpsm_windows_add(manager, NULL, &error));
    EXPECT_ERROR(error, HPSM_E_LIMIT, "full");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_description_may_be_older_or_newer_than_the_library) {
    make_manager((hpsm_windows_desc){0});
    struct {
        hpsm_window_desc desc;
        int later;
    } newer;
    memset(&newer, 0, sizeof newer);
    newer.desc.timeout = -1;
    hpsm_error error;
    size_t older = offsetof(hpsm_window_desc, timeout);
    ck_assert_uint_ne(hpsm_windows_add_sized(manager, &newer.desc, older, &error).id, 0);
    newer.desc.timeout = 0;
    ck_assert_uint_ne(hpsm_windows_add_sized(manager, &newer.desc, sizeof newer, &error).id, 0);
    newer.later = 1;
    expect_stale(hpsm_windows_add_sized(manager, &newer.desc, sizeof newer, &error));
    EXPECT_ERROR(error, HPSM_E_VERSION, "later hpsm");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_long_reason_is_cut_between_characters) {
    char why[301] = "";
    for (size_t i = 0; i < 300; i += 2) {
        why[i] = '\xC3';
        why[i + 1] = '\xA9';
    }
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = open_window((hpsm_window_desc){0});
    fail_load(why);
    why[254] = '\0';
    ck_assert_str_eq(STATUS(window).error, why);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static bool use_manager(hpsm_allocator allocator, hpsm_error *error) {
    manager = hpsm_windows_create(&(hpsm_windows_desc){.allocator = allocator}, error);
    if (!manager)
        return false;
    open_window((hpsm_window_desc){.load = load_at_once});
    hpsm_window fading = hpsm_windows_add(manager, &(hpsm_window_desc){.open_time = 1}, error);
    OK(hpsm_windows_destroy(manager));
    return fading.id != 0;
}

START_TEST(a_manager_survives_each_allocation_failing) {
    fail_each_allocation(use_manager);
}
END_TEST

START_TEST(the_full_chart_s_memory_is_asked_for_until_it_is_given_and_then_never_again) {
    heap self = ENDLESS_HEAP;
    make_manager((hpsm_windows_desc){.capacity = 3, .allocator = allocator_of(&self)});
    self.failing = self.asked;
    ck_assert(!hpsm_windows_add(manager, &(hpsm_window_desc){.keep = true}, NULL).id);
    hpsm_window first = OPEN("a", .keep = true);
    int asked = self.asked;
    OK(hpsm_window_remove(first));
    OPEN("c", .parent = OPEN("b"));
    OPEN("d", .close_time = 1);
    EXPECT_ORDER("b, c, d*");
    OK(hpsm_windows_destroy(manager));
    ck_assert(self.asked == asked && self.live == 0);
}
END_TEST

START_TEST(a_result_too_large_to_keep_for_the_close_time_is_refused) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window slow = OPEN("slow", .close_time = 1);
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_close(slow, HPSM_PAYLOAD(large, &(large){{0}})));
    EXPECT(HPSM_E_PAYLOAD, hpsm_window_force_close(slow, HPSM_PAYLOAD(large, &(large){{0}})));
    EXPECT_STATE(slow, SHOWN);
    OK(hpsm_window_close(OPEN("quick"), HPSM_PAYLOAD(large, &(large){{0}})));
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static void keep_handle(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload, (void)user;
    last_load = load;
}

/* The loads go past the 18 bits of generation that fit beside a load's phase and progress. */
START_TEST(a_loads_handle_is_stale_for_good) {
    make_manager((hpsm_windows_desc){.loads = 1});
    hpsm_window window = hpsm_windows_add(manager, &(hpsm_window_desc){.load = keep_handle}, NULL);
    OK(hpsm_window_open(window, NULL));
    hpsm_load first = last_load;
    for (long i = 0; i < 1L << 18; i++) {
        if (hpsm_load_fail(last_load, NULL) != HPSM_OK || !hpsm_load_cancelled(first))
            ck_abort_msg("load %ld", i);
        hpsm_windows_update(manager, 0);
        hpsm_window_retry(window);
    }
    expect_stale_load(first);
    finish_load("a");
    EXPECT_STATE(window, SHOWN);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_misuse_suite(void) {
    return SUITE(
        "window misuse", a_null_manager_is_refused, handles_that_were_never_given_are_stale,
        a_load_ends_once_even_after_its_room_is_used_again,
        a_window_with_no_room_for_its_load_fails_and_can_be_retried,
        a_load_that_ends_while_the_queue_is_full_is_taken_in_by_the_next_update,
        a_manager_is_not_destroyed_under_a_running_load,
        a_callback_cannot_update_or_destroy_the_manager,
        a_queued_result_that_comes_to_nothing_is_reported, a_wrong_payload_or_dt_changes_nothing,
        a_bad_description_is_refused_with_its_cause,
        a_description_may_be_older_or_newer_than_the_library,
        a_long_reason_is_cut_between_characters, a_manager_survives_each_allocation_failing,
        the_full_chart_s_memory_is_asked_for_until_it_is_given_and_then_never_again,
        a_result_too_large_to_keep_for_the_close_time_is_refused, a_loads_handle_is_stale_for_good);
}
