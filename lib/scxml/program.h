/* What a loaded file keeps: its chart, and the executable content that the chart's hooks run. */
#ifndef HPSM_SCXML_PROGRAM_H
#define HPSM_SCXML_PROGRAM_H

#include "names.h"

#include <hpsm/scxml.h>

enum cond_kind { COND_TRUE, COND_FALSE, COND_IN, COND_GUARD, COND_ALL, COND_ANY };

struct cond {
    enum cond_kind kind;
    bool negated;
    bool idle;        /* Its answer cannot change where the machine goes. */
    bool unevaluated; /* A guard whose name is really an expression for a script engine. */
    hpsm_id state;
    struct span name; /* Of a guard; it ends in a NUL once the cond is resolved. */
    hpsm_guard *guard;
    struct cond *operands, *next;
};

/* One arm of an <if>. That of an <else> has no cond. */
struct branch {
    struct cond *cond;
    struct command *commands;
    struct branch *next;
};

enum command_kind {
    COMMAND_RAISE,
    COMMAND_SEND,
    COMMAND_CANCEL,
    COMMAND_DISCARD,
    COMMAND_LOG,
    COMMAND_IF,
    COMMAND_HOOK,
    COMMAND_ELEMENT /* One that hpsm does not run. A file that is only run has none. */
};

struct command {
    enum command_kind kind;
    uint32_t line;
    struct command *next;
    union {
        struct {
            hpsm_id event, key;
            double delay;
            const char *id; /* Of a <send>, or the one that a <cancel> names; or NULL. */
        };
        struct {
            const char *label, *expr;
        };
        struct branch *branches;
        struct {
            hpsm_hook *hook;       /* NULL while unbound. */
            const char *hook_name; /* NULL if the file does not name it. */
        };
        const hpsm_scxml_element *element;
    };
};

/* Something that a file to be shown has outside its commands, and that hpsm would not run. */
struct unrun {
    const hpsm_scxml_element *element;
    const char *attribute, *value; /* NULL if it is the whole element. */
    struct unrun *next;
};

/* What a state's attributes call the C code and the types that its description holds directly. */
struct direct_names {
    const char *on_update, *on_fixed_update, *on_covered_update, *on_draw, *on_restore;
    const char *data, *payload;
};

/* A state's `user`. */
struct state_program {
    const hpsm_scxml *file;
    uint32_t line;
    struct command *enter, *exit, *initial, *pause, *resume;
    struct direct_names names;
    const struct unrun *unrun;
};

/* A transition's `user`. Those made from one <transition> share it. */
struct transition_program {
    const hpsm_scxml *file;
    uint32_t line;
    const struct cond *cond;
    struct command *action;
    hpsm_duration *duration;
    double stand_in; /* For a duration that is unbound, or asked by a search. */
    const struct unrun *unrun;
};

/* The event that stands for every name the file never mentions. A file's own names hold no space,
 * so none can clash with it, nor with the keys that cancel a <send>. */
#define OTHER_EVENT "(other event)"

/* The id that each name has been given, by this version of a file or an earlier one. */
struct id_book {
    struct names names;
    hpsm_id *ids; /* In the order of the names. */
    hpsm_id largest;
};

struct hpsm_scxml {
    hpsm__arena arena;
    hpsm_scxml_desc desc; /* Only the callbacks that a running machine needs. */
    hpsm_chart *chart;
    uint32_t root_line;
    struct names events;
    hpsm_scxml_name *unbound;
    size_t unbound_count;
    struct command *start;     /* The <data> and <script> to hand over when a machine starts. */
    const struct unrun *unrun; /* Of <scxml> itself. */

    /* The chart's id for each number that the programs use; NULL if those are the same. */
    const hpsm_id *state_ids, *event_ids;
    struct id_book state_book, event_book;
    struct names first_unbound; /* Of a watched file: what its first version left unbound. */
    struct watch *watch;
    hpsm_scxml *newest; /* Of a watched file that has changed. */
    hpsm_scxml *older;  /* Of a later version: the one before, unless that is the first. */
};

static inline const hpsm_scxml *newest_version(const hpsm_scxml *file) {
    return file && file->newest ? file->newest : file;
}

/* A reserved id, or 0, stays as it is. */
static inline hpsm_id renumbered(const hpsm_id *ids, hpsm_id number) {
    return ids && number > 0 ? ids[number] : number;
}

static inline hpsm_id chart_state_id(const hpsm_scxml *file, hpsm_id number) {
    return renumbered(file->state_ids, number);
}

static inline hpsm_id chart_event_id(const hpsm_scxml *file, hpsm_id number) {
    return renumbered(file->event_ids, number);
}

hpsm_hook hpsm__scxml_run_start_and_enter;
hpsm_hook hpsm__scxml_run_enter, hpsm__scxml_run_exit, hpsm__scxml_run_initial;
hpsm_hook hpsm__scxml_run_pause, hpsm__scxml_run_resume, hpsm__scxml_run_action;
hpsm_guard hpsm__scxml_run_guard;
hpsm_duration hpsm__scxml_run_duration;

#endif
