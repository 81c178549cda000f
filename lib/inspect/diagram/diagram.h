/* What the two notations share: the walk over a chart, and the words of its labels. */
#ifndef HPSM_INSPECT_DIAGRAM_H
#define HPSM_INSPECT_DIAGRAM_H

#include "../outline.h"
#include "../words.h"

typedef enum hpsm__mark { HPSM__UNMARKED, HPSM__MARK_SUSPENDED, HPSM__MARK_ACTIVE } hpsm__mark;

/* What is drawn for one place. */
typedef struct hpsm__figure {
    const hpsm_state_desc *state; /* NULL for the root and for any state. */
    size_t parent;
    size_t end; /* The place after its last descendant. */
    hpsm__mark mark;
    bool pops;        /* One of its transitions does. */
    bool meets_inner; /* An arrow joins it to itself or a descendant. */
} hpsm__figure;

/* One transition's way to one target. Those that share their ends and `op` are drawn as one. */
typedef struct hpsm__arrow {
    size_t from, to; /* A pop's `to` is its `from`. */
    hpsm_op op;
    int32_t transition;
} hpsm__arrow;

typedef struct hpsm__diagram {
    hpsm__writer writer;
    const char *line_break;
    hpsm__outline outline;
    hpsm__figure *figures;
    hpsm__arrow *arrows;
    size_t arrow_count;
} hpsm__diagram;

static inline bool hpsm__figure_has_children(const hpsm__diagram *diagram, size_t place) {
    return place < diagram->outline.root && diagram->figures[place].end > place + 1;
}

/* Whether `inner` is `outer` or one of its descendants. */
static inline bool hpsm__figure_holds(const hpsm__diagram *diagram, size_t outer, size_t inner) {
    return inner >= outer && inner < diagram->figures[outer].end;
}

/* Whether a place is drawn: the root and any state are only if they have transitions. */
bool hpsm__figure_is_drawn(const hpsm__diagram *diagram, size_t place);

/* The place of the nth initial target of a state or the root; false past the last. */
bool hpsm__figure_initial(const hpsm__diagram *diagram, size_t place, size_t n, size_t *target);

/* "active", "suspended" or NULL. */
const char *hpsm__figure_mark(const hpsm__figure *figure);

/* The name and mark, then a line for the deferred events and each transition that is no move. */
void hpsm__figure_label(hpsm__diagram *diagram, size_t place);

/* Writes a line for each arrow that is drawn with the one at `first`, and gives the next. */
size_t hpsm__arrow_label(hpsm__diagram *diagram, size_t first);

void hpsm__diagram_indent(hpsm__diagram *diagram, size_t depth);

void hpsm__write_dot(hpsm__diagram *diagram);
void hpsm__write_mermaid(hpsm__diagram *diagram);

#endif
