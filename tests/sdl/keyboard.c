#include "map.h"

#include "../support/overhear.h"

enum stroke { UP, PRESS, REPEAT };

static bool strike(hpsm_sdl_input *input, enum stroke stroke, SDL_Keycode key, SDL_Scancode place) {
    SDL_Event event = key_event(stroke == UP ? SDL_KEYUP : SDL_KEYDOWN, key);
    event.key.repeat = stroke == REPEAT;
    event.key.keysym.scancode = place;
    return hpsm_sdl_input_handle(input, &event);
}

static bool key(struct map *map, enum stroke stroke, SDL_Keycode code) {
    return strike(map->input, stroke, code, SDL_SCANCODE_UNKNOWN);
}

static void tap(struct map *map, SDL_Keycode code) {
    key(map, PRESS, code);
    key(map, UP, code);
}

START_TEST(a_keys_events_are_offered_until_one_is_taken) {
    struct map map;
    map_open(&map);
    tap(&map, SDLK_RETURN);
    tap(&map, SDLK_ESCAPE);
    ck_assert_str_eq(flow_state(&map.flow), "paused");
    tap(&map, SDLK_ESCAPE);
    ck_assert_str_eq(flow_state(&map.flow), "playing");
    ck_assert_str_eq(map_sent(&map), "start pause pause back ");
    ck_assert(key(&map, PRESS, SDLK_RETURN) && !key(&map, PRESS, SDLK_x));
    map_close(&map);
}
END_TEST

START_TEST(repeat_moves_through_a_menu_but_never_confirms_goes_back_or_pauses) {
    struct map map;
    map_open(&map);
    const SDL_Keycode keys[] = {SDLK_DOWN, SDLK_RETURN, SDLK_ESCAPE};
    for (size_t i = 0; i < HPSM_COUNT(keys); i++) {
        key(&map, PRESS, keys[i]);
        key(&map, REPEAT, keys[i]);
        key(&map, REPEAT, keys[i]);
        hpsm_sdl_input_update(map.input, 10);
    }
    ck_assert_str_eq(map_sent(&map), "down down down start pause ");
    map_close(&map);
}
END_TEST

START_TEST(a_key_released_during_a_pause_is_not_stuck) {
    struct map map;
    map_open(&map);
    tap(&map, SDLK_RETURN);
    key(&map, PRESS, SDLK_RIGHT);
    tap(&map, SDLK_ESCAPE);
    ck_assert(hpsm_sdl_input_held(map.input, RIGHT));
    key(&map, UP, SDLK_RIGHT);
    map_sent(&map);
    tap(&map, SDLK_ESCAPE);
    ck_assert(!hpsm_sdl_input_held(map.input, RIGHT));
    ck_assert_str_eq(map_sent(&map), "pause back stop "); /* The pause deferred the release. */
    map_close(&map);
}
END_TEST

START_TEST(losing_focus_releases_once_and_pauses_whether_key_ups_come_first_or_last) {
    for (int ups_first = 0; ups_first < 2; ups_first++) {
        struct map map;
        map_open(&map);
        key(&map, PRESS, SDLK_RETURN);
        key(&map, PRESS, SDLK_RIGHT);
        if (!ups_first)
            map_lose_focus(&map);
        ck_assert(hpsm_sdl_input_held(map.input, RIGHT) == ups_first);
        key(&map, UP, SDLK_RETURN);
        key(&map, UP, SDLK_RIGHT);
        if (ups_first)
            map_lose_focus(&map);
        ck_assert_str_eq(map_sent(&map), "start right stop blur ");
        ck_assert_str_eq(flow_state(&map.flow), "paused");
        map_close(&map);
    }
}
END_TEST

START_TEST(an_event_is_held_until_the_last_of_its_keys_is_up) {
    struct map map;
    map_open(&map);
    key(&map, PRESS, SDLK_RIGHT);
    strike(map.input, PRESS, SDLK_e, SDL_SCANCODE_D); /* As on a Dvorak keyboard. */
    key(&map, UP, SDLK_RIGHT);
    ck_assert(hpsm_sdl_input_held(map.input, RIGHT));
    ck_assert_str_eq(map_sent(&map), "right right ");
    strike(map.input, UP, SDLK_e, SDL_SCANCODE_D);
    ck_assert_str_eq(map_sent(&map), "stop ");
    map_close(&map);
}
END_TEST

START_TEST(a_change_of_layout_leaves_no_key_stuck) {
    const hpsm_sdl_binding bindings[] = {{.event = RIGHT, .key = SDLK_d}};
    hpsm_sdl_input *input =
        hpsm_sdl_input_create(&(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings)}, NULL);
    strike(input, PRESS, SDLK_d, SDL_SCANCODE_D);
    ck_assert(hpsm_sdl_input_held(input, RIGHT));
    strike(input, UP, 0x432, SDL_SCANCODE_D);
    ck_assert(!hpsm_sdl_input_held(input, RIGHT));
    hpsm_sdl_input_destroy(input);
}
END_TEST

