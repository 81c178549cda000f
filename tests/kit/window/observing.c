/* Watching windows: the manager's observer, `on_focus`, and their machines. */
#include "fixture.h"

#include <hpsm/inspect.h>

static void note_window_move(hpsm_window window, const hpsm_move *move, void *user) {
    note("%s %s %s", (char *)user, STATUS(window).name,
         hpsm_state_name(hpsm_machine_chart(move->machine), move->to));
}

START_TEST(one_observer_hears_every_move_of_every_window) {
    make_manager((hpsm_windows_desc){.on_state_changed = note_window_move, .user = "heard"});
    hpsm_window_desc toast = {.name = "a", .transient = true}, bag = {.name = "b", .close_time = 1};
    OK(hpsm_window_open(hpsm_windows_add(manager, &toast, NULL), NULL));
    OK(hpsm_window_open(hpsm_windows_add(manager, &bag, NULL), NULL));
    OK(hpsm_windows_back(manager));
    OK(hpsm_windows_back(manager));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("heard a loading, heard a shown, heard b loading, heard b shown, "
                 "heard b closing, heard a closed, heard b closed");
}
END_TEST

static void note_focus(hpsm_window window, bool focused, bool blocked, void *user) {
    ck_assert(STATUS(window).focused == focused && STATUS(window).blocked == blocked);
    note("%s %s%s", (char *)user, focused ? "focused" : "unfocused", blocked ? " blocked" : "");
}

START_TEST(a_window_is_told_when_a_modal_one_covers_it_and_when_that_closes) {
    make_manager((hpsm_windows_desc){0});
    OPEN("a", .on_focus = note_focus);
    EXPECT_NOTES("show a, a focused");
    OPEN("m", .on_focus = note_focus, .modal = true);
    EXPECT_NOTES("show m, a unfocused blocked, m focused");
    OK(hpsm_windows_back(manager));
    EXPECT_NOTES("hide m, release m, m unfocused, closed m, a focused");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_is_not_told_of_a_focus_that_it_has_only_within_one_call) {
    make_manager((hpsm_windows_desc){0});
    OPEN("a", .on_focus = note_focus);
    OPEN("b");
    notes();
    OK(hpsm_windows_close_all(manager));
    EXPECT_NOTES("hide b, release b, closed b, hide a, release a, closed a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static void give_the_focus_away(hpsm_window window, bool focused, bool blocked, void *user) {
    (void)blocked, (void)user;
    hpsm_window bottom;
    if (focused && hpsm_windows_visible(window.manager, 0, &bottom))
        hpsm_window_raise(bottom);
}

START_TEST(windows_that_pass_the_focus_to_and_fro_do_not_hang_the_call) {
    make_manager((hpsm_windows_desc){0});
    OPEN("a", .on_focus = give_the_focus_away);
    OPEN("b", .on_focus = give_the_focus_away);
    ck_assert_uint_ne(hpsm_windows_focus(manager).id, 0);
    ck_assert_double_eq(hpsm_windows_next_deadline(manager), 0); /* One has yet to be told. */
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_is_traced_by_its_own_name) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window window = ADD("inventory");
    char trace[512] = "";
    hpsm_text text = {.data = trace, .size = sizeof trace};
    hpsm_tracer tracer = {.output = hpsm_to_text(&text), .detail = HPSM_DETAIL_MOVES};
    OK(hpsm_tracer_attach(&tracer, hpsm_window_machine(window)));
    OK(hpsm_window_open(window, NULL));
    ck_assert_ptr_nonnull(strstr(trace, "inventory"));
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_windows_machine_refuses_to_be_restored_or_copied_into) {
    make_manager((hpsm_windows_desc){0});
    hpsm_machine *shown = hpsm_window_machine(OPEN("a"));
    hpsm_machine *closed = hpsm_window_machine(ADD("b"));
    char snapshot[1024];
    size_t size = hpsm_machine_save(shown, snapshot, sizeof snapshot, NULL, NULL);
    ck_assert(size > 0 && size <= sizeof snapshot);
    EXPECT(HPSM_E_MISMATCH, hpsm_machine_restore(closed, snapshot, size, NULL, NULL));
    EXPECT(HPSM_E_MISMATCH, hpsm_machine_copy(closed, shown));
    OK(hpsm_windows_destroy(manager));
    EXPECT_NOTES("show a, hide a, release a, closed a");
}
END_TEST

static void flash_many_windows(hpsm_window window, void *content, void *user) {
    (void)content, (void)user;
    const hpsm_window_desc desc = {.on_focus = note_focus, .user = "flash"};
    for (int i = 0; i < 100; i++) {
        hpsm_window flash = hpsm_windows_add(window.manager, &desc, NULL);
        OK(hpsm_window_open(flash, NULL));
        OK(hpsm_window_remove(flash));
    }
}

START_TEST(any_number_of_windows_can_come_and_go_untold_within_one_call) {
    make_manager((hpsm_windows_desc){.capacity = 2});
    OPEN("a", .show = flash_many_windows, .on_focus = note_focus);
    EXPECT_NOTES("a focused");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_observing_suite(void) {
    return SUITE("window observing", one_observer_hears_every_move_of_every_window,
                 a_window_is_told_when_a_modal_one_covers_it_and_when_that_closes,
                 a_window_is_not_told_of_a_focus_that_it_has_only_within_one_call,
                 windows_that_pass_the_focus_to_and_fro_do_not_hang_the_call,
                 a_window_is_traced_by_its_own_name,
                 a_windows_machine_refuses_to_be_restored_or_copied_into,
                 any_number_of_windows_can_come_and_go_untold_within_one_call);
}
