/* The words on figures and arrows. */
#include "diagram.h"

/* A label lists this many lines of its own, and as many notes. It counts the rest. */
enum { LABEL_MOST_LINES = 12 };

/* A label that is being written. */
typedef struct label_pen {
    const hpsm__diagram *diagram;
    const hpsm__markup *markup;
    hpsm__writer *writer;
    size_t lines, notes, left_out;
    bool has_warning, left_out_warning;
} label_pen;

static label_pen label_begin(const hpsm__diagram *diagram, hpsm__writer *writer,
                             const hpsm__markup *markup) {
    writer->syntax = markup->syntax;
    writer->roomy = !diagram->brief;
    writer->wrap = diagram->brief ? NULL : markup->wrap;
    return (label_pen){.diagram = diagram, .markup = markup, .writer = writer};
}

/* Neither notation takes an empty text everywhere. */
static const char *label_text(const char *text) {
    return text[0] ? text : " ";
}

static void label_tag(label_pen *pen, const char *tag) {
    if (tag)
        hpsm__print(pen->writer, tag);
}

/* Starts a line, unless the label has too many. */
static bool label_line(label_pen *pen) {
    if (++pen->lines > LABEL_MOST_LINES) {
        pen->left_out++;
        return false;
    }
    if (pen->lines > 1)
        hpsm__print(pen->writer, pen->markup->line_break);
    return true;
}

static void label_open_note(label_pen *pen, bool warning) {
    hpsm__print(pen->writer, pen->markup->line_break);
    label_tag(pen, warning ? pen->markup->warning : pen->markup->note);
    pen->has_warning = pen->has_warning || warning;
}

static void label_notes(label_pen *pen, const hpsm__note *note) {
    for (; note; note = note->next) {
        bool warning = note->given->warning;
        if (++pen->notes > LABEL_MOST_LINES || pen->lines > LABEL_MOST_LINES) {
            pen->left_out++;
            pen->left_out_warning = pen->left_out_warning || warning;
            continue;
        }
        label_open_note(pen, warning);
        HPSM__FILL(pen->writer, "$", label_text(note->given->text));
        label_tag(pen, pen->markup->end);
    }
}

static void label_end(label_pen *pen) {
    if (pen->left_out == 0)
        return;
    label_open_note(pen, pen->left_out_warning);
    HPSM__FILL(pen->writer, "and $ more", HPSM__COUNT(pen->left_out));
    label_tag(pen, pen->markup->end);
}

static bool label_notes_are_equal(const hpsm__note *a, const hpsm__note *b) {
    for (; a && b; a = a->next, b = b->next)
        if (a->given->warning != b->given->warning || strcmp(a->given->text, b->given->text) != 0)
            return false;
    return !a && !b;
}

static void label_way(label_pen *pen, const hpsm__way *way) {
    const hpsm_chart *chart = pen->diagram->outline.chart;
    hpsm__print_trigger(pen->writer, chart, hpsm_chart_transition(chart, way->transition));
    if (way->op != HPSM_CHANGE)
        HPSM__FILL(pen->writer, " / $", hpsm__op_word(way->op));
    if (way->source != way->from)
        HPSM__FILL(pen->writer, " (from $)", way->source->state->name);
    if (way->target != way->to)
        HPSM__FILL(pen->writer, " (to $)", way->target->state->name);
}

/* Writes a way's line and its notes. If the next line has the same notes, a comma joins the two
 * and the notes wait. */
static void label_transition(label_pen *pen, const hpsm__way *way, const hpsm__note *next_notes) {
    const hpsm__note *notes = pen->diagram->transition_notes[way->transition];
    bool written = label_line(pen);
    if (written)
        label_way(pen, way);
    if (!notes || pen->lines == LABEL_MOST_LINES || !label_notes_are_equal(notes, next_notes))
        label_notes(pen, notes);
    else if (written)
        hpsm__print(pen->writer, ",");
}

