/* The transitions of windows that fade, keep their content, reopen or are popups, with their guards
 * and timers. */
#include "internal.h"

static const window_slot *window_of(const hpsm_call *call) {
    return hpsm_owner(call);
}

static bool window_may_open(const hpsm_call *call) {
    return hpsm__window_not_removed(call) && hpsm__popup_may_appear(window_of(call));
}

static bool window_has_content(const hpsm_call *call) {
    return window_of(call)->loaded;
}

static bool window_has_failed(const hpsm_call *call) {
    return window_of(call)->error[0] != '\0';
}

static bool window_may_reuse_content(const hpsm_call *call) {
    return window_may_open(call) && window_has_content(call) &&
           hpsm__window_content_fits(window_of(call), hpsm_payload_of(call));
}

static bool window_may_reuse_load(const hpsm_call *call) {
    return window_may_open(call) &&
           hpsm__window_has_payload(window_of(call), hpsm_payload_of(call));
}

static bool window_may_show(const hpsm_call *call) {
    const window_slot *slot = window_of(call);
    if (hpsm_event(call) == WINDOW_ON_PARENT_SHOWS && slot->family.hidden_by_caller)
        return false;
    return hpsm__popup_may_appear(slot);
}

static bool window_may_show_at_once(const hpsm_call *call) {
    return window_may_show(call) && window_of(call)->desc.open_time == 0;
}

static bool window_may_show_content(const hpsm_call *call) {
    return window_may_show(call) && window_has_content(call);
}

static bool window_may_show_failure(const hpsm_call *call) {
    return window_may_show(call) && window_has_failed(call);
}

static bool window_appears_at_once(const hpsm_call *call) {
    return window_of(call)->visible && window_of(call)->desc.open_time == 0;
}

static bool window_goes_at_once(const hpsm_call *call) {
    return window_of(call)->desc.close_time == 0;
}

static bool window_out_of_view(const hpsm_call *call) {
    return !window_of(call)->visible;
}

static bool window_keeps_nothing(const hpsm_call *call) {
    return !window_of(call)->desc.keep || !window_of(call)->loaded ||
           !hpsm__window_not_removed(call);
}

/* These two count only the way that is left, so a window that turns round keeps its speed. */
static double window_time_to_come(const hpsm_call *call) {
    return window_of(call)->desc.open_time * (1 - window_of(call)->openness);
}

static double window_time_to_go(const hpsm_call *call) {
    return window_of(call)->desc.close_time * window_of(call)->openness;
}

static bool window_has_way_to_go(const hpsm_call *call) {
    return window_time_to_go(call) > 0;
}

static bool window_has_no_way_to_go(const hpsm_call *call) {
    return !window_has_way_to_go(call);
}

#define WINDOW_IF(name) .guard = window_##name, .guard_name = #name

/* Observers are told a transition's index, so new ones go at the end. An opening that enters `open`
 * needs no action, since that state's `on_enter` is hpsm__window_on_open. */