START_TEST(a_binding_for_holding_only_sends_nothing_and_leaves_its_key_to_the_next) {
    const hpsm_sdl_binding bindings[] = {{.event = RIGHT, .key = SDLK_d, .hold_only = true},
                                         {.event = DOWN, .key = SDLK_s, .hold_only = true},
                                         {.event = START, .key = SDLK_s}};
    struct map map;
    map_open(&map);
    hpsm_sdl_input_destroy(map.input);
    map.input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .machine = map.flow.machine}, NULL);
    ck_assert(key(&map, PRESS, SDLK_d) && key(&map, REPEAT, SDLK_d));
    ck_assert(hpsm_sdl_input_held(map.input, RIGHT));
    key(&map, UP, SDLK_d);
    ck_assert(!hpsm_sdl_input_held(map.input, RIGHT));
    ck_assert_str_eq(map_sent(&map), "");
    ck_assert_int_eq(hpsm_machine_error(map.flow.machine, NULL), HPSM_OK);
    key(&map, PRESS, SDLK_s);
    ck_assert(hpsm_sdl_input_held(map.input, DOWN));
    ck_assert_str_eq(map_sent(&map), "start ");
    map_close(&map);
}
END_TEST

static bool take_back(hpsm_id event, void *user) {
    add_text(user, "%d ", (int)event);
    return event == BACK;
}

START_TEST(a_callback_stands_in_for_the_machine) {
    const hpsm_sdl_binding bindings[] = {{.event = PAUSE, .key = SDLK_ESCAPE},
                                         {.event = BACK, .key = SDLK_ESCAPE},
                                         {.event = QUIT, .key = SDLK_ESCAPE}};
    char heard[TEXT_SIZE] = "";
    hpsm_sdl_input *input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .on_event = take_back, .user = heard},
        NULL);
    strike(input, PRESS, SDLK_ESCAPE, SDL_SCANCODE_ESCAPE);
    ck_assert_str_eq(heard, "2 3 ");
    ck_assert(hpsm_sdl_input_held(input, QUIT));
    hpsm_sdl_input_destroy(input);
}
END_TEST

static const char *refusal(const hpsm_sdl_input_desc *desc, hpsm_result code) {
    static hpsm_error error;
    ck_assert_ptr_null(hpsm_sdl_input_create(desc, &error));
    ck_assert_int_eq(error.code, code);
    return error.message;
}

/* What is printed when Return is pressed twice in each of two menus, where it leads to a state that
 * requires a payload. Each press must go on to the key's next event. */
static const char *pressing_without_payload(hpsm_chart_desc desc) {
    enum { FIRST = 1, SECOND, LEVEL, SHOP, ROOM };
    enum { ENTER = 1, NEXT };
    /* The room comes before its parent, so the table is not in document order. */
    const hpsm_state_desc states[] = {{.id = FIRST, .name = "first"},
                                      {.id = SECOND, .name = "second"},
                                      {.id = ROOM, .name = "room", .parent = LEVEL},
                                      {.id = LEVEL, .name = "level", .payload = HPSM_TYPE(int)},
                                      {.id = SHOP, .name = "sh\nop", .payload = HPSM_TYPE(int)}};
    const hpsm_transition_desc transitions[] = {{.from = FIRST, .on = ENTER, .to = LEVEL},
                                                {.from = FIRST, .on = NEXT, .to = SECOND},
                                                {.from = SECOND, .on = ENTER, .to = SHOP},
                                                {.from = SECOND, .on = NEXT, .to = FIRST}};
    const hpsm_sdl_binding bindings[] = {{.event = ENTER, .key = SDLK_RETURN},
                                         {.event = NEXT, .key = SDLK_RETURN}};
    desc.name = "game";
    desc.states = states;
    desc.state_count = HPSM_COUNT(states);
    desc.transitions = transitions;
    desc.transition_count = HPSM_COUNT(transitions);
    desc.events = &(hpsm_event_desc){.id = ENTER, .name = "enter"};
    desc.event_count = 1;
    hpsm_chart *chart = hpsm_chart_create(&desc, NULL);
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(machine, NULL);
    hpsm_sdl_input *input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .machine = machine}, NULL);
    begin_overhearing();
    for (int press = 0; press < 4; press++) {
        strike(input, PRESS, SDLK_RETURN, SDL_SCANCODE_UNKNOWN);
        strike(input, UP, SDLK_RETURN, SDL_SCANCODE_UNKNOWN);
        ck_assert_int_eq(hpsm_machine_state(machine), press % 2 ? FIRST : SECOND);
    }
    ck_assert_int_eq(hpsm_sdl_input_update(input, 0), HPSM_OK);
    hpsm_sdl_input_destroy(input);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return overheard();
}

#define NO_PAYLOAD(state)                                                                          \
    "hpsm: \"game\": the input map's \"enter\" has no payload, but " state " requires one: leave " \
    "out the transition's target, and ask for the move in its action\n"

