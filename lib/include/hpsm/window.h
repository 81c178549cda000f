/** @file
 * The window kit: the lifecycle of UI windows, and a manager for their order and focus.
 *
 * Each window is a machine. The kit draws nothing and reads no input. One thread drives a manager
 * and runs every callback; only the `hpsm_load_` functions may be called from other threads. A
 * callback may call any window. If that window is in a step, the call returns #HPSM_QUEUED.
 *
 * "Back" below means hpsm_windows_back(). A window is "going away" while it is hiding or closing.
 */
#ifndef HPSM_WINDOW_H
#define HPSM_WINDOW_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_WINDOWS 4096       /**< The most that a manager's `capacity` or `loads` can be. */
#define HPSM_MAX_WINDOW_PAYLOAD 256 /**< The most bytes in the payload that opens a window. */

/** The states of a window's machine. Each is named as here, in lower case: "closed". */
enum {
    HPSM_WINDOW_CLOSED = 1, /**< It is not open, and has no content. */
    HPSM_WINDOW_LOADING,    /**< It waits for its content. */
    HPSM_WINDOW_SHOWN,      /**< It has its content and can be seen. */
    HPSM_WINDOW_HIDDEN,     /**< It is open and has its content, but is out of view. */
    HPSM_WINDOW_FAILED,     /**< Its load failed or timed out. */
    HPSM_WINDOW_OPEN,       /**< The parent of every state but closed, preloading and kept. */
    HPSM_WINDOW_READY,      /**< The parent of shown, hidden and opening. */
    HPSM_WINDOW_OPENING,    /**< It has its content, and is coming into view. */
    HPSM_WINDOW_HIDING,     /**< It is going out of view, loaded or not, and will stay open. */
    HPSM_WINDOW_CLOSING,    /**< It is going out of view, loaded or not, and will then close. */
    HPSM_WINDOW_PRELOADING, /**< It is not open, and loads its content ahead of time. */
    HPSM_WINDOW_KEPT        /**< It is not open, and holds content for its next opening. */
};

/** A manager: a set of windows with an order and a focus. */
typedef struct hpsm_windows hpsm_windows;

/** Names a window, and is passed by value. Once the window is removed, calls with its handle
 * return #HPSM_E_STALE, whatever has taken its place. A zeroed handle is stale too. */
typedef struct hpsm_window {
    hpsm_windows *manager; /**< Its manager, which must outlive the handle's use. */
    uint64_t id;           /**< Never reused by the same manager; 0 for no window. */
} hpsm_window;

/** Names one run of a window's `load` callback, and is passed by value, to any thread. */
typedef struct hpsm_load {
    hpsm_window window; /**< The window that asked. */
    uint64_t id;        /**< Distinguishes this load from the others. */
} hpsm_load;

/** Receives the result with which a window was closed. A NULL result means "cancelled". */
typedef void hpsm_window_result_fn(hpsm_window window, const hpsm_payload *result, void *user);

/** Describes a manager. Every field is optional. */
typedef struct hpsm_windows_desc {
    uint32_t capacity; /**< The most windows at once; by default 16. */
    /** The most unfinished loads, including cancelled ones; by default `capacity` + 16. */
    uint32_t loads;
    /** Called by the thread that ends a load, to wake a loop that sleeps. */
    void (*wake)(void *user);
    /** Called when a queued open or close that has a payload is dropped. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    void *user; /**< Passed to each callback. */
    /** Used while the manager is created and destroyed, for one call of hpsm_windows_add() at most,
     * and to draw or search a window's chart. */
    hpsm_allocator allocator;
    /** Called for each move of every window, before the observers of that window's machine. */
    void (*on_state_changed)(hpsm_window window, const hpsm_move *move, void *user);
} hpsm_windows_desc;

