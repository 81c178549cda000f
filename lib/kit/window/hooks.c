/* What a window does as it moves. Whatever a state takes on, its exit gives back or hands to the
 * state that comes next, so no order of calls can release content twice or not at all. */
#include "internal.h"

#include <stdio.h>

/* Notes the state that is being entered, and gives the one before it. */
static hpsm_id window_note_state(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm_id before = slot->state;
    slot->state = hpsm_state(call);
    if (slot->visible)
        hpsm__focus_update(slot);
    return before;
}

static bool window_event_opens(const hpsm_call *call) {
    return hpsm_event(call) == WINDOW_ON_OPEN || hpsm_event(call) == WINDOW_ON_REOPEN;
}

static void window_bring_forward(window_slot *slot) {
    slot->family.hidden_by_caller = false;
    if (slot->desc.open_time == 0)
        slot->openness = 1;
    hpsm__window_put_on_top(slot);
}

static void window_conceal(window_slot *slot) {
    slot->openness = 0;
    hpsm__window_take_off(slot);
}

/* Loading */

/* For loading and preloading. */
void hpsm__window_enter_loading(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    window_note_state(call);
    slot->fresh = true;
    if (!slot->load)
        hpsm__load_begin(slot);
    hpsm_id outcome = hpsm__load_outcome(slot->load);
    /* Posted, not raised, so that it comes after a close or a hide that `load` asked for. If
     * the queue has no room, the next update sends it. */
    if (outcome)
        hpsm_post(call, &(hpsm_message){.event = outcome, .token = hpsm_token_of(call)});
    hpsm__popups_return(slot);
}

/* A load runs on while its window goes out of view, in case that turns round. An opening takes over
 * a load that was begun for the same payload. */
static bool window_hands_load_on(const hpsm_call *call) {
    if (window_event_opens(call))
        return hpsm__window_has_payload(hpsm_owner(call), hpsm_payload_of(call));
    hpsm_id next = hpsm_move_of(call)->to;
    return next == HPSM_WINDOW_LOADING || hpsm__window_is_going(next);
}

void hpsm__window_exit_loading(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    window_load *load = slot->load;
    if (window_hands_load_on(call)) {
        if (slot->state == HPSM_WINDOW_LOADING)
            slot->waited += hpsm_time(call);
        return;
    }
    slot->waited = 0;
    if (hpsm_event(call) == WINDOW_ON_FAILED && hpsm__load_outcome(load) == WINDOW_ON_FAILED &&
        slot->state == HPSM_WINDOW_LOADING)
        hpsm__kit_copy_text(slot->error, sizeof slot->error,
                            load ? load->why
                                 : "too many loads are unfinished: end those that were cancelled, "
                                   "or raise the manager's `loads`");
    if (!load)
        return;
    HPSM_ASSERT(!slot->loaded);
    slot->load = NULL;
    slot->loaded =
        hpsm_event(call) == WINDOW_ON_LOADED && hpsm__load_outcome(load) == WINDOW_ON_LOADED;
    if (slot->loaded) {
        slot->content = load->content;
        hpsm__load_retire(slot->handle.manager, load);
    } else {
        hpsm__load_cancel(slot->handle.manager, load);
    }
}

void hpsm__window_on_preload(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    slot->payload = hpsm__kit_keep_payload(hpsm_payload_of(call), slot->payload_room);
}

void hpsm__window_on_timeout(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    slot->timed_out = true;
    (void)snprintf(slot->error, sizeof slot->error, "the load took more than %g s",
                   slot->desc.timeout);
}

/* For failed and hidden, in which a window only waits. */
void hpsm__window_enter_idle(hpsm_call *call) {
    window_note_state(call);
    hpsm__popups_return(hpsm_owner(call));
}

void hpsm__window_exit_failed(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm_id next = hpsm_move_of(call)->to;
    if (next == HPSM_WINDOW_FAILED || hpsm__window_is_going(next))
        return;
    slot->timed_out = false;
    slot->error[0] = '\0';
}

void hpsm__window_on_retry(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    if (slot->visible)
        hpsm__window_put_on_top(slot);
}

/* For ready, hiding, closing and kept, which hand the content to each other. */
void hpsm__window_exit_content(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm_id next = hpsm_move_of(call)->to;
    if (hpsm__window_shows_content(next) || next == HPSM_WINDOW_HIDDEN)
        return;
    /* Popups go first, since they may use their parent's content. */
    hpsm__popups_close_at_once(slot);
    if (next == HPSM_WINDOW_KEPT)
        return;
    void *content = slot->content;
    bool loaded = slot->loaded;
    slot->content = NULL;
    slot->loaded = false;
    if (loaded && slot->desc.release)
        slot->desc.release(content, slot->desc.user);
}

/* Opening and closing */

static window_result *window_result_of(const window_slot *slot) {
    HPSM_ASSERT(slot->desc.close_time > 0);
    return &slot->handle.manager->results[hpsm__window_index(slot)];
}

static void window_report_close(window_slot *slot, const hpsm_payload *result) {
    HPSM_ASSERT(!slot->visible);
    hpsm__focus_tell(slot);
    hpsm__askers_answer(slot, result);
    if (slot->desc.on_close)
        slot->desc.on_close(slot->handle, result, slot->desc.user);
}