static void label_arrow(label_pen *pen, const hpsm__arrow *arrow) {
    for (size_t i = 0; i < arrow->way_count && arrow->ways[i].op != HPSM_START; i++) {
        const hpsm__way *way = &arrow->ways[i];
        bool last = i + 1 == arrow->way_count;
        label_transition(pen, way, last ? NULL : pen->diagram->transition_notes[way[1].transition]);
    }
    label_end(pen);
}

const char *hpsm__figure_mark(const hpsm__figure *figure) {
    static const char *const words[] = {NULL, "suspended", "active"};
    return words[figure->mark];
}

static void label_title(label_pen *pen, const hpsm__figure *figure) {
    hpsm__writer *writer = pen->writer;
    if (figure->role == HPSM__FIGURE_PREVIOUS) {
        hpsm__print(writer, "(previous)");
        return;
    }
    if (figure->role == HPSM__FIGURE_PAGE) {
        HPSM__FILL(writer, "$", label_text(hpsm_chart_describe(pen->diagram->outline.chart)->name));
        return;
    }
    if (!figure->state) {
        hpsm__print(writer, figure->place == pen->diagram->outline.any ? "any state" : "root");
        return;
    }
    if (hpsm__kind_is_history(figure->state->kind))
        HPSM__FILL(writer, "($) ", figure->state->kind == HPSM_HISTORY ? "H" : "H*");
    HPSM__FILL(writer, "$", label_text(figure->state->name));
    if (figure->mark)
        HPSM__FILL(writer, " ($)", hpsm__figure_mark(figure));
}

static bool label_warns(const hpsm__note *note) {
    while (note && !note->given->warning)
        note = note->next;
    return note != NULL;
}

/* Whether a folded state hides a warning, on a descendant or on a transition that has no line. */
static bool label_hides_warning(const hpsm__diagram *diagram, const hpsm__figure *figure) {
    const hpsm__outline *outline = &diagram->outline;
    for (size_t place = figure->place + 1; place < figure->end; place++)
        if (label_warns(diagram->figures[place].notes))
            return true;
    for (size_t at = outline->first_transition[figure->place + 1];
         at < outline->first_transition[figure->end]; at++) {
        int32_t transition = outline->transitions[at];
        if (!diagram->has_arrow[transition] && label_warns(diagram->transition_notes[transition]))
            return true;
    }
    return false;
}

static void label_hidden_states(label_pen *pen, const hpsm__figure *figure) {
    size_t count = figure->end - figure->place - 1;
    bool warning = label_hides_warning(pen->diagram, figure);
    label_open_note(pen, warning);
    HPSM__FILL(pen->writer, count == 1 ? "holds $ state" : "holds $ states", HPSM__COUNT(count));
    label_tag(pen, pen->markup->end);
}

/* A state's transitions that have no arrow: those with no target, or with a hidden one. */
static void label_inner_transitions(label_pen *pen, const hpsm__figure *figure) {
    const hpsm__diagram *diagram = pen->diagram;
    const hpsm__outline *outline = &diagram->outline;
    size_t end = outline->first_transition[figure->place + 1];
    for (size_t at = outline->first_transition[figure->place]; at < end; at++) {
        size_t index = (size_t)outline->transitions[at];
        if (diagram->has_arrow[index])
            continue;
        const hpsm_transition_desc *transition = hpsm__outline_transition(outline, at);
        hpsm__way way = {.op = transition->op, .transition = index};
        if (transition->to)
            way.target = hpsm__figure_of(diagram, transition->to);
        bool last = at + 1 == end || diagram->has_arrow[outline->transitions[at + 1]];
        label_transition(pen, &way,
                         last ? NULL : diagram->transition_notes[outline->transitions[at + 1]]);
    }
}

static void label_deferred(label_pen *pen, const hpsm_state_desc *state) {
    for (const hpsm_id *event = state ? state->defer : NULL; event && *event; event++) {
        if (label_line(pen)) {
            hpsm__print_event(pen->writer, pen->diagram->outline.chart, *event);
            hpsm__print(pen->writer, " / defer");
        }
    }
}

