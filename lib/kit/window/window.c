/* What callers ask of one window, and its status. */
#include "internal.h"

#include <string.h>

bool hpsm__window_has_payload(const window_slot *slot, const hpsm_payload *payload) {
    const hpsm_payload *own = &slot->payload;
    if (!payload || !own->value)
        return !payload && !own->value;
    return hpsm_payload_as(payload, own->type) &&
           memcmp(payload->value, own->value, own->type.size) == 0;
}

bool hpsm__window_content_fits(const window_slot *slot, const hpsm_payload *payload) {
    return slot->desc.on_reopen || hpsm__window_has_payload(slot, payload);
}

/* Asked here and not by a guard, since it may well open a dialog. If it closes its own window, it
 * is not asked again. */
static bool window_consents(window_slot *slot) {
    HPSM_ASSERT(slot->calls > 0);
    if (!slot->desc.may_close || !hpsm__window_stays_open(slot->state))
        return true;
    if (slot->consulting)
        return false;
    slot->consulting = true;
    bool consents = slot->desc.may_close(slot->handle, slot->desc.user);
    slot->consulting = false;
    return consents;
}

/* Whether a window can be opened or preloaded with a payload at all. */
static hpsm_result window_check_opening(const window_slot *slot, const hpsm_payload *payload) {
    if (!slot)
        return HPSM_E_STALE;
    if (!hpsm__kit_payload_fits(payload, sizeof slot->payload_room) ||
        (slot->desc.payload.name && !hpsm_payload_as(payload, slot->desc.payload)))
        return HPSM_E_PAYLOAD;
    return slot->removed || slot->spent ? HPSM_E_STALE : HPSM_OK;
}

static bool window_would_lose_content(const window_slot *slot, const hpsm_payload *payload) {
    return slot->desc.reopens && slot->loaded && hpsm__popup_may_appear(slot) &&
           !hpsm__window_content_fits(slot, payload);
}

hpsm_result hpsm_window_ask(hpsm_window window, const hpsm_payload *payload,
                            hpsm_window_result_fn *on_result, void *user) {
    window_slot *slot = hpsm__window_find(window);
    hpsm_result result = window_check_opening(slot, payload);
    if (result != HPSM_OK)
        return result;
    hpsm__window_begin_call(slot);
    /* Checked again afterwards, as `may_close` can do anything to the window. */
    if (window_would_lose_content(slot, payload))
        result = window_consents(slot) ? window_check_opening(slot, payload) : HPSM_GUARDED;
    if (result == HPSM_OK)
        result =
            hpsm__askers_send(slot, payload, (window_asker){.on_result = on_result, .user = user});
    return hpsm__window_end_call(slot, result);
}

hpsm_result hpsm_window_open(hpsm_window window, const hpsm_payload *payload) {
    return hpsm_window_ask(window, payload, NULL, NULL);
}

hpsm_result hpsm_window_preload(hpsm_window window, const hpsm_payload *payload) {
    window_slot *slot = hpsm__window_find(window);
    hpsm_result result = window_check_opening(slot, payload);
    if (result != HPSM_OK)
        return result;
    return slot->desc.keep ? hpsm__window_send(slot, WINDOW_ON_PRELOAD, payload) : HPSM_E_ARGUMENT;
}

hpsm_result hpsm_window_evict(hpsm_window window) {
    window_slot *slot = hpsm__window_find(window);
    if (!slot)
        return HPSM_E_STALE;
    if (!slot->desc.keep)
        return HPSM_UNHANDLED;
    hpsm__window_begin_call(slot);
    /* The machine has room for one deferred event, so this takes the place of any before it. */
    if (slot->state == HPSM_WINDOW_CLOSING)
        hpsm_machine_discard(slot->machine, WINDOW_ON_EVICT);
    return hpsm__window_end_call(slot, hpsm_machine_send(slot->machine, WINDOW_ON_EVICT, NULL));
}

