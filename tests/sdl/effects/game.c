#include "game.h"

static void draw_colour(const hpsm_call *call, void *renderer) {
    struct game *game = hpsm_owner(call);
    hpsm_id state = hpsm_state(call);
    game->draws++;
    SDL_SetRenderDrawColor(renderer, state == MENU ? 255 : 0, state == PAUSED ? 255 : 0,
                           state == PLAYING ? 255 : 0, 255);
    SDL_RenderFillRect(renderer, NULL);
    if (game->draw_more)
        game->draw_more(game);
}

static void log_event(const hpsm_trace *trace, void *user) {
    if (trace->kind == HPSM_TRACE_EVENT)
        add_text(user, "%s ", hpsm_event_name(hpsm_machine_chart(trace->machine), trace->event));
}

static void open_window(struct game *game) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    ck_assert_msg(SDL_Init(SDL_INIT_VIDEO) == 0, "%s", SDL_GetError());
    game->window = SDL_CreateWindow("test", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    game->renderer = SDL_CreateRenderer(game->window, -1, SDL_RENDERER_SOFTWARE);
    ck_assert_msg(game->renderer, "%s", SDL_GetError());
}

void game_open(struct game *game, hpsm_effect_rule rule) {
    static const hpsm_state_desc states[] = {
        {.id = MENU, .name = "menu", .on_draw = draw_colour},
        {.id = PLAYING, .name = "playing", .on_draw = draw_colour},
        {.id = PAUSED, .name = "paused", .on_draw = draw_colour},
    };
    static const hpsm_transition_desc transitions[] = {
        {.from = MENU, .on = START, .to = PLAYING},
        {.from = PLAYING, .on = START, .to = PAUSED, .op = HPSM_PUSH},
        {.from = PLAYING, .on = PAUSE, .to = PAUSED, .op = HPSM_PUSH},
        {.from = PLAYING, .on = RIGHT},
    };
    static const hpsm_event_desc events[] = {
        {.id = START, .name = "start"}, {.id = PAUSE, .name = "pause"},
        {.id = DOWN, .name = "down"},   {.id = RIGHT, .name = "right"},
        {.id = STOP, .name = "stop"},   {.id = BLUR, .name = "blur"},
    };
    *game = (struct game){.tracer = {.on_trace = log_event, .user = game->flow.log}};
    open_window(game);
    /* The flow comes first in the game, so the machine's owner is both. */
    flow_open_chart(&game->flow,
                    &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions),
                                       HPSM_EVENTS(events)});
    hpsm_machine_subscribe(game->flow.machine, &game->tracer);
    if (rule.seconds == 0)
        rule.seconds = 1;
    game->effects = hpsm_effects_create(
        game->flow.machine, &(hpsm_effects_desc){.rules = &rule, .rule_count = 1}, NULL);
    game->stage = hpsm_sdl_stage_create(game->renderer, game->effects, NULL, NULL);
    ck_assert_ptr_nonnull(game->stage);
}

void game_close(struct game *game) {
    hpsm_sdl_stage_destroy(game->stage);
    hpsm_effects_destroy(game->effects);
    flow_close(&game->flow);
    SDL_SetRenderTarget(game->renderer, NULL); /* SDL leaks if it is destroyed with one. */
    SDL_DestroyRenderer(game->renderer);
    SDL_DestroyWindow(game->window);
    SDL_Quit();
}

void game_frame(struct game *game, double dt) {
    if (hpsm_effects_advance(game->effects, &dt))
        ck_assert_int_eq(hpsm_machine_update(game->flow.machine, dt), HPSM_OK);
    SDL_SetRenderDrawColor(game->renderer, 0, 0, 0, 255);
    ck_assert_int_eq(hpsm_sdl_stage_draw(game->stage, game->flow.machine, game->renderer), HPSM_OK);
}

void game_move(struct game *game, hpsm_id event, double seconds) {
    ck_assert_int_eq(hpsm_machine_send(game->flow.machine, event, NULL), HPSM_OK);
    game_frame(game, 0);
    game_frame(game, 0); /* Little of this frame's time would count. */
    game_frame(game, seconds);
}

const char *game_log(struct game *game) {
    static char log[TEXT_SIZE];
    SDL_strlcpy(log, game->flow.log, sizeof log);
    game->flow.log[0] = '\0';
    return log;
}

double game_time_in(const struct game *game, hpsm_id state) {
    hpsm_activation activation;
    ck_assert(hpsm_machine_find(game->flow.machine, state, &activation));
    return activation.time;
}

/* The software renderer draws on the window's own surface, which can be read whatever the view. */
static const SDL_Surface *pixels_of(const struct game *game) {
    SDL_RenderFlush(game->renderer);
    const SDL_Surface *surface = SDL_GetWindowSurface(game->window);
    ck_assert_msg(surface && surface->format->BytesPerPixel == 4, "%s", SDL_GetError());
    return surface;
}

static Uint32 pixel_at(const SDL_Surface *surface, int x, int y) {
    SDL_Color color;
    Uint32 pixel = ((const Uint32 *)surface->pixels)[y * surface->pitch / 4 + x];
    SDL_GetRGB(pixel, surface->format, &color.r, &color.g, &color.b);
    return (Uint32)(color.r << 16 | color.g << 8 | color.b);
}

/* Rounds so that a half, which may be 0x7d or 0x80, is 8. */
static unsigned digit_of(Uint32 channel) {
    return SDL_min(((channel & 0xFF) + 8) / 16, 15);
}

static unsigned short_colour(const SDL_Surface *surface, bool across, int place) {
    Uint32 pixel = across ? pixel_at(surface, place, surface->h / 2)
                          : pixel_at(surface, surface->w / 2, place);
    return digit_of(pixel >> 16) << 8 | digit_of(pixel >> 8) << 4 | digit_of(pixel);
}

static const char *line_of(const struct game *game, bool across) {
    static char text[TEXT_SIZE];
    const SDL_Surface *surface = pixels_of(game);
    int length = across ? surface->w : surface->h;
    text[0] = '\0';
    for (int start = 0, end = 0; start < length; start = end) {
        unsigned colour = short_colour(surface, across, start);
        while (end < length && short_colour(surface, across, end) == colour)
            end++;
        add_text(text, "%s%03x*%d", start ? " " : "", colour, end - start);
    }
    return text;
}

const char *game_row(const struct game *game) {
    return line_of(game, true);
}

const char *game_column(const struct game *game) {
    return line_of(game, false);
}

Uint32 game_hash(const struct game *game) {
    const SDL_Surface *surface = pixels_of(game);
    Uint32 hash = 0;
    for (int y = 0; y < surface->h; y++)
        for (int x = 0; x < surface->w; x++)
            hash = (hash ^ pixel_at(surface, x, y)) * 16777619 + 1;
    return hash;
}

int main(void) {
    SDL_SetMainReady();
    return RUN_SUITES(pictures_suite(), views_suite(), holding_suite());
}
