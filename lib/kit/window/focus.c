/* What follows from the order: the focus, what is blocked, who is told of those, and Back. */
#include "internal.h"

void hpsm__focus_note(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    if (slot->listed || !slot->desc.on_focus)
        return;
    HPSM_ASSERT(manager->untold_count < manager->desc.capacity);
    slot->listed = true;
    manager->untold[manager->untold_count++] = slot;
}

static window_slot *focus_find_blocker(const hpsm_windows *manager) {
    size_t modals = manager->modals;
    for (size_t i = manager->visible; modals > 0; i--) {
        window_slot *slot = manager->order[i - 1];
        if (hpsm__window_blocks(slot))
            return slot;
        modals -= slot->desc.modal;
    }
    return NULL;
}

static window_slot *focus_find(const hpsm_windows *manager) {
    for (size_t i = manager->visible; i > 0 && !manager->order[i - 1]->blocked; i--) {
        window_slot *slot = manager->order[i - 1];
        if (!slot->desc.passive && !hpsm__window_is_going(slot->state))
            return slot;
    }
    return NULL;
}

static void focus_set_blocked(window_slot *slot, bool blocked) {
    slot->blocked = blocked;
    hpsm__focus_note(slot);
}

void hpsm__focus_update(hpsm_windows *manager) {
    manager->blocker = focus_find_blocker(manager);
    /* The blocked windows are one run from the bottom, so only those at its end can change. */
    size_t end = manager->blocker ? manager->blocker->place : 0;
    for (size_t i = end; i > 0 && !manager->order[i - 1]->blocked; i--)
        focus_set_blocked(manager->order[i - 1], true);
    for (size_t i = end; i < manager->visible && manager->order[i]->blocked; i++)
        focus_set_blocked(manager->order[i], false);

    if (manager->focus)
        hpsm__focus_note(manager->focus);
    manager->focus = focus_find(manager);
    if (manager->focus)
        hpsm__focus_note(manager->focus);
}

void hpsm__focus_tell(window_slot *slot) {
    bool focused = slot == slot->handle.manager->focus;
    if (!slot->handle.id || !slot->desc.on_focus ||
        (focused == slot->told_focused && slot->blocked == slot->told_blocked))
        return;
    slot->told_focused = focused;
    slot->told_blocked = slot->blocked;
    slot->desc.on_focus(slot->handle, focused, slot->blocked, slot->desc.user);
}

/* The window with the focus comes last, so that two never believe that they have it. */
static window_slot *focus_next_to_tell(hpsm_windows *manager) {
    window_slot **last = &manager->untold[--manager->untold_count];
    window_slot *slot = *last;
    if (slot == manager->focus && manager->untold_count > 0) {
        slot = manager->untold[0];
        manager->untold[0] = *last;
    }
    slot->listed = false;
    return slot;
}

void hpsm__windows_end_call(hpsm_windows *manager) {
    /* Windows that take the focus from each other in `on_focus` would go on for ever. What is
     * left when this runs out is told by the next call or update. */
    uint32_t patience = 4 * manager->desc.capacity + 64;
    for (; manager->calls == 1 && manager->untold_count > 0 && patience > 0; patience--)
        hpsm__focus_tell(focus_next_to_tell(manager));
    manager->calls--;
}

hpsm_window hpsm_windows_focus(const hpsm_windows *manager) {
    return manager && manager->focus ? manager->focus->handle : (hpsm_window){0};
}

bool hpsm_windows_blocked(const hpsm_windows *manager) {
    return manager && manager->blocker;
}

hpsm_result hpsm_windows_back(hpsm_windows *manager) {
    if (!manager)
        return HPSM_E_ARGUMENT;
    for (size_t i = manager->visible; i > 0; i--) {
        const window_slot *slot = manager->order[i - 1];
        if (!slot->desc.pinned && !slot->desc.passive && !hpsm__window_is_going(slot->state))
            return hpsm_window_close(slot->handle, NULL);
        if (hpsm__window_blocks(slot))
            return HPSM_GUARDED;
    }
    return HPSM_UNHANDLED;
}
