/* The settings and the saved game, between the app and their files. */
#include "app.h"
#include "screens/screens.h"

#include <string.h>

static void give_up_on(struct app *app, const char *name, const char *why) {
    struct problem problem;
    fail(&problem, "cannot use %s: %s", name, why);
    folder_set_aside(app->folder, name, &problem);
    app_notify(app, &problem);
}

static void keep(struct app *app, const char *name, const struct file *file) {
    struct problem problem;
    if (!folder_write(app->folder, name, file, &problem))
        app_notify(app, &problem);
}

void app_load_settings(struct app *app, const struct input *file) {
    struct problem problem;
    if (!settings_parse(&app->settings, file->data, file->size, &problem))
        give_up_on(app, SETTINGS_FILE, problem.text);
}

void app_save_settings(struct app *app) {
    struct file file;
    settings_print(&app->settings, &file);
    keep(app, SETTINGS_FILE, &file);
}

void app_load_saved_game(struct app *app, const struct input *file) {
    if (file->size == 0 || file->size > LARGEST_FILE)
        return;
    memcpy(app->saved_game.bytes, file->data, file->size);
    app->saved_game.size = file->size;
}

void app_forget_saved_game(struct app *app) {
    app->saved_game.size = 0;
    folder_remove(app->folder, SAVED_GAME_FILE);
}

static void save_game(struct app *app) {
    hpsm_codec codec = game_codec(&app->actor_charts);
    hpsm_error error;
    struct problem problem;
    struct file file;
    file.size = hpsm_machine_save(app->flow, file.bytes, sizeof file.bytes, &codec, &error);
    if (file.size == 0 || file.size > sizeof file.bytes) {
        fail(&problem, "cannot save the game: %s", error.message);
        app_notify(app, &problem);
        return;
    }
    app->saved_game = file;
    keep(app, SAVED_GAME_FILE, &file);
}

/* A refused snapshot changes nothing, so the menu stays. */
static void restore_game(struct app *app) {
    hpsm_codec codec = game_codec(&app->actor_charts);
    hpsm_error error;
    const struct file *file = &app->saved_game;
    if (hpsm_machine_restore(app->flow, file->bytes, file->size, &codec, &error) == HPSM_OK)
        return;
    app->saved_game.size = 0;
    give_up_on(app, SAVED_GAME_FILE, error.message);
}

void app_save_or_restore(struct app *app) {
    if (app->save_request == REQUEST_SAVE)
        save_game(app);
    else if (app->save_request == REQUEST_RESTORE)
        restore_game(app);
    app->save_request = REQUEST_NONE;
}
