/* What the inspector says, and its commands. */
#include "screen.h"

#include <math.h>

#define ASSERT_SAYS(screen, words)                                                                 \
    ck_assert_msg(strstr(screen_text(screen), words), "%s", screen_text(screen))

/* Watches a machine of another chart, and chooses it. */
static void inspect(struct screen *screen, struct flow *flow, const hpsm_chart_desc *desc) {
    flow_open_chart(flow, desc);
    hpsm_sdl_inspector_watch(screen->inspector, flow->machine, "other");
    hpsm_sdl_inspector_command(screen->inspector, HPSM_SDL_NEXT);
}

START_TEST(it_tells_the_tree_stacks_times_timers_and_moves) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    hpsm_machine *machine = screen.flow.machine;
    hpsm_machine_send(machine, START, NULL);
    hpsm_machine_update(machine, 1.5);
    hpsm_machine_send(machine, PAUSE, NULL);
    hpsm_machine_send(machine, STOP, NULL);
    hpsm_machine_post(machine, &(hpsm_message){.event = AUTOSAVE, .delay = 90.25});
    hpsm_machine_update(machine, 0.25);
    ck_assert_str_eq(screen_text(&screen), "flow\n"
                                           "STATES\n"
                                           "  menu\n"
                                           "  game  1.75s\n"
                                           "    playing  suspended 1.50s\n"
                                           "    paused  0.25s\n"
                                           "STACKS\n"
                                           "  root: [game]\n"
                                           "  game: [playing, paused]\n"
                                           "TIMERS\n"
                                           "  playing -> menu  held at 28.50s\n"
                                           "  event 11  in 1m30s\n"
                                           "  stop  kept\n"
                                           "MOVES\n"
                                           "  push: playing -> paused on pause  0.25s ago\n"
                                           "  menu -> playing on start  1.75s ago\n");
    screen_close(&screen);
}
END_TEST

START_TEST(a_refusal_that_repeats_is_counted_and_buries_nothing) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    hpsm_error error;
    hpsm_machine_pop(screen.flow.machine, NULL);
    ck_assert_int_eq(hpsm_machine_error(screen.flow.machine, &error), HPSM_E_NOTHING_TO_POP);
    for (int i = 0; i < 100; i++) {
        hpsm_machine_send(screen.flow.machine, BACK, NULL);
        hpsm_machine_send(screen.flow.machine, PAUSE, NULL);
    }
    ASSERT_SAYS(&screen, error.message);
    ASSERT_SAYS(&screen, " (x100)  0.00s ago\n");
    ASSERT_SAYS(&screen, "back");
    screen_close(&screen);
}
END_TEST

START_TEST(only_the_latest_eight_moves_are_kept) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    for (int i = 0; i < 21; i++) {
        hpsm_machine_change(screen.flow.machine, MENU, NULL);
        hpsm_machine_update(screen.flow.machine, 1000);
    }
    hpsm_machine_stop(screen.flow.machine);
    ASSERT_SAYS(&screen, "STATES (not running)\n");
    ASSERT_SAYS(&screen, "MOVES\n  stop: menu  0.00s ago\n  menu -> menu  16m40s ago\n");
    ck_assert_str_eq(strstr(screen_text(&screen), "1h56m"), "1h56m ago\n");
    screen_close(&screen);
}
END_TEST

START_TEST(each_region_has_its_stack_and_repeats_are_listed) {
    const hpsm_state_desc states[] = {
        {.id = 1, .name = "both", .kind = HPSM_PARALLEL},
        {.id = 2, .name = "left", .parent = 1},
        {.id = 3, .name = "page", .parent = 2, .repeats = true},
        {.id = 4, .name = "right", .parent = 1},
        {.id = 5, .name = "idle", .parent = 4},
    };
    struct screen screen;
    struct flow other;
    screen_open(&screen, 640, 480, NULL);
    inspect(&screen, &other, &(hpsm_chart_desc){HPSM_STATES(states)});
    hpsm_machine_push(other.machine, 3, NULL);
    ASSERT_SAYS(&screen, "  both (parallel)  0.00s\n");
    ASSERT_SAYS(&screen, "STACKS\n  root: [both]\n  left: [page, page]\n  right: [idle]\n");
    screen_close(&screen);
    flow_close(&other);
}
END_TEST

