#include "fixture.h"

START_TEST(a_modal_windows_popup_can_be_used_and_back_closes_it_first) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window dialog = OPEN("dialog", .modal = true, .layer = 3);
    hpsm_window menu = OPEN("menu", .parent = dialog);
    OPEN("other", .layer = 3);
    EXPECT_ORDER("(other), dialog, menu*");
    ck_assert(STATUS(menu).interactive);
    OK(hpsm_windows_back(manager));
    EXPECT_ORDER("(other), dialog*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(the_popup_of_a_blocked_window_is_blocked_too) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a");
    OPEN("dialog", .modal = true);
    OPEN("menu", .parent = a);
    EXPECT_ORDER("(a), (menu), dialog*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_raised_window_brings_its_popups_along_in_their_order) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a"), menu = OPEN("menu", .parent = a);
    OPEN("b");
    OPEN("tip", .parent = a);
    OPEN("submenu", .parent = menu);
    OPEN("c");
    OK(hpsm_window_raise(a));
    EXPECT_ORDER("b, c, a, menu, tip, submenu*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(popups_close_before_their_parent_without_being_asked) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a"), menu = OPEN("menu", .parent = a, .may_close = refuse);
    OK(hpsm_window_hide(OPEN("sub", .parent = menu, .close_time = 1)));
    notes();
    OK(hpsm_window_close(a, NULL));
    EXPECT_NOTES("hide sub, release sub, closed sub, hide menu, release menu, closed menu, "
                 "hide a, release a, closed a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(popups_hide_with_their_parent_and_come_back_unless_they_were_hidden_themselves) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a"), one = OPEN("one", .parent = a), two = OPEN("two", .parent = a);
    hpsm_window three = OPEN("three", .parent = a);
    open_window((hpsm_window_desc){.name = "slow", .parent = a});
    OK(hpsm_window_raise(one));
    OK(hpsm_window_hide(two));
    OK(hpsm_window_hide(a));
    EXPECT_ORDER("");
    OK(hpsm_window_show(a));
    EXPECT_ORDER("a, three, slow, one*");
    OK(hpsm_window_hide(a));
    OK(hpsm_window_hide(three));
    OK(hpsm_window_show(a));
    EXPECT_ORDER("a, slow, one*");
    end_loads_and_destroy();
}
END_TEST

