/* Which configurations can reach a goal.
 *
 * That one *may* reach it needs only a path in the graph. That one *will* needs more, as the graph
 * allows timers in orders that real time might not: the user must have a way on whatever time
 * chooses. Time has one duty. A timer that is left running comes due in the end.
 */
#include "search.h"

enum { GOALS_VERTICES_PER_WORK = 4 };

static void goals_append(hpsm__search *search, hpsm__vertex_list *list, uint32_t vertex) {
    list->items = hpsm__arena_grow(search->arena, list->items, list->count + 1, sizeof vertex);
    if (!search->arena->failed)
        list->items[list->count++] = vertex;
}

static hpsm__vertex *goals_vertex(const hpsm__search *search, uint32_t vertex) {
    return &search->walk.graph.vertices[vertex];
}

static bool goals_has(const hpsm__search *search, uint32_t vertex, uint32_t facts) {
    return goals_vertex(search, vertex)->facts & facts;
}

static const hpsm__edge *goals_edge(const hpsm__search *search, uint32_t edge) {
    return edge ? &search->walk.graph.edges[edge] : NULL;
}

static const hpsm__edge *goals_first_out(const hpsm__search *search, uint32_t vertex) {
    return goals_edge(search, goals_vertex(search, vertex)->first_out);
}

static const hpsm__edge *goals_first_in(const hpsm__search *search, uint32_t vertex) {
    return goals_edge(search, goals_vertex(search, vertex)->first_in);
}

void hpsm__find_open(hpsm__graph *graph) {
    hpsm__graph_spread(graph, HPSM__MOVES);
    /* Only a move releases a deferred event, so where none can follow, one more changes nothing. */
    const uint32_t unsure = HPSM__PRUNED | HPSM__MOVES;
    for (uint32_t vertex = 1; vertex < graph->count; vertex++) {
        uint32_t *facts = &graph->vertices[vertex].facts;
        if (!(*facts & HPSM__EXPANDED) || (*facts & unsure) == unsure)
            *facts |= HPSM__OPEN;
    }
    hpsm__graph_spread(graph, HPSM__OPEN);
}

static bool goals_edge_meets(const hpsm__search *search, const hpsm__edge *edge) {
    if (search->goal.flag)
        return edge->flags & search->goal.flag;
    return hpsm__edge_has(&search->walk.graph, edge, hpsm__state_mark(search->goal.place));
}

/* Whether a vertex meets the goal just by being where it is. */
static bool goals_vertex_meets(const hpsm__search *search, uint32_t vertex) {
    return goals_has(search, vertex,
                     search->goal.flag == HPSM__COMES_HOME ? HPSM__AT_HOME : HPSM__STOPPED);
}

static void goals_question(hpsm__search *search, uint32_t vertex) {
    if (vertex == 0 || goals_has(search, vertex, HPSM__IN_QUESTION))
        return;
    goals_vertex(search, vertex)->facts |= HPSM__IN_QUESTION;
    goals_append(search, &search->in_question, vertex);
    goals_append(search, &search->unsure, vertex);
}

/* Puts in question all that the unsure vertices lead to before the goal is met. */
static void goals_question_what_follows(hpsm__search *search) {
    for (size_t i = 0; i < search->unsure.count; i++)
        for (const hpsm__edge *edge = goals_first_out(search, search->unsure.items[i]); edge;
             edge = goals_edge(search, edge->next_out))
            if (!goals_edge_meets(search, edge))
                goals_question(search, edge->to);
}

static bool goals_counts(const hpsm__edge *edge, uint32_t fact) {
    return fact == HPSM__MAY_REACH || !(edge->flags & HPSM__ONLY_POSSIBLE);
}

/* How many more of a vertex's edges must lead to the goal for it to have `fact`. */
static uint32_t goals_needs(const hpsm__search *search, uint32_t vertex, uint32_t fact) {
    if (goals_vertex_meets(search, vertex))
        return 0;
    bool needs_all = fact == HPSM__WILL_REACH && goals_has(search, vertex, HPSM__TIME_CHOOSES);
    uint32_t lacking = 0;
    for (const hpsm__edge *edge = goals_first_out(search, vertex); edge;
         edge = goals_edge(search, edge->next_out)) {
        if (!goals_counts(edge, fact))
            continue;
        if (!goals_edge_meets(search, edge) && !goals_has(search, edge->to, fact))
            lacking++;
        else if (!needs_all)
            return 0;
    }
    return needs_all && goals_first_out(search, vertex) ? lacking : 1;
}

/* Gives `fact` to the vertices in `reached`, and to all that then have what they need. */
static void goals_spread(hpsm__search *search, uint32_t fact) {
    while (search->reached.count > 0) {
        uint32_t vertex = search->reached.items[--search->reached.count];
        goals_vertex(search, vertex)->facts |= fact;
        for (const hpsm__edge *edge = goals_first_in(search, vertex); edge;
             edge = goals_edge(search, edge->next_in)) {
            hpsm__vertex *from = goals_vertex(search, edge->from);
            if (from->needs > 0 && goals_counts(edge, fact) && !goals_edge_meets(search, edge) &&
                --from->needs == 0)
                goals_append(search, &search->reached, edge->from);
        }
    }
}

