/** @file
 * The window kit: the lifecycle of UI windows, and a manager for their order and focus.
 *
 * Each window is a machine. The kit draws nothing and reads no input. One thread drives a manager
 * and runs every callback; only the `hpsm_load_` functions may be called from others. A callback
 * may call any window: what it asks of one that is mid-step returns #HPSM_QUEUED.
 */
#ifndef HPSM_WINDOW_H
#define HPSM_WINDOW_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_WINDOWS 4096       /**< The most that a manager's `capacity` or `loads` can be. */
#define HPSM_MAX_WINDOW_PAYLOAD 256 /**< The most bytes in the payload that opens a window. */

/** The states of a window's machine. Each is named as here, in lower case: "closed". */
enum {
    HPSM_WINDOW_CLOSED = 1, /**< It holds nothing. */
    HPSM_WINDOW_LOADING,    /**< It waits for its content. */
    HPSM_WINDOW_SHOWN,      /**< It has its content and can be seen. */
    HPSM_WINDOW_HIDDEN,     /**< It keeps its content out of sight. */
    HPSM_WINDOW_FAILED,     /**< Its load failed or timed out. */
    HPSM_WINDOW_OPEN,       /**< The parent of every state but closed. */
    HPSM_WINDOW_READY       /**< The parent of shown and hidden. */
};

/** A manager: a set of windows with an order and a focus. */
typedef struct hpsm_windows hpsm_windows;

/** Names a window, and is passed by value. Once the window is removed, calls with its handle
 * return #HPSM_E_STALE, whatever has taken its place. A zeroed handle is stale too. */
typedef struct hpsm_window {
    hpsm_windows *manager; /**< Its manager, which must outlive the handle's use. */
    uint64_t id;           /**< Never given twice by one manager; 0 for no window. */
} hpsm_window;

/** Names one run of a window's `load` callback, and is passed by value, to any thread. */
typedef struct hpsm_load {
    hpsm_window window; /**< The window that asked. */
    uint64_t id;        /**< Tells this load from the others. */
} hpsm_load;

/** A manager. Every field is optional. */
typedef struct hpsm_windows_desc {
    uint32_t capacity; /**< Windows at once; by default 16. */
    uint32_t loads; /**< Unfinished loads, cancelled ones included; by default `capacity` + 16. */
    /** Called by the thread that ends a load, to wake a loop that sleeps. */
    void (*wake)(void *user);
    /** Hears of a queued open or close with a payload that came to nothing. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    void *user;               /**< Passed to those two. */
    hpsm_allocator allocator; /**< Used only while the manager is created and destroyed. */
} hpsm_windows_desc;

/** A window. Every field is optional. */
typedef struct hpsm_window_desc {
    const char *name;  /**< For messages and logs; by default "window". Not copied. */
    bool modal;        /**< While it is visible and has not failed, it blocks what is beneath. */
    bool pinned;       /**< Back does not close it. */
    bool transient;    /**< It is removed when it closes. */
    hpsm_type payload; /**< Opening it requires this type. */
    double timeout;    /**< Seconds that a load may take; by default there is no limit. */
    /** Starts loading, on opening and on each retry. Now or later, on any thread, end the load
     * with hpsm_load_finish() or hpsm_load_fail(), even if it was cancelled. `payload` is what
     * opened the window, and is valid during the call. By default a load finishes with NULL. */
    void (*load)(hpsm_load load, const hpsm_payload *payload, void *user);
    /** It becomes shown. */
    void (*show)(hpsm_window window, void *content, void *user);
    /** It stops being shown, by hiding or closing: once for each `show`. */
    void (*hide)(hpsm_window window, void *content, void *user);
    /** Frees content: once for each finished load, even one that outlasted its window. */
    void (*release)(void *content, void *user);
    /** It has closed, after `hide` and `release`. No result means it was cancelled. */
    void (*on_close)(hpsm_window window, const hpsm_payload *result, void *user);
    void *user; /**< Passed to those five, so it must outlive the window's loads. */
} hpsm_window_desc;

/** What there is to know about a window. Its pointers hold until the window next moves. */
typedef struct hpsm_window_status {
    hpsm_id state;               /**< From #HPSM_WINDOW_CLOSED to #HPSM_WINDOW_FAILED. */
    const char *name;            /**< From its description. */
    void *user;                  /**< From its description. */
    const hpsm_payload *payload; /**< What opened it, or NULL. */
    void *content;               /**< What was loaded, while shown or hidden; or NULL. */
    double progress;             /**< Of its load, from 0 to 1 in thousandths. */
    const char *error;           /**< Why it failed, or "". Never NULL. */
    bool timed_out;              /**< It failed because its load took too long. */
    bool visible;                /**< It is open, and was not asked to hide. */
    bool focused;                /**< It is the top visible window. */
    bool blocked;                /**< A modal window over it takes the input. */
    uint64_t reserved[4];        /**< For the library. */
} hpsm_window_status;

/** @cond */
HPSM_API hpsm_windows *hpsm_windows_create_sized(const hpsm_windows_desc *desc, size_t size,
                                                 hpsm_error *error);
