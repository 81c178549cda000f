/* Diagrams for Graphviz. Nodes are named by place, so users' text appears only in labels.
 *
 * A state with children is a cluster. An edge cannot end at one, so it aims at a node inside and
 * is clipped at the border.
 */
#include "diagram.h"

static void dot_paint(hpsm__diagram *diagram, size_t place, const char *gap) {
    static const char *const leaf_fills[] = {"#f4f6fa", "#ffe9b3", "#a8e6b0"};
    static const char *const cluster_fills[] = {"white", "#fff8e5", "#eaf9ec"};
    const hpsm__figure *figure = &diagram->figures[place];
    const hpsm_state_desc *parent = diagram->figures[figure->parent].state;
    bool region = parent && parent->kind == HPSM_PARALLEL;
    bool cluster = hpsm__figure_has_children(diagram, place);
    HPSM__FILL(&diagram->writer, "style=\"rounded,filled$\"$fillcolor=\"$\"$penwidth=$",
               region ? ",dashed" : "", gap, (cluster ? cluster_fills : leaf_fills)[figure->mark],
               gap, figure->mark == HPSM__MARK_ACTIVE ? "2" : "1");
    if (figure->state)
        HPSM__FILL(&diagram->writer, "$id=\"state-$\"$class=\"state $\"", gap, HPSM__COUNT(place),
                   gap, cluster ? "compound" : "leaf");
}

static const char *dot_shape(const hpsm_state_desc *state) {
    if (!state)
        return ", shape=hexagon";
    if (hpsm__kind_is_history(state->kind))
        return ", shape=ellipse";
    return state->kind == HPSM_FINAL ? ", peripheries=2" : "";
}

static void dot_leaf(hpsm__diagram *diagram, size_t place) {
    HPSM__FILL(&diagram->writer, "s$ [label=\"", HPSM__COUNT(place));
    hpsm__figure_label(diagram, place);
    HPSM__FILL(&diagram->writer, "\"$, ", dot_shape(diagram->figures[place].state));
    dot_paint(diagram, place, ", ");
    hpsm__print(&diagram->writer, "];\n");
}

static bool dot_has_start(const hpsm__diagram *diagram, size_t place) {
    const hpsm_state_desc *state = diagram->figures[place].state;
    return hpsm__figure_has_children(diagram, place) && state->kind != HPSM_PARALLEL;
}

/* The first letter of the node that stands for a place: a cluster's start, unless an edge that
 * stays inside it needs a node with its name. */
static const char *dot_node_of(const hpsm__diagram *diagram, size_t place) {
    return dot_has_start(diagram, place) && !diagram->figures[place].meets_inner ? "i" : "s";
}

static void dot_start(hpsm__diagram *diagram, size_t place, size_t depth) {
    hpsm__diagram_indent(diagram, depth);
    HPSM__FILL(&diagram->writer, "i$ [shape=point, width=0.12, label=\"\"];\n", HPSM__COUNT(place));
}

static void dot_open_cluster(hpsm__diagram *diagram, size_t place, size_t depth) {
    const hpsm__figure *figure = &diagram->figures[place];
    hpsm__writer *writer = &diagram->writer;
    HPSM__FILL(writer, "subgraph cluster_$ {\n", HPSM__COUNT(place));
    hpsm__diagram_indent(diagram, depth + 1);
    hpsm__print(writer, "label=\"");
    hpsm__figure_label(diagram, place);
    hpsm__print(writer, "\"; ");
    dot_paint(diagram, place, "; ");
    hpsm__print(writer, ";\n");
    if (dot_has_start(diagram, place))
        dot_start(diagram, place, depth + 1);
    if (*dot_node_of(diagram, place) == 'i')
        return;
    hpsm__diagram_indent(diagram, depth + 1);
    HPSM__FILL(writer,
               figure->meets_inner ? "s$ [shape=tab, height=0.25, label=\"$\"];\n"
                                   : "s$ [shape=point, style=invis, label=\"\"];\n",
               HPSM__COUNT(place), figure->state->name);
}

static void dot_pop_node(hpsm__diagram *diagram, size_t place, size_t depth) {
    if (!diagram->figures[place].pops)
        return;
    hpsm__diagram_indent(diagram, depth);
    HPSM__FILL(&diagram->writer,
               "p$ [label=\"(previous)\", shape=plain, fontsize=10, fontcolor=\"#1f5fbf\"];\n",
               HPSM__COUNT(place));
}

