/** @file
 * Loading a chart from an SCXML file. Link with libhpsm-scxml (`pkg-config hpsm-scxml`).
 *
 * Unless it is watched, a loaded file is immutable, so any number of machines and threads may share
 * it. Its chart is an ordinary one, except that the `user` pointers of its states and transitions
 * belong to the loader.
 *
 * To use hpsm_search() on such a chart, set `run_hooks`. The search then sees what the file's own
 * content does, tries both answers of each named guard, and runs none of the bound C code.
 */
#ifndef HPSM_SCXML_H
#define HPSM_SCXML_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_SCXML_MAX_BYTES 33554432 /**< The largest file: 32 MiB. */
#define HPSM_SCXML_MAX_NESTING 256    /**< The most levels of elements, or of a cond's brackets. */

/** A loaded file: its chart, and what the chart's hooks need. */
typedef struct hpsm_scxml hpsm_scxml;

/** Binds C code to a name in the file. Set the field that suits where the name is used.
 *
 * A name of the form `STATE/ATTRIBUTE`, such as "playing/on-update", is used for a state that does
 * not have that `hpsm:` attribute. So you can add hooks without editing the file.
 */
typedef struct hpsm_scxml_binding {
    const char *name;        /**< Unique among the bindings. */
    hpsm_hook *hook;         /**< For `hpsm:action`, `hpsm:on-enter` and the like. */
    hpsm_guard *guard;       /**< For a name in a `cond`. */
    hpsm_draw_hook *draw;    /**< For `hpsm:on-draw`. */
    hpsm_duration *duration; /**< For `hpsm:after-fn`. */
    hpsm_type type;          /**< For `hpsm:data` and `hpsm:payload`. */
    void *reserved[3];       /**< For the library. */
} hpsm_scxml_binding;

/** Something wrong or doubtful in a file. It is valid until the callback returns. */
typedef struct hpsm_scxml_problem {
    hpsm_result code;    /**< Negative for an error, #HPSM_OK for a warning. */
    uint32_t line;       /**< Counted from 1; 0 if the problem is not on any one line. */
    const char *file;    /**< The path, or the description's `name`. */
    const char *message; /**< One line of UTF-8, without the file and line. */
} hpsm_scxml_problem;

/** An element that the loader does not run, as the file has it. It lasts as long as the loaded
 * file. All text is UTF-8, with entities and CDATA resolved, and no string is NULL. */
typedef struct hpsm_scxml_element {
    const char *name;  /**< Without a prefix, such as "assign". */
    const char *xmlns; /**< Its namespace, or "" for SCXML's own. */
    /** A name, its value, the next name and so on, and then NULL. See hpsm_scxml_attribute(). */
    const char *const *attributes;
    const char *text; /**< The text directly inside it, with all its spaces and line breaks. */
    const struct hpsm_scxml_element *children; /**< The first element inside it, or NULL. */
    const struct hpsm_scxml_element *next;     /**< For a child: its next sibling, or NULL. */
    uint32_t line;                             /**< The line of its start tag. */
} hpsm_scxml_element;

/** The value of an element's attribute, or NULL. A name with a prefix is given as in the file. */
HPSM_API const char *hpsm_scxml_attribute(const hpsm_scxml_element *element, const char *name);

/** How to load a file. Every field is optional, and the description need not outlive the call. */
typedef struct hpsm_scxml_desc {
    const char *name; /**< The file's name in messages; by default its path, or "scxml". */
    const hpsm_scxml_binding *bindings; /**< C code for the file's names. */
    size_t binding_count;               /**< See HPSM_BINDINGS(). */
    /** Called for every error and warning, not only the first. */
    void (*on_problem)(const hpsm_scxml_problem *problem, void *user);
    /** Called in place of each guard that has no binding. Without this, such guards return false.
     * For a `cond` that the loader cannot parse, such as "lives > 0", `name` is the whole text. */
    bool (*unbound_guard)(const hpsm_call *call, const char *name, void *user);
    /** Called for each `<log>` as it runs. The `expr` is not evaluated. Neither text is NULL. */
    void (*on_log)(const hpsm_call *call, const char *label, const char *expr, void *user);
    /** As a chart's `on_drop`. Also called for a `<raise>` or `<send>` that finds its queue
     * full. */
    void (*on_drop)(const hpsm_drop *drop, void *user);
    void *user;               /**< Passed to every callback here. */
    hpsm_limits limits;       /**< A field that is set overrides the file's. */
    hpsm_allocator allocator; /**< For everything but expat's own memory while it parses. */
    /** As a chart's `quiet`. Setting `on_problem` or `on_drop` has the same effect. */
    bool quiet;
    /** Called to run an element that the loader cannot run, at the moment that it is due. These are
     * a custom action, `<data>`, `<assign>`, `<script>`, a `<send>` that goes outside or needs an
     * expression, and the `<cancel>` of such a send. Without this callback, a custom action is
     * skipped with a warning, and the other elements are refused. The callback may use `call` as a
     * hook does. hpsm_search() never calls it. */
    void (*on_element)(hpsm_call *call, const hpsm_scxml_element *element, void *user);
    /** A chart to take ids from, such as a generated chart. Each state and event gets the id that
     * its name has in that chart. Other names get higher ids. */
    const hpsm_chart *ids_from;
    /** Allows hpsm_scxml_poll(). The callbacks, `user` and the bound code are then used for each
     * later version of the file too. Unless `limits.machine_bytes` is set, machines get generous
     * room to grow. */
    bool watch;
    void *reserved[4]; /**< For the library. */
} hpsm_scxml_desc;

