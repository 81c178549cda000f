/* Presses and time while an effect runs, in a loop of one's own and in hpsm_sdl_run(). */
#include "game.h"

#define EXPECT_LOG(game, events) ck_assert_str_eq(game_log(game), events)

static const hpsm_sdl_binding bindings[] = {
    {.event = START, .key = SDLK_RETURN, .control = HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_A)},
    {.event = DOWN,
     .key = SDLK_DOWN,
     .control = HPSM_SDL_AXIS_PLUS(SDL_CONTROLLER_AXIS_LEFTY),
     .repeats = true},
    {.event = RIGHT, .key = SDLK_RIGHT, .released = STOP},
    {.event = RIGHT, .key = SDLK_d, .released = STOP},
    {.event = PAUSE, .key = SDLK_d, .released = STOP},
    {.event = DOWN, .key = SDLK_s, .released = STOP},
};

static hpsm_sdl_input *map_of(const struct game *game, const hpsm_effects *effects) {
    return hpsm_sdl_input_create(&(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings),
                                                        .machine = game->flow.machine,
                                                        .focus_lost = BLUR, .effects = effects},
                                 NULL);
}

static SDL_Event key(Uint32 type, SDL_Keycode code) {
    return (SDL_Event){.key = {.type = type, .keysym.sym = code}};
}

static void give(hpsm_sdl_input *map, SDL_Event event) {
    hpsm_sdl_input_handle(map, &event);
}

static void push_stick(hpsm_sdl_input *map, Sint16 value) {
    give(map, (SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                    .axis = SDL_CONTROLLER_AXIS_LEFTY,
                                    .value = value}});
}

/* A game whose menu has just been left, with an effect. */
static hpsm_sdl_input *open_fading(struct game *game, bool presses_pass) {
    game_open(game, (hpsm_effect_rule){.kind = HPSM_EFFECT_FADE, .presses_pass = presses_pass});
    hpsm_sdl_input *map = map_of(game, game->effects);
    give(map, key(SDL_KEYDOWN, SDLK_RETURN));
    EXPECT_LOG(game, "start ");
    return map;
}

static void close_both(struct game *game, hpsm_sdl_input *map) {
    hpsm_sdl_input_destroy(map);
    game_close(game);
}

START_TEST(start_pressed_twice_acts_once_and_the_level_spends_no_time_in_the_dark) {
    struct game game;
    game_open(&game, (hpsm_effect_rule){.kind = HPSM_EFFECT_CROSS_FADE, .seconds = 0.3});
    hpsm_sdl_input *map = map_of(&game, game.effects);
    game_frame(&game, 1.0 / 60);
    for (int frame = 0; frame <= 18; frame++) {
        if (frame == 0 || frame == 6) {
            give(map, key(SDL_KEYDOWN, SDLK_RETURN));
            give(map, key(SDL_KEYUP, SDLK_RETURN));
        }
        hpsm_sdl_input_update(map, 1.0 / 60);
        game_frame(&game, 1.0 / 60);
        ck_assert_str_eq(flow_state(&game.flow), "playing");
        ck_assert_double_eq(game_time_in(&game, PLAYING), 0);
        if (frame == 9)
            ck_assert_str_eq(game_row(&game), "808*120");
    }
    EXPECT_LOG(&game, "start ");
    ck_assert_str_eq(game_row(&game), "00f*120");
    game_frame(&game, 1);
    ck_assert_double_eq(game_time_in(&game, PLAYING), 1);
    give(map, key(SDL_KEYDOWN, SDLK_RETURN));
    ck_assert_str_eq(flow_state(&game.flow), "paused");
    close_both(&game, map);
}
END_TEST

