#include "events.h"
#include "fixture.h"
#include "host/playback.h"
#include "store/saved_world.h"
#include "store/scores.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "hpsm-demo scores 1\n"
#define TABLE HEADING "# points gems stomps seconds outcome\n900 8 2 61 won\n50 1 0 120 late\n"

static void assert_reads_as_table(const void *bytes, size_t size) {
    struct scores scores;
    struct problem problem;
    struct file file;
    ck_assert_msg(scores_parse(&scores, bytes, size, &problem), "%s", problem.text);
    scores_print(&scores, &file);
    ck_assert_str_eq(file.bytes, TABLE);
}

START_TEST(scores_read_alike_however_an_editor_saved_them) {
    static const char *const texts[] = {
        TABLE,
        "\xef\xbb\xbfhpsm-demo scores 1\r\n\r\n900 8 2 61 won\r\n50 1 0 120 late",
        "\r hpsm-demo scores 1 \r50\t1\t0\t120\tLATE # caf\xc3\xa9\r900  8 2 61 Won\r\r",
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++)
        assert_reads_as_table(texts[i], strlen(texts[i]));
}
END_TEST

START_TEST(scores_in_another_encoding_are_refused_by_name) {
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {{"\xff\xfeh\0p\0", 6}, {"h\0p\0", 4}, {"\0h\0p", 4}, {"# caf\xe9\n", 7}};
    for (size_t i = 0; i < HPSM_COUNT(files); i++) {
        struct scores scores;
        struct problem problem;
        ck_assert(!scores_parse(&scores, files[i].bytes, files[i].size, &problem));
        ck_assert_str_eq(problem.text, "it is not UTF-8 text: save it as UTF-8");
    }
}
END_TEST

START_TEST(damaged_scores_name_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"900 8 2 61 won", "line 1: expected \"hpsm-demo scores 1\""},
        {"hpsm-demo scores 2", "line 1: this is version 2, and the game reads version 1"},
        {HEADING "\r\n900 8", "line 3: expected points, gems, stomps, seconds and an outcome"},
        {HEADING "-1 8 2 61 won", "line 2: points must be from 0 to 9999999, not \"-1\""},
        {HEADING "9 4294967297 2 61 won",
         "line 2: gems must be from 0 to 9999, not \"4294967297\""},
        {HEADING "9 8 2 61 drew", "line 2: the outcome must be won, fell or late, not \"drew\""},
        {HEADING "9 8 2 61 won twice", "line 2: it has more than 5 words"},
        {HEADING "1234567890123456789012345", "line 2: a word is longer than 24 letters"},
        {HEADING "\x01", "line 2: character 1 is not plain text"},
        {HEADING "9\xc2\xa0", "line 2: only a comment may hold characters that are not ASCII"},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        struct scores scores;
        struct problem problem;
        ck_assert(!scores_parse(&scores, cases[i][0], strlen(cases[i][0]), &problem));
        ck_assert_str_eq(problem.text, cases[i][1]);
    }
}
END_TEST

START_TEST(the_table_keeps_the_best_and_an_earlier_tie_stays_ahead) {
    struct scores scores = {0};
    for (int i = 1; i <= MOST_SCORES; i++)
        ck_assert_int_eq(scores_add(&scores, (struct score){.points = 10 * i}), 1);
    ck_assert_int_eq(scores_add(&scores, (struct score){.points = 10}), 0);
    ck_assert_int_eq(scores_add(&scores, (struct score){.points = 70}), 3);
    ck_assert_int_eq(scores.rows[MOST_SCORES - 1].points, 20);
}
END_TEST

START_TEST(a_damaged_table_is_reported_and_kept_and_can_be_retried) {
    write_file(SCORES_FILE, HEADING "many\n");
    open_game();
    tap(SDLK_RETURN);
    world_in_play()->score = (struct score){.points = 50, .outcome = OUTCOME_WON};
    pass(2);
    ck_assert_ptr_nonnull(strstr(live.app.notice.text, "the score is not saved"));
    tap(SDLK_TAB);
    await("scores", HPSM_WINDOW_FAILED);
    ck_assert_ptr_nonnull(
        strstr(hpsm_window_status_of(live.app.windows.scores.window).error, "scores.txt: line 2"));
    ck_assert_str_eq(read_file(SCORES_FILE), HEADING "many\n");

    write_file(SCORES_FILE, TABLE);
    tap(SDLK_RIGHT);
    tap(SDLK_RETURN);
    await("scores", HPSM_WINDOW_READY);
    const struct scores *shown = hpsm_window_status_of(live.app.windows.scores.window).content;
    ck_assert_int_eq(shown->rows[0].points, 900);
    close_game();
}
END_TEST

START_TEST(options_outlast_the_session) {
    open_game();
    tap(SDLK_UP);
    tap(SDLK_UP);
    tap(SDLK_RETURN);
    tap(SDLK_LEFT);
    tap(SDLK_DOWN);
    tap(SDLK_RETURN);
    close_game();
    ck_assert_str_eq(read_file(SETTINGS_FILE),
                     "hpsm-demo settings 1\nlives 2\nshake off\nticker on\nfullscreen off\n");
    open_game();
    tap(SDLK_RETURN);
    ck_assert_int_eq(world_in_play()->lives, 2);
    close_game();
}
END_TEST

