/* One load in progress: bytes become UTF-8, a tree, a description, and then a chart.
 *
 * Each stage reports what is wrong, leaves that part out and goes on, so that one load finds every
 * problem. A stage that runs out of memory may just skip its work: the arenas remember.
 */
#ifndef HPSM_SCXML_LOADER_H
#define HPSM_SCXML_LOADER_H

#include "element.h"
#include "program.h"

/* Shows a span in a message, through "%.*s". */
#define SHOWN(span) (int)((span).size < 100 ? (span).size : 100), (span).text

#define NO_ENGINE "needs a script engine, which hpsm does not have: "

/* Each transition gets its own copy of the cond and targets, so a small file could ask for
 * gigabytes. */
enum { MAX_TRANSITION_BYTES = 2 * HPSM_SCXML_MAX_BYTES };

/* Comparing each of many slips with each of many names would take quadratic time. */
enum { MAX_SPELLING_WORK = 100000000 };

/* What a file does with an event's name. Each is a bit, so that they make sets. */
enum role {
    ROLE_DONE = 1 << 0,         /* A state raises it on finishing. */
    ROLE_SENT = 1 << 1,         /* A <raise> or <send> names it. */
    ROLE_TAKEN = 1 << 2,        /* A transition names it. */
    ROLE_DEFERRED = 1 << 3,     /* hpsm:defer names it. */
    ROLE_DISCARDED = 1 << 4,    /* hpsm:discard names it. */
    ROLE_LISTED = 1 << 5,       /* hpsm:events names it. */
    ROLE_LISTED_FAMILY = 1 << 6 /* hpsm:events accepts all its members. */
};

/* One place in the file that names an event, or #HPSM_ANY_EVENT. */
struct use {
    hpsm_id event;
    uint32_t line;
    enum role role;
};

/* The roles of an event, which are known once the whole file is read. */
struct event_roles {
    hpsm_id family;
    uint8_t own;
    uint8_t with_members;  /* Also those of every event that this name matches. */
    uint8_t with_families; /* Also those of every name that matches this event. */
};

/* What a file is loaded for, which decides the fate of the parts that hpsm cannot run. */
enum purpose {
    TO_RUN,       /* They are refused. */
    TO_HAND_OVER, /* The program runs those that it can. */
    TO_SHOW       /* They are noted and left out. */
};

struct loader {
    enum purpose purpose;
    hpsm_scxml_desc desc;
    hpsm_error first_error;
    hpsm_scxml *file;
    const hpsm_scxml *previous; /* The version before, of a watched file; or NULL. */
    hpsm__arena *kept;          /* The file's. */
    hpsm__arena scratch;

    struct element *root;
    size_t state_count;
    struct names state_names; /* Numbered as the states are. */
    hpsm_state_desc *states;
    size_t spelling_work;

    hpsm_transition_desc *transitions;
    size_t transition_count;
    size_t transition_bytes;

    struct names binding_names;
    bool *binding_used;
    struct names unbound_names[HPSM_SCXML_TYPE + 1];

    hpsm_id listed_count; /* The entries of hpsm:events, which have the first ids. */
    struct use *uses;
    size_t use_count;
    struct event_roles *roles; /* By id. Those of `*` are at 0, the family of all that have none. */

    struct names sent_keys;   /* The ids of the sends that the loader runs. */
    struct names handed_keys; /* And of those that it hands over. */
    bool cancels_by_expression;
    bool binds_late;
    bool refused_expression; /* The tree lacks it, and it may read any <data>. */
    bool lacks_other_files;  /* States may be missing, as the file wants some from elsewhere. */
    bool delays, defers, repeats, has_data;
    bool paths_may_wait; /* A search's path may let time pass while an event is delayed. */
};

static inline bool out_of_memory(const struct loader *loader) {
    return loader->scratch.failed || loader->kept->failed;
}

/* An attribute by its name, as it may not be one that the loader knows. */
struct raw_attribute {
    const char *prefix;
    struct span name, value;
};

#define KNOWN_ATTRIBUTE(element, key)                                                              \
    (&(struct raw_attribute){"", hpsm__span(hpsm__scxml_key_name(key)),                            \
                             hpsm__span(element_get(element, key))})

/* problem.c */
LIKE_PRINTF(4, 5)
void hpsm__scxml_error(struct loader *loader, hpsm_result code, uint32_t line, const char *format,
                       ...);
LIKE_PRINTF(3, 4)
void hpsm__scxml_warn(struct loader *loader, uint32_t line, const char *format, ...);
/* An error about an element, or about one attribute of it, that leaves the chart's structure sound.
 * In a file to be shown it is a warning, and that part is marked as unrun. */
LIKE_PRINTF(5, 6)
void hpsm__scxml_refuse_as(struct loader *loader, hpsm_result code, const struct element *element,
                           const struct raw_attribute *attribute, const char *format, ...);
#define hpsm__scxml_refuse(loader, ...) hpsm__scxml_refuse_as(loader, HPSM_E_FORMAT, __VA_ARGS__)
void hpsm__scxml_mark_unrun(struct loader *loader, const struct element *element,
                            const struct raw_attribute *attribute);

/* data.c. The first is for the whole file. The second adds what a state binds on entry. */
void hpsm__scxml_read_data(struct loader *loader);
struct command **hpsm__scxml_add_late_data(struct loader *loader, const struct element *state,
                                           struct command **end);

/* showing.c */
void hpsm__scxml_bend_states(struct loader *loader, struct element *parent);

