/* The children of one figure are first put in layers, so that arrows lead down from the initial
 * state but for those that close a cycle. A layer is one row, or several if it is too wide. */
#include "rows.h"

#include <float.h>

/* Rough sizes in points. They only decide when a row is full. */
enum {
    ROWS_CHARACTER = 6,
    ROWS_LINE = 13,
    ROWS_GAP = 15,
    ROWS_ANY_ROW_MAY_BE = 700, /* A row this wide is never too wide. */
    ROWS_ASPECT = 2,           /* Beyond that, the most width for each unit of height. */
    ROWS_STRIP = 4             /* A page this many times as wide as it is high is a strip. */
};

/* An arrow, as one of the two siblings that it joins sees it. Its ends may lie deep inside them. */
typedef struct rows_link {
    struct rows_box *other;
    bool outward;
    bool direct; /* Its ends are the two siblings themselves. */
    double label_width, label_height;
    const struct rows_link *next;
} rows_link;

/* A figure while it is being placed. */
typedef struct rows_box {
    const hpsm__figure *figure;
    hpsm__spot *spot;
    double width, height;
    const rows_link *links;

    /* For the search that puts siblings in the order of flow. */
    bool visited;
    const rows_link *unfollowed;
    struct rows_box *reached_from;
    struct rows_box *later; /* The next in that order. */
    size_t order;

    size_t layer;
    struct rows_box *next_in_layer;
    bool has_upper, has_lower;   /* It is linked to a sibling that is earlier, or later. */
    bool has_side;               /* A later sibling lies beside it. */
    const struct rows_box *over; /* The box in the layer above whose column it shares. */
    double side_width;           /* Its width with all those that lie beside it and before it. */
} rows_box;

/* The boxes of a layer from `first` up to `end`. */
typedef struct rows_row {
    rows_box *first, *end;
    const rows_box *tallest;
    double width, height;
} rows_row;

typedef struct rows_plan {
    const hpsm__diagram *diagram;
    rows_box *boxes;
    rows_box **layers; /* The first box in each, among the children of the figure in hand. */
    double area;       /* That of those children. */
} rows_plan;

static double rows_larger(double a, double b) {
    return a > b ? a : b;
}

static rows_box *rows_box_of(const rows_plan *plan, const hpsm__figure *figure) {
    return figure ? &plan->boxes[figure->index] : NULL;
}

static rows_box *rows_next(const rows_plan *plan, const rows_box *box) {
    return rows_box_of(plan, box->figure->next);
}

static bool rows_fits(const rows_plan *plan, double width) {
    return width <= ROWS_ANY_ROW_MAY_BE || width * width <= ROWS_ASPECT * plan->area;
}

static void rows_link_arrow(rows_plan *plan, const hpsm__arrow *arrow, rows_link links[2]) {
    const hpsm__figure *tail = arrow->tail;
    const hpsm__figure *head = arrow->head;
    while (tail->parent != head->parent) {
        if (tail->depth > head->depth)
            tail = tail->parent;
        else
            head = head->parent;
    }
    rows_box *from = rows_box_of(plan, tail);
    rows_box *to = rows_box_of(plan, head);
    hpsm__extent label = hpsm__arrow_extent(plan->diagram, arrow);
    rows_link link = {.direct = tail == arrow->tail && head == arrow->head,
                      .label_width = (double)(label.columns * ROWS_CHARACTER),
                      .label_height = (double)(label.lines * ROWS_LINE)};
    if (from == to) {
        from->width += link.label_width + 2 * ROWS_GAP;
        return;
    }
    links[0] = links[1] = link;
    links[0].outward = true;
    links[0].other = to;
    links[0].next = from->links;
    from->links = &links[0];
    links[1].other = from;
    links[1].next = to->links;
    to->links = &links[1];
}

/* Puts all that arrows lead to from `box`, and that is not yet in order, in front of `order`. Each
 * then comes before those that it leads to, but for the arrows that close a cycle. */
