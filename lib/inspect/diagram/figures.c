/* Chooses what a diagram shows: a figure for each state in view, and the arrows between them. */
#include "diagram.h"

#include "../../base/assertion.h"

#include <stdlib.h>

/* A place's own figure, its start, its tab and where its pops lead. */
enum { FIGURES_PER_PLACE = 4 };

/* The nth of `first` and then `more`, which has at least n entries with its final 0. */
static hpsm_id figures_nth(hpsm_id first, const hpsm_id *more, size_t n) {
    if (n == 0)
        return first;
    return more ? more[n - 1] : 0;
}

static void figures_list_places(hpsm__diagram *diagram) {
    const hpsm__outline *outline = &diagram->outline;
    diagram->page = (hpsm__figure){.role = HPSM__FIGURE_PAGE, .place = outline->root};
    diagram->figure_count = outline->any + 1;
    for (size_t place = 0; place <= outline->any; place++)
        diagram->figures[place] = (hpsm__figure){.place = place,
                                                 .index = place,
                                                 .state = hpsm_chart_state(outline->chart, place),
                                                 .end = place + 1};
    for (size_t place = outline->root; place-- > 0;) {
        const hpsm__figure *figure = &diagram->figures[place];
        hpsm__figure *parent = hpsm__figure_of(diagram, figure->state->parent);
        if (parent->end < figure->end)
            parent->end = figure->end;
    }
    for (size_t i = 0; i < outline->transition_count; i++) {
        const hpsm_transition_desc *transition = hpsm_chart_transition(outline->chart, i);
        if (transition->op == HPSM_PUSH || transition->op == HPSM_SWITCH)
            hpsm__figure_of(diagram, transition->to)->pushed = true;
    }
}

static void figures_mark(hpsm__diagram *diagram, const hpsm_machine *machine) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        hpsm__figure *figure = hpsm__figure_of(diagram, activation.state);
        if (figure->mark != HPSM__MARK_ACTIVE)
            figure->mark = activation.suspended ? HPSM__MARK_SUSPENDED : HPSM__MARK_ACTIVE;
    }
}

static void figures_hand_out_notes(hpsm__diagram *diagram, const hpsm_diagram_desc *desc) {
    hpsm__note *notes = HPSM__TAKE(&diagram->arena, hpsm__note, desc->note_count);
    for (size_t i = desc->note_count; notes && i-- > 0;) {
        const hpsm_diagram_note *given = &desc->notes[i];
        const hpsm__note **list = &diagram->page.notes;
        if (given->state > 0)
            list = &hpsm__figure_of(diagram, given->state)->notes;
        else if (given->state == 0)
            list = &diagram->transition_notes[given->transition];
        notes[i] = (hpsm__note){given, *list};
        *list = &notes[i];
    }
}

static void figures_show(hpsm__figure *figure, hpsm__role role, hpsm__figure *parent) {
    HPSM_ASSERT(figure->role == HPSM__UNDRAWN);
    figure->role = role;
    figure->parent = parent;
    figure->depth = parent->depth + 1;
    /* A start goes first, as Graphviz tends to put what it reads first on the left. */
    bool first = role == HPSM__FIGURE_START || !parent->first_child;
    hpsm__figure **link = first ? &parent->first_child : &parent->last_child->next;
    figure->next = *link;
    *link = figure;
    if (!figure->next)
        parent->last_child = figure;
}

/* A figure that belongs to a state: its start, its tab or where its pops lead. */
static hpsm__figure *figures_add(hpsm__diagram *diagram, const hpsm__figure *owner, hpsm__role role,
                                 hpsm__figure *parent) {
    HPSM_ASSERT(diagram->figure_count < FIGURES_PER_PLACE * (diagram->outline.any + 1));
    hpsm__figure *figure = &diagram->figures[diagram->figure_count];
    *figure = (hpsm__figure){
        .place = owner->place, .index = diagram->figure_count++, .state = owner->state};
    figures_show(figure, role, parent);
    return figure;
}

