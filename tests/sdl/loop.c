#include "screen.h"

/* Frames that are longer than `max_dt`, so that each is 1 ms of game time whatever the load. */
static const hpsm_sdl_clock steady = {.fixed_dt = 0.0005, .max_dt = 0.001, .min_dt = 0.002};

struct run {
    struct screen screen;
    int frames, quits;
};

static void push(SDL_Event event) {
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
}

static hpsm_sdl_loop loop_of(struct run *run) {
    *run = (struct run){0};
    screen_open(&run->screen, 64, 64, NULL);
    return (hpsm_sdl_loop){.machine = run->screen.flow.machine,
                           .renderer = run->screen.renderer,
                           .inspector = run->screen.inspector,
                           .user = run,
                           .clock = steady};
}

static void quit_in_second_frame(const hpsm_sdl_frame *frame, void *user) {
    struct run *run = user;
    add_text(run->screen.flow.log, "frame%g ", frame->dt);
    if (++run->frames == 2)
        push((SDL_Event){.type = SDL_QUIT});
}

START_TEST(each_frame_has_fixed_updates_an_update_and_a_draw) {
    struct run run;
    hpsm_sdl_loop loop = loop_of(&run);
    loop.on_frame = quit_in_second_frame;
    ck_assert_int_eq(hpsm_sdl_run(&loop, NULL), HPSM_OK);
    ck_assert_str_eq(run.screen.flow.log, "frame0 u0 d frame0.001 f0.0005 f0.0005 u0.001 d ");
    ck_assert_ptr_eq(run.screen.flow.drawn_with, run.screen.renderer);
    screen_close(&run.screen);
}
END_TEST

static bool keep_the_first_quit(const SDL_Event *event, void *user) {
    return event->type == SDL_QUIT && ++((struct run *)user)->quits == 1;
}

START_TEST(events_reach_the_map_and_a_quit_can_be_kept) {
    const hpsm_sdl_binding bindings[] = {{.event = START, .key = SDLK_RETURN},
                                         {.event = PAUSE, .key = SDLK_F1}};
    struct run run;
    hpsm_sdl_loop loop = loop_of(&run);
    loop.on_sdl_event = keep_the_first_quit;
    loop.input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .machine = loop.machine}, NULL);
    push((SDL_Event){.type = SDL_QUIT});
    push(key_event(SDL_KEYDOWN, SDLK_RETURN));
    push(key_event(SDL_KEYDOWN, SDLK_F1)); /* The inspector's. */
    push((SDL_Event){.type = SDL_QUIT});
    ck_assert_int_eq(hpsm_sdl_run(&loop, NULL), HPSM_OK);
    ck_assert_str_eq(flow_state(&run.screen.flow), "playing");
    hpsm_sdl_input_destroy(loop.input);
    screen_close(&run.screen);
}
END_TEST

START_TEST(every_map_of_a_loop_gets_each_event) {
    const hpsm_sdl_binding bindings[] = {{.event = RIGHT, .key = SDLK_d}};
    for (int has_first = 0; has_first < 2; has_first++) {
        struct run run;
        hpsm_sdl_loop loop = loop_of(&run);
        hpsm_sdl_input *maps[4] = {0};
        for (int i = 0; i < 3; i++)
            maps[i] =
                hpsm_sdl_input_create(&(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings)}, NULL);
        loop.input = has_first ? maps[0] : NULL;
        loop.also_input = maps + has_first;
        push(key_event(SDL_KEYDOWN, SDLK_d));
        push((SDL_Event){.type = SDL_QUIT});
        ck_assert_int_eq(hpsm_sdl_run(&loop, NULL), HPSM_OK);
        for (int i = 0; i < 3; i++) {
            ck_assert(hpsm_sdl_input_held(maps[i], RIGHT));
            hpsm_sdl_input_destroy(maps[i]);
        }
        screen_close(&run.screen);
    }
}
END_TEST

/* Sends itself an event in each frame, until two have been drawn. */
static bool quit_after_two_draws(const SDL_Event *event, void *user) {
    struct run *run = user;
    if (event->type == SDL_USEREVENT)
        push((SDL_Event){.type = strstr(run->screen.flow.log, "d d ") ? SDL_QUIT : SDL_USEREVENT});
    return false;
}