/** Describes a window. Every field is optional. */
typedef struct hpsm_window_desc {
    const char *name; /**< For messages and logs; by default "window". Not copied. */
    /** It blocks input to everything beneath it, unless it has failed or is going away. */
    bool modal;
    bool pinned;       /**< Back does not close it. */
    bool transient;    /**< It is removed when it closes. */
    hpsm_type payload; /**< Opening it requires a payload of this type. */
    double timeout;    /**< Seconds that a load may take; by default there is no limit. */
    /** Starts loading, on opening and on each retry. Now or later, on any thread, end the load with
     * hpsm_load_finish() or hpsm_load_fail(), even if it was cancelled. `payload` is what opened
     * the window, and is valid during the call. Without this callback, a load finishes with NULL
     * content. */
    void (*load)(hpsm_load load, const hpsm_payload *payload, void *user);
    /** Called when the window's content comes into view. */
    void (*show)(hpsm_window window, void *content, void *user);
    /** Called when the content is out of view, after any `close_time`: once for each `show`. */
    void (*hide)(hpsm_window window, void *content, void *user);
    /** Frees content. Called once for each finished load, even a load that outlasted its window. */
    void (*release)(void *content, void *user);
    /** Called when the window has closed, after `hide` and `release`. A NULL result means
     * "cancelled". If a closing window is opened again, this is called at once, and without `hide`
     * and `release` if the content stays. */
    void (*on_close)(hpsm_window window, const hpsm_payload *result, void *user);
    void *user; /**< Passed to each callback, so it must outlive the window's loads. */
    /** Called by Back and hpsm_window_close(), and before another payload replaces the window's
     * content. Return false to leave the window as it is. The callback may open a dialog that asks
     * the user. */
    bool (*may_close)(hpsm_window window, void *user);
    /** Called when `focused` or `blocked` has changed in the window's status. Both become false
     * before its `on_close`. */
    void (*on_focus)(hpsm_window window, bool focused, bool blocked, void *user);
    /** Called when the window is opened while it has content, to adapt the content to the payload.
     * Implies `reopens`. Without this callback, content that was loaded for another payload is
     * released and loaded again. */
    void (*on_reopen)(hpsm_window window, void *content, const hpsm_payload *payload, void *user);
    /** Makes the window a popup, which stays over its parent and cannot be in view without it. A
     * popup is hidden, shown again, closed and removed with its parent, whatever the popup's
     * `may_close` returns. It also closes when another payload replaces its parent's content. */
    hpsm_window parent;
    /** A higher layer is always over a lower one. A popup's layer is at least its parent's. */
    int32_t layer;
    bool passive; /**< It never has the focus, and Back skips it. */
    /** It can hold content while it is not open. Closing does not release the content, and
     * hpsm_window_preload() can load it early. Release it with hpsm_window_evict(). Not for a
     * `transient` window. */
    bool keep;
    /** Opening the window while it is open brings it to the top, with the new payload. */
    bool reopens;
    double open_time;  /**< Seconds to come into view, on opening and on showing. */
    double close_time; /**< Seconds to go out of view, on closing and on hiding. */
} hpsm_window_desc;

/** A window's status. Its pointers are valid until the window next changes state. */
typedef struct hpsm_window_status {
    hpsm_id state;               /**< Its state; never #HPSM_WINDOW_OPEN or #HPSM_WINDOW_READY. */
    const char *name;            /**< From its description. */
    void *user;                  /**< From its description. */
    const hpsm_payload *payload; /**< The payload that opened or preloaded it, or NULL. */
    void *content;               /**< What was loaded and is not yet released, or NULL. */
    double progress;             /**< Its load's progress, from 0 to 1 in thousandths. */
    const char *error;           /**< Why it failed, or "". Never NULL. */
    bool timed_out;              /**< It failed because its load took too long. */
    bool visible;                /**< It is to be drawn, even if it is hiding or closing. */
    bool focused;                /**< It should get the keys: see hpsm_windows_focus(). */
    bool blocked;                /**< A modal window over it takes the input. */
    uint64_t reserved[2];        /**< For the library. */
    /** How far the window is in view, from 0 to 1 at a steady rate. Use it to fade, scale or slide.
     * It starts to rise when the window becomes visible, even if the window is still loading. */
    double openness;
    bool interactive; /**< It takes input: it is visible, not blocked and not going away. */
    bool leaving;     /**< It is going away: hiding or closing. */
    /** It has its content, even if that is NULL. A window that is going away may have none. */
    bool loaded;
    uint8_t reserved_too[5]; /**< For the library. */
} hpsm_window_status;

