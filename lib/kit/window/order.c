/* The order of the visible windows: by layer, and with each popup over its parent. It is a list,
 * so that any number of windows can leave it in one frame. */
#include "internal.h"

static void order_join(hpsm_windows *manager, window_slot *below, window_slot *above) {
    if (below)
        below->above = above;
    else
        manager->bottom = above;
    if (above)
        above->below = below;
    else
        manager->top = below;
    manager->indexed = 0;
}

/* With nothing `below`, it goes to the bottom. */
static void order_insert(window_slot *slot, window_slot *below) {
    hpsm_windows *manager = slot->handle.manager;
    HPSM_ASSERT(!slot->visible && (!below || below->visible));
    order_join(manager, slot, below ? below->above : manager->bottom);
    order_join(manager, below, slot);
    manager->visible++;
    manager->modals += slot->desc.modal;
    slot->visible = true;
    hpsm__focus_update(slot);
}

void hpsm__window_take_off(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    if (!slot->visible)
        return;
    slot->visible = false;
    hpsm__focus_update(slot);
    order_join(manager, slot->below, slot->above);
    manager->visible--;
    manager->modals -= slot->desc.modal;
}

/* What a window that is not in the order belongs just over. It goes to the top of its layer, but
 * unless it is modal, under each window there that blocks. A popup goes over its parent even so. */
static window_slot *order_find_place(const window_slot *slot) {
    const hpsm_windows *manager = slot->handle.manager;
    window_slot *below = manager->top;
    size_t modals = manager->modals;
    for (; below && below->desc.layer > slot->desc.layer; below = below->below)
        modals -= below->desc.modal;
    if (slot->desc.modal)
        return below;
    for (const window_slot *other = below; modals > 0; other = other->below) {
        HPSM_ASSERT(other);
        if (other->desc.layer < slot->desc.layer || other == slot->family.parent)
            break;
        modals -= other->desc.modal;
        if (hpsm__window_blocks(other))
            below = other->below;
    }
    return below;
}

/* From the top down, so that they keep their order. */
static void order_lift_popups_over(window_slot *slot) {
    window_slot *other = slot->below;
    while (other) {
        window_slot *next = other->below;
        if (hpsm__popup_descends_from(other, slot)) {
            hpsm__window_take_off(other);
            order_insert(other, slot);
        }
        other = next;
    }
}

void hpsm__window_put_on_top(window_slot *slot) {
    hpsm__window_take_off(slot);
    order_insert(slot, order_find_place(slot));
    if (hpsm__popups_any_visible(slot))
        order_lift_popups_over(slot);
    hpsm__popup_make_last(slot);
}

/* The index is filled in only as far as it is read, and starts again when the order changes. */
static window_slot *order_at(hpsm_windows *manager, size_t place) {
    window_slot **index = manager->index;
    for (size_t i = manager->indexed; i <= place; i = ++manager->indexed)
        index[i] = i == 0 ? manager->bottom : index[i - 1]->above;
    return index[place];
}

bool hpsm_windows_visible(const hpsm_windows *manager, size_t index, hpsm_window *window) {
    bool found = manager && index < manager->visible;
    if (window)
        *window = found ? order_at(manager->top->handle.manager, index)->handle : (hpsm_window){0};
    return found;
}
