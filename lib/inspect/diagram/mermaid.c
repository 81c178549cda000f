/* Mermaid state diagrams. States are named by place, so users' text appears only in labels. */
#include "diagram.h"

/* A block's start. It points to the child that holds the target: naming a deeper state here would
 * move that state out of its own block. */
static void mermaid_start(hpsm__diagram *diagram, size_t place, size_t depth) {
    size_t child = 0;
    if (!hpsm__figure_initial(diagram, place, 0, &child))
        return;
    size_t target = child;
    while (diagram->figures[child].parent != place)
        child = diagram->figures[child].parent;
    hpsm__diagram_indent(diagram, depth);
    HPSM__FILL(&diagram->writer, "[*] --> s$", HPSM__COUNT(child));
    bool deep = target != child;
    for (size_t n = 0; deep && hpsm__figure_initial(diagram, place, n, &target); n++)
        HPSM__FILL(&diagram->writer, n == 0 ? " : in $" : ", $",
                   diagram->figures[target].state->name);
    hpsm__print(&diagram->writer, "\n");
}

static void mermaid_figure(hpsm__diagram *diagram, size_t place, size_t depth) {
    const hpsm__figure *figure = &diagram->figures[place];
    const hpsm_state_desc *parent = diagram->figures[figure->parent].state;
    hpsm__writer *writer = &diagram->writer;
    if (parent && parent->kind == HPSM_PARALLEL && place > figure->parent + 1) {
        hpsm__diagram_indent(diagram, depth);
        hpsm__print(writer, "--\n");
    }
    if (figure->pops) {
        hpsm__diagram_indent(diagram, depth);
        HPSM__FILL(writer, "state \"(previous)\" as p$\n", HPSM__COUNT(place));
    }
    hpsm__diagram_indent(diagram, depth);
    hpsm__print(writer, "state \"");
    hpsm__figure_label(diagram, place);
    HPSM__FILL(writer, hpsm__figure_has_children(diagram, place) ? "\" as s$ {\n" : "\" as s$\n",
               HPSM__COUNT(place));
    if (figure->state && figure->state->kind == HPSM_FINAL) {
        hpsm__diagram_indent(diagram, depth);
        HPSM__FILL(writer, "s$ --> [*]\n", HPSM__COUNT(place));
    }
}

static void mermaid_figures(hpsm__diagram *diagram) {
    size_t open = diagram->outline.root;
    size_t depth = 1;
    for (size_t place = 0; place <= diagram->outline.any; place++) {
        for (; open != diagram->figures[place].parent; open = diagram->figures[open].parent) {
            if (diagram->figures[open].state->kind != HPSM_PARALLEL)
                mermaid_start(diagram, open, depth);
            hpsm__diagram_indent(diagram, --depth);
            hpsm__print(&diagram->writer, "}\n");
        }
        if (hpsm__figure_is_drawn(diagram, place))
            mermaid_figure(diagram, place, depth);
        if (hpsm__figure_has_children(diagram, place)) {
            open = place;
            depth++;
        }
    }
    mermaid_start(diagram, diagram->outline.root, 1);
}

static void mermaid_history_defaults(hpsm__diagram *diagram, size_t place) {
    if (!hpsm__kind_is_history(diagram->figures[place].state->kind))
        return;
    size_t to = 0;
    for (size_t n = 0; hpsm__figure_initial(diagram, place, n, &to); n++)
        HPSM__FILL(&diagram->writer, "    s$ --> s$ : by default\n", HPSM__COUNT(place),
                   HPSM__COUNT(to));
}

static size_t mermaid_arrow(hpsm__diagram *diagram, size_t first) {
    const hpsm__arrow *arrow = &diagram->arrows[first];
    HPSM__FILL(&diagram->writer, "    s$ --> $$ : ", HPSM__COUNT(arrow->from),
               arrow->op == HPSM_POP ? "p" : "s", HPSM__COUNT(arrow->to));
    size_t next = hpsm__arrow_label(diagram, first);
    hpsm__print(&diagram->writer, "\n");
    return next;
}

static void mermaid_marks(hpsm__diagram *diagram) {
    bool any = false;
    for (size_t place = 0; place < diagram->outline.root; place++) {
        const char *mark = hpsm__figure_mark(&diagram->figures[place]);
        /* A block's fill would flood the states inside it. */
        if (!mark || hpsm__figure_has_children(diagram, place))
            continue;
        HPSM__FILL(&diagram->writer, "    class s$ $\n", HPSM__COUNT(place), mark);
        any = true;
    }
    if (any)
        hpsm__print(&diagram->writer,
                    "    classDef active fill:#a8e6b0,color:black,stroke-width:2px\n"
                    "    classDef suspended fill:#ffe9b3,color:black\n");
}

void hpsm__write_mermaid(hpsm__diagram *diagram) {
    diagram->writer.syntax = HPSM__MERMAID_LABEL;
    diagram->line_break = "<br>";
    hpsm__print(&diagram->writer, "stateDiagram-v2\n");
    mermaid_figures(diagram);
    for (size_t place = 0; place < diagram->outline.root; place++)
        mermaid_history_defaults(diagram, place);
    for (size_t at = 0; at < diagram->arrow_count;)
        at = mermaid_arrow(diagram, at);
    mermaid_marks(diagram);
}
