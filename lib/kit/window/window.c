/* One window: its slot and handle, and the calls that drive its machine. */
#include "internal.h"

/* An id is the count of windows added so far, then the index of the slot. */
static window_slot *window_find(hpsm_window window) {
    uint64_t index = window.id % HPSM_MAX_WINDOWS;
    if (!window.manager || !window.id || index >= window.manager->desc.capacity)
        return NULL;
    window_slot *slot = &window.manager->slots[index];
    return slot->handle.id == window.id ? slot : NULL;
}

static window_slot *window_find_free(hpsm_windows *manager) {
    for (uint32_t i = 0; i < manager->desc.capacity; i++)
        if (!manager->slots[i].machine)
            return &manager->slots[i];
    return NULL;
}

static bool window_may_add(hpsm_windows *manager, const hpsm_window_desc *desc, hpsm_error *error) {
    if (!manager)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name, "its manager is NULL");
    if (manager->dying)
        return hpsm__refuse_named(error, HPSM_E_BUSY, desc->name, "its manager is being destroyed");
    if (!(desc->timeout >= 0))
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name,
                                  "timeout must be positive, or 0 for none");
    if (desc->payload.size > HPSM_MAX_WINDOW_PAYLOAD)
        return hpsm__refuse_named(
            error, HPSM_E_PAYLOAD, desc->name,
            "its payload is over HPSM_MAX_WINDOW_PAYLOAD bytes: pass a pointer");
    if (!window_find_free(manager))
        return hpsm__refuse_named(error, HPSM_E_LIMIT, desc->name,
                                  "the manager is full: remove a window, or raise its capacity");
    return true;
}

hpsm_window hpsm_windows_add_sized(hpsm_windows *manager, const hpsm_window_desc *desc, size_t size,
                                   hpsm_error *error) {
    hpsm_window_desc ours;
    if (!hpsm__kit_read(&ours, sizeof ours, desc, size, "window", error))
        return (hpsm_window){0};
    if (!ours.name)
        ours.name = "window";
    if (!window_may_add(manager, &ours, error))
        return (hpsm_window){0};

    window_slot *slot = window_find_free(manager);
    size_t index = (size_t)(slot - manager->slots);
    size_t stride = hpsm__kit_aligned(hpsm_machine_size(manager->chart));
    *slot = (window_slot){.handle = {manager, ++manager->added * HPSM_MAX_WINDOWS + index},
                          .desc = ours};
    slot->machine =
        hpsm_machine_init(manager->machines + index * stride, stride, manager->chart, slot, NULL);
    hpsm_machine_start(slot->machine, NULL);
    return slot->handle;
}

static void window_begin_call(window_slot *slot) {
    slot->calls++;
    slot->handle.manager->calls++;
}

/* A machine cannot be destroyed mid-step, so a window is removed as its outermost call returns. */
static hpsm_result window_end_call(window_slot *slot, hpsm_result result) {
    if (slot->calls == 1 && slot->removed) {
        slot->handle.id = 0;
        hpsm_machine_destroy(slot->machine);
        slot->machine = NULL;
        slot->closing = false;
    }
    slot->calls--;
    slot->handle.manager->calls--;
    return result;
}

hpsm_result hpsm__window_send(window_slot *slot, hpsm_id event, const hpsm_payload *payload) {
    if (!slot)
        return HPSM_E_STALE;
    window_begin_call(slot);
    return window_end_call(slot, hpsm_machine_send(slot->machine, event, payload));
}

hpsm_result hpsm__window_update(window_slot *slot, double dt) {
    window_begin_call(slot);
    return window_end_call(slot, hpsm_machine_update(slot->machine, dt));
}

hpsm_result hpsm_window_open(hpsm_window window, const hpsm_payload *payload) {
    window_slot *slot = window_find(window);
    if (!slot)
        return HPSM_E_STALE;
    if (!hpsm__kit_payload_fits(payload, sizeof slot->payload_room) ||
        (slot->desc.payload.name && !hpsm_payload_as(payload, slot->desc.payload)))
        return HPSM_E_PAYLOAD;
    return hpsm__window_send(slot, WINDOW_ON_OPEN, payload);
}

hpsm_result hpsm_window_close(hpsm_window window, const hpsm_payload *result) {
    return hpsm__window_send(window_find(window), WINDOW_ON_CLOSE, result);
}

hpsm_result hpsm_window_show(hpsm_window window) {
    return hpsm__window_send(window_find(window), WINDOW_ON_SHOW, NULL);
}

hpsm_result hpsm_window_hide(hpsm_window window) {
    return hpsm__window_send(window_find(window), WINDOW_ON_HIDE, NULL);
}

hpsm_result hpsm_window_retry(hpsm_window window) {
    return hpsm__window_send(window_find(window), WINDOW_ON_RETRY, NULL);
}

hpsm_result hpsm_window_raise(hpsm_window window) {
    window_slot *slot = window_find(window);
    if (!slot)
        return HPSM_E_STALE;
    if (!slot->visible)
        return HPSM_UNHANDLED;
    if (hpsm__window_is_blocked(slot))
        return HPSM_GUARDED;
    hpsm__window_put_on_top(slot);
    return HPSM_OK;
}

hpsm_result hpsm_window_remove(hpsm_window window) {
    window_slot *slot = window_find(window);
    if (!slot)
        return HPSM_E_STALE;
    bool was_removed = slot->removed;
    window_begin_call(slot);
    slot->removed = true; /* Before closing, so that its own callbacks cannot open it again. */
    hpsm_result result = hpsm_machine_send(slot->machine, WINDOW_ON_CLOSE, NULL);
    if (result < 0 && result != HPSM_E_STEP_LIMIT)
        slot->removed = was_removed;
    return window_end_call(slot, result == HPSM_UNHANDLED ? HPSM_OK : result);
}

static double window_progress(const window_slot *slot) {
    if (slot->load)
        return hpsm__load_fraction(slot->load);
    return slot->loaded ? 1 : 0;
}

hpsm_window_status hpsm_window_status_of(hpsm_window window) {
    const window_slot *slot = window_find(window);
    if (!slot)
        return (hpsm_window_status){.state = HPSM_WINDOW_CLOSED, .name = "", .error = ""};
    return (hpsm_window_status){.state = slot->state,
                                .name = slot->desc.name,
                                .user = slot->desc.user,
                                .payload = slot->payload.value ? &slot->payload : NULL,
                                .content = slot->content,
                                .progress = window_progress(slot),
                                .error = slot->error,
                                .timed_out = slot->timed_out,
                                .visible = slot->visible,
                                .focused = hpsm_windows_focus(window.manager).id == window.id,
                                .blocked = hpsm__window_is_blocked(slot)};
}

hpsm_machine *hpsm_window_machine(hpsm_window window) {
    window_slot *slot = window_find(window);
    return slot ? slot->machine : NULL;
}
