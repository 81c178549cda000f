/* The fades of screens and windows: what is seen, and what waits for them. */
#include "fixture.h"
#include "host/playback.h"

/* The menu's fade into the level. */
#define FADE 0.5

static void open_with_effects(void) {
    plays_effects = true;
    open_game();
    pass(1);
}

static color play_button_after(double seconds) {
    pass(seconds);
    display_draw(&display, &live.app);
    return pixel_at(100, 200);
}

START_TEST(the_first_screen_comes_out_of_the_night) {
    plays_effects = true;
    open_game();
    ck_assert_uint_eq(play_button_after(0), NIGHT);
    color halfway = play_button_after(0.15);
    ck_assert(halfway > NIGHT && halfway < GOLD);
    ck_assert_uint_eq(play_button_after(0.2), GOLD);
    close_game();
}
END_TEST

START_TEST(the_menu_fades_through_the_night_into_the_level) {
    open_with_effects();
    ck_assert_uint_eq(play_button_after(0), GOLD);
    tap(SDLK_RETURN);
    ck_assert_str_eq(screen(), "playing");
    ck_assert_uint_eq(play_button_after(0), GOLD);
    ck_assert_uint_eq(play_button_after(FADE / 2), NIGHT);
    color sky = play_button_after(FADE / 2);
    ck_assert(sky != NIGHT && sky != GOLD);
    close_game();
}
END_TEST

START_TEST(the_level_waits_for_its_fade_and_hears_a_key_held_through_it) {
    open_with_effects();
    tap(SDLK_RETURN);
    key_down(SDLK_RIGHT);
    pass(FADE);
    ck_assert_float_eq(world_in_play()->score.seconds, 0);
    pass(0.1);
    ck_assert_float_eq_tol(world_in_play()->score.seconds, 0.1f, 0.01f);
    ck_assert_int_eq(hpsm_machine_state(world_in_play()->player_machine), PLAYER_MOVE);
    close_game();
}
END_TEST

START_TEST(a_key_or_a_click_does_nothing_to_a_screen_that_is_still_fading_in) {
    open_with_effects();
    tap(SDLK_RETURN);
    tap(SDLK_ESCAPE);
    pass(FADE);
    ck_assert_str_eq(moves_of("flow"), "menu -> playing\n");
    tap(SDLK_ESCAPE);
    tap(SDLK_UP);
    tap(SDLK_RETURN);
    tap(SDLK_RIGHT);
    tap(SDLK_RETURN);
    click(200, 200);
    pass(FADE);
    ck_assert_str_eq(screen(), "menu");
    click(200, 200);
    ck_assert_str_eq(screen(), "playing");
    close_game();
}
END_TEST

START_TEST(losing_focus_and_closing_the_window_wait_for_no_fade) {
    open_with_effects();
    tap(SDLK_RETURN);
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    ck_assert_str_eq(screen(), "paused");
    close_game();

    open_with_effects();
    tap(SDLK_RETURN);
    push((SDL_Event){.type = SDL_QUIT});
    ck_assert(!app_is_running(&live.app));
    close_game();
}
END_TEST

START_TEST(a_screen_does_not_stay_dark_while_time_is_frozen) {
    plays_effects = true;
    open_game();
    tap(SDLK_F1);
    tap(SDLK_F4);
    ck_assert_uint_eq(play_button_after(0), GOLD);
    close_game();
}
END_TEST

/* The help window's card covers a part of the Play button. */
static color under_help_after(double seconds) {
    pass(seconds);
    display_draw(&display, &live.app);
    return pixel_at(185, 185);
}

START_TEST(a_window_fades_in_and_out) {
    open_game();
    tap(SDLK_h);
    ck_assert_uint_eq(under_help_after(0), GOLD);
    color halfway = under_help_after(4 * FRAME);
    ck_assert(halfway > SLATE && halfway < GOLD);
    ck_assert_uint_eq(under_help_after(0.2), SLATE);
    tap(SDLK_ESCAPE);
    ck_assert_uint_eq(under_help_after(0), SLATE);
    halfway = under_help_after(4 * FRAME);
    ck_assert(halfway > SLATE && halfway < GOLD);
    ck_assert_uint_eq(under_help_after(0.2), GOLD);
    close_game();
}
END_TEST

