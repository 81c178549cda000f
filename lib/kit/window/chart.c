/* The chart that a manager's windows share. Whatever a state takes on, its exit gives back, so no
 * order of calls can release content twice or not at all. */
#include "internal.h"

#include <math.h>
#include <stdio.h>

static window_slot *window_of(const hpsm_call *call) {
    return hpsm_owner(call);
}

static void window_note_state(hpsm_call *call) {
    window_of(call)->state = hpsm_state(call);
}

static void window_reveal(hpsm_call *call) {
    if (!window_of(call)->visible)
        hpsm__window_put_on_top(window_of(call));
}

static void window_conceal(hpsm_call *call) {
    hpsm__window_take_off(window_of(call));
}

static void window_raise_if_visible(hpsm_call *call) {
    if (window_of(call)->visible)
        hpsm__window_put_on_top(window_of(call));
}

static void window_enter_closed(hpsm_call *call) {
    window_slot *slot = window_of(call);
    window_note_state(call);
    if (hpsm_event(call) != WINDOW_ON_CLOSE)
        return;
    slot->closing = false;
    slot->removed = slot->removed || slot->desc.transient;
    if (slot->desc.on_close)
        slot->desc.on_close(slot->handle, hpsm_payload_of(call), slot->desc.user);
    slot->payload = (hpsm_payload){0};
}

static void window_enter_open(hpsm_call *call) {
    window_slot *slot = window_of(call);
    slot->payload = hpsm__kit_keep_payload(hpsm_payload_of(call), slot->payload_room);
    window_reveal(call);
}

static void window_enter_loading(hpsm_call *call) {
    window_slot *slot = window_of(call);
    window_note_state(call);
    slot->fresh = true;
    hpsm__load_begin(slot);
    hpsm_id outcome = hpsm__load_outcome(slot->load);
    /* Posted, not raised, so that it comes after a close or a hide that `load` asked for. If
     * the queue has no room, the next update sends it. */
    if (outcome)
        hpsm_post(call, &(hpsm_message){.event = outcome, .token = hpsm_token_of(call)});
}

static void window_exit_loading(hpsm_call *call) {
    window_slot *slot = window_of(call);
    window_load *load = slot->load;
    if (hpsm_event(call) == WINDOW_ON_FAILED)
        hpsm__kit_copy_text(slot->error, sizeof slot->error,
                            load ? load->why
                                 : "too many loads are unfinished: end those that were cancelled, "
                                   "or raise the manager's `loads`");
    if (!load)
        return;
    slot->load = NULL;
    slot->loaded =
        hpsm_event(call) == WINDOW_ON_LOADED && hpsm__load_outcome(load) == WINDOW_ON_LOADED;
    if (slot->loaded) {
        slot->content = load->content;
        hpsm__load_retire(load);
    } else {
        hpsm__load_cancel(load);
    }
}

static void window_time_out(hpsm_call *call) {
    window_slot *slot = window_of(call);
    slot->timed_out = true;
    (void)snprintf(slot->error, sizeof slot->error, "the load took more than %g s",
                   slot->desc.timeout);
}

static void window_exit_failed(hpsm_call *call) {
    window_of(call)->timed_out = false;
    window_of(call)->error[0] = '\0';
}

static void window_exit_ready(hpsm_call *call) {
    window_slot *slot = window_of(call);
    void *content = slot->content;
    bool loaded = slot->loaded;
    slot->content = NULL;
    slot->loaded = false;
    if (loaded && slot->desc.release)
        slot->desc.release(content, slot->desc.user);
}

static void window_enter_shown(hpsm_call *call) {
    window_slot *slot = window_of(call);
    window_note_state(call);
    window_reveal(call);
    if (slot->desc.show)
        slot->desc.show(slot->handle, slot->content, slot->desc.user);
}

static void window_exit_shown(hpsm_call *call) {
    window_slot *slot = window_of(call);
    window_conceal(call);
    if (slot->desc.hide)
        slot->desc.hide(slot->handle, slot->content, slot->desc.user);
}

static bool window_is_visible(const hpsm_call *call) {
    return window_of(call)->visible;
}

static bool window_is_staying(const hpsm_call *call) {
    return !window_of(call)->removed && !window_of(call)->handle.manager->dying;
}

static double window_timeout(const hpsm_call *call) {
    double timeout = window_of(call)->desc.timeout;
    return timeout > 0 ? timeout : (double)INFINITY;
}

