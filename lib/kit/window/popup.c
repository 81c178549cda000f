/* Popups, which follow their parent. One that is mid-step follows when its step has ended. */
#include "internal.h"

void hpsm__popup_link(window_slot *popup, window_slot *parent) {
    HPSM_ASSERT(!popup->family.parent);
    window_slot *last = parent->family.last;
    popup->family.parent = parent;
    popup->family.before = last;
    popup->family.after = NULL;
    if (last)
        last->family.after = popup;
    else
        parent->family.first = popup;
    parent->family.last = popup;
}

void hpsm__popup_unlink(window_slot *popup) {
    window_family *own = &popup->family, *parents = &own->parent->family;
    if (parents->next_to_follow == popup)
        parents->next_to_follow = own->after;
    if (own->before)
        own->before->family.after = own->after;
    else
        parents->first = own->after;
    if (own->after)
        own->after->family.before = own->before;
    else
        parents->last = own->before;
    own->parent = NULL;
}

void hpsm__popup_make_last(window_slot *popup) {
    window_slot *parent = popup->family.parent;
    if (!parent || parent->family.last == popup)
        return;
    hpsm__popup_unlink(popup);
    hpsm__popup_link(popup, parent);
}

bool hpsm__popups_any_visible(const window_slot *parent) {
    const window_slot *popup = parent->family.last;
    while (popup && !popup->visible)
        popup = popup->family.before;
    return popup != NULL;
}

bool hpsm__popup_descends_from(const window_slot *popup, const window_slot *ancestor) {
    const window_slot *parent = popup->family.parent;
    while (parent && parent != ancestor)
        parent = parent->family.parent;
    return parent != NULL;
}

bool hpsm__popup_may_appear(const window_slot *popup) {
    return !popup->family.parent || hpsm__window_stays_in_view(popup->family.parent);
}

/* Inside a call of its own, whether another is under way. If so it may have requests queued, and
 * its state does not say whether it needs an event. */
static bool popup_is_busy(const window_slot *popup) {
    HPSM_ASSERT(popup->calls > 0);
    return popup->calls > 1;
}

static void popup_close_at_once(window_slot *popup) {
    if (popup_is_busy(popup) || hpsm__window_is_open(popup->state))
        hpsm__window_send(popup, WINDOW_ON_CLOSE, NULL);
}

static void popup_return(window_slot *popup) {
    bool waits = hpsm__window_is_open(popup->state) && !hpsm__window_stays_in_view(popup) &&
                 !popup->family.hidden_by_caller;
    if (popup_is_busy(popup) || waits)
        hpsm__window_send(popup, WINDOW_ON_PARENT_SHOWS, NULL);
}

void hpsm__popup_catch_up(window_slot *popup) {
    if (hpsm__popup_may_appear(popup))
        return;
    bool busy = popup_is_busy(popup);
    if (!hpsm__window_stays_open(popup->family.parent->state)) {
        if (busy || hpsm__window_stays_open(popup->state))
            hpsm__window_close(popup, NULL);
    } else if (busy || hpsm__window_stays_in_view(popup)) {
        hpsm__window_send(popup, WINDOW_ON_PARENT_HIDES, NULL);
    }
    /* Read again, since the popup's callbacks may have removed the parent. */
    const window_slot *parent = popup->family.parent;
    if (parent && !parent->visible && (busy || popup->visible))
        hpsm__window_send(popup, WINDOW_ON_PARENT_GONE, NULL);
}

/* Only the parent's hooks come here, and hooks never nest, so one cursor is enough. */
static void popups_each(window_slot *parent, void (*follow)(window_slot *popup)) {
    window_family *family = &parent->family;
    HPSM_ASSERT(!family->next_to_follow);
    family->next_to_follow = family->first;
    while (family->next_to_follow) {
        window_slot *popup = family->next_to_follow;
        family->next_to_follow = popup->family.after;
        hpsm__window_begin_call(popup);
        follow(popup);
        hpsm__window_end_call(popup, HPSM_OK);
    }
}

void hpsm__popups_leave(window_slot *parent) {
    popups_each(parent, hpsm__popup_catch_up);
}

void hpsm__popups_return(window_slot *parent) {
    if (hpsm__window_stays_in_view(parent))
        popups_each(parent, popup_return);
}

void hpsm__popups_close_at_once(window_slot *parent) {
    popups_each(parent, popup_close_at_once);
}
