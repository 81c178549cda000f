/* The order of the visible windows, and what follows from it: focus, blocking and Back. */
#include "internal.h"

static bool window_blocks(const window_slot *slot) {
    return slot->desc.modal && slot->state != HPSM_WINDOW_FAILED;
}

/* The place of the lowest window that blocks, or the place past the top. */
static size_t window_lowest_blocker(const hpsm_windows *manager) {
    size_t place = 0;
    while (place < manager->visible && !window_blocks(manager->order[place]))
        place++;
    return place;
}

void hpsm__window_take_off(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    size_t kept = 0;
    for (size_t i = 0; i < manager->visible; i++)
        if (manager->order[i] != slot)
            manager->order[kept++] = manager->order[i];
    manager->visible = kept;
    slot->visible = false;
}

void hpsm__window_put_on_top(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    hpsm__window_take_off(slot);
    size_t place = slot->desc.modal ? manager->visible : window_lowest_blocker(manager);
    for (size_t i = manager->visible++; i > place; i--)
        manager->order[i] = manager->order[i - 1];
    manager->order[place] = slot;
    slot->visible = true;
}

bool hpsm__window_is_blocked(const window_slot *slot) {
    const hpsm_windows *manager = slot->handle.manager;
    for (size_t i = manager->visible; slot->visible && manager->order[i - 1] != slot; i--)
        if (window_blocks(manager->order[i - 1]))
            return true;
    return false;
}

bool hpsm_windows_blocked(const hpsm_windows *manager) {
    return manager && window_lowest_blocker(manager) < manager->visible;
}

bool hpsm_windows_visible(const hpsm_windows *manager, size_t index, hpsm_window *window) {
    bool found = manager && index < manager->visible;
    if (window)
        *window = found ? manager->order[index]->handle : (hpsm_window){0};
    return found;
}

hpsm_window hpsm_windows_focus(const hpsm_windows *manager) {
    return manager && manager->visible ? manager->order[manager->visible - 1]->handle
                                       : (hpsm_window){0};
}

hpsm_result hpsm_windows_back(hpsm_windows *manager) {
    if (!manager)
        return HPSM_E_ARGUMENT;
    for (size_t i = manager->visible; i > 0; i--) {
        window_slot *slot = manager->order[i - 1];
        if (!slot->desc.pinned)
            return hpsm__window_send(slot, WINDOW_ON_CLOSE, NULL);
        if (window_blocks(slot))
            return HPSM_GUARDED;
    }
    return HPSM_UNHANDLED;
}
