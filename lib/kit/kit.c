#include "kit.h"

#include <string.h>

bool hpsm__kit_refuse(hpsm_error *error, hpsm_result code, const char *name, const char *why) {
    char shortened[96];
    hpsm__kit_copy_text(shortened, sizeof shortened, name);
    hpsm__set_error(error, code, "%s: %s", shortened, why);
    return false;
}

bool hpsm__kit_read(void *ours, size_t our_size, const void *theirs, size_t their_size,
                    const char *name, hpsm_error *error) {
    hpsm__clear_error(error);
    memset(ours, 0, our_size);
    if (!theirs)
        return true;
    for (size_t i = our_size; i < their_size; i++)
        if (((const unsigned char *)theirs)[i])
            return hpsm__kit_refuse(error, HPSM_E_VERSION, name,
                                    "its description sets a field that needs a later hpsm");
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    return true;
}

void *hpsm__kit_allocate(const hpsm_allocator *allocator, size_t size, const char *name,
                         hpsm_error *error) {
    if (hpsm__is_half_allocator(allocator)) {
        hpsm__kit_refuse(error, HPSM_E_ARGUMENT, name, HPSM__HALF_ALLOCATOR);
        return NULL;
    }
    void *memory = hpsm__allocate(allocator, size);
    if (!memory) {
        hpsm__kit_refuse(error, HPSM_E_MEMORY, name, "out of memory");
        return NULL;
    }
    return memset(memory, 0, size);
}

void hpsm__kit_copy_text(char *to, size_t size, const char *text) {
    size_t length = 0;
    while (length < size - 1 && text[length])
        length++;
    while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U)
        length--;
    memmove(to, text, length);
    to[length] = '\0';
}

bool hpsm__kit_payload_fits(const hpsm_payload *payload, size_t room) {
    return !payload || (payload->value && payload->type.name && payload->type.size <= room &&
                        payload->type.align <= _Alignof(max_align_t));
}

hpsm_payload hpsm__kit_keep_payload(const hpsm_payload *payload, void *room) {
    if (!payload)
        return (hpsm_payload){0};
    return (hpsm_payload){payload->type, memcpy(room, payload->value, payload->type.size)};
}