START_TEST(a_key_that_needs_a_payload_is_reported_once_for_each_state) {
    const char *printed = pressing_without_payload((hpsm_chart_desc){0});
    ck_assert_str_eq(printed, NO_PAYLOAD("\"level\"") NO_PAYLOAD("\"sh?op\""));
    printed = pressing_without_payload((hpsm_chart_desc){.limits.lean = true});
    ck_assert_str_eq(printed, NO_PAYLOAD("its target from \"first\"")
                                  NO_PAYLOAD("its target from \"second\""));
}
END_TEST

static void ignore_drop(const hpsm_drop *drop, void *user) {
    (void)drop, (void)user;
}

static void ignore_error(const hpsm_error *error, void *user) {
    (void)error, (void)user;
}

START_TEST(a_chart_that_prints_no_mistakes_silences_its_map_too) {
    const hpsm_chart_desc descs[] = {
        {.quiet = true}, {.on_drop = ignore_drop}, {.on_error = ignore_error}};
    for (size_t i = 0; i < HPSM_COUNT(descs); i++)
        ck_assert_str_eq(pressing_without_payload(descs[i]), "");
}
END_TEST

START_TEST(a_bad_binding_is_named) {
    const struct {
        hpsm_sdl_binding binding;
        const char *message;
    } cases[] = {
        {{.key = SDLK_a}, "binding 1 needs a positive event"},
        {{.event = 1}, "binding 1 has no key, scancode or control"},
        {{.event = 1, .scancode = (SDL_Scancode)SDLK_UP}, "binding 1 has an unknown scancode"},
        {{.event = 1, .control = SDL_CONTROLLER_BUTTON_B}, "binding 1 has an unknown control"},
        {{.event = 1, .control = HPSM_SDL_AXIS_PLUS(99)}, "binding 1 has an unknown control"},
        {{.event = 1, .key = SDLK_a, .repeats = true, .hold_only = true}, "1 is hold_only"},
        {{.event = 1, .key = SDLK_a, .released = 2, .hold_only = true}, "1 is hold_only"},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        const hpsm_sdl_binding bindings[] = {{.event = 1, .key = SDLK_b}, cases[i].binding};
        hpsm_sdl_input_desc desc = {HPSM_SDL_BINDINGS(bindings)};
        ck_assert_ptr_nonnull(strstr(refusal(&desc, HPSM_E_ARGUMENT), cases[i].message));
    }
}
END_TEST

START_TEST(bad_arguments_to_a_map_are_refused) {
    struct map map;
    struct budget none = {0};
    map_open(&map);
    refusal(NULL, HPSM_E_ARGUMENT);
    refusal(&(hpsm_sdl_input_desc){.binding_count = 1}, HPSM_E_ARGUMENT);
    refusal(&(hpsm_sdl_input_desc){.bindings = &(hpsm_sdl_binding){0}, .binding_count = SIZE_MAX},
            HPSM_E_LIMIT);
    refusal(&(hpsm_sdl_input_desc){.player = 9}, HPSM_E_ARGUMENT);
    refusal(&(hpsm_sdl_input_desc){.repeat_delay = -1}, HPSM_E_ARGUMENT);
    refusal(&(hpsm_sdl_input_desc){.machine = map.flow.machine, .on_event = take_back},
            HPSM_E_ARGUMENT);
    refusal(&(hpsm_sdl_input_desc){.allocator.allocate = budget_allocate}, HPSM_E_ARGUMENT);
    refusal(&(hpsm_sdl_input_desc){.allocator = budget_allocator(&none)}, HPSM_E_MEMORY);
    ck_assert(!hpsm_sdl_input_handle(map.input, NULL) && !strike(NULL, PRESS, SDLK_a, 0));
    ck_assert(!hpsm_sdl_input_held(NULL, RIGHT) && !hpsm_sdl_input_held(map.input, 999));
    ck_assert_int_eq(hpsm_sdl_input_update(NULL, 0), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_sdl_input_update(map.input, -1), HPSM_E_ARGUMENT);
    hpsm_sdl_input_destroy(NULL);
    map_close(&map);
}
END_TEST

Suite *keyboard_suite(void) {
    return SUITE("keyboard", a_keys_events_are_offered_until_one_is_taken,
                 repeat_moves_through_a_menu_but_never_confirms_goes_back_or_pauses,
                 a_key_released_during_a_pause_is_not_stuck,
                 losing_focus_releases_once_and_pauses_whether_key_ups_come_first_or_last,
                 an_event_is_held_until_the_last_of_its_keys_is_up,
                 a_change_of_layout_leaves_no_key_stuck,
                 a_binding_for_holding_only_sends_nothing_and_leaves_its_key_to_the_next,
                 a_callback_stands_in_for_the_machine,
                 a_key_that_needs_a_payload_is_reported_once_for_each_state,
                 a_chart_that_prints_no_mistakes_silences_its_map_too, a_bad_binding_is_named,
                 bad_arguments_to_a_map_are_refused);
}
