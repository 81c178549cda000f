/* What each feature adds to a move between two states. */
#include "hpsm_driver.h"

enum { REGIONS = 4 };

struct point {
    uint32_t x, y;
};

/* clang-format off */
HOOKS(0) HOOKS(1)

static hpsm_state_desc pair[] = {{STATE(0)}, {STATE(1)}};
/* clang-format on */

static void pair_start(void) {
    static const hpsm_transition_desc rows[] = {
        {.from = ID(0), .on = NEXT, .to = ID(1)},
        {.from = ID(1), .on = NEXT, .to = ID(0)},
    };
    start_single(&(hpsm_chart_desc){HPSM_STATES(pair), HPSM_TRANSITIONS(rows)});
}

static void hear(const hpsm_move *move, void *user) {
    (void)user;
    work((uint32_t)move->to, ACTION);
}

static void observer_start(void) {
    static hpsm_observer observer = {.on_state_changed = hear};
    pair_start();
    require(hpsm_machine_subscribe(single, &observer) == HPSM_OK, "the observer was refused");
}

static void enter_with_point(hpsm_call *call) {
    const struct point *point = HPSM_GET(struct point, call);
    work(point ? point->x : 0, ENTER);
}

static void payload_start(void) {
    pair[0].on_enter = pair[1].on_enter = enter_with_point;
    pair_start();
}

static void send_point(void) {
    struct point point = {3, 4};
    hpsm_machine_send(single, NEXT, HPSM_PAYLOAD(struct point, &point));
}

static void run_payload(size_t n) {
    repeat(n, send_point);
}

/* One event moves every region. */
static void regions_start(void) {
    hpsm_state_desc states[1 + 3 * REGIONS] = {{.id = 1, .kind = HPSM_PARALLEL}};
    hpsm_transition_desc rows[2 * REGIONS];
    for (int i = 0; i < REGIONS; i++) {
        hpsm_id region = 2 + 3 * i;
        states[region - 1] = (hpsm_state_desc){.id = region, .parent = 1};
        for (int side = 0; side < 2; side++) {
            hpsm_state_desc *leaf = &states[region + side];
            *leaf = pair[side];
            leaf->id = region + 1 + side;
            leaf->parent = region;
            rows[2 * i + side] =
                (hpsm_transition_desc){.from = leaf->id, .on = NEXT, .to = region + 2 - side};
        }
    }
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(rows)});
}

const struct workload hpsm_feature_workloads[] = {
    {"observer", observer_start, run_next},
    {"payload", payload_start, run_payload},
    {"regions", regions_start, run_next},
    {NULL, NULL, NULL},
};
