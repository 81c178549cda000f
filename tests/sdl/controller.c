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

/* A map for each of two players. What they send is listed as "PLAYER:EVENT". */
struct couch {
    struct player {
        hpsm_sdl_input *input;
        int number;
        char *sent;
    } players[2];
    char sent[TEXT_SIZE];
};

static bool note_player(hpsm_id event, void *user) {
    static const char *const names[] = {[START] = "start",
                                        [RIGHT] = "right",
                                        [STOP] = "stop",
                                        [PLUGGED] = "plugged",
                                        [UNPLUGGED] = "unplugged"};
    const struct player *player = user;
    add_text(player->sent, "%d:%s ", player->number, names[event]);
    return true;
}

static void couch_open(struct couch *couch) {
    static const hpsm_sdl_binding bindings[] = {
        {.event = START, .control = HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_A)},
        {.event = RIGHT,
         .control = HPSM_SDL_AXIS_PLUS(SDL_CONTROLLER_AXIS_LEFTX),
         .released = STOP}};
    couch->sent[0] = '\0';
    for (int i = 0; i < 2; i++) {
        struct player *player = &couch->players[i];
        *player = (struct player){.number = i + 1, .sent = couch->sent};
        player->input = hpsm_sdl_input_create(
            &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .on_event = note_player,
                                   .user = player, .controller_added = PLUGGED,
                                   .controller_removed = UNPLUGGED, .player = (uint32_t)i + 1},
            NULL);
    }
}

static void couch_close(struct couch *couch) {
    hpsm_sdl_input_destroy(couch->players[0].input);
    hpsm_sdl_input_destroy(couch->players[1].input);
    SDL_Quit();
}

static const char *couch_frame(struct couch *couch) {
    couch->sent[0] = '\0';
    for (SDL_Event event; SDL_PollEvent(&event);)
        for (int i = 0; i < 2; i++)
            hpsm_sdl_input_handle(couch->players[i].input, &event);
    for (int i = 0; i < 2; i++)
        hpsm_sdl_input_update(couch->players[i].input, 0);
    return couch->sent;
}

static void set_a(SDL_JoystickID id, Uint8 state) {
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID(id);
    ck_assert_int_eq(SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_A, state), 0);
    SDL_JoystickUpdate();
}

static const char *couch_tap(struct couch *couch, SDL_JoystickID id) {
    set_a(id, SDL_PRESSED);
    set_a(id, SDL_RELEASED);
    return couch_frame(couch);
}

static const char *couch_push_right(struct couch *couch, SDL_JoystickID id) {
    ck_assert_int_eq(SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(id), 0, 30000), 0);
    return couch_frame(couch);
}

START_TEST(a_control_reaches_only_the_player_whose_controller_it_is_on) {
    struct couch couch;
    start_controllers();
    SDL_JoystickID first = plug_in();
    couch_open(&couch);
    ck_assert_str_eq(couch_frame(&couch), "");
    SDL_JoystickID second = plug_in();
    SDL_JoystickID spare = plug_in();
    ck_assert_str_eq(couch_frame(&couch), "2:plugged ");
    ck_assert_str_eq(couch_tap(&couch, first), "1:start ");
    ck_assert_str_eq(couch_tap(&couch, second), "2:start ");
    ck_assert_str_eq(couch_tap(&couch, spare), "");
    ck_assert_str_eq(couch_push_right(&couch, second), "2:right ");
    ck_assert(!hpsm_sdl_input_held(couch.players[0].input, RIGHT));
    ck_assert(hpsm_sdl_input_held(couch.players[1].input, RIGHT));
    couch_close(&couch);
}
END_TEST

START_TEST(a_player_keeps_a_controller_while_another_is_pulled_out_and_put_back) {
    struct couch couch;
    start_controllers();
    SDL_JoystickID first = plug_in();
    SDL_JoystickID second = plug_in();
    couch_open(&couch);
    couch_frame(&couch);
    couch_push_right(&couch, first);
    pull_out(first);
    ck_assert_str_eq(couch_frame(&couch), "1:stop 1:unplugged ");
    ck_assert_str_eq(couch_tap(&couch, second), "2:start ");
    first = plug_in();
    ck_assert_str_eq(couch_frame(&couch), "1:plugged ");
    ck_assert_str_eq(couch_tap(&couch, first), "1:start ");
    pull_out(first);
    first = plug_in();
    ck_assert_str_eq(couch_frame(&couch), "1:unplugged 1:plugged ");
    ck_assert_str_eq(couch_tap(&couch, first), "1:start ");
    couch_close(&couch);
}
END_TEST

START_TEST(a_program_can_give_a_controller_to_another_player) {
    struct couch couch;
    start_controllers();
    SDL_JoystickID id = plug_in();
    couch_open(&couch);
    couch_frame(&couch);
    couch_push_right(&couch, id);
    SDL_GameControllerSetPlayerIndex(SDL_GameControllerFromInstanceID(id), 1);
    ck_assert_str_eq(couch_frame(&couch), "1:stop 1:unplugged 2:plugged ");
    ck_assert_str_eq(couch_tap(&couch, id), "2:start ");
    couch_close(&couch);
}
END_TEST

START_TEST(a_controller_that_sdl_has_not_numbered_goes_to_the_first_player_without_one) {
    struct couch couch;
    start_controllers();
    plug_in();
    SDL_JoystickID id = plug_in();
    SDL_GameController *controller = SDL_GameControllerOpen(index_of(id));
    SDL_GameControllerSetPlayerIndex(controller, -1);
    ck_assert_int_eq(SDL_GameControllerGetPlayerIndex(controller), -1);
    couch_open(&couch);
    ck_assert_str_eq(couch_tap(&couch, id), "2:start ");
    SDL_GameControllerClose(controller);
    couch_close(&couch);
}
END_TEST

START_TEST(destroying_one_map_leaves_the_controllers_open_for_another) {
    struct couch couch;
    start_controllers();
    plug_in();
    SDL_JoystickID second = plug_in();
    couch_open(&couch);
    hpsm_sdl_input_destroy(couch.players[0].input);
    couch.players[0].input = NULL;
    ck_assert_str_eq(couch_tap(&couch, second), "2:start ");
    couch_close(&couch);
}
END_TEST

Suite *controller_suite(void) {
    return SUITE("controller", a_controller_that_was_there_works_and_is_closed_with_the_map,
                 controllers_come_and_go_while_indexes_and_ids_drift_apart,
                 a_ninth_controller_is_left_alone,
                 a_stick_near_the_threshold_presses_once_and_a_flick_releases_first,
                 a_held_control_repeats_only_if_it_is_bound_to,
                 a_map_can_set_how_soon_and_how_fast_controls_repeat,
                 losing_focus_lets_go_of_controllers_too, a_map_that_outlives_sdl_is_still_freed,
                 a_control_reaches_only_the_player_whose_controller_it_is_on,
                 a_player_keeps_a_controller_while_another_is_pulled_out_and_put_back,
                 a_program_can_give_a_controller_to_another_player,
                 a_controller_that_sdl_has_not_numbered_goes_to_the_first_player_without_one,
                 destroying_one_map_leaves_the_controllers_open_for_another);
}