/** @cond */
HPSM_API hpsm_windows *hpsm_windows_create_sized(const hpsm_windows_desc *desc, size_t size,
                                                 hpsm_error *error);
HPSM_API hpsm_window hpsm_windows_add_sized(hpsm_windows *manager, const hpsm_window_desc *desc,
                                            size_t size, hpsm_error *error);
/** @endcond */

/** Makes a manager. `desc` may be NULL. Returns NULL on failure. */
static inline hpsm_windows *hpsm_windows_create(const hpsm_windows_desc *desc, hpsm_error *error) {
    return hpsm_windows_create_sized(desc, sizeof *desc, error);
}

/** Closes every window and frees the manager. NULL is allowed. #HPSM_E_BUSY from a callback, and
 * while a load has not ended: call hpsm_windows_close_all(), then wait for your workers. */
HPSM_API hpsm_result hpsm_windows_destroy(hpsm_windows *manager);

/** Adds a window, which is closed. On failure the handle is zeroed.
 *
 * It allocates only for the manager's first window that has an `open_time`, a `close_time`, a
 * `parent`, `keep`, `reopens` or `on_reopen`.
 */
static inline hpsm_window hpsm_windows_add(hpsm_windows *manager, const hpsm_window_desc *desc,
                                           hpsm_error *error) {
    return hpsm_windows_add_sized(manager, desc, sizeof *desc, error);
}

/** Collects the loads that have ended, then lets `dt` seconds pass for every window. Refuses a
 * negative or non-finite `dt`. #HPSM_E_BUSY from a callback. */
HPSM_API hpsm_result hpsm_windows_update(hpsm_windows *manager, double dt);

/** Seconds until the next update has work, or INFINITY: how long a loop with `wake` may sleep.
 * It is 0 while a window is coming into view or going out of it. */
HPSM_API double hpsm_windows_next_deadline(const hpsm_windows *manager);

/** Closes the top window that is not pinned, passive or going away, with no result. Returns
 * #HPSM_UNHANDLED if there is no such window, so that your game can handle Back itself. Returns
 * #HPSM_GUARDED if the window's `may_close` refuses, or a pinned or passive modal window is in the
 * way. */
HPSM_API hpsm_result hpsm_windows_back(hpsm_windows *manager);

/** Closes the windows that are open now, from the top, with no result, and cancels preloading. It
 * does not call `may_close`, and does not wait for `close_time`. */
HPSM_API hpsm_result hpsm_windows_close_all(hpsm_windows *manager);

/** Reads the visible window at `index`, counted from the bottom as they are drawn; false past the
 * last. Loading and failed windows are included, so that you can draw a progress bar or a
 * message. */
HPSM_API bool hpsm_windows_visible(const hpsm_windows *manager, size_t index, hpsm_window *window);

/** The window that should get the keys: the top interactive window that is not passive. A zeroed
 * handle if there is none. */
HPSM_API hpsm_window hpsm_windows_focus(const hpsm_windows *manager);

/** Whether a modal window blocks input to whatever lies under all the windows, such as the game. */
HPSM_API bool hpsm_windows_blocked(const hpsm_windows *manager);

/** Puts a closed window on top and starts its load. A window that is not modal stays under the
 * modal windows that are blocking. The payload is copied, and stored for retries. A closing window
 * comes back into view. A window that is closing or #HPSM_WINDOW_KEPT does not load again for a
 * payload with the same bytes.
 *
 * Returns #HPSM_UNHANDLED if the window is open already, even if hidden or failed, unless it sets
 * `reopens`. Returns #HPSM_GUARDED for a popup whose parent is out of view or going away. Returns
 * #HPSM_E_STALE for a window that is being removed, such as a transient window that you have asked
 * to close. Returns #HPSM_E_PAYLOAD if the payload is too large or not of the required type.
 */
HPSM_API hpsm_result hpsm_window_open(hpsm_window window, const hpsm_payload *payload);