static void goals_reach(hpsm__search *search, uint32_t fact) {
    for (size_t i = 0; i < search->unsure.count; i++) {
        uint32_t vertex = search->unsure.items[i];
        goals_vertex(search, vertex)->needs = goals_needs(search, vertex, fact);
        if (goals_vertex(search, vertex)->needs == 0)
            goals_append(search, &search->reached, vertex);
    }
    goals_spread(search, fact);
}

void hpsm__set_goal(hpsm__search *search, hpsm__goal goal) {
    const hpsm__graph *graph = &search->walk.graph;
    for (size_t i = 0; i < search->in_question.count; i++) {
        hpsm__vertex *vertex = goals_vertex(search, search->in_question.items[i]);
        vertex->facts &= ~(uint32_t)(HPSM__IN_QUESTION | HPSM__MAY_REACH | HPSM__WILL_REACH);
        vertex->needs = 0;
    }
    search->goal = goal;
    search->in_question.count = search->unsure.count = 0;
    if (goal.flag) {
        for (uint32_t vertex = 1; vertex < graph->count; vertex++)
            goals_question(search, vertex);
    } else {
        uint32_t at = graph->first_listed[hpsm__state_mark(goal.place)];
        for (; at; at = graph->listed[at].next)
            goals_question(search, graph->listed[at].vertex);
        goals_question_what_follows(search);
    }
    goals_reach(search, HPSM__MAY_REACH);
}

static bool goals_is_unsure(const hpsm__search *search, uint32_t vertex) {
    return goals_has(search, vertex, HPSM__IN_QUESTION) &&
           !goals_has(search, vertex, HPSM__WILL_REACH);
}

static void goals_let_wait(hpsm__search *search, uint32_t vertex) {
    if (!goals_is_unsure(search, vertex) || goals_has(search, vertex, HPSM__CAN_WAIT))
        return;
    goals_vertex(search, vertex)->facts |= HPSM__CAN_WAIT;
    goals_append(search, &search->waiting, vertex);
}

/* Gathers the vertices of a list, the nodes that they belong to, and the rest of their updates. */
static void goals_gather_waiting(hpsm__search *search, uint32_t mark) {
    const hpsm__graph *graph = &search->walk.graph;
    search->waiting.count = 0;
    for (uint32_t at = graph->first_listed[mark]; at; at = graph->listed[at].next) {
        uint32_t vertex = graph->listed[at].vertex;
        goals_let_wait(search, vertex);
        if (mark != HPSM__MID_UPDATE_LIST && goals_is_unsure(search, vertex))
            goals_let_wait(search, goals_first_in(search, vertex)->from);
        search->work += at % GOALS_VERTICES_PER_WORK == 0;
    }
    for (size_t i = 0; i < search->waiting.count; i++) {
        if (hpsm__is_at_rest(goals_vertex(search, search->waiting.items[i])))
            continue;
        for (const hpsm__edge *edge = goals_first_out(search, search->waiting.items[i]); edge;
             edge = goals_edge(search, edge->next_out))
            if (!hpsm__is_at_rest(goals_vertex(search, edge->to)))
                goals_let_wait(search, edge->to);
    }
}

/* Whether from here the user either reaches the goal or can go on waiting, with the timer running.
 */
static bool goals_can_wait(const hpsm__search *search, uint32_t vertex, uint32_t mark) {
    bool needs_all = goals_has(search, vertex, HPSM__TIME_CHOOSES);
    bool at_rest = hpsm__is_at_rest(goals_vertex(search, vertex));
    for (const hpsm__edge *edge = goals_first_out(search, vertex); edge;
         edge = goals_edge(search, edge->next_out)) {
        /* From a node at rest only the wait itself counts: sending an event takes no time. */
        if (!goals_counts(edge, HPSM__WILL_REACH) ||
            (at_rest && !goals_has(search, edge->to, HPSM__FORK)))
            continue;
        bool serves = goals_edge_meets(search, edge) ||
                      goals_has(search, edge->to, HPSM__WILL_REACH) ||
                      (goals_has(search, edge->to, HPSM__CAN_WAIT) &&
                       !hpsm__edge_has(&search->walk.graph, edge, mark));
        if (serves != needs_all)
            return serves;
    }
    return needs_all && goals_first_out(search, vertex);
}

/* Nobody waits for ever for a timer that keeps running, and no update lasts for ever. So where the
 * user can either reach the goal or go on waiting, the goal will be reached. Returns whether that
 * showed it of any vertex. */
