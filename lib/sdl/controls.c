/* The inspector's keys and mouse. */
#include "inspector.h"

enum { ROWS_PER_NOTCH = 3, MAX_SCROLL = 1 << 24 };

static hpsm_sdl_command command_of(const hpsm_sdl_inspector *inspector, const SDL_Keysym *key) {
    if (key->sym == inspector->desc.key)
        return HPSM_SDL_TOGGLE;
    if (!inspector->shown)
        return 0;
    switch (key->sym) {
    case SDLK_F2:
        return key->mod & KMOD_SHIFT ? HPSM_SDL_PREVIOUS : HPSM_SDL_NEXT;
    case SDLK_F3:
        return HPSM_SDL_LABELS;
    case SDLK_F4:
        return HPSM_SDL_FREEZE;
    case SDLK_F5:
        return HPSM_SDL_STEP;
    default:
        return 0;
    }
}

/* The next draw holds it to what there is to see. */
static void scroll_by(hpsm_sdl_inspector *inspector, Sint64 rows) {
    inspector->scroll = (int)SDL_max(0, SDL_min(inspector->scroll + rows, MAX_SCROLL));
}

/* Key-ups always go on to the game, so that no key sticks there. */
static bool handle_key_down(hpsm_sdl_inspector *inspector, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    if (event->keysym.mod & KMOD_ALT) /* Alt and F4 closes a window. */
        return false;
    hpsm_sdl_command command = command_of(inspector, &event->keysym);
    if (command) {
        if (!event->repeat || command == HPSM_SDL_STEP)
            hpsm_sdl_inspector_command(inspector, command);
        return true;
    }
    if (!inspector->shown || (key != SDLK_PAGEUP && key != SDLK_PAGEDOWN))
        return false;
    int page = SDL_max(1, inspector->layout.page - 1);
    scroll_by(inspector, key == SDLK_PAGEUP ? -page : page);
    return true;
}

static bool points_at(const hpsm_sdl_inspector *inspector, const SDL_Rect *rect) {
    SDL_FPoint at = inspector->pointer;
    return at.x >= (float)rect->x && at.x < (float)(rect->x + rect->w) && at.y >= (float)rect->y &&
           at.y < (float)(rect->y + rect->h);
}

/* Follows the pointer, and returns whether it is on the panel. */
static bool point(hpsm_sdl_inspector *inspector, Uint32 window_id, int x, int y) {
    SDL_Window *window = SDL_GetWindowFromID(window_id);
    bool elsewhere = window && SDL_GetRenderer(window) != inspector->renderer;
    inspector->pointer =
        elsewhere ? (SDL_FPoint){-1, -1} : hpsm__sdl_pointed_at(inspector->renderer, x, y);
    return points_at(inspector, &inspector->layout.panel);
}

static void click(hpsm_sdl_inspector *inspector) {
    for (size_t i = 0; i < inspector->layout.button_count; i++) {
        const struct button *button = &inspector->layout.buttons[i];
        if (!points_at(inspector, &button->rect))
            continue;
        if (button->watch)
            hpsm__sdl_inspector_choose(inspector, button->watch);
        else
            hpsm_sdl_inspector_command(inspector, button->command);
        return;
    }
}

/* A button's release goes to whoever had its press. */
static bool handle_button(hpsm_sdl_inspector *inspector, const SDL_MouseButtonEvent *event) {
    Uint32 bit = 1u << event->button % 32;
    bool on_panel = point(inspector, event->windowID, event->x, event->y);
    bool ours = event->type == SDL_MOUSEBUTTONDOWN ? on_panel : (inspector->clicks & bit) != 0;
    inspector->clicks &= ~bit;
    if (event->type == SDL_MOUSEBUTTONDOWN && on_panel) {
        inspector->clicks |= bit;
        if (event->button == SDL_BUTTON_LEFT)
            click(inspector);
    }
    return ours;
}

bool hpsm_sdl_inspector_handle(hpsm_sdl_inspector *inspector, const SDL_Event *event) {
    if (!inspector || !event)
        return false;
    switch (event->type) {
    case SDL_KEYDOWN:
        return handle_key_down(inspector, &event->key);
    case SDL_MOUSEMOTION: /* A drag that began in the game stays the game's. */
        return point(inspector, event->motion.windowID, event->motion.x, event->motion.y) &&
               (!event->motion.state || inspector->clicks);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return handle_button(inspector, &event->button);
    case SDL_MOUSEWHEEL:
        if (!points_at(inspector, &inspector->layout.panel))
            return false;
        scroll_by(inspector, -(Sint64)event->wheel.y * ROWS_PER_NOTCH);
        return true;
    default:
        return false;
    }
}