static const hpsm_state_desc window_states[] = {
    {.id = HPSM_WINDOW_CLOSED, .name = "closed", .on_enter = window_enter_closed},
    {.id = HPSM_WINDOW_OPEN,
     .name = "open",
     .on_enter = window_enter_open,
     .on_exit = window_conceal},
    {.id = HPSM_WINDOW_LOADING,
     .name = "loading",
     .parent = HPSM_WINDOW_OPEN,
     .on_enter = window_enter_loading,
     .on_exit = window_exit_loading},
    {.id = HPSM_WINDOW_FAILED,
     .name = "failed",
     .parent = HPSM_WINDOW_OPEN,
     .on_enter = window_note_state,
     .on_exit = window_exit_failed},
    {.id = HPSM_WINDOW_READY,
     .name = "ready",
     .parent = HPSM_WINDOW_OPEN,
     .on_exit = window_exit_ready},
    {.id = HPSM_WINDOW_SHOWN,
     .name = "shown",
     .parent = HPSM_WINDOW_READY,
     .on_enter = window_enter_shown,
     .on_exit = window_exit_shown},
    {.id = HPSM_WINDOW_HIDDEN,
     .name = "hidden",
     .parent = HPSM_WINDOW_READY,
     .on_enter = window_note_state},
};

static const hpsm_event_desc window_events[] = {
    {.id = WINDOW_ON_OPEN, .name = "open"},          {.id = WINDOW_ON_CLOSE, .name = "close"},
    {.id = WINDOW_ON_SHOW, .name = "show"},          {.id = WINDOW_ON_HIDE, .name = "hide"},
    {.id = WINDOW_ON_RETRY, .name = "retry"},        {.id = WINDOW_ON_LOADED, .name = "loaded"},
    {.id = WINDOW_ON_FAILED, .name = "load_failed"},
};

static const hpsm_transition_desc window_transitions[] = {
    {.from = HPSM_WINDOW_CLOSED,
     .on = WINDOW_ON_OPEN,
     .guard = window_is_staying,
     .guard_name = "not_removed",
     .to = HPSM_WINDOW_LOADING},

    {.from = HPSM_WINDOW_LOADING,
     .on = WINDOW_ON_LOADED,
     .guard = window_is_visible,
     .guard_name = "visible",
     .to = HPSM_WINDOW_SHOWN},
    {.from = HPSM_WINDOW_LOADING, .on = WINDOW_ON_LOADED, .to = HPSM_WINDOW_HIDDEN},
    {.from = HPSM_WINDOW_LOADING, .on = WINDOW_ON_FAILED, .to = HPSM_WINDOW_FAILED},
    {.from = HPSM_WINDOW_LOADING,
     .after_fn = window_timeout,
     .to = HPSM_WINDOW_FAILED,
     .action = window_time_out},
    {.from = HPSM_WINDOW_FAILED,
     .on = WINDOW_ON_RETRY,
     .guard = window_is_staying,
     .guard_name = "not_removed",
     .to = HPSM_WINDOW_LOADING,
     .action = window_raise_if_visible},

    {.from = HPSM_WINDOW_SHOWN, .on = WINDOW_ON_HIDE, .to = HPSM_WINDOW_HIDDEN},
    {.from = HPSM_WINDOW_HIDDEN, .on = WINDOW_ON_SHOW, .to = HPSM_WINDOW_SHOWN},

    {.from = HPSM_WINDOW_OPEN, .on = WINDOW_ON_SHOW, .action = window_reveal},
    {.from = HPSM_WINDOW_OPEN, .on = WINDOW_ON_HIDE, .action = window_conceal},
    {.from = HPSM_WINDOW_OPEN, .on = WINDOW_ON_CLOSE, .to = HPSM_WINDOW_CLOSED},
};

static void window_pass_drop_on(const hpsm_drop *drop, void *user) {
    const hpsm_windows_desc *desc =
        &((window_slot *)hpsm_machine_owner(drop->machine))->handle.manager->desc;
    if (drop->payload && desc->on_drop)
        desc->on_drop(drop, user);
}

hpsm_chart *hpsm__window_chart(const hpsm_windows_desc *desc, hpsm_error *error) {
    return hpsm_chart_create(
        &(hpsm_chart_desc){.name = "window",
                           HPSM_STATES(window_states),
                           HPSM_TRANSITIONS(window_transitions),
                           HPSM_EVENTS(window_events),
                           .limits = {.deferred = 1, .delayed = 1, .payload_bytes = 1},
                           .allocator = desc->allocator,
                           .on_drop = window_pass_drop_on,
                           .user = desc->user},
        error);
}