static rows_box *rows_follow(rows_box *box, rows_box *order) {
    if (!box || box->visited)
        return order;
    box->visited = true;
    box->unfollowed = box->links;
    while (box) {
        const rows_link *link = box->unfollowed;
        if (!link) {
            box->later = order;
            order = box;
            box = box->reached_from;
            continue;
        }
        box->unfollowed = link->next;
        if (link->outward && !link->other->visited) {
            link->other->reached_from = box;
            box = link->other;
            box->visited = true;
            box->unfollowed = box->links;
        }
    }
    return order;
}

static rows_box *rows_order(const rows_plan *plan, const hpsm__figure *parent) {
    rows_box *order = rows_follow(rows_box_of(plan, parent->start), NULL);
    for (const hpsm__figure *child = parent->first_child; child; child = child->next)
        order = rows_follow(rows_box_of(plan, child), order);
    size_t count = 0;
    for (rows_box *box = order; box; box = box->later)
        box->order = count++;
    return order;
}

/* Puts a box in the first layer below all that it is linked to and that come earlier. Gives the
 * lowest of those, if only one is that low. */
static rows_box *rows_hang(rows_box *box) {
    rows_box *lowest = NULL;
    for (const rows_link *link = box->links; link; link = link->next) {
        if (link->other->order > box->order) {
            box->has_lower = true;
            continue;
        }
        box->has_upper = true;
        if (link->other->layer >= box->layer) {
            box->layer = link->other->layer + 1;
            lowest = link->other;
        } else if (link->other->layer + 1 == box->layer && link->other != lowest) {
            lowest = NULL;
        }
    }
    return lowest;
}

static bool rows_has_side_room(const rows_box *box) {
    return box->spot->rank_count >= HPSM__SIDE_ARROW_RANKS;
}

/* The chain turns back in each row: its next box hangs from the one before in the row above. */
static void rows_put_beside(const rows_plan *plan, rows_box *box, rows_box *other) {
    other->has_side = true;
    box->layer = other->layer;
    box->spot->beside = other->figure;
    box->over = other->over;
    if (box->over && box->over->spot->beside)
        box->over = rows_box_of(plan, box->over->spot->beside);
    if (box->over)
        box->spot->above = box->over->figure;
}

/* A chain of compound states would make a tall strip, so one goes beside the last if it fits, and
 * if no arrow between the two ends inside them. */
static void rows_try_beside(const rows_plan *plan, rows_box *box, rows_box *other) {
    if (!other || other->has_side || !rows_has_side_room(box) || !rows_has_side_room(other))
        return;
    size_t arrows = 0;
    double gap = 0;
    for (const rows_link *link = box->links; link; link = link->next) {
        if (link->other != other)
            continue;
        if (!link->direct)
            return;
        arrows++;
        gap = rows_larger(gap, link->label_width);
    }
    double width = other->side_width + gap + 2 * ROWS_GAP + box->width;
    if (!rows_fits(plan, width))
        return;
    box->side_width = width;
    box->spot->side_arrows = arrows;
    rows_put_beside(plan, box, other);
}

/* A box that nothing leads to goes just above the first that it leads to. */
static void rows_lower(rows_box *box) {
    if (box->has_upper || !box->has_lower || box->has_side)
        return;
    size_t highest = SIZE_MAX;
    for (const rows_link *link = box->links; link; link = link->next)
        if (link->other->layer < highest)
            highest = link->other->layer;
    box->layer = highest - 1;
}

/* Adds the room for the labels of the arrows above a box, and for the gaps around it. */
static void rows_pad(rows_box *box) {
    double labels_width = 0;
    double labels_height = 0;
    for (const rows_link *link = box->links; link; link = link->next) {
        if (link->other->order < box->order) {
            labels_width += link->label_width + ROWS_GAP;
            labels_height = rows_larger(labels_height, link->label_height);
        }
    }
    box->width = rows_larger(labels_width, box->width + ROWS_GAP);
    box->height += labels_height + 2 * ROWS_GAP;
}

