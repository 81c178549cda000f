#include "view/hud.h"

#include "view/props.h"
#include "view/text.h"

#include <math.h>

#define LINE 30.0f

static void draw_pill(struct canvas *canvas, float x, float width) {
    draw_rounded(canvas, (struct rect){x, LINE - 17, width, 34}, 17, faded(NIGHT, 0.55f));
}

static void draw_belongings(struct canvas *canvas, const struct world *world) {
    float hearts = 26 * (float)world->lives;
    draw_pill(canvas, 14, hearts + 84);
    for (int i = 0; i < world->lives; i++)
        draw_heart(canvas, (struct point){38 + 26 * (float)i, LINE}, CORAL);
    draw_gem(canvas, (struct point){hearts + 44, LINE - 1});
    draw_text(canvas, hearts + 58, LINE, STYLE(16, CREAM, ALIGN_LEFT), "%d", world->score.gems);
}

static void draw_journey(struct canvas *canvas, const struct world *world) {
    int left = (int)ceilf(DAYLIGHT_SECONDS - world->score.seconds);
    struct rect track = {SCREEN_MIDDLE - 66, LINE - 2, 176, 4};
    float come = unit(world->player.body.at.x / level_find(TILE_BEACON).x);
    draw_pill(canvas, SCREEN_MIDDLE - 136, 272);
    draw_text(canvas, SCREEN_MIDDLE - 120, LINE, STYLE(16, left > 20 ? CREAM : CORAL, ALIGN_LEFT),
              "%d:%02d", left / 60, left % 60);
    draw_rect(canvas, track, faded(MIST, 0.4f));
    draw_peak(canvas, (struct point){track.x + track.w + 4, LINE + 7}, 10, 17, GOLD);
    track.w *= come;
    draw_rect(canvas, track, GOLD);
    draw_disc(canvas, (struct point){track.x + track.w, LINE}, 5, CREAM);
}

void draw_hud(struct canvas *canvas, const struct world *world) {
    draw_belongings(canvas, world);
    draw_journey(canvas, world);
    draw_pill(canvas, SCREEN_WIDTH - 124, 110);
    draw_text(canvas, SCREEN_WIDTH - 69, LINE, STYLE(20, GOLD, ALIGN_CENTER), "%d",
              world->score.points);
    if (world->combo > 1)
        draw_text(canvas, SCREEN_WIDTH - 69, LINE + 34, STYLE(16, CREAM, ALIGN_CENTER), "combo x%d",
                  world->combo);
}
