/* What the stages of compiling share, and how they report a rule that a description breaks. */
#ifndef HPSM_CORE_COMPILER_H
#define HPSM_CORE_COMPILER_H

#include "lookup.h"

/* A described state on its way to a place in document order. */
struct outline {
    uint16_t parent; /* As described; the root comes after the last state. */
    uint16_t size;   /* Itself and its descendants. */
    state_index index, next_child;
    uint8_t depth;
};

/* A state that holds one of a list of targets. */
struct claim {
    uint32_t list;
    state_index by;
    bool whole; /* It is that target, so no other may lie within it. */
};

struct compiler {
    hpsm_desc_sizes sizes;
    hpsm_error *error;
    bool failed;
    uint64_t name_bytes, id_count; /* What its names and lists of ids take. */

    /* The chart, and the unused part of each of its supplies. */
    hpsm_chart *chart;
    char *names;
    hpsm_id *ids;
    state_index *lists;
    struct transition **links; /* For the states' buckets and lists of timed transitions. */
    struct outline *outlines;
    union { /* By state index. */
        struct claim *claims;
        uint32_t *bytes; /* While laying out: the most block memory that a state can hold. */
    };
    uint32_t list_count;
    hpsm_chart_desc desc; /* Its arrays are the caller's, with elements of `sizes`. */
};

/* Each reports a broken rule. The last two begin the message with the state or the transition. */
void hpsm__reject(struct compiler *c, hpsm_result code, const char *format, ...) LIKE_PRINTF(3, 4);
void hpsm__reject_state(struct compiler *c, const hpsm_state_desc *state, hpsm_result code,
                        const char *format, ...) LIKE_PRINTF(4, 5);
void hpsm__reject_transition(struct compiler *c, const struct transition *transition,
                             hpsm_result code, const char *format, ...) LIKE_PRINTF(4, 5);

#endif
