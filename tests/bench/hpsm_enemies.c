/* A pool of enemies on hpsm, with timers, a polled guard, a change that a hook asks for, an
 * any-state transition and an observer each. */
#include "hpsm_driver.h"

static hpsm_pool *pool;
static bool player_is_near;

/* clang-format off */
HOOKS(60) HOOKS(61) HOOKS(62) HOOKS(63) HOOKS(64)
HOOK(update, 60, UPDATE) HOOK(update, 61, UPDATE) HOOK(update, 63, UPDATE)

static void update_62(hpsm_call *call) {
    /* clang-format on */
    work(62, UPDATE);
    if (player_is_near)
        hpsm_change(call, ID(63), NULL);
}

static bool sees_player(const hpsm_call *call) {
    (void)call;
    return player_is_near;
}

static const hpsm_state_desc states[] = {
    {STATE(60), .on_update = update_60},
    {STATE(61), .on_update = update_61},
    {STATE(62), .on_update = update_62},
    {STATE(63), .on_update = update_63},
    {STATE(64)},
};

static const hpsm_transition_desc transitions[] = {
    {.from = ID(60), .after = 0.1, .to = ID(61)},
    {.from = ID(61), .polled = true, .guard = sees_player, .to = ID(62)},
    {.from = ID(63), .after = 0.05, .to = ID(60)},
    {.from = HPSM_ANY_STATE, .on = KILL, .to = ID(64)},
    {.from = ID(64), .after = 0.1, .to = ID(60)},
};

static const hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};

void print_enemy_sizes(void) {
    print_machine_sizes("enemies", desc);
}

static void enemies_start(void) {
    static hpsm_observer observers[ENEMIES];
    pool = hpsm_pool_create(compile(&desc), ENEMIES, NULL, 0);
    for (uint32_t i = 0; i < ENEMIES; i++) {
        hpsm_machine *enemy = hpsm_pool_machine(pool, i);
        hpsm_id first = ID(60 + (hpsm_id)(roll(i) % 4));
        require(hpsm_machine_start(enemy, NULL) == HPSM_OK, "an enemy did not start");
        require(hpsm_machine_change(enemy, first, NULL) == HPSM_OK, "an enemy did not change");
        subscribe(enemy, &observers[i]);
    }
}

static void visit_enemy(uint32_t i) {
    hpsm_machine *enemy = hpsm_pool_machine(pool, i % ENEMIES);
    player_is_near = is_near(i);
    if (is_killed(i))
        hpsm_machine_send(enemy, KILL, NULL);
    hpsm_machine_update(enemy, TICK);
}

static void run_enemies(size_t n) {
    repeat_numbered(n, visit_enemy);
}

const struct workload hpsm_enemy_workloads[] = {
    {"enemies", enemies_start, run_enemies},
    {NULL, NULL, NULL},
};
