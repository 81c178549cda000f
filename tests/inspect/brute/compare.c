#include "compare.h"

typedef struct trial {
    uint32_t seed;
    sample sample;
    graph graph;
    graph finer; /* Explored only when `graph` lacks something that the search claims. */
    tally *counts;
    FILE *report;
    bool shown;
    bool errors[ERROR_KINDS][FINDING_KINDS];
    bool wrong;
    bool heard[FINDING_KINDS];
    bool any_certain, any_uncertain;
} trial;

static const hpsm_finding_kind trap_kinds[] = {HPSM_FOUND_DEAD_END, HPSM_FOUND_NO_WAY_HOME,
                                               HPSM_FOUND_LEFT_SUSPENDED};

static void show_sample(trial *now) {
    if (now->shown)
        return;
    now->shown = true;
    (void)fprintf(now->report, "\nSeed %u, with %s%d configurations on the grid:\n",
                  (unsigned)now->seed, now->graph.complete ? "" : "over ", now->graph.node_count);
    print_sample(now->report, &now->sample);
    (void)fflush(now->report);
}

/* Counts and tells an error, once for a chart. Returns whether it is new. */
static bool disagree(trial *now, error_kind error, hpsm_finding_kind about) {
    if (now->errors[error][about])
        return false;
    now->errors[error][about] = now->wrong = true;
    if (now->counts->errors[error][about]++ == 0)
        now->counts->first_seed[error][about] = now->seed;
    show_sample(now);
    (void)fprintf(now->report, "Seed %u disagrees: ", (unsigned)now->seed);
    print_error(now->report, error, about);
    (void)fputc('\n', now->report);
    return true;
}

static bool refute(trial *now, error_kind error, const hpsm_finding *finding) {
    if (!disagree(now, error, finding->kind))
        return false;
    (void)fprintf(now->report, "  The search says: %s\n", finding->message);
    return true;
}

/* Findings */

static void check_never(trial *now, const hpsm_finding *finding, const hop *sighting) {
    if (happened(sighting) && refute(now, FALSE_FINDING, finding))
        print_path(now->report, &now->graph, sighting->from, sighting);
}

static truth occurs_in(graph *found, claim what, grid fineness) {
    int trap;
    if (what.kind != HPSM_FOUND_NEVER_RESTS)
        return find_trap(found, what, fineness, &trap);
    if (happened(&found->spun))
        return IS_TRUE;
    return found->complete ? IS_FALSE : IS_UNKNOWN;
}

static truth occurs(trial *now, claim what) {
    truth usual = occurs_in(&now->graph, what, fine_grid);
    if (usual != IS_FALSE)
        return usual;
    if (!now->finer.nodes)
        explore(&now->finer, &now->sample, NULL, fine_grid);
    return occurs_in(&now->finer, what, finest_grid);
}

/* A chart's many dead ends are much alike, so only the first gets the fine grid. */
static truth judge_path(const trial *now, const hpsm_finding *finding) {
    if (!finding->path)
        return IS_FALSE;
    truth holds = replay(&now->sample, finding, usual_grid);
    if (holds != IS_TRUE || now->heard[finding->kind])
        return holds;
    return replay(&now->sample, finding, fine_grid) == IS_FALSE ? IS_FALSE : IS_TRUE;
}

/* A path that ends where the finding holds is the best evidence, on the grid or off it. */
static void check_fault(trial *now, const hpsm_finding *finding) {
    truth by_path = judge_path(now, finding);
    if (by_path == IS_TRUE) {
        now->counts->replayed++;
        return;
    }
    if (by_path == IS_FALSE && finding->replays)
        refute(now, FALSE_PATH, finding);
    truth anywhere = occurs(now, (claim){finding->kind, finding->state});
    if (anywhere == IS_UNKNOWN || by_path == IS_UNKNOWN)
        now->counts->unsettled++;
    else if (anywhere == IS_FALSE)
        refute(now, FALSE_FINDING, finding);
}

static bool names_a_fault(hpsm_finding_kind kind) {
    return kind <= HPSM_FOUND_NEVER_RESTS || kind == HPSM_FOUND_LEFT_SUSPENDED;
}

static void check_certain(trial *now, const hpsm_finding *finding) {
    now->counts->findings[finding->kind]++;
    if (finding->kind == HPSM_FOUND_NEVER_ENTERED)
        check_never(now, finding, &now->graph.entered[finding->state]);
    else if (finding->kind == HPSM_FOUND_NEVER_FIRES)
        check_never(now, finding, &now->graph.fired[finding->transition]);
    else
        check_fault(now, finding);
}

static void check_finding(const hpsm_finding *finding, void *user) {
    trial *now = user;
    if (names_a_fault(finding->kind) && finding->certain)
        check_certain(now, finding);
    now->heard[finding->kind] = true;
    now->any_certain |= finding->certain;
    now->any_uncertain |= names_a_fault(finding->kind) && !finding->certain;
}

