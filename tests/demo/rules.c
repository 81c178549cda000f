#include "fixture.h"

#include <math.h>

#define STEP (1.0f / 120)

static struct actor_charts charts;
static struct world world;
static hpsm_observer observer;
static char moves[1024];

static void note(const hpsm_move *move, void *user) {
    (void)user;
    SDL_strlcat(moves, hpsm_state_name(hpsm_machine_chart(move->machine), move->to), sizeof moves);
    SDL_strlcat(moves, " ", sizeof moves);
}

static void follow(hpsm_machine *machine) {
    observer.on_state_changed = note;
    hpsm_machine_subscribe(machine, &observer);
}

static void open_world(void) {
    ck_assert(actor_charts_create(&charts, NULL) && world_open(&world, &charts));
    world_start(&world, 3);
}

static void close_world(void) {
    world_close(&world);
    actor_charts_destroy(&charts);
}

static void play(float seconds, struct controls controls) {
    for (long steps = lroundf(seconds / STEP); steps > 0; steps--)
        world_step(&world, controls, STEP);
}

static void idle(float seconds) {
    play(seconds, (struct controls){0});
}

/* Runs the first enemy alone, with its target held at a distance to its left. */
static void tease(float seconds, float range) {
    for (long steps = lroundf(seconds / STEP); steps > 0; steps--) {
        world.player.body.at = world.enemies[0].body.at;
        world.player.body.at.x -= range;
        hpsm_pool_update(world.enemy_pool, STEP);
    }
}

START_TEST(the_player_moves_at_5_and_jumps_at_7) {
    open_world();
    float start = world.player.body.at.x;
    play(0.5f, (struct controls){.steer = 1});
    ck_assert_float_eq_tol(world.player.body.at.x - start, 2.5f, 0.01f);
    player_press_jump(&world.player);
    play(STEP, (struct controls){.steer = 1, .jump = true});
    ck_assert_float_eq_tol(world.player.body.speed.y, 7, 0.1f);
    close_world();
}
END_TEST

START_TEST(the_player_steers_in_the_air) {
    open_world();
    follow(world.player_machine);
    float start = world.player.body.at.x;
    player_press_jump(&world.player);
    play(0.1f, (struct controls){.jump = true});
    play(0.2f, (struct controls){.steer = -1, .jump = true});
    ck_assert_float_eq_tol(world.player.body.at.x - start, -1, 0.01f);
    idle(1);
    ck_assert_str_eq(moves, "jump fall stand ");
    close_world();
}
END_TEST

START_TEST(an_enemy_idles_for_2_seconds_then_patrols_at_3_to_within_half_a_unit) {
    open_world();
    follow(world_enemy(&world, 0));
    const struct enemy *enemy = &world.enemies[0];
    tease(1.99f, 20);
    ck_assert_str_eq(moves, "");
    tease(1.01f, 20);
    ck_assert_float_eq_tol(enemy->den.x - enemy->body.at.x, 3, 0.05f);
    tease(1, 20);
    ck_assert_str_eq(moves, "patrol idle ");
    ck_assert_float_eq_tol(enemy->den.x - enemy->body.at.x, 5 - 0.5f, 0.05f);
    close_world();
}
END_TEST

START_TEST(a_target_on_the_edge_of_the_chase_range_causes_no_flicker) {
    open_world();
    follow(world_enemy(&world, 0));
    tease(0.1f, 10.1f);
    ck_assert_str_eq(moves, "");
    for (int i = 0; i < 50; i++)
        tease(STEP, i % 2 ? 10.1f : 9.9f);
    tease(0.1f, 11.9f);
    ck_assert_str_eq(moves, "chase ");
    for (int i = 0; i < 50; i++)
        tease(STEP, i % 2 ? 11.9f : 12.1f);
    ck_assert_str_eq(moves, "chase patrol ");
    close_world();
}
END_TEST

START_TEST(the_cooldown_survives_leaving_attack) {
    open_world();
    tease(1.5f, 2.1f);
    follow(world_enemy(&world, 0));
    tease(0.8f, 1.9f);
    ck_assert_str_eq(moves, "ready wind_up lunge ready ");
    moves[0] = '\0';
    tease(0.05f, 5);
    tease(0.14f, 1.9f);
    ck_assert_str_eq(moves, "chase ready ");
    tease(0.04f, 1.9f);
    ck_assert_str_eq(moves, "chase ready wind_up ");
    close_world();
}
END_TEST

START_TEST(an_enemy_dies_from_any_state_and_returns_to_the_pool) {
    open_world();
    hpsm_machine *enemy = world_enemy(&world, 0);
    for (hpsm_id state = ENEMY_IDLE; state <= ENEMY_LUNGE; state++) {
        ck_assert_int_eq(hpsm_machine_change(enemy, state, NULL), HPSM_OK);
        hpsm_machine_send(enemy, ENEMY_STOMPED, NULL);
        ck_assert_int_eq(hpsm_machine_state(enemy), ENEMY_DEAD);
        tease(1, 20);
        ck_assert_int_eq(hpsm_machine_start(enemy, NULL), HPSM_OK);
    }
    close_world();
}
END_TEST

START_TEST(an_enemys_look_follows_its_state_into_the_pool) {
    struct scene scene;
    open_world();
    scene_attach(&scene, &world);
    ck_assert_int_eq(scene.enemies[0].state, ENEMY_IDLE);
    tease(0.1f, 5);
    ck_assert_int_eq(scene.enemies[0].state, ENEMY_CHASE);
    hpsm_machine_send(world_enemy(&world, 0), ENEMY_STOMPED, NULL);
    tease(1, 5);
    ck_assert_int_eq(scene.enemies[0].state, 0);
    close_world();
}
END_TEST

