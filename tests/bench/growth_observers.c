/* Many observers of one machine. */
#include "growth.h"

enum { ONLY = 1 };

static hpsm_observer *observers;
static size_t heard;

static void count_heard(const hpsm_move *move, void *user) {
    (void)move;
    (void)user;
    heard++;
}

static void start_unobserved(size_t size) {
    static const hpsm_state_desc states[] = {{.id = ONLY}};
    start_single(&(hpsm_chart_desc){HPSM_STATES(states)});
    observers = allocate(size, sizeof *observers);
    for (size_t i = 0; i < size; i++)
        observers[i].on_state_changed = count_heard;
}

static void subscribe_all(size_t size) {
    for (size_t i = 0; i < size; i++)
        require(hpsm_machine_subscribe(single, &observers[i]) == HPSM_OK,
                "an observer was refused");
}

static void start_observed(size_t size) {
    start_unobserved(size);
    subscribe_all(size);
}

static void unsubscribe_all(size_t size) {
    for (size_t i = 0; i < size; i++)
        require(hpsm_machine_unsubscribe(single, &observers[shuffled(i, size)]) == HPSM_OK,
                "an observer was not on the list");
}

static void destroy(size_t size) {
    (void)size;
    hpsm_machine_destroy(single);
}

static void move_once(void) {
    require(hpsm_machine_change(single, ONLY, NULL) == HPSM_OK, "the change was refused");
}

static void check_subscribed(size_t size) {
    move_once();
    require(heard == size, "not every observer heard the move");
}

static void check_released(size_t size) {
    for (size_t i = 0; i < size; i++)
        require(!hpsm_observer_machine(&observers[i]), "an observer still has its machine");
}

static void check_unsubscribed(size_t size) {
    move_once();
    require(heard == 0, "an observer heard a move after it had left");
    check_released(size);
}

static void check_destroyed(size_t size) {
    require(heard == size, "not every observer heard the machine stop");
    check_released(size);
}

const struct growth observer_growths[] = {
    {"subscribe", start_unobserved, subscribe_all, check_subscribed},
    {"unsubscribe", start_observed, unsubscribe_all, check_unsubscribed},
    {"destroy-observed", start_observed, destroy, check_destroyed},
    {NULL, NULL, NULL, NULL},
};
