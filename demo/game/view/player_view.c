#include "view/player_view.h"

#include <math.h>

static void follow_state(const hpsm_move *move, void *user) {
    struct player_view *view = user;
    const struct player *player = hpsm_machine_owner(move->machine);
    view->state = move->to;
    view->age = 0;
    if (move->to == PLAYER_JUMP || move->to == PLAYER_BOUNCE) {
        view->stretch = 0.3f;
    } else if (move->to == PLAYER_HURT) {
        sparks_burst(view->sparks, player->body.at, 14, CORAL);
    } else if (move->from == PLAYER_FALL && move->to == PLAYER_STAND) {
        view->stretch = -0.3f;
        sparks_burst(view->sparks, player->body.at, 4, faded(CREAM, 0.6f));
    }
}

void player_view_attach(struct player_view *view, hpsm_machine *machine, struct sparks *sparks) {
    *view = (struct player_view){.observer = {.on_state_changed = follow_state, .user = view},
                                 .sparks = sparks,
                                 .state = hpsm_machine_state(machine)};
    hpsm_machine_subscribe(machine, &view->observer);
}

void player_view_update(struct player_view *view, float dt) {
    view->age += dt;
    view->stretch *= expf(-9 * dt);
}

static void draw_scarf(struct canvas *canvas, const struct player_view *view, struct rect body,
                       float facing) {
    struct point knot = {body.x + body.w / 2 * (1 - facing), body.y + body.h * 0.62f};
    bool resting = view->state == PLAYER_STAND;
    struct point tip = {knot.x - facing * (resting ? 8.0f : 18.0f),
                        knot.y + (resting ? 11 : 4 * sinf(view->age * 18))};
    draw_triangle(canvas, (struct point){knot.x, knot.y - 1}, (struct point){knot.x, knot.y + 7},
                  tip, EMBER);
    draw_rounded(canvas, (struct rect){body.x - 1, knot.y, body.w + 2, 5}, 2, EMBER);
}

void draw_player(struct canvas *canvas, const struct player_view *view, struct point foot,
                 float facing) {
    float stride = view->state == PLAYER_MOVE ? sinf(view->age * 17) : 0;
    float width = 26 * (1 - view->stretch * 0.7f);
    float height = 30 * (1 + view->stretch) + sinf(view->age * 3);
    struct rect body = {foot.x - width / 2, foot.y - 4 - height - 2 * fabsf(stride), width, height};
    bool blinks = view->state == PLAYER_HURT || fmodf(view->age, 3) > 2.88f;

    draw_glow(canvas, (struct point){foot.x, foot.y - 20}, 46, faded(GOLD, 0.25f));
    draw_rounded(canvas, body, 11, view->state == PLAYER_HURT ? CORAL : CREAM);
    draw_scarf(canvas, view, body, facing);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        draw_rounded(canvas, (struct rect){foot.x - 4 + side * 6 * (1 - stride), foot.y - 5, 8, 5},
                     3, GOLD);
        draw_rounded(canvas,
                     (struct rect){foot.x - 1 + facing * 4 + side * 4.5f,
                                   body.y + height * (blinks ? 0.38f : 0.26f), 2.5f,
                                   blinks ? 1.5f : 6},
                     2, NIGHT);
    }
}
