#include "rules/world.h"

#include <math.h>

enum { GEM_POINTS = 50, STOMP_POINTS = 100, LIFE_POINTS = 500, SECOND_POINTS = 20 };

/* Enemies come and go out of sight. */
enum { WAKE_WITHIN = 22, RETIRE_PAST = 34 };

#define SHIELD_SECONDS 1.8f
#define SPRING_SPEED 11.5f
#define STOMP_BOUNCE_SPEED 6.5f
#define PIT_DEPTH 2.0f

bool actor_charts_create(struct actor_charts *charts, hpsm_error *error) {
    charts->player = player_chart_create(error);
    charts->enemy = charts->player ? enemy_chart_create(error) : NULL;
    return charts->enemy != NULL;
}

void actor_charts_destroy(struct actor_charts *charts) {
    hpsm_chart_destroy(charts->player);
    hpsm_chart_destroy(charts->enemy);
}

bool world_open(struct world *world, const struct actor_charts *charts) {
    *world = (struct world){0};
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++)
        world->enemies[slot].target = &world->player.body;
    world->player_machine = hpsm_machine_create(charts->player, &world->player);
    world->enemy_pool =
        hpsm_pool_create(charts->enemy, ENEMY_SLOTS, world->enemies, sizeof(struct enemy));
    return world->player_machine && world->enemy_pool;
}

void world_close(struct world *world) {
    hpsm_pool_destroy(world->enemy_pool);
    hpsm_machine_destroy(world->player_machine);
}

bool world_is_used(const struct world *world, int x, int y) {
    return world->used[x] & (1 << y);
}

hpsm_machine *world_enemy(const struct world *world, size_t slot) {
    return hpsm_pool_machine(world->enemy_pool, slot);
}

/* Marks a tile as used, and says whether it was fresh. */
static bool use_tile(struct world *world, int x, int y) {
    bool fresh = !world_is_used(world, x, y);
    world->used[x] |= 1 << y;
    return fresh;
}

static void earn(struct world *world, int points) {
    int total = world->score.points + points;
    world->score.points = total < MOST_POINTS ? total : MOST_POINTS;
}

static void spawn_enemy(struct world *world, int x, int y) {
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++) {
        if (hpsm_machine_state(world_enemy(world, slot)))
            continue;
        struct enemy *enemy = &world->enemies[slot];
        enemy->den = level_foot(x, y);
        enemy->body = (struct body){.at = enemy->den, .faces_left = true};
        enemy->heads_right = false;
        use_tile(world, x, y);
        hpsm_machine_start(world_enemy(world, slot), NULL);
        return;
    }
}

static void wake_dens(struct world *world) {
    int middle = (int)world->player.body.at.x;
    for (int x = middle - WAKE_WITHIN; x <= middle + WAKE_WITHIN; x++)
        for (int y = 0; y < LEVEL_HEIGHT; y++) {
            enum tile tile = level_tile(x, y);
            if ((tile == TILE_CRAWLER_DEN || tile == TILE_BAT_DEN) && !world_is_used(world, x, y))
                spawn_enemy(world, x, y);
        }
}

static void retire_enemy(struct world *world, size_t slot) {
    struct vec den = world->enemies[slot].den;
    world->used[(int)den.x] &= ~(1 << (int)den.y);
    hpsm_machine_stop(world_enemy(world, slot));
}

static void lose_life(struct world *world) {
    world->shield = SHIELD_SECONDS;
    if (world->lives > 0 && --world->lives == 0)
        world->score.outcome = OUTCOME_NO_LIVES;
}

static void hurt_player(struct world *world, float from_x) {
    if (world->shield > 0)
        return;
    lose_life(world);
    hpsm_machine_send(world->player_machine, PLAYER_HIT, HPSM_PAYLOAD(float, &from_x));
}

static void launch_player(struct world *world, float speed) {
    hpsm_machine_send(world->player_machine, PLAYER_LAUNCHED, HPSM_PAYLOAD(float, &speed));
}

