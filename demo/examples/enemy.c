/* An enemy that idles, patrols, chases and attacks along a line. Its weapon is a region of its own,
 * so the cooldown runs on whatever its mind does. */
#include <hpsm/hpsm.h>
#include <stdio.h>

enum { ALIVE = 1, MIND, CALM, IDLE, PATROL, CHASE, ATTACK, WEAPON, READY, COOLING, DEAD };
enum { KILLED = 1 };

#define SPEED 3.0
#define ARRIVED 0.5
#define CHASE_RANGE 10.0
#define GIVE_UP_RANGE 12.0 /* The gap keeps a target on the edge from causing flicker. */
#define ATTACK_RANGE 2.0

typedef struct enemy {
    double x, target_x, points[2];
    int point;
    double now;
} enemy;

static double distance(const hpsm_call *call, double x) {
    const enemy *self = hpsm_owner(call);
    return x > self->x ? x - self->x : self->x - x;
}

static double range(const hpsm_call *call) {
    return distance(call, ((const enemy *)hpsm_owner(call))->target_x);
}

static bool sees_target(const hpsm_call *call) {
    return range(call) <= CHASE_RANGE;
}
static bool lost_target(const hpsm_call *call) {
    return range(call) > GIVE_UP_RANGE;
}
static bool in_reach(const hpsm_call *call) {
    return range(call) <= ATTACK_RANGE;
}
static bool out_of_reach(const hpsm_call *call) {
    return !in_reach(call);
}

static bool can_strike(const hpsm_call *call) {
    return hpsm_machine_is_in(hpsm_machine_of(call), ATTACK) && in_reach(call);
}

static bool arrived(const hpsm_call *call) {
    const enemy *self = hpsm_owner(call);
    return distance(call, self->points[self->point]) <= ARRIVED;
}

static void walk_to(hpsm_call *call, double x) {
    enemy *self = hpsm_owner(call);
    double step = SPEED * hpsm_dt(call);
    if (step >= distance(call, x))
        self->x = x;
    else
        self->x += x > self->x ? step : -step;
}

static void patrol(hpsm_call *call) {
    const enemy *self = hpsm_owner(call);
    walk_to(call, self->points[self->point]);
}

static void chase(hpsm_call *call) {
    walk_to(call, ((const enemy *)hpsm_owner(call))->target_x);
}

static void turn_round(hpsm_call *call) {
    enemy *self = hpsm_owner(call);
    self->point = 1 - self->point;
}

static void strike(hpsm_call *call) {
    printf("%6.3f strikes\n", ((const enemy *)hpsm_owner(call))->now);
}

static const hpsm_state_desc states[] = {
    {.id = ALIVE, .name = "alive", .kind = HPSM_PARALLEL},
    {.id = MIND, .name = "mind", .parent = ALIVE},
    {.id = CALM, .name = "calm", .parent = MIND},
    {.id = IDLE, .name = "idle", .parent = CALM},
    {.id = PATROL, .name = "patrol", .parent = CALM, .on_update = patrol},
    {.id = CHASE, .name = "chase", .parent = MIND, .on_update = chase},
    {.id = ATTACK, .name = "attack", .parent = MIND},
    {.id = WEAPON, .name = "weapon", .parent = ALIVE},
    {.id = READY, .name = "ready", .parent = WEAPON},
    {.id = COOLING, .name = "cooling", .parent = WEAPON},
    {.id = DEAD, .name = "dead"},
};

static const hpsm_transition_desc transitions[] = {
    {.from = IDLE, .after = 2, .to = PATROL},
    {.from = PATROL, .polled = true, .guard = arrived, .to = IDLE, .action = turn_round},
    {.from = CALM, .polled = true, .guard = sees_target, .to = CHASE},
    {.from = CHASE, .polled = true, .guard = lost_target, .to = IDLE},
    {.from = CHASE, .polled = true, .guard = in_reach, .to = ATTACK},
    {.from = ATTACK, .polled = true, .guard = out_of_reach, .to = CHASE},
    {.from = READY, .polled = true, .guard = can_strike, .to = COOLING, .action = strike},
    {.from = COOLING, .after = 1, .to = READY},
    {.from = HPSM_ANY_STATE, .on = KILLED, .to = DEAD},
};

/* A game would choose the enemy's animation here, which keeps drawing out of the rules. */
static void print_move(const hpsm_move *move, void *user) {
    const enemy *self = user;
    if (move->scope != WEAPON && move->to)
        printf("%6.3f %s at %.3f\n", self->now,
               hpsm_state_name(hpsm_machine_chart(move->machine), move->to), self->x);
}

/* Runs frames of 1/8 s, with the target held at a distance. */
static void run(hpsm_machine *machine, int frames, double away) {
    enemy *self = hpsm_machine_owner(machine);
    while (frames-- > 0) {
        self->target_x = self->x + away;
        self->now += 0.125;
        hpsm_machine_update(machine, 0.125);
    }
}

static void play(hpsm_machine *machine) {
    puts("# nobody is near");
    run(machine, 52, 50);
    puts("# the target hovers at the edge of the chase range");
    for (int i = 0; i < 8; i++)
        run(machine, 1, i % 2 ? 10.25 : 9.75);
    run(machine, 2, 12);
    puts("# it steps out of reach and straight back");
    run(machine, 3, 2);
    run(machine, 1, 2.25);
    run(machine, 8, 2);
    puts("# it escapes, then shoots");
    run(machine, 2, 12.25);
    hpsm_machine_send(machine, KILLED, NULL);
}

int main(void) {
    hpsm_error error;
    hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    if (!chart) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    enemy guard = {.points = {4, 0}};
    hpsm_observer looks = {.on_state_changed = print_move, .user = &guard};
    hpsm_machine *machine = hpsm_machine_create(chart, &guard);
    hpsm_machine_subscribe(machine, &looks);
    hpsm_machine_start(machine, NULL);
    play(machine);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return 0;
}