/* A box with no links goes below the start's dot. Only history states stay beside it. */
static bool rows_goes_below_start(const hpsm__figure *figure) {
    bool history = figure->state && hpsm__kind_is_history(figure->state->kind);
    return figure->role != HPSM__FIGURE_START && !history;
}

/* Lists each layer's boxes in the chart's order, but with those that have no links last. */
static void rows_list_layers(rows_plan *plan, const hpsm__figure *parent, size_t count) {
    rows_box *backwards[2] = {NULL, NULL};
    memset(plan->layers, 0, (count + 1) * sizeof(rows_box *));
    for (rows_box *box = rows_box_of(plan, parent->first_child); box; box = rows_next(plan, box)) {
        rows_lower(box);
        if (!box->links && parent->start && rows_goes_below_start(box->figure))
            box->layer = rows_box_of(plan, parent->start)->layer + 1;
        rows_box **list = &backwards[box->links != NULL];
        box->later = *list;
        *list = box;
    }
    for (size_t i = 0; i < HPSM_COUNT(backwards); i++) {
        for (rows_box *box = backwards[i]; box; box = box->later) {
            box->next_in_layer = plan->layers[box->layer];
            plan->layers[box->layer] = box;
        }
    }
}

/* The row that starts at `first`, and comes as near to `width` as it can. A box with links never
 * starts a new row: its arrows would take as much room in the rows that they passed. */
static rows_row rows_take(rows_box *first, double width) {
    rows_row row = {.first = first, .end = first, .tallest = first};
    for (; row.end; row.end = row.end->next_in_layer) {
        const rows_box *box = row.end;
        if (box != first && row.width + box->width / 2 > width && !box->links)
            break;
        row.width += box->width;
        row.height = rows_larger(row.height, box->height);
        if (box->spot->rank_count > row.tallest->spot->rank_count)
            row.tallest = box;
    }
    return row;
}

/* How badly a layer fills a page if its rows have this width. */
static double rows_cost(rows_box *first, double width) {
    double widest = 0;
    double height = 0;
    for (rows_row row = {.end = first}; row.end;) {
        row = rows_take(row.end, width);
        widest = rows_larger(widest, row.width);
        height += row.height;
    }
    return widest + ROWS_ASPECT * height;
}

/* The width for a layer's rows. It tries one row, two rows and so on, up to a square. */
static double rows_best_width(const rows_plan *plan, rows_box *first) {
    double whole = rows_take(first, DBL_MAX).width;
    double best = whole;
    double least = rows_cost(first, whole);
    for (size_t count = 2; !rows_fits(plan, whole) && (double)(count * count * ROWS_GAP) < whole;
         count++) {
        double cost = rows_cost(first, whole / (double)count);
        if (cost < least) {
            least = cost;
            best = whole / (double)count;
        }
    }
    return best;
}

/* If no arrow holds a row below the last, each box hangs from one there, and they form columns. */
static void rows_make_columns(const rows_row *upper, const rows_row *row) {
    for (const rows_box *box = row->first; box != row->end; box = box->next_in_layer)
        if (box->has_upper)
            return;
    const rows_box *above = upper->first;
    bool below_start = above->figure->role == HPSM__FIGURE_START;
    double to_middle = row->width / 2;
    for (rows_box *box = row->first; box != row->end; box = box->next_in_layer) {
        box->spot->above = above->figure;
        box->spot->in_middle = below_start && to_middle > 0 && to_middle <= box->width;
        to_middle -= box->width;
        if (above->next_in_layer != upper->end)
            above = above->next_in_layer;
    }
}

