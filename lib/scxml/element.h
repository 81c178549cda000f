/* The elements and attributes that the loader knows, and the tree that a file becomes. */
#ifndef HPSM_SCXML_ELEMENT_H
#define HPSM_SCXML_ELEMENT_H

#include "../base/span.h"

#include <hpsm/scxml.h>

enum tag {
    TAG_NONE,
    TAG_SCXML,
    TAG_STATE,
    TAG_PARALLEL,
    TAG_FINAL,
    TAG_HISTORY,
    TAG_INITIAL,
    TAG_TRANSITION,
    TAG_ONENTRY,
    TAG_ONEXIT,
    TAG_RAISE,
    TAG_SEND,
    TAG_CANCEL,
    TAG_LOG,
    TAG_IF,
    TAG_ELSEIF,
    TAG_ELSE,
    TAG_DATAMODEL,
    /* The loader does not read into these. It only has their `copy`. */
    TAG_DATA,
    TAG_OTHER,
    TAG_COUNT
};

enum key {
    KEY_NONE,
    KEY_BINDING,
    KEY_COND,
    KEY_DATAMODEL,
    KEY_DELAY,
    KEY_EVENT,
    KEY_EXPR,
    KEY_ID,
    KEY_INITIAL,
    KEY_LABEL,
    KEY_NAME,
    KEY_SENDID,
    KEY_TARGET,
    KEY_TYPE,
    KEY_VERSION,
    /* The rest are in the hpsm namespace. */
    KEY_ACTION,
    KEY_AFTER,
    KEY_AFTER_FN,
    KEY_ANY_STATE,
    KEY_DATA,
    KEY_DEFER,
    KEY_DISCARD,
    KEY_EVENTS,
    KEY_LEAN,
    KEY_MAX_DEFERRED,
    KEY_MAX_DELAYED,
    KEY_MAX_DT,
    KEY_MAX_REPEATS,
    KEY_MAX_STEPS,
    KEY_ONCE,
    KEY_ON_COVERED_UPDATE,
    KEY_ON_DRAW,
    KEY_ON_ENTER,
    KEY_ON_EXIT,
    KEY_ON_FIXED_UPDATE,
    KEY_ON_PAUSE,
    KEY_ON_RESTORE,
    KEY_ON_RESUME,
    KEY_ON_UPDATE,
    KEY_OP,
    KEY_OVERLAY,
    KEY_PAYLOAD,
    KEY_POLLED,
    KEY_REPEATS,
    KEY_COUNT
};

/* The value is trimmed and not empty: editors write an empty attribute for one that is not set. */
struct attribute {
    enum key key;
    const char *value;
    struct attribute *next;
};

struct unrun_list {
    struct unrun *first, *last;
};

/* An element that may not stand where it does is a TAG_OTHER. An editor's is not in the tree. */
struct element {
    enum tag tag;
    uint32_t line;
    hpsm_id state; /* Of a state's element, or #HPSM_ROOT for <scxml>. */
    bool faulty;   /* An attribute of it was refused, so what it then lacks is no news. */
    bool handed;   /* A <send> or <cancel> that only the program can carry out. */
    struct attribute *attributes;
    const hpsm_scxml_element *copy; /* NULL where nothing will ask for it. */
    /* In a file to be shown: where to note what is left out of it. A state, a transition and a
     * command each have their own, and any other element shares its parent's. */
    struct unrun_list *unrun;
    struct element *parent, *first_child, *last_child, *next;
};

static inline bool tag_is_state(enum tag tag) {
    return tag >= TAG_STATE && tag <= TAG_HISTORY;
}

static inline bool tag_holds_content(enum tag tag) {
    return tag == TAG_ONENTRY || tag == TAG_ONEXIT || tag == TAG_TRANSITION || tag == TAG_IF;
}

static inline struct unrun *element_unrun(const struct element *element) {
    return element->unrun ? element->unrun->first : NULL;
}

/* An attribute of the element's copy, trimmed. It is empty if there is none. */
static inline struct span copied_value(const struct element *element, const char *name) {
    const char *value = hpsm_scxml_attribute(element->copy, name);
    return hpsm__span_trim(hpsm__span(value ? value : ""));
}

/* The attribute's value, or NULL. */
static inline const char *element_get(const struct element *element, enum key key) {
    for (const struct attribute *at = element->attributes; at; at = at->next)
        if (at->key == key)
            return at->value;
    return NULL;
}

#endif
