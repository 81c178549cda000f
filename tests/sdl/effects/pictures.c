/* What each effect puts on the screen. */
#include "../budget.h"
#include "game.h"

#define EXPECT_ROW(game, colours) ck_assert_str_eq(game_row(game), colours)

static void open_drawn(struct game *game, hpsm_effect_rule rule) {
    game_open(game, rule);
    game_frame(game, 0);
}

START_TEST(a_fade_goes_through_its_colour) {
    struct game game;
    open_drawn(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_FADE, .color = 0x00FF00});
    game_move(&game, START, 0);
    const char *const quarters[] = {"f00*120", "880*120", "0f0*120", "088*120", "00f*120"};
    for (size_t i = 0; i < HPSM_COUNT(quarters); i++) {
        EXPECT_ROW(&game, quarters[i]);
        game_frame(&game, 0.25);
    }
    game_close(&game);
}
END_TEST

START_TEST(a_cross_fade_mixes_the_two_pictures) {
    struct game game;
    open_drawn(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_CROSS_FADE});
    game_move(&game, START, 0.25);
    EXPECT_ROW(&game, "c04*120");
    game_close(&game);
}
END_TEST

START_TEST(a_slide_travels_the_way_that_it_is_named) {
    const struct {
        hpsm_effect_kind kind;
        const char *(*line)(const struct game *game);
        const char *colours;
    } cases[] = {{HPSM_EFFECT_SLIDE_LEFT, game_row, "f00*101 00f*19"},
                 {HPSM_EFFECT_SLIDE_RIGHT, game_row, "00f*19 f00*101"},
                 {HPSM_EFFECT_SLIDE_UP, game_column, "f00*51 00f*9"},
                 {HPSM_EFFECT_SLIDE_DOWN, game_column, "00f*9 f00*51"}};
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        struct game game;
        open_drawn(&game, (hpsm_effect_rule){.kind = cases[i].kind});
        game_move(&game, START, 0.25);
        ck_assert_str_eq(cases[i].line(&game), cases[i].colours);
        game_close(&game);
    }
}
END_TEST

/* The old picture on the left third, the new one on the right at the effect's opacity, and a mess
 * left behind. */
static void draw_thirds(const hpsm_effect *effect, void *context) {
    const hpsm_sdl_pictures *pictures = context;
    SDL_Rect third = {0, 0, pictures->width / 3, pictures->height};
    SDL_RenderCopy(pictures->renderer, pictures->before, &third, &third);
    third.x = 2 * third.w;
    SDL_SetTextureAlphaMod(pictures->after, (Uint8)(effect->progress * 255));
    SDL_RenderCopy(pictures->renderer, pictures->after, &third, &third);
    SDL_SetTextureColorMod(pictures->before, 0, 0, 0);
    SDL_SetTextureColorMod(pictures->after, 0, 0, 0);
    SDL_RenderSetScale(pictures->renderer, 3, 3);
    SDL_SetRenderTarget(pictures->renderer, NULL);
    SDL_RenderSetClipRect(pictures->renderer, &third);
}

START_TEST(a_function_of_the_users_draws_with_both_pictures_and_need_not_tidy_up) {
    for (int letterbox = 0; letterbox < 2; letterbox++) {
        struct game game;
        game_open(&game, (hpsm_effect_rule){.draw = draw_thirds, .color = 0x00FF00});
        if (letterbox)
            SDL_RenderSetLogicalSize(game.renderer, 10, 10);
        game_frame(&game, 0);
        game_move(&game, START, 0.5);
        EXPECT_ROW(&game,
                   letterbox ? "000*30 f00*20 0f0*20 088*20 000*30" : "f00*40 0f0*40 088*40");
        game_frame(&game, 0.5);
        EXPECT_ROW(&game, letterbox ? "000*30 00f*60 000*30" : "00f*120");
        game_close(&game);
    }
}
END_TEST

static void keep_progress(const hpsm_effect *effect, void *context) {
    (void)context;
    *(double *)effect->rule->user = effect->progress;
}

START_TEST(a_function_of_the_users_gets_its_rules_user_pointer) {
    double progress = 0;
    struct game game;
    game_open(&game, (hpsm_effect_rule){.draw = keep_progress, .user = &progress});
    game_frame(&game, 0);
    game_move(&game, START, 0.5);
    ck_assert_double_eq(progress, 0.5);
    game_close(&game);
}
END_TEST

static void draw_white_with_no_alpha(struct game *game) {
    SDL_SetRenderDrawBlendMode(game->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(game->renderer, 255, 255, 255, 0);
    SDL_RenderFillRect(game->renderer, NULL);
}

START_TEST(the_new_picture_is_live_and_the_old_one_is_as_it_was_seen) {
    struct game game;
    game_open(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_CROSS_FADE});
    game.draw_more = draw_white_with_no_alpha;
    game_frame(&game, 0);
    game_move(&game, START, 0.5);
    EXPECT_ROW(&game, "fff*120");
    game.draw_more = NULL;
    game_frame(&game, 0);
    EXPECT_ROW(&game, "88f*120");
    game_close(&game);
}
END_TEST

START_TEST(a_move_during_an_effect_starts_from_what_is_on_the_screen) {
    struct game game;
    open_drawn(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_SLIDE_LEFT});
    game_move(&game, START, 0.25);
    game_move(&game, PAUSE, 0);
    EXPECT_ROW(&game, "f00*101 00f*19");
    game_frame(&game, 0.5);
    EXPECT_ROW(&game, "f00*41 00f*19 0f0*60");
    game_close(&game);
}
END_TEST

