#include "view/props.h"

void draw_gem(struct canvas *canvas, struct point center) {
    draw_glow(canvas, center, 20, faded(ICE, 0.35f));
    draw_peak(canvas, center, 16, -12, 0x45b4e6ffu);
    draw_peak(canvas, center, 16, 10, ICE);
    draw_peak(canvas, (struct point){center.x - 1, center.y - 1}, 4, 6, CREAM);
}

void draw_heart(struct canvas *canvas, struct point center, color fill) {
    draw_disc(canvas, (struct point){center.x - 4.5f, center.y - 3}, 5.5f, fill);
    draw_disc(canvas, (struct point){center.x + 4.5f, center.y - 3}, 5.5f, fill);
    draw_peak(canvas, (struct point){center.x, center.y + 0.5f}, 17.5f, -9.5f, fill);
}

void draw_thorns(struct canvas *canvas, struct point foot) {
    for (int i = -1; i <= 1; i++)
        draw_peak(canvas, (struct point){foot.x + (float)i * 13, foot.y}, 12, i ? 16 : 22, CORAL);
}

void draw_spring(struct canvas *canvas, struct point foot) {
    draw_rect(canvas, (struct rect){foot.x - 5, foot.y - 10, 10, 10}, CREAM);
    draw_rounded(canvas, (struct rect){foot.x - 19, foot.y - 21, 38, 13}, 7, GOLD);
    draw_peak(canvas, (struct point){foot.x, foot.y - 11}, 11, 7, SLATE);
}

void draw_lantern(struct canvas *canvas, struct point foot, bool lit) {
    struct point flame = {foot.x, foot.y - 56};
    if (lit)
        draw_glow(canvas, flame, 56, faded(GOLD, 0.6f));
    draw_rect(canvas, (struct rect){foot.x - 2, flame.y, 4, 56}, NIGHT);
    draw_rounded(canvas, (struct rect){flame.x - 7, flame.y - 9, 14, 18}, 4, lit ? GOLD : MIST);
    draw_peak(canvas, (struct point){flame.x, flame.y - 8}, 22, 9, NIGHT);
}

void draw_beacon(struct canvas *canvas, struct point foot, bool lit) {
    struct point lamp = {foot.x, foot.y - 136};
    draw_glow(canvas, lamp, lit ? 190 : 50, faded(GOLD, lit ? 0.75f : 0.3f));
    for (int i = 0; i < 5; i++) {
        float width = 54 - 4 * (float)i;
        draw_rect(canvas,
                  (struct rect){foot.x - width / 2, foot.y - 24 * (float)(i + 1), width, 24},
                  i % 2 ? CORAL : CREAM);
    }
    draw_rounded(canvas, (struct rect){foot.x - 7, foot.y - 19, 14, 19}, 4, SLATE);
    draw_rect(canvas, (struct rect){lamp.x - 12, lamp.y - 12, 24, 24}, lit ? GOLD : MIST);
    draw_rounded(canvas, (struct rect){lamp.x - 25, lamp.y + 11, 50, 6}, 3, NIGHT);
    draw_peak(canvas, (struct point){lamp.x, lamp.y - 12}, 42, 20, NIGHT);
}

void draw_turf(struct canvas *canvas, struct rect rect) {
    draw_rect(canvas, rect, SLATE);
    draw_rect(canvas, (struct rect){rect.x, rect.y, rect.w, 11}, MOSS);
    draw_rect(canvas, (struct rect){rect.x, rect.y, rect.w, 4}, MINT);
}
