/* What the inspector draws, and what the mouse hits. */
#include "screen.h"

#include <math.h>

static const Uint32 white = 0xFFFFFF;

/* What is not white in a part of the window. */
struct picture {
    SDL_Rect bounds;
    Uint32 hash;
};

static struct picture look_at(const struct screen *screen, int columns) {
    SDL_RenderFlush(screen->renderer);
    const SDL_Surface *surface = SDL_GetWindowSurface(screen->window);
    ck_assert_int_eq(surface->format->BytesPerPixel, sizeof(Uint32));
    struct picture picture = {0};
    for (int y = 0; y < surface->h; y++) {
        const Uint32 *row = (const Uint32 *)surface->pixels + y * surface->pitch / 4;
        for (int x = 0; x < SDL_min(surface->w, columns); x++) {
            picture.hash = picture.hash * 31 + (row[x] & white);
            if ((row[x] & white) != white)
                SDL_UnionRect(&picture.bounds, &(SDL_Rect){x, y, 1, 1}, &picture.bounds);
        }
    }
    return picture;
}

static struct picture draw_part(const struct screen *screen, int columns) {
    SDL_SetRenderDrawColor(screen->renderer, 255, 255, 255, 255);
    SDL_RenderClear(screen->renderer);
    ck_assert_int_eq(hpsm_sdl_inspector_draw(screen->inspector), HPSM_OK);
    return look_at(screen, columns);
}

static struct picture draw(const struct screen *screen) {
    return draw_part(screen, SDL_MAX_SINT32);
}

static void open_shown(struct screen *screen, int width, int height) {
    screen_open(screen, width, height, NULL);
    screen_press(screen, SDLK_F1);
}

/* Goes through SDL's queue, where the renderer turns a point into logical coordinates. */
static bool deliver(const struct screen *screen, SDL_Event event) {
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    event.button.windowID = SDL_GetWindowID(screen->window);
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    ck_assert_int_eq(SDL_PeepEvents(&event, 1, SDL_GETEVENT, event.type, event.type), 1);
    return hpsm_sdl_inspector_handle(screen->inspector, &event);
}

