/* The manager: making and destroying it, and what it does to all its windows at once. */
#include "internal.h"

#include "../../base/seconds.h"

#include <math.h>

static bool windows_complete_desc(hpsm_windows_desc *desc, hpsm_error *error) {
    if (desc->capacity > HPSM_MAX_WINDOWS || desc->loads > HPSM_MAX_WINDOWS)
        return hpsm__refuse_named(error, HPSM_E_LIMIT, WINDOWS_NAME,
                                  "capacity or loads is over HPSM_MAX_WINDOWS");
    if (!desc->capacity)
        desc->capacity = 16;
    if (!desc->loads)
        desc->loads = desc->capacity + 16;
    return true;
}

hpsm_windows *hpsm_windows_create_sized(const hpsm_windows_desc *desc, size_t size,
                                        hpsm_error *error) {
    hpsm_windows_desc ours;
    if (!hpsm__kit_read(&ours, sizeof ours, desc, size, WINDOWS_NAME, error) ||
        !windows_complete_desc(&ours, error))
        return NULL;
    return hpsm__windows_allocate(&ours, error);
}

static bool windows_any_load(const hpsm_windows *manager, window_load_phase from,
                             window_load_phase to) {
    for (uint32_t i = 0; i < manager->desc.loads; i++) {
        window_load_phase phase = hpsm__load_phase(&manager->loads[i]);
        if (phase >= from && phase <= to)
            return true;
    }
    return false;
}

hpsm_result hpsm_windows_destroy(hpsm_windows *manager) {
    if (!manager)
        return HPSM_OK;
    if (manager->calls || windows_any_load(manager, WINDOW_LOAD_RUNNING, WINDOW_LOAD_ENDING))
        return HPSM_E_BUSY;
    manager->calls++;
    manager->dying = true;
    hpsm_windows_close_all(manager);
    hpsm__load_sweep(manager);
    for (uint32_t i = 0; i < manager->desc.capacity; i++)
        hpsm_window_remove(manager->slots[i].handle);
    hpsm__windows_release(manager);
    return HPSM_OK;
}

static hpsm_result windows_first_error(hpsm_result so_far, hpsm_result next) {
    return so_far == HPSM_OK && next < 0 ? next : so_far;
}

static hpsm_id windows_news_for(const window_slot *slot) {
    bool waits = slot->state == HPSM_WINDOW_LOADING || slot->state == HPSM_WINDOW_PRELOADING;
    return waits ? hpsm__load_outcome(slot->load) : 0;
}

/* A window comes into view from the moment it is visible, even while it loads. */
static bool windows_is_animating(const window_slot *slot) {
    return slot->visible && (slot->openness < 1 || slot->state == HPSM_WINDOW_OPENING ||
                             hpsm__window_is_going(slot->state));
}

/* The chart's timers count the same time, and make the move when the way is done. */
static void windows_animate(window_slot *slot, double dt) {
    if (hpsm__window_is_going(slot->state)) {
        double left = slot->openness * slot->desc.close_time - dt;
        slot->openness = left > 0 ? left / slot->desc.close_time : 0;
    } else {
        double done = slot->openness * slot->desc.open_time + dt;
        slot->openness = done < slot->desc.open_time ? done / slot->desc.open_time : 1;
    }
}

/* A load that has ended comes before the clock, so that a slow frame cannot time it out. */
static hpsm_result windows_update_one(window_slot *slot, double dt) {
    hpsm_id outcome = windows_news_for(slot);
    if (outcome)
        return hpsm__window_send(slot, outcome, NULL);
    if (!slot->machine || slot->fresh)
        return HPSM_OK;
    /* What is left of dt after a timer must not count against a load or a way that it prompts. */
    double left = hpsm_machine_next_deadline(slot->machine);
    hpsm__window_begin_call(slot);
    return hpsm__window_end_call(slot, hpsm_machine_update(slot->machine, dt < left ? dt : left));
}

hpsm_result hpsm_windows_update(hpsm_windows *manager, double dt) {
    if (!manager || !hpsm__is_time(dt))
        return HPSM_E_ARGUMENT;
    if (manager->calls)
        return HPSM_E_BUSY;
    manager->calls++;
    for (uint32_t i = 0; i < manager->desc.capacity; i++) {
        window_slot *slot = &manager->slots[i];
        slot->fresh = false;
        if (windows_is_animating(slot))
            windows_animate(slot, dt);
    }
    hpsm__load_sweep(manager);
    hpsm_result result = HPSM_OK;
    for (uint32_t i = 0; i < manager->desc.capacity; i++)
        result = windows_first_error(result, windows_update_one(&manager->slots[i], dt));
    hpsm__windows_end_call(manager);
    return result;
}

double hpsm_windows_next_deadline(const hpsm_windows *manager) {
    double soonest = (double)INFINITY;
    if (!manager)
        return soonest;
    if (manager->untold_count > 0 ||
        windows_any_load(manager, WINDOW_LOAD_FINISHED, WINDOW_LOAD_FAILED))
        return 0;
    for (uint32_t i = 0; i < manager->desc.capacity; i++) {
        const window_slot *slot = &manager->slots[i];
        if (windows_news_for(slot) || windows_is_animating(slot))
            return 0;
        double deadline = slot->load ? hpsm_machine_next_deadline(slot->machine) : soonest;
        soonest = deadline < soonest ? deadline : soonest;
    }
    return soonest;
}

/* Asked afresh each time, because a callback may reorder, open or close any window. No slot before
 * `*first` is marked. */
static window_slot *windows_next_to_close(hpsm_windows *manager, uint32_t *first) {
    for (window_slot *slot = manager->top; slot; slot = slot->below)
        if (slot->marked)
            return slot;
    for (; *first < manager->desc.capacity; ++*first)
        if (manager->slots[*first].marked)
            return &manager->slots[*first];
    return NULL;
}

hpsm_result hpsm_windows_close_all(hpsm_windows *manager) {
    if (!manager)
        return HPSM_E_ARGUMENT;
    manager->calls++;
    for (uint32_t i = 0; i < manager->desc.capacity; i++) {
        window_slot *slot = &manager->slots[i];
        slot->marked = hpsm__window_is_open(slot->state);
    }
    hpsm_result result = HPSM_OK;
    uint32_t first = 0;
    for (window_slot *slot = windows_next_to_close(manager, &first); slot;
         slot = windows_next_to_close(manager, &first)) {
        slot->marked = false;
        result = windows_first_error(result, hpsm__window_send(slot, WINDOW_ON_CLOSE, NULL));
    }
    for (uint32_t i = 0; i < manager->desc.capacity; i++) {
        window_slot *slot = &manager->slots[i];
        if (slot->state == HPSM_WINDOW_PRELOADING)
            result = windows_first_error(result, hpsm__window_send(slot, WINDOW_ON_EVICT, NULL));
    }
    hpsm__windows_end_call(manager);
    return result;
}
