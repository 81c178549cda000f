/* A manager's memory, and its windows' machines.
 *
 * Programs give managers a fixed arena, so one whose windows are all plain may take no more than it
 * did in the first release. What only the full chart needs is therefore a block apart, which is
 * allocated when the first such window is added.
 */
#include "internal.h"

static size_t windows_machine_bytes(const hpsm_chart *chart) {
    return hpsm__kit_aligned(hpsm_machine_size(chart));
}

hpsm_windows *hpsm__windows_allocate(const hpsm_windows_desc *desc, hpsm_error *error) {
    hpsm_chart *chart = hpsm__window_chart(desc, false, error);
    if (!chart)
        return NULL;
    size_t slots = hpsm__kit_aligned(sizeof(hpsm_windows));
    size_t machines = slots + desc->capacity * sizeof(window_slot);
    size_t loads = machines + desc->capacity * windows_machine_bytes(chart);
    size_t index = loads + desc->loads * sizeof(window_load);
    size_t untold = index + desc->capacity * sizeof(window_slot *);
    size_t observers = untold + desc->capacity * sizeof(window_slot *);
    size_t size = observers + (desc->on_state_changed ? desc->capacity * sizeof(hpsm_observer) : 0);
    void *memory = hpsm__allocate_object(&desc->allocator, size, WINDOWS_NAME, error);
    if (!memory) {
        hpsm_chart_destroy(chart);
        return NULL;
    }
    unsigned char *bytes = memory;
    hpsm_windows *manager = memory;
    *manager = (hpsm_windows){.desc = *desc,
                              .plain = {chart, bytes + machines},
                              .slots = (window_slot *)(void *)(bytes + slots),
                              .loads = (window_load *)(void *)(bytes + loads),
                              .index = (window_slot **)(void *)(bytes + index),
                              .untold = (window_slot **)(void *)(bytes + untold),
                              .observers = (hpsm_observer *)(void *)(bytes + observers)};
    return manager;
}

static bool window_needs_full_chart(const hpsm_window_desc *desc) {
    return desc->open_time > 0 || desc->close_time > 0 || desc->keep || desc->reopens ||
           desc->parent.id;
}

bool hpsm__windows_make_room(hpsm_windows *manager, const hpsm_window_desc *desc,
                             hpsm_error *error) {
    if (manager->full.chart || !window_needs_full_chart(desc))
        return true;
    hpsm_chart *chart = hpsm__window_chart(&manager->desc, true, error);
    if (!chart)
        return false;
    size_t machines = manager->desc.capacity * sizeof(window_result);
    size_t size = machines + manager->desc.capacity * windows_machine_bytes(chart);
    void *memory = hpsm__allocate_object(&manager->desc.allocator, size, WINDOWS_NAME, error);
    if (!memory) {
        hpsm_chart_destroy(chart);
        return false;
    }
    manager->results = memory;
    manager->full = (window_machines){chart, (unsigned char *)memory + machines};
    return true;
}

hpsm_machine *hpsm__window_place_machine(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    window_machines kind = window_needs_full_chart(&slot->desc) ? manager->full : manager->plain;
    HPSM_ASSERT(kind.chart);
    size_t bytes = windows_machine_bytes(kind.chart);
    return hpsm_machine_init(kind.memory + hpsm__window_index(slot) * bytes, bytes, kind.chart,
                             slot, NULL);
}

void hpsm__windows_release(hpsm_windows *manager) {
    if (manager->full.chart) {
        hpsm_chart_destroy(manager->full.chart);
        hpsm__release(&manager->desc.allocator, manager->results);
    }
    hpsm_chart_destroy(manager->plain.chart);
    hpsm__release(&manager->desc.allocator, manager);
}
