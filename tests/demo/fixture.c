#define _DEFAULT_SOURCE

#include "fixture.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct display display;
struct live live;
char folder[LONGEST_PATH];
bool plays_effects;

static FILE *log_file;
static long log_read;

static void remove_folder(void) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        folder_remove(folder, entry->d_name);
    closedir(listing);
    rmdir(folder);
}

void make_folder(void) {
    if (*folder)
        return;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/hpsm-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    atexit(remove_folder);
}

void write_file(const char *name, const char *text) {
    struct problem problem;
    struct file file = {.size = 0};
    make_folder();
    file_print(&file, "%s", text);
    ck_assert_msg(folder_write(folder, name, &file, &problem), "%s", problem.text);
}

const char *read_file(const char *name) {
    static struct file file;
    struct problem problem;
    ck_assert_msg(folder_read(folder, name, &file, &problem), "%s", problem.text);
    ck_assert_uint_lt(file.size, LARGEST_FILE);
    file.bytes[file.size] = '\0';
    return file.bytes;
}

void open_game(void) {
    struct problem problem;
    make_folder();
    memset(&display, 0, sizeof display);
    memset(&live, 0, sizeof live);
    log_file = tmpfile();
    log_read = 0;
    struct live_desc desc = {.folder = folder, .log = log_file};
    ck_assert_msg(display_open(&display, NULL, true, &problem) &&
                      live_open(&live, &display, &desc, &problem),
                  "%s", problem.text);
    pass(0);
}

void close_game(void) {
    struct problem problem;
    ck_assert(live_close(&live, &problem));
    display_close(&display);
    fclose(log_file);
}

static void run_frame(double dt) {
    live_frame(&live, dt);
    if (!plays_effects)
        hpsm_effects_finish(live.app.effects);
}

void pass(double seconds) {
    run_frame(0);
    for (int frames = (int)(seconds / FRAME + 0.5); frames > 0; frames--)
        run_frame(FRAME);
}

void await(const char *machine, hpsm_id state) {
    while (!hpsm_machine_is_in(ticker_machine(&live.app.ticker, machine), state)) {
        SDL_Delay(1);
        pass(0);
    }
}

void push(SDL_Event event) {
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    pass(0);
}

static void push_key(Uint32 type, SDL_Keycode key) {
    SDL_Keysym keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key};
    push((SDL_Event){.key = {.type = type, .keysym = keysym}});
}

void key_down(SDL_Keycode key) {
    push_key(SDL_KEYDOWN, key);
}

void key_up(SDL_Keycode key) {
    push_key(SDL_KEYUP, key);
}

void tap(SDL_Keycode key) {
    key_down(key);
    key_up(key);
}

color pixel_at(int x, int y) {
    color pixel = 0;
    SDL_RenderReadPixels(display.canvas.renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_RGBA8888,
                         &pixel, sizeof pixel);
    return pixel;
}

void click(int x, int y) {
    push((SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

const char *moves_of(const char *machine) {
    static char moves[4096];
    size_t skip = strlen(machine) + strlen(": ");
    moves[0] = '\0';
    fseek(log_file, log_read, SEEK_SET);
    for (char line[256]; fgets(line, sizeof line, log_file);)
        if (strncmp(line, machine, strlen(machine)) == 0)
            SDL_strlcat(moves, line + skip, sizeof moves);
    log_read = ftell(log_file);
    return moves;
}

const char *screen(void) {
    return hpsm_state_name(live.app.chart, hpsm_machine_state(live.app.flow));
}

struct world *world_in_play(void) {
    hpsm_activation game;
    ck_assert(hpsm_machine_find(live.app.flow, SCREEN_GAME, &game));
    return &((struct game *)game.data)->world;
}

int main(void) {
    return RUN_SUITES(rules_suite(), flow_suite(), files_suite(), network_suite(), devices_suite(),
                      refusals_suite(), effects_suite());
}