START_TEST(a_large_chart_folds_its_inactive_states) {
    static hpsm_state_desc states[20000];
    for (size_t i = 0; i < HPSM_COUNT(states); i++)
        states[i].id = (hpsm_id)i + 1;
    struct screen screen;
    struct flow other;
    screen_open(&screen, 640, 480, NULL);
    inspect(&screen, &other, &(hpsm_chart_desc){HPSM_STATES(states), .initial = 500});
    ASSERT_SAYS(&screen, "STATES\n  1 and 498 more\n  500  0.00s\n  501 and 19499 more\nSTACKS");
    screen_close(&screen);
    flow_close(&other);
}
END_TEST

START_TEST(hidden_it_takes_only_its_own_key_and_never_a_key_up) {
    struct screen screen;
    screen_open(&screen, 640, 480, &(hpsm_sdl_inspector_desc){.key = SDLK_BACKQUOTE});
    ck_assert(!screen_press(&screen, SDLK_F1) && !screen_press(&screen, SDLK_F4));
    ck_assert(!screen_press(&screen, SDLK_PAGEDOWN));
    ck_assert(screen_press(&screen, SDLK_BACKQUOTE));
    ck_assert(screen_press(&screen, SDLK_F3) && !screen_press(&screen, SDLK_SPACE));
    SDL_Event event = key_event(SDL_KEYUP, SDLK_F4);
    ck_assert(!hpsm_sdl_inspector_handle(screen.inspector, &event));
    event.type = SDL_KEYDOWN;
    event.key.repeat = 1;
    ck_assert(hpsm_sdl_inspector_handle(screen.inspector, &event));
    ck_assert(hpsm_sdl_inspector_advance(screen.inspector, NULL));
    screen_close(&screen);
}
END_TEST

START_TEST(a_freeze_lets_one_frame_through_for_each_step_and_ends_on_hiding) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    double dt = 0.5;
    ck_assert(hpsm_sdl_inspector_advance(screen.inspector, &dt) && dt == 0.5);
    hpsm_sdl_inspector_command(screen.inspector, HPSM_SDL_FREEZE);
    ck_assert(!hpsm_sdl_inspector_advance(screen.inspector, &dt) && dt == 0);
    screen_press(&screen, SDLK_F5);
    ck_assert(hpsm_sdl_inspector_advance(screen.inspector, &dt) && dt == 1.0 / 60);
    ck_assert(!hpsm_sdl_inspector_advance(screen.inspector, &dt));
    screen_press(&screen, SDLK_F1);
    ck_assert(hpsm_sdl_inspector_advance(screen.inspector, &dt));
    screen_close(&screen);
}
END_TEST

START_TEST(machines_are_chosen_in_a_ring_and_can_be_forgotten) {
    struct screen screen;
    struct flow others[2];
    screen_open(&screen, 640, 480, NULL);
    for (size_t i = 0; i < HPSM_COUNT(others); i++) {
        flow_open(&others[i]);
        hpsm_sdl_inspector_watch(screen.inspector, others[i].machine, i ? "c" : "b");
    }
    char chosen[TEXT_SIZE] = "";
    for (int i = 0; i < 7; i++) {
        hpsm_sdl_inspector_command(screen.inspector, i < 3 ? HPSM_SDL_NEXT : HPSM_SDL_PREVIOUS);
        add_text(chosen, "%c", screen_text(&screen)[0]);
    }
    ck_assert_str_eq(chosen, "bcfcbfc");
    ck_assert_int_eq(hpsm_sdl_inspector_forget(screen.inspector, others[1].machine), HPSM_OK);
    flow_close(&others[1]);
    ASSERT_SAYS(&screen, "flow\n");
    screen_close(&screen);
    ck_assert_int_eq(hpsm_machine_send(others[0].machine, START, NULL), HPSM_OK);
    flow_close(&others[0]);
}
END_TEST

START_TEST(a_destroyed_machine_is_forgotten_whatever_is_called_next) {
    for (int next = 0; next < 4; next++) {
        struct screen screen;
        struct flow other;
        const hpsm_state_desc states[] = {{.id = 1}};
        screen_open(&screen, 640, 480, NULL);
        screen_press(&screen, SDLK_F1);
        inspect(&screen, &other, &(hpsm_chart_desc){HPSM_STATES(states)});
        flow_close(&other);
        if (next == 1)
            ck_assert_int_eq(hpsm_sdl_inspector_draw(screen.inspector), HPSM_OK);
        if (next == 2)
            screen_press(&screen, SDLK_F2);
        if (next > 0)
            ASSERT_SAYS(&screen, "flow\n");
        screen_close(&screen);
    }
}
END_TEST

