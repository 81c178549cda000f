#include "fixture.h"
#include "view/text.h"

static void repeat(SDL_Keycode key) {
    SDL_Keysym keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key};
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = keysym}});
}

static void assert_player_is(hpsm_id state) {
    pass(0.1);
    ck_assert_int_eq(hpsm_machine_state(world_in_play()->player_machine), state);
}

START_TEST(a_key_released_during_a_pause_is_not_stuck) {
    open_game();
    tap(SDLK_RETURN);
    key_down(SDLK_RIGHT);
    assert_player_is(PLAYER_MOVE);
    tap(SDLK_ESCAPE);
    key_up(SDLK_RIGHT);
    tap(SDLK_ESCAPE);
    assert_player_is(PLAYER_STAND);
    close_game();
}
END_TEST

START_TEST(losing_focus_pauses_and_never_resumes) {
    SDL_Event lost = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    open_game();
    tap(SDLK_RETURN);
    key_down(SDLK_d);
    assert_player_is(PLAYER_MOVE);
    key_up(SDLK_d);
    push(lost);
    push(lost);
    ck_assert_str_eq(screen(), "paused");
    tap(SDLK_ESCAPE);
    assert_player_is(PLAYER_STAND);
    close_game();
}
END_TEST

START_TEST(repeat_moves_through_a_menu_but_never_confirms_goes_back_or_pauses) {
    open_game();
    key_down(SDLK_DOWN);
    repeat(SDLK_DOWN);
    repeat(SDLK_DOWN);
    repeat(SDLK_DOWN);
    key_up(SDLK_DOWN);
    key_down(SDLK_RETURN);
    repeat(SDLK_RETURN);
    key_up(SDLK_RETURN);
    ck_assert_str_eq(moves_of("flow"), "menu -> confirm_quit\n");
    key_down(SDLK_ESCAPE);
    tap(SDLK_DOWN);
    tap(SDLK_RETURN);
    repeat(SDLK_ESCAPE);
    key_up(SDLK_ESCAPE);
    key_down(SDLK_ESCAPE);
    repeat(SDLK_ESCAPE);
    ck_assert_str_eq(moves_of("flow"),
                     "confirm_quit -> menu\nmenu -> playing\nplaying -> paused\n");
    close_game();
}
END_TEST

static void press_button(SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    pass(0);
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    pass(0);
}

START_TEST(a_controller_plugged_in_works_menus_and_play_and_pulling_it_out_pauses) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    open_game();
    ck_assert_int_eq(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    ck_assert_ptr_nonnull(pad);
    pass(0);
    press_button(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    press_button(pad, SDL_CONTROLLER_BUTTON_A);
    press_button(pad, SDL_CONTROLLER_BUTTON_B);
    press_button(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press_button(pad, SDL_CONTROLLER_BUTTON_A);
    ck_assert_str_eq(moves_of("flow"),
                     "menu -> confirm_quit\nconfirm_quit -> menu\nmenu -> playing\n");

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    assert_player_is(PLAYER_MOVE);
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    pass(0);
    ck_assert_str_eq(screen(), "paused");
    tap(SDLK_ESCAPE);
    assert_player_is(PLAYER_STAND);
    close_game();
}
END_TEST

/* Finds the selected button in the picture, and clicks just outside it and just inside. */
static void assert_play_is_hit_where_it_is_drawn(int column, int density) {
    int top = 0;
    pass(1);
    display_draw(&display, &live.app);
    while (pixel_at(column * density, top * density) != GOLD ||
           pixel_at(column * density, (top + 12) * density) != GOLD)
        ck_assert_int_lt(++top, 1000);
    click(column, top - 3);
    ck_assert_str_eq(screen(), "menu");
    click(column, top + 2);
    ck_assert_str_eq(screen(), "playing");
}

START_TEST(the_mouse_hits_what_is_drawn_in_a_tall_window) {
    open_game();
    SDL_SetWindowSize(display.canvas.window, 480, 700);
    assert_play_is_hit_where_it_is_drawn(155, 1);
    close_game();
}
END_TEST

START_TEST(the_mouse_hits_what_is_drawn_on_a_wide_high_density_screen) {
    open_game();
    SDL_SetWindowSize(display.canvas.window, 700, 270);
    pass(0);
    SDL_Texture *dense = SDL_CreateTexture(display.canvas.renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_TARGET, 1400, 540);
    ck_assert_int_eq(SDL_SetRenderTarget(display.canvas.renderer, dense), 0);
    assert_play_is_hit_where_it_is_drawn(265, 2);
    SDL_DestroyTexture(dense);
    close_game();
}
END_TEST

START_TEST(a_double_click_does_not_answer_the_question_that_it_opens) {
    SDL_Event event = {
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 500, .y = 345}};
    open_game();
    tap(SDLK_RETURN);
    tap(SDLK_ESCAPE);
    for (event.button.clicks = 1; event.button.clicks <= 2; event.button.clicks++)
        push(event);
    ck_assert_str_eq(screen(), "confirm_quit");
    click(500, 345);
    ck_assert_str_eq(screen(), "menu");
    close_game();
}
END_TEST

START_TEST(a_key_with_alt_is_left_to_the_system) {
    open_game();
    push((SDL_Event){
        .key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_RETURN, .mod = KMOD_LALT}}});
    ck_assert_str_eq(screen(), "menu");
    close_game();
}
END_TEST

