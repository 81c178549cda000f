/* A tall stack of one state. */
#include "growth.h"

enum { PAGE = 1 };

static size_t listed, restored;

static void count_restored(hpsm_call *call) {
    (void)call;
    restored++;
}

static void start_stack(size_t size) {
    static const hpsm_state_desc states[] = {
        {.id = PAGE, .repeats = true, .on_restore = count_restored},
    };
    start_single(&(hpsm_chart_desc){HPSM_STATES(states), .limits.repeats = (uint32_t)size});
    for (size_t i = 1; i < size; i++)
        require(hpsm_machine_push(single, PAGE, NULL) == HPSM_OK, "a push was refused");
}

static void list(size_t size) {
    (void)size;
    hpsm_activation activation;
    for (; hpsm_machine_activation(single, listed, &activation); listed++)
        require(activation.pushed == listed, "an activation was listed out of turn");
}

static void check_listed(size_t size) {
    require(listed == size, "not every activation was listed");
}

static void prepare_to_save(size_t size) {
    start_stack(size);
    make_room_for_snapshot();
}

static void check_saved(size_t size) {
    run_restore(size);
    require(restored == size, "not every activation was saved");
}

const struct growth stack_growths[] = {
    {"list-stack", start_stack, list, check_listed},
    {"save-stack", prepare_to_save, run_save, check_saved},
    {NULL, NULL, NULL, NULL},
};
