/* Diagrams for Graphviz. Nodes are named by place, so users' text appears only in labels. */
#include "routes.h"

#include "../../base/assertion.h"

#define DOT_RED "#b3362b"
#define DOT_BLUE "#1f5fbf"
#define DOT_PURPLE "#7a3fb0"
#define DOT_GREY "#566070"
#define DOT_INK(colour) "color=\"" colour "\", fontcolor=\"" colour "\""
#define DOT_FONT(attribute, value) "<font " attribute "=\"" value "\">"
#define DOT_UNSEEN " [shape=point, width=0, style=invis];\n"

/* A label whose lines differ in size or colour is a table of one cell, which sets them flush left.
 */
#define DOT_TABLE(padding)                                                                         \
    "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"" padding "\">"                    \
    "<tr><td balign=\"left\">"
#define DOT_TABLE_END "</td></tr></table>>"

/* With no more arrows than this, Graphviz can afford to try harder to uncross them. */
enum { DOT_FEW_ARROWS = 100 };

static const hpsm__markup dot_plain = {
    .syntax = HPSM__DOT_STRING, .line_break = "\\n", .wrap = "\\n"};

static const hpsm__markup dot_html = {.syntax = HPSM__DOT_HTML,
                                      .line_break = "<br/>",
                                      .wrap = "<br/>&#160;&#160;&#160;&#160;&#160;&#160;",
                                      .title = DOT_FONT("point-size", "12"),
                                      .note = DOT_FONT("color", DOT_GREY),
                                      .warning = DOT_FONT("color", DOT_RED) HPSM__WARNING_SIGN,
                                      .end = "</font>"};

/* `gap` parts two attributes: a comma in a node's list, and a semicolon in a cluster. */
static void dot_figure_label(hpsm__diagram *diagram, const hpsm__figure *figure, const char *gap) {
    bool html = !diagram->brief && hpsm__figure_extent(diagram, figure).lines > 1;
    hpsm__print(&diagram->writer, html ? DOT_TABLE("0") : "label=\"");
    hpsm__figure_label(diagram, figure, html ? &dot_html : &dot_plain);
    hpsm__print(&diagram->writer, html ? DOT_TABLE_END : "\"");
    /* A cluster would inherit its parent's size. */
    if (html || (figure->first_child && !diagram->brief))
        HPSM__FILL(&diagram->writer, "$fontsize=$", gap, html ? "10" : "12");
}

/* The nth in a list of transitions' classes. Graphviz refuses a string with a very long line. */
static void dot_transition_class(hpsm__diagram *diagram, size_t transition, size_t n) {
    enum { MOST_IN_A_LINE = 64 };
    if (n > 0 && n % MOST_IN_A_LINE == 0)
        hpsm__print(&diagram->writer, "\\\n");
    HPSM__FILL(&diagram->writer, " transition-$", HPSM__COUNT(transition));
}

/* The classes of the transitions that a state stands for, as they have no arrow. */
static void dot_inner_classes(hpsm__diagram *diagram, const hpsm__figure *figure) {
    const hpsm__outline *outline = &diagram->outline;
    size_t count = 0;
    for (size_t at = outline->first_transition[figure->place];
         at < outline->first_transition[hpsm__figure_end(figure)]; at++)
        if (!diagram->has_arrow[outline->transitions[at]])
            dot_transition_class(diagram, (size_t)outline->transitions[at], count++);
}

static void dot_state_classes(hpsm__diagram *diagram, const hpsm__figure *figure, const char *gap) {
    static const char *const kinds[] = {"", " parallel", " final", " history", " history"};
    hpsm__writer *writer = &diagram->writer;
    if (!diagram->has_classes)
        return;
    if (figure->state)
        HPSM__FILL(writer, "$id=\"state-$\"$class=\"state $$", gap, HPSM__COUNT(figure->place), gap,
                   figure->first_child ? "compound" : "leaf", kinds[figure->state->kind]);
    else
        HPSM__FILL(writer, "$class=\"pseudo", gap);
    if (hpsm__figure_is_parallel(figure->parent))
        hpsm__print(writer, " region");
    if (figure->role == HPSM__FIGURE_FOLDED)
        hpsm__print(writer, " folded");
    if (figure->mark)
        HPSM__FILL(writer, " $", hpsm__figure_mark(figure));
    if (hpsm__figure_extent(diagram, figure).has_warning)
        hpsm__print(writer, " warning");
    if (figure->role == HPSM__FIGURE_OUTSIDE)
        hpsm__print(writer, " outside");
    else
        dot_inner_classes(diagram, figure);
    hpsm__print(writer, "\"");
}

