/* Loads, which are all that other threads see of the window kit. Each is shared through one word,
 * so that a handle's generation is checked in the same operation that acts on it. The word has
 * room for only 18 bits of generation, and small targets have no wider atomics, so a second word,
 * the era, counts how often those have wrapped. */
#include "internal.h"

#define LOAD_PHASE 0x7U
#define LOAD_CANCELLED 0x8U
#define LOAD_PROGRESS 0x3FF0U
#define LOAD_PROGRESS_UNIT 0x10U
#define LOAD_PROGRESS_STEPS 1000
#define LOAD_GENERATION 0xFFFFC000U
#define LOAD_GENERATION_UNIT 0x4000U
#define LOAD_GENERATION_BITS 18U
#define LOAD_SERIAL_BITS (32U + LOAD_GENERATION_BITS)

window_load_phase hpsm__load_phase(window_load *load) {
    return (window_load_phase)(hpsm__atomic_load(&load->word) & LOAD_PHASE);
}

double hpsm__load_fraction(window_load *load) {
    uint32_t steps = (hpsm__atomic_load(&load->word) & LOAD_PROGRESS) / LOAD_PROGRESS_UNIT;
    return (double)steps / LOAD_PROGRESS_STEPS;
}

hpsm_id hpsm__load_outcome(window_load *load) {
    if (!load)
        return WINDOW_ON_FAILED;
    window_load_phase phase = hpsm__load_phase(load);
    if (phase == WINDOW_LOAD_FINISHED)
        return WINDOW_ON_LOADED;
    return phase == WINDOW_LOAD_FAILED ? WINDOW_ON_FAILED : 0;
}

void hpsm__load_retire(hpsm_windows *manager, window_load *load) {
    uint32_t word = hpsm__atomic_load(&load->word);
    uint32_t next = (word & LOAD_GENERATION) + LOAD_GENERATION_UNIT;
    /* The era moves first, so whoever has read a word of the new era cannot read the old era. */
    if (next == 0)
        hpsm__atomic_add(&load->era, 1);
    hpsm__atomic_store(&load->word, next);
    if (word & LOAD_CANCELLED)
        manager->cancelled_loads--;
    uint32_t index = (uint32_t)(load - manager->loads);
    if (index < manager->first_free_load)
        manager->first_free_load = index;
}

static void load_discard_if_unwanted(hpsm_windows *manager, window_load *load) {
    hpsm_id outcome = hpsm__load_outcome(load);
    if (!outcome || !(hpsm__atomic_load(&load->word) & LOAD_CANCELLED))
        return;
    /* Retired first, because `release` may come back here. */
    hpsm__load_retire(manager, load);
    if (outcome == WINDOW_ON_LOADED && load->release)
        load->release(load->content, load->user);
}

void hpsm__load_cancel(hpsm_windows *manager, window_load *load) {
    manager->cancelled_loads++;
    hpsm__atomic_or(&load->word, LOAD_CANCELLED);
    load_discard_if_unwanted(manager, load);
}

void hpsm__load_sweep(hpsm_windows *manager) {
    for (uint32_t i = 0; i < manager->desc.loads && manager->cancelled_loads > 0; i++)
        load_discard_if_unwanted(manager, &manager->loads[i]);
}

static window_load *load_find_free(hpsm_windows *manager) {
    /* A cancelled load may have ended anywhere, and its room is then the first choice. */
    uint32_t first = manager->cancelled_loads > 0 ? 0 : manager->first_free_load;
    for (uint32_t i = first; i < manager->desc.loads; i++) {
        load_discard_if_unwanted(manager, &manager->loads[i]);
        if (hpsm__load_phase(&manager->loads[i]) == WINDOW_LOAD_FREE)
            return &manager->loads[i];
        if (i == manager->first_free_load)
            manager->first_free_load++;
    }
    return NULL;
}

