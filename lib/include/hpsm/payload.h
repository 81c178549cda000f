/** @file
 * Typed values carried by moves and events.
 *
 * A payload is copied byte by byte when it is asked for, so it may be a local variable.
 */
#ifndef HPSM_PAYLOAD_H
#define HPSM_PAYLOAD_H

#include <hpsm/base.h>

HPSM_BEGIN_DECLS

/** A type's tag. Two are the same type when their sizes agree, and their names do without
 * `struct`, `union`, `enum`, `const` and spaces. */
typedef struct hpsm_type {
    const char *name; /**< Not copied, so it must outlive every use; NULL for no type. */
    uint32_t size;    /**< In bytes. */
    uint32_t align;   /**< A power of two. */
} hpsm_type;

/** A value and its type. Pass NULL for no payload. */
typedef struct hpsm_payload {
    hpsm_type type;    /**< What `value` points to. */
    const void *value; /**< The value. */
} hpsm_payload;

/** The payload's value if it has this type, or else NULL. See HPSM_READ(). */
HPSM_API const void *hpsm_payload_as(const hpsm_payload *payload, hpsm_type type);

HPSM_END_DECLS

/** @cond */
/* A step of its own, so that a type that is a macro is spelt alike wherever it is named. */
#define HPSM_SPELL(T) #T
/** @endcond */

#ifndef __cplusplus

/** The tag of type T, as a brace initialiser. */
#define HPSM_TYPE(T)                                                                               \
    { HPSM_SPELL(T), sizeof(T), _Alignof(T) }

/** A payload from a pointer to T, for use as an argument. Any other pointer does not compile. */
#define HPSM_PAYLOAD(T, ...)                                                                       \
    (&(const hpsm_payload){HPSM_TYPE(T), _Generic(1 ? (__VA_ARGS__) : (T const *)0,                \
                                                  T const * : (const void *)(__VA_ARGS__))})

/** A pointer to the payload's value if it is a T, or else NULL. */
#define HPSM_READ(T, payload) ((T const *)hpsm_payload_as((payload), (hpsm_type)HPSM_TYPE(T)))

#else

#include <type_traits>

/** @cond */
template <typename T> struct hpsm_typed_payload {
    static_assert(std::is_trivially_copyable<T>::value, "a payload is copied byte by byte");
    hpsm_payload payload;
    hpsm_typed_payload(hpsm_type type, const T *value) : payload{type, value} {}
    const hpsm_payload *get() const { return &payload; }
};

#define HPSM_TYPE(T)                                                                               \
    { HPSM_SPELL(T), sizeof(T), alignof(T) }
#define HPSM_PAYLOAD(T, ...) (hpsm_typed_payload<T>(HPSM_TYPE(T), (__VA_ARGS__)).get())
#define HPSM_READ(T, payload)                                                                      \
    (static_cast<std::add_const_t<T> *>(hpsm_payload_as((payload), HPSM_TYPE(T))))
/** @endcond */

#endif

#endif
