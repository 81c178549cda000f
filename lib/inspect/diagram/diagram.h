/* What the two notations share: a tree of figures, the arrows between them, and their labels. */
#ifndef HPSM_INSPECT_DIAGRAM_H
#define HPSM_INSPECT_DIAGRAM_H

#include "../outline.h"
#include "../words.h"

typedef enum hpsm__mark { HPSM__UNMARKED, HPSM__MARK_SUSPENDED, HPSM__MARK_ACTIVE } hpsm__mark;

/* What a figure shows. The last three belong to a state, and are no state themselves. */
typedef enum hpsm__role {
    HPSM__UNDRAWN,
    HPSM__FIGURE_PAGE, /* The whole diagram, with the chart's name and notes. */
    HPSM__FIGURE_STATE,
    HPSM__FIGURE_FOLDED,  /* A state that stands for its descendants too. */
    HPSM__FIGURE_OUTSIDE, /* A state beyond the subtree, at the end of an arrow. */
    HPSM__FIGURE_PSEUDO,  /* The root, or any state. */
    HPSM__FIGURE_START,   /* The dot before the initial state, or an unseen one above regions. */
    HPSM__FIGURE_TAB,     /* Where an arrow meets a state from the inside. */
    HPSM__FIGURE_PREVIOUS /* Where a pop leads. */
} hpsm__role;

typedef struct hpsm__note {
    const hpsm_diagram_note *given;
    const struct hpsm__note *next;
} hpsm__note;

typedef struct hpsm__figure {
    hpsm__role role;
    size_t place;
    size_t index;                 /* Among the diagram's figures. */
    const hpsm_state_desc *state; /* That of its place, if there is one. */
    struct hpsm__figure *parent, *first_child, *last_child, *next;
    size_t depth;
    struct hpsm__figure *start, *tab, *previous;

    /* The rest is kept for each place, whether it is drawn or not. */
    struct hpsm__figure *stand_in; /* Itself or a folded ancestor; NULL beyond the subtree. */
    size_t end;                    /* The place after its last descendant. */
    const hpsm__note *notes;
    hpsm__mark mark;
    bool pushed; /* A push or a switch names it. */
} hpsm__figure;

/* One transition's way to one target. The way to an initial state has HPSM_START for its `op`. */
typedef struct hpsm__way {
    hpsm__figure *from, *to;
    hpsm_op op;
    size_t transition;
    const hpsm__figure *source, *target; /* Hidden, if they are not `from` and `to`. */
} hpsm__way;

/* The ways that share their ends and their `op`, which are drawn as one. */
typedef struct hpsm__arrow {
    const hpsm__way *ways;
    size_t way_count;
    const hpsm__figure *tail, *head; /* Its ends, with a tab for one that holds the other. */
} hpsm__arrow;

typedef struct hpsm__diagram {
    hpsm__writer writer;
    hpsm__arena arena;
    bool has_classes;
    /* It has no layout hints, and no markup or wrapping in labels. Programs draw such diagrams into
     * fixed buffers, so no part of one may grow longer than it was in the first release. */
    bool brief;
    const char *edge_gap; /* In DOT, what goes before the next attribute of an edge. */
    hpsm__outline outline;
    hpsm__figure page;     /* Holds the outermost figures. Its index follows theirs. */
    hpsm__figure *figures; /* One for each place, then the others. */
    size_t figure_count;
    hpsm__way *ways;
    size_t way_count;
    hpsm__arrow *arrows;
    size_t arrow_count;
    const hpsm__note **transition_notes;
    bool *has_arrow; /* By transition. */
} hpsm__diagram;

/* figures.c. Chooses what is drawn; false if memory ran out. */
bool hpsm__diagram_make_figures(hpsm__diagram *diagram, const hpsm_diagram_desc *desc);

/* The figure of a state, the root or any state. */
static inline hpsm__figure *hpsm__figure_of(const hpsm__diagram *diagram, hpsm_id state) {
    return &diagram->figures[hpsm__place(&diagram->outline, state)];
}

static inline bool hpsm__figure_is_parallel(const hpsm__figure *figure) {
    return figure->first_child && figure->state && figure->state->kind == HPSM_PARALLEL;
}

/* The place after the last one that a figure stands for. */
static inline size_t hpsm__figure_end(const hpsm__figure *figure) {
    return figure->role == HPSM__FIGURE_FOLDED ? figure->end : figure->place + 1;
}

/* label.c. How a notation sets a label's lines. Each string is written as it is. */
typedef struct hpsm__markup {
    hpsm__syntax syntax;
    const char *line_break;
    const char *wrap; /* Breaks a long line. NULL if the notation does that itself. */
    /* What goes before a state's name, a note and a warning, and after each. Any may be NULL. */
    const char *title, *note, *warning, *end;
} hpsm__markup;

#define HPSM__WARNING_SIGN "\xE2\x9A\xA0 " /* U+26A0 */

void hpsm__figure_label(hpsm__diagram *diagram, const hpsm__figure *figure,
                        const hpsm__markup *markup);
/* Only the first line of that. */
void hpsm__figure_title(hpsm__diagram *diagram, const hpsm__figure *figure,
                        const hpsm__markup *markup);
void hpsm__arrow_label(hpsm__diagram *diagram, const hpsm__arrow *arrow,
                       const hpsm__markup *markup);

typedef struct hpsm__extent {
    size_t columns, lines;
    bool has_notes, has_warning;
} hpsm__extent;

/* What a label would hold if it were written. */
hpsm__extent hpsm__figure_extent(const hpsm__diagram *diagram, const hpsm__figure *figure);
hpsm__extent hpsm__arrow_extent(const hpsm__diagram *diagram, const hpsm__arrow *arrow);

/* "active", "suspended" or NULL. */
const char *hpsm__figure_mark(const hpsm__figure *figure);

/* The name of a figure's node, which holds none of the user's text. */
void hpsm__print_node(hpsm__diagram *diagram, const hpsm__figure *figure);

void hpsm__diagram_indent(hpsm__diagram *diagram, size_t depth);

/* It writes nothing if memory runs out. */
void hpsm__write_dot(hpsm__diagram *diagram);
void hpsm__write_mermaid(hpsm__diagram *diagram);

#endif
