#ifndef HPSM_WINDOW_INTERNAL_H
#define HPSM_WINDOW_INTERNAL_H

#include <hpsm/window.h>

#include "../../base/assertion.h"
#include "../../base/atomic.h"
#include "../kit.h"

#define WINDOWS_NAME "window manager"

enum {
    WINDOW_ON_OPEN = 1,
    WINDOW_ON_CLOSE, /* Takes no time. */
    WINDOW_ON_SHOW,
    WINDOW_ON_HIDE,
    WINDOW_ON_RETRY,
    WINDOW_ON_LOADED,
    WINDOW_ON_FAILED,
    WINDOW_ON_REOPEN,      /* What opens a window that `reopens`. */
    WINDOW_ON_BEGIN_CLOSE, /* What closes a window that has a `close_time`. */
    WINDOW_ON_PRELOAD,
    WINDOW_ON_EVICT,
    WINDOW_ON_PARENT_SHOWS,
    WINDOW_ON_PARENT_HIDES,
    WINDOW_ON_PARENT_GONE,
    WINDOW_ON_BEGIN_HIDE /* What hides a window that has a `close_time`. */
};

enum {
    WINDOW_ERROR_BYTES = 256,
    WINDOW_WAITING_ASKERS = 8,
    WINDOW_POPUP_DEPTH = 16 /* Each level is a nested call, so this bounds the C stack. */
};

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
    hpsm__atomic word, era; /* All that threads share: see load.c. */
    union {
        void *content;                /* Once it has finished. */
        char why[WINDOW_ERROR_BYTES]; /* Once it has failed. */
    };
    void (*release)(void *content, void *user);
    void *user;
} window_load;

/* Who is owed the result of an opening. */
typedef struct window_asker {
    hpsm_window_result_fn *on_result; /* NULL for nobody. */
    void *user;
    uint32_t turn; /* Which of the window's requests to open was this one's. */
} window_asker;

/* An event cannot carry an asker beside the caller's payload, so askers wait here. The machine
 * takes or drops requests in the order sent, and counting them pairs each with its asker. */
typedef struct window_askers {
    window_asker current;
    window_asker waiting[WINDOW_WAITING_ASKERS];
    uint32_t count;
    uint32_t sent, served; /* Requests to open. */
} window_askers;

typedef struct window_slot window_slot;

/* A window's place among parents and popups. */
typedef struct window_family {
    window_slot *parent;
    window_slot *first, *last;   /* Its popups, in the order in which they last went on top. */
    window_slot *before, *after; /* Its neighbours in its parent's list. */
    window_slot *next_to_follow; /* Kept here, as callbacks change the list while it is walked. */
    bool hidden_by_caller;       /* So it does not come back with its parent. */
} window_family;

/* A manager's place for one window. */
struct window_slot {
    hpsm_window handle;
    hpsm_machine *machine; /* NULL while the slot is free. */
    hpsm_id state;         /* The atomic state entered last, so never a parent, even mid-step. */
    uint32_t calls;        /* Calls to the window that have not returned. */
    bool removed;          /* The slot is freed when those have. */
    bool spent;            /* It is transient, and has been told to close. */
    bool consulting;       /* Its `may_close` is running. */
    bool loaded;           /* It holds content, which may be NULL. */
    bool timed_out;
    bool fresh;  /* Its timer began in this update, whose dt was over by then. */
    bool marked; /* hpsm_windows_close_all() has yet to reach it. */

    bool visible; /* It is in the manager's order, between `below` and `above`. */
    bool blocked;
    bool told_focused, told_blocked; /* What its `on_focus` heard last. */
    bool listed;                     /* It is among the manager's `untold`. */
    window_slot *below, *above;
    double openness;

    hpsm_window_desc desc; /* With its name and layer filled in. */
    window_family family;
    window_askers askers;
    window_load *load;
    double waited; /* How much of its `timeout` that load had used when the window began to go. */
    void *content;
    char error[WINDOW_ERROR_BYTES];
    hpsm_payload payload;
    _Alignas(hpsm__max_align) unsigned char payload_room[HPSM_MAX_WINDOW_PAYLOAD];
};

/* What a window was closed with, kept while it is closing. */
typedef struct window_result {
    hpsm_payload payload;
    _Alignas(hpsm__max_align) unsigned char room[HPSM_MAX_WINDOW_PAYLOAD];
} window_result;