static void start_to_dismiss_help(SDL_Keycode key) {
    open_game();
    tap(SDLK_h);
    pass(0.2);
    tap(key);
    pass(4 * FRAME);
    moves_of("help");
}

START_TEST(a_window_that_is_hiding_turns_round) {
    start_to_dismiss_help(SDLK_h);
    tap(SDLK_h);
    ck_assert_str_eq(moves_of("help"), "hiding -> opening\n");
    close_game();
}
END_TEST

START_TEST(a_window_that_is_closing_turns_round_without_loading) {
    start_to_dismiss_help(SDLK_ESCAPE);
    tap(SDLK_h);
    ck_assert_str_eq(moves_of("help"), "closing -> opening\n");
    close_game();
}
END_TEST

START_TEST(a_window_that_is_closing_leaves_the_keys_to_the_screen) {
    start_to_dismiss_help(SDLK_ESCAPE);
    tap(SDLK_RETURN);
    ck_assert_str_eq(screen(), "playing");
    close_game();
}
END_TEST

START_TEST(a_window_is_seen_to_come_and_go_while_time_is_frozen) {
    open_game();
    tap(SDLK_F1);
    tap(SDLK_h);
    pass(0.2);
    tap(SDLK_F4);
    tap(SDLK_ESCAPE);
    ck_assert_uint_eq(under_help_after(0), GOLD);
    tap(SDLK_TAB);
    ck_assert_uint_eq(under_help_after(0), SLATE);
    close_game();
}
END_TEST

/* The recording ends on the frame that ends the run, which a level that began late would miss. */
START_TEST(a_recording_replays_whether_a_fade_ran_or_the_inspector_cut_it) {
    struct problem problem;
    char path[LONGEST_PATH];
    make_folder();
    plays_effects = true;
    ck_assert(folder_path(path, folder, "session.rec", &problem) &&
              display_open(&display, NULL, true, &problem) &&
              live_open(&live, &display, &(struct live_desc){.record = path}, &problem));
    tap(SDLK_RETURN);
    tap(SDLK_ESCAPE);
    pass(30);
    ck_assert_str_eq(screen(), "game_over");
    tap(SDLK_RETURN);
    pass(0.1);
    tap(SDLK_F1);
    tap(SDLK_F4);
    tap(SDLK_F1);
    ck_assert_str_eq(screen(), "playing");
    while (hpsm_machine_is_in(live.app.flow, SCREEN_PLAYING))
        pass(FRAME);
    ck_assert(live_close(&live, &problem));
    ck_assert_msg(playback_run(&display, path, NULL, NULL, &problem), "%s", problem.text);
    display_close(&display);
}
END_TEST

/* A row of pines, to the right of the card. */
static Uint32 scenery_after(double seconds) {
    pass(seconds);
    display_draw(&display, &live.app);
    Uint32 hash = 0;
    for (int x = 700; x < 790; x++)
        hash = hash * 31 + pixel_at(x, 400);
    return hash;
}

START_TEST(the_backdrop_moves_under_options_but_a_paused_level_does_not) {
    open_game();
    click(200, 380);
    ck_assert_str_eq(screen(), "options");
    Uint32 before = scenery_after(0);
    ck_assert_uint_ne(scenery_after(1), before);
    tap(SDLK_ESCAPE);
    click(200, 200);
    tap(SDLK_ESCAPE);
    before = scenery_after(0);
    ck_assert_uint_eq(scenery_after(1), before);
    close_game();
}
END_TEST

Suite *effects_suite(void) {
    return SUITE("effects", the_first_screen_comes_out_of_the_night,
                 the_menu_fades_through_the_night_into_the_level,
                 the_level_waits_for_its_fade_and_hears_a_key_held_through_it,
                 a_key_or_a_click_does_nothing_to_a_screen_that_is_still_fading_in,
                 losing_focus_and_closing_the_window_wait_for_no_fade,
                 a_screen_does_not_stay_dark_while_time_is_frozen, a_window_fades_in_and_out,
                 a_window_that_is_hiding_turns_round,
                 a_window_that_is_closing_turns_round_without_loading,
                 a_window_that_is_closing_leaves_the_keys_to_the_screen,
                 a_window_is_seen_to_come_and_go_while_time_is_frozen,
                 a_recording_replays_whether_a_fade_ran_or_the_inspector_cut_it,
                 the_backdrop_moves_under_options_but_a_paused_level_does_not);
}
