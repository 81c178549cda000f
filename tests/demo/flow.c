#include "flow.h"
#include "events.h"
#include "fixture.h"
#include "store/scores.h"

#include <hpsm/inspect.h>

static void choose(int steps_down) {
    for (; steps_down > 0; steps_down--)
        tap(SDLK_DOWN);
    tap(SDLK_RETURN);
}

START_TEST(every_screen_has_a_way_back_to_the_menu) {
    hpsm_chart *chart = flow_chart_create(NULL);
    hpsm_search_desc desc = {.home = SCREEN_MENU,
                             .may_finish = true,
                             .trust_hooks = true,
                             .output = hpsm_to_file(stderr)};
    ck_assert_int_eq(hpsm_search(chart, &desc, NULL), HPSM_PROVED);
    hpsm_chart_destroy(chart);
}
END_TEST

START_TEST(pause_freezes_the_world) {
    open_game();
    tap(SDLK_RETURN);
    pass(1);
    tap(SDLK_ESCAPE);
    pass(5);
    tap(SDLK_ESCAPE);
    pass(1);
    ck_assert_str_eq(moves_of("flow"), "menu -> playing\nplaying -> paused\npaused -> playing\n");
    ck_assert_float_eq_tol(world_in_play()->score.seconds, 2, 0.02f);
    close_game();
}
END_TEST

START_TEST(options_goes_back_to_whichever_screen_opened_it) {
    open_game();
    choose(3);
    tap(SDLK_ESCAPE);
    ck_assert_str_eq(moves_of("flow"), "menu -> options\noptions -> menu\n");
    choose(2);
    tap(SDLK_ESCAPE);
    choose(1);
    tap(SDLK_ESCAPE);
    ck_assert_str_eq(moves_of("flow"),
                     "menu -> playing\nplaying -> paused\npaused -> options\noptions -> paused\n");
    close_game();
}
END_TEST

START_TEST(only_a_yes_quits) {
    open_game();
    choose(4);
    tap(SDLK_RIGHT);
    tap(SDLK_ESCAPE);
    choose(0);
    choose(0);
    ck_assert_str_eq(screen(), "menu");
    moves_of("flow");
    choose(0);
    choose(1);
    ck_assert_str_eq(moves_of("flow"),
                     "menu -> confirm_quit\nconfirm_quit -> menu\nmenu -> ended\n");
    ck_assert(!app_is_running(&live.app));
    close_game();
}
END_TEST

START_TEST(losing_passes_the_score_on_and_retry_starts_afresh) {
    open_game();
    tap(SDLK_RETURN);
    world_in_play()->score = (struct score){750, 9, 3, 41.5f, OUTCOME_NO_LIVES};
    pass(2);
    ck_assert_str_eq(screen(), "game_over");
    ck_assert_str_eq(read_file(SCORES_FILE),
                     "hpsm-demo scores 1\n# points gems stomps seconds outcome\n750 9 3 41 fell\n");
    tap(SDLK_RETURN);
    ck_assert_int_eq(world_in_play()->score.points, 0);
    close_game();
}
END_TEST

START_TEST(a_window_pauses_play_and_takes_the_keys) {
    open_game();
    tap(SDLK_RETURN);
    for (int i = 0; i < 3; i++) {
        tap(SDLK_h);
        pass(0.2);
    }
    tap(SDLK_ESCAPE);
    pass(0.2);
    ck_assert_str_eq(moves_of("help"), "closed -> loading\nloading -> opening\nopening -> shown\n"
                                       "shown -> hiding\nhiding -> hidden\n"
                                       "hidden -> opening\nopening -> shown\n"
                                       "shown -> closing\nclosing -> closed\n");
    ck_assert_str_eq(screen(), "paused");
    close_game();
}
END_TEST

START_TEST(closing_the_scores_while_they_load_cancels_that_load_alone) {
    open_game();
    game_windows_toggle(&live.app.windows, EVENT_TOGGLE_SCORES);
    game_windows_input(&live.app.windows, EVENT_BACK, NULL);
    tap(SDLK_TAB);
    await("scores", HPSM_WINDOW_READY);
    ck_assert_str_eq(moves_of("scores"), "closed -> loading\nloading -> closed\n"
                                         "closed -> loading\nloading -> opening\n");
    /* The game ends with a load under way. */
    tap(SDLK_ESCAPE);
    pass(0.2);
    tap(SDLK_TAB);
    close_game();
}
END_TEST

static void run_and_hop(void) {
    key_down(SDLK_RIGHT);
    pass(1);
    key_down(SDLK_SPACE);
    pass(0.1);
    key_up(SDLK_SPACE);
    key_up(SDLK_RIGHT);
}

static void assert_same_bodies(const struct body *a, const struct body *b) {
    ck_assert_float_eq(a->at.x, b->at.x);
    ck_assert_float_eq(a->at.y, b->at.y);
}

START_TEST(continue_has_the_future_that_the_saved_run_had) {
    open_game();
    tap(SDLK_RETURN);
    run_and_hop();
    tap(SDLK_ESCAPE);
    tap(SDLK_ESCAPE);
    pass(4);
    struct world expected = *world_in_play();
    ck_assert_int_lt(expected.lives, 3);
    close_game();

    open_game();
    choose(1);
    ck_assert_str_eq(screen(), "paused");
    tap(SDLK_RETURN);
    pass(4);
    const struct world *world = world_in_play();
    ck_assert_str_eq(moves_of("flow"), "menu -> paused\npaused -> playing\n");
    ck_assert_int_eq(world->lives, expected.lives);
    ck_assert_int_eq(world->score.points, expected.score.points);
    assert_same_bodies(&world->player.body, &expected.player.body);
    assert_same_bodies(&world->enemies[0].body, &expected.enemies[0].body);
    close_game();
}
END_TEST

START_TEST(closing_the_window_saves_the_run_until_it_is_over) {
    open_game();
    tap(SDLK_RETURN);
    push((SDL_Event){.type = SDL_QUIT});
    ck_assert(!app_is_running(&live.app));
    close_game();

    open_game();
    choose(1);
    tap(SDLK_ESCAPE);
    pass(30);
    ck_assert_str_eq(screen(), "game_over");
    ck_assert_str_eq(read_file(SAVED_GAME_FILE), "");
    close_game();
}
END_TEST

START_TEST(the_inspector_freezes_and_steps_the_game) {
    open_game();
    tap(SDLK_RETURN);
    tap(SDLK_F1);
    tap(SDLK_F4);
    pass(1);
    ck_assert_float_eq(world_in_play()->score.seconds, 0);
    tap(SDLK_F5);
    pass(1);
    ck_assert_float_eq_tol(world_in_play()->score.seconds, (float)FRAME, 0.001f);
    close_game();
}
END_TEST

Suite *flow_suite(void) {
    return SUITE("flow", every_screen_has_a_way_back_to_the_menu, pause_freezes_the_world,
                 options_goes_back_to_whichever_screen_opened_it, only_a_yes_quits,
                 losing_passes_the_score_on_and_retry_starts_afresh,
                 a_window_pauses_play_and_takes_the_keys,
                 closing_the_scores_while_they_load_cancels_that_load_alone,
                 continue_has_the_future_that_the_saved_run_had,
                 closing_the_window_saves_the_run_until_it_is_over,
                 the_inspector_freezes_and_steps_the_game);
}