/* Verdicts */

/* The finest grid has the last word, unless it is too large. */
static truth find_sure_trap(trial *now, claim what, int *trap) {
    truth trapped = find_trap(&now->graph, what, fine_grid, trap);
    if (trapped != IS_TRUE)
        return trapped;
    int first = *trap;
    trapped = find_trap(&now->graph, what, finest_grid, trap);
    return trapped == IS_UNKNOWN && *trap == first ? IS_TRUE : trapped;
}

static void check_proof(trial *now) {
    const hop *spin = &now->graph.spun_unguided;
    if (happened(spin) && disagree(now, FALSE_PROOF, HPSM_FOUND_NEVER_RESTS))
        print_path(now->report, &now->graph, spin->from, spin);
    bool settled = true;
    for (size_t i = 0; i < HPSM_COUNT(trap_kinds); i++) {
        int trap = 0;
        truth trapped = find_sure_trap(now, (claim){trap_kinds[i], 0}, &trap);
        if (trapped == IS_TRUE && disagree(now, FALSE_PROOF, trap_kinds[i]))
            print_path(now->report, &now->graph, trap, NULL);
        settled &= trapped != IS_UNKNOWN;
    }
    now->counts->unsettled += !settled;
    now->counts->proved[now->sample.flavour]++;
    now->counts->proved_with_time += now->graph.complete && needs_time(&now->graph);
}

static truth can_get_stuck(trial *now) {
    if (happened(&now->graph.spun_unguided))
        return IS_TRUE;
    truth stuck = IS_FALSE;
    for (size_t i = 0; i < HPSM_COUNT(trap_kinds) && stuck != IS_TRUE; i++) {
        truth trapped = occurs_in(&now->graph, (claim){trap_kinds[i], 0}, fine_grid);
        if (trapped != IS_FALSE)
            stuck = trapped;
    }
    return stuck;
}

static reason reason_of(const trial *now) {
    if (now->heard[HPSM_FOUND_CUT_SHORT])
        return CUT_SHORT;
    if (now->heard[HPSM_FOUND_UNDECIDED])
        return TIMING;
    return now->any_uncertain ? UNCERTAIN_FINDING : OTHER_REASON;
}

static void check_verdict(trial *now, hpsm_verdict verdict) {
    if (verdict == HPSM_SEARCH_FAILED || (verdict == HPSM_FAULTY) != now->any_certain)
        disagree(now, FALSE_VERDICT, HPSM_FOUND_SUMMARY);
    if (verdict == HPSM_PROVED)
        check_proof(now);
    if (verdict == HPSM_FAULTY)
        now->counts->faulty[now->sample.flavour]++;
    if (verdict == HPSM_UNPROVED)
        now->counts->undecided[reason_of(now)][can_get_stuck(now)]++;
}

/* The whole */

static uint32_t bits_of(const hop *sightings, size_t count) {
    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++)
        seen |= (uint32_t)happened(&sightings[i]) << i;
    return seen;
}

static void prepare(trial *now) {
    generate_sample(&now->sample, now->seed);
    explore(&now->graph, &now->sample, NULL, usual_grid);
    uint32_t entered = bits_of(now->graph.entered, HPSM_COUNT(now->graph.entered));
    uint32_t fired = bits_of(now->graph.fired, HPSM_COUNT(now->graph.fired));
    /* Ids count from 1, and indexes from 0. */
    bool all_used = entered == (2U << now->sample.desc.state_count) - 2 &&
                    fired == (UINT64_C(1) << now->sample.desc.transition_count) - 1;
    if (all_used || !now->sample.wants_pruning || !now->graph.complete)
        return;
    free_graph(&now->graph);
    prune_sample(&now->sample, entered, fired);
    explore(&now->graph, &now->sample, NULL, usual_grid);
}

static void show_search(const trial *now) {
    hpsm_search_desc desc = now->sample.search;
    desc.output = hpsm_to_file(now->report);
    hpsm_error error;
    if (hpsm_search(now->sample.chart, &desc, &error) == HPSM_SEARCH_FAILED)
        (void)fprintf(now->report, "The search failed: %s\n", error.message);
}

void compare_seed(uint32_t seed, tally *counts, FILE *report, bool always) {
    trial now = {.seed = seed, .counts = counts, .report = report};
    prepare(&now);
    if (always)
        show_sample(&now);

    hpsm_search_desc desc = now.sample.search;
    desc.on_finding = check_finding;
    desc.user = &now;
    check_verdict(&now, hpsm_search(now.sample.chart, &desc, NULL));
    counts->charts[now.sample.flavour]++;
    counts->too_large += !now.graph.complete;
    counts->wrong += now.wrong;

    if (now.shown)
        show_search(&now);
    free_graph(&now.graph);
    free_graph(&now.finer);
    hpsm_chart_destroy(now.sample.chart);
}
