/* Follows each payload, to show that it is delivered or reported exactly once, and whole. */
#include "world.h"

#include <string.h>

hpsm_type parcel_type(uint32_t number) {
    static const hpsm_type types[] = {
        {"large", 96, 4}, {"small", 4, 4}, {"medium", 20, 4}, {"small", 4, 4}};
    return types[number % HPSM_COUNT(types)];
}

static void fill(uint32_t *words, uint32_t number) {
    for (size_t i = 0; i < parcel_type(number).size / sizeof *words; i++)
        words[i] = number;
}

const hpsm_payload *wrap(world *in, wrapping *room) {
    if (!(in->features & PAYLOADS) || one_in(&in->dice, 2) || in->parcel_count + 1 == MAX_PARCELS)
        return NULL;
    uint32_t number = ++in->parcel_count;
    in->parcels[number] = (parcel){0};
    fill(room->words, number);
    room->payload = (hpsm_payload){parcel_type(number), room->words};
    return &room->payload;
}

uint32_t unwrap(const world *in, const hpsm_payload *payload) {
    if (!payload)
        return 0;
    const uint32_t *words = payload->value;
    uint32_t number = words[0];
    REQUIRE(in, number >= 1 && number <= in->parcel_count);
    REQUIRE(in, hpsm_payload_as(payload, parcel_type(number)));
    for (size_t i = 0; i < payload->type.size / sizeof *words; i++)
        REQUIRE(in, words[i] == number);
    return number;
}

static bool was_seen(const parcel *followed) {
    return followed->seen_by_states || followed->seen_by_transitions;
}

void parcel_sent(world *in, const hpsm_payload *payload, hpsm_result result) {
    if (!payload)
        return;
    parcel *sent = &in->parcels[unwrap(in, payload)];
    sent->accepted = result == HPSM_OK || result == HPSM_QUEUED || result == HPSM_DEFERRED ||
                     result == HPSM_E_STEP_LIMIT;
    sent->refused = !sent->accepted;
    REQUIRE(in, sent->accepted || (!was_seen(sent) && !sent->dropped));
}

void parcel_seen(world *in, const hpsm_payload *payload, uint64_t by_state,
                 uint64_t by_transition) {
    if (!payload)
        return;
    parcel *seen = &in->parcels[unwrap(in, payload)];
    REQUIRE(in, !seen->refused && !seen->dropped);
    REQUIRE(in, !(seen->seen_by_states & by_state) && !(seen->seen_by_transitions & by_transition));
    seen->seen_by_states |= by_state;
    seen->seen_by_transitions |= by_transition;
}

void parcel_dropped(world *in, const hpsm_payload *payload) {
    if (!payload)
        return;
    parcel *dropped = &in->parcels[unwrap(in, payload)];
    REQUIRE(in, !dropped->refused && !dropped->dropped && !was_seen(dropped));
    dropped->dropped = true;
}

void check_parcels(const world *in) {
    for (const parcel *each = in->parcels + 1; each <= in->parcels + in->parcel_count; each++)
        REQUIRE(in, each->refused || each->dropped || was_seen(each));
}

static size_t save_word(void *user, hpsm_id id, const void *word, void *bytes, size_t room) {
    (void)user, (void)id;
    if (room >= sizeof(uint32_t))
        memcpy(bytes, word, sizeof(uint32_t));
    return sizeof(uint32_t);
}

static bool load_word(void *user, hpsm_id id, const void *bytes, size_t size, void *word) {
    (void)user, (void)id;
    if (word && size == sizeof(uint32_t))
        memcpy(word, bytes, size);
    return size == sizeof(uint32_t);
}

static size_t save_parcel(void *user, hpsm_id event, const hpsm_payload *payload, void *bytes,
                          size_t room) {
    return save_word(user, event, payload->value, bytes, room);
}

static bool load_parcel(void *user, hpsm_id event, const void *bytes, size_t size, hpsm_type *type,
                        void *value) {
    uint32_t number = 0;
    if (!load_word(user, event, bytes, size, &number))
        return false;
    *type = parcel_type(number);
    if (value)
        fill(value, number);
    return true;
}

const hpsm_codec parcel_codec = {save_word, load_word, save_parcel, load_parcel, .user = NULL};