START_TEST(a_stage_holds_back_presses_and_nothing_else) {
    const Uint32 presses[] = {SDL_KEYDOWN,         SDL_TEXTINPUT,
                              SDL_MOUSEBUTTONDOWN, SDL_MOUSEWHEEL,
                              SDL_JOYBUTTONDOWN,   SDL_CONTROLLERBUTTONDOWN,
                              SDL_FINGERDOWN,      SDL_CONTROLLERTOUCHPADDOWN};
    const Uint32 others[] = {SDL_KEYUP,       SDL_MOUSEBUTTONUP,        SDL_MOUSEMOTION,
                             SDL_FINGERUP,    SDL_CONTROLLERBUTTONUP,   SDL_QUIT,
                             SDL_WINDOWEVENT, SDL_CONTROLLERAXISMOTION, SDL_CONTROLLERDEVICEADDED};
    for (int passes = 0; passes < 2; passes++) {
        struct game game;
        hpsm_sdl_input *map = open_fading(&game, passes);
        for (size_t i = 0; i < HPSM_COUNT(presses); i++)
            ck_assert(hpsm_sdl_stage_handle(game.stage, &(SDL_Event){.type = presses[i]}) !=
                      passes);
        for (size_t i = 0; i < HPSM_COUNT(others); i++)
            ck_assert(!hpsm_sdl_stage_handle(game.stage, &(SDL_Event){.type = others[i]}));
        give(map, key(SDL_KEYDOWN, SDLK_DOWN));
        EXPECT_LOG(&game, passes ? "down " : "");
        hpsm_effects_finish(game.effects);
        ck_assert(!hpsm_sdl_stage_handle(game.stage, &(SDL_Event){.type = SDL_KEYDOWN}));
        close_both(&game, map);
    }
}
END_TEST

