/* Plays the starter, which is compiled as it is, but with this in place of hpsm_sdl_run().
 *
 * STARTER_KEYS has a word for each screen that comes up: SDL's name for a key to press there, or
 * "+" and a key to hold down until the next screen, or "wait", or "away" to lose the focus. For
 * each screen this prints its name, whether an effect led to it, and a hash of its picture. It
 * closes the window after that. */
#undef hpsm_sdl_run
#include <hpsm/sdl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No screen of the starter lasts this much game time, unless a key has failed to work. */
enum { STUCK_SECONDS = 20 };

struct player {
    const hpsm_sdl_loop *loop;
    const char *keys;
    hpsm_id screen; /* The last one that was printed. */
    bool saw_effect;
    SDL_Keycode held;
};

hpsm_result play_starter(const hpsm_sdl_loop *loop, hpsm_error *error);

static void give_up(const char *why, const char *what) {
    fprintf(stderr, "%s: %s\n", why, what);
    exit(EXIT_FAILURE);
}

static void push_key(Uint32 type, SDL_Keycode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym.sym = key}});
}

static Uint32 picture_hash(SDL_Renderer *renderer) {
    enum { WIDTH = 960, HEIGHT = 540 };
    static Uint32 pixels[WIDTH * HEIGHT];
    if (SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, 4 * WIDTH) < 0)
        give_up("cannot read the screen", SDL_GetError());
    Uint32 hash = 0;
    for (size_t i = 0; i < HPSM_COUNT(pixels); i++)
        hash = hash * 31 + (pixels[i] & 0xFFFFFF);
    return hash;
}

static void press_next_key(struct player *player) {
    char word[32];
    int length;
    if (player->held)
        push_key(SDL_KEYUP, player->held);
    player->held = 0;
    if (sscanf(player->keys, "%31s%n", word, &length) != 1) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        return;
    }
    player->keys += length;
    if (strcmp(word, "wait") == 0)
        return;
    if (strcmp(word, "away") == 0) {
        SDL_PushEvent(
            &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
        return;
    }
    bool holds = word[0] == '+';
    SDL_Keycode key = SDL_GetKeyFromName(word + holds);
    if (key == SDLK_UNKNOWN)
        give_up("no such key", word);
    push_key(SDL_KEYDOWN, key);
    if (holds)
        player->held = key;
    else
        push_key(SDL_KEYUP, key);
}

static void look(SDL_Renderer *renderer, void *user) {
    struct player *player = user;
    const hpsm_machine *machine = player->loop->machine;
    hpsm_activation screen;
    hpsm_machine_find(machine, hpsm_machine_state(machine), &screen);
    const char *name = hpsm_state_name(hpsm_machine_chart(machine), screen.state);
    if (screen.time > STUCK_SECONDS)
        give_up("stuck", name);
    if (hpsm_effects_current(player->loop->effects)) {
        player->saw_effect = true;
    } else if (screen.state != player->screen) {
        printf("%s %s %08x\n", name, player->saw_effect ? "effect" : "cut", picture_hash(renderer));
        player->screen = screen.state;
        player->saw_effect = false;
        press_next_key(player);
    }
}

hpsm_result play_starter(const hpsm_sdl_loop *loop, hpsm_error *error) {
    const char *keys = getenv("STARTER_KEYS");
    struct player player = {.loop = loop, .keys = keys ? keys : ""};
    hpsm_sdl_loop watched = *loop;
    watched.on_draw_over = look;
    watched.user = &player;
    hpsm_result result = hpsm_sdl_run(&watched, error);
    char inspected[4096];
    hpsm_sdl_inspector_text(loop->inspector, inspected, sizeof inspected);
    printf("--- the inspector\n%s", inspected);
    return result;
}
