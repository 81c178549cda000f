/* Runs a finding's path on real machines.
 *
 * A declared move on a path is asked for either at rest, or by a hook during the call before it.
 * The path does not say which, so each reading is tried, and one that bears the finding out will
 * do.
 */
#include "traps.h"

#include <stdlib.h>
#include <string.h>

/* How far a reading has come. */
typedef struct reading {
    size_t next;
    uint32_t answers;
    const hpsm_machine *machine;
    hpsm_result result; /* Of the latest call. */
    grid fineness;      /* For judging the end. */
} reading;

static truth read_on(const sample *of, const hpsm_finding *finding, reading so_far);

/* Its bit, or 0 if the sample has no such condition. */
static uint32_t condition_of(const sample *of, const hpsm_step *step) {
    if (of->flavour != RUN_HOOKS)
        return step->index >= 0 && step->index < MOST_TRANSITIONS ? 1U << step->index : 0;
    for (int i = 0; i < CONDITIONS; i++)
        if (step->name && strcmp(step->name, condition_names[i]) == 0)
            return 1U << i;
    return 0;
}

/* Gives the guards the path's answers, and lets hooks ask for the moves that come next on it. */
static void keep_to_path(world *chosen, const hpsm_finding *finding, reading so_far) {
    chosen->settled = UINT32_MAX;
    chosen->answers = so_far.answers;
    chosen->on_path = true;
    for (size_t i = so_far.next; i < finding->path_length; i++) {
        if (finding->path[i].kind != HPSM_STEP_MOVE || chosen->path_moves == MOST_CHOICES)
            return;
        chosen->asked[chosen->path_moves++] = (uint8_t)finding->path[i].index;
    }
}

static truth read_call(const sample *of, const hpsm_finding *finding, reading so_far, input given) {
    truth best = IS_FALSE;
    world chosen = {0};
    do {
        keep_to_path(&chosen, finding, so_far);
        hpsm_machine *machine = clone_machine(of, so_far.machine, &chosen, 0);
        reading after = so_far;
        after.machine = machine;
        after.result = drive(of, machine, given);
        after.next += chosen.asked_count;
        truth outcome = read_on(of, finding, after);
        if (outcome != IS_FALSE)
            best = outcome;
        free(machine);
    } while (best != IS_TRUE && next_world(&chosen));
    return best;
}

static truth judge_end(const sample *of, const hpsm_finding *finding, reading end) {
    if (finding->kind == HPSM_FOUND_NEVER_RESTS)
        return end.result == HPSM_E_STEP_LIMIT ? IS_TRUE : IS_FALSE;
    return is_trapped(of, end.machine, (claim){finding->kind, finding->state}, end.fineness);
}

static truth read_on(const sample *of, const hpsm_finding *finding, reading so_far) {
    if (so_far.next == finding->path_length)
        return judge_end(of, finding, so_far);
    const hpsm_step *step = &finding->path[so_far.next++];
    if (step->kind == HPSM_STEP_GUARD) {
        uint32_t bit = condition_of(of, step);
        so_far.answers = step->answer ? so_far.answers | bit : so_far.answers & ~bit;
        return read_on(of, finding, so_far);
    }
    if (step->kind == HPSM_STEP_MOVE && !may_ask(so_far.machine, &of->moves[step->index]))
        return IS_FALSE;
    return read_call(of, finding, so_far,
                     (input){step->kind, step->id, step->index, step->seconds});
}

truth replay(const sample *of, const hpsm_finding *finding, grid fineness) {
    return read_on(of, finding, (reading){.fineness = fineness});
}