static void window_adapt_content(window_slot *slot) {
    if (slot->loaded && slot->desc.on_reopen)
        slot->desc.on_reopen(slot->handle, slot->content, hpsm__window_payload(&slot->payload),
                             slot->desc.user);
}

void hpsm__window_on_open(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    if (slot->state == HPSM_WINDOW_CLOSING) {
        /* It turns round from where it is, but the opening before this one is over. */
        hpsm__window_take_off(slot);
        window_report_close(slot, hpsm__window_payload(&window_result_of(slot)->payload));
    }
    hpsm__askers_take_next(slot);
    if (!hpsm__window_has_payload(slot, hpsm_payload_of(call)))
        slot->payload = hpsm__kit_keep_payload(hpsm_payload_of(call), slot->payload_room);
    window_bring_forward(slot);
}

/* An action "in place" is that of a transition with no target, so no enter hook follows it. */
void hpsm__window_on_open_in_place(hpsm_call *call) {
    hpsm__window_on_open(call);
    window_adapt_content(hpsm_owner(call));
    hpsm__popups_return(hpsm_owner(call));
}

void hpsm__window_enter_closing(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    window_note_state(call);
    slot->fresh = true;
    window_result *result = window_result_of(slot);
    result->payload = hpsm__kit_keep_payload(hpsm_payload_of(call), result->room);
    hpsm__popups_leave(slot);
    hpsm__askers_answer(slot, hpsm_payload_of(call));
}

void hpsm__window_exit_open(hpsm_call *call) {
    window_conceal(hpsm_owner(call));
    hpsm__popups_close_at_once(hpsm_owner(call));
}

/* For closed and kept. */
void hpsm__window_enter_closed(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm_id before = window_note_state(call);
    if (hpsm__window_is_open(before)) {
        const hpsm_payload *result = hpsm_payload_of(call);
        if (before == HPSM_WINDOW_CLOSING)
            result = hpsm__window_payload(&window_result_of(slot)->payload);
        slot->marked = false;
        slot->removed = slot->removed || slot->desc.transient;
        window_report_close(slot, result);
    }
    if (slot->state == HPSM_WINDOW_CLOSED) {
        HPSM_ASSERT(!slot->loaded && !slot->load);
        slot->payload = (hpsm_payload){0};
    }
}

/* Showing and hiding */

void hpsm__window_on_show(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    if (!hpsm__window_stays_in_view(slot) && slot->state != HPSM_WINDOW_CLOSING)
        window_bring_forward(slot);
}

void hpsm__window_on_show_in_place(hpsm_call *call) {
    hpsm__window_on_show(call);
    hpsm__popups_return(hpsm_owner(call));
}

/* For opening and shown. */
void hpsm__window_enter_showing(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm_id before = window_note_state(call);
    HPSM_ASSERT(slot->visible);
    if (slot->state == HPSM_WINDOW_SHOWN)
        slot->openness = 1;
    else
        slot->fresh = true;
    if (window_event_opens(call))
        window_adapt_content(slot);
    if (!hpsm__window_shows_content(before) && slot->desc.show)
        slot->desc.show(slot->handle, slot->content, slot->desc.user);
    hpsm__popups_return(slot);
}

/* For opening, shown, hiding and closing, which pass one `show` among them. */
void hpsm__window_exit_showing(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm_id next = hpsm_move_of(call)->to;
    if (hpsm__window_shows_content(next))
        return;
    /* A window that loads for a new payload stays where it is. */
    if (next != HPSM_WINDOW_LOADING)
        window_conceal(slot);
    if (next == HPSM_WINDOW_HIDDEN)
        hpsm__popups_leave(slot);
    else
        hpsm__popups_close_at_once(slot);
    if (slot->desc.hide)
        slot->desc.hide(slot->handle, slot->content, slot->desc.user);
}

/* For hiding and closing, which hold whatever the window had: content, a load or an error. */
void hpsm__window_exit_going(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    if (slot->loaded) {
        hpsm__window_exit_showing(call);
        hpsm__window_exit_content(call);
        return;
    }
    hpsm__window_exit_loading(call);
    hpsm__window_exit_failed(call);
    bool has_gone = hpsm_event(call) == 0 || hpsm_event(call) == WINDOW_ON_PARENT_GONE;
    if (has_gone && slot->state == HPSM_WINDOW_HIDING) {
        window_conceal(slot);
        hpsm__popups_leave(slot);
    }
}

void hpsm__window_on_hide(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    if (hpsm_event(call) != WINDOW_ON_PARENT_HIDES)
        slot->family.hidden_by_caller = true;
}

void hpsm__window_on_hide_in_place(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    hpsm__window_on_hide(call);
    if (!hpsm__window_stays_in_view(slot))
        return;
    window_conceal(slot);
    hpsm__popups_leave(slot);
}

void hpsm__window_enter_hiding(hpsm_call *call) {
    window_slot *slot = hpsm_owner(call);
    window_note_state(call);
    slot->fresh = true;
    hpsm__popups_leave(slot);
}