static const hpsm_transition_desc window_full_transitions[] = {
    {WINDOW_FROM(CLOSED), .on = WINDOW_ON_OPEN, WINDOW_IF(may_open), WINDOW_TO(LOADING)},

    {WINDOW_FROM(LOADING), .on = WINDOW_ON_LOADED, WINDOW_IF(appears_at_once), WINDOW_TO(SHOWN)},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_LOADED, WINDOW_IF(out_of_view), WINDOW_TO(HIDDEN)},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_FAILED, WINDOW_TO(FAILED)},
    {WINDOW_FROM(LOADING), WINDOW_AFTER(hpsm__window_timeout, "timeout"), WINDOW_TO(FAILED),
     .action = hpsm__window_on_timeout},
    {WINDOW_FROM(FAILED), .on = WINDOW_ON_RETRY, WINDOW_IF_NOT_REMOVED, WINDOW_TO(LOADING),
     .action = hpsm__window_on_retry},

    {WINDOW_FROM(SHOWN), .on = WINDOW_ON_HIDE, WINDOW_IF(goes_at_once), WINDOW_TO(HIDDEN),
     .action = hpsm__window_on_hide},
    {WINDOW_FROM(HIDDEN), .on = WINDOW_ON_SHOW, WINDOW_IF(may_show_at_once), WINDOW_TO(SHOWN)},

    {WINDOW_FROM(OPEN), .on = WINDOW_ON_SHOW, WINDOW_IF(may_show),
     .action = hpsm__window_on_show_in_place},
    {WINDOW_FROM(OPEN), .on = WINDOW_ON_HIDE, .action = hpsm__window_on_hide_in_place},
    {WINDOW_FROM(OPEN), .on = WINDOW_ON_CLOSE, WINDOW_IF(keeps_nothing), WINDOW_TO(CLOSED)},
    {WINDOW_FROM(OPEN), .on = WINDOW_ON_CLOSE, WINDOW_TO(KEPT)},

    /* Coming into view. With no way left to go, a window passes straight through opening. */
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_LOADED, WINDOW_TO(OPENING)},
    {WINDOW_FROM(HIDDEN), .on = WINDOW_ON_SHOW, WINDOW_IF(may_show), WINDOW_TO(OPENING),
     .action = hpsm__window_on_show},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_SHOW, WINDOW_IF(may_show_content), WINDOW_TO(OPENING),
     .action = hpsm__window_on_show},
    {WINDOW_FROM(OPENING), WINDOW_AFTER(window_time_to_come, "open_time"), WINDOW_TO(SHOWN)},

    /* Hiding over time. */
    {WINDOW_FROM(SHOWN), .on = WINDOW_ON_HIDE, WINDOW_TO(HIDING), .action = hpsm__window_on_hide},
    {WINDOW_FROM(OPENING), .on = WINDOW_ON_HIDE, WINDOW_TO(HIDING), .action = hpsm__window_on_hide},
    {WINDOW_FROM(HIDING), WINDOW_AFTER(window_time_to_go, "close_time"), WINDOW_IF(has_content),
     WINDOW_TO(HIDDEN)},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_PARENT_GONE, WINDOW_IF(has_content), WINDOW_TO(HIDDEN)},

    /* Closing over time, which only a window in view can do. */
    {WINDOW_FROM(OPENING), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_TO(CLOSING)},
    {WINDOW_FROM(SHOWN), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_TO(CLOSING)},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_TO(CLOSING)},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_IF(has_no_way_to_go),
     WINDOW_TO(CLOSED)},
    {WINDOW_FROM(FAILED), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_IF(has_no_way_to_go),
     WINDOW_TO(CLOSED)},
    {WINDOW_FROM(HIDDEN), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_IF(keeps_nothing), WINDOW_TO(CLOSED)},
    {WINDOW_FROM(HIDDEN), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_TO(KEPT)},
    {WINDOW_FROM(CLOSING), WINDOW_AFTER(window_time_to_go, "close_time"), WINDOW_IF(keeps_nothing),
     WINDOW_TO(CLOSED)},
    {WINDOW_FROM(CLOSING), WINDOW_AFTER(window_time_to_go, "close_time"), WINDOW_TO(KEPT)},
    {WINDOW_FROM(CLOSING), .on = WINDOW_ON_PARENT_GONE, WINDOW_IF(keeps_nothing),
     WINDOW_TO(CLOSED)},
    {WINDOW_FROM(CLOSING), .on = WINDOW_ON_PARENT_GONE, WINDOW_TO(KEPT)},
    {WINDOW_FROM(CLOSING), .on = WINDOW_ON_OPEN, WINDOW_IF(may_reuse_content), WINDOW_TO(OPENING),
     .action = hpsm__window_on_open},
    {WINDOW_FROM(CLOSING), .on = WINDOW_ON_OPEN, WINDOW_IF(may_open), WINDOW_TO(LOADING),
     .action = hpsm__window_on_open},

    /* Opening a window that is open. */
    {WINDOW_FROM(SHOWN), .on = WINDOW_ON_REOPEN, WINDOW_IF(may_reuse_content),
     .action = hpsm__window_on_open_in_place},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_REOPEN, WINDOW_IF(may_reuse_load),
     .action = hpsm__window_on_open_in_place},
    {WINDOW_FROM(READY), .on = WINDOW_ON_REOPEN, WINDOW_IF(may_reuse_content), WINDOW_TO(OPENING),
     .internal = true, .action = hpsm__window_on_open},
    {WINDOW_FROM(OPEN), .on = WINDOW_ON_REOPEN, WINDOW_IF(may_open), WINDOW_TO(LOADING),
     .internal = true, .action = hpsm__window_on_open},

    /* Content while the window is not open. */
    {WINDOW_FROM(CLOSED), .on = WINDOW_ON_PRELOAD, WINDOW_IF_NOT_REMOVED, WINDOW_TO(PRELOADING),
     .action = hpsm__window_on_preload},
    {WINDOW_FROM(PRELOADING), .on = WINDOW_ON_LOADED, WINDOW_TO(KEPT)},
    {WINDOW_FROM(PRELOADING), .on = WINDOW_ON_FAILED, WINDOW_TO(CLOSED)},
    {WINDOW_FROM(PRELOADING), WINDOW_AFTER(hpsm__window_timeout, "timeout"), WINDOW_TO(CLOSED)},
    {WINDOW_FROM(PRELOADING), .on = WINDOW_ON_EVICT, WINDOW_TO(CLOSED)},
    {WINDOW_FROM(PRELOADING), .on = WINDOW_ON_OPEN, WINDOW_IF(may_open), WINDOW_TO(LOADING)},
    {WINDOW_FROM(KEPT), .on = WINDOW_ON_EVICT, WINDOW_TO(CLOSED)},
    {WINDOW_FROM(KEPT), .on = WINDOW_ON_OPEN, WINDOW_IF(may_reuse_content), WINDOW_TO(OPENING)},
    {WINDOW_FROM(KEPT), .on = WINDOW_ON_OPEN, WINDOW_IF(may_open), WINDOW_TO(LOADING)},

    /* Going without content. After hiding, or on turning round, a window is what it was before. */
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_TO(CLOSING)},
    {WINDOW_FROM(FAILED), .on = WINDOW_ON_BEGIN_CLOSE, WINDOW_TO(CLOSING)},
    {WINDOW_FROM(LOADING), .on = WINDOW_ON_BEGIN_HIDE, WINDOW_IF(has_way_to_go), WINDOW_TO(HIDING),
     .action = hpsm__window_on_hide},
    {WINDOW_FROM(FAILED), .on = WINDOW_ON_BEGIN_HIDE, WINDOW_IF(has_way_to_go), WINDOW_TO(HIDING),
     .action = hpsm__window_on_hide},
    {WINDOW_FROM(HIDING), WINDOW_AFTER(window_time_to_go, "close_time"), WINDOW_IF(has_failed),
     WINDOW_TO(FAILED)},
    {WINDOW_FROM(HIDING), WINDOW_AFTER(window_time_to_go, "close_time"), WINDOW_TO(LOADING)},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_PARENT_GONE, WINDOW_IF(has_failed), WINDOW_TO(FAILED)},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_PARENT_GONE, WINDOW_TO(LOADING)},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_SHOW, WINDOW_IF(may_show_failure), WINDOW_TO(FAILED),
     .action = hpsm__window_on_show},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_SHOW, WINDOW_IF(may_show), WINDOW_TO(LOADING),
     .action = hpsm__window_on_show},
    {WINDOW_FROM(HIDING), .on = WINDOW_ON_REOPEN, WINDOW_IF(may_reuse_content), WINDOW_TO(OPENING),
     .action = hpsm__window_on_open},
};

void hpsm__window_describe_full(hpsm_chart_desc *chart) {
    chart->transitions = window_full_transitions;
    chart->transition_count = HPSM_COUNT(window_full_transitions);
    /* For one evict, which has no payload. */
    chart->limits.deferred = 1;
    chart->limits.payload_bytes = 1;
}
