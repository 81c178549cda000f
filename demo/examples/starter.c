/* A whole game to start from: catch the falling blocks. F1 opens the inspector. Build it with
 *     cc starter.c $(pkg-config --cflags --libs hpsm-sdl) */
#include <hpsm/sdl.h>
#include <stdlib.h>

enum { MENU = 1, LOADING, PLAYING, PAUSED, CONFIRM, GAME_OVER, ENDED };
enum { INPUT = 1, ACCEPT, BACK, QUIT, AWAY, MISSED, LEFT, RIGHT };
enum { WIDTH = 160, HEIGHT = 90, MIDDLE = WIDTH / 2, FLOOR = 76, REACH = 14 };

struct level {
    double paddle_x, block_x, block_y; /* Every x in this file counts from the middle. */
    int score;
};

static hpsm_sdl_input *input;

static void fill(SDL_Renderer *renderer, Uint32 rgb, int x, int y, int w, int h) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){MIDDLE + x, y, w, h});
}

/* Centred capitals and digits, until you bring a font. Each octal digit is a row of three dots. */
static void print(SDL_Renderer *renderer, int y, int dot, const char *text) {
    static const int glyphs['Z' - '0' + 1] = {
        075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717, 002020,
        000000, 000000, 000000, 000000, 061202, 000000, 025755, 065656, 034443, 065556, 074647,
        074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644,
        025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    for (int x = -2 * dot * (int)SDL_strlen(text); *text; text++, x += 4 * dot)
        for (int i = 0; i < 15 && *text >= '0' && *text <= 'Z'; i++)
            if (glyphs[*text - '0'] & (040000 >> i))
                fill(renderer, 0xfff4dc, x + i % 3 * dot, y + i / 3 * dot, dot, dot);
}

static void print_score(SDL_Renderer *renderer, int y, int score) {
    char text[32];
    SDL_snprintf(text, sizeof text, "SCORE %d", score);
    print(renderer, y, 1, text);
}

/* Give each state that uses this a title and its keys here. */
static void draw_card(const hpsm_call *call, void *renderer) {
    static const char *const lines[][2] = {[MENU] = {"CATCH", "ENTER: PLAY   ESC: QUIT"},
                                           [LOADING] = {"LOADING", "PLEASE WAIT"},
                                           [PAUSED] = {"PAUSED", "ESC: RESUME   Q: QUIT"},
                                           [CONFIRM] = {"QUIT TO MENU?", "ENTER: YES   ESC: NO"},
                                           [GAME_OVER] = {"GAME OVER", "ENTER: AGAIN   ESC: MENU"}};
    fill(renderer, 0x3d4a9e, -64, 20, 128, 46);
    print(renderer, 27, 2, lines[hpsm_state(call)][0]);
    print(renderer, 54, 1, lines[hpsm_state(call)][1]);
}

/* This only waits a second. Load a piece in each on_update, and raise an event after the last. */
static void draw_loading(const hpsm_call *call, void *renderer) {
    draw_card(call, renderer);
    fill(renderer, 0xffc857, -50, 43, (int)(100 * hpsm_time(call)), 4);
}

static void update_level(hpsm_call *call) {
    struct level *level = hpsm_data(call);
    int way = hpsm_sdl_input_held(input, RIGHT) - hpsm_sdl_input_held(input, LEFT);
    level->paddle_x = SDL_clamp(level->paddle_x + way * 120 * hpsm_dt(call), -66, 66);
    level->block_y += (50 + 5 * level->score) * hpsm_dt(call);
    if (level->block_y >= FLOOR && SDL_fabs(level->block_x - level->paddle_x) > REACH) {
        hpsm_raise(call, MISSED, HPSM_PAYLOAD(int, &level->score));
    } else if (level->block_y >= FLOOR) {
        level->score++;
        level->block_x = level->score * 97 % 140 - 70;
        level->block_y = 0;
    }
}

static void draw_level(const hpsm_call *call, void *renderer) {
    const struct level *level = hpsm_data(call);
    fill(renderer, 0x1b2a41, -MIDDLE, 0, WIDTH, HEIGHT);
    fill(renderer, 0xffc857, (int)level->block_x - 2, (int)level->block_y - 4, 4, 4);
    fill(renderer, 0x7ee2a8, (int)level->paddle_x - REACH, FLOOR, 2 * REACH, 3);
    print_score(renderer, 3, level->score);
    if (hpsm_machine_is_in(hpsm_machine_of(call), PLAYING))
        print(renderer, 83, 1, "ARROWS: CATCH THE BLOCK   ESC: PAUSE");
}

static void keep_score(hpsm_call *call) {
    *(int *)hpsm_data(call) = *HPSM_GET(int, call);
}

static void draw_game_over(const hpsm_call *call, void *renderer) {
    draw_card(call, renderer);
    print_score(renderer, 43, *(const int *)hpsm_data(call));
}

static const hpsm_state_desc states[] = {
    {.id = MENU, .name = "menu", .on_draw = draw_card},
    {.id = LOADING, .name = "loading", .on_draw = draw_loading, .defer = HPSM_IDS(AWAY)},
    {.id = PLAYING,
     .name = "playing",
     .data = HPSM_TYPE(struct level),
     .on_update = update_level,
     .on_draw = draw_level},
    {.id = PAUSED, .name = "paused", .overlay = true, .on_draw = draw_card},
    {.id = CONFIRM, .name = "confirm", .overlay = true, .on_draw = draw_card},
    {.id = GAME_OVER,
     .name = "game_over",
     .payload = HPSM_TYPE(int),
     .data = HPSM_TYPE(int),
     .on_enter = keep_score,
     .on_draw = draw_game_over},
    {.id = ENDED, .name = "ended", .kind = HPSM_FINAL},
};

static const hpsm_transition_desc transitions[] = {
    {.from = MENU, .on = ACCEPT, .to = LOADING},
    {.from = MENU, .on = BACK, .to = ENDED},
    {.from = LOADING, .after = 1, .to = PLAYING},
    {.from = PLAYING, .on = BACK, .op = HPSM_PUSH, .to = PAUSED},
    {.from = PLAYING, .on = AWAY, .op = HPSM_PUSH, .to = PAUSED},
    {.from = PLAYING, .on = MISSED, .to = GAME_OVER},
    {.from = PAUSED, .on = BACK, .op = HPSM_POP},
    {.from = PAUSED, .on = QUIT, .op = HPSM_PUSH, .to = CONFIRM},
    {.from = CONFIRM, .on = BACK, .op = HPSM_POP},
    {.from = CONFIRM, .on = ACCEPT, .op = HPSM_RESET, .to = MENU},
    {.from = GAME_OVER, .on = ACCEPT, .to = PLAYING},
    {.from = GAME_OVER, .on = BACK, .to = MENU},
    {.from = HPSM_ROOT, .on = INPUT}, /* An input that a screen has no use for is no refusal. */
};

static const hpsm_event_desc events[] = {
    {.id = INPUT, .name = "input"},
    {.id = ACCEPT, .name = "accept", .family = INPUT},
    {.id = BACK, .name = "back", .family = INPUT},
    {.id = QUIT, .name = "quit", .family = INPUT},
    {.id = AWAY, .name = "away", .family = INPUT},
    {.id = MISSED, .name = "missed"},
};

static const hpsm_sdl_binding bindings[] = {
    {.event = ACCEPT, .key = SDLK_RETURN},
    {.event = BACK, .key = SDLK_ESCAPE},
    {.event = QUIT, .key = SDLK_q},
    {.event = LEFT, .key = SDLK_LEFT, .hold_only = true},
    {.event = RIGHT, .key = SDLK_RIGHT, .hold_only = true},
};

/* A move takes the first rule that matches it. Keys and time wait until its fade is over. */
static const hpsm_effect_rule fades[] = {
    {.op = HPSM_PUSH, .kind = HPSM_EFFECT_CROSS_FADE, .seconds = 0.1},
    {.op = HPSM_POP, .kind = HPSM_EFFECT_CROSS_FADE, .seconds = 0.1},
    {.kind = HPSM_EFFECT_FADE},
};

static void require(bool good, const char *why) {
    if (!good) {
        SDL_Log("The game cannot run: %s", why);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char *argv[]) {
    (void)argc, (void)argv;
    bool has_video = SDL_Init(SDL_INIT_VIDEO) == 0;
    require(has_video, SDL_GetError());
    int place = SDL_WINDOWPOS_CENTERED;
    SDL_Window *window = SDL_CreateWindow("Catch", place, place, 960, 540, SDL_WINDOW_RESIZABLE);
    require(window, SDL_GetError());
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    require(renderer, SDL_GetError());
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);

    hpsm_error error;
    hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions),
                            HPSM_EVENTS(events)};
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    require(chart, error.message);
    hpsm_machine *flow = hpsm_machine_create(chart, NULL);
    require(flow, "out of memory");
    hpsm_sdl_input_desc keys = {HPSM_SDL_BINDINGS(bindings), .machine = flow, .focus_lost = AWAY};
    input = hpsm_sdl_input_create(&keys, &error);
    require(input, error.message);
    hpsm_sdl_loop loop = {.machine = flow, .renderer = renderer, .input = input};
    hpsm_effects_desc rules = {HPSM_EFFECT_RULES(fades)};
    loop.effects = hpsm_effects_create(flow, &rules, &error);
    require(loop.effects, error.message);
    loop.inspector = hpsm_sdl_inspector_create(renderer, NULL, &error);
    require(loop.inspector, error.message);
    require(hpsm_sdl_inspector_watch(loop.inspector, flow, "flow") == HPSM_OK, "out of memory");

    hpsm_machine_start(flow, NULL);
    require(hpsm_sdl_run(&loop, &error) == HPSM_OK, error.message);

    hpsm_sdl_inspector_destroy(loop.inspector);
    hpsm_effects_destroy(loop.effects);
    hpsm_sdl_input_destroy(input);
    hpsm_machine_destroy(flow);
    hpsm_chart_destroy(chart);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