START_TEST(damaged_settings_change_nothing_and_are_kept) {
    const char *text = "hpsm-demo settings 1\nshake off\nlives 0\n";
    write_file(SETTINGS_FILE, text);
    write_file(SETTINGS_FILE ".kept1", "older");
    open_game();
    ck_assert(live.app.settings.shake);
    ck_assert_ptr_nonnull(strstr(live.app.notice.text, "line 3: lives must be from 1 to 5"));
    ck_assert_str_eq(read_file(SETTINGS_FILE ".kept1"), "older");
    ck_assert_str_eq(read_file(SETTINGS_FILE ".kept2"), text);
    close_game();
}
END_TEST

START_TEST(settings_in_another_encoding_change_nothing_and_are_kept) {
    const char *text = "hpsm-demo settings 1\nshake off # caf\xe9\n";
    write_file(SETTINGS_FILE, text);
    open_game();
    ck_assert(live.app.settings.shake);
    ck_assert_ptr_nonnull(strstr(live.app.notice.text, "settings.txt: it is not UTF-8"));
    ck_assert_str_eq(read_file(SETTINGS_FILE ".kept1"), text);
    close_game();
}
END_TEST

START_TEST(a_damaged_saved_game_leaves_the_menu_and_is_kept) {
    write_file(SAVED_GAME_FILE, "not a snapshot");
    open_game();
    tap(SDLK_DOWN);
    tap(SDLK_RETURN);
    ck_assert_str_eq(screen(), "menu");
    ck_assert_ptr_nonnull(strstr(live.app.notice.text, "cannot use saved-game.bin"));
    ck_assert_str_eq(read_file(SAVED_GAME_FILE ".kept1"), "not a snapshot");
    close_game();
}
END_TEST

START_TEST(a_saved_game_of_version_1_still_continues) {
    struct problem problem;
    struct file file;
    ck_assert_ptr_nonnull(getenv("HPSM_SOURCE"));
    make_folder();
    ck_assert_msg(
        folder_read(getenv("HPSM_SOURCE"), "tests/demo/saved-game-1.bin", &file, &problem) &&
            folder_write(folder, SAVED_GAME_FILE, &file, &problem),
        "%s", problem.text);
    open_game();
    tap(SDLK_DOWN);
    tap(SDLK_RETURN);
    ck_assert_str_eq(screen(), "paused");
    ck_assert_int_eq(world_in_play()->lives, 2);
    ck_assert_int_eq(world_in_play()->score.points, 100);
    close_game();
}
END_TEST

static bool loads(const struct file *file, size_t size) {
    struct world world;
    bool loaded =
        world_open(&world, &live.app.actor_charts) && world_load(&world, file->bytes, size);
    world_close(&world);
    return loaded;
}

START_TEST(a_saved_world_that_is_cut_or_impossible_is_refused) {
    struct file file = {.size = 0};
    open_game();
    tap(SDLK_RETURN);
    size_t size = world_save(world_in_play(), file.bytes, sizeof file.bytes);
    for (size_t cut = 0; cut <= size + 1; cut++)
        ck_assert(loads(&file, cut) == (cut == size));
    world_in_play()->player.body.at.x = LEVEL_WIDTH;
    world_save(world_in_play(), file.bytes, sizeof file.bytes);
    ck_assert(!loads(&file, size));
    close_game();
}
END_TEST

START_TEST(a_folder_that_cannot_be_written_is_reported_and_play_goes_on) {
    open_game();
    live.app.folder = "/dev/null";
    tap(SDLK_RETURN);
    tap(SDLK_ESCAPE);
    ck_assert_ptr_nonnull(strstr(live.app.notice.text, "cannot write /dev/null/saved-game.bin"));
    tap(SDLK_ESCAPE);
    ck_assert_str_eq(screen(), "playing");
    close_game();
}
END_TEST

/* Records one frame, slips in a press that the game never got unless it is 0, and replays that. */
static bool replays(double dt, hpsm_id forged, struct problem *problem) {
    char path[LONGEST_PATH];
    make_folder();
    ck_assert(folder_path(path, folder, "session.rec", problem) &&
              display_open(&display, NULL, true, problem) &&
              live_open(&live, &display, &(struct live_desc){.record = path}, problem));
    live_frame(&live, dt);
    if (forged)
        hpsm_recorder_input(live.recorder, SOURCE_PRESS, forged, NULL, 0);
    ck_assert(live_close(&live, problem));
    bool replayed = playback_run(&display, path, NULL, NULL, problem);
    display_close(&display);
    return replayed;
}

START_TEST(a_replay_does_not_wait_out_a_recorded_stall) {
    struct problem problem;
    ck_assert_msg(replays(1e18, 0, &problem), "%s", problem.text);
}
END_TEST

START_TEST(a_replay_that_makes_another_move_fails_and_names_it) {
    struct problem problem;
    ck_assert(!replays(FRAME, EVENT_CONFIRM, &problem));
    ck_assert_ptr_nonnull(strstr(problem.text, "menu -> playing"));
}
END_TEST

Suite *files_suite(void) {
    return SUITE(
        "files", scores_read_alike_however_an_editor_saved_them,
        scores_in_another_encoding_are_refused_by_name, damaged_scores_name_the_line_and_the_cause,
        the_table_keeps_the_best_and_an_earlier_tie_stays_ahead,
        a_damaged_table_is_reported_and_kept_and_can_be_retried, options_outlast_the_session,
        damaged_settings_change_nothing_and_are_kept,
        settings_in_another_encoding_change_nothing_and_are_kept,
        a_damaged_saved_game_leaves_the_menu_and_is_kept, a_saved_game_of_version_1_still_continues,
        a_saved_world_that_is_cut_or_impossible_is_refused,
        a_folder_that_cannot_be_written_is_reported_and_play_goes_on,
        a_replay_does_not_wait_out_a_recorded_stall,
        a_replay_that_makes_another_move_fails_and_names_it);
}
