#ifndef HPSM_WINDOW_INTERNAL_H
#define HPSM_WINDOW_INTERNAL_H

#include <hpsm/window.h>

#include "../kit.h"

#include <stdatomic.h>

enum {
    WINDOW_ON_OPEN = 1,
    WINDOW_ON_CLOSE,
    WINDOW_ON_SHOW,
    WINDOW_ON_HIDE,
    WINDOW_ON_RETRY,
    WINDOW_ON_LOADED,
    WINDOW_ON_FAILED
};

enum { WINDOW_ERROR_BYTES = 256 };

typedef enum window_load_phase {
    WINDOW_LOAD_FREE,
    WINDOW_LOAD_RUNNING,
    WINDOW_LOAD_ENDING, /* The thread that ends it is writing the outcome. */
    WINDOW_LOAD_FINISHED,
    WINDOW_LOAD_FAILED
} window_load_phase;

/* A load has room of its own for its outcome, so that ending it cannot fail for want of room, and
 * its own `release`, as it may outlast its window. */
typedef struct window_load {
    _Atomic uint32_t word; /* All that threads share: see window_load.c. */
    void *content;
    char why[WINDOW_ERROR_BYTES];
    void (*release)(void *content, void *user);
    void *user;
} window_load;

/* A manager's place for one window. */
typedef struct window_slot {
    hpsm_window handle;
    hpsm_window_desc desc;
    hpsm_machine *machine; /* NULL while the slot is free. */
    hpsm_id state;         /* The atomic state entered last, so never a parent, even mid-step. */
    uint32_t calls;        /* Calls to the machine that have not returned. */
    bool removed;          /* The slot is freed when those have. */
    bool visible;          /* It is in the manager's order. */
    bool loaded;           /* It holds content, which may be NULL. */
    bool timed_out;
    bool fresh;   /* Its load began in this update, whose dt was over by then. */
    bool closing; /* hpsm_windows_close_all() has yet to reach it. */
    window_load *load;
    void *content;
    char error[WINDOW_ERROR_BYTES];
    hpsm_payload payload;
    _Alignas(max_align_t) unsigned char payload_room[HPSM_MAX_WINDOW_PAYLOAD];
} window_slot;

struct hpsm_windows {
    hpsm_windows_desc desc; /* With its defaults filled in. */
    hpsm_chart *chart;
    window_slot *slots;
    unsigned char *machines;
    window_load *loads;
    window_slot **order; /* The visible windows, from the bottom. */
    size_t visible;
    uint64_t added;
    uint32_t calls; /* Calls that may run callbacks, and have not returned. */
    bool dying;
};

/* window_chart.c */
hpsm_chart *hpsm__window_chart(const hpsm_windows_desc *desc, hpsm_error *error);

/* window.c: every call to a window's machine goes through one of these. */
hpsm_result hpsm__window_send(window_slot *slot, hpsm_id event, const hpsm_payload *payload);
hpsm_result hpsm__window_update(window_slot *slot, double dt);

/* window_order.c */
void hpsm__window_put_on_top(window_slot *slot);
void hpsm__window_take_off(window_slot *slot);
bool hpsm__window_is_blocked(const window_slot *slot);

/* window_load.c, all on the manager's thread. */

/* Gives the slot a load, and calls its `load`. It gets NULL if the manager has no room. */
void hpsm__load_begin(window_slot *slot);
window_load_phase hpsm__load_phase(window_load *load);
double hpsm__load_fraction(window_load *load);
/* The event that tells a window how its load has ended, or 0 if it has not. NULL has failed. */
hpsm_id hpsm__load_outcome(window_load *load);
/* Frees a load that has ended, and whose outcome the window has taken over. */
void hpsm__load_retire(window_load *load);
/* The window stops waiting. What the load brings is released, now or by a later sweep. */
void hpsm__load_cancel(window_load *load);
void hpsm__load_sweep(hpsm_windows *manager);

#endif
