#include "screen.h"

void start_sdl(Uint32 subsystems) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_msg(SDL_Init(subsystems) == 0, "%s", SDL_GetError());
}

void screen_open(struct screen *screen, int width, int height,
                 const hpsm_sdl_inspector_desc *desc) {
    start_sdl(SDL_INIT_VIDEO);
    screen->window = SDL_CreateWindow("test", 0, 0, width, height, SDL_WINDOW_RESIZABLE);
    screen->renderer = SDL_CreateRenderer(screen->window, -1, SDL_RENDERER_SOFTWARE);
    screen->inspector = hpsm_sdl_inspector_create(screen->renderer, desc, NULL);
    flow_open(&screen->flow);
    ck_assert_int_eq(hpsm_sdl_inspector_watch(screen->inspector, screen->flow.machine, NULL),
                     HPSM_OK);
}

void screen_close(struct screen *screen) {
    hpsm_sdl_inspector_destroy(screen->inspector);
    flow_close(&screen->flow);
    SDL_DestroyRenderer(screen->renderer);
    SDL_DestroyWindow(screen->window);
    SDL_Quit();
}

SDL_Event key_event(Uint32 type, SDL_Keycode key) {
    return (SDL_Event){.key = {.type = type, .keysym.sym = key}};
}

bool screen_press(const struct screen *screen, SDL_Keycode key) {
    SDL_Event event = key_event(SDL_KEYDOWN, key);
    return hpsm_sdl_inspector_handle(screen->inspector, &event);
}

const char *screen_text(const struct screen *screen) {
    static char text[TEXT_SIZE];
    ck_assert_uint_lt(hpsm_sdl_inspector_text(screen->inspector, text, sizeof text), sizeof text);
    return text;
}

int main(void) {
    SDL_SetMainReady();
    return RUN_SUITES(clock_suite(), keyboard_suite(), controller_suite(), inspector_suite(),
                      panel_suite(), loop_suite());
}