static bool goals_wait_it_out(hpsm__search *search, uint32_t mark) {
    goals_gather_waiting(search, mark);
    for (size_t i = 0; i < search->waiting.count; i++)
        goals_append(search, &search->doubted, search->waiting.items[i]);
    while (search->doubted.count > 0) {
        uint32_t vertex = search->doubted.items[--search->doubted.count];
        if (!goals_has(search, vertex, HPSM__CAN_WAIT) || goals_can_wait(search, vertex, mark))
            continue;
        goals_vertex(search, vertex)->facts &= ~(uint32_t)HPSM__CAN_WAIT;
        for (const hpsm__edge *edge = goals_first_in(search, vertex); edge;
             edge = goals_edge(search, edge->next_in))
            if (goals_has(search, edge->from, HPSM__CAN_WAIT))
                goals_append(search, &search->doubted, edge->from);
    }
    for (size_t i = 0; i < search->waiting.count; i++) {
        hpsm__vertex *vertex = goals_vertex(search, search->waiting.items[i]);
        if (vertex->facts & HPSM__CAN_WAIT) {
            vertex->facts &= ~(uint32_t)HPSM__CAN_WAIT;
            vertex->needs = 0;
            goals_append(search, &search->reached, search->waiting.items[i]);
        }
    }
    bool showed_any = search->reached.count > 0;
    goals_spread(search, HPSM__WILL_REACH);
    return showed_any;
}

/* Leaves in `unsure` only what is, and gives the first configuration of the first walk in it. */
static uint32_t goals_keep_unsure(hpsm__search *search) {
    hpsm__vertex_list *unsure = &search->unsure;
    uint32_t first = 0;
    size_t kept = 0;
    for (size_t i = 0; i < unsure->count; i++) {
        uint32_t vertex = unsure->items[i];
        if (!goals_is_unsure(search, vertex))
            continue;
        unsure->items[kept++] = vertex;
        /* The first walk ended when it had expanded every vertex. */
        if (vertex < search->walk.next && hpsm__is_at_rest(goals_vertex(search, vertex)) &&
            (!first || vertex < first))
            first = vertex;
    }
    search->work += unsure->count / GOALS_VERTICES_PER_WORK;
    unsure->count = kept;
    return first;
}

static uint32_t goals_solve(hpsm__search *search) {
    const hpsm__timers *timers = &search->model.timers;
    goals_reach(search, HPSM__WILL_REACH);
    uint32_t first = goals_keep_unsure(search);
    size_t count = timers->first_timed[search->outline->root];
    bool showed_any = true;
    for (size_t round = 0; first && showed_any && !search->arena->failed; round++) {
        showed_any = goals_wait_it_out(search, HPSM__MID_UPDATE_LIST);
        /* Backwards and forwards in turn, so that a chain of timers takes one round or two. */
        for (size_t i = 0; i < count; i++) {
            int32_t transition = timers->timed[round % 2 ? i : count - 1 - i];
            showed_any |= goals_wait_it_out(search, hpsm__timer_mark(search, transition));
        }
        first = goals_keep_unsure(search);
    }
    return first;
}

/* Takes each step from the unsure nodes again, keeping more of what is known of the timers. False
 * if there is nothing more to try, or no work left to try it with. */
static bool goals_refine(hpsm__search *search, hpsm__sharpness sharpness) {
    bool refined_any = false;
    hpsm__sharpen(search, &search->walk, sharpness);
    for (size_t i = 0; i < search->unsure.count; i++) {
        uint32_t vertex = search->unsure.items[i];
        if (goals_has(search, vertex, HPSM__FORK | HPSM__STOPPED | hpsm__refined_fact(sharpness)))
            continue;
        if (!hpsm__expand(search, &search->walk, vertex))
            return false;
        refined_any = true;
    }
    size_t known = search->in_question.count;
    goals_question_what_follows(search);
    return refined_any || search->in_question.count > known;
}

static bool goals_lists_unsure(const hpsm__search *search, uint32_t mark) {
    const hpsm__graph *graph = &search->walk.graph;
    for (uint32_t at = graph->first_listed[mark]; at; at = graph->listed[at].next)
        if (goals_is_unsure(search, graph->listed[at].vertex))
            return true;
    return false;
}

uint32_t hpsm__first_unsure(hpsm__search *search) {
    uint32_t first = goals_solve(search);
    while (first && !search->arena->failed && goals_refine(search, HPSM__CHAINED))
        first = goals_solve(search);
    /* A step that was cut short leaves a fork without some of time's options. */
    while (first && !search->arena->failed && !hpsm__ends_walk(search->walk.bound) &&
           goals_refine(search, HPSM__EXACT))
        first = goals_solve(search);
    return first;
}

void hpsm__blame_unsure(hpsm__search *search) {
    const hpsm__timers *timers = &search->model.timers;
    for (size_t i = 0; i < timers->first_timed[search->outline->root]; i++)
        search->blamed[timers->timed[i]] =
            goals_lists_unsure(search, hpsm__timer_mark(search, timers->timed[i]));
    search->delays_blamed = goals_lists_unsure(search, HPSM__MID_UPDATE_LIST);
}
