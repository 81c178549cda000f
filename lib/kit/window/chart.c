/* The states and events of both charts, and the transitions of the plain one, which serves each
 * window that needs nothing of full_chart.c. Programs observe the plain chart, and draw and trace
 * it into buffers of a fixed size. So it must not change: anything new goes in the full chart. */
#include "internal.h"

#include <math.h>

bool hpsm__window_not_removed(const hpsm_call *call) {
    const window_slot *slot = hpsm_owner(call);
    return !slot->removed && !slot->handle.manager->dying;
}

double hpsm__window_timeout(const hpsm_call *call) {
    const window_slot *slot = hpsm_owner(call);
    if (slot->desc.timeout == 0)
        return (double)INFINITY;
    return slot->waited < slot->desc.timeout ? slot->desc.timeout - slot->waited : 0;
}

static bool window_is_visible(const hpsm_call *call) {
    const window_slot *slot = hpsm_owner(call);
    return slot->visible;
}

static void window_enter_shown(hpsm_call *call) {
    hpsm__window_on_show(call);
    hpsm__window_enter_showing(call);
}

static const hpsm_id window_deferred_while_closing[] = {WINDOW_ON_EVICT, 0};

enum { WINDOW_PLAIN_STATES = 7, WINDOW_PLAIN_EVENTS = 7 };

/* The plain chart has the first WINDOW_PLAIN_STATES of these. */
static const hpsm_state_desc window_states[] = {
    {.id = HPSM_WINDOW_CLOSED, .name = "closed", .on_enter = hpsm__window_enter_closed},
    {.id = HPSM_WINDOW_OPEN,
     .name = "open",
     .on_enter = hpsm__window_on_open,
     .on_exit = hpsm__window_exit_open},
    {.id = HPSM_WINDOW_LOADING,
     .name = "loading",
     .parent = HPSM_WINDOW_OPEN,
     .on_enter = hpsm__window_enter_loading,
     .on_exit = hpsm__window_exit_loading},
    {.id = HPSM_WINDOW_FAILED,
     .name = "failed",
     .parent = HPSM_WINDOW_OPEN,
     .on_enter = hpsm__window_enter_idle,
     .on_exit = hpsm__window_exit_failed},
    {.id = HPSM_WINDOW_READY,
     .name = "ready",
     .parent = HPSM_WINDOW_OPEN,
     .on_exit = hpsm__window_exit_content},
    {.id = HPSM_WINDOW_SHOWN,
     .name = "shown",
     .parent = HPSM_WINDOW_READY,
     .on_enter = window_enter_shown,
     .on_exit = hpsm__window_exit_showing},
    {.id = HPSM_WINDOW_HIDDEN,
     .name = "hidden",
     .parent = HPSM_WINDOW_READY,
     .on_enter = hpsm__window_enter_idle},

    {.id = HPSM_WINDOW_OPENING,
     .name = "opening",
     .parent = HPSM_WINDOW_READY,
     .on_enter = hpsm__window_enter_showing,
     .on_exit = hpsm__window_exit_showing},
    {.id = HPSM_WINDOW_HIDING,
     .name = "hiding",
     .parent = HPSM_WINDOW_OPEN,
     .on_enter = hpsm__window_enter_hiding,
     .on_exit = hpsm__window_exit_going},
    {.id = HPSM_WINDOW_CLOSING,
     .name = "closing",
     .parent = HPSM_WINDOW_OPEN,
     .defer = window_deferred_while_closing,
     .on_enter = hpsm__window_enter_closing,
     .on_exit = hpsm__window_exit_going},
    {.id = HPSM_WINDOW_PRELOADING,
     .name = "preloading",
     .on_enter = hpsm__window_enter_loading,
     .on_exit = hpsm__window_exit_loading},
    {.id = HPSM_WINDOW_KEPT,
     .name = "kept",
     .on_enter = hpsm__window_enter_closed,
     .on_exit = hpsm__window_exit_content},
};

