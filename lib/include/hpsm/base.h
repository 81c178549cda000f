/** @file
 * Ids, handles and the other names that every header uses.
 *
 * These conventions hold throughout:
 * - A zeroed field means "not set". Times are in seconds.
 * - A sentence such as "#HPSM_E_BUSY from a callback" gives the result that is then returned.
 * - A field named `reserved` must start zeroed. After that, only the library may touch it.
 * - Do not call a function whose name ends in `_sized`. Call the inline function without that
 *   ending, which passes the size of each description so that an old program runs on a new library.
 * - In later versions, an enum may gain values. A struct that the library gives you by pointer,
 *   such as #hpsm_move or #hpsm_drop, may gain fields at its end.
 *
 * docs/glossary.md defines the terms that these headers use.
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

/** Names a state or an event. Your ids are positive and need not be consecutive; 0 is "not set". */
typedef int32_t hpsm_id;

/** The reserved ids. */
enum {
    HPSM_ROOT = -1,      /**< The compound state that holds every top-level state. */
    HPSM_ANY_STATE = -2, /**< As a transition's source: tried before all other transitions. */
    HPSM_NO_EVENT = -3,  /**< As a transition's event: the transition is eventless. */
    HPSM_ANY_EVENT = -4  /**< In a transition or a defer list: matches every event. */
};

/** A list of ids that ends in 0, for a description. In C++, point to an array instead. */
#define HPSM_IDS(...) ((const hpsm_id[]){__VA_ARGS__, 0})

/** Names one activation (one stay in a state) of one machine. The token is stale once that
 * activation has exited. 0 names no activation. */
typedef uint64_t hpsm_token;

/** The kinds of move. Each compound state holds a stack of its children. A move works on the stack
 * of one such state, which is called the move's scope. */
typedef enum hpsm_op {
    HPSM_CHANGE = 1, /**< Replaces the top of the stack. */
    HPSM_PUSH,       /**< Suspends the top and adds the target. */
    HPSM_POP,        /**< Removes the top and resumes what it covered. */
    HPSM_RESET,      /**< Clears the stack and adds the target. */
    HPSM_POP_TO,     /**< Removes whatever covers the newest suspended target, at every level. */
    HPSM_START,      /**< Only reported: the machine started. */
    HPSM_STOP,       /**< Only reported: the machine stopped. */
    HPSM_RESTORE,    /**< Only reported: the machine was restored from a snapshot. */
    /** Brings a suspended target to the top as it was left, or else pushes the target. Either way
     * the target then counts as pushed, so a pop can close it. */
    HPSM_SWITCH,
    HPSM_RELOAD /**< Only reported: the machine has a new chart. */
} hpsm_op;

/** A compiled description of states and transitions. Many machines and threads may share it. */
typedef struct hpsm_chart hpsm_chart;

/** One running instance of a chart. Only one thread at a time may use it. */
typedef struct hpsm_machine hpsm_machine;

/** A hook's argument, through which it reads data and asks for moves: see call.h. It is valid until
 * the hook returns. */
typedef struct hpsm_call hpsm_call;

/** Where memory comes from. Set both functions, or neither for malloc and free. */
typedef struct hpsm_allocator {
    void *(*allocate)(void *user, size_t size); /**< Aligns as malloc does; NULL on failure. */
    void (*release)(void *user, void *memory);  /**< Frees what `allocate` returned. */
    void *user;                                 /**< Passed to both. */
} hpsm_allocator;

#endif