static void dot_paint(hpsm__diagram *diagram, const hpsm__figure *figure, const char *gap) {
    static const char *const leaf_fills[] = {"#f4f6fa", "#ffe9b3", "#a8e6b0"};
    static const char *const cluster_fills[] = {"white", "#fff8e5", "#eaf9ec"};
    const char *fill = (figure->first_child ? cluster_fills : leaf_fills)[figure->mark];
    const char *line = hpsm__figure_is_parallel(figure->parent) ? ",dashed" : "";
    if (figure->role == HPSM__FIGURE_OUTSIDE) {
        fill = cluster_fills[figure->mark];
        line = ",dotted";
    }
    HPSM__FILL(&diagram->writer, "$style=\"rounded,filled$\"$fillcolor=\"$\"$penwidth=$", gap, line,
               gap, fill, gap, figure->mark == HPSM__MARK_ACTIVE ? "2" : "1");
    dot_state_classes(diagram, figure, gap);
}

static const char *dot_shape(const hpsm__figure *figure) {
    if (figure->role == HPSM__FIGURE_FOLDED)
        return ", shape=box3d, margin=\"0.15,0.1\"";
    if (!figure->state)
        return ", shape=hexagon";
    if (hpsm__kind_is_history(figure->state->kind))
        return ", shape=ellipse";
    return figure->state->kind == HPSM_FINAL ? ", peripheries=2" : "";
}

static void dot_class(hpsm__diagram *diagram, const char *name) {
    if (diagram->has_classes)
        HPSM__FILL(&diagram->writer, ", class=\"$\"", name);
}

static void dot_leaf(hpsm__diagram *diagram, const hpsm__figure *figure) {
    hpsm__writer *writer = &diagram->writer;
    hpsm__print_node(diagram, figure);
    if (figure->role == HPSM__FIGURE_START && hpsm__figure_is_parallel(figure->parent)) {
        hpsm__print(writer, DOT_UNSEEN);
        return;
    }
    hpsm__print(writer, " [");
    if (figure->role != HPSM__FIGURE_START)
        dot_figure_label(diagram, figure, ", ");
    if (figure->role == HPSM__FIGURE_START) {
        hpsm__print(writer, "shape=point, width=0.12");
        dot_class(diagram, "initial");
    } else if (figure->role == HPSM__FIGURE_TAB) {
        hpsm__print(writer, ", shape=tab, height=0.25");
        dot_class(diagram, "tab");
    } else if (figure->role == HPSM__FIGURE_PREVIOUS) {
        hpsm__print(writer, ", shape=plain, fontsize=10, fontcolor=\"" DOT_BLUE "\"");
        dot_class(diagram, "previous");
    } else {
        hpsm__print(writer, dot_shape(figure));
        dot_paint(diagram, figure, ", ");
    }
    hpsm__print(writer, "];\n");
}

typedef struct dot_stroke {
    const char *classes;
    const char *line, *head; /* NULL for the usual ones. */
} dot_stroke;

static dot_stroke dot_stroke_of(const hpsm__arrow *arrow) {
    switch (arrow->ways->op) {
    case HPSM_START:
        if (arrow->tail->role == HPSM__FIGURE_START)
            return (dot_stroke){"initial", NULL, "vee"};
        return (dot_stroke){"default", "style=dotted", NULL};
    case HPSM_PUSH:
        return (dot_stroke){"transition push", DOT_INK(DOT_BLUE) ", style=bold", "normalnormal"};
    case HPSM_POP:
        return (dot_stroke){"transition pop", DOT_INK(DOT_BLUE) ", style=dashed", "empty"};
    case HPSM_POP_TO:
        return (dot_stroke){"transition pop-to", DOT_INK(DOT_BLUE) ", style=dashed", "empty"};
    case HPSM_RESET:
        return (dot_stroke){"transition reset", DOT_INK(DOT_RED) ", style=bold", NULL};
    case HPSM_SWITCH:
        return (dot_stroke){"transition switch", DOT_INK(DOT_PURPLE) ", style=bold", "diamond"};
    default:
        return (dot_stroke){"transition change", NULL, NULL};
    }
}

/* Starts one more attribute of an arrow, with `text` unless that is NULL. */
static void dot_attribute(hpsm__diagram *diagram, const char *text) {
    if (!text)
        return;
    hpsm__print(&diagram->writer, diagram->edge_gap);
    hpsm__print(&diagram->writer, text);
    diagram->edge_gap = ", ";
}

static void dot_arrow_label(hpsm__diagram *diagram, const hpsm__arrow *arrow) {
    /* In a graph with no labels at all, Graphviz leaves no room for an arrow above a cluster. So a
     * start's arrow to one has a blank label. */
    if (arrow->ways->op == HPSM_START && (diagram->brief || !arrow->head->first_child))
        return;
    bool html = hpsm__arrow_extent(diagram, arrow).has_notes;
    dot_attribute(diagram, html ? DOT_TABLE("3") : "label=\" ");
    hpsm__arrow_label(diagram, arrow, html ? &dot_html : &dot_plain);
    hpsm__print(&diagram->writer, html ? DOT_TABLE_END : " \"");
}

