#include "host/live.h"

#include "events.h"
#include "host/bindings.h"
#include "store/lines.h"

/* A server that talks without end cannot hold up the frame. */
enum { NEWS_EACH_FRAME = 16 };

static bool feed(struct live *live, struct input input) {
    if (live->recorder)
        hpsm_recorder_input(live->recorder, input.source, input.event, input.data, input.size);
    return app_take(&live->app, &input);
}

static bool press(hpsm_id event, void *live) {
    return feed(live, (struct input){SOURCE_PRESS, .event = event});
}

/* Settings that are not UTF-8 stay out of the recording, where a replay would convert them. */
static bool check_encoding(enum source source, const struct file *file, struct problem *problem) {
    return source != SOURCE_SETTINGS || is_utf8_text(file->bytes, file->size) ||
           fail(problem, "cannot use " SETTINGS_FILE ": " NOT_UTF8);
}

static void feed_file(struct live *live, enum source source, const char *name) {
    struct file file;
    struct problem problem;
    if (!folder_read(live->app.folder, name, &file, &problem) ||
        !check_encoding(source, &file, &problem)) {
        folder_set_aside(live->app.folder, name, &problem);
        app_notify(&live->app, &problem);
    } else if (file.size > 0) {
        feed(live, (struct input){source, .data = file.bytes, .size = file.size});
    }
}

bool live_open(struct live *live, struct display *display, const struct live_desc *desc,
               struct problem *problem) {
    hpsm_error error;
    hpsm_recording_desc recording = {RECORDING_PROGRAM, .seed = SDL_GetPerformanceCounter() | 1};
    live->display = display;
    if (desc->record) {
        live->recorder = hpsm_recorder_open(desc->record, &recording, &error);
        if (!live->recorder)
            return fail(problem, "%s", error.message);
    }

    struct app_desc app = {.folder = desc->folder,
                           .seed = recording.seed,
                           .log = desc->log,
                           .trace = desc->trace,
                           .inspector = display->inspector,
                           .on_move = live->recorder ? hpsm_recorder_observe : NULL,
                           .user = live->recorder};
    if (!app_open(&live->app, &app, problem) || !display_attach(display, &live->app, problem))
        return false;
    live->input = bindings_create(press, live, live->app.effects, &error);
    if (!live->input)
        return fail(problem, "%s", error.message);
    feed_file(live, SOURCE_SETTINGS, SETTINGS_FILE);
    feed_file(live, SOURCE_SAVED_GAME, SAVED_GAME_FILE);
    return true;
}

bool live_close(struct live *live, struct problem *problem) {
    hpsm_error error;
    hpsm_sdl_input_destroy(live->input);
    app_close(&live->app);
    return hpsm_recorder_close(live->recorder, &error) == HPSM_OK ||
           fail(problem, "%s", error.message);
}

static void point(struct live *live, hpsm_id event, int mouse_x, int mouse_y) {
    struct point at = canvas_from_mouse(&live->display->canvas, mouse_x, mouse_y);
    if (at.x < 0 || at.x >= SCREEN_WIDTH || at.y < 0 || at.y >= SCREEN_HEIGHT)
        return;
    unsigned x = (unsigned)at.x;
    unsigned y = (unsigned)at.y;
    uint8_t bytes[] = {(uint8_t)x, (uint8_t)(x >> 8), (uint8_t)y, (uint8_t)(y >> 8)};
    feed(live, (struct input){SOURCE_POINTER, event, bytes, sizeof bytes});
}

/* The second half of a double click must not answer what the first half opened. */
static void click(struct live *live, const SDL_MouseButtonEvent *button) {
    hpsm_id screen = hpsm_machine_state(live->app.flow);
    uint64_t window = hpsm_windows_focus(live->app.windows.manager).id;
    bool moved = screen != live->clicked_screen || window != live->clicked_window;
    live->clicked_screen = screen;
    live->clicked_window = window;
    if ((button->clicks != 2 || !moved) && !hpsm_effects_blocking(live->app.effects))
        point(live, EVENT_CLICK, button->x, button->y);
}

static bool is_system_shortcut(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && event->key.keysym.mod & (KMOD_ALT | KMOD_GUI);
}

static void handle(struct live *live, const SDL_Event *event) {
    if (event->type == SDL_QUIT)
        press(EVENT_EXIT, live);
    else if (event->type == SDL_MOUSEMOTION)
        point(live, EVENT_POINT, event->motion.x, event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        click(live, &event->button);
    else if (!is_system_shortcut(event))
        hpsm_sdl_input_handle(live->input, event);
}

static void take_devices(struct live *live, double real_dt) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!display_handle(live->display, &event))
            handle(live, &event);
    hpsm_sdl_input_update(live->input, real_dt);
    uint8_t held = bindings_held(live->input);
    if (held != live->app.held)
        feed(live, (struct input){SOURCE_HELD, .data = &held, .size = 1});
}

static void take_news(struct live *live) {
    struct input news;
    if (score_loader_poll(&live->app.windows.loader, &news))
        feed(live, news);
    for (int i = 0; i < NEWS_EACH_FRAME && link_poll(&live->app.link, &news); i++)
        feed(live, news);
}

void live_frame(struct live *live, double real_dt) {
    take_devices(live, real_dt);
    bool time_passes = display_advance(live->display, &real_dt);
    if (live->display->canvas.frozen && hpsm_effects_current(live->app.effects))
        feed(live, (struct input){.source = SOURCE_SKIP_EFFECT});
    if (!time_passes)
        return;
    if (live->recorder)
        hpsm_recorder_frame(live->recorder, real_dt);
    app_advance(&live->app, real_dt);
    take_news(live);
}

void live_run(struct live *live) {
    hpsm_sdl_clock clock = {.min_dt = 1.0 / 125};
    while (app_is_running(&live->app)) {
        struct problem problem;
        if (!display_set_fullscreen(live->display, live->app.settings.fullscreen, &problem))
            app_notify(&live->app, &problem);
        display_draw(live->display, &live->app);
        display_present(live->display);
        live_frame(live, hpsm_sdl_clock_wait(&clock));
    }
}
