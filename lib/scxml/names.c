#include "names.h"

#include <string.h>

static const uint64_t EMPTY_HASH = 0xCBF29CE484222325U;

static uint64_t hash_byte(uint64_t hash, char byte) {
    return (hash ^ (unsigned char)byte) * 0x100000001B3U;
}

static uint64_t hash_of(struct span name) {
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < name.size; i++)
        hash = hash_byte(hash, name.text[i]);
    return hash;
}

/* The slot that holds the name, or the empty one where it belongs. */
static hpsm_id *slot_of(const struct names *set, struct span name, uint64_t hash) {
    for (size_t at = (size_t)(hash ^ hash >> 32);; at++) {
        hpsm_id *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot)
            return slot;
        struct span held = set->names[*slot - 1];
        if (held.size == name.size && memcmp(held.text, name.text, name.size) == 0)
            return slot;
    }
}

hpsm_id hpsm__scxml_names_find(const struct names *set, struct span name) {
    return set->count ? *slot_of(set, name, hash_of(name)) : 0;
}

hpsm_id hpsm__scxml_names_find_prefix(const struct names *set, struct span name) {
    hpsm_id longest = 0;
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < name.size && set->count; hash = hash_byte(hash, name.text[i++])) {
        hpsm_id found = name.text[i] == '.' ? *slot_of(set, (struct span){name.text, i}, hash) : 0;
        longest = found ? found : longest;
    }
    return longest;
}

static bool make_slots(struct names *set, hpsm__arena *arena) {
    if ((size_t)set->count * 2 < set->slot_count)
        return true;
    size_t slot_count = set->slot_count ? set->slot_count * 2 : 16;
    hpsm_id *slots = HPSM__TAKE(arena, hpsm_id, slot_count);
    if (!slots)
        return false;
    set->slots = slots;
    set->slot_count = slot_count;
    for (hpsm_id i = 0; i < set->count; i++)
        *slot_of(set, set->names[i], hash_of(set->names[i])) = i + 1;
    return true;
}

hpsm_id hpsm__scxml_names_add(struct names *set, hpsm__arena *arena, struct span name) {
    hpsm_id known = hpsm__scxml_names_find(set, name);
    if (known || !make_slots(set, arena))
        return known;
    set->names = hpsm__arena_grow(arena, set->names, (size_t)set->count + 1, sizeof *set->names);
    const char *copy = arena_copy(arena, name);
    if (arena->failed)
        return 0;
    set->names[set->count] = (struct span){copy, name.size};
    *slot_of(set, name, hash_of(name)) = set->count + 1;
    return ++set->count;
}