/* How many loads have had this room before the one that `word` was read for. */
static uint64_t load_serial(window_load *load, uint32_t word) {
    return (uint64_t)hpsm__atomic_load(&load->era) << LOAD_GENERATION_BITS |
           word / LOAD_GENERATION_UNIT;
}

void hpsm__load_begin(window_slot *slot) {
    hpsm_windows *manager = slot->handle.manager;
    window_load *load = slot->load = load_find_free(manager);
    if (!load)
        return;
    load->release = slot->desc.release;
    load->user = slot->desc.user;
    uint64_t number = (uint64_t)(load - manager->loads) + 1;
    uint64_t serial = load_serial(load, hpsm__atomic_add(&load->word, WINDOW_LOAD_RUNNING));
    hpsm_load handle = {slot->handle, number << LOAD_SERIAL_BITS | serial};
    if (slot->desc.load)
        slot->desc.load(handle, hpsm__window_payload(&slot->payload), slot->desc.user);
    else
        hpsm_load_finish(handle, NULL);
}

static window_load *load_of(hpsm_load handle) {
    hpsm_windows *manager = handle.window.manager;
    uint64_t index = (handle.id >> LOAD_SERIAL_BITS) - 1;
    return manager && index < manager->desc.loads ? &manager->loads[index] : NULL;
}

static bool load_is_running(hpsm_load handle, window_load *load, uint32_t word) {
    return (word & LOAD_PHASE) == WINDOW_LOAD_RUNNING &&
           load_serial(load, word) == handle.id % (UINT64_C(1) << LOAD_SERIAL_BITS);
}

/* Sets one field of the word, provided that the handle's load is still running. */
static window_load *load_set(hpsm_load handle, uint32_t field, uint32_t value) {
    window_load *load = load_of(handle);
    if (!load)
        return NULL;
    uint32_t word = hpsm__atomic_load(&load->word);
    while (load_is_running(handle, load, word))
        if (hpsm__atomic_replace(&load->word, &word, (word & ~field) | value))
            return load;
    return NULL;
}

static hpsm_result load_end(hpsm_load handle, window_load_phase phase, void *content,
                            const char *why) {
    window_load *load = load_set(handle, LOAD_PHASE, WINDOW_LOAD_ENDING);
    if (!load)
        return HPSM_E_STALE;
    if (phase == WINDOW_LOAD_FINISHED)
        load->content = content;
    else
        hpsm__kit_copy_text(load->why, sizeof load->why, why);
    /* The manager may be destroyed as soon as the load has ended. */
    hpsm_windows_desc desc = handle.window.manager->desc;
    hpsm__atomic_add(&load->word, (uint32_t)(phase - WINDOW_LOAD_ENDING));
    if (desc.wake)
        desc.wake(desc.user);
    return HPSM_OK;
}

hpsm_result hpsm_load_finish(hpsm_load load, void *content) {
    return load_end(load, WINDOW_LOAD_FINISHED, content, NULL);
}

hpsm_result hpsm_load_fail(hpsm_load load, const char *why) {
    return load_end(load, WINDOW_LOAD_FAILED, NULL, why && *why ? why : "the load failed");
}

hpsm_result hpsm_load_progress(hpsm_load load, double fraction) {
    uint32_t steps = 0;
    if (fraction > 0) /* The half step makes 0.29 read back as 0.29. */
        steps = (uint32_t)(((fraction < 1 ? fraction : 1) * 2 * LOAD_PROGRESS_STEPS + 1) / 2);
    return load_set(load, LOAD_PROGRESS, steps * LOAD_PROGRESS_UNIT) ? HPSM_OK : HPSM_E_STALE;
}

bool hpsm_load_cancelled(hpsm_load load) {
    window_load *found = load_of(load);
    if (!found)
        return true;
    uint32_t word = hpsm__atomic_load(&found->word);
    return !load_is_running(load, found, word) || (word & LOAD_CANCELLED);
}
