/* The result callbacks of hpsm_window_ask(), each of which runs exactly once. */
#include "internal.h"

#include <string.h>

/* Takes the asker of a request out of those that wait. A request may have none. */
static window_asker askers_remove(window_askers *askers, uint32_t turn) {
    for (uint32_t i = 0; i < askers->count; i++) {
        window_asker asker = askers->waiting[i];
        if (asker.turn != turn)
            continue;
        askers->count--;
        memmove(&askers->waiting[i], &askers->waiting[i + 1], (askers->count - i) * sizeof asker);
        return asker;
    }
    return (window_asker){0};
}

hpsm_result hpsm__askers_send(window_slot *slot, const hpsm_payload *payload, window_asker asker) {
    window_askers *askers = &slot->askers;
    HPSM_ASSERT(slot->calls > 0);
    if (asker.on_result && askers->count == WINDOW_WAITING_ASKERS)
        return HPSM_E_QUEUE_FULL;
    asker.turn = askers->sent++;
    if (asker.on_result)
        askers->waiting[askers->count++] = asker;
    hpsm_id event = slot->desc.reopens ? WINDOW_ON_REOPEN : WINDOW_ON_OPEN;
    hpsm_result result = hpsm_machine_send(slot->machine, event, payload);
    if (result != HPSM_OK && result != HPSM_QUEUED && result != HPSM_E_STEP_LIMIT) {
        askers_remove(askers, asker.turn);
        askers->sent--;
    }
    return result;
}

void hpsm__askers_take_next(window_slot *slot) {
    hpsm__askers_answer(slot, NULL);
    slot->askers.current = askers_remove(&slot->askers, slot->askers.served++);
}

/* Its asker is answered later, as it could not call the window while a drop is reported. */
void hpsm__askers_skip_next(window_slot *slot) {
    slot->askers.served++;
}

void hpsm__askers_answer(window_slot *slot, const hpsm_payload *result) {
    window_asker asker = slot->askers.current;
    slot->askers.current = (window_asker){0};
    if (asker.on_result)
        asker.on_result(slot->handle, result, asker.user);
}

void hpsm__askers_dismiss(window_slot *slot) {
    window_askers *askers = &slot->askers;
    while (askers->count) {
        window_asker asker = askers_remove(askers, askers->waiting[0].turn);
        asker.on_result(slot->handle, NULL, asker.user);
    }
}
