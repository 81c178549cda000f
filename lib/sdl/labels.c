/* The labels over actors. */
#include "inspector.h"
#include "report.h"

#include <string.h>

/* Lengths at scale 1. */
enum { HEIGHT = 17, TIP = 4 };

enum { MAX_LIFTS = 3 };

static const Uint32 backing = 0x10141CE6;

/* False for a point that is not a number, too. */
static bool is_in_view(SDL_Renderer *renderer, SDL_FPoint at) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    return at.x >= 0 && at.x < (float)width && at.y >= 0 && at.y < (float)height;
}

hpsm_result hpsm_sdl_inspector_label(hpsm_sdl_inspector *inspector, const hpsm_machine *machine,
                                     float x, float y) {
    if (!inspector || !machine)
        return HPSM_E_ARGUMENT;
    if (!inspector->shown || inspector->labels_off)
        return HPSM_OK;
    SDL_FPoint at = hpsm__sdl_drawn_at(inspector->renderer, x, y);
    if (!is_in_view(inspector->renderer, at))
        return HPSM_OK;
    if (inspector->label_count == MAX_LABELS)
        return HPSM_E_LIMIT;
    char states[TEXT_ROOM];
    hpsm__sdl_report_states(machine, states);
    struct label *label = &inspector->labels[inspector->label_count++];
    label->at = (SDL_Point){(int)at.x, (int)at.y};
    hpsm__sdl_font_spell(states, label->ascii, sizeof label->ascii);
    return HPSM_OK;
}

/* A state always has the same colour, so that a change shows in a crowd. */
static Uint32 color_of(const char *name) {
    static const Uint32 colors[] = {0x7EE2A8FF, 0x7CC4FFFF, 0xFFD27AFF, 0xFF9E9EFF,
                                    0xD2B0FFFF, 0x76E4E0FF, 0xFFB380FF};
    Uint32 hash = 0;
    for (; *name; name++)
        hash = hash * 31 + (unsigned char)*name;
    return colors[hash % HPSM_COUNT(colors)];
}

static SDL_Rect box_of(const struct label *label, const struct canvas *canvas) {
    int tip = scaled(canvas, TIP);
    SDL_Rect box = {.w = (int)strlen(label->ascii) * canvas->font->glyph_width + 2 * tip,
                    .h = scaled(canvas, HEIGHT)};
    box.x = SDL_max(0, SDL_min(label->at.x - box.w / 2, canvas->width - box.w));
    box.y = SDL_max(0, label->at.y - tip - box.h);
    return box;
}

/* Actors that touch are the ones worth reading, so a label climbs over those in its way. */
static SDL_Rect make_way(SDL_Rect box, const SDL_Rect *taken, size_t count) {
    for (int lift = 0; lift < MAX_LIFTS; lift++) {
        size_t i = 0;
        while (i < count && !SDL_HasIntersection(&box, &taken[i]))
            i++;
        if (i == count || taken[i].y <= box.h)
            break;
        box.y = taken[i].y - box.h - 1;
    }
    return box;
}

static void draw_tip(struct canvas *canvas, int x, int y) {
    int tip = scaled(canvas, TIP);
    for (int row = 0; row < tip; row++)
        hpsm__sdl_canvas_fill(canvas, (SDL_Rect){x - tip + row, y + row, 2 * (tip - row), 1},
                              backing);
}

void hpsm__sdl_draw_labels(const hpsm_sdl_inspector *inspector, struct canvas *canvas) {
    SDL_Rect taken[MAX_LABELS];
    for (size_t i = 0; i < inspector->label_count; i++) {
        const struct label *label = &inspector->labels[i];
        SDL_Rect wanted = box_of(label, canvas);
        SDL_Rect box = taken[i] = make_way(wanted, taken, i);
        hpsm__sdl_canvas_rounded(canvas, box, scaled(canvas, TIP), backing);
        if (box.y == wanted.y)
            draw_tip(canvas, label->at.x, box.y + box.h);
        box.x += scaled(canvas, TIP);
        hpsm__sdl_canvas_text(canvas, box, label->ascii, (int)strlen(label->ascii),
                              color_of(label->ascii));
    }
}
