#include "traps.h"

/* Each close look may explore a whole graph. */
enum { MOST_LOOKS = 6 };

const grid usual_grid = {.step = 0.5, .longest = 4, .most_nodes = 2500};
const grid fine_grid = {.step = 0.25, .longest = 8, .most_nodes = 4000};
const grid finest_grid = {.step = 0.125, .longest = 16, .most_nodes = 8000};

static goals releases_of(const hpsm_machine *machine, hpsm_id state) {
    goals releases = 0;
    hpsm_activation held;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &held); i++)
        if (!state || held.state == state)
            releases |= (goals)1 << i;
    return releases;
}

static bool fits(const node *at, claim what) {
    goals missed = missed_goals(at);
    if (what.kind == HPSM_FOUND_DEAD_END)
        return missed & WAY_OUT;
    if (what.kind == HPSM_FOUND_NO_WAY_HOME)
        return missed & WAY_HOME;
    return (missed & RELEASES) && (missed & releases_of(at->machine, what.state));
}

/* Also adds to `*possible` what it saw to be so. */
static truth look_closely(const sample *of, const hpsm_machine *machine, claim what, grid fineness,
                          goals *possible) {
    graph onward;
    explore(&onward, of, machine, fineness);
    truth trapped = IS_FALSE;
    if (fits(&onward.nodes[0], what))
        trapped = onward.complete ? IS_TRUE : IS_UNKNOWN;
    *possible |= onward.nodes[0].possible;
    free_graph(&onward);
    return trapped;
}

truth is_trapped(const sample *of, const hpsm_machine *machine, claim what, grid fineness) {
    goals possible = 0;
    return look_closely(of, machine, what, fineness, &possible);
}

truth find_trap(graph *found, claim what, grid fineness, int *trap) {
    if (!found->complete)
        return IS_UNKNOWN;
    int looks = 0;
    for (*trap = 0; *trap < found->node_count; ++*trap) {
        node *at = &found->nodes[*trap];
        if (!fits(at, what))
            continue;
        if (++looks > MOST_LOOKS)
            return IS_UNKNOWN;
        truth trapped = look_closely(found->sample, at->machine, what, fineness, &at->possible);
        if (trapped != IS_FALSE)
            return trapped;
        spread_goals(found);
    }
    return IS_FALSE;
}
