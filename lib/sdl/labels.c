/* The labels over actors. */
#include "inspector.h"
#include "report.h"

#include <string.h>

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

static void draw_label(const struct label *label, struct canvas *canvas) {
    const Uint32 backing = 0x10141CE6;
    int length = (int)strlen(label->ascii);
    int tip = scaled(canvas, 4);
    SDL_Rect box = {.w = length * canvas->font->glyph_width + 2 * tip, .h = scaled(canvas, 17)};
    box.x = SDL_max(0, SDL_min(label->at.x - box.w / 2, canvas->width - box.w));
    box.y = SDL_max(0, label->at.y - tip - box.h);
    hpsm__sdl_canvas_rounded(canvas, box, tip, backing);
    for (int row = 0; row < tip; row++) {
        SDL_Rect strip = {label->at.x - tip + row, box.y + box.h + row, 2 * (tip - row), 1};
        hpsm__sdl_canvas_fill(canvas, strip, backing);
    }
    box.x += tip;
    hpsm__sdl_canvas_text(canvas, box, label->ascii, length, color_of(label->ascii));
}

void hpsm__sdl_draw_labels(const hpsm_sdl_inspector *inspector, struct canvas *canvas) {
    for (size_t i = 0; i < inspector->label_count; i++)
        draw_label(&inspector->labels[i], canvas);
}