/* A chart, with room for one of its machines for each slot. */
typedef struct window_machines {
    hpsm_chart *chart;
    unsigned char *memory;
} window_machines;

struct hpsm_windows {
    hpsm_windows_desc desc; /* With its defaults filled in. */
    window_slot *slots;
    window_machines plain;
    window_machines full;     /* Zero until a window needs it, as is `results`. */
    window_result *results;   /* One for each slot. */
    hpsm_observer *observers; /* One for each slot, if there is an `on_state_changed`. */
    window_load *loads;
    window_slot *bottom, *top; /* The order of the visible windows. */
    size_t visible;
    size_t modals;       /* The modal ones among them, so that a search knows when to stop. */
    window_slot **index; /* The lowest `indexed` of them, by place. */
    size_t indexed;
    window_slot *blocker;  /* The top window that blocks, or NULL. */
    window_slot *claimant; /* The top window that wants the focus. It has it unless blocked. */
    window_slot **untold;  /* Windows that may have news for their `on_focus`. */
    size_t untold_count;
    uint64_t added;
    uint32_t first_free_slot, first_free_load; /* None before these is free. */
    uint32_t cancelled_loads;
    uint32_t calls; /* Calls that may run callbacks, and have not returned. */
    bool dying;
};

static inline uint32_t hpsm__window_index(const window_slot *slot) {
    return (uint32_t)(slot - slot->handle.manager->slots);
}

static inline bool hpsm__window_is_going(hpsm_id state) {
    return state == HPSM_WINDOW_HIDING || state == HPSM_WINDOW_CLOSING;
}

/* For a window with content, the states between a `show` and its `hide`. */
static inline bool hpsm__window_shows_content(hpsm_id state) {
    return state == HPSM_WINDOW_OPENING || state == HPSM_WINDOW_SHOWN ||
           hpsm__window_is_going(state);
}

static inline bool hpsm__window_is_open(hpsm_id state) {
    return hpsm__window_shows_content(state) || state == HPSM_WINDOW_HIDDEN ||
           state == HPSM_WINDOW_LOADING || state == HPSM_WINDOW_FAILED;
}

static inline bool hpsm__window_stays_open(hpsm_id state) {
    return hpsm__window_is_open(state) && state != HPSM_WINDOW_CLOSING;
}

static inline bool hpsm__window_stays_in_view(const window_slot *slot) {
    return slot->visible && !hpsm__window_is_going(slot->state);
}

static inline bool hpsm__window_blocks(const window_slot *slot) {
    return slot->desc.modal && hpsm__window_stays_in_view(slot) &&
           slot->state != HPSM_WINDOW_FAILED;
}

static inline bool hpsm__focus_is_on(const window_slot *slot) {
    return slot == slot->handle.manager->claimant && !slot->blocked;
}

/* A kept payload as callbacks get it. */
static inline const hpsm_payload *hpsm__window_payload(const hpsm_payload *kept) {
    return kept->value ? kept : NULL;
}

/* chart.c and full_chart.c */
#define WINDOW_FROM(state) .from = HPSM_WINDOW_##state
#define WINDOW_TO(state) .to = HPSM_WINDOW_##state
#define WINDOW_AFTER(function, name) .after_fn = (function), .after_name = (name)
#define WINDOW_IF_NOT_REMOVED .guard = hpsm__window_not_removed, .guard_name = "not_removed"
hpsm_guard hpsm__window_not_removed;
hpsm_duration hpsm__window_timeout;
hpsm_chart *hpsm__window_chart(const hpsm_windows_desc *desc, bool full, hpsm_error *error);
/* Puts the full chart's transitions in place of the plain chart's. */
void hpsm__window_describe_full(hpsm_chart_desc *chart);

/* memory.c */
hpsm_windows *hpsm__windows_allocate(const hpsm_windows_desc *desc, hpsm_error *error);
/* Makes sure that the manager has the chart that such a window needs. */
bool hpsm__windows_make_room(hpsm_windows *manager, const hpsm_window_desc *desc,
                             hpsm_error *error);
hpsm_machine *hpsm__window_place_machine(window_slot *slot);
void hpsm__windows_release(hpsm_windows *manager);

/* hooks.c: what the charts' states and transitions do. */
hpsm_hook hpsm__window_enter_closed, hpsm__window_enter_loading, hpsm__window_enter_idle,
    hpsm__window_enter_showing, hpsm__window_enter_hiding, hpsm__window_enter_closing;
