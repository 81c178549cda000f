/* A window's slot: adding and removing it, its handle, and keeping it while calls are under way. */
#include "internal.h"

#include "../../base/seconds.h"

/* An id is the count of windows added so far, then the index of the slot. */
window_slot *hpsm__window_find(hpsm_window window) {
    uint64_t index = window.id % HPSM_MAX_WINDOWS;
    if (!window.manager || !window.id || index >= window.manager->desc.capacity)
        return NULL;
    window_slot *slot = &window.manager->slots[index];
    return slot->handle.id == window.id ? slot : NULL;
}

static window_slot *slot_find_free(hpsm_windows *manager) {
    for (; manager->first_free_slot < manager->desc.capacity; manager->first_free_slot++)
        if (!manager->slots[manager->first_free_slot].machine)
            return &manager->slots[manager->first_free_slot];
    return NULL;
}

static bool slot_check_desc(const hpsm_window_desc *desc, hpsm_error *error) {
    if (!(desc->timeout >= 0))
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name,
                                  "timeout must be positive, or 0 for none");
    if (!hpsm__is_time(desc->open_time) || !hpsm__is_time(desc->close_time))
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name,
                                  "open_time and close_time must be finite, and not negative");
    if (desc->payload.size > HPSM_MAX_WINDOW_PAYLOAD)
        return hpsm__refuse_named(
            error, HPSM_E_PAYLOAD, desc->name,
            "its payload is over HPSM_MAX_WINDOW_PAYLOAD bytes: pass a pointer");
    if (desc->transient && desc->keep)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name,
                                  "a transient window is removed when it closes, so it cannot "
                                  "keep its content: set only one of the two");
    return true;
}

static bool slot_check_parent(const hpsm_windows *manager, const hpsm_window_desc *desc,
                              hpsm_error *error) {
    if (!desc->parent.manager && !desc->parent.id)
        return true;
    if (desc->parent.manager != manager)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name,
                                  "its parent belongs to another manager");
    const window_slot *parent = hpsm__window_find(desc->parent);
    if (!parent || parent->removed)
        return hpsm__refuse_named(error, HPSM_E_STALE, desc->name, "its parent has been removed");
    int depth = 0;
    for (; parent; parent = parent->family.parent)
        depth++;
    if (depth > WINDOW_POPUP_DEPTH)
        return hpsm__refuse_named(error, HPSM_E_LIMIT, desc->name,
                                  "popups nest 16 deep at most: give it a parent further out");
    return true;
}

static bool slot_may_add(hpsm_windows *manager, const hpsm_window_desc *desc, hpsm_error *error) {
    if (!manager)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name, "its manager is NULL");
    if (manager->dying)
        return hpsm__refuse_named(error, HPSM_E_BUSY, desc->name, "its manager is being destroyed");
    if (!slot_check_desc(desc, error) || !slot_check_parent(manager, desc, error))
        return false;
    if (!slot_find_free(manager))
        return hpsm__refuse_named(error, HPSM_E_LIMIT, desc->name,
                                  "the manager is full: remove a window, or raise its capacity");
    return true;
}

static void slot_pass_move_on(const hpsm_move *move, void *user) {
    const window_slot *slot = user;
    const hpsm_windows_desc *desc = &slot->handle.manager->desc;
    /* The machine stops when the handle is stale already. */
    if (move->op != HPSM_STOP)
        desc->on_state_changed(slot->handle, move, desc->user);
}

static void slot_start_machine(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    slot->machine = hpsm__window_place_machine(slot);
    hpsm_machine_start(slot->machine, NULL);
    if (manager->desc.on_state_changed) {
        hpsm_observer *observer = &manager->observers[hpsm__window_index(slot)];
        *observer = (hpsm_observer){.on_state_changed = slot_pass_move_on, .user = slot};
        hpsm_machine_subscribe(slot->machine, observer);
    }
}