static bool mouse(const struct screen *screen, Uint32 type, int x, int y) {
    return deliver(
        screen, (SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

enum view { PLAIN, LETTERBOX, INTEGER, SCALED, CLIPPED, ZOOMED, LETTERBOX_ZOOMED, VIEWS };

static void set_view(SDL_Renderer *renderer, enum view view) {
    if (view == LETTERBOX || view == INTEGER || view == CLIPPED || view == LETTERBOX_ZOOMED)
        SDL_RenderSetLogicalSize(renderer, 313, 177);
    if (view == INTEGER)
        SDL_RenderSetIntegerScale(renderer, SDL_TRUE);
    if (view == SCALED || view == ZOOMED || view == LETTERBOX_ZOOMED)
        SDL_RenderSetScale(renderer, 1.3f, 0.7f);
    if (view == SCALED || view == CLIPPED) {
        SDL_RenderSetViewport(renderer, &(SDL_Rect){11, 23, 201, 133});
        SDL_RenderSetClipRect(renderer, &(SDL_Rect){7, 5, 91, 53});
    }
}

static void describe_renderer(SDL_Renderer *renderer, char text[TEXT_SIZE]) {
    SDL_Rect rects[3] = {0};
    SDL_FPoint scale;
    SDL_FPoint corner;
    SDL_Color color;
    SDL_BlendMode blend;
    SDL_RenderGetViewport(renderer, &rects[0]);
    SDL_RenderGetClipRect(renderer, &rects[1]);
    SDL_RenderGetLogicalSize(renderer, &rects[2].w, &rects[2].h);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    SDL_RenderWindowToLogical(renderer, 0, 0, &corner.x, &corner.y);
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    SDL_GetRenderDrawBlendMode(renderer, &blend);
    text[0] = '\0';
    for (size_t i = 0; i < HPSM_COUNT(rects); i++)
        add_text(text, "%d,%d %dx%d; ", rects[i].x, rects[i].y, rects[i].w, rects[i].h);
    add_text(text, "scale %a %a corner %a %a color %d %d %d %d blend %d clip %d target %p", scale.x,
             scale.y, corner.x, corner.y, color.r, color.g, color.b, color.a, (int)blend,
             (int)SDL_RenderIsClipEnabled(renderer), (void *)SDL_GetRenderTarget(renderer));
}

START_TEST(hidden_it_draws_nothing) {
    struct screen screen;
    screen_open(&screen, 640, 480, NULL);
    hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, 50, 50);
    ck_assert_int_eq(draw(&screen).bounds.w, 0);
    screen_close(&screen);
}
END_TEST

START_TEST(it_leaves_the_renderer_as_it_found_it) {
    for (int i = 0; i < 2 * VIEWS; i++) {
        struct screen screen;
        open_shown(&screen, 701, 503);
        if (i >= VIEWS)
            SDL_SetRenderTarget(screen.renderer,
                                SDL_CreateTexture(screen.renderer, SDL_PIXELFORMAT_ARGB8888,
                                                  SDL_TEXTUREACCESS_TARGET, 400, 300));
        set_view(screen.renderer, (enum view)(i % VIEWS));
        SDL_SetRenderDrawColor(screen.renderer, 1, 2, 3, 4);
        SDL_SetRenderDrawBlendMode(screen.renderer, SDL_BLENDMODE_ADD);
        char before[TEXT_SIZE];
        char after[TEXT_SIZE];
        describe_renderer(screen.renderer, before);
        for (int frame = 0; frame < 4; frame++) {
            ck_assert_int_eq(hpsm_sdl_inspector_draw(screen.inspector), HPSM_OK);
            describe_renderer(screen.renderer, after);
            ck_assert_str_eq(after, before);
        }
        SDL_SetRenderTarget(screen.renderer, NULL); /* SDL leaks if it is destroyed with one. */
        screen_close(&screen);
    }
}
END_TEST

static void describe_after_resizing(enum view view, bool inspected, char text[TEXT_SIZE]) {
    struct screen screen;
    open_shown(&screen, 701, 503);
    set_view(screen.renderer, view);
    if (inspected)
        ck_assert_int_eq(hpsm_sdl_inspector_draw(screen.inspector), HPSM_OK);
    SDL_RenderPresent(screen.renderer);
    SDL_SetWindowSize(screen.window, 930, 810);
    describe_renderer(screen.renderer, text);
    screen_close(&screen);
}

START_TEST(the_view_follows_a_resize_as_if_it_had_never_drawn) {
    for (enum view view = PLAIN; view < VIEWS; view++) {
        char alone[TEXT_SIZE];
        char inspected[TEXT_SIZE];
        describe_after_resizing(view, false, alone);
        describe_after_resizing(view, true, inspected);
        ck_assert_str_eq(inspected, alone);
    }
}
END_TEST

START_TEST(it_looks_the_same_and_is_hit_the_same_in_any_view) {
    Uint32 plain = 0;
    for (enum view view = PLAIN; view < VIEWS; view++) {
        struct screen screen;
        open_shown(&screen, 701, 503);
        set_view(screen.renderer, view);
        struct picture picture = draw(&screen);
        plain = view == PLAIN ? picture.hash : plain;
        ck_assert_uint_eq(picture.hash, plain);
        SDL_Rect panel = picture.bounds;
        ck_assert(!mouse(&screen, SDL_MOUSEBUTTONDOWN, panel.x - 4, panel.y + 20));
        ck_assert(!mouse(&screen, SDL_MOUSEBUTTONUP, panel.x + 4, panel.y + 20));
        ck_assert(mouse(&screen, SDL_MOUSEBUTTONDOWN, panel.x + 4, panel.y + 20));
        ck_assert(mouse(&screen, SDL_MOUSEBUTTONUP, panel.x - 4, panel.y + 20));
        screen_close(&screen);
    }
}
END_TEST

START_TEST(it_grows_with_the_window_and_clicks_follow) {
    struct screen screen;
    struct flow other;
    open_shown(&screen, 640, 480);
    flow_open(&other);
    hpsm_sdl_inspector_watch(screen.inspector, other.machine, "other");
    SDL_RenderSetLogicalSize(screen.renderer, 640, 480);
    SDL_Rect small = draw(&screen).bounds;
    SDL_SetWindowSize(screen.window, 1000, 1440);
    SDL_Rect large = draw(&screen).bounds;
    ck_assert(large.w == 2 * small.w && large.h == 2 * small.h);
    mouse(&screen, SDL_MOUSEBUTTONDOWN, large.x + 2 * 190, large.y + 2 * 19);
    ck_assert_msg(!hpsm_sdl_inspector_advance(screen.inspector, NULL), "the third command freezes");
    mouse(&screen, SDL_MOUSEBUTTONDOWN, large.x + 2 * 75, large.y + 2 * 47);
    ck_assert_msg(screen_text(&screen)[0] == 'o', "the second tab chooses its machine");
    screen_press(&screen, SDLK_F1);
    ck_assert(!mouse(&screen, SDL_MOUSEBUTTONDOWN, large.x + 20, large.y + 20));
    screen_close(&screen);
    flow_close(&other);
}
END_TEST

START_TEST(it_passes_resets_on_draws_after_them_and_may_outlive_the_renderer) {
    struct screen screen;
    open_shown(&screen, 640, 480);
    Uint32 before = draw(&screen).hash;
    ck_assert(!deliver(&screen, (SDL_Event){.type = SDL_RENDER_TARGETS_RESET}));
    ck_assert(!deliver(&screen, (SDL_Event){.type = SDL_RENDER_DEVICE_RESET}));
    ck_assert_uint_eq(draw(&screen).hash, before);
    SDL_DestroyRenderer(screen.renderer); /* This frees every texture there is. */
    screen.renderer = NULL;
    screen_close(&screen);
}
END_TEST

START_TEST(a_label_sits_over_its_actor_for_one_draw_and_follows_its_state) {
    struct screen screen;
    open_shown(&screen, 800, 600);
    SDL_RenderSetLogicalSize(screen.renderer, 400, 200); /* Doubled, below a bar of 100. */
    hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, 60, 50);
    SDL_Rect menu = draw_part(&screen, 300).bounds;
    ck_assert(menu.x + menu.w / 2 == 120 && menu.y + menu.h == 200);
    ck_assert_int_eq(draw_part(&screen, 300).bounds.w, 0);
    hpsm_machine_send(screen.flow.machine, START, NULL);
    hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, 60, 50);
    ck_assert_int_gt(draw_part(&screen, 300).bounds.w, menu.w);
    screen_press(&screen, SDLK_F3);
    hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, 60, 50);
    ck_assert_int_eq(draw_part(&screen, 300).bounds.w, 0);
    screen_close(&screen);
}
END_TEST

