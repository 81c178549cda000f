#include "fixture.h"

hpsm_windows *manager;
hpsm_load last_load;
static hpsm_load loads[32];
static size_t load_count;

static void note_with_number(const char *what, hpsm_window window, const hpsm_payload *payload) {
    const int *number = HPSM_READ(int, payload);
    if (number)
        note("%s %s %d", what, STATUS(window).name, *number);
    else
        note("%s %s", what, STATUS(window).name);
}

static void note_load(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)user;
    last_load = loads[load_count++ % HPSM_COUNT(loads)] = load;
    note_with_number("load", load.window, payload);
}

static void note_show(hpsm_window window, void *content, void *user) {
    (void)window, (void)user;
    note("show %s", (char *)content);
}

static void note_hide(hpsm_window window, void *content, void *user) {
    (void)window, (void)user;
    note("hide %s", (char *)content);
}

static void note_release(void *content, void *user) {
    (void)user;
    note("release %s", (char *)content);
}

static void note_close(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)user;
    note_with_number("closed", window, result);
}

void load_at_once(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload;
    OK(hpsm_load_finish(load, user));
}

void make_manager(hpsm_windows_desc desc) {
    notes();
    load_count = 0;
    manager = hpsm_windows_create(&desc, NULL);
    ck_assert_ptr_nonnull(manager);
}

hpsm_window add_window(hpsm_window_desc desc) {
    desc.name = desc.name ? desc.name : "w";
    memcpy((void *)&desc.user, (const void *)&desc.name, sizeof desc.user);
    desc.load = desc.load ? desc.load : note_load;
    desc.show = desc.show ? desc.show : note_show;
    desc.hide = desc.hide ? desc.hide : note_hide;
    desc.release = desc.release ? desc.release : note_release;
    desc.on_close = desc.on_close ? desc.on_close : note_close;
    hpsm_error error;
    hpsm_window window = hpsm_windows_add(manager, &desc, &error);
    ck_assert_msg(window.id && error.code == HPSM_OK, "%s", error.message);
    return window;
}

hpsm_window open_window(hpsm_window_desc desc) {
    hpsm_window window = add_window(desc);
    OK(hpsm_window_open(window, NULL));
    return window;
}

void finish_load(char *content) {
    OK(hpsm_load_finish(last_load, content));
    OK(hpsm_windows_update(manager, 0));
}

void fail_load(const char *why) {
    OK(hpsm_load_fail(last_load, why));
    OK(hpsm_windows_update(manager, 0));
}

const char *window_order(void) {
    notes();
    hpsm_window window;
    for (size_t i = 0; hpsm_windows_visible(manager, i, &window); i++) {
        hpsm_window_status status = STATUS(window);
        note(status.blocked ? "(%s%s)" : "%s%s", status.name, status.focused ? "*" : "");
    }
    return notes();
}

void run_frame(double seconds) {
    OK(hpsm_windows_update(manager, seconds));
}

bool refuse(hpsm_window window, void *user) {
    (void)user;
    note("%s refuses", STATUS(window).name);
    return false;
}

void end_loads_and_destroy(void) {
    for (size_t i = 0; i < load_count && i < HPSM_COUNT(loads); i++)
        hpsm_load_fail(loads[i], NULL);
    OK(hpsm_windows_destroy(manager));
}

void expect_stale(hpsm_window window) {
    hpsm_result (*const calls[])(hpsm_window) = {hpsm_window_show,  hpsm_window_hide,
                                                 hpsm_window_retry, hpsm_window_raise,
                                                 hpsm_window_evict, hpsm_window_remove};
    for (size_t i = 0; i < HPSM_COUNT(calls); i++)
        EXPECT(HPSM_E_STALE, calls[i](window));
    EXPECT(HPSM_E_STALE, hpsm_window_open(window, NULL));
    EXPECT(HPSM_E_STALE, hpsm_window_close(window, NULL));
    EXPECT(HPSM_E_STALE, hpsm_window_force_close(window, NULL));
    EXPECT(HPSM_E_STALE, hpsm_window_preload(window, NULL));
    EXPECT_STATE(window, CLOSED);
    ck_assert_str_eq(STATUS(window).error, "");
    ck_assert_ptr_null(hpsm_window_machine(window));
}