/** Sets a description's `bindings` and `binding_count` from an array. */
#define HPSM_BINDINGS(array) .bindings = (array), .binding_count = HPSM_COUNT(array)

/** Loads a file. Returns NULL if it has an error; `error` is then the first one found, and its
 * message starts with the file and line. `desc` may be NULL. No other file is ever read. */
HPSM_API hpsm_scxml *hpsm_scxml_load_file(const char *path, const hpsm_scxml_desc *desc,
                                          hpsm_error *error);

/** As hpsm_scxml_load_file(), from a file's bytes. */
HPSM_API hpsm_scxml *hpsm_scxml_load_buffer(const void *bytes, size_t size,
                                            const hpsm_scxml_desc *desc, hpsm_error *error);

/** Checks for changes to a file that was loaded with `watch`. Call it once a frame for each
 * machine.
 *
 * If the file has changed, this loads it, and the functions below then describe the new version.
 * Every state and event keeps its id. If `machine` is not NULL and has another chart, the machine
 * is reloaded, as by hpsm_machine_reload(). Earlier versions stay valid until hpsm_scxml_destroy().
 *
 * If a version cannot be loaded, its error is returned once, and the old chart runs on. The same
 * happens if a version names code or a type that has no binding, unless the first version did too.
 * If reloading machines fails, only the first error for each version is returned. No other thread
 * may use the loaded file during the call.
 */
HPSM_API hpsm_result hpsm_scxml_poll(hpsm_scxml *file, hpsm_machine *machine, hpsm_error *error);

/** Frees a loaded file and its chart. Destroy the chart's machines first. NULL is allowed. */
HPSM_API void hpsm_scxml_destroy(hpsm_scxml *file);

/** The chart, which the file owns; NULL for NULL. Find its states with hpsm_state_id(). */
HPSM_API const hpsm_chart *hpsm_scxml_chart(const hpsm_scxml *file);

/** The id to send for an event's name; 0 only for NULL.
 *
 * If the file never mentions the name, this uses the longest prefix that the file does mention, so
 * "key.up.w" may give the id of "key.up". If there is no such prefix, it returns an event that only
 * `*` matches. To catch a misspelt name, use hpsm_event_id(), which is exact.
 */
HPSM_API hpsm_id hpsm_scxml_event(const hpsm_scxml *file, const char *name);

/** What a name in the file stands for, and what it does while it has no binding. */
typedef enum hpsm_scxml_kind {
    HPSM_SCXML_HOOK = 1, /**< A hook or an action. It does nothing. */
    HPSM_SCXML_GUARD,    /**< A guard. It asks `unbound_guard`. */
    HPSM_SCXML_DRAW,     /**< A draw hook. It does nothing. */
    HPSM_SCXML_DURATION, /**< A duration. It is the transition's `hpsm:after`, or else never. */
    HPSM_SCXML_TYPE      /**< A type. The state has no data block, or requires no payload. */
} hpsm_scxml_kind;

/** A name that the file uses. */
typedef struct hpsm_scxml_name {
    const char *name;     /**< As a binding would spell it. */
    hpsm_scxml_kind kind; /**< What it stands for. */
    uint32_t line;        /**< A line that uses it. */
} hpsm_scxml_name;

/** The name at `index` among the names that have no binding, or NULL past the last. */
HPSM_API const hpsm_scxml_name *hpsm_scxml_unbound(const hpsm_scxml *file, size_t index);

/** The line of a state's element, or of `<scxml>` for #HPSM_ROOT; 0 if there is no such state. */
HPSM_API uint32_t hpsm_scxml_state_line(const hpsm_scxml *file, hpsm_id state);

/** The line of the `<transition>` behind the chart's transition at `index`; 0 past the last. */
HPSM_API uint32_t hpsm_scxml_transition_line(const hpsm_scxml *file, size_t index);

HPSM_END_DECLS

#endif