START_TEST(labels_at_one_place_are_stacked) {
    struct screen screen;
    open_shown(&screen, 640, 480);
    int heights[3];
    for (int count = 1; count <= 3; count++) {
        for (int i = 0; i < count; i++)
            hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, 100, 200);
        heights[count - 1] = draw_part(&screen, 200).bounds.h;
    }
    ck_assert_int_gt(heights[1] - heights[0], heights[0] / 2);
    ck_assert_int_eq(heights[2] - heights[1], heights[1] - heights[0]);
    screen_close(&screen);
}
END_TEST

START_TEST(only_labels_in_view_count_toward_the_limit) {
    struct screen screen;
    open_shown(&screen, 640, 480);
    const float places[] = {NAN, -1e30f, INFINITY, 10};
    for (size_t i = 0; i < 256 * HPSM_COUNT(places); i++)
        ck_assert_int_eq(
            hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, places[i % 4], 40),
            HPSM_OK);
    ck_assert_int_eq(hpsm_sdl_inspector_label(screen.inspector, screen.flow.machine, 10, 40),
                     HPSM_E_LIMIT);
    screen_close(&screen);
}
END_TEST

START_TEST(a_long_report_scrolls_as_far_as_its_ends) {
    struct screen screen;
    open_shown(&screen, 640, 150);
    struct picture top = draw(&screen);
    screen_press(&screen, SDLK_PAGEDOWN);
    Uint32 bottom = draw(&screen).hash;
    ck_assert_uint_ne(bottom, top.hash);
    screen_press(&screen, SDLK_PAGEDOWN);
    ck_assert_uint_eq(draw(&screen).hash, bottom);
    /* Not through the queue, where sdl2-compat loses the notches of an event that is pushed. */
    SDL_Event wheel = {.wheel = {.type = SDL_MOUSEWHEEL, .y = SDL_MAX_SINT32}};
    ck_assert(!hpsm_sdl_inspector_handle(screen.inspector, &wheel));
    ck_assert(
        deliver(&screen, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 500, .y = 90}}));
    ck_assert(hpsm_sdl_inspector_handle(screen.inspector, &wheel));
    ck_assert_uint_eq(draw(&screen).hash, top.hash);
    screen_close(&screen);
}
END_TEST