static void dot_close_with_classes(hpsm__diagram *diagram, const hpsm__arrow *arrow) {
    if (!diagram->has_classes) {
        hpsm__print(&diagram->writer, "];\n");
        return;
    }
    HPSM__FILL(&diagram->writer, ", class=\"$", dot_stroke_of(arrow).classes);
    if (hpsm__arrow_extent(diagram, arrow).has_warning)
        hpsm__print(&diagram->writer, " warning");
    for (size_t i = 0; i < arrow->way_count && arrow->ways[i].op != HPSM_START; i++)
        dot_transition_class(diagram, arrow->ways[i].transition, i);
    hpsm__print(&diagram->writer, "\"];\n");
}

static void dot_name(hpsm__diagram *diagram, const hpsm__node *node) {
    if (node->figure) {
        hpsm__print_node(diagram, node->figure);
        return;
    }
    const char *letter = node == node->route->start ? "a" : "z";
    HPSM__FILL(&diagram->writer, "$$", node == node->route->middle ? "m" : letter,
               HPSM__COUNT(node->route->arrow - diagram->arrows));
}

static void dot_guest(hpsm__diagram *diagram, const hpsm__node *node) {
    dot_name(diagram, node);
    if (node != node->route->middle) {
        hpsm__print(&diagram->writer, DOT_UNSEEN);
        return;
    }
    diagram->edge_gap = " [";
    dot_attribute(diagram, "shape=none, margin=\"0.1,0.02\", height=0, fontsize=10");
    dot_attribute(diagram, dot_stroke_of(node->route->arrow).line);
    dot_arrow_label(diagram, node->route->arrow);
    dot_close_with_classes(diagram, node->route->arrow);
}

/* Where an arrow with no route aims: at the figure itself, or at a node in its cluster. */
static const hpsm__figure *dot_anchor(const hpsm__figure *figure) {
    if (!figure->first_child)
        return figure;
    return figure->tab ? figure->tab : figure->start;
}

/* Without routes, the unseen start above regions is of use only as their anchor. */
static bool dot_is_needless(const hpsm__diagram *diagram, const hpsm__figure *figure) {
    const hpsm__figure *parent = figure->parent;
    return diagram->brief && figure == parent->start && hpsm__figure_is_parallel(parent) &&
           figure != dot_anchor(parent);
}

/* A brief diagram has no `routes`. */
static void dot_children(hpsm__diagram *diagram, const hpsm__routes *routes,
                         const hpsm__figure *parent) {
    for (const hpsm__figure *child = parent->first_child; child; child = child->next) {
        if (dot_is_needless(diagram, child))
            continue;
        hpsm__diagram_indent(diagram, child->depth);
        if (!child->first_child) {
            dot_leaf(diagram, child);
            continue;
        }
        HPSM__FILL(&diagram->writer, "subgraph cluster_$ {\n", HPSM__COUNT(child->place));
        hpsm__diagram_indent(diagram, child->depth + 1);
        dot_figure_label(diagram, child, "; ");
        dot_paint(diagram, child, "; ");
        hpsm__print(&diagram->writer, diagram->brief ? ";\n" : "; margin=12;\n");
        dot_children(diagram, routes, child);
        hpsm__diagram_indent(diagram, child->depth);
        hpsm__print(&diagram->writer, "}\n");
    }
    const hpsm__node *guests = routes ? routes->sites[parent->index].guests : NULL;
    for (const hpsm__node *node = guests; node; node = node->next_guest) {
        hpsm__diagram_indent(diagram, parent->depth + 1);
        dot_guest(diagram, node);
    }
}

static void dot_ranks(hpsm__diagram *diagram, const hpsm__routes *routes) {
    for (const hpsm__node **rank = routes->ranks; *rank; rank++) {
        if (!(*rank)->next_in_rank)
            continue;
        hpsm__print(&diagram->writer, "    {rank=same");
        for (const hpsm__node *node = *rank; node; node = node->next_in_rank) {
            hpsm__print(&diagram->writer, "; ");
            dot_name(diagram, node);
        }
        hpsm__print(&diagram->writer, "}\n");
    }
}

static void dot_open_edge(hpsm__diagram *diagram, const hpsm__node *tail, const hpsm__node *head) {
    hpsm__print(&diagram->writer, "    ");
    dot_name(diagram, tail);
    hpsm__print(&diagram->writer, " -> ");
    dot_name(diagram, head);
    diagram->edge_gap = " [";
    if (diagram->brief)
        return;
    HPSM_ASSERT(tail == head || tail->rank < head->rank);
    dot_attribute(diagram, "minlen=");
    hpsm__print(&diagram->writer, HPSM__COUNT(head->rank - tail->rank));
}

