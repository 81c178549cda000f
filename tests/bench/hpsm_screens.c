/* A game's screens on hpsm: a dialog that opens and closes, and a frame under an overlay. */
#include "hpsm_driver.h"

#define DRAW_HOOK(state)                                                                           \
    static void draw_##state(const hpsm_call *call, void *context) {                               \
        (void)call;                                                                                \
        (void)context;                                                                             \
        work(state, DRAW);                                                                         \
    }

/* clang-format off */
HOOK(pause, 30, PAUSE) HOOK(exit, 31, EXIT)
HOOK(update, 50, UPDATE) HOOK(update, 51, UPDATE) HOOK(update, 52, UPDATE)
DRAW_HOOK(50) DRAW_HOOK(51) DRAW_HOOK(52)

static void enter_31(hpsm_call *call) {
    /* clang-format on */
    const struct point *point = HPSM_GET(struct point, call);
    work(31 + point->x + point->y, ENTER);
}

static void resume_30(hpsm_call *call) {
    work(30 + *HPSM_GET(uint32_t, call), RESUME);
}

static void dialog_start(void) {
    static const hpsm_state_desc states[] = {
        {.id = ID(30), .on_pause = pause_30, .on_resume = resume_30},
        {STATE(31), .payload = HPSM_TYPE(struct point)},
    };
    static hpsm_observer observer;
    start_single(&(hpsm_chart_desc){HPSM_STATES(states)});
    subscribe(single, &observer);
}

static void open_or_close(uint32_t i) {
    if (i % 2 == 0) {
        struct point point = {i, 7};
        hpsm_machine_push(single, ID(31), HPSM_PAYLOAD(struct point, &point));
    } else {
        uint32_t result = i;
        hpsm_machine_pop(single, HPSM_PAYLOAD(uint32_t, &result));
    }
}

static void run_dialog(size_t n) {
    repeat_numbered(n, open_or_close);
}

#define SCREEN(state) .id = ID(state), .on_update = update_##state, .on_draw = draw_##state

static void frame_start(void) {
    static const hpsm_state_desc states[] = {
        {SCREEN(50)},
        {SCREEN(51), .parent = ID(50)},
        {SCREEN(52), .parent = ID(50), .overlay = true},
    };
    start_single(&(hpsm_chart_desc){HPSM_STATES(states)});
    require(hpsm_machine_push(single, ID(52), NULL) == HPSM_OK, "the overlay was refused");
}

static void update_and_draw(void) {
    hpsm_machine_update(single, TICK);
    hpsm_machine_draw(single, NULL);
}

static void run_frame(size_t n) {
    repeat(n, update_and_draw);
}

const struct workload hpsm_screen_workloads[] = {
    {"dialog", dialog_start, run_dialog},
    {"frame", frame_start, run_frame},
    {NULL, NULL, NULL},
};
