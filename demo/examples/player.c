/* A platformer's player. A held direction is polled by guards, and a press of jump is an event. */
#include <hpsm/hpsm.h>
#include <stdio.h>

enum { GROUNDED = 1, STAND, MOVE, JUMP };
enum { JUMP_PRESSED = 1 };

#define SPEED 5.0
#define JUMP_SPEED 7.0
#define GRAVITY 14.0

typedef struct player {
    double x, y, rise;
    double stick; /* From -1 to 1. */
} player;

static bool steering(const hpsm_call *call) {
    return ((const player *)hpsm_owner(call))->stick != 0;
}

static bool not_steering(const hpsm_call *call) {
    return !steering(call);
}

static bool landed(const hpsm_call *call) {
    const player *self = hpsm_owner(call);
    return self->y <= 0 && self->rise <= 0;
}

static bool landed_steering(const hpsm_call *call) {
    return landed(call) && steering(call);
}

static void steer(hpsm_call *call) {
    player *self = hpsm_owner(call);
    self->x += self->stick * SPEED * hpsm_dt(call);
}

static void take_off(hpsm_call *call) {
    ((player *)hpsm_owner(call))->rise = JUMP_SPEED;
}

static void fly(hpsm_call *call) {
    player *self = hpsm_owner(call);
    double dt = hpsm_dt(call);
    steer(call);
    self->y += (self->rise - GRAVITY * dt / 2) * dt;
    self->rise -= GRAVITY * dt;
    if (self->y < 0)
        self->y = 0;
}

static const hpsm_state_desc states[] = {
    {.id = GROUNDED, .name = "grounded"},
    {.id = STAND, .name = "stand", .parent = GROUNDED},
    {.id = MOVE, .name = "move", .parent = GROUNDED, .on_update = steer},
    {.id = JUMP, .name = "jump", .on_enter = take_off, .on_update = fly},
};

static const hpsm_transition_desc transitions[] = {
    {.from = STAND, .polled = true, .guard = steering, .to = MOVE},
    {.from = MOVE, .polled = true, .guard = not_steering, .to = STAND},
    {.from = GROUNDED, .on = JUMP_PRESSED, .to = JUMP},
    {.from = JUMP, .polled = true, .guard = landed_steering, .to = MOVE},
    {.from = JUMP, .polled = true, .guard = landed, .to = STAND},
};

/* Holds the stick for half a second, after a press of jump if there is one. */
static void play(hpsm_machine *machine, const char *what, double stick, bool jump) {
    player *self = hpsm_machine_owner(machine);
    self->stick = stick;
    if (jump)
        hpsm_machine_send(machine, JUMP_PRESSED, NULL);
    for (int frame = 0; frame < 32; frame++)
        hpsm_machine_update(machine, 1.0 / 64);
    const char *state = hpsm_state_name(hpsm_machine_chart(machine), hpsm_machine_state(machine));
    printf("%-20s %-5s x %5.2f y %4.2f\n", what, state, self->x, self->y);
}

int main(void) {
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(
        &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)}, &error);
    if (!chart) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    player hero = {0};
    hpsm_machine *machine = hpsm_machine_create(chart, &hero);
    hpsm_machine_start(machine, NULL);

    play(machine, "right", 1, false);
    play(machine, "right and jump", 1, true);
    play(machine, "left and jump again", -1, true);
    play(machine, "left", -1, false);
    play(machine, "let go", 0, false);

    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return 0;
}
