#include "host/bindings.h"

#include "events.h"
#include "input.h"

#define BUTTON(name) HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_##name)
#define STICK(way, axis) HPSM_SDL_AXIS_##way(SDL_CONTROLLER_AXIS_LEFT##axis)

/* A key's events are offered in this order until one is taken: Up jumps in play, and moves in a
 * menu. Only moving repeats. */
static const hpsm_sdl_binding bindings[] = {
    {EVENT_JUMP, .key = SDLK_SPACE, .control = BUTTON(A)},
    {EVENT_JUMP, .key = SDLK_UP, .scancode = SDL_SCANCODE_W},
    {EVENT_CONFIRM, .key = SDLK_RETURN, .control = BUTTON(A)},
    {EVENT_CONFIRM, .key = SDLK_KP_ENTER},
    {EVENT_CONFIRM, .key = SDLK_SPACE},
    {EVENT_BACK, .key = SDLK_ESCAPE, .control = BUTTON(B)},
    {EVENT_PAUSE, .key = SDLK_ESCAPE, .control = BUTTON(START)},
    {EVENT_TOGGLE_SCORES, .key = SDLK_TAB, .control = BUTTON(BACK)},
    {EVENT_TOGGLE_HELP, .key = SDLK_h, .control = BUTTON(Y)},
    {EVENT_TOGGLE_SERVER, .key = SDLK_n},
    {EVENT_RECONNECT, .key = SDLK_r},

    {EVENT_UP, SDLK_UP, SDL_SCANCODE_W, BUTTON(DPAD_UP), .repeats = true},
    {EVENT_DOWN, SDLK_DOWN, SDL_SCANCODE_S, BUTTON(DPAD_DOWN), .repeats = true},
    {EVENT_UP, .control = STICK(MINUS, Y), .repeats = true},
    {EVENT_DOWN, .control = STICK(PLUS, Y), .repeats = true},
    {EVENT_LEFT, .key = SDLK_LEFT, .scancode = SDL_SCANCODE_A, .control = BUTTON(DPAD_LEFT)},
    {EVENT_RIGHT, .key = SDLK_RIGHT, .scancode = SDL_SCANCODE_D, .control = BUTTON(DPAD_RIGHT)},
    {EVENT_LEFT, .control = STICK(MINUS, X)},
    {EVENT_RIGHT, .control = STICK(PLUS, X)},
};

hpsm_sdl_input *bindings_create(bool (*on_event)(hpsm_id event, void *user), void *user,
                                const hpsm_effects *effects, hpsm_error *error) {
    hpsm_sdl_input_desc desc = {HPSM_SDL_BINDINGS(bindings),
                                .on_event = on_event,
                                .user = user,
                                .effects = effects,
                                .focus_lost = EVENT_INTERRUPT,
                                .controller_removed = EVENT_INTERRUPT};
    return hpsm_sdl_input_create(&desc, error);
}

uint8_t bindings_held(const hpsm_sdl_input *input) {
    return (uint8_t)((hpsm_sdl_input_held(input, EVENT_LEFT) ? HELD_LEFT : 0) |
                     (hpsm_sdl_input_held(input, EVENT_RIGHT) ? HELD_RIGHT : 0) |
                     (hpsm_sdl_input_held(input, EVENT_JUMP) ? HELD_JUMP : 0));
}