/* Puts a row at the bottom of its parent. Ranks count from the parent's so far. */
static void rows_append(rows_box *outer, const rows_row *row) {
    const hpsm__spot *tallest = row->tallest->spot;
    size_t rank = outer->spot->rank_count;
    for (rows_box *box = row->first; box != row->end; box = box->next_in_layer) {
        box->spot->rank = rank;
        if (!box->has_upper && box->has_lower && !box->has_side)
            box->spot->rank += tallest->rank_count - box->spot->rank_count;
    }
    if (rank == 0)
        outer->spot->top = tallest->top;
    outer->spot->bottom = tallest->bottom;
    outer->spot->rank_count += tallest->rank_count;
    outer->width = rows_larger(outer->width, row->width);
    outer->height += row->height;
}

static void rows_stack(const rows_plan *plan, rows_box *outer) {
    rows_row upper = {0};
    for (rows_box **layer = plan->layers; *layer; layer++) {
        double width = rows_best_width(plan, *layer);
        for (rows_box *first = *layer; first; first = upper.end) {
            rows_row row = rows_take(first, width);
            if (upper.first)
                rows_make_columns(&upper, &row);
            rows_append(outer, &row);
            upper = row;
        }
    }
}

static void rows_arrange(rows_plan *plan, const hpsm__figure *parent, rows_box *outer);

static void rows_measure(rows_plan *plan, rows_box *box) {
    const hpsm__figure *figure = box->figure;
    if (figure->role != HPSM__FIGURE_START) {
        hpsm__extent label = hpsm__figure_extent(plan->diagram, figure);
        box->width += (double)(label.columns * ROWS_CHARACTER + 2 * ROWS_GAP);
        box->height = (double)((label.lines + 1) * ROWS_LINE);
    }
    if (figure->first_child)
        rows_arrange(plan, figure, box);
    else
        *box->spot = (hpsm__spot){.rank_count = 1, .top = figure, .bottom = figure};
}

static void rows_arrange(rows_plan *plan, const hpsm__figure *parent, rows_box *outer) {
    size_t count = 0;
    for (rows_box *box = rows_box_of(plan, parent->first_child); box; box = rows_next(plan, box)) {
        rows_measure(plan, box);
        count++;
    }
    rows_box *order = rows_order(plan, parent);
    plan->area = 0;
    for (rows_box *box = order; box; box = box->later) {
        rows_pad(box);
        plan->area += box->width * box->height;
    }
    for (rows_box *box = order; box; box = box->later) {
        box->side_width = box->width;
        rows_box *lowest = rows_hang(box);
        box->over = lowest;
        rows_try_beside(plan, box, lowest);
    }
    rows_list_layers(plan, parent, count);
    rows_stack(plan, outer);
}

static void rows_count_from_page(hpsm__spot *spots, const hpsm__figure *parent, size_t rank) {
    for (const hpsm__figure *child = parent->first_child; child; child = child->next) {
        spots[child->index].rank += rank;
        rows_count_from_page(spots, child, spots[child->index].rank);
    }
}

hpsm__spot *hpsm__diagram_rows(hpsm__diagram *diagram, bool *too_wide) {
    hpsm__arena *arena = &diagram->arena;
    rows_plan plan = {.diagram = diagram};
    plan.boxes = HPSM__TAKE(arena, rows_box, diagram->figure_count);
    plan.layers = HPSM__TAKE(arena, rows_box *, diagram->figure_count + 1);
    hpsm__spot *spots = HPSM__TAKE(arena, hpsm__spot, diagram->figure_count);
    rows_link *links = HPSM__TAKE(arena, rows_link, 2 * diagram->arrow_count);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < diagram->figure_count; i++)
        plan.boxes[i] = (rows_box){.figure = &diagram->figures[i], .spot = &spots[i]};
    /* From the last, so that each box's links are in the arrows' order. */
    for (size_t i = diagram->arrow_count; i-- > 0;)
        rows_link_arrow(&plan, &diagram->arrows[i], &links[2 * i]);
    rows_box page = {.spot = &(hpsm__spot){0}};
    rows_arrange(&plan, &diagram->page, &page);
    *too_wide = page.width > 2 * ROWS_ANY_ROW_MAY_BE && page.width > ROWS_STRIP * page.height;
    rows_count_from_page(spots, &diagram->page, 0);
    return spots;
}
