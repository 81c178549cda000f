#include "view/text.h"

#include <SDL_ttf.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { FONTS = 16, LABELS = 128, LONGEST_TEXT = 512 };

struct font {
    TTF_Font *face;
    int size;
};

/* White, and tinted as it is drawn. */
struct label {
    SDL_Texture *texture;
    char text[LONGEST_TEXT];
    int size, wrap;
    int width, height;
    uint64_t last_used;
};

struct typesetter {
    char *path;
    struct font fonts[FONTS];
    size_t fonts_opened;
    struct label labels[LABELS];
    uint64_t uses;
};

static TTF_Font *font_of_size(struct typesetter *typesetter, int size) {
    for (size_t i = 0; i < FONTS; i++)
        if (typesetter->fonts[i].size == size)
            return typesetter->fonts[i].face;
    struct font *oldest = &typesetter->fonts[typesetter->fonts_opened++ % FONTS];
    if (oldest->face)
        TTF_CloseFont(oldest->face);
    *oldest = (struct font){TTF_OpenFont(typesetter->path, size), size};
    return oldest->face;
}

struct typesetter *typesetter_create(const char *font_path) {
    struct typesetter *typesetter = calloc(1, sizeof *typesetter);
    if (!typesetter) {
        SDL_OutOfMemory();
        return NULL;
    }
    typesetter->path = SDL_strdup(font_path);
    if (typesetter->path && font_of_size(typesetter, 16))
        return typesetter;
    typesetter_destroy(typesetter);
    return NULL;
}

static void drop_label(struct label *label) {
    if (label->texture)
        SDL_DestroyTexture(label->texture);
    *label = (struct label){0};
}

void typesetter_flush(struct typesetter *typesetter) {
    for (size_t i = 0; i < LABELS; i++)
        drop_label(&typesetter->labels[i]);
}

void typesetter_destroy(struct typesetter *typesetter) {
    if (!typesetter)
        return;
    typesetter_flush(typesetter);
    for (size_t i = 0; i < FONTS; i++)
        if (typesetter->fonts[i].face)
            TTF_CloseFont(typesetter->fonts[i].face);
    SDL_free(typesetter->path);
    free(typesetter);
}

/* Leaves no texture if SDL_ttf gives no surface, as it does for an empty string. */
static void set_label(struct canvas *canvas, struct label *label) {
    const SDL_Color white = {255, 255, 255, 255};
    TTF_Font *font = font_of_size(canvas->typesetter, label->size);
    if (!font)
        return;
    SDL_Surface *surface =
        label->wrap ? TTF_RenderUTF8_Blended_Wrapped(font, label->text, white, (Uint32)label->wrap)
                    : TTF_RenderUTF8_Blended(font, label->text, white);
    if (!surface)
        return;
    label->texture = SDL_CreateTextureFromSurface(canvas->renderer, surface);
    label->width = surface->w;
    label->height = surface->h;
    SDL_FreeSurface(surface);
}

static struct label *find_label(struct canvas *canvas, const char *text, int size, int wrap) {
    struct label *stalest = canvas->typesetter->labels;
    for (size_t i = 0; i < LABELS; i++) {
        struct label *label = &canvas->typesetter->labels[i];
        if (label->size == size && label->wrap == wrap && strcmp(label->text, text) == 0)
            return label;
        if (label->last_used < stalest->last_used)
            stalest = label;
    }
    drop_label(stalest);
    SDL_strlcpy(stalest->text, text, sizeof stalest->text);
    stalest->size = size;
    stalest->wrap = wrap;
    set_label(canvas, stalest);
    return stalest;
}

float draw_text(struct canvas *canvas, float x, float y, struct style style, const char *format,
                ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    int size = (int)fmaxf(roundf(style.size * canvas->scale), 1);
    struct label *label = find_label(canvas, text, size, (int)(style.wrap * canvas->scale));
    label->last_used = ++canvas->typesetter->uses;
    if (!label->texture)
        return 0;

    struct point at = canvas_to_pixels(canvas, (struct point){x, y});
    SDL_Rect place = {(int)lroundf(at.x) - label->width * (int)style.align / 2,
                      (int)lroundf(at.y) - label->height / 2, label->width, label->height};
    SDL_Color ink = canvas_color(canvas, style.color);
    SDL_SetTextureColorMod(label->texture, ink.r, ink.g, ink.b);
    SDL_SetTextureAlphaMod(label->texture, ink.a);
    SDL_RenderCopy(canvas->renderer, label->texture, NULL, &place);
    return (float)label->width / canvas->scale;
}
