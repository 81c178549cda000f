/* A stage in each way that a game can set its renderer up. */
#include "game.h"

enum view { PLAIN, LOGICAL, SAME_SIZE, INTEGER, SCALED, VIEWPORT, CLIPPED, EVERYTHING, VIEWS };

static void set_view(SDL_Renderer *renderer, enum view view) {
    if (view == LOGICAL || view == INTEGER || view == EVERYTHING)
        SDL_RenderSetLogicalSize(renderer, 24, 24);
    if (view == SAME_SIZE)
        SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
    if (view == INTEGER)
        SDL_RenderSetIntegerScale(renderer, SDL_TRUE);
    if (view == SCALED || view == VIEWPORT)
        SDL_RenderSetScale(renderer, 2, 1.5f);
    if (view == VIEWPORT)
        SDL_RenderSetViewport(renderer, &(SDL_Rect){5, 4, 40, 30});
    if (view == EVERYTHING)
        SDL_RenderSetViewport(renderer, &(SDL_Rect){2, 2, 20, 20});
    if (view == CLIPPED || view == EVERYTHING)
        SDL_RenderSetClipRect(renderer, &(SDL_Rect){4, 2, 16, 40});
}

static void draw_mark(struct game *game) {
    SDL_SetRenderDrawColor(game->renderer, 255, 255, 255, 255);
    SDL_RenderFillRect(game->renderer, &(SDL_Rect){6, 2, 4, 2});
}

/* Paints a texture, goes to `back`, and draws the texture there. */
static void draw_through_texture(struct game *game, SDL_Texture *back) {
    SDL_SetRenderTarget(game->renderer, game->texture);
    SDL_SetRenderDrawColor(game->renderer, 255, 255, 0, 255);
    SDL_RenderClear(game->renderer);
    SDL_SetRenderTarget(game->renderer, back);
    SDL_RenderCopy(game->renderer, game->texture, NULL, &(SDL_Rect){6, 2, 4, 2});
}

static void draw_and_go_to_the_window(struct game *game) {
    draw_through_texture(game, NULL);
}

static void draw_and_go_back(struct game *game) {
    draw_through_texture(game, SDL_GetRenderTarget(game->renderer));
}

static void draw_zoomed_and_go_back(struct game *game) {
    SDL_RenderSetScale(game->renderer, 2, 2);
    draw_and_go_back(game);
    SDL_RenderSetScale(game->renderer, 1, 1);
}

static void set_the_view_and_draw(struct game *game) {
    SDL_RenderSetLogicalSize(game->renderer, 30, 30);
    SDL_SetRenderDrawBlendMode(game->renderer, SDL_BLENDMODE_ADD);
    draw_mark(game);
}

static void (*const habits[])(struct game *game) = {draw_mark, draw_and_go_to_the_window,
                                                    draw_and_go_back, draw_zoomed_and_go_back,
                                                    set_the_view_and_draw};

static void open_with(struct game *game, enum view view, void (*habit)(struct game *game)) {
    game_open(game, (hpsm_effect_rule){.kind = HPSM_EFFECT_SLIDE_LEFT});
    game->texture = SDL_CreateTexture(game->renderer, SDL_PIXELFORMAT_ARGB8888,
                                      SDL_TEXTUREACCESS_TARGET, 60, 60);
    game->draw_more = habit;
    set_view(game->renderer, view);
}

static void resize(struct game *game, int width, int height) {
    SDL_SetWindowSize(game->window, width, height);
    SDL_PumpEvents();
}

static void draw_with_no_stage(const struct game *game) {
    SDL_SetRenderDrawColor(game->renderer, 0, 0, 0, 255);
    SDL_RenderClear(game->renderer);
    hpsm_machine_draw(game->flow.machine, game->renderer);
}

static void describe(const struct game *game, char text[TEXT_SIZE]) {
    SDL_Rect logical;
    SDL_Rect viewport;
    SDL_Rect clip;
    SDL_FPoint scale;
    SDL_Color color;
    SDL_BlendMode blend;
    SDL_RenderGetLogicalSize(game->renderer, &logical.w, &logical.h);
    SDL_RenderGetViewport(game->renderer, &viewport);
    SDL_RenderGetClipRect(game->renderer, &clip);
    SDL_RenderGetScale(game->renderer, &scale.x, &scale.y);
    SDL_GetRenderDrawColor(game->renderer, &color.r, &color.g, &color.b, &color.a);
    SDL_GetRenderDrawBlendMode(game->renderer, &blend);
    add_text(text, "[%08x %dx%d, %d %d %d %d, %d %d %d %d, %g %g, %x%x%x %d %d] ", game_hash(game),
             logical.w, logical.h, viewport.x, viewport.y, viewport.w, viewport.h, clip.x, clip.y,
             clip.w, clip.h, scale.x, scale.y, color.r, color.g, color.b, blend,
             SDL_GetRenderTarget(game->renderer) != NULL);
}

/* The pixels and the renderer in a few frames that have no effect, with an effect and a resize
 * between them. */
static void play(enum view view, size_t habit, bool staged, char text[TEXT_SIZE]) {
    struct game game;
    open_with(&game, view, habits[habit]);
    text[0] = '\0';
    add_text(text, "view %d, habit %d: ", view, (int)habit);
    for (int frame = 0; frame < 8; frame++) {
        if (frame == 3)
            hpsm_machine_send(game.flow.machine, START, NULL);
        if (frame == 6)
            resize(&game, 150, 90);
        if (staged)
            game_frame(&game, 0.75);
        else
            draw_with_no_stage(&game);
        if (frame != 3 && frame != 4)
            describe(&game, text);
    }
    game_close(&game);
}

