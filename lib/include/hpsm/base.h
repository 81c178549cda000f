/** @file
 * Ids, handles and the other names that every header uses.
 *
 * These conventions hold throughout:
 * - A zeroed field means "not set". Times are in seconds.
 * - A field named `reserved` must start zeroed and is then left to the library.
 * - A function whose name ends in `_sized` is called through the inline function without that
 *   ending, which passes the size of each description so that an old program runs on a new library.
 * - A struct that the library lends by pointer, such as a move or a drop, may grow at its end, and
 *   an enum may gain values.
 */
#ifndef HPSM_BASE_H
#define HPSM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HPSM_VERSION_MAJOR 1 /**< Never changes: later versions only add. */
#define HPSM_VERSION_MINOR 1 /**< Rises when something is added. */
#define HPSM_VERSION_PATCH 0 /**< Rises when something is corrected. */

/** @cond */
#ifndef HPSM_API
#if defined(__GNUC__) && !defined(_WIN32)
#define HPSM_API __attribute__((visibility("default")))
#else
#define HPSM_API
#endif
#endif

#ifdef __cplusplus
#define HPSM_BEGIN_DECLS extern "C" {
#define HPSM_END_DECLS }
#else
#define HPSM_BEGIN_DECLS
#define HPSM_END_DECLS
#endif
/** @endcond */

/** The number of elements in an array. */
#define HPSM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/** Names a state or an event. Yours are positive and may be sparse; 0 is "not set". */
typedef int32_t hpsm_id;

/** The reserved ids. */
enum {
    HPSM_ROOT = -1,      /**< The compound state that holds every top-level state. */
    HPSM_ANY_STATE = -2, /**< As a transition's source: tried before all other transitions. */
    HPSM_NO_EVENT = -3,  /**< As a transition's event: it needs none. */
    HPSM_ANY_EVENT = -4  /**< In a transition or a defer list: matches every event. */
};

/** A list of ids that ends in 0, for a description. In C++, point to an array instead. */
#define HPSM_IDS(...) ((const hpsm_id[]){__VA_ARGS__, 0})

/** Names one activation of one machine, and is stale once that has exited. 0 names none. */
typedef uint64_t hpsm_token;

/** The kinds of move. A move works on the stack of one compound state, its scope. */
typedef enum hpsm_op {
    HPSM_CHANGE = 1, /**< Replaces the top of the stack. */
    HPSM_PUSH,       /**< Suspends the top and adds the target. */
    HPSM_POP,        /**< Removes the top and resumes what it covered. */
    HPSM_RESET,      /**< Clears the stack and adds the target. */
    HPSM_POP_TO,     /**< Removes whatever covers the newest suspended target, at every level. */
    HPSM_START,      /**< Only reported: the machine started. */
    HPSM_STOP,       /**< Only reported: the machine stopped. */
    HPSM_RESTORE,    /**< Only reported: the machine was restored from a snapshot. */
    /** Brings a suspended target to the top as it was left, or else pushes it. Either way the
     * target then counts as pushed, so a pop can close it. */
    HPSM_SWITCH,
    HPSM_RELOAD /**< Only reported: the machine has a new chart. */
} hpsm_op;

/** A compiled chart. Any number of machines and threads may share it. */
typedef struct hpsm_chart hpsm_chart;

/** One running instance of a chart. One thread drives it at a time. */
typedef struct hpsm_machine hpsm_machine;

/** What a hook knows and may ask for. It is valid until the hook returns. */
typedef struct hpsm_call hpsm_call;

/** Where memory comes from. Set both functions, or neither for malloc and free. */
typedef struct hpsm_allocator {
    void *(*allocate)(void *user, size_t size); /**< Aligns as malloc does; NULL on failure. */
    void (*release)(void *user, void *memory);  /**< Frees what `allocate` gave. */
    void *user;                                 /**< Passed to both. */
} hpsm_allocator;

#endif