static void dot_figures(hpsm__diagram *diagram) {
    size_t open = diagram->outline.root;
    size_t depth = 1;
    for (size_t place = 0; place <= diagram->outline.any; place++) {
        for (; open != diagram->figures[place].parent; open = diagram->figures[open].parent) {
            hpsm__diagram_indent(diagram, --depth);
            hpsm__print(&diagram->writer, "}\n");
        }
        if (!hpsm__figure_is_drawn(diagram, place))
            continue;
        dot_pop_node(diagram, place, depth);
        hpsm__diagram_indent(diagram, depth);
        if (hpsm__figure_has_children(diagram, place)) {
            dot_open_cluster(diagram, place, depth++);
            open = place;
        } else {
            dot_leaf(diagram, place);
        }
    }
}

/* Clips an edge's end at the cluster of `place`, if it has one and `other` lies outside. */
static void dot_clip(hpsm__diagram *diagram, const char *end, size_t place, size_t other) {
    if (hpsm__figure_has_children(diagram, place) && !hpsm__figure_holds(diagram, place, other))
        HPSM__FILL(&diagram->writer, "$=cluster_$, ", end, HPSM__COUNT(place));
}

static void dot_initial_edges(hpsm__diagram *diagram, size_t place) {
    bool start = place == diagram->outline.root || dot_has_start(diagram, place);
    if (!start && hpsm__figure_has_children(diagram, place))
        return;
    size_t to = 0;
    for (size_t n = 0; hpsm__figure_initial(diagram, place, n, &to); n++) {
        HPSM__FILL(&diagram->writer, "    $$ -> $$ [", start ? "i" : "s", HPSM__COUNT(place),
                   dot_node_of(diagram, to), HPSM__COUNT(to));
        dot_clip(diagram, "lhead", to, place);
        hpsm__print(&diagram->writer, start ? "arrowhead=vee];\n" : "style=dotted];\n");
    }
}

static const char *dot_stroke(hpsm_op op) {
    if (op == HPSM_CHANGE)
        return "";
    if (op == HPSM_RESET)
        return "color=\"#b3362b\", fontcolor=\"#b3362b\", style=bold, ";
    if (op == HPSM_SWITCH)
        return "color=\"#7a3fb0\", fontcolor=\"#7a3fb0\", style=bold, arrowhead=diamond, ";
    if (op == HPSM_PUSH)
        return "color=\"#1f5fbf\", fontcolor=\"#1f5fbf\", style=bold, arrowhead=normalnormal, ";
    return "color=\"#1f5fbf\", fontcolor=\"#1f5fbf\", style=dashed, arrowhead=empty, ";
}

static size_t dot_arrow(hpsm__diagram *diagram, size_t first) {
    const hpsm__arrow *arrow = &diagram->arrows[first];
    bool pop = arrow->op == HPSM_POP;
    HPSM__FILL(&diagram->writer, "    $$ -> $$ [", dot_node_of(diagram, arrow->from),
               HPSM__COUNT(arrow->from), pop ? "p" : dot_node_of(diagram, arrow->to),
               HPSM__COUNT(arrow->to));
    dot_clip(diagram, "ltail", arrow->from, pop ? diagram->outline.root : arrow->to);
    dot_clip(diagram, "lhead", arrow->to, arrow->from);
    hpsm__print(&diagram->writer, dot_stroke(arrow->op));
    hpsm__print(&diagram->writer, "label=\" ");
    size_t next = hpsm__arrow_label(diagram, first);
    hpsm__print(&diagram->writer, " \", class=\"transition");
    for (size_t at = first; at < next; at++)
        HPSM__FILL(&diagram->writer, " transition-$", HPSM__COUNT(diagram->arrows[at].transition));
    hpsm__print(&diagram->writer, "\"];\n");
    return next;
}

void hpsm__write_dot(hpsm__diagram *diagram) {
    diagram->writer.syntax = HPSM__DOT_STRING;
    diagram->line_break = "\\n";
    HPSM__FILL(&diagram->writer,
               "digraph chart {\n"
               "    graph [label=\"$\", labelloc=t, compound=true, newrank=true, nodesep=0.4, "
               "fontname=\"Helvetica\", fontsize=12];\n"
               "    node [shape=box, height=0.4, fontname=\"Helvetica\", fontsize=12];\n"
               "    edge [arrowsize=0.7, fontname=\"Helvetica\", fontsize=10];\n",
               hpsm_chart_describe(diagram->outline.chart)->name);
    dot_start(diagram, diagram->outline.root, 1);
    dot_figures(diagram);
    for (size_t place = 0; place <= diagram->outline.root; place++)
        dot_initial_edges(diagram, place);
    for (size_t at = 0; at < diagram->arrow_count;)
        at = dot_arrow(diagram, at);
    hpsm__print(&diagram->writer, "}\n");
}