hpsm_hook hpsm__window_exit_open, hpsm__window_exit_loading, hpsm__window_exit_failed,
    hpsm__window_exit_showing, hpsm__window_exit_going, hpsm__window_exit_content;
hpsm_hook hpsm__window_on_open, hpsm__window_on_open_in_place, hpsm__window_on_preload,
    hpsm__window_on_show, hpsm__window_on_show_in_place, hpsm__window_on_hide,
    hpsm__window_on_hide_in_place, hpsm__window_on_retry, hpsm__window_on_timeout;

/* slot.c */

/* NULL for a stale handle. */
window_slot *hpsm__window_find(hpsm_window window);
/* Whatever runs a window's machine or its `may_close` goes between these two, which keep the slot
 * from being freed meanwhile. The second passes the result on. */
void hpsm__window_begin_call(window_slot *slot);
hpsm_result hpsm__window_end_call(window_slot *slot, hpsm_result result);
/* A call that sends one event. #HPSM_E_STALE for no slot. */
hpsm_result hpsm__window_send(window_slot *slot, hpsm_id event, const hpsm_payload *payload);

/* window.c */

/* Closes it in its own time, without asking. */
hpsm_result hpsm__window_close(window_slot *slot, const hpsm_payload *result);
bool hpsm__window_has_payload(const window_slot *slot, const hpsm_payload *payload);
/* Whether the content that it has can serve an opening with this payload. */
bool hpsm__window_content_fits(const window_slot *slot, const hpsm_payload *payload);

/* askers.c */

/* Sends a request to open, on behalf of an asker. */
hpsm_result hpsm__askers_send(window_slot *slot, const hpsm_payload *payload, window_asker asker);
/* The machine has taken the next request: its asker replaces the current one. */
void hpsm__askers_take_next(window_slot *slot);
/* The machine has dropped the next request. */
void hpsm__askers_skip_next(window_slot *slot);
void hpsm__askers_answer(window_slot *slot, const hpsm_payload *result);
/* With the machine at rest, answers those whose requests were dropped. */
void hpsm__askers_dismiss(window_slot *slot);

/* popup.c */
void hpsm__popup_link(window_slot *popup, window_slot *parent);
void hpsm__popup_unlink(window_slot *popup);
/* Moves it to the end of its parent's list, if it has a parent. */
void hpsm__popup_make_last(window_slot *popup);
bool hpsm__popups_any_visible(const window_slot *parent);
bool hpsm__popup_descends_from(const window_slot *popup, const window_slot *ancestor);
/* Whether it has no parent, or one that stays in view. */
bool hpsm__popup_may_appear(const window_slot *popup);
/* Hides or closes a popup that its parent has left behind. */
void hpsm__popup_catch_up(window_slot *popup);
/* These are for the parent's hooks. The first two catch up, or come back with it. */
void hpsm__popups_leave(window_slot *parent);
void hpsm__popups_return(window_slot *parent);
void hpsm__popups_close_at_once(window_slot *parent);

/* order.c */
void hpsm__window_put_on_top(window_slot *slot);
void hpsm__window_take_off(window_slot *slot);

/* focus.c */

/* Works out the focus and what is blocked. The window has just joined the order, has changed its
 * state there, or is no longer visible and is about to leave it. */
void hpsm__focus_update(window_slot *slot);
/* Runs its `on_focus`, if there is news. */
void hpsm__focus_tell(window_slot *slot);
/* Ends a call that added one to `calls`. The outermost tells the windows what it changed. */
void hpsm__windows_end_call(hpsm_windows *manager);

/* load.c, all on the manager's thread. */

/* Gives the slot a load, and calls its `load`. It gets NULL if the manager has no room. */
void hpsm__load_begin(window_slot *slot);
window_load_phase hpsm__load_phase(window_load *load);
double hpsm__load_fraction(window_load *load);
/* The event that tells a window how its load has ended, or 0 if it has not. NULL has failed. */
hpsm_id hpsm__load_outcome(window_load *load);
/* Frees a load that has ended, and whose outcome the window has taken over. */
void hpsm__load_retire(hpsm_windows *manager, window_load *load);
/* The window stops waiting. What the load brings is released, now or by a later sweep. */
void hpsm__load_cancel(hpsm_windows *manager, window_load *load);
void hpsm__load_sweep(hpsm_windows *manager);

#endif
