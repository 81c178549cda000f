/* What can still happen from each node of a graph. */
#include "graph.h"

#include <stdlib.h>

bool is_home(const hpsm_search_desc *search, const hpsm_machine *machine) {
    hpsm_id final = hpsm_machine_final(machine);
    if (final)
        return search->may_finish || final == search->home;
    return hpsm_machine_is_in(machine, search->home);
}

/* A call that is no way out leaves the stacks as they were, so the next node's way out is this
 * one's too. */
static goals possible_by(const graph *found, const edge *way) {
    goals later = found->nodes[way->to].possible;
    goals possible = way->met | (later & ~RELEASES);
    goals staying = found->nodes[way->from].wanted & RELEASES & ~way->met;
    for (int i = 0; staying >> i; i++)
        if ((staying >> i & 1U) && (later >> way->index_after[i] & 1U))
            possible |= (goals)1 << i;
    return possible;
}

void spread_goals(graph *found) {
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (size_t i = found->edge_count; i-- > 0;) {
            node *from = &found->nodes[found->edges[i].from];
            goals gained = possible_by(found, &found->edges[i]) & ~from->possible;
            from->possible |= gained;
            spreading |= gained != 0;
        }
    }
}

static void spread_home_at_once(const graph *found, bool *home) {
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (size_t i = found->edge_count; i-- > 0;) {
            const edge *way = &found->edges[i];
            if (!way->takes_time && !home[way->from] && (home[way->to] || (way->met & WAY_HOME)))
                spreading = home[way->from] = true;
        }
    }
}

bool needs_time(const graph *found) {
    bool *home = resized(NULL, (size_t)found->node_count * sizeof(bool));
    for (int i = 0; i < found->node_count; i++)
        home[i] = is_home(&found->sample->search, found->nodes[i].machine);
    spread_home_at_once(found, home);
    bool needs = false;
    for (int i = 0; i < found->node_count; i++)
        needs |= (found->nodes[i].wanted & WAY_HOME) && !home[i];
    free(home);
    return needs;
}
