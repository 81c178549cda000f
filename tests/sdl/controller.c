/* The input map with SDL's virtual controllers. */
#include "map.h"

static SDL_JoystickID plug_in(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    ck_assert_msg(index >= 0, "%s", SDL_GetError());
    return SDL_JoystickGetDeviceInstanceID(index);
}

static int index_of(SDL_JoystickID id) {
    int index = SDL_NumJoysticks() - 1;
    while (index >= 0 && SDL_JoystickGetDeviceInstanceID(index) != id)
        index--;
    return index;
}

static void pull_out(SDL_JoystickID id) {
    ck_assert_int_eq(SDL_JoystickDetachVirtual(index_of(id)), 0);
}

static void start_controllers(void) {
    /* Only the virtual ones, whatever is plugged into the machine that runs the tests. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    start_sdl(SDL_INIT_GAMECONTROLLER);
    /* A mapping of our own, so as not to depend on which versions of SDL make one. */
    SDL_JoystickID id = plug_in();
    char mapping[TEXT_SIZE];
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index_of(id)), mapping, sizeof mapping);
    add_text(mapping, ",Virtual,a:b%d,dpright:b%d,leftx:a0,", SDL_CONTROLLER_BUTTON_A,
             SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    ck_assert_int_ge(SDL_GameControllerAddMapping(mapping), 0);
    pull_out(id);
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
}

static const char *pump(struct map *map) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        hpsm_sdl_input_handle(map->input, &event);
    return map_sent(map);
}

/* These two work only if the map has opened the controller. */
static const char *button(struct map *map, SDL_JoystickID id, int which, Uint8 state) {
    ck_assert_int_eq(SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(id), which, state), 0);
    return pump(map);
}

static const char *stick(struct map *map, SDL_JoystickID id, Sint16 x) {
    ck_assert_int_eq(SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(id), 0, x), 0);
    return pump(map);
}

/* Opens a map after one controller has been plugged in. */
static SDL_JoystickID open_with_one(struct map *map) {
    start_controllers();
    SDL_JoystickID id = plug_in();
    map_open(map);
    ck_assert_str_eq(pump(map), "");
    return id;
}

START_TEST(a_controller_that_was_there_works_and_is_closed_with_the_map) {
    struct map map;
    SDL_JoystickID id = open_with_one(&map);
    ck_assert_str_eq(button(&map, id, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED), "start ");
    hpsm_sdl_input_destroy(map.input);
    map.input = NULL;
    ck_assert_ptr_null(SDL_GameControllerFromInstanceID(id));
    map_close(&map);
}
END_TEST

START_TEST(controllers_come_and_go_while_indexes_and_ids_drift_apart) {
    struct map map;
    SDL_JoystickID older = open_with_one(&map);
    for (int round = 0; round < 12; round++) {
        SDL_JoystickID newer = plug_in();
        ck_assert_str_eq(pump(&map), "plugged ");
        ck_assert_str_eq(button(&map, newer, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1), "right ");
        pull_out(older);
        ck_assert_str_eq(pump(&map), "unplugged ");
        ck_assert(hpsm_sdl_input_held(map.input, RIGHT));
        older = newer;
    }
    pull_out(older);
    ck_assert_str_eq(pump(&map), "stop unplugged ");
    ck_assert(!hpsm_sdl_input_held(map.input, RIGHT));
    map_close(&map);
}
END_TEST

START_TEST(a_ninth_controller_is_left_alone) {
    struct map map;
    open_with_one(&map);
    SDL_JoystickID last = 0;
    for (int count = 2; count <= 9; count++) {
        last = plug_in();
        ck_assert_str_eq(pump(&map), count <= 8 ? "plugged " : "");
    }
    ck_assert_ptr_null(SDL_GameControllerFromInstanceID(last));
    map_close(&map);
}
END_TEST