START_TEST(landing_on_an_enemy_scores_and_bounces) {
    open_world();
    world.player.body.at = world.enemies[0].body.at;
    world.player.body.at.y += 1.2f;
    idle(0.25f);
    ck_assert_int_eq(hpsm_machine_state(world_enemy(&world, 0)), ENEMY_DEAD);
    ck_assert_int_eq(hpsm_machine_state(world.player_machine), PLAYER_BOUNCE);
    ck_assert_int_eq(world.score.points, 100);
    ck_assert_int_eq(world.lives, 3);
    close_world();
}
END_TEST

START_TEST(a_spring_throws_the_player_six_tiles_up) {
    open_world();
    struct vec spring = level_find(TILE_SPRING);
    world.player.body.at = spring;
    idle(1.1f);
    ck_assert_int_eq(hpsm_machine_state(world.player_machine), PLAYER_BOUNCE);
    ck_assert_float_gt(world.player.body.at.y - spring.y, 6);
    close_world();
}
END_TEST

START_TEST(a_pit_costs_a_life_and_returns_to_the_checkpoint) {
    open_world();
    world.player.body.at = (struct vec){38, 1};
    idle(1);
    ck_assert_int_eq(world.lives, 2);
    ck_assert_float_eq(world.player.body.at.x, level_find(TILE_START).x);
    close_world();
}
END_TEST

START_TEST(standing_still_loses) {
    open_world();
    idle(30);
    ck_assert_int_eq(world.score.outcome, OUTCOME_NO_LIVES);
    close_world();
}
END_TEST

START_TEST(nightfall_ends_the_run) {
    open_world();
    world.score.seconds = DAYLIGHT_SECONDS - 0.5f;
    idle(1);
    ck_assert_int_eq(world.score.outcome, OUTCOME_NIGHTFALL);
    close_world();
}
END_TEST

/* One way to leave a tile: a jump or none, steering between two times. */
struct leap {
    bool jump;
    float from, until;
};

static bool reached[LEVEL_WIDTH][LEVEL_HEIGHT];
static bool beacon_lit;

static void explore(int x, int y);

static void try_leap(int x, int y, struct leap leap, float way) {
    const struct body *body = &world.player.body;
    world.player = (struct player){.body = {.at = level_foot(x, y)}};
    world.score.seconds = world.shield = 0;
    world.score.outcome = OUTCOME_UNDECIDED;
    world.lives = 1;
    hpsm_machine_change(world.player_machine, PLAYER_STAND, NULL);
    if (leap.jump)
        player_press_jump(&world.player);
    while (world.score.outcome == OUTCOME_UNDECIDED &&
           (world.score.seconds < 0.2f ||
            !(body->grounded && hpsm_machine_is_in(world.player_machine, PLAYER_GROUND)))) {
        bool steers = world.score.seconds >= leap.from && world.score.seconds < leap.until;
        world_step(&world, (struct controls){steers ? way : 0, true}, 1.0f / 40);
        if (world.score.seconds > 4)
            return;
    }
    beacon_lit |= world.score.outcome == OUTCOME_WON;
    if (world.lives > 0 && body->grounded)
        explore((int)body->at.x, (int)body->at.y);
}

static void explore(int x, int y) {
    static const struct leap leaps[] = {{false, 0, 0.2f}, {false, 0, 0.7f},   {true, 0, 0.2f},
                                        {true, 0, 0.6f},  {true, 0.4f, 1.2f}, {true, 0, 4}};
    if (reached[x][y] || !tile_is_floor(level_tile(x, y - 1)))
        return;
    reached[x][y] = true;
    for (size_t i = 0; i < 2 * HPSM_COUNT(leaps); i++)
        try_leap(x, y, leaps[i / 2], i % 2 ? -1 : 1);
}

START_TEST(the_beacon_and_every_gem_can_be_reached_unhurt) {
    open_world();
    for (int x = 0; x < LEVEL_WIDTH; x++)
        for (int y = 0; y < LEVEL_HEIGHT; y++)
            if (level_tile(x, y) == TILE_CRAWLER_DEN || level_tile(x, y) == TILE_BAT_DEN)
                world.used[x] |= 1 << y;
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++)
        hpsm_machine_stop(world_enemy(&world, slot));
    explore((int)world.checkpoint.x, (int)world.checkpoint.y);
    ck_assert(beacon_lit);
    for (int x = 0; x < LEVEL_WIDTH; x++)
        for (int y = 0; y < LEVEL_HEIGHT; y++)
            ck_assert_msg(level_tile(x, y) != TILE_GEM || world_is_used(&world, x, y),
                          "the gem at %d, %d is out of reach", x, y);
    close_world();
}
END_TEST

Suite *rules_suite(void) {
    return SUITE("rules", the_player_moves_at_5_and_jumps_at_7, the_player_steers_in_the_air,
                 an_enemy_idles_for_2_seconds_then_patrols_at_3_to_within_half_a_unit,
                 a_target_on_the_edge_of_the_chase_range_causes_no_flicker,
                 the_cooldown_survives_leaving_attack,
                 an_enemy_dies_from_any_state_and_returns_to_the_pool,
                 an_enemys_look_follows_its_state_into_the_pool,
                 landing_on_an_enemy_scores_and_bounces, a_spring_throws_the_player_six_tiles_up,
                 a_pit_costs_a_life_and_returns_to_the_checkpoint, standing_still_loses,
                 nightfall_ends_the_run, the_beacon_and_every_gem_can_be_reached_unhurt);
}