/* A window that takes time to close keeps the result meanwhile. */
static hpsm_result window_check_closing(const window_slot *slot, const hpsm_payload *result) {
    if (!slot)
        return HPSM_E_STALE;
    if (slot->desc.close_time > 0 && !hpsm__kit_payload_fits(result, HPSM_MAX_WINDOW_PAYLOAD))
        return HPSM_E_PAYLOAD;
    return HPSM_OK;
}

hpsm_result hpsm__window_close(window_slot *slot, const hpsm_payload *result) {
    hpsm_id event = slot->desc.close_time > 0 ? WINDOW_ON_BEGIN_CLOSE : WINDOW_ON_CLOSE;
    return hpsm__window_send(slot, event, result);
}

hpsm_result hpsm_window_close(hpsm_window window, const hpsm_payload *result) {
    window_slot *slot = hpsm__window_find(window);
    hpsm_result verdict = window_check_closing(slot, result);
    if (verdict != HPSM_OK)
        return verdict;
    hpsm__window_begin_call(slot);
    verdict = window_consents(slot) ? hpsm__window_close(slot, result) : HPSM_GUARDED;
    return hpsm__window_end_call(slot, verdict);
}

hpsm_result hpsm_window_force_close(hpsm_window window, const hpsm_payload *result) {
    window_slot *slot = hpsm__window_find(window);
    hpsm_result verdict = window_check_closing(slot, result);
    return verdict == HPSM_OK ? hpsm__window_close(slot, result) : verdict;
}

/* To its callers a closing window is closed, though the chart has it inside open. */
static hpsm_result window_show_or_hide(hpsm_window window, hpsm_id event) {
    window_slot *slot = hpsm__window_find(window);
    if (slot && slot->state == HPSM_WINDOW_CLOSING && slot->calls == 0)
        return HPSM_UNHANDLED;
    if (slot && event == WINDOW_ON_HIDE && slot->desc.close_time > 0)
        event = WINDOW_ON_BEGIN_HIDE;
    return hpsm__window_send(slot, event, NULL);
}

hpsm_result hpsm_window_show(hpsm_window window) {
    return window_show_or_hide(window, WINDOW_ON_SHOW);
}

hpsm_result hpsm_window_hide(hpsm_window window) {
    return window_show_or_hide(window, WINDOW_ON_HIDE);
}

hpsm_result hpsm_window_retry(hpsm_window window) {
    return hpsm__window_send(hpsm__window_find(window), WINDOW_ON_RETRY, NULL);
}

hpsm_result hpsm_window_raise(hpsm_window window) {
    window_slot *slot = hpsm__window_find(window);
    if (!slot)
        return HPSM_E_STALE;
    if (!hpsm__window_stays_in_view(slot))
        return HPSM_UNHANDLED;
    if (slot->blocked)
        return HPSM_GUARDED;
    hpsm__window_begin_call(slot);
    hpsm__window_put_on_top(slot);
    return hpsm__window_end_call(slot, HPSM_OK);
}

static double window_progress(const window_slot *slot) {
    if (slot->load)
        return hpsm__load_fraction(slot->load);
    return slot->loaded ? 1 : 0;
}

hpsm_window_status hpsm_window_status_of(hpsm_window window) {
    const window_slot *slot = hpsm__window_find(window);
    if (!slot)
        return (hpsm_window_status){.state = HPSM_WINDOW_CLOSED, .name = "", .error = ""};
    return (hpsm_window_status){.state = slot->state,
                                .name = slot->desc.name,
                                .user = slot->desc.user,
                                .payload = hpsm__window_payload(&slot->payload),
                                .content = slot->content,
                                .progress = window_progress(slot),
                                .error = slot->error,
                                .timed_out = slot->timed_out,
                                .visible = slot->visible,
                                .focused = hpsm__focus_is_on(slot),
                                .blocked = slot->blocked,
                                .openness = slot->openness,
                                .interactive = hpsm__window_stays_in_view(slot) && !slot->blocked,
                                .leaving = hpsm__window_is_going(slot->state),
                                .loaded = slot->loaded};
}

hpsm_machine *hpsm_window_machine(hpsm_window window) {
    window_slot *slot = hpsm__window_find(window);
    return slot ? slot->machine : NULL;
}