/** As hpsm_window_open(), with a callback for the result of this one opening.
 *
 * After #HPSM_OK, #HPSM_QUEUED or #HPSM_E_STEP_LIMIT, `on_result` is called exactly once. It is
 * called as soon as the window is closed, without waiting for `close_time`. If another opening
 * takes the window over, or this opening is dropped, it is called with no result.
 *
 * Returns #HPSM_E_QUEUE_FULL if eight such openings are queued already.
 */
HPSM_API hpsm_result hpsm_window_ask(hpsm_window window, const hpsm_payload *payload,
                                     hpsm_window_result_fn *on_result, void *user);

/** Closes a window in any state, and cancels its load. `result` goes to its `on_close`.
 * #HPSM_UNHANDLED if it is closed or closing already; #HPSM_GUARDED if its `may_close` refuses.
 *
 * With a `close_time`, the cancelling and `on_close` wait until the window has gone. The result is
 * copied, but any memory that its value points to must last until then. A result of over
 * #HPSM_MAX_WINDOW_PAYLOAD bytes then gives #HPSM_E_PAYLOAD.
 */
HPSM_API hpsm_result hpsm_window_close(hpsm_window window, const hpsm_payload *result);

/** As hpsm_window_close(), without calling `may_close`. */
HPSM_API hpsm_result hpsm_window_force_close(hpsm_window window, const hpsm_payload *result);

/** Loads a closed window's content without opening it, and stores the content for the next opening.
 * If the load fails, the window is closed again. #HPSM_UNHANDLED in any other state, even
 * closing. #HPSM_E_ARGUMENT unless the window sets `keep`. */
HPSM_API hpsm_result hpsm_window_preload(hpsm_window window, const hpsm_payload *payload);

/** Releases the content of a window that is #HPSM_WINDOW_KEPT, or cancels preloading. Returns
 * #HPSM_DEFERRED for a closing window, which is evicted when it has closed, unless it is opened
 * again first. Returns #HPSM_UNHANDLED in any other state, or without `keep`. */
HPSM_API hpsm_result hpsm_window_evict(hpsm_window window);

/** Makes an open window visible. A window that was out of view or hiding goes on top, as on
 * opening. #HPSM_GUARDED for a popup whose parent is out of view or going away. */
HPSM_API hpsm_result hpsm_window_show(hpsm_window window);

/** Puts an open window out of view. A loading window goes on loading, and ends up hidden. A failed
 * window is still failed once it is out of view. */
HPSM_API hpsm_result hpsm_window_hide(hpsm_window window);

/** Puts a failed window on top and loads it again. #HPSM_UNHANDLED in any other state. */
HPSM_API hpsm_result hpsm_window_retry(hpsm_window window);

/** Puts a visible window on top of its layer, under its own popups. #HPSM_GUARDED if it is
 * blocked, and #HPSM_UNHANDLED if it is not visible or is going away. */
HPSM_API hpsm_result hpsm_window_raise(hpsm_window window);

/** Closes a window at once, without calling `may_close`. Then destroys its machine, and frees its
 * place in the manager. */
HPSM_API hpsm_result hpsm_window_remove(hpsm_window window);

/** A window's status. A stale handle reads as a closed window with no name. */
HPSM_API hpsm_window_status hpsm_window_status_of(hpsm_window window);

/** A window's machine, to observe or inspect but not to drive; NULL for a stale handle. The machine
 * lasts until the window is removed. Removal unsubscribes the machine's observers, after
 * `on_close`. */
HPSM_API hpsm_machine *hpsm_window_machine(hpsm_window window);

/** Ends a load with its content, which the kit now passes to `release` exactly once. After
 * #HPSM_E_STALE, which means the load had ended already, the content is still the caller's. */
HPSM_API hpsm_result hpsm_load_finish(hpsm_load load, void *content);

/** Ends a load with the reason it failed, of which up to 255 bytes are copied. */
HPSM_API hpsm_result hpsm_load_fail(hpsm_load load, const char *why);

/** Reports how far a load has come. The fraction is clamped between 0 and 1. */
HPSM_API hpsm_result hpsm_load_progress(hpsm_load load, double fraction);

/** Whether the load is no longer wanted, so that a worker can end it early. */
HPSM_API bool hpsm_load_cancelled(hpsm_load load);

HPSM_END_DECLS

#endif
