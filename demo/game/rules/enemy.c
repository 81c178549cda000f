#include "rules/enemy.h"

#include "rules/when.h"

#include <math.h>

#define SPEED 3.0f
#define LUNGE_SPEED 7.0f
#define GRAVITY 24.0f
#define PATROL_REACH 5.0f
#define ARRIVED_WITHIN 0.5f

/* Each range is left further out than it is entered, so a target on the edge causes no flicker. */
#define CHASE_WITHIN 10.0f
#define GIVE_UP_PAST 12.0f
#define ATTACK_WITHIN 2.0f
#define BREAK_OFF_PAST 2.4f

#define IDLE_SECONDS 2.0
#define COOLDOWN_SECONDS 1.0
#define WIND_UP_SECONDS 0.45
#define LUNGE_SECONDS 0.25
#define DEAD_SECONDS 0.6

static struct enemy *enemy_of(const hpsm_call *call) {
    return hpsm_owner(call);
}

bool enemy_flies(const struct enemy *enemy) {
    return level_tile_at(enemy->den) == TILE_BAT_DEN;
}

static bool can_tread(const struct enemy *enemy, float x) {
    struct vec at = {x, enemy->body.at.y + 0.5f};
    enum tile tile = level_tile_at(at);
    if (enemy_flies(enemy))
        return tile != TILE_ROCK;
    return tile != TILE_ROCK && tile != TILE_THORNS &&
           tile_is_floor(level_tile_at((struct vec){x, at.y - 1}));
}

/* The end of the patrol that it heads for, short of any wall or drop. */
static struct vec patrol_point(const struct enemy *enemy) {
    float way = enemy->heads_right ? 1.0f : -1.0f;
    struct vec point = enemy->den;
    while (fabsf(point.x - enemy->den.x) < PATROL_REACH && can_tread(enemy, point.x + way))
        point.x += way;
    return point;
}

static void head_for(struct enemy *enemy, struct vec goal, float speed) {
    struct body *body = &enemy->body;
    if (!enemy_flies(enemy))
        goal.y = body->at.y;
    float gap = distance(goal, body->at);
    float share = gap > 0.1f ? speed / gap : 0;
    body_walk(body, (goal.x - body->at.x) * share);
    body->speed.y = (goal.y - body->at.y) * share;
}

static void advance(hpsm_call *call) {
    struct enemy *enemy = enemy_of(call);
    struct body *body = &enemy->body;
    if (!can_tread(enemy, body->at.x + copysignf(BODY_HALF_WIDTH, body->speed.x)))
        body->speed.x = 0;
    body_move(body, enemy_flies(enemy) ? 0 : GRAVITY, (float)hpsm_dt(call));
}

static void halt(hpsm_call *call) {
    enemy_of(call)->body.speed = (struct vec){0, 0};
}

static void patrol(hpsm_call *call) {
    struct enemy *enemy = enemy_of(call);
    head_for(enemy, patrol_point(enemy), SPEED);
    advance(call);
}

static void turn_round(hpsm_call *call) {
    struct enemy *enemy = enemy_of(call);
    enemy->heads_right = !enemy->heads_right;
}

static void chase(hpsm_call *call) {
    struct enemy *enemy = enemy_of(call);
    head_for(enemy, enemy->target->at, SPEED);
    advance(call);
}

/* The aim is fixed as the wind-up begins, which gives the player time to dodge. */
static void take_aim(hpsm_call *call) {
    struct enemy *enemy = enemy_of(call);
    head_for(enemy, enemy->target->at, LUNGE_SPEED);
}

static float range(const hpsm_call *call) {
    const struct enemy *enemy = enemy_of(call);
    return distance(enemy->body.at, enemy->target->at);
}

static bool arrived(const hpsm_call *call) {
    const struct enemy *enemy = enemy_of(call);
    return distance(enemy->body.at, patrol_point(enemy)) <= ARRIVED_WITHIN;
}

static bool sees_target(const hpsm_call *call) {
    return range(call) <= CHASE_WITHIN;
}

static bool lost_target(const hpsm_call *call) {
    return range(call) > GIVE_UP_PAST;
}

static bool in_reach(const hpsm_call *call) {
    return range(call) <= ATTACK_WITHIN;
}

static bool out_of_reach(const hpsm_call *call) {
    return range(call) > BREAK_OFF_PAST;
}

static bool is_ready(const hpsm_call *call) {
    return hpsm_machine_is_in(hpsm_machine_of(call), ENEMY_READY);
}

static const hpsm_state_desc states[] = {
    {.id = ENEMY_ALIVE, .name = "alive"},
    {.id = ENEMY_IDLE, .name = "idle", .parent = ENEMY_ALIVE, .on_enter = halt},
    {.id = ENEMY_PATROL, .name = "patrol", .parent = ENEMY_ALIVE, .on_update = patrol},
    {.id = ENEMY_CHASE, .name = "chase", .parent = ENEMY_ALIVE, .on_update = chase},
    {.id = ENEMY_ATTACK, .name = "attack", .parent = ENEMY_ALIVE},
    {.id = ENEMY_READY, .name = "ready", .parent = ENEMY_ATTACK, .on_enter = halt},
    {.id = ENEMY_WIND_UP, .name = "wind_up", .parent = ENEMY_ATTACK, .on_enter = take_aim},
    {.id = ENEMY_LUNGE, .name = "lunge", .parent = ENEMY_ATTACK, .on_update = advance},
    {.id = ENEMY_DEAD, .name = "dead", .on_enter = halt},
    /* This stops the machine, which gives it back to the pool. */
    {.id = ENEMY_GONE, .name = "gone", .kind = HPSM_FINAL},
};

static const hpsm_transition_desc transitions[] = {
    {.from = ENEMY_IDLE, WHEN(sees_target), .to = ENEMY_CHASE},
    {.from = ENEMY_IDLE, .after = IDLE_SECONDS, .to = ENEMY_PATROL},
    {.from = ENEMY_PATROL, WHEN(sees_target), .to = ENEMY_CHASE},
    {.from = ENEMY_PATROL, WHEN(arrived), .to = ENEMY_IDLE, .action = turn_round},
    {.from = ENEMY_CHASE, WHEN(in_reach), .to = ENEMY_READY},
    {.from = ENEMY_CHASE, WHEN(lost_target), .to = ENEMY_PATROL},
    {.from = ENEMY_READY, WHEN(out_of_reach), .to = ENEMY_CHASE},
    /* The cooldown runs on the clock of alive, so leaving attack does not restart it. */
    {.from = ENEMY_ALIVE,
     .after = COOLDOWN_SECONDS,
     WHEN(is_ready),
     .to = ENEMY_WIND_UP,
     .internal = true},
    {.from = ENEMY_WIND_UP, .after = WIND_UP_SECONDS, .to = ENEMY_LUNGE},
    {.from = ENEMY_LUNGE, .after = LUNGE_SECONDS, .to = ENEMY_READY},
    {.from = HPSM_ANY_STATE, .on = ENEMY_STOMPED, .to = ENEMY_DEAD},
    {.from = ENEMY_DEAD, .after = DEAD_SECONDS, .to = ENEMY_GONE},
};

static const hpsm_event_desc events[] = {{.id = ENEMY_STOMPED, .name = "stomped"}};

hpsm_chart *enemy_chart_create(hpsm_error *error) {
    hpsm_chart_desc desc = {.name = "enemy",
                            HPSM_STATES(states),
                            HPSM_TRANSITIONS(transitions),
                            HPSM_EVENTS(events),
                            .limits = {.lean = true}};
    return hpsm_chart_create(&desc, error);
}
