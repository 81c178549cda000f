#define _DEFAULT_SOURCE

#include "host/tour.h"

#include "host/tour_script.h"
#include "store/disk.h"
#include "store/scores.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { FRAMES_A_SECOND = 60 };

struct tour {
    struct live live;
    const char *pictures;
    int picture_count;
};

static void push_key(Uint32 type, SDL_Keycode key) {
    SDL_Event event = {.key = {.type = type,
                               .state = type == SDL_KEYDOWN,
                               .keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key}}};
    SDL_PushEvent(&event);
}

static void push_click(int x, int y) {
    SDL_Event event = {
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
    SDL_PushEvent(&event);
}

/* Game time runs as fast as it can, but waits for real time while a thread or a socket is busy. */
static void frame(struct tour *tour) {
    const struct app *app = &tour->live.app;
    live_frame(&tour->live, 1.0 / FRAMES_A_SECOND);
    if (app->windows.loader.thread ||
        hpsm_connection_status_of(app->link.connection).state == HPSM_CONNECTION_CONNECTING)
        SDL_Delay(1000 / FRAMES_A_SECOND);
}

static const char *state_of(const struct app *app, const char *name) {
    const hpsm_machine *machine = ticker_machine(&app->ticker, name);
    hpsm_id state = hpsm_machine_state(machine);
    return hpsm_state_name(hpsm_machine_chart(machine),
                           state ? state : hpsm_machine_final(machine));
}

/* It waits out an effect too, which would hold the next key back. */
static bool await(struct tour *tour, const struct step *step, struct problem *problem) {
    const struct app *app = &tour->live.app;
    for (int left = (int)(step->seconds * FRAMES_A_SECOND); left > 0; left--) {
        if (strcmp(state_of(app, step->machine), step->text) == 0 &&
            !hpsm_effects_blocking(app->effects))
            return true;
        frame(tour);
    }
    return fail(problem, "the tour missed a state: %s should be in %s, but is in %s", step->machine,
                step->text, state_of(app, step->machine));
}

static bool take_picture(struct tour *tour, const char *name, struct problem *problem) {
    char file[64];
    char path[LONGEST_PATH];
    snprintf(file, sizeof file, "%02d-%s.png", ++tour->picture_count, name);
    display_draw(tour->live.display, &tour->live.app);
    return folder_path(path, tour->pictures, file, problem) &&
           display_save_png(tour->live.display, path, problem);
}

static bool write_scores(const struct tour *tour, const char *text, struct problem *problem) {
    struct file file = {.size = 0};
    file_print(&file, "%s", text);
    return folder_write(tour->live.app.folder, SCORES_FILE, &file, problem);
}

static bool perform(struct tour *tour, const struct step *step, struct problem *problem) {
    if (step->act == ACT_AWAIT)
        return await(tour, step, problem);
    if (step->act == ACT_PICTURE)
        return take_picture(tour, step->text, problem);
    if (step->act == ACT_SCORES)
        return write_scores(tour, step->text, problem);

    if (step->act == ACT_TAP || step->act == ACT_HOLD)
        push_key(SDL_KEYDOWN, step->key);
    if (step->act == ACT_TAP || step->act == ACT_RELEASE)
        push_key(SDL_KEYUP, step->key);
    if (step->act == ACT_CLICK)
        push_click(step->x, step->y);
    if (step->act == ACT_RESIZE)
        SDL_SetWindowSize(tour->live.display->canvas.window, step->x, step->y);
    for (int i = 0; i <= (int)(step->seconds * FRAMES_A_SECOND); i++)
        frame(tour);
    return true;
}

static bool make_scratch_folder(char folder[LONGEST_PATH], struct problem *problem) {
    return folder_path(folder, disk_temporary_folder(), "hpsm-tour-XXXXXX", problem) &&
           (disk_make_unique_folder(folder) ||
            fail(problem, "cannot make %s: %s", folder, strerror(errno)));
}

static void remove_scratch_folder(const char *folder) {
    folder_remove(folder, SCORES_FILE);
    folder_remove(folder, SETTINGS_FILE);
    folder_remove(folder, SAVED_GAME_FILE);
    rmdir(folder);
}

bool tour_run(struct display *display, struct live_desc desc, const char *pictures,
              struct problem *problem) {
    char folder[LONGEST_PATH];
    struct tour tour = {.pictures = pictures};
    if (!folder_make(pictures, problem) || !make_scratch_folder(folder, problem))
        return false;
    desc.folder = folder;
    bool good = live_open(&tour.live, display, &desc, problem);
    for (const struct step *step = tour_script; good && step->act != ACT_END; step++)
        good = perform(&tour, step, problem);
    good = live_close(&tour.live, problem) && good;
    remove_scratch_folder(folder);
    return good;
}