HPSM_API hpsm_window hpsm_windows_add_sized(hpsm_windows *manager, const hpsm_window_desc *desc,
                                            size_t size, hpsm_error *error);
/** @endcond */

/** Makes a manager, which never allocates again. `desc` may be NULL. Returns NULL on failure. */
static inline hpsm_windows *hpsm_windows_create(const hpsm_windows_desc *desc, hpsm_error *error) {
    return hpsm_windows_create_sized(desc, sizeof *desc, error);
}

/** Closes every window and frees the manager. NULL is allowed. #HPSM_E_BUSY from a callback, and
 * while a load has not ended: call hpsm_windows_close_all(), then wait for your workers. */
HPSM_API hpsm_result hpsm_windows_destroy(hpsm_windows *manager);

/** Adds a window, which is closed. On failure the handle is zeroed. */
static inline hpsm_window hpsm_windows_add(hpsm_windows *manager, const hpsm_window_desc *desc,
                                           hpsm_error *error) {
    return hpsm_windows_add_sized(manager, desc, sizeof *desc, error);
}

/** Takes in the loads that have ended, then lets `dt` seconds pass for every window. Refuses a
 * negative or non-finite `dt`. #HPSM_E_BUSY from a callback. */
HPSM_API hpsm_result hpsm_windows_update(hpsm_windows *manager, double dt);

/** Seconds until the next update has work, or INFINITY: how long a loop with `wake` may sleep. */
HPSM_API double hpsm_windows_next_deadline(const hpsm_windows *manager);

/** Closes the top visible window that is not pinned, with no result. #HPSM_UNHANDLED if there is
 * none, so that Back is the game's; #HPSM_GUARDED if a pinned modal window is in the way. */
HPSM_API hpsm_result hpsm_windows_back(hpsm_windows *manager);

/** Closes the windows that are open now, from the top, with no result. */
HPSM_API hpsm_result hpsm_windows_close_all(hpsm_windows *manager);

/** Reads the visible window at `index`, counted from the bottom as they are drawn; false past the
 * last. Loading and failed windows are among them, for a progress bar or a message. */
HPSM_API bool hpsm_windows_visible(const hpsm_windows *manager, size_t index, hpsm_window *window);

/** The top visible window, which should get the keys; or a zeroed handle. */
HPSM_API hpsm_window hpsm_windows_focus(const hpsm_windows *manager);

/** Whether a modal window blocks the input of whatever lies under all the windows. */
HPSM_API bool hpsm_windows_blocked(const hpsm_windows *manager);

/** Puts a closed window on top and starts its load; one that is not modal stays under those that
 * block. The payload is copied and kept for retries. #HPSM_UNHANDLED if it is open already,
 * even hidden or failed; #HPSM_E_PAYLOAD if the payload is too large or not the type required. */
HPSM_API hpsm_result hpsm_window_open(hpsm_window window, const hpsm_payload *payload);

/** Closes a window in any state, and cancels its load. `result` goes to its `on_close`.
 * #HPSM_UNHANDLED if it is closed already. */
HPSM_API hpsm_result hpsm_window_close(hpsm_window window, const hpsm_payload *result);

/** Makes an open window visible. One that was not goes on top, as on opening. */
HPSM_API hpsm_result hpsm_window_show(hpsm_window window);

/** Puts an open window out of sight. One that is loading goes on loading, and ends up hidden. */
HPSM_API hpsm_result hpsm_window_hide(hpsm_window window);

/** Puts a failed window on top and loads it again. #HPSM_UNHANDLED in any other state. */
HPSM_API hpsm_result hpsm_window_retry(hpsm_window window);

/** Puts a visible window on top, which gives it the focus. #HPSM_GUARDED if it is blocked, and
 * #HPSM_UNHANDLED if it is not visible. */
HPSM_API hpsm_result hpsm_window_raise(hpsm_window window);

/** Closes a window, then destroys its machine and frees its place for another. */
HPSM_API hpsm_result hpsm_window_remove(hpsm_window window);

/** A window's status. A stale handle reads as a closed window with no name. */
HPSM_API hpsm_window_status hpsm_window_status_of(hpsm_window window);

/** A window's machine, to observe or inspect but not to drive; NULL for a stale handle. It lasts
 * until the window is removed, which unsubscribes its observers after `on_close`. */
HPSM_API hpsm_machine *hpsm_window_machine(hpsm_window window);

/** Ends a load with its content, which the kit now passes to `release` exactly once. After
 * #HPSM_E_STALE, which means the load had ended already, the content is still the caller's. */
HPSM_API hpsm_result hpsm_load_finish(hpsm_load load, void *content);

/** Ends a load with the reason it failed, of which up to 255 bytes are copied. */
HPSM_API hpsm_result hpsm_load_fail(hpsm_load load, const char *why);

/** Tells how far a load has come. The fraction is held between 0 and 1. */
HPSM_API hpsm_result hpsm_load_progress(hpsm_load load, double fraction);

/** Whether nothing waits for this load any more, so that a worker can end it early. */
HPSM_API bool hpsm_load_cancelled(hpsm_load load);

HPSM_END_DECLS

#endif
