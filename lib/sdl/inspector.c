/* The inspector: its life, its machines and its commands. */
#include "inspector.h"

#include "report.h"
#include "support.h"

enum { MAX_SCALE = 8 };

static hpsm_result check(const SDL_Renderer *renderer, const hpsm_sdl_inspector_desc *desc,
                         hpsm_error *error) {
    if (!renderer)
        return hpsm__set_error(error, HPSM_E_ARGUMENT, "the inspector's renderer is NULL");
    if (!hpsm__is_time(desc->step_dt))
        return hpsm__set_error(error, HPSM_E_ARGUMENT,
                               "the inspector's step_dt must be finite and not negative");
    if (desc->scale != 0 && !(desc->scale >= 1 && desc->scale <= MAX_SCALE))
        return hpsm__set_error(error, HPSM_E_ARGUMENT, "the inspector's scale must be from 1 to %d",
                               MAX_SCALE);
    return hpsm__clear_error(error);
}

hpsm_sdl_inspector *hpsm_sdl_inspector_create(SDL_Renderer *renderer,
                                              const hpsm_sdl_inspector_desc *desc,
                                              hpsm_error *error) {
    hpsm_sdl_inspector_desc options = desc ? *desc : (hpsm_sdl_inspector_desc){0};
    if (check(renderer, &options, error))
        return NULL;
    hpsm_sdl_inspector *inspector =
        hpsm__allocate_object(&options.allocator, sizeof *inspector, "inspector", error);
    if (!inspector)
        return NULL;
    inspector->renderer = renderer;
    inspector->desc = options;
    inspector->desc.key = options.key ? options.key : SDLK_F1;
    inspector->desc.step_dt = or_default(options.step_dt, 1.0 / 60);
    inspector->pointer = (SDL_FPoint){-1, -1};
    return inspector;
}

void hpsm__sdl_inspector_choose(hpsm_sdl_inspector *inspector, struct watch *watch) {
    inspector->chosen = watch;
    inspector->scroll = 0;
}

static void remove_watch(hpsm_sdl_inspector *inspector, struct watch **link) {
    struct watch *watch = *link;
    if (watched(watch))
        hpsm_machine_unsubscribe(watched(watch), &watch->observer);
    *link = watch->next;
    if (inspector->chosen == watch)
        hpsm__sdl_inspector_choose(inspector, watch->next ? watch->next : inspector->watches);
    inspector->layout.button_count = 0;
    hpsm__release(&inspector->desc.allocator, watch);
}

static void forget_the_destroyed(hpsm_sdl_inspector *inspector) {
    for (struct watch **link = &inspector->watches; *link;) {
        if (watched(*link))
            link = &(*link)->next;
        else
            remove_watch(inspector, link);
    }
}

void hpsm_sdl_inspector_destroy(hpsm_sdl_inspector *inspector) {
    if (!inspector)
        return;
    while (inspector->watches)
        remove_watch(inspector, &inspector->watches);
    hpsm__release(&inspector->desc.allocator, inspector->font.pixels);
    hpsm__release(&inspector->desc.allocator, inspector);
}

/* The link that holds a machine's watch, or the empty one at the end. */
static struct watch **link_to(hpsm_sdl_inspector *inspector, const hpsm_machine *machine) {
    forget_the_destroyed(inspector);
    struct watch **link = &inspector->watches;
    while (*link && watched(*link) != machine)
        link = &(*link)->next;
    return link;
}

hpsm_result hpsm_sdl_inspector_watch(hpsm_sdl_inspector *inspector, hpsm_machine *machine,
                                     const char *name) {
    if (!inspector || !machine)
        return HPSM_E_ARGUMENT;
    struct watch **link = link_to(inspector, machine);
    if (*link)
        return HPSM_E_DUPLICATE;
    const hpsm_allocator *allocator = &inspector->desc.allocator;
    struct watch *watch = hpsm__allocate_object(allocator, sizeof *watch, "watch", NULL);
    hpsm_result result = watch ? hpsm__sdl_watch_begin(watch, machine, name) : HPSM_E_MEMORY;
    if (result < 0) {
        hpsm__release(allocator, watch);
        return result;
    }
    *link = watch;
    if (!inspector->chosen)
        hpsm__sdl_inspector_choose(inspector, watch);
    return HPSM_OK;
}

hpsm_result hpsm_sdl_inspector_forget(hpsm_sdl_inspector *inspector, hpsm_machine *machine) {
    struct watch **link = inspector ? link_to(inspector, machine) : NULL;
    if (!link || !*link)
        return HPSM_E_ARGUMENT;
    remove_watch(inspector, link);
    return HPSM_OK;
}

static struct watch *watch_after(const hpsm_sdl_inspector *inspector, const struct watch *watch) {
    return watch && watch->next ? watch->next : inspector->watches;
}

