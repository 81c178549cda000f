/* The enemies as a hand-written switch. Time is counted in updates, of 0.01 s each. */
#include "bench.h"

struct enemy {
    uint32_t state;
    uint32_t ticks; /* Since the state was entered. */
};

static struct enemy *enemies;

static void enemies_start(void) {
    enemies = allocate(ENEMIES, sizeof *enemies);
    for (uint32_t i = 0; i < ENEMIES; i++)
        enemies[i].state = 60 + roll(i) % 4;
}

static void change(struct enemy *enemy, uint32_t to) {
    uint32_t from = enemy->state;
    work(from, EXIT);
    enemy->state = to;
    enemy->ticks = 0;
    work(to, ENTER);
    if (peer_observer)
        peer_observer(from, to);
}

static void pass_time(struct enemy *enemy) {
    enemy->ticks++;
    switch (enemy->state) {
    case 60:
        if (enemy->ticks >= 10)
            change(enemy, 61);
        break;
    case 63:
        if (enemy->ticks >= 5)
            change(enemy, 60);
        break;
    case 64:
        if (enemy->ticks >= 10)
            change(enemy, 60);
        break;
    }
}

static void update(struct enemy *enemy, bool player_is_near) {
    pass_time(enemy);
    if (enemy->state == 61 && player_is_near)
        change(enemy, 62);
    switch (enemy->state) {
    case 60:
        work(60, UPDATE);
        break;
    case 61:
        work(61, UPDATE);
        break;
    case 62:
        work(62, UPDATE);
        if (player_is_near)
            change(enemy, 63);
        break;
    case 63:
        work(63, UPDATE);
        break;
    }
}

static void visit_enemy(uint32_t i) {
    struct enemy *enemy = &enemies[i % ENEMIES];
    if (is_killed(i) && enemy->state != 64)
        change(enemy, 64);
    update(enemy, is_near(i));
}

static void run_enemies(size_t n) {
    repeat_numbered(n, visit_enemy);
}

const struct workload switch_enemy_workloads[] = {
    {"enemies", enemies_start, run_enemies},
    {NULL, NULL, NULL},
};
