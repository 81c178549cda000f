/* The stage keeps a picture of every frame, because a move gives no warning, and what a window has
 * presented cannot be read. The game draws on a texture that has the screen's size and view, which
 * is then copied to the screen. A game that changes the target or the view as it draws would notice
 * that, so it draws on the screen instead, and the picture is read back from there. */
#include "../base/assertion.h"
#include "mixer.h"
#include "support.h"

/* The most frames between two tries of the texture. A failed try costs a second draw. */
enum { LONGEST_WAIT = 1024 };

struct hpsm_sdl_stage {
    SDL_Renderer *renderer;
    const hpsm_effects *effects;
    hpsm_sdl_stage_desc desc;
    struct picture live; /* What the game last drew. */
    struct mixer mixer;
    struct picture *on_screen; /* One of the above, or NULL if that is not known. */
    uint64_t effect_number;    /* Of the effect that the mixer's old picture was kept for. */
    int frames_to_wait, last_wait;
};

/* The target that the caller wants drawn on: the window, or a texture of its own. */
struct screen {
    SDL_Texture *target;
    int width, height;
    struct view view;
};

hpsm_sdl_stage *hpsm_sdl_stage_create(SDL_Renderer *renderer, const hpsm_effects *effects,
                                      const hpsm_sdl_stage_desc *desc, hpsm_error *error) {
    if (!renderer || !effects) {
        hpsm__set_error(error, HPSM_E_ARGUMENT, "the stage's %s NULL",
                        renderer ? "effects are" : "renderer is");
        return NULL;
    }
    hpsm__clear_error(error);
    hpsm_sdl_stage_desc options = desc ? *desc : (hpsm_sdl_stage_desc){0};
    hpsm_sdl_stage *stage =
        hpsm__allocate_object(&options.allocator, sizeof *stage, "stage", error);
    if (stage)
        *stage = (hpsm_sdl_stage){.renderer = renderer, .effects = effects, .desc = options};
    return stage;
}

static void free_pictures(hpsm_sdl_stage *stage) {
    hpsm__sdl_picture_free(&stage->live);
    hpsm__sdl_mixer_free(&stage->mixer);
    stage->on_screen = NULL;
}

void hpsm_sdl_stage_destroy(hpsm_sdl_stage *stage) {
    if (!stage)
        return;
    free_pictures(stage);
    hpsm__release(&stage->desc.allocator, stage);
}

/* A stick, a trigger or a hat reports a place, and to lose one would leave the game with a wrong
 * place. An input map holds back the presses that it makes of them. */
static bool is_press(const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_TEXTINPUT:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEWHEEL:
    case SDL_FINGERDOWN:
    case SDL_JOYBUTTONDOWN:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERTOUCHPADDOWN:
        return true;
    default:
        return false;
    }
}

bool hpsm_sdl_stage_handle(hpsm_sdl_stage *stage, const SDL_Event *event) {
    if (!stage || !event)
        return false;
    if (event->type == SDL_RENDER_TARGETS_RESET || event->type == SDL_RENDER_DEVICE_RESET)
        free_pictures(stage);
    return is_press(event) && hpsm_effects_blocking(stage->effects);
}

/* A new effect starts from what is on the screen, which may be the middle of another. */
static void keep_old_picture(hpsm_sdl_stage *stage, const hpsm_effect *effect) {
    if (!effect) {
        hpsm__sdl_mixer_free(&stage->mixer);
    } else if (effect->number != stage->effect_number) {
        stage->effect_number = effect->number;
        hpsm__sdl_picture_free(&stage->mixer.old);
        if (stage->on_screen) {
            stage->mixer.old = *stage->on_screen;
            *stage->on_screen = (struct picture){0};
        }
    }
    stage->on_screen = NULL;
}

/* Notes the present target, and takes its view off. */
static struct screen take_screen(SDL_Renderer *renderer) {
    struct screen screen = {.target = SDL_GetRenderTarget(renderer)};
    SDL_GetRendererOutputSize(renderer, &screen.width, &screen.height);
    hpsm__sdl_view_suspend(&screen.view, renderer);
    return screen;
}

/* Goes back to the screen, whatever was done to it meanwhile, and leaves it with no view. */
static void return_to(const struct screen *screen, SDL_Renderer *renderer) {
    SDL_SetRenderTarget(renderer, screen->target);
    take_screen(renderer);
}

static hpsm_result draw_game(const hpsm_sdl_stage *stage, hpsm_machine *machine, void *context) {
    SDL_RenderClear(stage->renderer);
    if (!stage->desc.draw)
        return hpsm_machine_draw(machine, context);
    stage->desc.draw(machine, context);
    return HPSM_OK;
}

static bool is_same_view(const struct view *a, const struct view *b) {
    return a->logical_width == b->logical_width && a->logical_height == b->logical_height &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->clipped == b->clipped &&
           SDL_RectEquals(&a->viewport.scaled, &b->viewport.scaled) &&
           SDL_RectEquals(&a->clip.scaled, &b->clip.scaled);
}

