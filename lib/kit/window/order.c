/* The order of the visible windows: by layer, and with each popup over its parent. */
#include "internal.h"

static void order_set(hpsm_windows *manager, size_t place, window_slot *slot) {
    manager->order[place] = slot;
    slot->place = place;
}

/* Moves a window to a place, and shifts those in between. */
static void order_move(window_slot *slot, size_t place) {
    hpsm_windows *manager = slot->handle.manager;
    HPSM_ASSERT(place < manager->visible && manager->order[slot->place] == slot);
    for (size_t i = slot->place; i < place; i++)
        order_set(manager, i, manager->order[i + 1]);
    for (size_t i = slot->place; i > place; i--)
        order_set(manager, i, manager->order[i - 1]);
    order_set(manager, place, slot);
    /* The blocked windows must stay one run from the bottom, whose end focus.c then moves. */
    slot->blocked = place + 1 < manager->visible && manager->order[place + 1]->blocked;
    hpsm__focus_note(slot);
}

static void order_remove(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    order_move(slot, manager->visible - 1);
    manager->visible--;
    manager->modals -= slot->desc.modal;
    slot->visible = false;
}

static void order_insert(window_slot *slot, size_t place) {
    hpsm_windows *manager = slot->handle.manager;
    order_set(manager, manager->visible++, slot);
    manager->modals += slot->desc.modal;
    slot->visible = true;
    order_move(slot, place);
}

/* Where a window that is not in the order belongs: at the top of its layer, but unless it is modal,
 * under each window there that blocks. A popup goes over its parent even so. */
static size_t order_place_for(const window_slot *slot) {
    const hpsm_windows *manager = slot->handle.manager;
    size_t place = manager->visible;
    while (place > 0 && manager->order[place - 1]->desc.layer > slot->desc.layer)
        place--;
    size_t modals = slot->desc.modal ? 0 : manager->modals;
    for (size_t i = place; i > 0 && modals > 0; i--) {
        const window_slot *other = manager->order[i - 1];
        if (other->desc.layer < slot->desc.layer || other == slot->family.parent)
            break;
        modals -= other->desc.modal;
        if (hpsm__window_blocks(other))
            place = i - 1;
    }
    return place;
}

/* From the top down, so that they keep their order. */
static void order_lift_popups_over(window_slot *slot) {
    const hpsm_windows *manager = slot->handle.manager;
    for (size_t i = slot->place; i > 0; i--)
        if (hpsm__popup_descends_from(manager->order[i - 1], slot))
            order_move(manager->order[i - 1], slot->place);
}

void hpsm__window_put_on_top(window_slot *slot) {
    if (slot->visible)
        order_remove(slot);
    order_insert(slot, order_place_for(slot));
    if (slot->family.first)
        order_lift_popups_over(slot);
    window_slot *parent = slot->family.parent;
    if (parent && parent->family.last != slot) {
        hpsm__popup_unlink(slot);
        hpsm__popup_link(slot, parent);
    }
    hpsm__focus_update(slot->handle.manager);
}

void hpsm__window_take_off(window_slot *slot) {
    if (!slot->visible)
        return;
    order_remove(slot);
    hpsm__focus_update(slot->handle.manager);
}

bool hpsm_windows_visible(const hpsm_windows *manager, size_t index, hpsm_window *window) {
    bool found = manager && index < manager->visible;
    if (window)
        *window = found ? manager->order[index]->handle : (hpsm_window){0};
    return found;
}
