#include "rules/player.h"

#include "rules/when.h"

#include <math.h>

/* Rising is lighter than falling, so letting go of jump cuts a jump short. */
#define LIGHT_GRAVITY 10.0f
#define HEAVY_GRAVITY 24.0f
#define JUMP_WISH_SECONDS 0.12f
#define LEDGE_GRACE_SECONDS 0.1
#define STUN_SECONDS 0.4
#define KNOCK_BACK_SPEED 4.0f

static struct player *player_of(const hpsm_call *call) {
    return hpsm_owner(call);
}

static void advance(hpsm_call *call, float gravity) {
    struct player *player = player_of(call);
    float dt = (float)hpsm_dt(call);
    player->jump_wish = fmaxf(player->jump_wish - dt, 0);
    body_move(&player->body, gravity, dt);
}

static void steer(hpsm_call *call, float gravity) {
    struct player *player = player_of(call);
    body_walk(&player->body, player->controls.steer * PLAYER_SPEED);
    advance(call, gravity);
}

static void steer_heavy(hpsm_call *call) {
    steer(call, HEAVY_GRAVITY);
}

static void steer_light(hpsm_call *call) {
    steer(call, LIGHT_GRAVITY);
}

static void steer_jump(hpsm_call *call) {
    steer(call, player_of(call)->controls.jump ? LIGHT_GRAVITY : HEAVY_GRAVITY);
}

static void tumble(hpsm_call *call) {
    advance(call, HEAVY_GRAVITY);
}

static void leave_ground(struct body *body, float speed) {
    body->speed.y = speed;
    body->grounded = false;
}

static void take_off(hpsm_call *call) {
    struct player *player = player_of(call);
    player->jump_wish = 0;
    leave_ground(&player->body, PLAYER_JUMP_SPEED);
}

static void launch(hpsm_call *call) {
    leave_ground(&player_of(call)->body, *HPSM_GET(float, call));
}

static void knock_back(hpsm_call *call) {
    struct body *body = &player_of(call)->body;
    body->speed.x = copysignf(KNOCK_BACK_SPEED, body->at.x - *HPSM_GET(float, call));
    leave_ground(body, KNOCK_BACK_SPEED);
}

static bool steering(const hpsm_call *call) {
    return player_of(call)->controls.steer != 0;
}

static bool still(const hpsm_call *call) {
    return !steering(call);
}

static bool wants_jump(const hpsm_call *call) {
    return player_of(call)->jump_wish > 0;
}

static bool landed(const hpsm_call *call) {
    return player_of(call)->body.grounded;
}

static bool sinking(const hpsm_call *call) {
    return player_of(call)->body.speed.y < 0;
}

/* Falling faster than this, the ledge is too far behind to jump from. */
static bool off_ledge(const hpsm_call *call) {
    return player_of(call)->body.speed.y < -HEAVY_GRAVITY * LEDGE_GRACE_SECONDS;
}

static const hpsm_state_desc states[] = {
    {.id = PLAYER_GROUND, .name = "ground", .on_update = steer_heavy},
    {.id = PLAYER_STAND, .name = "stand", .parent = PLAYER_GROUND},
    {.id = PLAYER_MOVE, .name = "move", .parent = PLAYER_GROUND},
    {.id = PLAYER_AIR, .name = "air"},
    {.id = PLAYER_JUMP,
     .name = "jump",
     .parent = PLAYER_AIR,
     .on_enter = take_off,
     .on_update = steer_jump},
    {.id = PLAYER_BOUNCE,
     .name = "bounce",
     .parent = PLAYER_AIR,
     .payload = HPSM_TYPE(float),
     .on_enter = launch,
     .on_update = steer_light},
    {.id = PLAYER_FALL, .name = "fall", .parent = PLAYER_AIR, .on_update = steer_heavy},
    {.id = PLAYER_HURT,
     .name = "hurt",
     .payload = HPSM_TYPE(float),
     .on_enter = knock_back,
     .on_update = tumble},
};

static const hpsm_transition_desc transitions[] = {
    {.from = PLAYER_STAND, WHEN(steering), .to = PLAYER_MOVE},
    {.from = PLAYER_MOVE, WHEN(still), .to = PLAYER_STAND},
    {.from = PLAYER_GROUND, WHEN(wants_jump), .to = PLAYER_JUMP},
    {.from = PLAYER_GROUND, WHEN(off_ledge), .to = PLAYER_FALL},
    {.from = PLAYER_JUMP, WHEN(sinking), .to = PLAYER_FALL},
    {.from = PLAYER_BOUNCE, WHEN(sinking), .to = PLAYER_FALL},
    {.from = PLAYER_AIR, WHEN(landed), .to = PLAYER_STAND},
    {.from = PLAYER_HURT, .after = STUN_SECONDS, .to = PLAYER_FALL},
    {.from = HPSM_ROOT, .on = PLAYER_LAUNCHED, .to = PLAYER_BOUNCE},
    {.from = HPSM_ANY_STATE, .on = PLAYER_HIT, .to = PLAYER_HURT},
};

static const hpsm_event_desc events[] = {
    {.id = PLAYER_LAUNCHED, .name = "launched"},
    {.id = PLAYER_HIT, .name = "hit"},
};

hpsm_chart *player_chart_create(hpsm_error *error) {
    hpsm_chart_desc desc = {
        .name = "player", HPSM_STATES(states), HPSM_TRANSITIONS(transitions), HPSM_EVENTS(events)};
    return hpsm_chart_create(&desc, error);
}

void player_press_jump(struct player *player) {
    player->jump_wish = JUMP_WISH_SECONDS;
}
