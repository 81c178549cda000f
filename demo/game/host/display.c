#include "host/display.h"

#include "host/font.h"
#include "view/text.h"

#include <SDL_ttf.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* With no display, SDL2 falls back to drawing in memory, but sdl2-compat must be asked to. A driver
 * named in the environment overrules the hint. */
static bool start_video(void) {
    return SDL_Init(SDL_INIT_VIDEO) == 0 ||
           (SDL_SetHint("SDL_VIDEODRIVER", "dummy") && SDL_Init(SDL_INIT_VIDEO) == 0);
}

static bool start_sdl(struct display *display, bool unseen, struct problem *problem) {
    if (unseen) {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    }
    if (!start_video() || TTF_Init() != 0)
        return fail(problem, "cannot start SDL: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    display->visible = strcmp(driver, "dummy") != 0 && strcmp(driver, "offscreen") != 0;
    /* The game plays without controllers, so failing here is no error. */
    if (!unseen)
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    /* Keys are controls here, which no input method should take for typing. */
    SDL_StopTextInput();
    return true;
}

static bool load_font(struct canvas *canvas, const char *font, struct problem *problem) {
    char found[LONGEST_PATH];
    if (!font && !font_find(found, problem))
        return false;
    canvas->typesetter = typesetter_create(font ? font : found);
    return canvas->typesetter ||
           fail(problem, "cannot use the font %s: %s", font ? font : found, SDL_GetError());
}

static bool open_window(struct canvas *canvas, struct problem *problem) {
    canvas->window = SDL_CreateWindow("hpsm demo: Last Light", SDL_WINDOWPOS_CENTERED,
                                      SDL_WINDOWPOS_CENTERED, (int)SCREEN_WIDTH, (int)SCREEN_HEIGHT,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!canvas->window)
        return fail(problem, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(canvas->window, (int)SCREEN_WIDTH / 2, (int)SCREEN_HEIGHT / 2);
    canvas->renderer = SDL_CreateRenderer(canvas->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!canvas->renderer)
        canvas->renderer = SDL_CreateRenderer(canvas->window, -1, 0);
    return canvas->renderer || fail(problem, "cannot draw in the window: %s", SDL_GetError());
}

bool display_open(struct display *display, const char *font, bool unseen, struct problem *problem) {
    hpsm_error error;
    if (!start_sdl(display, unseen, problem) || !load_font(&display->canvas, font, problem) ||
        !open_window(&display->canvas, problem))
        return false;
    display->inspector = hpsm_sdl_inspector_create(display->canvas.renderer, NULL, &error);
    return display->inspector || fail(problem, "%s", error.message);
}

bool display_attach(struct display *display, const struct app *app, struct problem *problem) {
    hpsm_error error;
    hpsm_sdl_stage_destroy(display->stage);
    display->stage = hpsm_sdl_stage_create(display->canvas.renderer, app->effects, NULL, &error);
    return display->stage || fail(problem, "%s", error.message);
}

void display_close(struct display *display) {
    hpsm_sdl_stage_destroy(display->stage);
    hpsm_sdl_inspector_destroy(display->inspector);
    typesetter_destroy(display->canvas.typesetter);
    if (display->canvas.renderer)
        SDL_DestroyRenderer(display->canvas.renderer);
    if (display->canvas.window)
        SDL_DestroyWindow(display->canvas.window);
    if (TTF_WasInit())
        TTF_Quit();
    SDL_Quit();
}

bool display_handle(struct display *display, const SDL_Event *event) {
    if (event->type != SDL_RENDER_TARGETS_RESET && event->type != SDL_RENDER_DEVICE_RESET)
        return hpsm_sdl_inspector_handle(display->inspector, event);
    hpsm_sdl_stage_handle(display->stage, event);
    typesetter_flush(display->canvas.typesetter);
    return true;
}

bool display_advance(struct display *display, double *dt) {
    double asked = *dt;
    bool passes = hpsm_sdl_inspector_advance(display->inspector, dt);
    display->canvas.frozen = !passes || *dt != asked;
    return passes;
}

bool display_set_fullscreen(struct display *display, bool fullscreen, struct problem *problem) {
    if (fullscreen == display->fullscreen)
        return true;
    display->fullscreen = fullscreen;
    Uint32 mode = fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    return SDL_SetWindowFullscreen(display->canvas.window, mode) == 0 ||
           fail(problem, "cannot switch full screen: %s", SDL_GetError());
}

void display_draw(struct display *display, const struct app *app) {
    canvas_begin(&display->canvas);
    hpsm_sdl_stage_draw(display->stage, app->flow, &display->canvas);
    draw_over_screens(&display->canvas, app);
    hpsm_sdl_inspector_draw(display->inspector);
}

bool display_save_png(const struct display *display, const char *path, struct problem *problem) {
    SDL_Renderer *renderer = display->canvas.renderer;
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    void *pixels = malloc(PNG_IMAGE_SIZE(image));
    bool saved = pixels || fail(problem, "out of memory");
    if (saved && SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, 3 * width))
        saved = fail(problem, "cannot read the screen: %s", SDL_GetError());
    if (saved && !png_image_write_to_file(&image, path, 0, pixels, 0, NULL))
        saved = fail(problem, "cannot write %s: %s", path, image.message);
    free(pixels);
    return saved;
}

void display_present(const struct display *display) {
    SDL_RenderPresent(display->canvas.renderer);
}