static void dot_hanger(hpsm__diagram *diagram, const hpsm__site *site) {
    if (!site->hanger)
        return;
    dot_open_edge(diagram, site->hanger, site->hanging);
    HPSM__FILL(&diagram->writer, ", style=invis, weight=$];\n", site->hangs_straight ? "1" : "0");
}

static void dot_clip(hpsm__diagram *diagram, const char *end, const hpsm__figure *figure) {
    if (!figure->first_child)
        return;
    dot_attribute(diagram, end);
    HPSM__FILL(&diagram->writer, "=cluster_$", HPSM__COUNT(figure->place));
}

/* An arrow, or one of its two halves. */
static void dot_edge(hpsm__diagram *diagram, const hpsm__route *route, const hpsm__node *tail,
                     const hpsm__node *head) {
    const hpsm__arrow *arrow = route->arrow;
    dot_stroke stroke = dot_stroke_of(arrow);
    dot_open_edge(diagram, tail, head);
    /* Graphviz keeps the heavier edges straight. */
    if (head->rank == tail->rank + 1 && arrow->tail->parent == arrow->head->parent)
        dot_attribute(diagram, "weight=4");
    if (tail == route->start)
        dot_clip(diagram, "ltail", route->upper);
    if (head == route->end)
        dot_clip(diagram, "lhead", route->lower);
    dot_attribute(diagram, stroke.line);
    bool forward = route->lower == arrow->head;
    const char *tip = (forward ? head == route->end : tail == route->start) ? stroke.head : "none";
    if (!forward)
        dot_attribute(diagram, "dir=back");
    if (tip) {
        dot_attribute(diagram, forward ? "arrowhead=" : "arrowtail=");
        hpsm__print(&diagram->writer, tip);
    }
    if (!route->middle)
        dot_arrow_label(diagram, arrow);
    dot_close_with_classes(diagram, arrow);
}

static void dot_route(hpsm__diagram *diagram, const hpsm__route *route) {
    if (route->middle) {
        dot_edge(diagram, route, route->start, route->middle);
        dot_edge(diagram, route, route->middle, route->end);
    } else {
        dot_edge(diagram, route, route->start, route->end);
    }
}

static void dot_open_graph(hpsm__diagram *diagram) {
    hpsm__print(&diagram->writer,
                "digraph chart {\n"
                "    graph [compound=true, newrank=true, nodesep=0.3, labelloc=t, "
                "fontname=\"Helvetica\", fontsize=12, ");
    dot_figure_label(diagram, &diagram->page, ", ");
    hpsm__print(&diagram->writer,
                "];\n"
                "    node [shape=box, height=0.4, fontname=\"Helvetica\", fontsize=12];\n"
                "    edge [arrowsize=0.7, fontname=\"Helvetica\", fontsize=10];\n");
}

/* Graphviz chooses the ranks, so each arrow is one edge from its tail to its head. */
static void dot_brief_graph(hpsm__diagram *diagram) {
    dot_open_graph(diagram);
    dot_children(diagram, NULL, &diagram->page);
    for (size_t i = 0; i < diagram->arrow_count; i++) {
        const hpsm__arrow *arrow = &diagram->arrows[i];
        hpsm__node start = {.figure = dot_anchor(arrow->tail)};
        hpsm__node end = {.figure = dot_anchor(arrow->head)};
        dot_route(diagram, &(hpsm__route){arrow, arrow->tail, arrow->head, &start, NULL, &end});
    }
    hpsm__print(&diagram->writer, "}\n");
}

static void dot_ranked_graph(hpsm__diagram *diagram) {
    hpsm__routes routes;
    if (!hpsm__diagram_routes(diagram, &routes))
        return;
    dot_open_graph(diagram);
    if (diagram->arrow_count <= DOT_FEW_ARROWS)
        hpsm__print(&diagram->writer, "    mclimit=10;\n");
    if (routes.turned)
        hpsm__print(&diagram->writer, "    rankdir=LR;\n");
    dot_children(diagram, &routes, &diagram->page);
    dot_ranks(diagram, &routes);
    for (size_t i = 0; i < diagram->arrow_count; i++)
        dot_route(diagram, &routes.routes[i]);
    for (size_t i = 0; i < diagram->figure_count; i++)
        dot_hanger(diagram, &routes.sites[i]);
    hpsm__print(&diagram->writer, "}\n");
}

void hpsm__write_dot(hpsm__diagram *diagram) {
    if (diagram->brief)
        dot_brief_graph(diagram);
    else
        dot_ranked_graph(diagram);
}
