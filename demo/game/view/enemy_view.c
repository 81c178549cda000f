#include "view/enemy_view.h"

#include "view/text.h"

#include <math.h>

struct look {
    color color;
    float width, height;
    float eye;  /* How far the eyes are open. */
    float pace; /* Of its legs or wings. */
    const char *mark;
};

static const struct look looks[ENEMY_GONE + 1] = {
    [ENEMY_IDLE] = {0x8f9be8ffu, 34, 22, 1.5f, 3, "z"}, [ENEMY_PATROL] = {LILAC, 32, 25, 7, 12, ""},
    [ENEMY_CHASE] = {EMBER, 32, 26, 8, 22, "!"},        [ENEMY_READY] = {EMBER, 32, 26, 5, 8, ""},
    [ENEMY_WIND_UP] = {GOLD, 26, 32, 10, 45, "!!"},     [ENEMY_LUNGE] = {CORAL, 40, 21, 5, 30, ""},
    [ENEMY_DEAD] = {MIST, 42, 9, 1.5f, 0, ""},
};

static void follow_state(const hpsm_move *move, void *user) {
    struct enemy_view *view = user;
    const struct enemy *enemy = hpsm_machine_owner(move->machine);
    view->state = move->to;
    view->age = 0;
    if (move->to == ENEMY_DEAD)
        sparks_burst(view->sparks, enemy->body.at, 14, LILAC);
}

void enemy_view_attach(struct enemy_view *view, hpsm_machine *machine, struct sparks *sparks) {
    *view = (struct enemy_view){.observer = {.on_state_changed = follow_state, .user = view},
                                .sparks = sparks,
                                .state = hpsm_machine_state(machine)};
    hpsm_machine_subscribe(machine, &view->observer);
}

/* One side's wing, or leg, and horn. */
static void draw_limbs(struct canvas *canvas, struct rect body, float side, float swing, bool flies,
                       color fill) {
    float x = body.x + body.w / 2 + side * body.w * 0.28f;
    draw_peak(canvas, (struct point){x, body.y + 5}, 10, 12, fill);
    if (flies)
        draw_triangle(canvas, (struct point){x, body.y + 4}, (struct point){x, body.y + body.h - 2},
                      (struct point){x + side * 28, body.y + 4 + swing * 13}, fill);
    else
        draw_rounded(canvas, (struct rect){x - 4 + side * swing * 4, body.y + body.h - 4, 8, 8}, 3,
                     fill);
}

static void draw_eye(struct canvas *canvas, struct point at, float open, float facing) {
    draw_rounded(canvas, (struct rect){at.x - 3.5f, at.y - open / 2, 7, open}, 4,
                 open > 2 ? CREAM : NIGHT);
    if (open > 2)
        draw_disc(canvas, (struct point){at.x + facing * 1.5f, at.y}, 1.7f, NIGHT);
}

void draw_enemy(struct canvas *canvas, const struct enemy_view *view, struct point foot,
                float facing, bool flies) {
    const struct look *look = &looks[view->state];
    if (!look->mark)
        return;
    float swing = sinf(view->age * look->pace);
    float width = look->width * (flies ? 0.8f : 1);
    struct rect body = {foot.x - width / 2, foot.y - 4 - look->height + swing, width, look->height};
    color limbs = mixed(look->color, SLATE, 0.35f);

    draw_limbs(canvas, body, -1, swing, flies, limbs);
    draw_limbs(canvas, body, 1, swing, flies, limbs);
    draw_rounded(canvas, body, 12, look->color);
    for (int side = -1; side <= 1; side += 2)
        draw_eye(canvas,
                 (struct point){foot.x + facing * 3 + (float)side * 5.5f, body.y + body.h * 0.45f},
                 look->eye, facing);
    draw_text(canvas, foot.x, body.y - 19, STYLE(16, look->color, ALIGN_CENTER), "%s", look->mark);
}