static const hpsm_transition_desc window_plain_transitions[] = {
    {WINDOW_FROM(CLOSED), .on = WINDOW_ON_OPEN, WINDOW_IF_NOT_REMOVED, WINDOW_TO(LOADING)},

    {WINDOW_FROM(LOADING), .on = WINDOW_ON_LOADED, .guard = window_is_visible,
     .guard_name = "visible", WINDOW_TO(SHOWN)},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_LOADED, WINDOW_TO(HIDDEN)},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_FAILED, WINDOW_TO(FAILED)},
    {WINDOW_FROM(LOADING), WINDOW_AFTER(hpsm__window_timeout, "timeout"), WINDOW_TO(FAILED),
     .action = hpsm__window_on_timeout},
    {WINDOW_FROM(FAILED), .on = WINDOW_ON_RETRY, WINDOW_IF_NOT_REMOVED, WINDOW_TO(LOADING),
     .action = hpsm__window_on_retry},

    {WINDOW_FROM(SHOWN), .on = WINDOW_ON_HIDE, WINDOW_TO(HIDDEN)},
    {WINDOW_FROM(HIDDEN), .on = WINDOW_ON_SHOW, WINDOW_TO(SHOWN)},

    {WINDOW_FROM(OPEN), .on = WINDOW_ON_SHOW, .action = hpsm__window_on_show_in_place},
    {WINDOW_FROM(OPEN), .on = WINDOW_ON_HIDE, .action = hpsm__window_on_hide_in_place},
    {WINDOW_FROM(OPEN), .on = WINDOW_ON_CLOSE, WINDOW_TO(CLOSED)},
};

/* The plain chart has the first WINDOW_PLAIN_EVENTS of these. */
static const hpsm_event_desc window_events[] = {
    {.id = WINDOW_ON_OPEN, .name = "open"},
    {.id = WINDOW_ON_CLOSE, .name = "close"},
    {.id = WINDOW_ON_SHOW, .name = "show"},
    {.id = WINDOW_ON_HIDE, .name = "hide"},
    {.id = WINDOW_ON_RETRY, .name = "retry"},
    {.id = WINDOW_ON_LOADED, .name = "loaded"},
    {.id = WINDOW_ON_FAILED, .name = "load_failed"},

    {.id = WINDOW_ON_REOPEN, .name = "reopen", .family = WINDOW_ON_OPEN},
    {.id = WINDOW_ON_BEGIN_CLOSE, .name = "begin_close"},
    {.id = WINDOW_ON_PRELOAD, .name = "preload"},
    {.id = WINDOW_ON_EVICT, .name = "evict"},
    {.id = WINDOW_ON_PARENT_SHOWS, .name = "parent_shows", .family = WINDOW_ON_SHOW},
    {.id = WINDOW_ON_PARENT_HIDES, .name = "parent_hides", .family = WINDOW_ON_BEGIN_HIDE},
    {.id = WINDOW_ON_PARENT_GONE, .name = "parent_gone"},
    {.id = WINDOW_ON_BEGIN_HIDE, .name = "begin_hide", .family = WINDOW_ON_HIDE},
};

static void window_pass_drop_on(const hpsm_drop *drop, void *user) {
    window_slot *slot = hpsm_machine_owner(drop->machine);
    const hpsm_windows_desc *desc = &slot->handle.manager->desc;
    if (drop->event == WINDOW_ON_OPEN || drop->event == WINDOW_ON_REOPEN)
        hpsm__askers_skip_next(slot);
    if (drop->payload && desc->on_drop)
        desc->on_drop(drop, user);
}

static const char *window_name_machine(const void *owner) {
    const window_slot *slot = owner;
    return slot ? slot->desc.name : NULL;
}

hpsm_chart *hpsm__window_chart(const hpsm_windows_desc *desc, bool full, hpsm_error *error) {
    hpsm_chart_desc chart = {.name = "window",
                             .states = window_states,
                             .state_count = full ? HPSM_COUNT(window_states) : WINDOW_PLAIN_STATES,
                             HPSM_TRANSITIONS(window_plain_transitions),
                             .events = window_events,
                             .event_count = full ? HPSM_COUNT(window_events) : WINDOW_PLAIN_EVENTS,
                             .limits = {.lean = true},
                             .allocator = desc->allocator,
                             .on_drop = window_pass_drop_on,
                             .user = desc->user,
                             .no_restore = true,
                             .keeps_errors = true,
                             .name_machine = window_name_machine};
    if (full)
        hpsm__window_describe_full(&chart);
    return hpsm_chart_create(&chart, error);
}