START_TEST(text_is_cut_to_a_short_buffer) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    char text[7];
    size_t length = strlen(screen_text(&screen));
    ck_assert_uint_eq(hpsm_sdl_inspector_text(screen.inspector, text, sizeof text), length);
    ck_assert_str_eq(text, "flow\nS");
    ck_assert_uint_eq(hpsm_sdl_inspector_text(screen.inspector, NULL, 99), length);
    screen_close(&screen);
}
END_TEST

START_TEST(each_failed_allocation_of_an_inspector_is_a_clean_error) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    for (int allowed = 0; allowed <= 3; allowed++) {
        struct budget budget = {.left = allowed};
        hpsm_sdl_inspector_desc desc = {.allocator = budget_allocator(&budget)};
        hpsm_error error;
        hpsm_sdl_inspector *inspector = hpsm_sdl_inspector_create(screen.renderer, &desc, &error);
        hpsm_result result = error.code;
        hpsm_sdl_inspector_command(inspector, HPSM_SDL_TOGGLE);
        result = result ? result : hpsm_sdl_inspector_watch(inspector, screen.flow.machine, NULL);
        result = result ? result : hpsm_sdl_inspector_draw(inspector);
        ck_assert_int_eq(result, allowed < 3 ? HPSM_E_MEMORY : HPSM_OK);
        hpsm_sdl_inspector_destroy(inspector);
        ck_assert_int_eq(budget.live, 0);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(bad_arguments_to_an_inspector_are_refused) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    hpsm_machine *machine = screen.flow.machine;
    const hpsm_sdl_inspector_desc bad[] = {{.scale = 9}, {.scale = NAN}, {.step_dt = -1}};
    for (size_t i = 0; i < HPSM_COUNT(bad); i++)
        ck_assert_ptr_null(hpsm_sdl_inspector_create(screen.renderer, &bad[i], NULL));
    ck_assert_ptr_null(hpsm_sdl_inspector_create(NULL, NULL, NULL));
    ck_assert_int_eq(hpsm_sdl_inspector_watch(screen.inspector, machine, NULL), HPSM_E_DUPLICATE);
    const hpsm_result results[] = {
        hpsm_sdl_inspector_watch(NULL, machine, NULL),
        hpsm_sdl_inspector_watch(screen.inspector, NULL, NULL),
        hpsm_sdl_inspector_forget(NULL, machine),
        hpsm_sdl_inspector_forget(screen.inspector, NULL),
        hpsm_sdl_inspector_command(NULL, HPSM_SDL_NEXT),
        hpsm_sdl_inspector_command(screen.inspector, 0),
        hpsm_sdl_inspector_label(NULL, machine, 0, 0),
        hpsm_sdl_inspector_label(screen.inspector, NULL, 0, 0),
        hpsm_sdl_inspector_draw(NULL),
    };
    for (size_t i = 0; i < HPSM_COUNT(results); i++)
        ck_assert_int_eq(results[i], HPSM_E_ARGUMENT);
    ck_assert(!hpsm_sdl_inspector_handle(screen.inspector, NULL));
    ck_assert(hpsm_sdl_inspector_advance(NULL, NULL));
    ck_assert_uint_eq(hpsm_sdl_inspector_text(NULL, NULL, 0), 0);
    screen_close(&screen);
}
END_TEST

Suite *inspector_suite(void) {
    return SUITE(
        "inspector", it_tells_the_tree_stacks_times_timers_and_moves,
        a_refusal_that_repeats_is_counted_and_buries_nothing, only_the_latest_eight_moves_are_kept,
        each_region_has_its_stack_and_repeats_are_listed, a_large_chart_folds_its_inactive_states,
        hidden_it_takes_only_its_own_key_and_never_a_key_up,
        a_freeze_lets_one_frame_through_for_each_step_and_ends_on_hiding,
        machines_are_chosen_in_a_ring_and_can_be_forgotten,
        a_destroyed_machine_is_forgotten_whatever_is_called_next, text_is_cut_to_a_short_buffer,
        each_failed_allocation_of_an_inspector_is_a_clean_error,
        bad_arguments_to_an_inspector_are_refused);
}