hpsm_window hpsm_windows_add_sized(hpsm_windows *manager, const hpsm_window_desc *desc, size_t size,
                                   hpsm_error *error) {
    hpsm_window_desc ours;
    if (!hpsm__kit_read(&ours, sizeof ours, desc, size, "window", error))
        return (hpsm_window){0};
    if (!ours.name)
        ours.name = "window";
    ours.reopens = ours.reopens || ours.on_reopen;
    if (!slot_may_add(manager, &ours, error) || !hpsm__windows_make_room(manager, &ours, error))
        return (hpsm_window){0};
    window_slot *parent = hpsm__window_find(ours.parent);
    if (parent && ours.layer < parent->desc.layer)
        ours.layer = parent->desc.layer;

    window_slot *slot = slot_find_free(manager);
    size_t index = (size_t)(slot - manager->slots);
    bool listed = slot->listed; /* The window that had the slot may still be among the untold. */
    *slot = (window_slot){.handle = {manager, ++manager->added * HPSM_MAX_WINDOWS + index},
                          .desc = ours,
                          .listed = listed};
    if (parent)
        hpsm__popup_link(slot, parent);
    slot_start_machine(slot);
    return slot->handle;
}

/* A window is closed by now, unless its queue was full or dropped. Nothing can open it again. */
static void slot_empty(window_slot *slot) {
    if (hpsm__window_is_open(slot->state))
        hpsm__window_send(slot, WINDOW_ON_CLOSE, NULL);
    if (slot->state == HPSM_WINDOW_PRELOADING || slot->state == HPSM_WINDOW_KEPT)
        hpsm__window_send(slot, WINDOW_ON_EVICT, NULL);
    while (slot->family.first) {
        window_slot *popup = slot->family.first;
        hpsm__window_begin_call(popup);
        hpsm__popup_unlink(popup);
        popup->removed = true;
        hpsm__window_end_call(popup, HPSM_OK);
    }
}

static void slot_free(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    HPSM_ASSERT(slot->state == HPSM_WINDOW_CLOSED && !slot->visible);
    HPSM_ASSERT(!slot->askers.current.on_result && slot->askers.count == 0);
    if (slot->family.parent)
        hpsm__popup_unlink(slot);
    slot->handle.id = 0;
    hpsm_machine_destroy(slot->machine);
    slot->machine = NULL;
    slot->marked = false;
    uint32_t index = hpsm__window_index(slot);
    if (index < manager->first_free_slot)
        manager->first_free_slot = index;
}

void hpsm__window_begin_call(window_slot *slot) {
    slot->calls++;
    slot->handle.manager->calls++;
}

/* What cannot be done mid-step, such as destroying the machine, is done as the outermost call
 * returns. So is catching up with a parent whose event found the queue full. */
hpsm_result hpsm__window_end_call(window_slot *slot, hpsm_result result) {
    if (slot->calls == 1) {
        do {
            hpsm__askers_dismiss(slot);
            hpsm__popup_catch_up(slot);
        } while (slot->askers.count > 0);
        if (slot->removed) {
            slot_empty(slot);
            slot_free(slot);
        }
    }
    slot->calls--;
    hpsm__windows_end_call(slot->handle.manager);
    return result;
}

hpsm_result hpsm__window_send(window_slot *slot, hpsm_id event, const hpsm_payload *payload) {
    if (!slot)
        return HPSM_E_STALE;
    hpsm__window_begin_call(slot);
    /* Noted as the close is asked for, so that an open is refused and not queued in vain. */
    bool was_spent = slot->spent;
    if (event == WINDOW_ON_CLOSE || event == WINDOW_ON_BEGIN_CLOSE)
        slot->spent = was_spent || (slot->desc.transient && hpsm__window_is_open(slot->state));
    hpsm_result result = hpsm_machine_send(slot->machine, event, payload);
    if (result < 0)
        slot->spent = was_spent;
    return hpsm__window_end_call(slot, result);
}

hpsm_result hpsm_window_remove(hpsm_window window) {
    window_slot *slot = hpsm__window_find(window);
    if (!slot)
        return HPSM_E_STALE;
    bool was_removed = slot->removed;
    hpsm__window_begin_call(slot);
    slot->removed = true; /* Before closing, so that its own callbacks cannot open it again. */
    hpsm_result result = hpsm_machine_send(slot->machine, WINDOW_ON_CLOSE, NULL);
    if (hpsm__kit_was_refused(result))
        slot->removed = was_removed;
    return hpsm__window_end_call(slot, result == HPSM_UNHANDLED ? HPSM_OK : result);
}