START_TEST(a_stick_near_the_threshold_presses_once_and_a_flick_releases_first) {
    struct map map;
    SDL_JoystickID id = open_with_one(&map);
    ck_assert_str_eq(stick(&map, id, 16000), "");
    ck_assert_str_eq(stick(&map, id, 17000), "right ");
    ck_assert_str_eq(stick(&map, id, 15000), "");
    ck_assert_str_eq(stick(&map, id, 17000), "");
    ck_assert_str_eq(stick(&map, id, SDL_JOYSTICK_AXIS_MIN), "stop down ");
    ck_assert_str_eq(stick(&map, id, -9000), "");
    ck_assert(!hpsm_sdl_input_held(map.input, DOWN));
    map_close(&map);
}
END_TEST

static const char *wait_for(struct map *map, double seconds) {
    hpsm_sdl_input_update(map->input, seconds);
    return map_sent(map);
}

START_TEST(a_held_control_repeats_only_if_it_is_bound_to) {
    struct map map;
    SDL_JoystickID id = open_with_one(&map);
    ck_assert_str_eq(stick(&map, id, -30000), "down ");
    ck_assert_str_eq(wait_for(&map, 0.39), "");
    ck_assert_str_eq(wait_for(&map, 0.02), "down ");
    ck_assert_str_eq(wait_for(&map, 0.05), "");
    ck_assert_str_eq(wait_for(&map, 0.05), "down ");
    ck_assert_str_eq(wait_for(&map, 5), "down ");
    ck_assert_str_eq(wait_for(&map, 0.05), "");
    stick(&map, id, 0);
    ck_assert_str_eq(wait_for(&map, 5), "");
    button(&map, id, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    ck_assert_str_eq(wait_for(&map, 5), "");
    map_close(&map);
}
END_TEST

START_TEST(a_map_can_set_how_soon_and_how_fast_controls_repeat) {
    static const hpsm_sdl_binding held[] = {
        {.event = DOWN, .control = HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_A), .repeats = true}};
    struct map map;
    SDL_JoystickID id = open_with_one(&map);
    hpsm_sdl_input_destroy(map.input);
    map.input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(held), .machine = map.flow.machine,
                               .repeat_delay = 1, .repeat_interval = 0.5},
        NULL);
    ck_assert_str_eq(button(&map, id, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED), "down ");
    ck_assert_str_eq(wait_for(&map, 0.75), "");
    ck_assert_str_eq(wait_for(&map, 0.25), "down ");
    ck_assert_str_eq(wait_for(&map, 0.25), "");
    ck_assert_str_eq(wait_for(&map, 0.25), "down ");
    map_close(&map);
}
END_TEST

START_TEST(losing_focus_lets_go_of_controllers_too) {
    struct map map;
    SDL_JoystickID id = open_with_one(&map);
    stick(&map, id, -30000);
    map_lose_focus(&map);
    ck_assert_str_eq(wait_for(&map, 5), "blur ");
    ck_assert(!hpsm_sdl_input_held(map.input, DOWN));
    map_close(&map);
}
END_TEST

START_TEST(a_map_that_outlives_sdl_is_still_freed) {
    struct map map;
    open_with_one(&map);
    SDL_Quit();
    SDL_Event added = {.cdevice = {.type = SDL_CONTROLLERDEVICEADDED}};
    hpsm_sdl_input_handle(map.input, &added);
    ck_assert_str_eq(map_sent(&map), "");
    map_close(&map);
}
END_TEST

Suite *controller_suite(void) {
    return SUITE("controller", a_controller_that_was_there_works_and_is_closed_with_the_map,
                 controllers_come_and_go_while_indexes_and_ids_drift_apart,
                 a_ninth_controller_is_left_alone,
                 a_stick_near_the_threshold_presses_once_and_a_flick_releases_first,
                 a_held_control_repeats_only_if_it_is_bound_to,
                 a_map_can_set_how_soon_and_how_fast_controls_repeat,
                 losing_focus_lets_go_of_controllers_too, a_map_that_outlives_sdl_is_still_freed);
}
