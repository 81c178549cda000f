#include "diagram.h"

#include <stdlib.h>

/* More lines than this in one label are counted, not listed. */
enum { DIAGRAM_MOST_LINES = 12 };

static size_t diagram_transition_count(const hpsm__diagram *diagram, size_t place) {
    return diagram->outline.first_transition[place + 1] - diagram->outline.first_transition[place];
}

bool hpsm__figure_is_drawn(const hpsm__diagram *diagram, size_t place) {
    return place < diagram->outline.root || diagram_transition_count(diagram, place) > 0;
}

/* The nth of `first` and then `more`, which has at least n entries with its final 0. */
static hpsm_id diagram_nth(hpsm_id first, const hpsm_id *more, size_t n) {
    if (n == 0)
        return first;
    return more ? more[n - 1] : 0;
}

bool hpsm__figure_initial(const hpsm__diagram *diagram, size_t place, size_t n, size_t *target) {
    const hpsm_chart_desc *chart = hpsm_chart_describe(diagram->outline.chart);
    const hpsm_state_desc *state = diagram->figures[place].state;
    hpsm_id id = state ? diagram_nth(state->initial, state->also_initial, n)
                       : diagram_nth(chart->initial, chart->also_initial, n);
    *target = hpsm__place(&diagram->outline, id);
    return id > 0;
}

const char *hpsm__figure_mark(const hpsm__figure *figure) {
    static const char *const words[] = {NULL, "suspended", "active"};
    return words[figure->mark];
}

/* Starts a label's line, unless it has too many. */
static bool diagram_line(hpsm__diagram *diagram, size_t *lines) {
    if (++*lines > DIAGRAM_MOST_LINES)
        return false;
    if (*lines > 1)
        hpsm__print(&diagram->writer, diagram->line_break);
    return true;
}

static void diagram_end_label(hpsm__diagram *diagram, size_t lines) {
    if (lines <= DIAGRAM_MOST_LINES)
        return;
    hpsm__print(&diagram->writer, diagram->line_break);
    HPSM__FILL(&diagram->writer, "and $ more", HPSM__COUNT(lines - DIAGRAM_MOST_LINES));
}

static void diagram_transition_line(hpsm__diagram *diagram,
                                    const hpsm_transition_desc *transition) {
    hpsm__print_trigger(&diagram->writer, diagram->outline.chart, transition);
    if (transition->op != HPSM_CHANGE)
        HPSM__FILL(&diagram->writer, " / $", hpsm__op_word(transition->op));
}

static void diagram_title(hpsm__diagram *diagram, size_t place) {
    const hpsm__figure *figure = &diagram->figures[place];
    hpsm__writer *writer = &diagram->writer;
    if (!figure->state) {
        hpsm__print(writer, place == diagram->outline.any ? "any state" : "root");
        return;
    }
    if (hpsm__kind_is_history(figure->state->kind))
        HPSM__FILL(writer, "($) ", figure->state->kind == HPSM_HISTORY ? "H" : "H*");
    HPSM__FILL(writer, "$", figure->state->name[0] ? figure->state->name : " ");
    if (figure->mark)
        HPSM__FILL(writer, " ($)", hpsm__figure_mark(figure));
}

void hpsm__figure_label(hpsm__diagram *diagram, size_t place) {
    const hpsm__outline *outline = &diagram->outline;
    const hpsm_state_desc *state = diagram->figures[place].state;
    size_t lines = 1;
    diagram_title(diagram, place);
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++)
        if (!hpsm__outline_transition(outline, at)->op && diagram_line(diagram, &lines))
            diagram_transition_line(diagram, hpsm__outline_transition(outline, at));
    for (const hpsm_id *event = state ? state->defer : NULL; event && *event; event++) {
        if (diagram_line(diagram, &lines)) {
            hpsm__print_event(&diagram->writer, outline->chart, *event);
            hpsm__print(&diagram->writer, " / defer");
        }
    }
    diagram_end_label(diagram, lines);
}

size_t hpsm__arrow_label(hpsm__diagram *diagram, size_t first) {
    const hpsm__arrow *drawn = &diagram->arrows[first];
    size_t lines = 0;
    while (first + lines < diagram->arrow_count) {
        const hpsm__arrow *arrow = drawn + lines;
        if (arrow->from != drawn->from || arrow->to != drawn->to || arrow->op != drawn->op)
            break;
        if (diagram_line(diagram, &lines))
            diagram_transition_line(
                diagram, hpsm_chart_transition(diagram->outline.chart, (size_t)arrow->transition));
    }
    diagram_end_label(diagram, lines);
    return first + lines;
}

void hpsm__diagram_indent(hpsm__diagram *diagram, size_t depth) {
    while (depth-- > 0)
        hpsm__print(&diagram->writer, "    ");
}