/* Shows a state, and `levels` levels below it. */
static void figures_show_state(hpsm__diagram *diagram, hpsm__figure *figure, hpsm__figure *parent,
                               size_t levels) {
    bool folded = levels == 0 && figure->end > figure->place + 1;
    figures_show(figure, folded ? HPSM__FIGURE_FOLDED : HPSM__FIGURE_STATE, parent);
    for (size_t place = figure->place; place < hpsm__figure_end(figure); place++)
        diagram->figures[place].stand_in = figure;
    for (size_t place = hpsm__figure_end(figure); place < figure->end;
         place = diagram->figures[place].end)
        figures_show_state(diagram, &diagram->figures[place], figure, levels - 1);
}

static void figures_show_chart(hpsm__diagram *diagram, size_t levels) {
    const hpsm__outline *outline = &diagram->outline;
    for (size_t place = 0; place < outline->root; place = diagram->figures[place].end)
        figures_show_state(diagram, &diagram->figures[place], &diagram->page, levels - 1);
    for (size_t place = outline->root; place <= outline->any; place++) {
        hpsm__figure *figure = &diagram->figures[place];
        figure->stand_in = figure;
        if (outline->first_transition[place] < outline->first_transition[place + 1])
            figures_show(figure, HPSM__FIGURE_PSEUDO, &diagram->page);
    }
}

/* The figure at which an arrow ends. One beyond the subtree is drawn for the arrow's sake. */
static hpsm__figure *figures_end(hpsm__diagram *diagram, hpsm__figure *figure) {
    if (figure->stand_in)
        return figure->stand_in;
    if (figure->role == HPSM__UNDRAWN)
        figures_show(figure, HPSM__FIGURE_OUTSIDE, &diagram->page);
    return figure;
}

static void figures_add_way(hpsm__diagram *diagram, hpsm__way way) {
    diagram->ways =
        hpsm__arena_grow(&diagram->arena, diagram->ways, diagram->way_count + 1, sizeof way);
    if (diagram->arena.failed)
        return;
    diagram->ways[diagram->way_count++] = way;
    if (way.op != HPSM_START)
        diagram->has_arrow[way.transition] = true;
}

static void figures_add_starts(hpsm__diagram *diagram, hpsm__figure *owner, hpsm_id first,
                               const hpsm_id *more) {
    bool history = owner->state && hpsm__kind_is_history(owner->state->kind);
    for (size_t n = 0; figures_nth(first, more, n) > 0; n++) {
        hpsm__figure *target = hpsm__figure_of(diagram, figures_nth(first, more, n));
        if (!history && !target->stand_in)
            continue;
        if (!history && !owner->start)
            owner->start = figures_add(diagram, owner, HPSM__FIGURE_START, owner);
        hpsm__figure *from = history ? owner : owner->start;
        figures_add_way(diagram, (hpsm__way){.from = from,
                                             .to = figures_end(diagram, target),
                                             .op = HPSM_START,
                                             .source = from,
                                             .target = target});
    }
}

static void figures_add_initial_ways(hpsm__diagram *diagram) {
    const hpsm_chart_desc *chart = hpsm_chart_describe(diagram->outline.chart);
    figures_add_starts(diagram, &diagram->page, chart->initial, chart->also_initial);
    for (size_t place = 0; place < diagram->outline.root; place++) {
        hpsm__figure *figure = &diagram->figures[place];
        if (hpsm__figure_is_parallel(figure))
            figure->start = figures_add(diagram, figure, HPSM__FIGURE_START, figure);
        else if (figure->role == HPSM__FIGURE_STATE)
            figures_add_starts(diagram, figure, figure->state->initial,
                               figure->state->also_initial);
    }
}

/* A pop closes the nearest pushed state, which may be hidden in the same figure as its source. */
static bool figures_pop_is_hidden(const hpsm__diagram *diagram, const hpsm__figure *source) {
    for (; source != source->stand_in; source = hpsm__figure_of(diagram, source->state->parent))
        if (source->pushed)
            return true;
    return false;
}

static void figures_add_pop(hpsm__diagram *diagram, const hpsm__figure *source, size_t transition) {
    hpsm__figure *from = source->stand_in;
    if (!from || figures_pop_is_hidden(diagram, source))
        return;
    if (!from->previous)
        from->previous = figures_add(diagram, from, HPSM__FIGURE_PREVIOUS, from->parent);
    figures_add_way(
        diagram, (hpsm__way){from, from->previous, HPSM_POP, transition, source, from->previous});
}

