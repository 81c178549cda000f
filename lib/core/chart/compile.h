/* The stages that turn a description into a chart. compile.c runs them in order. */
#ifndef HPSM_CORE_COMPILE_H
#define HPSM_CORE_COMPILE_H

#include "text.h"

/* A described state on its way to a place in document order. */
struct outline {
    uint16_t parent; /* As described; the root comes after the last state. */
    uint16_t size;   /* Itself and its descendants. */
    node_index index, next_child;
    uint8_t depth;
};

/* A state that holds one of a list of targets. */
struct claim {
    uint32_t list;
    node_index by;
    bool whole; /* It is that target, so no other may lie within it. */
};

struct compiler {
    hpsm_chart_desc desc; /* Its arrays are the caller's, with elements of `sizes`. */
    hpsm_desc_sizes sizes;
    hpsm_error *error;
    bool failed;
    uint64_t name_bytes, id_count; /* What its names and lists of ids take. */

    /* The chart, and the unused part of each of its supplies. */
    hpsm_chart *chart;
    char *names;
    hpsm_id *ids;
    node_index *lists;
    const struct row **routes;
    size_t routes_left;
    struct outline *outlines;
    struct claim *claims; /* By node index. */
    uint32_t list_count;
};

/* Each reports a broken rule. The last two begin the message with the state or the row. */
void hpsm__reject(struct compiler *c, hpsm_result code, const char *format, ...) LIKE_PRINTF(3, 4);
void hpsm__reject_state(struct compiler *c, const hpsm_state_desc *state, hpsm_result code,
                        const char *format, ...) LIKE_PRINTF(4, 5);
void hpsm__reject_row(struct compiler *c, const struct row *row, hpsm_result code,
                      const char *format, ...) LIKE_PRINTF(4, 5);

void hpsm__read_description(struct compiler *c, const hpsm_chart_desc *desc);
void hpsm__copy_description(struct compiler *c);
void hpsm__index_events(struct compiler *c);
void hpsm__build_tree(struct compiler *c);
void hpsm__validate(struct compiler *c);
void hpsm__link(struct compiler *c);
void hpsm__lay_out(struct compiler *c);
void hpsm__find_routes(struct compiler *c);

/* Reads a description and gives the bytes that its chart needs; 0 if it is refused. */
size_t hpsm__measure_chart(struct compiler *c, const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                           hpsm_error *error);
/* Compiles a measured description into zeroed memory; NULL if it is refused. */
hpsm_chart *hpsm__compile(struct compiler *c, void *memory);

#endif