/* A game that goes to another target and back finds the window's view as it was, but a texture's
 * reset to `fresh`. For that to show afterwards, the texture's view must differ from `fresh`, so
 * this adds a clip rectangle that changes no pixel. */
static struct view telltale_view(const struct screen *screen, const struct view *fresh) {
    struct view view = screen->view;
    if (is_same_view(&view, fresh)) {
        view.clipped = true;
        view.clip = fresh->viewport;
    }
    return view;
}

/* Whether the game drew on the texture just as it would have on the screen. */
static bool draw_on_texture(hpsm_sdl_stage *stage, struct screen *screen, hpsm_machine *machine,
                            void *context) {
    SDL_Renderer *renderer = stage->renderer;
    if (!hpsm__sdl_picture_fit(&stage->live, renderer, screen->width, screen->height))
        return false;
    /* The window keeps its view meanwhile, as sdl2-compat finds the mouse by that one. */
    hpsm__sdl_view_restore(&screen->view, renderer);
    bool drawn = SDL_SetRenderTarget(renderer, stage->live.texture) == 0;
    struct view fresh = take_screen(renderer).view;
    struct view given = telltale_view(screen, &fresh);
    hpsm__sdl_view_restore(&given, renderer);
    drawn = drawn && draw_game(stage, machine, context) == HPSM_OK;
    struct screen left = take_screen(renderer);
    return_to(screen, renderer);
    if (!drawn || left.target != stage->live.texture || !is_same_view(&left.view, &given))
        return false;
    screen->view.color = left.view.color;
    screen->view.blend = left.view.blend;
    return true;
}

/* A game may need its own targets for one frame or for ever, so each wait is twice the last. */
static bool try_texture(hpsm_sdl_stage *stage, struct screen *screen, hpsm_machine *machine,
                        void *context) {
    if (stage->frames_to_wait > 0) {
        stage->frames_to_wait--;
        return false;
    }
    bool drawn = draw_on_texture(stage, screen, machine, context);
    stage->last_wait = drawn ? 0 : SDL_min(2 * stage->last_wait + 1, LONGEST_WAIT);
    stage->frames_to_wait = stage->last_wait;
    return drawn;
}

/* The screen is then whatever target the game has left, with the view that it has left. */
static hpsm_result draw_on_screen(hpsm_sdl_stage *stage, struct screen *screen,
                                  hpsm_machine *machine, void *context) {
    hpsm__sdl_view_restore(&screen->view, stage->renderer);
    hpsm_result result = draw_game(stage, machine, context);
    *screen = take_screen(stage->renderer);
    if (result < 0)
        return result;
    if (!hpsm__sdl_picture_fit(&stage->live, stage->renderer, screen->width, screen->height))
        return HPSM_E_IO;
    return hpsm__sdl_picture_read(&stage->live, stage->renderer, &stage->desc.allocator);
}

/* An effect that cannot be drawn leaves the game's own picture to be shown. */
static hpsm_result show(hpsm_sdl_stage *stage, const struct screen *screen,
                        const hpsm_effect *effect, bool screen_has_live) {
    SDL_Renderer *renderer = stage->renderer;
    HPSM_ASSERT(stage->live.width == screen->width && stage->live.height == screen->height);
    hpsm__sdl_picture_measure(&stage->live, renderer, &screen->view);
    hpsm_result result = HPSM_OK;
    stage->on_screen = &stage->live;
    if (effect) {
        if (hpsm__sdl_mix(&stage->mixer, renderer, &stage->live, effect))
            stage->on_screen = &stage->mixer.mixed;
        else
            result = HPSM_E_IO;
        return_to(screen, renderer);
    }
    if (stage->on_screen == &stage->live && screen_has_live)
        return result;
    SDL_Texture *shown = hpsm__sdl_picture_source(stage->on_screen, SDL_ALPHA_OPAQUE);
    return SDL_RenderCopy(renderer, shown, NULL, NULL) < 0 ? HPSM_E_IO : result;
}

hpsm_result hpsm_sdl_stage_draw(hpsm_sdl_stage *stage, hpsm_machine *machine, void *context) {
    if (!stage || (!machine && !stage->desc.draw))
        return HPSM_E_ARGUMENT;
    /* A copy, as the drawing may finish the effect. */
    const hpsm_effect *current = hpsm_effects_current(stage->effects);
    hpsm_effect effect = current ? *current : (hpsm_effect){0};
    keep_old_picture(stage, current);

    struct screen screen = take_screen(stage->renderer);
    bool on_texture = try_texture(stage, &screen, machine, context);
    hpsm_result result = on_texture ? HPSM_OK : draw_on_screen(stage, &screen, machine, context);
    if (result == HPSM_OK)
        result = show(stage, &screen, current ? &effect : NULL, !on_texture);
    hpsm__sdl_view_restore(&screen.view, stage->renderer);
    return result;
}
