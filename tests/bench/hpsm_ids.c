/* One ring under several numberings of its states and events, which should all cost the same.
 *
 * In the "send" workloads each state takes three events, which are sent in turn. In the "ask"
 * workloads each state's `on_update` asks for the next state by its id.
 */
#include "hpsm_driver.h"

enum { RING = 8, EVENTS = 3 };

/* The ids of the states. The events have the first three of them. */
static hpsm_id ids[RING];

#define RING_HOOKS(state)                                                                          \
    HOOKS(state)                                                                                   \
    static void update_##state(hpsm_call *call) {                                                  \
        work(state, UPDATE);                                                                       \
        hpsm_change(call, ids[((state) + 1) % RING], NULL);                                        \
    }
#define MEMBER(state) STATE(state), .on_update = update_##state

/* clang-format off */
RING_HOOKS(0) RING_HOOKS(1) RING_HOOKS(2) RING_HOOKS(3)
RING_HOOKS(4) RING_HOOKS(5) RING_HOOKS(6) RING_HOOKS(7)

static hpsm_state_desc states[RING] = {
    {MEMBER(0)}, {MEMBER(1)}, {MEMBER(2)}, {MEMBER(3)},
    {MEMBER(4)}, {MEMBER(5)}, {MEMBER(6)}, {MEMBER(7)},
};
/* clang-format on */

static void start_ring(void) {
    /* These add up to an odd number, so every state gets every event. */
    static const int distances[EVENTS] = {1, 2, 4};
    hpsm_transition_desc transitions[RING * EVENTS];
    for (int i = 0; i < RING; i++) {
        states[i].id = ids[i];
        for (int event = 0; event < EVENTS; event++)
            transitions[i * EVENTS + event] = (hpsm_transition_desc){
                .from = ids[i], .on = ids[event], .to = ids[(i + distances[event]) % RING]};
    }
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)});
}

static void start_spaced(hpsm_id first, hpsm_id step) {
    for (int i = 0; i < RING; i++)
        ids[i] = first + i * step;
    start_ring();
}

/* Ids such as hashes of names would be. */
static void sparse(void) {
    static const hpsm_id hashes[RING] = {1804289383, 846930886, 2147483647, 1714636915,
                                         424238335,  719885386, 35005211,   1189641421};
    for (int i = 0; i < RING; i++)
        ids[i] = hashes[i];
    start_ring();
}

START(dense, start_spaced(1, 1))
START(by_8, start_spaced(1, 8))
START(by_64, start_spaced(64, 64))
START(by_1024, start_spaced(1024, 1024))
START(by_65536, start_spaced(65536, 65536))

static void send_in_turn(uint32_t i) {
    hpsm_machine_send(single, ids[i % EVENTS], NULL);
}

static void run_send(size_t n) {
    repeat_numbered(n, send_in_turn);
}

const struct workload hpsm_id_workloads[] = {
    {"send-dense", dense, run_send},
    {"send-by-8", by_8, run_send},
    {"send-by-64", by_64, run_send},
    {"send-by-1024", by_1024, run_send},
    {"send-by-65536", by_65536, run_send},
    {"send-sparse", sparse, run_send},
    {"ask-dense", dense, run_update},
    {"ask-by-8", by_8, run_update},
    {"ask-by-64", by_64, run_update},
    {"ask-by-1024", by_1024, run_update},
    {"ask-by-65536", by_65536, run_update},
    {"ask-sparse", sparse, run_update},
    {NULL, NULL, NULL},
};
