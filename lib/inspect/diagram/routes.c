#include "routes.h"

#include "rows.h"

typedef struct routes_plan {
    hpsm__arena *arena;
    const hpsm__spot *spots;
    hpsm__routes *made;
} routes_plan;

static const hpsm__node *routes_node_of(const routes_plan *plan, const hpsm__figure *figure) {
    return &plan->made->sites[figure->index].own;
}

static void routes_enrol(routes_plan *plan, hpsm__node *node) {
    node->next_in_rank = plan->made->ranks[node->rank];
    plan->made->ranks[node->rank] = node;
}

static const hpsm__node *routes_add_guest(routes_plan *plan, const hpsm__route *route,
                                          const hpsm__figure *host, size_t rank) {
    hpsm__site *site = &plan->made->sites[host->index];
    hpsm__node *node = HPSM__TAKE(plan->arena, hpsm__node, 1);
    if (!node)
        return NULL;
    *node = (hpsm__node){.route = route, .rank = rank, .next_guest = site->guests};
    site->guests = node;
    routes_enrol(plan, node);
    return node;
}

/* The rank for the next label between a cluster and the one beside it. Labels take turns among the
 * ranks that both clusters span, around the middle. */
static size_t routes_label_rank(routes_plan *plan, const hpsm__figure *figure) {
    const hpsm__spot *spot = &plan->spots[figure->index];
    size_t ranks = plan->spots[spot->beside->index].rank_count;
    if (spot->rank_count < ranks)
        ranks = spot->rank_count;
    size_t choices = ranks - HPSM__SIDE_ARROW_RANKS + 1;
    size_t spare = choices > spot->side_arrows ? choices - spot->side_arrows : 0;
    return spot->rank + 1 + spare / 2 + plan->made->sites[figure->index].side_arrows++ % choices;
}

static void routes_plan_arrow(routes_plan *plan, const hpsm__arrow *arrow, hpsm__route *route) {
    const hpsm__spot *tail = &plan->spots[arrow->tail->index];
    const hpsm__spot *head = &plan->spots[arrow->head->index];
    bool up = head->rank < tail->rank || tail->beside == arrow->head;
    *route = (hpsm__route){.arrow = arrow,
                           .upper = up ? arrow->head : arrow->tail,
                           .lower = up ? arrow->tail : arrow->head};
    const hpsm__spot *upper = up ? head : tail;
    const hpsm__spot *lower = up ? tail : head;
    if (lower->beside != route->upper) {
        route->start = routes_node_of(plan, upper->bottom);
        route->end = routes_node_of(plan, lower->top);
        return;
    }
    size_t rank = routes_label_rank(plan, route->lower);
    route->start = routes_add_guest(plan, route, route->upper, rank - 1);
    route->middle = routes_add_guest(plan, route, route->lower->parent, rank);
    route->end = routes_add_guest(plan, route, route->lower, rank + 1);
}

static void routes_plan_figure(routes_plan *plan, const hpsm__figure *figure) {
    const hpsm__spot *spot = &plan->spots[figure->index];
    hpsm__site *site = &plan->made->sites[figure->index];
    if (spot->above) {
        site->hanger = routes_node_of(plan, plan->spots[spot->above->index].bottom);
        site->hanging = routes_node_of(plan, spot->top);
        site->hangs_straight = spot->in_middle;
    }
    if (figure->role != HPSM__UNDRAWN && !figure->first_child) {
        site->own = (hpsm__node){.figure = figure, .rank = spot->rank};
        routes_enrol(plan, &site->own);
    }
}

bool hpsm__diagram_routes(hpsm__diagram *diagram, hpsm__routes *routes) {
    hpsm__arena *arena = &diagram->arena;
    routes_plan plan = {arena, hpsm__diagram_rows(diagram, &routes->turned), routes};
    routes->sites = HPSM__TAKE(arena, hpsm__site, diagram->page.index + 1);
    routes->routes = HPSM__TAKE(arena, hpsm__route, diagram->arrow_count);
    routes->ranks = HPSM__TAKE(arena, const hpsm__node *, diagram->figure_count + 1);
    if (arena->failed)
        return false;
    for (size_t i = 0; i < diagram->arrow_count; i++)
        routes_plan_arrow(&plan, &diagram->arrows[i], &routes->routes[i]);
    for (size_t i = diagram->figure_count; i-- > 0;)
        routes_plan_figure(&plan, &diagram->figures[i]);
    return !arena->failed;
}
