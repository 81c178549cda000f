#include "view/backdrop.h"

#include <math.h>

enum { STARS = 60 };

/* A row of peaks: mountains when they are wide, and pines when they are narrow. */
struct ridge {
    float parallax;
    float spacing, width, height;
    float base;
    float haze;
};

static const struct ridge ridges[] = {
    {.parallax = 0.06f, .spacing = 210, .width = 520, .height = 210, .base = 410, .haze = 0.62f},
    {.parallax = 0.16f, .spacing = 150, .width = 380, .height = 135, .base = 430, .haze = 0.42f},
    {.parallax = 0.38f, .spacing = 31, .width = 46, .height = 88, .base = 440, .haze = 0.24f},
};

float scatter(int index) {
    uint32_t bits = (uint32_t)index * 0x9e3779b1u + 0x7f4a7c15u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return (float)((bits ^ bits >> 13) & 0xffff) / 0xffff;
}

static void draw_stars(struct canvas *canvas, float night) {
    for (int i = 0; i < STARS; i++) {
        struct point at = {scatter(3 * i) * SCREEN_WIDTH, scatter(3 * i + 1) * 280};
        float size = 1 + scatter(3 * i + 2) * 1.5f;
        draw_rect(canvas, (struct rect){at.x, at.y, size, size},
                  faded(CREAM, night + 0.35f - at.y / 280));
    }
}

static void draw_sun(struct canvas *canvas, float night) {
    struct point at = {700, 170 + 270 * night};
    color tint = mixed(GOLD, CORAL, night);
    draw_glow(canvas, at, 170, faded(tint, 0.55f));
    draw_disc(canvas, at, 46, mixed(CREAM, tint, 0.3f + night / 2));
}

static void draw_clouds(struct canvas *canvas, float scroll, color tint) {
    const float span = SCREEN_WIDTH + 300;
    for (int i = 0; i < 5; i++) {
        float x = SCREEN_WIDTH - fmodf((float)i * span / 5 + scroll * 0.03f, span);
        float y = 95 + scatter(i + 40) * 130;
        draw_rounded(canvas, (struct rect){x, y, 150, 12}, 6, tint);
        draw_rounded(canvas, (struct rect){x + 50, y + 17, 130, 9}, 5, tint);
    }
}

static void draw_ridge(struct canvas *canvas, const struct ridge *ridge, float scroll, color fill) {
    float shift = scroll * ridge->parallax;
    int first = (int)((shift - ridge->width) / ridge->spacing) - 1;
    int last = (int)((shift + SCREEN_WIDTH + ridge->width / 2) / ridge->spacing);
    for (int i = first; i <= last; i++) {
        int seed = i + (int)ridge->width;
        float size = 0.55f + 0.45f * scatter(seed);
        struct point foot = {((float)i + scatter(-seed) / 2) * ridge->spacing - shift, ridge->base};
        draw_peak(canvas, foot, ridge->width * size, ridge->height * size, fill);
    }
    draw_gradient(canvas, (struct rect){0, ridge->base - 1, SCREEN_WIDTH, 545 - ridge->base}, fill,
                  mixed(fill, NIGHT, 0.8f));
}

void draw_backdrop(struct canvas *canvas, float scroll, float night) {
    color zenith = mixed(0x3d4a9effu, NIGHT, night);
    color horizon = mixed(0xffa77affu, 0x7a3a78ffu, night);
    draw_gradient(canvas, (struct rect){0, 0, SCREEN_WIDTH, 410}, zenith, horizon);
    draw_stars(canvas, night);
    draw_sun(canvas, night);
    draw_clouds(canvas, scroll, faded(horizon, 0.3f));
    for (size_t i = 0; i < SDL_arraysize(ridges); i++)
        draw_ridge(canvas, &ridges[i], scroll,
                   mixed(SLATE, mixed(horizon, zenith, 0.4f), ridges[i].haze * 1.25f));
}