START_TEST(between_effects_the_pixels_and_the_renderer_are_as_with_no_stage) {
    for (enum view view = PLAIN; view < VIEWS; view++) {
        for (size_t habit = 0; habit < HPSM_COUNT(habits); habit++) {
            char plain[TEXT_SIZE];
            char staged[TEXT_SIZE];
            play(view, habit, false, plain);
            play(view, habit, true, staged);
            ck_assert_msg(strcmp(staged, plain) == 0, "%s, not %s", staged, plain);
        }
    }
}
END_TEST

START_TEST(an_effect_stays_where_the_game_draws) {
    const struct {
        enum view view;
        const char *row;
    } cases[] = {{PLAIN, "f00*60 00f*60"},
                 {LOGICAL, "000*30 f00*30 00f*30 000*30"},
                 {INTEGER, "000*36 f00*24 00f*24 000*36"},
                 {SCALED, "f00*60 00f*60"},
                 {VIEWPORT, "000*10 f00*40 00f*40 000*30"},
                 {CLIPPED, "000*4 f00*8 00f*8 000*100"}};
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        for (size_t habit = 0; habit < 3; habit++) {
            struct game game;
            open_with(&game, cases[i].view, habits[habit]);
            game_frame(&game, 0);
            game_move(&game, START, 0.5);
            ck_assert_str_eq(game_row(&game), cases[i].row);
            game_close(&game);
        }
    }
}
END_TEST

static void clear_to_the_states_colour(struct game *game) {
    SDL_RenderClear(game->renderer);
}

START_TEST(bars_that_a_game_colours_fade_from_old_to_new) {
    struct game game;
    open_with(&game, LOGICAL, clear_to_the_states_colour);
    game_frame(&game, 0);
    game_move(&game, START, 0.5);
    ck_assert_str_eq(game_row(&game), "808*30 f00*30 00f*30 808*30");
    game_close(&game);
}
END_TEST

START_TEST(a_resize_during_an_effect_fits_the_old_picture_to_the_new) {
    for (enum view view = PLAIN; view <= LOGICAL; view++) {
        struct game game;
        open_with(&game, view, NULL);
        game_frame(&game, 0);
        game_move(&game, START, 0.25);
        resize(&game, 200, 120);
        game_frame(&game, 0.25);
        ck_assert_str_eq(game_row(&game),
                         view == PLAIN ? "f00*100 00f*100" : "000*40 f00*60 00f*60 000*40");
        game_close(&game);
    }
}
END_TEST

START_TEST(a_target_that_is_set_before_the_call_stands_for_the_screen) {
    struct game game;
    open_with(&game, LOGICAL, NULL);
    SDL_SetRenderTarget(game.renderer, game.texture);
    game_frame(&game, 0);
    game_move(&game, START, 0.5);
    ck_assert_ptr_eq(SDL_GetRenderTarget(game.renderer), game.texture);
    ck_assert_int_eq(game.draws, 4);
    SDL_SetRenderTarget(game.renderer, NULL);
    SDL_RenderCopy(game.renderer, game.texture, NULL, NULL);
    ck_assert_str_eq(game_row(&game), "000*30 f00*30 00f*30 000*30");
    game_close(&game);
}
END_TEST

static hpsm_sdl_inspector *inspector;

static void label_the_actor(struct game *game) {
    hpsm_sdl_inspector_label(inspector, game->flow.machine, 12, 20);
}

static Uint32 hash_with_label(enum view view, bool staged) {
    struct game game;
    open_with(&game, view, label_the_actor);
    resize(&game, 900, 300);
    inspector = hpsm_sdl_inspector_create(game.renderer, NULL, NULL);
    hpsm_sdl_inspector_command(inspector, HPSM_SDL_TOGGLE);
    if (staged)
        game_frame(&game, 0);
    else
        draw_with_no_stage(&game);
    ck_assert_int_eq(hpsm_sdl_inspector_draw(inspector), HPSM_OK);
    Uint32 hash = game_hash(&game);
    hpsm_sdl_inspector_destroy(inspector);
    game_close(&game);
    return hash;
}

START_TEST(the_inspectors_labels_are_where_they_would_be_with_no_stage) {
    for (enum view view = PLAIN; view < VIEWS; view++)
        ck_assert_uint_eq(hash_with_label(view, true), hash_with_label(view, false));
}
END_TEST

static int draws_in_a_hundred_frames(enum view view, void (*habit)(struct game *game)) {
    struct game game;
    open_with(&game, view, habit);
    for (int frame = 0; frame < 100; frame++)
        game_frame(&game, 0);
    game_close(&game);
    return game.draws;
}

START_TEST(a_game_is_drawn_once_a_frame_or_seldom_twice_if_it_sets_targets) {
    for (enum view view = PLAIN; view < VIEWS; view++)
        ck_assert_int_eq(draws_in_a_hundred_frames(view, draw_mark), 100);
    ck_assert_int_eq(draws_in_a_hundred_frames(PLAIN, set_the_view_and_draw), 101);
    ck_assert_int_le(draws_in_a_hundred_frames(PLAIN, draw_and_go_to_the_window), 107);
}
END_TEST

Suite *views_suite(void) {
    return SUITE("views", between_effects_the_pixels_and_the_renderer_are_as_with_no_stage,
                 an_effect_stays_where_the_game_draws,
                 bars_that_a_game_colours_fade_from_old_to_new,
                 a_resize_during_an_effect_fits_the_old_picture_to_the_new,
                 a_target_that_is_set_before_the_call_stands_for_the_screen,
                 the_inspectors_labels_are_where_they_would_be_with_no_stage,
                 a_game_is_drawn_once_a_frame_or_seldom_twice_if_it_sets_targets);
}
