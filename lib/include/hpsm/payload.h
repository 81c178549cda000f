/** @file
 * Payloads: typed values carried by moves and events.
 *
 * hpsm copies a payload byte by byte when you send the event or ask for the move, so the value may
 * be a local variable.
 */
#ifndef HPSM_PAYLOAD_H
#define HPSM_PAYLOAD_H

#include <hpsm/base.h>

HPSM_BEGIN_DECLS

/** Identifies a type. Two types are the same if their sizes and names match, ignoring `struct`,
 * `union`, `enum`, `const` and spaces in the names. */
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

/** The #hpsm_type for type T, as a brace initialiser. */
#define HPSM_TYPE(T)                                                                               \
    { HPSM_SPELL(T), sizeof(T), _Alignof(T) }

/** Makes a payload from a pointer to T. Any other pointer does not compile. The payload lasts to
 * the end of the enclosing block; in C++, until its thread runs the same expression again. */
#define HPSM_PAYLOAD(T, ...)                                                                       \
    (&(const hpsm_payload){HPSM_TYPE(T), _Generic(1 ? (__VA_ARGS__) : (T const *)0,                \
                                                  T const * : (const void *)(__VA_ARGS__))})

/** A pointer to the payload's value if it is a T, or else NULL. */
#define HPSM_READ(T, payload) ((T const *)hpsm_payload_as((payload), (hpsm_type)HPSM_TYPE(T)))

#else

#include <type_traits>

/** @cond */
/* In C, a payload lasts to the end of its block, so a message can keep one. A C++ temporary would
 * be gone at the semicolon. So each use of the macro has a place for its payload, in each thread.
 */
struct hpsm_payload_place {
    hpsm_payload payload;
    bool in_use; /* The statement that filled it has not ended. */
};

/* Tells uses apart, by their line and text. A lambda would do, but cannot stand in a decltype. */
constexpr uint64_t hpsm_hash_of_use(const char *text, size_t size) {
    return size == 1 ? static_cast<unsigned char>(*text)
                     : hpsm_hash_of_use(text, size / 2) * (1000003 + size * size * 2) +
                           hpsm_hash_of_use(text + size / 2, size - size / 2);
}

template <typename T, uint64_t Use> static hpsm_payload_place *hpsm_place_of_use() {
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
    static thread_local hpsm_payload_place place;
    return &place;
#else
    return nullptr; /* Bare metal has no thread-local storage to link with. */
#endif
}

template <typename T> class hpsm_lasting_payload {
    static_assert(std::is_trivially_copyable<T>::value, "a payload is copied byte by byte");
    hpsm_payload_place own = {}; /* For a use that recursion has come back to. */
    hpsm_payload_place *chosen;

  public:
    hpsm_lasting_payload(hpsm_payload_place *place, hpsm_type type, const T *value)
        : chosen(place && !place->in_use ? place : &own) {
        *chosen = {{type, value}, true};
    }
    hpsm_lasting_payload(const hpsm_lasting_payload &) = delete;
    ~hpsm_lasting_payload() { chosen->in_use = false; }
    const hpsm_payload *get() const { return &chosen->payload; }
};

#define HPSM_PLACE(T, line, text)                                                                  \
    hpsm_place_of_use<T, hpsm_hash_of_use(HPSM_SPELL(line) text, sizeof(HPSM_SPELL(line) text))>()

#define HPSM_TYPE(T)                                                                               \
    { HPSM_SPELL(T), sizeof(T), alignof(T) }
#define HPSM_PAYLOAD(T, ...)                                                                       \
    (hpsm_lasting_payload<T>(HPSM_PLACE(T, __LINE__, #__VA_ARGS__), HPSM_TYPE(T), (__VA_ARGS__))   \
         .get())
#define HPSM_READ(T, payload)                                                                      \
    (static_cast<std::add_const_t<T> *>(hpsm_payload_as((payload), HPSM_TYPE(T))))
/** @endcond */

#endif

#endif