START_TEST(any_name_is_drawn_inside_the_panel_and_told_apart) {
    char long_name[600] = {0};
    memset(long_name, 'W', sizeof long_name - 1);
    const char *names[] = {"",     "%s%n",         "\xE8\x8F\x9C",     "\xE5\x8D\x95", "a\nb",
                           "\xE8", "\xFF\x80\xC0", "\xF0\x9F\x8E\xAE", long_name};
    struct screen screen;
    open_shown(&screen, 640, 480);
    struct picture last = draw(&screen);
    hpsm_sdl_inspector_forget(screen.inspector, screen.flow.machine);
    for (size_t i = 0; i < HPSM_COUNT(names); i++) {
        const hpsm_state_desc states[] = {{.id = 1, .name = names[i][0] ? names[i] : NULL}};
        struct flow flow;
        flow_open_chart(&flow, &(hpsm_chart_desc){HPSM_STATES(states)});
        hpsm_sdl_inspector_watch(screen.inspector, flow.machine, names[i]);
        struct picture picture = draw(&screen);
        ck_assert(picture.bounds.x == last.bounds.x && picture.bounds.w == last.bounds.w);
        ck_assert_uint_ne(picture.hash, last.hash);
        last = picture;
        hpsm_sdl_inspector_forget(screen.inspector, flow.machine);
        flow_close(&flow);
    }
    ck_assert_msg(draw(&screen).bounds.w > 0, "it is drawn with no machine too");
    screen_close(&screen);
}
END_TEST

START_TEST(a_window_too_small_for_it_is_no_error) {
    for (int size = 1; size < 200; size += 13) {
        struct screen screen;
        open_shown(&screen, size, size);
        ck_assert_int_eq(hpsm_sdl_inspector_draw(screen.inspector), HPSM_OK);
        screen_close(&screen);
    }
}
END_TEST

Suite *panel_suite(void) {
    return SUITE("panel", hidden_it_draws_nothing, it_leaves_the_renderer_as_it_found_it,
                 the_view_follows_a_resize_as_if_it_had_never_drawn,
                 it_looks_the_same_and_is_hit_the_same_in_any_view,
                 it_grows_with_the_window_and_clicks_follow,
                 it_passes_resets_on_draws_after_them_and_may_outlive_the_renderer,
                 a_label_sits_over_its_actor_for_one_draw_and_follows_its_state,
                 labels_at_one_place_are_stacked, only_labels_in_view_count_toward_the_limit,
                 a_long_report_scrolls_as_far_as_its_ends,
                 any_name_is_drawn_inside_the_panel_and_told_apart,
                 a_window_too_small_for_it_is_no_error);
}