static void stomp_enemy(struct world *world, size_t slot) {
    hpsm_machine_send(world_enemy(world, slot), ENEMY_STOMPED, NULL);
    world->score.stomps++;
    earn(world, STOMP_POINTS * ++world->combo);
    launch_player(world, STOMP_BOUNCE_SPEED);
}

static void meet_enemies(struct world *world) {
    const struct body *player = &world->player.body;
    bool dropping = player->speed.y < 0;
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++) {
        const struct body *enemy = &world->enemies[slot].body;
        if (!hpsm_machine_is_in(world_enemy(world, slot), ENEMY_ALIVE))
            continue;
        float above = player->at.y - enemy->at.y;
        if (fabsf(enemy->at.x - player->at.x) > RETIRE_PAST)
            retire_enemy(world, slot);
        else if (body_touches(player, enemy) && dropping && above > 0)
            stomp_enemy(world, slot);
        else if (body_touches(player, enemy) && above < BODY_HEIGHT / 2)
            hurt_player(world, enemy->at.x);
    }
}

static void take_gems(struct world *world) {
    struct vec at = world->player.body.at;
    for (int x = (int)at.x - 1; x <= (int)at.x + 1; x++)
        for (int y = (int)at.y - 1; y <= (int)at.y + 1; y++)
            if (level_tile(x, y) == TILE_GEM && distance(at, level_foot(x, y)) < 0.85f &&
                use_tile(world, x, y)) {
                world->score.gems++;
                earn(world, GEM_POINTS);
            }
}

static void win(struct world *world) {
    world->score.outcome = OUTCOME_WON;
    earn(world, world->lives * LIFE_POINTS);
    earn(world, (DAYLIGHT_SECONDS - (int)world->score.seconds) * SECOND_POINTS);
}

/* Lanterns and the beacon count at any height, so that no jump misses one. */
static void pass_landmarks(struct world *world) {
    int x = (int)world->player.body.at.x;
    for (int y = 0; y < LEVEL_HEIGHT; y++) {
        if (level_tile(x, y) == TILE_LANTERN && use_tile(world, x, y))
            world->checkpoint = level_foot(x, y);
        if (level_tile(x, y) == TILE_BEACON && use_tile(world, x, y))
            win(world);
    }
}

static void tread(struct world *world) {
    const struct body *body = &world->player.body;
    if (!body->grounded)
        return;
    world->combo = 0;
    if (level_tile_at(body->at) == TILE_SPRING)
        launch_player(world, SPRING_SPEED);
    else if (level_tile_at(body->at) == TILE_THORNS)
        hurt_player(world, body->at.x + body_facing(body));
}

static void climb_out_of_pit(struct world *world) {
    if (world->player.body.at.y > -PIT_DEPTH)
        return;
    lose_life(world);
    if (world->lives > 0)
        world->player.body = (struct body){.at = world->checkpoint};
}

void world_start(struct world *world, int lives) {
    world->lives = lives;
    world->checkpoint = world->player.body.at = level_find(TILE_START);
    hpsm_machine_start(world->player_machine, NULL);
    wake_dens(world);
}

void world_step(struct world *world, struct controls controls, float dt) {
    if (world->score.outcome != OUTCOME_UNDECIDED)
        return;
    world->score.seconds = fminf(world->score.seconds + dt, DAYLIGHT_SECONDS);
    world->shield = fmaxf(world->shield - dt, 0);
    world->player.controls = controls;
    if (world->score.seconds >= DAYLIGHT_SECONDS)
        world->score.outcome = OUTCOME_NIGHTFALL;

    hpsm_machine_update(world->player_machine, dt);
    wake_dens(world);
    hpsm_pool_update(world->enemy_pool, dt);

    meet_enemies(world);
    take_gems(world);
    tread(world);
    climb_out_of_pit(world);
    pass_landmarks(world);
}
