/* The crowd on hpsm: machine by machine, and with a pool's batch update.
 *
 * A batch reorders the updates, and with them the shared checksum. So the two "own" workloads give
 * each machine a sum of its own, and must agree.
 */
#include "hpsm_driver.h"

enum { RING = 4 };

#define MEMBER_HOOKS(state) HOOKS(state) HOOK(update, state, UPDATE)
#define MEMBER(state) STATE(state), .parent = ID(20), .on_update = update_##state

/* clang-format off */
HOOKS(20) MEMBER_HOOKS(21) MEMBER_HOOKS(22) MEMBER_HOOKS(23) MEMBER_HOOKS(24)

static hpsm_state_desc states[] = {
    {STATE(20)}, {MEMBER(21)}, {MEMBER(22)}, {MEMBER(23)}, {MEMBER(24)},
};
/* clang-format on */

static const hpsm_transition_desc transitions[] = {
    {.from = ID(21), .on = NEXT, .to = ID(22)},
    {.from = ID(22), .on = NEXT, .to = ID(23)},
    {.from = ID(23), .on = NEXT, .to = ID(24)},
    {.from = ID(24), .on = NEXT, .to = ID(21)},
};

static size_t count = CROWD, stride;
static char *array;
static hpsm_pool *pool;
static uint32_t *own_sums;

static hpsm_chart *compile_crowd(void) {
    return compile(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions),
                                      .limits.lean = true});
}

void print_crowd_sizes(void) {
    print_machine_sizes("crowd",
                        (hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
}

static void next(void *machine) {
    hpsm_machine_send(machine, NEXT, NULL);
}

static void update(void *machine) {
    hpsm_machine_update(machine, FRAME);
}

static void start_member(hpsm_machine *machine, size_t index) {
    require(hpsm_machine_start(machine, NULL) == HPSM_OK, "a machine did not start");
    for (int phase = 0; phase < crowd_phase[index % CROWD]; phase++)
        next(machine);
}

static void array_start(void) {
    const size_t align = _Alignof(max_align_t);
    hpsm_chart *chart = compile_crowd();
    stride = (hpsm_machine_size(chart) + align - 1) / align * align;
    array = allocate(count, stride);
    for (size_t i = 0; i < count; i++) {
        void *owner = own_sums ? &own_sums[i] : NULL;
        start_member(hpsm_machine_init(array + i * stride, stride, chart, owner, NULL), i);
    }
}

static void run_array(size_t n) {
    visit_crowd(n, array, count, stride, next, update);
}

static void pool_start(void) {
    pool = hpsm_pool_create(compile_crowd(), count, own_sums, own_sums ? sizeof *own_sums : 0);
    for (size_t i = 0; i < count; i++)
        start_member(hpsm_pool_machine(pool, i), i);
}

static void send_round(const bool *move, size_t round) {
    for (size_t i = 0; i < round; i++)
        if (move[i])
            next(hpsm_pool_machine(pool, i));
}

static void run_pool(size_t n) {
    const bool *move = moves;
    for (; n >= count; n -= count, move += count) {
        send_round(move, count);
        hpsm_pool_update(pool, FRAME);
    }
    send_round(move, n);
    for (size_t i = 0; i < n; i++)
        update(hpsm_pool_machine(pool, i));
}

static void million_array_start(void) {
    count = MILLION;
    array_start();
}

static void million_pool_start(void) {
    count = MILLION;
    pool_start();
}

static void own_enter(hpsm_call *call) {
    work_on(hpsm_owner(call), (uint32_t)hpsm_state(call), ENTER);
}

static void own_exit(hpsm_call *call) {
    work_on(hpsm_owner(call), (uint32_t)hpsm_state(call), EXIT);
}

static void own_update(hpsm_call *call) {
    work_on(hpsm_owner(call), (uint32_t)hpsm_state(call), UPDATE);
}

static void use_own_sums(void) {
    own_sums = allocate(count, sizeof *own_sums);
    for (size_t i = 1; i <= RING; i++) {
        states[i].on_enter = own_enter;
        states[i].on_exit = own_exit;
        states[i].on_update = own_update;
    }
}

static void fold_own_sums(void) {
    for (size_t i = 0; i < count; i++)
        work(0, own_sums[i]);
}

static void own_array_start(void) {
    use_own_sums();
    array_start();
}

static void own_pool_start(void) {
    use_own_sums();
    pool_start();
}

static void run_own_array(size_t n) {
    run_array(n);
    fold_own_sums();
}

static void run_own_pool(size_t n) {
    run_pool(n);
    fold_own_sums();
}

const struct workload hpsm_crowd_workloads[] = {
    {"crowd", array_start, run_array},
    {"crowd-batch", pool_start, run_pool},
    {"million", million_array_start, run_array},
    {"million-batch", million_pool_start, run_pool},
    {"own", own_array_start, run_own_array},
    {"own-batch", own_pool_start, run_own_pool},
    {NULL, NULL, NULL},
};