static void diagram_place_figures(hpsm__diagram *diagram) {
    const hpsm__outline *outline = &diagram->outline;
    for (size_t place = 0; place <= outline->any; place++) {
        const hpsm_state_desc *state = hpsm_chart_state(outline->chart, place);
        size_t parent = hpsm__place(outline, state ? state->parent : HPSM_ROOT);
        diagram->figures[place] =
            (hpsm__figure){.state = state, .parent = parent, .end = place + 1};
        for (; parent != outline->root; parent = diagram->figures[parent].parent)
            diagram->figures[parent].end = place + 1;
    }
}

static void diagram_mark_figures(hpsm__diagram *diagram, const hpsm_machine *machine) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        hpsm__figure *figure = &diagram->figures[hpsm__place(&diagram->outline, activation.state)];
        if (figure->mark != HPSM__MARK_ACTIVE)
            figure->mark = activation.suspended ? HPSM__MARK_SUSPENDED : HPSM__MARK_ACTIVE;
    }
}

static bool diagram_add_arrow(hpsm__diagram *diagram, hpsm__arena *arena, hpsm__arrow arrow) {
    diagram->arrows =
        hpsm__arena_grow(arena, diagram->arrows, diagram->arrow_count + 1, sizeof arrow);
    if (arena->failed)
        return false;
    diagram->arrows[diagram->arrow_count++] = arrow;
    if (arrow.op == HPSM_POP)
        diagram->figures[arrow.from].pops = true;
    else if (hpsm__figure_holds(diagram, arrow.from, arrow.to))
        diagram->figures[arrow.from].meets_inner = true;
    else if (hpsm__figure_holds(diagram, arrow.to, arrow.from))
        diagram->figures[arrow.to].meets_inner = true;
    return true;
}

static int diagram_compare_arrows(const void *left, const void *right) {
    const hpsm__arrow *a = left;
    const hpsm__arrow *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    return a->op != b->op ? (int)a->op - (int)b->op : a->transition - b->transition;
}

static bool diagram_place_arrows(hpsm__diagram *diagram, hpsm__arena *arena) {
    const hpsm__outline *outline = &diagram->outline;
    for (size_t at = 0; at < outline->transition_count; at++) {
        const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
        hpsm_id first = transition->op == HPSM_POP ? transition->from : transition->to;
        for (size_t n = 0; diagram_nth(first, transition->also_to, n); n++) {
            hpsm__arrow arrow = {hpsm__place(outline, transition->from),
                                 hpsm__place(outline, diagram_nth(first, transition->also_to, n)),
                                 transition->op, outline->transitions[at]};
            if (!diagram_add_arrow(diagram, arena, arrow))
                return false;
        }
    }
    if (diagram->arrows)
        qsort(diagram->arrows, diagram->arrow_count, sizeof(hpsm__arrow), diagram_compare_arrows);
    return true;
}

static bool diagram_lay_out(hpsm__diagram *diagram, const hpsm_chart *chart, hpsm__arena *arena) {
    if (!hpsm__outline_init(&diagram->outline, chart, arena))
        return false;
    diagram->figures = HPSM__TAKE(arena, hpsm__figure, diagram->outline.any + 1);
    if (!diagram->figures)
        return false;
    diagram_place_figures(diagram);
    return diagram_place_arrows(diagram, arena);
}

hpsm_result hpsm_diagram(const hpsm_diagram_desc *desc, hpsm_output output) {
    if (!desc)
        return HPSM_E_ARGUMENT;
    const hpsm_chart *chart = desc->chart ? desc->chart : hpsm_machine_chart(desc->machine);
    if (!chart || !output.write || (unsigned)desc->notation > HPSM_MERMAID)
        return HPSM_E_ARGUMENT;
    hpsm__arena arena = {.allocator = hpsm_chart_describe(chart)->allocator};
    hpsm__diagram diagram = {.writer.output = output};
    hpsm_result result = HPSM_E_MEMORY;
    if (diagram_lay_out(&diagram, chart, &arena)) {
        diagram_mark_figures(&diagram, desc->machine);
        if (desc->notation == HPSM_MERMAID)
            hpsm__write_mermaid(&diagram);
        else
            hpsm__write_dot(&diagram);
        result = hpsm__flush(&diagram.writer);
    }
    hpsm__arena_release(arena);
    return result;
}

hpsm_result hpsm_chart_diagram(const hpsm_chart *chart, hpsm_notation notation,
                               hpsm_output output) {
    return hpsm_diagram(&(hpsm_diagram_desc){.chart = chart, .notation = notation}, output);
}

hpsm_result hpsm_machine_diagram(const hpsm_machine *machine, hpsm_notation notation,
                                 hpsm_output output) {
    return hpsm_diagram(&(hpsm_diagram_desc){.machine = machine, .notation = notation}, output);
}
