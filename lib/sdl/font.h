/* The inspector's own font: printable ASCII as pen strokes, so that it is sharp at any scale. */
#ifndef HPSM_SDL_FONT_H
#define HPSM_SDL_FONT_H

#include <hpsm/sdl.h>

/* Every glyph at one scale, white on clear, as SDL_PIXELFORMAT_ARGB8888. */
struct font {
    float scale;
    int glyph_width, glyph_height;
    int width, height;
    Uint32 *pixels;
};

/* Gives a zeroed or earlier font this scale. It stays as it was if memory runs out. */
hpsm_result hpsm__sdl_font_scale(struct font *font, float scale, const hpsm_allocator *allocator);

/* Where a printable ASCII character is in the pixels. */
SDL_Rect hpsm__sdl_font_glyph(const struct font *font, char character);

/* Copies UTF-8 as far as it fits, with \u escapes for what the font lacks. Returns the length. */
size_t hpsm__sdl_font_spell(const char *text, char *ascii, size_t room);

#endif
