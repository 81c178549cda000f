/* Delayed events with payloads, in a machine that has room for just that many.
 *
 * Post number i is due at tick i + 1 and carries i, so they must arrive counting up from 0.
 */
#include "growth.h"

/* Finding the next due, or a key, looks at every event that waits. The same number of rounds at
 * each size holds one round to that. */
enum { ROUNDS = 100 };

static size_t now, arrived, cancelled;

static void arrive(hpsm_call *call) {
    const struct point *point = HPSM_GET(struct point, call);
    require(point && point->x == arrived, "a post came out of turn, or with the wrong payload");
    arrived++;
}

static void count_cancelled(const hpsm_drop *drop, void *user) {
    (void)user;
    require(drop->why == HPSM_CANCELLED, drop->message);
    cancelled++;
}

static hpsm_id key_of(size_t number) {
    return (hpsm_id)number + 1;
}

static void post(size_t number) {
    struct point point = {(uint32_t)number, 7};
    hpsm_message message = {.event = NEXT,
                            .payload = HPSM_PAYLOAD(struct point, &point),
                            .delay = (double)(number + 1 - now) * TICK,
                            .key = key_of(number)};
    require(hpsm_machine_post(single, &message) == HPSM_QUEUED, "a post was refused");
}

static void tick(void) {
    hpsm_machine_update(single, TICK);
    now++;
    require(arrived == now, "a post did not arrive in its tick");
}

static void start_empty(size_t size) {
    static const hpsm_state_desc states[] = {{.id = 1}};
    static const hpsm_transition_desc transitions[] = {{.from = 1, .on = NEXT, .action = arrive}};
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions),
                                    .limits.delayed = (uint32_t)size,
                                    .limits.payload_bytes = (uint32_t)(size * sizeof(struct point)),
                                    .on_drop = count_cancelled});
}

static void fill(size_t size) {
    for (size_t i = 0; i < size; i++)
        post(shuffled(i, size));
}

static void start_full(size_t size) {
    start_empty(size);
    fill(size);
}

static void replace_as_they_come_due(size_t size) {
    for (size_t i = 0; i < ROUNDS; i++) {
        tick();
        post(size + i);
    }
}

static void cancel_and_post_again(size_t size) {
    for (size_t i = 0; i < ROUNDS; i++) {
        /* Another order than they were posted in. */
        size_t number = shuffled(shuffled(i, size), size);
        hpsm_machine_cancel(single, key_of(number));
        post(number);
    }
}

static void check_waiting(size_t size) {
    for (size_t i = 0; i < size; i++)
        tick();
}

static void check_replaced(size_t size) {
    require(arrived == ROUNDS, "a post did not come due in each round");
    check_waiting(size);
}

static void check_cancelled(size_t size) {
    require(cancelled == ROUNDS, "a post was not cancelled in each round");
    check_waiting(size);
}

const struct growth post_growths[] = {
    {"post-fill", start_empty, fill, check_waiting},
    {"post-due", start_full, replace_as_they_come_due, check_replaced},
    {"post-cancel", start_full, cancel_and_post_again, check_cancelled},
    {NULL, NULL, NULL, NULL},
};
