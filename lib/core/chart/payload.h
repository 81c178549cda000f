/* The types of payloads: which can be carried, and which are the same. */
#ifndef HPSM_CORE_PAYLOAD_H
#define HPSM_CORE_PAYLOAD_H

#include "common.h"

/* A linker mostly merges equal strings, so callers compare the addresses first. */
bool hpsm__same_type_name(const char *a, const char *b);

static inline bool can_carry(const hpsm_type *type) {
    return type->name && type->size > 0 && type->size <= HPSM_QUEUE_BYTES && type->align > 0 &&
           type->align <= MAX_ALIGN && (type->align & (type->align - 1)) == 0;
}

/* Having none is no fault. */
static inline bool is_bad_payload(const hpsm_payload *payload) {
    return payload && (!payload->value || !can_carry(&payload->type));
}

#endif