/* syntax.c. The likely cause of an invalid token at that offset, to follow expat's message. */
const char *hpsm__scxml_advise_on_token(struct span text, size_t at);

/* decode.c. Gives the file as UTF-8 from its first tag, and how many lines came before that. */
bool hpsm__scxml_decode(struct loader *loader, struct span *text, uint32_t *skipped_lines);

/* xml.c. Makes the tree; false if the file cannot be read to its end. */
bool hpsm__scxml_parse(struct loader *loader, struct span bytes);

/* vocabulary.c */
const char *hpsm__scxml_tag_name(enum tag tag);
const char *hpsm__scxml_key_name(enum key key);
bool hpsm__scxml_is_tag(struct span name);
/* Gives TAG_OTHER for a name that is unknown, or out of place inside that parent. */
enum tag hpsm__scxml_find_tag(enum tag parent, struct span name);
/* Reports a TAG_OTHER of SCXML's own namespace, unless the program will be handed it. */
void hpsm__scxml_judge_other(struct loader *loader, struct element *element);
/* Whether a <send> or <cancel> has an attribute that only a script engine could evaluate. */
bool hpsm__scxml_has_expression(const struct element *element);
/* Reports a name that is unknown, refused or out of place, and gives 0. */
enum key hpsm__scxml_find_key(struct loader *loader, struct element *element,
                              const struct raw_attribute *attribute);

/* value.c. Each reports a bad value, and gives 0 for that or for an absent one. */
bool hpsm__scxml_flag(struct loader *loader, const struct element *element, enum key key);
uint32_t hpsm__scxml_number(struct loader *loader, const struct element *element, enum key key);
double hpsm__scxml_seconds(struct loader *loader, const struct element *element, enum key key);
/* The value's place, from 1, among the words of `choices`. */
int hpsm__scxml_choice(struct loader *loader, const struct element *element, enum key key,
                       const char *choices);
/* A value that must be there and be one word, or NULL. */
const char *hpsm__scxml_word(struct loader *loader, const struct element *element, enum key key);
/* A copy of the value that lasts as long as the file, or NULL. */
const char *hpsm__scxml_keep(struct loader *loader, const struct element *element, enum key key);

/* target.c. Reports an id that names no state, with the nearest that does, and gives 0. */
hpsm_id hpsm__scxml_state(struct loader *loader, const struct element *element, enum key key,
                          struct span id);
/* Reads a list of states into the first and the rest; false after an error. */
bool hpsm__scxml_targets(struct loader *loader, const struct element *element, enum key key,
                         hpsm_id *first, const hpsm_id **rest);

/* event.c */
hpsm_id hpsm__scxml_add_event(struct loader *loader, const char *before, struct span name,
                              const char *after);
hpsm_id hpsm__scxml_descriptor(struct loader *loader, uint32_t line, enum role role,
                               struct span word);
void hpsm__scxml_read_event_list(struct loader *loader);
void hpsm__scxml_describe_events(struct loader *loader, hpsm_chart_desc *chart);

/* roles.c. The first gives back its event. The second fills in `roles`, after the last use. */
hpsm_id hpsm__scxml_use(struct loader *loader, uint32_t line, enum role role, hpsm_id event);
void hpsm__scxml_gather_roles(struct loader *loader, const hpsm_chart_desc *chart);

/* event_slips.c */
void hpsm__scxml_warn_of_event_slips(struct loader *loader);

/* idle.c */
void hpsm__scxml_mark_idle_guards(struct loader *loader);

/* binding.c. A name with no binding is listed as unbound, and gives one that is all zero. */
bool hpsm__scxml_index_bindings(struct loader *loader);
const hpsm_scxml_binding *hpsm__scxml_bind(struct loader *loader, uint32_t line,
                                           hpsm_scxml_kind kind, const char *name);
const hpsm_scxml_binding *hpsm__scxml_bind_attribute(struct loader *loader,
                                                     const struct element *element, enum key key,
                                                     hpsm_scxml_kind kind);
void hpsm__scxml_warn_of_unused_bindings(struct loader *loader);

/* cond.c. Gives NULL for an element with no cond. */
struct cond *hpsm__scxml_cond(struct loader *loader, const struct element *element);

/* content.c. Executable content, or what an attribute asks for, goes at the end of a list. */
struct command **hpsm__scxml_content(struct loader *loader, const struct element *block,
                                     struct command **end);
struct command **hpsm__scxml_add_discards(struct loader *loader, const struct element *element,
                                          struct command **end);
void hpsm__scxml_add_hook(struct loader *loader, const struct element *element, enum key key,
                          struct command **end);
struct command **hpsm__scxml_hand_over(struct loader *loader, const struct element *element,
                                       struct command **end);
/* Whether a <send>, by its copy, is for anyone but its own machine. */
bool hpsm__scxml_sends_outside(const struct element *element);
void hpsm__scxml_list_sent_keys(struct loader *loader, const struct element *element);

/* transition.c */
void hpsm__scxml_add_transition(struct loader *loader, const struct element *element);

/* state.c. Describes the states with their transitions, and where the chart starts. */
void hpsm__scxml_describe_states(struct loader *loader, hpsm_chart_desc *chart);

/* ids.c. The first comes before the events are described, and the second just before compiling. */
void hpsm__scxml_read_known_ids(struct loader *loader);
void hpsm__scxml_renumber(struct loader *loader, hpsm_chart_desc *chart);

/* chart.c */
void hpsm__scxml_make_chart(struct loader *loader);

#endif