START_TEST(a_popup_cannot_come_into_view_without_its_parent) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = ADD("a", .close_time = 1), menu = ADD("menu", .parent = a);
    EXPECT(HPSM_GUARDED, hpsm_window_open(menu, NULL));
    OK(hpsm_window_open(a, NULL));
    OK(hpsm_window_open(menu, NULL));
    OK(hpsm_window_hide(a));
    EXPECT(HPSM_GUARDED, hpsm_window_show(menu));
    OK(hpsm_window_close(a, NULL));
    EXPECT(HPSM_GUARDED, hpsm_window_open(menu, NULL));
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_popup_goes_in_its_own_time_but_never_outlasts_its_parent) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a", .close_time = 2);
    hpsm_window quick = OPEN("quick", .parent = a, .close_time = 1);
    hpsm_window slow = OPEN("slow", .parent = a, .close_time = 9);
    OK(hpsm_window_hide(a));
    run_frame(1);
    EXPECT_STATE(quick, HIDDEN);
    EXPECT_STATE(slow, HIDING);
    run_frame(1);
    EXPECT_STATE(slow, HIDDEN);
    OK(hpsm_window_show(a));
    OK(hpsm_window_close(a, NULL));
    run_frame(1);
    EXPECT_ORDER("a, slow");
    run_frame(1);
    EXPECT_NOTES("hide slow, release slow, closed slow, hide a, release a, closed a");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(popups_close_when_their_parents_content_is_replaced) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a", .reopens = true), menu = OPEN("menu", .parent = a);
    OK(hpsm_window_open(a, NULL));
    EXPECT_STATE(menu, SHOWN);
    OK(hpsm_window_open(a, NUMBER(2)));
    EXPECT_STATE(menu, CLOSED);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(popups_are_removed_with_their_parent) {
    make_manager((hpsm_windows_desc){0});
    hpsm_window a = OPEN("a", .transient = true), menu = OPEN("menu", .parent = a);
    hpsm_window unused = ADD("unused", .parent = menu);
    OK(hpsm_window_close(a, NULL));
    expect_stale(menu);
    expect_stale(unused);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

static hpsm_window parent;

static void fill_the_queue_and_close_the_parent(hpsm_window window, void *content, void *user) {
    (void)content, (void)user;
    while (hpsm_window_show(window) == HPSM_QUEUED)
        continue;
    OK(hpsm_window_close(parent, NULL));
}

START_TEST(a_popup_whose_queue_is_full_still_follows_its_parent) {
    make_manager((hpsm_windows_desc){0});
    parent = OPEN("a");
    EXPECT_STATE(OPEN("menu", .parent = parent, .show = fill_the_queue_and_close_the_parent),
                 CLOSED);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_parent_that_is_gone_foreign_or_too_deep_is_refused_with_the_cause) {
    hpsm_error error;
    hpsm_windows *another = hpsm_windows_create(NULL, NULL);
    make_manager((hpsm_windows_desc){.capacity = 20});
    hpsm_window_desc desc = {.name = "menu", .parent = hpsm_windows_add(another, NULL, NULL)};
    expect_stale(hpsm_windows_add(manager, &desc, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "menu: its parent belongs to another manager");
    desc.parent = ADD("gone");
    OK(hpsm_window_remove(desc.parent));
    expect_stale(hpsm_windows_add(manager, &desc, &error));
    EXPECT_ERROR(error, HPSM_E_STALE, "its parent has been removed");
    desc.parent = ADD("a");
    for (int depth = 0; depth < 16; depth++)
        desc.parent = add_window(desc);
    expect_stale(hpsm_windows_add(manager, &desc, &error));
    EXPECT_ERROR(error, HPSM_E_LIMIT, "16 deep");
    OK(hpsm_windows_destroy(manager));
    OK(hpsm_windows_destroy(another));
}
END_TEST

static hpsm_window sibling;

static void replace_the_sibling(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)window, (void)result, (void)user;
    OK(hpsm_window_remove(sibling));
    OPEN("stranger");
}

START_TEST(a_window_that_takes_a_popups_slot_is_not_closed_in_its_place) {
    make_manager((hpsm_windows_desc){0});
    parent = OPEN("a");
    OPEN("first", .parent = parent, .on_close = replace_the_sibling);
    sibling = OPEN("second", .parent = parent);
    OPEN("third", .parent = parent);
    OK(hpsm_window_close(parent, NULL));
    EXPECT_ORDER("stranger*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_failed_popup_is_still_failed_when_its_parent_has_hidden_it) {
    make_manager((hpsm_windows_desc){0});
    parent = OPEN("a");
    hpsm_window menu = open_window((hpsm_window_desc){.parent = parent, .close_time = 1});
    fail_load("no disk");
    notes();
    OK(hpsm_window_hide(parent));
    EXPECT_NOTES("hide a");
    EXPECT_STATE(menu, FAILED);
    EXPECT_ORDER("");
    OK(hpsm_window_show(parent));
    EXPECT_ORDER("a, w*");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_popup_that_cannot_open_is_not_asked_to_give_up_its_content) {
    make_manager((hpsm_windows_desc){0});
    parent = OPEN("a");
    hpsm_window menu = OPEN("menu", .parent = parent, .reopens = true, .may_close = refuse);
    OK(hpsm_window_hide(parent));
    notes();
    EXPECT(HPSM_GUARDED, hpsm_window_open(menu, NUMBER(2)));
    EXPECT_NOTES("");
    OK(hpsm_windows_destroy(manager));
}
END_TEST

Suite *window_popups_suite(void) {
    return SUITE("window popups", a_modal_windows_popup_can_be_used_and_back_closes_it_first,
                 the_popup_of_a_blocked_window_is_blocked_too,
                 a_raised_window_brings_its_popups_along_in_their_order,
                 popups_close_before_their_parent_without_being_asked,
                 popups_hide_with_their_parent_and_come_back_unless_they_were_hidden_themselves,
                 a_popup_cannot_come_into_view_without_its_parent,
                 a_popup_goes_in_its_own_time_but_never_outlasts_its_parent,
                 popups_close_when_their_parents_content_is_replaced,
                 popups_are_removed_with_their_parent,
                 a_popup_whose_queue_is_full_still_follows_its_parent,
                 a_parent_that_is_gone_foreign_or_too_deep_is_refused_with_the_cause,
                 a_window_that_takes_a_popups_slot_is_not_closed_in_its_place,
                 a_failed_popup_is_still_failed_when_its_parent_has_hidden_it,
                 a_popup_that_cannot_open_is_not_asked_to_give_up_its_content);
}
