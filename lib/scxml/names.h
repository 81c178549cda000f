/* A set of names, numbered from 1 in the order added. */
#ifndef HPSM_SCXML_NAMES_H
#define HPSM_SCXML_NAMES_H

#include "join.h"

struct names {
    struct span *names; /* Each also ends in a NUL. */
    hpsm_id count;
    hpsm_id *slots;
    size_t slot_count;
};

/* Gives the name's number, adding a copy if it is new; 0 if memory runs out. */
hpsm_id hpsm__scxml_names_add(struct names *set, hpsm__arena *arena, struct span name);

/* Gives the name's number, or 0. */
hpsm_id hpsm__scxml_names_find(const struct names *set, struct span name);

/* Gives the longest name that, followed by a dot, begins this one; or 0. */
hpsm_id hpsm__scxml_names_find_prefix(const struct names *set, struct span name);

static inline const char *names_text(const struct names *set, hpsm_id number) {
    return set->names[number - 1].text;
}

#endif
