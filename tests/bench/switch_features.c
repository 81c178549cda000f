/* Observers, payloads, guards, timers, regions and overlays, added by hand to switches. */
#include "bench.h"

enum { RING = 8, REGIONS = 4, TIMEOUT_TICKS = 10 };

static uint32_t current;

/* A switch over the ring's states, whose case for each calls `handler(state, argument)`. */
#define RING_CASE(state, handler, argument)                                                        \
    case state:                                                                                    \
        handler(state, argument);                                                                  \
        break
#define RING_SWITCH(handler, argument)                                                             \
    switch (current) {                                                                             \
        RING_CASE(0, handler, argument);                                                           \
        RING_CASE(1, handler, argument);                                                           \
        RING_CASE(2, handler, argument);                                                           \
        RING_CASE(3, handler, argument);                                                           \
        RING_CASE(4, handler, argument);                                                           \
        RING_CASE(5, handler, argument);                                                           \
        RING_CASE(6, handler, argument);                                                           \
        RING_CASE(7, handler, argument);                                                           \
    }

static void ring_start(void) {
    current = 0;
}

static inline void move_on(uint32_t state, uint32_t distance) {
    work(state, EXIT);
    current = (state + distance) % RING;
    work((state + distance) % RING, ENTER);
}

static inline void move_and_tell(uint32_t state, uint32_t distance) {
    move_on(state, distance);
    if (peer_observer)
        peer_observer(state, current);
}

static void observed_next(void) {
    RING_SWITCH(move_and_tell, 1)
}

static void run_observed(size_t n) {
    repeat(n, observed_next);
}

static inline void move_with_point(uint32_t state, const struct point *point) {
    work(state, EXIT);
    current = (state + 1) % RING;
    work(current + point->x + point->y, ENTER);
}

static void send_point(uint32_t i) {
    struct point point = {i, 7};
    RING_SWITCH(move_with_point, &point)
}

static void run_payload(size_t n) {
    repeat_numbered(n, send_point);
}

static inline void move_by_toss(uint32_t state, bool heads) {
    if (heads)
        move_on(state, 3);
    else
        move_on(state, 1);
}

static void toss_and_send(uint32_t i) {
    bool heads = roll(i) & 1;
    RING_SWITCH(move_by_toss, heads)
}

static void run_guarded(size_t n) {
    repeat_numbered(n, toss_and_send);
}

static inline void update_and_move(uint32_t state, uint32_t distance) {
    work(state, UPDATE);
    move_on(state, distance);
}

static void asked_update(void) {
    RING_SWITCH(update_and_move, 1)
}

static void run_asked(size_t n) {
    repeat(n, asked_update);
}

static void timed_update(void) {
    static int ticks;
    if (++ticks == TIMEOUT_TICKS) {
        ticks = 0;
        RING_SWITCH(move_on, 1)
    }
    RING_SWITCH(work, UPDATE)
}

static void run_timed(size_t n) {
    repeat(n, timed_update);
}

static uint32_t leaves[REGIONS];

static void regions_start(void) {
    for (uint32_t i = 0; i < REGIONS; i++)
        leaves[i] = 40 + 2 * i;
}

/* As in a statechart, every region exits, from the last, before any enters. */
static void toggle_regions(void) {
    for (int i = REGIONS - 1; i >= 0; i--)
        work(leaves[i], EXIT);
    for (int i = 0; i < REGIONS; i++) {
        leaves[i] ^= 1;
        work(leaves[i], ENTER);
    }
}

static void run_regions(size_t n) {
    repeat(n, toggle_regions);
}

static uint32_t stack[8];
static int top;

static void dialog_start(void) {
    stack[0] = 30;
}

/* `value` is what the hook read from its payload. */
static inline void tell_screen(uint32_t screen, uint32_t kind, uint32_t value) {
    switch (screen) {
    case 30:
        work(30 + value, kind);
        break;
    case 31:
        work(31 + value, kind);
        break;
    case 51:
        work(51 + value, kind);
        break;
    case 52:
        work(52 + value, kind);
        break;
    }
}

static void open_or_close(uint32_t i) {
    uint32_t from = stack[top];
    if (i % 2 == 0) {
        struct point point = {i, 7};
        tell_screen(from, PAUSE, 0);
        stack[++top] = 31;
        tell_screen(stack[top], ENTER, point.x + point.y);
    } else {
        tell_screen(from, EXIT, 0);
        top--;
        tell_screen(stack[top], RESUME, i);
    }
    if (peer_observer)
        peer_observer(from, stack[top]);
}

static void run_dialog(size_t n) {
    repeat_numbered(n, open_or_close);
}

static void frame_start(void) {
    stack[0] = 51;
    stack[++top] = 52;
}

static bool is_overlay(uint32_t screen) {
    return screen == 52;
}

static void update_and_draw(void) {
    work(50, UPDATE);
    tell_screen(stack[top], UPDATE, 0);

    int lowest_seen = top;
    while (lowest_seen > 0 && is_overlay(stack[lowest_seen]))
        lowest_seen--;
    work(50, DRAW);
    for (int i = lowest_seen; i <= top; i++)
        tell_screen(stack[i], DRAW, 0);
}

static void run_frame(size_t n) {
    repeat(n, update_and_draw);
}

const struct workload switch_feature_workloads[] = {
    {"observed", ring_start, run_observed},
    {"payload", ring_start, run_payload},
    {"guarded", ring_start, run_guarded},
    {"asked", ring_start, run_asked},
    {"dialog", dialog_start, run_dialog},
    {"timed", ring_start, run_timed},
    {"regions", regions_start, run_regions},
    {"frame", frame_start, run_frame},
    {NULL, NULL, NULL},
};
