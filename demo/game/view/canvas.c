#include "view/canvas.h"

#include <math.h>

enum { ARC_POINTS = 9, MOST_CORNERS = 4 * ARC_POINTS };

#define QUARTER_TURN 1.5707963f

static void measure(struct canvas *canvas) {
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    canvas->scale = fmaxf(fminf((float)width / SCREEN_WIDTH, (float)height / SCREEN_HEIGHT), 0.01f);
    canvas->origin.x = roundf(((float)width - SCREEN_WIDTH * canvas->scale) / 2);
    canvas->origin.y = roundf(((float)height - SCREEN_HEIGHT * canvas->scale) / 2);
}

struct point canvas_to_pixels(const struct canvas *canvas, struct point point) {
    return (struct point){canvas->origin.x + point.x * canvas->scale,
                          canvas->origin.y + point.y * canvas->scale};
}

/* Each edge is rounded alone, so neighbours meet without a seam. */
static SDL_Rect snap(const struct canvas *canvas, struct rect rect) {
    struct point from = canvas_to_pixels(canvas, (struct point){rect.x, rect.y});
    struct point to = canvas_to_pixels(canvas, (struct point){rect.x + rect.w, rect.y + rect.h});
    int x = (int)lroundf(from.x);
    int y = (int)lroundf(from.y);
    return (SDL_Rect){x, y, (int)lroundf(to.x) - x, (int)lroundf(to.y) - y};
}

void canvas_begin(struct canvas *canvas) {
    measure(canvas);
    canvas->opacity = 1;
    SDL_Rect screen = snap(canvas, WHOLE_SCREEN);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 255);
    SDL_RenderClear(canvas->renderer);
    SDL_RenderSetClipRect(canvas->renderer, &screen);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
}

struct point canvas_from_mouse(struct canvas *canvas, int x, int y) {
    int width = 1;
    int pixels = 1;
    measure(canvas);
    SDL_GetWindowSize(canvas->window, &width, NULL);
    SDL_GetRendererOutputSize(canvas->renderer, &pixels, NULL);
    float density = (float)pixels / (float)SDL_max(width, 1);
    return (struct point){((float)x * density - canvas->origin.x) / canvas->scale,
                          ((float)y * density - canvas->origin.y) / canvas->scale};
}

SDL_Color canvas_color(const struct canvas *canvas, color fill) {
    fill = faded(fill, canvas->opacity);
    return (SDL_Color){(Uint8)(fill >> 24), (Uint8)(fill >> 16), (Uint8)(fill >> 8), (Uint8)fill};
}

void draw_rect(struct canvas *canvas, struct rect rect, color fill) {
    SDL_Color paint = canvas_color(canvas, fill);
    SDL_Rect pixels = snap(canvas, rect);
    if (paint.a == 0 || SDL_RectEmpty(&pixels))
        return;
    SDL_SetRenderDrawColor(canvas->renderer, paint.r, paint.g, paint.b, paint.a);
    SDL_RenderFillRect(canvas->renderer, &pixels);
}

/* Bands, because a renderer with no GPU fills them many times faster than shaded triangles. */
void draw_gradient(struct canvas *canvas, struct rect rect, color top, color bottom) {
    int bands = (int)(rect.h / 3) + 1;
    float height = rect.h / (float)bands;
    for (int i = 0; i < bands; i++)
        draw_rect(canvas, (struct rect){rect.x, rect.y + (float)i * height, rect.w, height},
                  mixed(top, bottom, (float)i / (float)bands));
}

static SDL_FPoint outward(struct point from, struct point to) {
    float length = fmaxf(hypotf(to.x - from.x, to.y - from.y), 0.001f);
    return (SDL_FPoint){(to.y - from.y) / length, (from.x - to.x) / length};
}

/* Fills a convex shape whose corners run clockwise, with a rim that fades out over `blur` pixels.
 * SDL smooths no edges, so a rim of one pixel does it. */
static void fill_convex(struct canvas *canvas, const struct point *corners, int count, float blur,
                        color fill) {
    SDL_Vertex vertices[2 * MOST_CORNERS + 1];
    int indices[9 * MOST_CORNERS];
    int middle = 2 * count;
    SDL_Color solid = canvas_color(canvas, fill);
    SDL_Color clear = {solid.r, solid.g, solid.b, 0};
    vertices[middle] = (SDL_Vertex){.color = solid};
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        struct point at = canvas_to_pixels(canvas, corners[i]);
        SDL_FPoint a = outward(corners[(i + count - 1) % count], corners[i]);
        SDL_FPoint b = outward(corners[i], corners[next]);
        float reach = blur / fmaxf(1 + a.x * b.x + a.y * b.y, 0.5f);
        SDL_FPoint rim = {at.x + (a.x + b.x) * reach, at.y + (a.y + b.y) * reach};
        vertices[i] = (SDL_Vertex){.position = {at.x, at.y}, .color = solid};
        vertices[count + i] = (SDL_Vertex){.position = rim, .color = clear};
        vertices[middle].position.x += at.x / (float)count;
        vertices[middle].position.y += at.y / (float)count;
        int slice[9] = {i, count + i, count + next, i, count + next, next, middle, i, next};
        SDL_memcpy(&indices[9 * i], slice, sizeof slice);
    }
    SDL_RenderGeometry(canvas->renderer, NULL, vertices, middle + 1, indices, 9 * count);
}

static void fill_rounded(struct canvas *canvas, struct rect rect, float radius, float blur,
                         color fill) {
    struct point corners[MOST_CORNERS];
    radius = fminf(radius, fminf(rect.w, rect.h) / 2);
    for (int i = 0; i < MOST_CORNERS; i++) {
        int quarter = i / ARC_POINTS;
        float angle = ((float)i + 0.5f) * QUARTER_TURN / ARC_POINTS;
        float x = quarter == 0 || quarter == 3 ? rect.w - radius : radius;
        float y = quarter < 2 ? rect.h - radius : radius;
        corners[i] =
            (struct point){rect.x + x + radius * cosf(angle), rect.y + y + radius * sinf(angle)};
    }
    if (radius > 0)
        fill_convex(canvas, corners, MOST_CORNERS, blur, fill);
}

static struct rect square(struct point center, float radius) {
    return (struct rect){center.x - radius, center.y - radius, 2 * radius, 2 * radius};
}

void draw_rounded(struct canvas *canvas, struct rect rect, float radius, color fill) {
    fill_rounded(canvas, rect, radius, 1, fill);
}

void draw_disc(struct canvas *canvas, struct point center, float radius, color fill) {
    fill_rounded(canvas, square(center, radius), radius, 1, fill);
}

void draw_glow(struct canvas *canvas, struct point center, float radius, color fill) {
    fill_rounded(canvas, square(center, radius / 4), radius, 0.75f * radius * canvas->scale, fill);
}

void draw_triangle(struct canvas *canvas, struct point a, struct point b, struct point c,
                   color fill) {
    bool clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    struct point corners[] = {a, clockwise ? b : c, clockwise ? c : b};
    fill_convex(canvas, corners, 3, 1, fill);
}

void draw_peak(struct canvas *canvas, struct point foot, float width, float height, color fill) {
    draw_triangle(canvas, (struct point){foot.x - width / 2, foot.y},
                  (struct point){foot.x, foot.y - height},
                  (struct point){foot.x + width / 2, foot.y}, fill);
}
