/* What follows from the order: the focus, what is blocked, who is told of those, and Back. */
#include "internal.h"

/* Notes that a window's `focused` or `blocked` may have changed. */
static void focus_note(window_slot *slot) {
    if (!slot || slot->listed || !slot->desc.on_focus)
        return;
    hpsm_windows *manager = slot->handle.manager;
    HPSM_ASSERT(manager->untold_count < manager->desc.capacity);
    slot->listed = true;
    manager->untold[manager->untold_count++] = slot;
}

static void focus_set_blocked(window_slot *slot, bool blocked) {
    slot->blocked = blocked;
    focus_note(slot);
}

/* The blocked windows are all those under the blocker, so each walk here stops at the first window
 * that does not change. */
static void focus_update_blocker(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    const window_slot *above = slot->visible ? slot->above : NULL;
    focus_set_blocked(slot, above && (above->blocked || above == manager->blocker));
    if (hpsm__window_blocks(slot) && !slot->blocked) {
        manager->blocker = slot;
        for (window_slot *other = slot->below; other && !other->blocked; other = other->below)
            focus_set_blocked(other, true);
    } else if (slot == manager->blocker) {
        manager->blocker = NULL;
        for (window_slot *other = slot->below; other && !manager->blocker; other = other->below) {
            focus_set_blocked(other, false);
            if (hpsm__window_blocks(other))
                manager->blocker = other;
        }
    }
}

static bool focus_is_wanted_by(const window_slot *slot) {
    return hpsm__window_stays_in_view(slot) && !slot->desc.passive;
}

static void focus_update_claimant(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    if (slot == manager->claimant) {
        while (manager->claimant && !focus_is_wanted_by(manager->claimant))
            manager->claimant = manager->claimant->below;
    } else if (focus_is_wanted_by(slot)) {
        const window_slot *rival = slot->above;
        while (rival && !focus_is_wanted_by(rival))
            rival = rival->above;
        if (!rival)
            manager->claimant = slot;
    }
}

void hpsm__focus_update(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    focus_note(manager->claimant);
    focus_update_blocker(slot);
    focus_update_claimant(slot);
    focus_note(manager->claimant);
}

void hpsm__focus_tell(window_slot *slot) {
    bool focused = hpsm__focus_is_on(slot);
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
    if (hpsm__focus_is_on(slot) && manager->untold_count > 0) {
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
    const window_slot *claimant = manager ? manager->claimant : NULL;
    return claimant && hpsm__focus_is_on(claimant) ? claimant->handle : (hpsm_window){0};
}

bool hpsm_windows_blocked(const hpsm_windows *manager) {
    return manager && manager->blocker;
}

hpsm_result hpsm_windows_back(hpsm_windows *manager) {
    if (!manager)
        return HPSM_E_ARGUMENT;
    for (const window_slot *slot = manager->top; slot; slot = slot->below) {
        if (focus_is_wanted_by(slot) && !slot->desc.pinned)
            return hpsm_window_close(slot->handle, NULL);
        if (hpsm__window_blocks(slot))
            return HPSM_GUARDED;
    }
    return HPSM_UNHANDLED;
}