static void label_figure(label_pen *pen, const hpsm__figure *figure) {
    label_line(pen);
    label_tag(pen, pen->markup->title);
    label_title(pen, figure);
    label_tag(pen, pen->markup->end);
    if (figure != figure->stand_in && figure->role != HPSM__FIGURE_PAGE)
        return;
    if (figure->role == HPSM__FIGURE_FOLDED)
        label_hidden_states(pen, figure);
    label_notes(pen, figure->notes);
    if (figure->role != HPSM__FIGURE_PAGE)
        label_inner_transitions(pen, figure);
    label_deferred(pen, figure->state);
    label_end(pen);
}

void hpsm__figure_label(hpsm__diagram *diagram, const hpsm__figure *figure,
                        const hpsm__markup *markup) {
    label_pen pen = label_begin(diagram, &diagram->writer, markup);
    label_figure(&pen, figure);
}

void hpsm__figure_title(hpsm__diagram *diagram, const hpsm__figure *figure,
                        const hpsm__markup *markup) {
    label_pen pen = label_begin(diagram, &diagram->writer, markup);
    label_title(&pen, figure);
}

void hpsm__arrow_label(hpsm__diagram *diagram, const hpsm__arrow *arrow,
                       const hpsm__markup *markup) {
    label_pen pen = label_begin(diagram, &diagram->writer, markup);
    label_arrow(&pen, arrow);
}

/* An output that measures what it is given. */
typedef struct label_ruler {
    hpsm__extent extent;
    size_t column;
    hpsm__writer writer;
} label_ruler;

static hpsm_result label_measure(void *user, const char *text, size_t size) {
    label_ruler *ruler = user;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n' || ruler->extent.lines == 0) {
            ruler->extent.lines++;
            ruler->column = 0;
        }
        if (++ruler->column > ruler->extent.columns)
            ruler->extent.columns = ruler->column;
    }
    return HPSM_OK;
}

static label_pen label_begin_measure(const hpsm__diagram *diagram, label_ruler *ruler) {
    static const hpsm__markup bare = {.syntax = HPSM__DOT_STRING, .line_break = "\n", .wrap = "\n"};
    *ruler = (label_ruler){.writer.output = {label_measure, ruler}};
    return label_begin(diagram, &ruler->writer, &bare);
}

static hpsm__extent label_end_measure(const label_pen *pen, label_ruler *ruler) {
    hpsm__flush(&ruler->writer);
    ruler->extent.has_warning = pen->has_warning;
    ruler->extent.has_notes = pen->notes > 0;
    return ruler->extent;
}

hpsm__extent hpsm__figure_extent(const hpsm__diagram *diagram, const hpsm__figure *figure) {
    label_ruler ruler;
    label_pen pen = label_begin_measure(diagram, &ruler);
    label_figure(&pen, figure);
    return label_end_measure(&pen, &ruler);
}

hpsm__extent hpsm__arrow_extent(const hpsm__diagram *diagram, const hpsm__arrow *arrow) {
    label_ruler ruler;
    label_pen pen = label_begin_measure(diagram, &ruler);
    label_arrow(&pen, arrow);
    return label_end_measure(&pen, &ruler);
}

void hpsm__print_node(hpsm__diagram *diagram, const hpsm__figure *figure) {
    const char *letter = "s";
    if (figure->role == HPSM__FIGURE_START && !hpsm__figure_is_parallel(figure->parent))
        letter = "i";
    else if (figure->role == HPSM__FIGURE_TAB)
        letter = "t";
    else if (figure->role == HPSM__FIGURE_PREVIOUS)
        letter = "p";
    HPSM__FILL(&diagram->writer, "$$", letter, HPSM__COUNT(figure->place));
}

void hpsm__diagram_indent(hpsm__diagram *diagram, size_t depth) {
    while (depth-- > 0)
        hpsm__print(&diagram->writer, "    ");
}
