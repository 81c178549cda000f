/* Whoever opens the inspector should find only real trouble among its refusals. */
#include "fixture.h"
#include "host/tour.h"

#include <string.h>

/* Goes once round the inspector's machines, of which the flow is the first. */
static void assert_no_refusals(void) {
    static char text[8192];
    do {
        hpsm_sdl_inspector_command(display.inspector, HPSM_SDL_NEXT);
        ck_assert_uint_lt(hpsm_sdl_inspector_text(display.inspector, text, sizeof text),
                          sizeof text);
        if (strstr(text, "REFUSALS"))
            ck_abort_msg("%s", text);
    } while (strncmp(text, "flow\n", strlen("flow\n")) != 0);
}

/* The actors' machines end with their level, so it looks as it goes. */
static void assert_no_refusals_in(const char *recording) {
    static struct app app;
    struct problem problem;
    hpsm_replay *replay = hpsm_replay_open(recording, NULL, NULL);
    ck_assert_ptr_nonnull(replay);
    struct app_desc desc = {.replayed = true,
                            .seed = hpsm_replay_info(replay)->seed,
                            .inspector = display.inspector,
                            .on_move = hpsm_replay_observe,
                            .user = replay};
    ck_assert_msg(app_open(&app, &desc, &problem), "%s", problem.text);
    int frames = 0;
    for (hpsm_entry entry; hpsm_replay_next(replay, &entry);) {
        if (entry.kind == HPSM_ENTRY_FRAME)
            app_advance(&app, entry.dt);
        else
            app_take(&app, &(struct input){(enum source)entry.source, entry.event, entry.data,
                                           entry.size});
        if (entry.kind == HPSM_ENTRY_INPUT || ++frames % 30 == 0)
            assert_no_refusals();
    }
    ck_assert(!app_is_running(&app));
    app_close(&app);
    ck_assert_int_eq(hpsm_replay_close(replay, NULL), HPSM_OK);
}

START_TEST(the_tour_leaves_no_refusal) {
    struct problem problem;
    char path[LONGEST_PATH];
    make_folder();
    ck_assert_msg(folder_path(path, folder, "tour.rec", &problem) &&
                      display_open(&display, NULL, true, &problem) &&
                      tour_run(&display, (struct live_desc){.record = path}, folder, &problem),
                  "%s", problem.text);
    assert_no_refusals_in(path);
    display_close(&display);
}
END_TEST

static void try_what_changes_no_screen(void) {
    static const SDL_Keycode keys[] = {SDLK_UP, SDLK_DOWN, SDLK_LEFT, SDLK_RIGHT, SDLK_r};
    for (size_t i = 0; i < HPSM_COUNT(keys); i++)
        tap(keys[i]);
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 5, .y = 5}});
    click(5, 5);
}

static void lose_focus(void) {
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
}

START_TEST(an_input_that_a_screen_has_no_use_for_is_no_refusal) {
    open_game();
    await("connection", HPSM_CONNECTION_CONNECTED);
    try_what_changes_no_screen();
    tap(SDLK_ESCAPE);
    lose_focus();
    tap(SDLK_SPACE);
    try_what_changes_no_screen();
    tap(SDLK_RETURN);
    lose_focus();
    try_what_changes_no_screen();
    lose_focus();
    tap(SDLK_h);
    try_what_changes_no_screen();
    push((SDL_Event){.type = SDL_QUIT});
    ck_assert_str_eq(moves_of("flow"), "menu -> playing\nplaying -> paused\npaused -> ended\n");
    assert_no_refusals();
    close_game();
}
END_TEST

Suite *refusals_suite(void) {
    return SUITE("refusals", the_tour_leaves_no_refusal,
                 an_input_that_a_screen_has_no_use_for_is_no_refusal);
}