START_TEST(frozen_it_draws_but_updates_only_for_a_step) {
    struct run run;
    hpsm_sdl_loop loop = loop_of(&run);
    loop.on_sdl_event = quit_after_two_draws;
    hpsm_sdl_inspector_command(loop.inspector, HPSM_SDL_STEP);
    push((SDL_Event){.type = SDL_USEREVENT});
    ck_assert_int_eq(hpsm_sdl_run(&loop, NULL), HPSM_OK);
    const char *log = run.screen.flow.log;
    ck_assert_ptr_eq(strstr(log, "f0.0005 f0.0005 u0.001 d d "), log);
    ck_assert_ptr_eq(strchr(log, 'u'), strrchr(log, 'u'));
    screen_close(&run.screen);
}
END_TEST

START_TEST(it_ends_when_the_machine_stops_or_cannot_come_to_rest) {
    const hpsm_state_desc states[] = {{.id = 1}, {.id = 2, .kind = HPSM_FINAL}, {.id = 3}};
    start_sdl(SDL_INIT_EVENTS);
    for (hpsm_id target = 2; target <= 3; target++) {
        const hpsm_transition_desc transitions[] = {{.from = 1, .after = 0.002, .to = target},
                                                    {.from = 3, .on = HPSM_NO_EVENT, .to = 3}};
        struct flow flow;
        flow_open_chart(&flow,
                        &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
        hpsm_error error;
        hpsm_result result = hpsm_sdl_run(&(hpsm_sdl_loop){.machine = flow.machine}, &error);
        ck_assert_int_eq(result, target == 2 ? HPSM_OK : HPSM_E_STEP_LIMIT);
        ck_assert(error.code == result && !result == !error.message[0]);
        flow_close(&flow);
    }
    SDL_Quit();
}
END_TEST

static void raise_again(hpsm_call *call) {
    hpsm_raise(call, START, NULL);
}

START_TEST(it_ends_when_an_input_runs_into_the_step_limit) {
    const hpsm_state_desc states[] = {{.id = 1}};
    const hpsm_transition_desc transitions[] = {{.from = 1, .on = START, .action = raise_again}};
    const hpsm_sdl_binding bindings[] = {{.event = START, .key = SDLK_RETURN}};
    struct flow flow;
    start_sdl(SDL_INIT_EVENTS);
    flow_open_chart(&flow, &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
    hpsm_sdl_loop loop = {.machine = flow.machine};
    loop.input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .machine = flow.machine}, NULL);
    push(key_event(SDL_KEYDOWN, SDLK_RETURN));
    hpsm_error error;
    ck_assert_int_eq(hpsm_sdl_run(&loop, &error), HPSM_E_STEP_LIMIT);
    ck_assert_int_eq(error.code, HPSM_E_STEP_LIMIT);
    ck_assert_int_eq(hpsm_sdl_input_update(loop.input, 0), HPSM_OK);
    hpsm_sdl_input_destroy(loop.input);
    flow_close(&flow);
    SDL_Quit();
}
END_TEST

START_TEST(a_loop_that_cannot_run_says_why) {
    struct run run;
    hpsm_sdl_loop loop = loop_of(&run);
    hpsm_error error;
    ck_assert_int_eq(hpsm_sdl_run(NULL, NULL), HPSM_E_ARGUMENT);
    loop.clock.fixed_dt = -1;
    ck_assert_int_eq(hpsm_sdl_run(&loop, NULL), HPSM_E_ARGUMENT);
    hpsm_machine_stop(loop.machine);
    ck_assert_int_eq(hpsm_sdl_run(&loop, &error), HPSM_E_NOT_RUNNING);
    ck_assert_str_eq(error.message, "the loop's machine is not running: start it first");
    screen_close(&run.screen);
}
END_TEST

Suite *loop_suite(void) {
    return SUITE("loop", each_frame_has_fixed_updates_an_update_and_a_draw,
                 events_reach_the_map_and_a_quit_can_be_kept, every_map_of_a_loop_gets_each_event,
                 frozen_it_draws_but_updates_only_for_a_step,
                 it_ends_when_the_machine_stops_or_cannot_come_to_rest,
                 it_ends_when_an_input_runs_into_the_step_limit, a_loop_that_cannot_run_says_why);
}
