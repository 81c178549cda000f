/** @file
 * What calls return, and errors with messages.
 */
#ifndef HPSM_RESULT_H
#define HPSM_RESULT_H

#include <hpsm/base.h>

HPSM_BEGIN_DECLS

/** What happened. Errors are negative.
 *
 * A refused call changes nothing. After #HPSM_OK, #HPSM_QUEUED, #HPSM_DEFERRED or
 * #HPSM_E_STEP_LIMIT, the machine has taken charge of the call's payload. After any other result,
 * the payload and whatever it owns are still yours.
 */
typedef enum hpsm_result {
    HPSM_OK = 0,        /**< Done: the event was taken, or the move was made. */
    HPSM_QUEUED = 1,    /**< The request runs after the current step, or after its delay. */
    HPSM_DEFERRED = 2,  /**< The event waits, and is offered again after the next move. */
    HPSM_UNHANDLED = 3, /**< No active state has a transition for the event. */
    HPSM_GUARDED = 4,   /**< A guard returned false. */
    HPSM_TOO_SOON = 5,  /**< A transition's `after` has not passed yet. */
    HPSM_OVERRULED = 6, /**< In a trace: a conflicting transition was taken instead. */
    HPSM_CANCELLED = 7, /**< In a drop: the event was cancelled or discarded. */

    HPSM_E_ARGUMENT = -1,        /**< An argument is NULL or out of range. */
    HPSM_E_MEMORY = -2,          /**< An allocation failed. */
    HPSM_E_BUFFER = -3,          /**< The buffer is too short or misaligned. */
    HPSM_E_LIMIT = -4,           /**< Something is past a documented limit. */
    HPSM_E_BUSY = -5,            /**< Not allowed inside this callback, or while a load runs. */
    HPSM_E_NOT_RUNNING = -6,     /**< The machine has not started, or has stopped. */
    HPSM_E_RUNNING = -7,         /**< The machine has already started. */
    HPSM_E_UNKNOWN_STATE = -8,   /**< The chart has no such state. */
    HPSM_E_UNKNOWN_EVENT = -9,   /**< The chart names no such event. */
    HPSM_E_ON_STACK = -10,       /**< The stack already holds the target. */
    HPSM_E_NOTHING_TO_POP = -11, /**< There is no pushed state to close. */
    HPSM_E_NOT_SUSPENDED = -12,  /**< The target of a pop to is not suspended. */
    HPSM_E_BARE_OVERLAY = -13,   /**< An overlay would have nothing beneath it. */
    HPSM_E_PAYLOAD = -14,        /**< The payload is missing, of another type, or too large. */
    HPSM_E_STACK_FULL = -15,     /**< The machine has no room for the push. */
    HPSM_E_QUEUE_FULL = -16,     /**< A queue has no room for the request or its payload. */
    HPSM_E_STALE = -17,          /**< What a token or a handle names has ended. */
    HPSM_E_STEP_LIMIT = -18,     /**< The machine did not come to rest. */
    HPSM_E_BAD_ID = -19,         /**< A description's id is not positive. */
    HPSM_E_DUPLICATE = -20,      /**< An id, a name or an observer is used twice. */
    HPSM_E_CYCLE = -21,          /**< A state or an event is its own ancestor. */
    HPSM_E_BAD_STATE = -22,      /**< A state's fields contradict each other. */
    HPSM_E_BAD_TRANSITION = -23, /**< A transition's fields contradict each other. */
    HPSM_E_FORMAT = -24,         /**< Input is damaged, truncated or of another format. */
    HPSM_E_VERSION = -25,        /**< Input or a description needs a later version of hpsm. */
    HPSM_E_MISMATCH = -26,       /**< A snapshot or a recording does not fit its use. */
    HPSM_E_IO = -27              /**< A file, a stream or a renderer failed. */
} hpsm_result;

/** An error with its message. Any function that fills one in also accepts NULL. */
typedef struct hpsm_error {
    hpsm_result code;    /**< #HPSM_OK when there is no error. */
    int32_t state_index; /**< The index in `states` of the state at fault, or -1. */
    int32_t transition;  /**< The index in `transitions` of the transition at fault, or -1. */
    int32_t reserved;    /**< For the library. */
    char message[304];   /**< What is wrong, why, and how to fix it. */
} hpsm_error;

/** A short phrase for a result, such as "a guard said no". Never NULL. */
HPSM_API const char *hpsm_result_text(hpsm_result result);

HPSM_END_DECLS

#endif
