/* Mermaid state diagrams. States are named by place, so users' text appears only in labels. */
#include "diagram.h"

static const hpsm__markup mermaid_markup = {
    .syntax = HPSM__MERMAID_LABEL, .line_break = "<br>", .warning = HPSM__WARNING_SIGN};

/* The first of the ways from a start. They are sorted by where they come from. */
static const hpsm__way *mermaid_first_way(const hpsm__diagram *diagram, const hpsm__figure *start) {
    size_t low = 0;
    for (size_t high = diagram->way_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (diagram->ways[middle].from->index < start->index)
            low = middle + 1;
        else
            high = middle;
    }
    return &diagram->ways[low];
}

/* A block's start. It points to the child that holds the target: naming a deeper state here would
 * move that state out of its own block. */
static void mermaid_start(hpsm__diagram *diagram, const hpsm__figure *start) {
    const hpsm__way *first = mermaid_first_way(diagram, start);
    const hpsm__way *end = diagram->ways + diagram->way_count;
    const hpsm__figure *child = first->to;
    while (child->parent != start->parent)
        child = child->parent;
    hpsm__diagram_indent(diagram, start->depth);
    HPSM__FILL(&diagram->writer, "[*] --> s$", HPSM__COUNT(child->place));
    for (const hpsm__way *way = first; first->target != child && way < end && way->from == start;
         way++)
        HPSM__FILL(&diagram->writer, way == first ? " : in $" : ", $", way->target->state->name);
    hpsm__print(&diagram->writer, "\n");
}

/* Writes a figure's whole label, up to where its node's name goes. */
static void mermaid_label(hpsm__diagram *diagram, const hpsm__figure *figure, size_t depth) {
    hpsm__diagram_indent(diagram, depth);
    hpsm__print(&diagram->writer, "state \"");
    hpsm__figure_label(diagram, figure, &mermaid_markup);
    hpsm__print(&diagram->writer, "\" as ");
}

static void mermaid_box(hpsm__diagram *diagram, const hpsm__figure *figure) {
    mermaid_label(diagram, figure, figure->depth);
    hpsm__print_node(diagram, figure);
    hpsm__print(&diagram->writer, "\n");
    if (figure->role == HPSM__FIGURE_STATE && figure->state->kind == HPSM_FINAL) {
        hpsm__diagram_indent(diagram, figure->depth);
        HPSM__FILL(&diagram->writer, "s$ --> [*]\n", HPSM__COUNT(figure->place));
    }
}

/* A box for the label of a block, or of the page. */
static void mermaid_caption(hpsm__diagram *diagram, const hpsm__figure *figure, size_t depth) {
    mermaid_label(diagram, figure, depth);
    HPSM__FILL(&diagram->writer, "c$\n", HPSM__COUNT(figure->place));
}

static void mermaid_children(hpsm__diagram *diagram, const hpsm__figure *parent);

/* Mermaid draws a block's children over a heading of several lines, so those go in a caption. That
 * is inside the block, unless it would look like part of a region. */
static void mermaid_block(hpsm__diagram *diagram, const hpsm__figure *figure) {
    bool has_caption = !diagram->brief && hpsm__figure_extent(diagram, figure).lines > 1;
    if (has_caption && hpsm__figure_is_parallel(figure))
        mermaid_caption(diagram, figure, figure->depth);
    hpsm__diagram_indent(diagram, figure->depth);
    hpsm__print(&diagram->writer, "state \"");
    if (has_caption)
        hpsm__figure_title(diagram, figure, &mermaid_markup);
    else
        hpsm__figure_label(diagram, figure, &mermaid_markup);
    HPSM__FILL(&diagram->writer, "\" as s$ {\n", HPSM__COUNT(figure->place));
    if (has_caption && !hpsm__figure_is_parallel(figure))
        mermaid_caption(diagram, figure, figure->depth + 1);
    mermaid_children(diagram, figure);
    hpsm__diagram_indent(diagram, figure->depth);
    hpsm__print(&diagram->writer, "}\n");
}

static void mermaid_state(hpsm__diagram *diagram, const hpsm__figure *figure) {
    if (hpsm__figure_is_parallel(figure->parent) && figure->place > figure->parent->place + 1) {
        hpsm__diagram_indent(diagram, figure->depth);
        hpsm__print(&diagram->writer, "--\n");
    }
    if (figure->previous)
        mermaid_box(diagram, figure->previous);
    if (figure->first_child)
        mermaid_block(diagram, figure);
    else
        mermaid_box(diagram, figure);
}

static void mermaid_children(hpsm__diagram *diagram, const hpsm__figure *parent) {
    for (const hpsm__figure *child = parent->first_child; child; child = child->next)
        if (child->role < HPSM__FIGURE_START)
            mermaid_state(diagram, child);
    if (parent->start && !hpsm__figure_is_parallel(parent))
        mermaid_start(diagram, parent->start);
}

static void mermaid_arrow(hpsm__diagram *diagram, const hpsm__arrow *arrow) {
    hpsm__print(&diagram->writer, "    ");
    hpsm__print_node(diagram, arrow->ways->from);
    hpsm__print(&diagram->writer, " --> ");
    hpsm__print_node(diagram, arrow->ways->to);
    hpsm__print(&diagram->writer, arrow->ways->op == HPSM_START ? " : by default" : " : ");
    hpsm__arrow_label(diagram, arrow, &mermaid_markup);
    hpsm__print(&diagram->writer, "\n");
}

static void mermaid_classes(hpsm__diagram *diagram) {
    bool marks = false;
    bool outside = false;
    for (size_t place = 0; place <= diagram->outline.any; place++) {
        const hpsm__figure *figure = &diagram->figures[place];
        if (figure->role == HPSM__FIGURE_OUTSIDE) {
            HPSM__FILL(&diagram->writer, "    class s$ outside\n", HPSM__COUNT(place));
            outside = true;
        }
        /* A block's fill would flood the states inside it. */
        if (figure->role && figure->mark && !figure->first_child) {
            HPSM__FILL(&diagram->writer, "    class s$ $\n", HPSM__COUNT(place),
                       hpsm__figure_mark(figure));
            marks = true;
        }
    }
    if (outside)
        hpsm__print(&diagram->writer, "    classDef outside fill:none,stroke-dasharray:2\n");
    if (marks)
        hpsm__print(&diagram->writer,
                    "    classDef active fill:#a8e6b0,color:black,stroke-width:2px\n"
                    "    classDef suspended fill:#ffe9b3,color:black\n");
}

void hpsm__write_mermaid(hpsm__diagram *diagram) {
    hpsm__print(&diagram->writer, "stateDiagram-v2\n");
    if (diagram->page.notes)
        mermaid_caption(diagram, &diagram->page, 1);
    mermaid_children(diagram, &diagram->page);
    for (size_t i = 0; i < diagram->arrow_count; i++) {
        const hpsm__arrow *arrow = &diagram->arrows[i];
        if (arrow->ways->op == HPSM_START && arrow->tail->role != HPSM__FIGURE_START)
            mermaid_arrow(diagram, arrow);
    }
    for (size_t i = 0; i < diagram->arrow_count; i++)
        if (diagram->arrows[i].ways->op != HPSM_START)
            mermaid_arrow(diagram, &diagram->arrows[i]);
    mermaid_classes(diagram);
}
