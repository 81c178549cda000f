#include "kit.h"

#include "../base/sized.h"

#include <string.h>

bool hpsm__kit_read(void *ours, size_t our_size, const void *theirs, size_t their_size,
                    const char *name, hpsm_error *error) {
    hpsm__clear_error(error);
    if (!theirs) {
        memset(ours, 0, our_size);
        return true;
    }
    return hpsm__read_sized(ours, our_size, theirs, their_size) ||
           hpsm__refuse_named(error, HPSM_E_VERSION, name,
                              "its description sets a field that needs a later hpsm");
}

void hpsm__kit_copy_text(char *to, size_t size, const char *text) {
    size_t length = hpsm__utf8_cut(text, size - 1);
    memmove(to, text, length);
    to[length] = '\0';
}

bool hpsm__kit_payload_fits(const hpsm_payload *payload, size_t room) {
    return !payload || (payload->value && payload->type.name && payload->type.size <= room &&
                        payload->type.align <= _Alignof(hpsm__max_align));
}

hpsm_payload hpsm__kit_keep_payload(const hpsm_payload *payload, void *room) {
    if (!payload)
        return (hpsm_payload){0};
    return (hpsm_payload){payload->type, memcpy(room, payload->value, payload->type.size)};
}