/* Whether a way lies wholly beyond the subtree, or wholly inside a folded state. */
static bool figures_way_is_hidden(const hpsm__figure *source, const hpsm__figure *target) {
    bool shown_loop = source == target && source == source->stand_in;
    return source->stand_in == target->stand_in && !shown_loop;
}

static void figures_add_transition(hpsm__diagram *diagram, size_t index) {
    const hpsm_transition_desc *transition = hpsm_chart_transition(diagram->outline.chart, index);
    hpsm__figure *source = hpsm__figure_of(diagram, transition->from);
    if (transition->op == HPSM_POP)
        figures_add_pop(diagram, source, index);
    for (size_t n = 0; figures_nth(transition->to, transition->also_to, n); n++) {
        hpsm__figure *target =
            hpsm__figure_of(diagram, figures_nth(transition->to, transition->also_to, n));
        if (figures_way_is_hidden(source, target))
            continue;
        hpsm__figure *from = figures_end(diagram, source);
        hpsm__figure *to = figures_end(diagram, target);
        figures_add_way(diagram, (hpsm__way){from, to, transition->op, index, source, target});
    }
}

static int figures_compare(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int figures_compare_arrows(const hpsm__way *a, const hpsm__way *b) {
    if (a->from != b->from)
        return figures_compare(a->from->index, b->from->index);
    if (a->to != b->to)
        return figures_compare(a->to->index, b->to->index);
    return figures_compare(a->op, b->op);
}

static int figures_compare_ways(const void *left, const void *right) {
    const hpsm__way *a = left;
    const hpsm__way *b = right;
    int order = figures_compare_arrows(a, b);
    if (order == 0)
        order = figures_compare(a->transition, b->transition);
    return order ? order : figures_compare(a->target->index, b->target->index);
}

/* An arrow's end: the figure, or its tab if the other end is inside it. */
static hpsm__figure *figures_meet(hpsm__diagram *diagram, hpsm__figure *figure,
                                  const hpsm__figure *other) {
    while (other->depth > figure->depth)
        other = other->parent;
    if (other != figure || !figure->first_child)
        return figure;
    if (!figure->tab)
        figure->tab = figures_add(diagram, figure, HPSM__FIGURE_TAB, figure);
    return figure->tab;
}

static void figures_gather_arrows(hpsm__diagram *diagram) {
    diagram->arrows = HPSM__TAKE(&diagram->arena, hpsm__arrow, diagram->way_count);
    if (!diagram->arrows || !diagram->ways)
        return;
    qsort(diagram->ways, diagram->way_count, sizeof *diagram->ways, figures_compare_ways);
    for (size_t i = 0; i < diagram->way_count; i++) {
        const hpsm__way *way = &diagram->ways[i];
        if (i == 0 || figures_compare_arrows(way - 1, way) != 0) {
            hpsm__arrow *arrow = &diagram->arrows[diagram->arrow_count++];
            arrow->ways = way;
            arrow->tail = figures_meet(diagram, way->from, way->to);
            arrow->head = figures_meet(diagram, way->to, way->from);
        }
        diagram->arrows[diagram->arrow_count - 1].way_count++;
    }
}

bool hpsm__diagram_make_figures(hpsm__diagram *diagram, const hpsm_diagram_desc *desc) {
    const hpsm__outline *outline = &diagram->outline;
    hpsm__arena *arena = &diagram->arena;
    diagram->figures = HPSM__TAKE(arena, hpsm__figure, FIGURES_PER_PLACE * (outline->any + 1));
    diagram->transition_notes = HPSM__TAKE(arena, const hpsm__note *, outline->transition_count);
    diagram->has_arrow = HPSM__TAKE(arena, bool, outline->transition_count);
    if (arena->failed)
        return false;
    figures_list_places(diagram);
    figures_mark(diagram, desc->machine);
    figures_hand_out_notes(diagram, desc);
    size_t levels = desc->levels ? desc->levels : HPSM_MAX_DEPTH;
    if (desc->subtree > 0)
        figures_show_state(diagram, hpsm__figure_of(diagram, desc->subtree), &diagram->page,
                           levels);
    else
        figures_show_chart(diagram, levels);
    figures_add_initial_ways(diagram);
    for (size_t i = 0; i < outline->transition_count; i++)
        figures_add_transition(diagram, i);
    figures_gather_arrows(diagram);
    diagram->page.index = diagram->figure_count;
    return !arena->failed;
}
