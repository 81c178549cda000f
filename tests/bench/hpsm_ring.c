/* A ring of eight states on hpsm, with one feature at a time. */
#include "hpsm_driver.h"

enum { RING = 8 };

/* Hooks that add a number, which is 0, from hpsm_owner(), hpsm_user() or hpsm_data(). */
#define REACHING_HOOKS(place, state)                                                               \
    static void enter_with_##place##_##state(hpsm_call *call) {                                    \
        work((state) + *(uint32_t *)hpsm_##place(call), ENTER);                                    \
    }                                                                                              \
    static void exit_with_##place##_##state(hpsm_call *call) {                                     \
        work((state) + *(uint32_t *)hpsm_##place(call), EXIT);                                     \
    }

#define RING_HOOKS(state)                                                                          \
    HOOKS(state)                                                                                   \
    HOOK(update, state, UPDATE)                                                                    \
    static void enter_with_point_##state(hpsm_call *call) {                                        \
        const struct point *point = HPSM_GET(struct point, call);                                  \
        work((state) + point->x + point->y, ENTER);                                                \
    }                                                                                              \
    REACHING_HOOKS(owner, state)                                                                   \
    REACHING_HOOKS(user, state)                                                                    \
    REACHING_HOOKS(data, state)                                                                    \
    static void update_and_ask_##state(hpsm_call *call) {                                          \
        work(state, UPDATE);                                                                       \
        hpsm_change(call, ID(((state) + 1) % RING), NULL);                                         \
    }

#define EACH_STATE(hook)                                                                           \
    { hook##_0, hook##_1, hook##_2, hook##_3, hook##_4, hook##_5, hook##_6, hook##_7 }

/* clang-format off */
RING_HOOKS(0) RING_HOOKS(1) RING_HOOKS(2) RING_HOOKS(3)
RING_HOOKS(4) RING_HOOKS(5) RING_HOOKS(6) RING_HOOKS(7)

static hpsm_state_desc states[RING] = {
    {STATE(0)}, {STATE(1)}, {STATE(2)}, {STATE(3)}, {STATE(4)}, {STATE(5)}, {STATE(6)}, {STATE(7)},
};
/* clang-format on */
static hpsm_transition_desc transitions[2 * RING];
static hpsm_chart_desc desc = {HPSM_STATES(states), .transitions = transitions};

/* Gives every state this transition, to the state that is `distance` on. */
static void link_states(int distance, hpsm_transition_desc transition) {
    for (int i = 0; i < RING; i++) {
        transition.from = ID(i);
        transition.to = ID((i + distance) % RING);
        transitions[desc.transition_count++] = transition;
    }
}

static void observed_start(void) {
    static hpsm_observer observer;
    link_states(1, (hpsm_transition_desc){.on = NEXT});
    start_single(&desc);
    subscribe(single, &observer);
}

static void payload_start(void) {
    static hpsm_hook *const hooks[RING] = EACH_STATE(enter_with_point);
    for (int i = 0; i < RING; i++) {
        states[i].payload = (hpsm_type)HPSM_TYPE(struct point);
        states[i].on_enter = hooks[i];
    }
    link_states(1, (hpsm_transition_desc){.on = NEXT});
    struct point origin = {0, 0};
    start_single_with(&desc, HPSM_PAYLOAD(struct point, &origin));
}

static void send_point(uint32_t i) {
    struct point point = {i, 7};
    hpsm_machine_send(single, NEXT, HPSM_PAYLOAD(struct point, &point));
}

static void run_payload(size_t n) {
    repeat_numbered(n, send_point);
}

/* As a sender in another shared library would. The name is an array that can be written, so no
 * linker can merge it with the literal that the states and their hooks use. */
static void send_point_from_elsewhere(uint32_t i) {
    static char name[] = "struct point";
    struct point point = {i, 7};
    hpsm_payload payload = {{name, sizeof point, _Alignof(struct point)}, &point};
    hpsm_machine_send(single, NEXT, &payload);
}

static void run_payload_from_elsewhere(size_t n) {
    repeat_numbered(n, send_point_from_elsewhere);
}

static bool heads;

static bool is_heads(const hpsm_call *call) {
    (void)call;
    return heads;
}

static bool is_tails(const hpsm_call *call) {
    (void)call;
    return !heads;
}

static void guarded_start(void) {
    link_states(3, (hpsm_transition_desc){.on = NEXT, .guard = is_heads});
    link_states(1, (hpsm_transition_desc){.on = NEXT, .guard = is_tails});
    start_single(&desc);
}

static void toss_and_send(uint32_t i) {
    heads = roll(i) & 1;
    hpsm_machine_send(single, NEXT, NULL);
}

static void run_guarded(size_t n) {
    repeat_numbered(n, toss_and_send);
}

static void asked_start(void) {
    static hpsm_hook *const hooks[RING] = EACH_STATE(update_and_ask);
    for (int i = 0; i < RING; i++)
        states[i].on_update = hooks[i];
    start_single(&desc);
}

static void timed_start(void) {
    static hpsm_hook *const hooks[RING] = EACH_STATE(update);
    for (int i = 0; i < RING; i++)
        states[i].on_update = hooks[i];
    link_states(1, (hpsm_transition_desc){.after = 0.1});
    start_single(&desc);
}

/* The chart knows NEXT, but only in a state that the machine is not in. */
static void unhandled_start(void) {
    link_states(1, (hpsm_transition_desc){.on = SKIP});
    transitions[desc.transition_count++] =
        (hpsm_transition_desc){.from = ID(4), .on = NEXT, .to = ID(0)};
    start_single(&desc);
    require(hpsm_machine_send(single, NEXT, NULL) == HPSM_UNHANDLED, "NEXT was not unhandled");
}

static uint32_t zero;

static void start_with_hooks(hpsm_hook *const *enters, hpsm_hook *const *exits) {
    for (int i = 0; i < RING; i++) {
        states[i].on_enter = enters[i];
        states[i].on_exit = exits[i];
        states[i].user = &zero;
    }
    link_states(1, (hpsm_transition_desc){.on = NEXT});
    single = hpsm_machine_create(compile(&desc), &zero);
    require(hpsm_machine_start(single, NULL) == HPSM_OK, "the machine did not start");
}

#define START_REACHING(place)                                                                      \
    start_with_hooks((hpsm_hook *const[])EACH_STATE(enter_with_##place),                           \
                     (hpsm_hook *const[])EACH_STATE(exit_with_##place))

START(owner_start, START_REACHING(owner))
START(user_start, START_REACHING(user))

static void data_start(void) {
    for (int i = 0; i < RING; i++)
        states[i].data = (hpsm_type)HPSM_TYPE(uint32_t);
    START_REACHING(data);
}

const struct workload hpsm_ring_workloads[] = {
    {"owner", owner_start, run_next},
    {"user", user_start, run_next},
    {"data", data_start, run_next},
    {"observed", observed_start, run_next},
    {"payload", payload_start, run_payload},
    {"payload-elsewhere", payload_start, run_payload_from_elsewhere},
    {"guarded", guarded_start, run_guarded},
    {"asked", asked_start, run_update},
    {"timed", timed_start, run_update},
    {"unhandled", unhandled_start, run_next},
    {NULL, NULL, NULL},
};
