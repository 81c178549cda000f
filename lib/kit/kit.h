/* What the kits share: reading a description or a result, and copying texts and payloads. */
#ifndef HPSM_KIT_H
#define HPSM_KIT_H

#include "../base/aligned.h"
#include "../base/allocator.h"

#include <hpsm/hpsm.h>

/* Clears the error and copies a caller's description, which may be NULL, older or newer. */
bool hpsm__kit_read(void *ours, size_t our_size, const void *theirs, size_t their_size,
                    const char *name, hpsm_error *error);

/* Copies as much of a text as fits, without cutting a UTF-8 character in two. */
void hpsm__kit_copy_text(char *to, size_t size, const char *text);

/* Whether a payload, or the lack of one, can be kept in `room` bytes aligned for any type. */
bool hpsm__kit_payload_fits(const hpsm_payload *payload, size_t room);

/* Copies a payload that fits into `room`. The copy of no payload has no value. */
hpsm_payload hpsm__kit_keep_payload(const hpsm_payload *payload, void *room);

/* Whether a machine turned an event away unheard, as it does while a tracer runs. */
static inline bool hpsm__kit_was_refused(hpsm_result result) {
    return result < 0 && result != HPSM_E_STEP_LIMIT;
}

static inline size_t hpsm__kit_aligned(size_t size) {
    return (size + _Alignof(hpsm__max_align) - 1) / _Alignof(hpsm__max_align) *
           _Alignof(hpsm__max_align);
}

#endif