/* The sky is one colour from side to side, and the pause card's top is above the dialog's. */
static bool shows_top_of_pause_card(void) {
    pass(1);
    display_draw(&display, &live.app);
    return pixel_at(480, 124) != pixel_at(300, 124);
}

START_TEST(the_pause_card_does_not_show_behind_the_question) {
    open_game();
    tap(SDLK_RETURN);
    tap(SDLK_ESCAPE);
    ck_assert(shows_top_of_pause_card());
    tap(SDLK_UP);
    tap(SDLK_RETURN);
    ck_assert_str_eq(screen(), "confirm_quit");
    ck_assert(!shows_top_of_pause_card());
    tap(SDLK_ESCAPE);
    ck_assert(shows_top_of_pause_card());
    close_game();
}
END_TEST

static float draw_word(const char *word) {
    canvas_begin(&display.canvas);
    return draw_text(&display.canvas, 0, 10, STYLE(16, CREAM, ALIGN_LEFT), "%s", word);
}

static int lit_pixels(void) {
    int count = 0;
    for (int x = 0; x < 40; x++)
        count += pixel_at(x, 10) >> 8 != 0;
    return count;
}

/* A texture belongs to one renderer, so on another the old ones draw nothing. */
START_TEST(text_is_made_again_after_the_renderer_loses_its_textures) {
    static const Uint32 losses[] = {SDL_RENDER_TARGETS_RESET, SDL_RENDER_DEVICE_RESET};
    for (size_t i = 0; i < HPSM_COUNT(losses); i++) {
        open_game();
        SDL_Surface *surface =
            SDL_CreateRGBSurfaceWithFormat(0, 960, 540, 32, SDL_PIXELFORMAT_RGB888);
        SDL_Renderer *first = display.canvas.renderer;
        draw_word("word");
        display.canvas.renderer = SDL_CreateSoftwareRenderer(surface);
        draw_word("word");
        ck_assert_int_eq(lit_pixels(), 0);
        push((SDL_Event){.type = losses[i]});
        draw_word("word");
        ck_assert_int_gt(lit_pixels(), 0);

        typesetter_flush(display.canvas.typesetter);
        SDL_DestroyRenderer(display.canvas.renderer);
        SDL_FreeSurface(surface);
        display.canvas.renderer = first;
        close_game();
    }
}
END_TEST

START_TEST(empty_text_draws_nothing) {
    open_game();
    ck_assert_float_eq(draw_word(""), 0);
    ck_assert_int_eq(lit_pixels(), 0);
    close_game();
}
END_TEST

Suite *devices_suite(void) {
    return SUITE(
        "devices", a_key_released_during_a_pause_is_not_stuck,
        losing_focus_pauses_and_never_resumes,
        repeat_moves_through_a_menu_but_never_confirms_goes_back_or_pauses,
        a_controller_plugged_in_works_menus_and_play_and_pulling_it_out_pauses,
        the_mouse_hits_what_is_drawn_in_a_tall_window,
        the_mouse_hits_what_is_drawn_on_a_wide_high_density_screen,
        a_double_click_does_not_answer_the_question_that_it_opens,
        a_key_with_alt_is_left_to_the_system, the_pause_card_does_not_show_behind_the_question,
        text_is_made_again_after_the_renderer_loses_its_textures, empty_text_draws_nothing);
}