static struct watch *watch_before(const hpsm_sdl_inspector *inspector, const struct watch *watch) {
    struct watch *before = inspector->watches;
    while (before && watch_after(inspector, before) != watch)
        before = before->next;
    return before;
}

static void freeze(hpsm_sdl_inspector *inspector, bool frozen, bool step_due) {
    inspector->shown |= frozen;
    inspector->frozen = frozen;
    inspector->step_due = step_due;
}

hpsm_result hpsm_sdl_inspector_command(hpsm_sdl_inspector *inspector, hpsm_sdl_command command) {
    if (!inspector)
        return HPSM_E_ARGUMENT;
    forget_the_destroyed(inspector);
    switch (command) {
    case HPSM_SDL_TOGGLE:
        freeze(inspector, false, false);
        inspector->shown = !inspector->shown;
        inspector->layout = (struct layout){0};
        return HPSM_OK;
    case HPSM_SDL_NEXT:
        hpsm__sdl_inspector_choose(inspector, watch_after(inspector, inspector->chosen));
        return HPSM_OK;
    case HPSM_SDL_PREVIOUS:
        hpsm__sdl_inspector_choose(inspector, watch_before(inspector, inspector->chosen));
        return HPSM_OK;
    case HPSM_SDL_LABELS:
        inspector->labels_off = !inspector->labels_off;
        return HPSM_OK;
    case HPSM_SDL_FREEZE:
        freeze(inspector, !inspector->frozen, false);
        return HPSM_OK;
    case HPSM_SDL_STEP:
        freeze(inspector, true, true);
        return HPSM_OK;
    }
    return HPSM_E_ARGUMENT;
}

bool hpsm_sdl_inspector_advance(hpsm_sdl_inspector *inspector, double *dt) {
    if (!inspector || !inspector->frozen)
        return true;
    bool step = inspector->step_due;
    inspector->step_due = false;
    if (dt)
        *dt = step ? inspector->desc.step_dt : 0;
    return step;
}

/* It grows in halves with the screen's density, or its height over 720 pixels if that is more. */
static float scale_for(const hpsm_sdl_inspector *inspector) {
    if (inspector->desc.scale > 0)
        return inspector->desc.scale;
    int height = 0;
    SDL_GetRendererOutputSize(inspector->renderer, NULL, &height);
    float by_density = SDL_roundf(hpsm__sdl_density(inspector->renderer) * 2) / 2;
    float by_height = SDL_floorf((float)height / 360) / 2;
    float scale = SDL_max(by_density, by_height);
    return scale >= 1 ? SDL_min(scale, MAX_SCALE) : 1;
}

static hpsm_result draw_shown(hpsm_sdl_inspector *inspector) {
    if (hpsm__sdl_font_scale(&inspector->font, scale_for(inspector), &inspector->desc.allocator))
        return HPSM_E_MEMORY;
    forget_the_destroyed(inspector);
    struct canvas canvas;
    if (!hpsm__sdl_canvas_begin(&canvas, inspector->renderer, &inspector->font))
        return HPSM_E_IO;
    hpsm__sdl_draw_labels(inspector, &canvas);
    hpsm__sdl_draw_panel(inspector, &canvas);
    return hpsm__sdl_canvas_end(&canvas) ? HPSM_OK : HPSM_E_IO;
}

hpsm_result hpsm_sdl_inspector_draw(hpsm_sdl_inspector *inspector) {
    if (!inspector)
        return HPSM_E_ARGUMENT;
    hpsm_result result = inspector->shown ? draw_shown(inspector) : HPSM_OK;
    inspector->label_count = 0;
    return result;
}

struct text {
    char *buffer;
    size_t room, length;
};

static void put_char(struct text *text, char character) {
    if (text->length + 1 < text->room) {
        text->buffer[text->length] = character;
        text->buffer[text->length + 1] = '\0';
    }
    text->length++;
}

static void put_words(struct text *text, const char *words) {
    for (; *words; words++)
        put_char(text, (unsigned char)*words < ' ' ? '?' : *words);
}

static void put_line(const struct line *line, void *user) {
    struct text *text = user;
    for (int level = line->kind == LINE_HEADING ? 0 : line->depth + 1; level > 0; level--)
        put_words(text, "  ");
    put_words(text, line->text);
    put_words(text, line->detail[0] ? "  " : "");
    put_words(text, line->detail);
    put_char(text, '\n');
}

size_t hpsm_sdl_inspector_text(hpsm_sdl_inspector *inspector, char *buffer, size_t room) {
    struct text text = {buffer, buffer ? room : 0, 0};
    if (text.room)
        buffer[0] = '\0';
    if (inspector)
        forget_the_destroyed(inspector);
    if (!inspector || !inspector->chosen)
        return 0;
    put_words(&text, inspector->chosen->name);
    put_char(&text, '\n');
    hpsm__sdl_report_machine(inspector->chosen, &(struct line_sink){put_line, &text});
    return text.length;
}