START_TEST(a_map_sends_releases_and_the_loss_of_focus_during_an_effect) {
    struct game game;
    hpsm_sdl_input *map = open_fading(&game, false);
    give(map, key(SDL_KEYDOWN, SDLK_RIGHT));
    give(map, key(SDL_KEYUP, SDLK_RIGHT));
    give(map, key(SDL_KEYDOWN, SDLK_RIGHT));
    give(map,
         (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    EXPECT_LOG(&game, "stop stop blur ");
    hpsm_effects_finish(game.effects);
    hpsm_sdl_input_update(map, 0);
    EXPECT_LOG(&game, "");
    close_both(&game, map);
}
END_TEST

START_TEST(what_is_pressed_during_an_effect_is_held_after_it_and_only_then_repeats) {
    struct game game;
    hpsm_sdl_input *map = open_fading(&game, false);
    SDL_Event repeat = key(SDL_KEYDOWN, SDLK_DOWN);
    repeat.key.repeat = 1;
    give(map, (SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN}});
    give(map, key(SDL_KEYUP, SDLK_RETURN));
    push_stick(map, 30000);
    give(map, repeat);
    give(map, key(SDL_KEYUP, SDLK_DOWN));
    hpsm_sdl_input_update(map, 1);
    hpsm_effects_finish(game.effects);
    push_stick(map, 31000);
    hpsm_sdl_input_update(map, 0);
    EXPECT_LOG(&game, "");
    ck_assert(hpsm_sdl_input_held(map, START) && hpsm_sdl_input_held(map, DOWN));
    hpsm_sdl_input_update(map, 1);
    give(map, repeat);
    EXPECT_LOG(&game, "down down ");
    close_both(&game, map);
}
END_TEST

START_TEST(a_binding_with_a_release_is_pressed_once_after_the_effect_if_it_is_still_down) {
    struct game game;
    hpsm_sdl_input *map = open_fading(&game, false);
    give(map, key(SDL_KEYDOWN, SDLK_d));
    hpsm_sdl_input_update(map, 0);
    EXPECT_LOG(&game, "");
    hpsm_effects_finish(game.effects);
    hpsm_sdl_input_update(map, 0);
    hpsm_sdl_input_update(map, 0);
    EXPECT_LOG(&game, "right ");
    close_both(&game, map);
}
END_TEST

/* A run of hpsm_sdl_run() in which each frame's events are pushed as the one before is drawn. */
struct run {
    struct game game;
    hpsm_sdl_loop loop;
    void (*script)(struct run *run);
    int frames, presses_seen, frames_waited;
};

static void push(SDL_Event event) {
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
}

static bool count_press(const SDL_Event *event, void *user) {
    ((struct run *)user)->presses_seen += event->type == SDL_KEYDOWN;
    return false;
}

static void count_waiting(const hpsm_sdl_frame *frame, void *user) {
    ((struct run *)user)->frames_waited +=
        frame->real_dt > 0 && frame->dt == 0 && !frame->fixed_steps;
}

static void follow_script(SDL_Renderer *renderer, void *user) {
    struct run *run = user;
    ck_assert_ptr_eq(renderer, run->game.renderer);
    run->frames++;
    run->script(run);
}

/* The effect is too long to end by itself, however slow the frames. */
static void run_script(struct run *run, void (*script)(struct run *run)) {
    struct game *game = &run->game;
    *run = (struct run){.script = script};
    game_open(game, (hpsm_effect_rule){.kind = HPSM_EFFECT_SLIDE_LEFT, .seconds = 1e6});
    run->loop = (hpsm_sdl_loop){.machine = game->flow.machine,
                                .renderer = game->renderer,
                                .input = map_of(game, NULL),
                                .inspector = hpsm_sdl_inspector_create(game->renderer, NULL, NULL),
                                .on_sdl_event = count_press,
                                .on_frame = count_waiting,
                                .user = run,
                                .effects = game->effects,
                                .on_draw_over = follow_script};
    ck_assert_int_eq(hpsm_sdl_run(&run->loop, NULL), HPSM_OK);
}

static void close_run(struct run *run) {
    hpsm_sdl_inspector_destroy(run->loop.inspector);
    close_both(&run->game, run->loop.input);
}

static void press_twice_then_quit(struct run *run) {
    ck_assert_str_eq(game_row(&run->game), "f00*120");
    if (run->frames == 1) {
        push(key(SDL_KEYDOWN, SDLK_RETURN));
        push(key(SDL_KEYUP, SDLK_RETURN));
        push(key(SDL_KEYDOWN, SDLK_RETURN));
    } else if (run->frames == 4) {
        SDL_SetRenderDrawColor(run->game.renderer, 255, 255, 255, 255);
        SDL_RenderFillRect(run->game.renderer, &(SDL_Rect){0, 0, 20, HEIGHT});
        push((SDL_Event){.type = SDL_QUIT});
    }
}

START_TEST(the_loop_holds_back_time_and_a_second_press_in_the_same_frame_but_not_a_quit) {
    struct run run;
    run_script(&run, press_twice_then_quit);
    EXPECT_LOG(&run.game, "start ");
    ck_assert_int_eq(run.presses_seen, 1);
    ck_assert(hpsm_sdl_input_held(run.loop.input, START));
    ck_assert_double_eq(game_time_in(&run.game, PLAYING), 0);
    ck_assert_int_eq(run.frames_waited, 3);
    ck_assert_str_eq(game_row(&run.game), "fff*20 f00*100");

    give(run.loop.input, key(SDL_KEYDOWN, SDLK_DOWN)); /* The map is its own again. */
    EXPECT_LOG(&run.game, "down ");
    close_run(&run);
}
END_TEST

static void end_the_load(const hpsm_sdl_frame *frame, void *user) {
    ck_assert_double_gt(frame->dt, 0);
    hpsm_machine_send(((struct run *)user)->game.flow.machine, START, NULL);
    push((SDL_Event){.type = SDL_QUIT});
}

static void move_in_the_next_on_frame(struct run *run) {
    run->loop.on_frame = end_the_load;
}

START_TEST(a_screen_entered_from_on_frame_gets_none_of_that_frames_time) {
    struct run run;
    run_script(&run, move_in_the_next_on_frame);
    ck_assert_double_eq(game_time_in(&run.game, PLAYING), 0);
    close_run(&run);
}
END_TEST

static void freeze_step_and_press(struct run *run) {
    const hpsm_effect *effect = hpsm_effects_current(run->game.effects);
    static double frozen_at;
    switch (run->frames) {
    case 1:
        push(key(SDL_KEYDOWN, SDLK_RETURN));
        break;
    case 3:
        frozen_at = effect->progress;
        push(key(SDL_KEYDOWN, SDLK_F1));
        push(key(SDL_KEYDOWN, SDLK_F4));
        break;
    case 5:
        ck_assert_double_eq(effect->progress, frozen_at);
        push(key(SDL_KEYDOWN, SDLK_F5));
        break;
    case 7:
        ck_assert_double_eq_tol((effect->progress - frozen_at) * 1e6, 1.0 / 60, 1e-9);
        push(key(SDL_KEYDOWN, SDLK_RETURN));
        break;
    case 8:
        ck_assert_str_eq(game_row(&run->game), "0f0*120");
        push((SDL_Event){.type = SDL_QUIT});
        break;
    default:
        break;
    }
}

START_TEST(frozen_an_effect_stands_still_and_steps_until_a_press_and_a_move_has_none) {
    struct run run;
    run_script(&run, freeze_step_and_press);
    EXPECT_LOG(&run.game, "start start ");
    close_run(&run);
}
END_TEST

START_TEST(presses_that_waited_are_sent_in_the_order_pressed) {
    struct game game;
    hpsm_sdl_input *map = open_fading(&game, false);
    give(map, key(SDL_KEYDOWN, SDLK_s));
    give(map, key(SDL_KEYDOWN, SDLK_RIGHT));
    hpsm_effects_finish(game.effects);
    hpsm_sdl_input_update(map, 0);
    EXPECT_LOG(&game, "down right ");
    close_both(&game, map);
}
END_TEST

static bool keep_keys(const SDL_Event *event, void *user) {
    (void)user;
    return event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
}

static void tap_under_a_text_box(struct run *run) {
    if (run->frames == 1) {
        run->loop.on_sdl_event = keep_keys;
        hpsm_machine_send(run->game.flow.machine, START, NULL);
        push(key(SDL_KEYDOWN, SDLK_RIGHT));
        push(key(SDL_KEYUP, SDLK_RIGHT));
    } else if (run->frames == 2) {
        hpsm_effects_finish(run->game.effects);
    } else {
        push((SDL_Event){.type = SDL_QUIT});
    }
}

START_TEST(a_key_tapped_during_an_effect_does_not_stick_though_a_hook_keeps_its_release) {
    struct run run;
    run_script(&run, tap_under_a_text_box);
    ck_assert(!hpsm_sdl_input_held(run.loop.input, RIGHT));
    EXPECT_LOG(&run.game, "start stop ");
    close_run(&run);
}
END_TEST

static void leave_for_the_level(hpsm_call *call) {
    hpsm_change(call, PLAYING, NULL);
    push((SDL_Event){.type = SDL_QUIT});
}

static void count_step(hpsm_call *call) {
    ++*(int *)hpsm_owner(call);
}

START_TEST(a_screen_entered_in_a_fixed_update_gets_none_of_that_frames_other_steps) {
    static const hpsm_state_desc states[] = {{.id = MENU, .on_fixed_update = leave_for_the_level},
                                             {.id = PLAYING, .on_fixed_update = count_step}};
    static const hpsm_effect_rule rules[] = {{.kind = HPSM_EFFECT_FADE}};
    struct game window;
    game_open(&window, rules[0]);
    int steps = 0;
    hpsm_chart *chart = hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(states)}, NULL);
    hpsm_machine *machine = hpsm_machine_create(chart, &steps);
    hpsm_machine_start(machine, NULL);
    /* A frame sleeps until it has several fixed steps. */
    hpsm_sdl_loop loop = {.machine = machine,
                          .renderer = window.renderer,
                          .clock = {.fixed_dt = 0.001, .min_dt = 0.01},
                          .effects = hpsm_effects_create(
                              machine, &(hpsm_effects_desc){HPSM_EFFECT_RULES(rules)}, NULL)};
    ck_assert_int_eq(hpsm_sdl_run(&loop, NULL), HPSM_OK);
    hpsm_activation level;
    ck_assert(hpsm_machine_find(machine, PLAYING, &level));
    ck_assert_double_eq(level.time, 0);
    ck_assert_int_eq(steps, 0);
    hpsm_effects_destroy(loop.effects);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    game_close(&window);
}
END_TEST

Suite *holding_suite(void) {
    return SUITE("holding", start_pressed_twice_acts_once_and_the_level_spends_no_time_in_the_dark,
                 a_stage_holds_back_presses_and_nothing_else,
                 a_map_sends_releases_and_the_loss_of_focus_during_an_effect,
                 what_is_pressed_during_an_effect_is_held_after_it_and_only_then_repeats,
                 a_binding_with_a_release_is_pressed_once_after_the_effect_if_it_is_still_down,
                 the_loop_holds_back_time_and_a_second_press_in_the_same_frame_but_not_a_quit,
                 a_screen_entered_from_on_frame_gets_none_of_that_frames_time,
                 frozen_an_effect_stands_still_and_steps_until_a_press_and_a_move_has_none,
                 presses_that_waited_are_sent_in_the_order_pressed,
                 a_key_tapped_during_an_effect_does_not_stick_though_a_hook_keeps_its_release,
                 a_screen_entered_in_a_fixed_update_gets_none_of_that_frames_other_steps);
}
