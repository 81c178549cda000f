#include "map.h"

static const hpsm_sdl_binding bindings[] = {
    {.event = START, .key = SDLK_RETURN, .control = HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_A)},
    {.event = PAUSE, .key = SDLK_ESCAPE},
    {.event = BACK, .key = SDLK_ESCAPE},
    {.event = DOWN,
     .key = SDLK_DOWN,
     .control = HPSM_SDL_AXIS_MINUS(SDL_CONTROLLER_AXIS_LEFTX),
     .repeats = true},
    {.event = RIGHT,
     .key = SDLK_RIGHT,
     .control = HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
     .released = STOP},
    {.event = RIGHT,
     .scancode = SDL_SCANCODE_D,
     .control = HPSM_SDL_AXIS_PLUS(SDL_CONTROLLER_AXIS_LEFTX),
     .released = STOP},
};

static void on_trace(const hpsm_trace *trace, void *user) {
    static const char *const names[] = {"",      "start", "pause", "back",    "quit",     "down",
                                        "right", "stop",  "blur",  "plugged", "unplugged"};
    if (trace->kind == HPSM_TRACE_EVENT)
        add_text(user, "%s ", names[trace->event]);
}

void map_open(struct map *map) {
    *map = (struct map){.tracer = {.on_trace = on_trace, .user = map->sent}};
    flow_open(&map->flow);
    hpsm_machine_subscribe(map->flow.machine, &map->tracer);
    map->input = hpsm_sdl_input_create(
        &(hpsm_sdl_input_desc){HPSM_SDL_BINDINGS(bindings), .machine = map->flow.machine,
                               .focus_lost = BLUR, .controller_added = PLUGGED,
                               .controller_removed = UNPLUGGED},
        NULL);
    ck_assert_ptr_nonnull(map->input);
}

void map_close(struct map *map) {
    hpsm_sdl_input_destroy(map->input);
    flow_close(&map->flow);
    SDL_Quit();
}

const char *map_sent(struct map *map) {
    static char sent[TEXT_SIZE];
    SDL_strlcpy(sent, map->sent, sizeof sent);
    map->sent[0] = '\0';
    return sent;
}

void map_lose_focus(struct map *map) {
    SDL_Event event = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    hpsm_sdl_input_handle(map->input, &event);
}