START_TEST(several_moves_in_a_frame_go_from_the_first_screen_to_the_last) {
    struct game game;
    open_drawn(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_SLIDE_LEFT});
    hpsm_machine_send(game.flow.machine, START, NULL);
    game_move(&game, PAUSE, 0.5);
    EXPECT_ROW(&game, "f00*60 0f0*60");
    game_close(&game);
}
END_TEST

START_TEST(the_rules_colour_stands_in_for_a_picture_never_drawn_or_lost) {
    const Uint32 losses[] = {0, SDL_RENDER_TARGETS_RESET, SDL_RENDER_DEVICE_RESET};
    for (size_t i = 0; i < HPSM_COUNT(losses); i++) {
        struct game game;
        game_open(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_SLIDE_LEFT, .color = 0xFFFF00});
        if (losses[i])
            game_frame(&game, 0);
        game_move(&game, START, 0.25);
        ck_assert(!hpsm_sdl_stage_handle(game.stage, &(SDL_Event){.type = losses[i]}));
        game_frame(&game, 0.25);
        EXPECT_ROW(&game, "ff0*60 00f*60");
        game_frame(&game, 1);
        game_move(&game, PAUSE, 0.5);
        EXPECT_ROW(&game, "00f*60 0f0*60");
        game_close(&game);
    }
}
END_TEST

static void draw_half_white(hpsm_machine *machine, void *renderer) {
    if (hpsm_machine_is_in(machine, MENU)) {
        SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){0, 0, WIDTH / 2, HEIGHT});
    }
}

START_TEST(a_stage_clears_to_the_draw_colour_and_can_draw_with_a_function) {
    struct game game;
    game_open(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_CROSS_FADE});
    hpsm_sdl_stage_destroy(game.stage);
    game.stage = hpsm_sdl_stage_create(game.renderer, game.effects,
                                       &(hpsm_sdl_stage_desc){.draw = draw_half_white}, NULL);
    SDL_SetRenderDrawColor(game.renderer, 0, 255, 0, 255);
    ck_assert_int_eq(hpsm_sdl_stage_draw(game.stage, game.flow.machine, game.renderer), HPSM_OK);
    game_move(&game, START, 0.5);
    EXPECT_ROW(&game, "888*60 080*60");
    game_close(&game);
}
END_TEST

static void go_to_the_window(struct game *game) {
    SDL_SetRenderTarget(game->renderer, NULL);
}

START_TEST(a_stage_with_no_memory_for_a_picture_still_draws_the_game) {
    struct game game;
    struct budget budget = {.left = 1};
    game_open(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_FADE});
    hpsm_sdl_stage_destroy(game.stage);
    game.stage =
        hpsm_sdl_stage_create(game.renderer, game.effects,
                              &(hpsm_sdl_stage_desc){.allocator = budget_allocator(&budget)}, NULL);
    game.draw_more = go_to_the_window;
    hpsm_machine_send(game.flow.machine, START, NULL);
    ck_assert_int_eq(hpsm_sdl_stage_draw(game.stage, game.flow.machine, game.renderer),
                     HPSM_E_MEMORY);
    EXPECT_ROW(&game, "00f*120");
    game_close(&game);
    ck_assert_int_eq(budget.live, 0);
}
END_TEST

START_TEST(bad_arguments_to_a_stage_are_refused) {
    struct game game;
    struct budget none = {0};
    hpsm_error error;
    game_open(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_FADE});
    ck_assert_ptr_null(hpsm_sdl_stage_create(NULL, game.effects, NULL, &error));
    ck_assert_str_eq(error.message, "the stage's renderer is NULL");
    ck_assert_ptr_null(hpsm_sdl_stage_create(game.renderer, NULL, NULL, &error));
    ck_assert_str_eq(error.message, "the stage's effects are NULL");
    hpsm_sdl_stage_desc desc = {.allocator = budget_allocator(&none)};
    ck_assert_ptr_null(hpsm_sdl_stage_create(game.renderer, game.effects, &desc, &error));
    ck_assert_int_eq(error.code, HPSM_E_MEMORY);
    ck_assert_int_eq(hpsm_sdl_stage_draw(NULL, game.flow.machine, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_sdl_stage_draw(game.stage, NULL, NULL), HPSM_E_ARGUMENT);
    ck_assert(!hpsm_sdl_stage_handle(game.stage, NULL));
    hpsm_sdl_stage_destroy(NULL);
    hpsm_sdl_loop loop = {.machine = game.flow.machine, .effects = game.effects};
    ck_assert_int_eq(hpsm_sdl_run(&loop, &error), HPSM_E_ARGUMENT);
    ck_assert_str_eq(error.message, "the loop has effects, but no renderer to draw them with");
    game_close(&game);
}
END_TEST

Suite *pictures_suite(void) {
    return SUITE("pictures", a_fade_goes_through_its_colour, a_cross_fade_mixes_the_two_pictures,
                 a_slide_travels_the_way_that_it_is_named,
                 a_function_of_the_users_draws_with_both_pictures_and_need_not_tidy_up,
                 a_function_of_the_users_gets_its_rules_user_pointer,
                 the_new_picture_is_live_and_the_old_one_is_as_it_was_seen,
                 a_move_during_an_effect_starts_from_what_is_on_the_screen,
                 several_moves_in_a_frame_go_from_the_first_screen_to_the_last,
                 the_rules_colour_stands_in_for_a_picture_never_drawn_or_lost,
                 a_stage_clears_to_the_draw_colour_and_can_draw_with_a_function,
                 a_stage_with_no_memory_for_a_picture_still_draws_the_game,
                 bad_arguments_to_a_stage_are_refused);
}
