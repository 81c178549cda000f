/* Reads a search's graph, and says no more than it shows. */
#include "search.h"

enum { FINDINGS_MOST_DEAD_ENDS = 20 };

typedef struct findings_report {
    hpsm__search *search;
    const hpsm_chart *chart;
    hpsm__writer out;  /* The caller's output, if any. */
    hpsm__writer say;  /* The message of the next finding. */
    hpsm_text message; /* Where `say` goes. */
    bool blind;        /* Hooks may make moves that were not explored. */
    bool abridged;     /* There are more dead ends than were told. */
    size_t faults;     /* Certain or not. */
    bool certain_fault;
} findings_report;

static void findings_write_step(findings_report *report, const hpsm_step *step) {
    hpsm__writer *out = &report->out;
    const char *answer = step->answer ? "true" : "false";
    if (step->kind == HPSM_STEP_START) {
        hpsm_id start = report->search->desc.start;
        HPSM__FILL(out, start ? "start in $" : "start", hpsm_state_name(report->chart, start));
    } else if (step->kind == HPSM_STEP_EVENT) {
        HPSM__FILL(out, "send $", step->name ? step->name : HPSM__COUNT(step->id));
    } else if (step->kind == HPSM_STEP_WAIT) {
        HPSM__FILL(out, "update by $ s", HPSM__SECONDS(step->seconds));
    } else if (step->kind == HPSM_STEP_MOVE) {
        const hpsm_hook_move *move = &report->search->desc.moves[step->index];
        HPSM__FILL(out, "$ asks to ",
                   move->from > 0 ? hpsm_state_name(report->chart, move->from) : "a caller");
        hpsm__print_move(out, report->chart, move->op ? move->op : HPSM_CHANGE, move->to);
        if (move->nth)
            HPSM__FILL(out, " number $", HPSM__COUNT(move->nth));
    } else if (step->index < 0) {
        HPSM__FILL(out, "let $ be $", step->name, answer);
    } else {
        hpsm__print(out, "let the guard of ");
        hpsm__print_transition(out, report->chart, step->index);
        HPSM__FILL(out, " be $", answer);
    }
}

static void findings_write(findings_report *report, const hpsm_finding *finding) {
    HPSM__FILL(&report->out, "$: $\n", hpsm_chart_describe(report->chart)->name, finding->message);
    for (size_t i = 0; i < finding->path_length; i++) {
        hpsm__print(&report->out, "    ");
        findings_write_step(report, &finding->path[i]);
        hpsm__print(&report->out, "\n");
    }
    if (finding->path && !finding->replays)
        hpsm__print(&report->out,
                    "    (with real timers and steady guards, this may end elsewhere)\n");
    if (finding->kind == HPSM_FOUND_UNSEEN_MOVES)
        hpsm__print(&report->out,
                    "    (list them in moves, or set trust_hooks if there are none)\n");
    hpsm__flush(&report->out);
}

/* Tells a finding, with what has been said as its message. */
static void findings_tell(findings_report *report, hpsm_finding finding) {
    const hpsm_search_desc *desc = &report->search->desc;
    hpsm__flush(&report->say);
    finding.message = report->message.data;
    finding.configurations = report->search->graph.count - 1;
    if (desc->output.write)
        findings_write(report, &finding);
    if (desc->on_finding)
        desc->on_finding(&finding, desc->user);
    report->message.length = 0;
    report->say.result = HPSM_OK;
}

static void findings_tell_fault(findings_report *report, hpsm_finding finding, bool seen_in_full) {
    finding.certain = seen_in_full && !report->blind;
    if (!finding.certain)
        hpsm__print(&report->say,
                    report->blind ? ", unless a hook makes a move" : ", as far as the search went");
    report->faults++;
    report->certain_fault |= finding.certain;
    findings_tell(report, finding);
}

static void findings_unused(findings_report *report) {
    const hpsm__search *search = report->search;
    bool whole = search->bound == HPSM__NO_BOUND;
    for (size_t place = 0; place < search->outline.root; place++) {
        const hpsm_state_desc *state = hpsm_chart_state(report->chart, place);
        if (search->shadow.entered[place] || hpsm__kind_is_history(state->kind))
            continue;
        HPSM__FILL(&report->say, "state $ is never entered", state->name);
        hpsm_finding finding = {
            .kind = HPSM_FOUND_NEVER_ENTERED, .state = state->id, .transition = -1};
        findings_tell_fault(report, finding, whole);
    }
    for (int32_t transition = 0; (size_t)transition < search->outline.transition_count;
         transition++) {
        hpsm_id from = hpsm_chart_transition(report->chart, (size_t)transition)->from;
        if (search->shadow.fired[transition] ||
            (from > 0 && !search->shadow.entered[hpsm__place(&search->outline, from)]))
            continue;
        hpsm__print_transition(&report->say, report->chart, transition);
        hpsm__print(&report->say, " can never fire");
        hpsm_finding finding = {
            .kind = HPSM_FOUND_NEVER_FIRES, .state = from > 0 ? from : 0, .transition = transition};
        findings_tell_fault(report, finding, whole);
    }
}

/* Tells of the configuration at a node, with the path there. */
static bool findings_trap(findings_report *report, hpsm_finding_kind kind, uint32_t node) {
    hpsm__search *search = report->search;
    const hpsm_machine *there = search->shadow.machine;
    hpsm_finding finding = {.kind = kind, .transition = -1};
    if (!hpsm__find_path(search, search->graph.nodes[node].way, &finding))
        return false;
    finding.state =
        hpsm_machine_state(there) ? hpsm_machine_state(there) : hpsm_machine_final(there);
    if (kind == HPSM_FOUND_DEAD_END)
        hpsm__print(&report->say, "there is no way out of ");
    else
        HPSM__FILL(&report->say, "there is no way back to $ from ",
                   hpsm_state_name(report->chart, search->desc.home));
    hpsm__print_configuration(&report->say, there);
    findings_tell_fault(report, finding, true);
    return true;
}

/* The next node from `node` on that has none of these facts, or 0. */
static uint32_t findings_next_without(const hpsm__graph *graph, uint32_t node, uint32_t facts) {
    while (node < graph->count && (graph->nodes[node].facts & facts))
        node++;
    return node < graph->count ? node : 0;
}

/* Those that differ only in their history or deferred events are told once. */
static bool findings_dead_ends(findings_report *report) {
    const hpsm__graph *graph = &report->search->graph;
    const uint32_t ways_out = HPSM__NODE_LEAVES | HPSM__NODE_OPEN | HPSM__NODE_STOPPED;
    uint64_t told[FINDINGS_MOST_DEAD_ENDS];
    size_t count = 0;
    uint32_t node = 0;
    while ((node = findings_next_without(graph, node + 1, ways_out)) != 0) {
        size_t same = 0;
        while (same < count && told[same] != graph->nodes[node].shape)
            same++;
        if (same < count)
            continue;
        report->abridged = count == HPSM_COUNT(told);
        if (report->abridged)
            break;
        told[count++] = graph->nodes[node].shape;
        if (!findings_trap(report, HPSM_FOUND_DEAD_END, node))
            return false;
    }
    return true;
}

static bool findings_home(findings_report *report) {
    uint32_t node =
        findings_next_without(&report->search->graph, 1, HPSM__NODE_HOME | HPSM__NODE_OPEN);
    return !report->search->desc.home || !node ||
           findings_trap(report, HPSM_FOUND_NO_WAY_HOME, node);
}

static bool findings_cycle(findings_report *report) {
    hpsm__search *search = report->search;
    hpsm_finding finding = {.kind = HPSM_FOUND_NEVER_RESTS, .transition = search->cycle_transition};
    if (search->cycle_transition < 0)
        return true;
    if (!hpsm__find_path(search, search->cycle, &finding))
        return false;
    hpsm__print(&report->say, "the machine never comes to rest: ");
    hpsm__print_transition(&report->say, report->chart, finding.transition);
    hpsm__print(&report->say, " keeps firing");
    findings_tell_fault(report, finding, true);
    return true;
}

static void findings_bound(findings_report *report) {
    const hpsm__search *search = report->search;
    hpsm__writer *say = &report->say;
    hpsm__print(say, "the search was cut short: ");
    if (search->bound == HPSM__BOUND_DEFERRED)
        HPSM__FILL(say, "it follows at most $ deferred events of several kinds at once",
                   HPSM__COUNT(HPSM__MOST_DEFERRED));
    else if (search->bound == HPSM__BOUND_GUESSES)
        HPSM__FILL(say, "one step asks more than $ guards", HPSM__COUNT(HPSM__MOST_GUESSES));
    else
        HPSM__FILL(say, "it reached $its limit of $ configurations",
                   search->bound == HPSM__BOUND_WORK ? "the work allowed by " : "",
                   HPSM__COUNT(search->desc.max_configurations));
    findings_tell(report, (hpsm_finding){.kind = HPSM_FOUND_CUT_SHORT, .transition = -1});
}

static void findings_blindness(findings_report *report) {
    hpsm_id state = report->search->shadow.unseen;
    HPSM__FILL(&report->say,
               "hooks or actions, such as those of $, may make moves that the search cannot see",
               hpsm_state_name(report->chart, state));
    findings_tell(report, (hpsm_finding){.kind = HPSM_FOUND_UNSEEN_MOVES,
                                         .state = state > 0 ? state : 0,
                                         .transition = -1});
}

static hpsm_verdict findings_summary(findings_report *report) {
    const hpsm__search *search = report->search;
    size_t count = search->graph.count - 1;
    bool whole = search->bound == HPSM__NO_BOUND && !report->blind;
    bool proved = whole && report->faults == 0;
    HPSM__FILL(&report->say, "$ configuration$ explored: ", HPSM__COUNT(count),
               count == 1 ? "" : "s");
    if (proved && search->desc.home)
        HPSM__FILL(&report->say, "no dead end, and each can get back to $$",
                   hpsm_state_name(report->chart, search->desc.home),
                   search->desc.may_finish ? " or finish" : "");
    else if (proved)
        hpsm__print(&report->say, "no dead end");
    else
        HPSM__FILL(&report->say, "$ finding$$", HPSM__COUNT(report->faults),
                   report->faults == 1 ? "" : "s", whole ? "" : ", and no proof that this is all");
    if (report->abridged)
        hpsm__print(&report->say, "; further dead ends are not listed");
    findings_tell(report, (hpsm_finding){.kind = HPSM_FOUND_SUMMARY, .transition = -1});
    if (report->certain_fault)
        return HPSM_FAULTY;
    return proved ? HPSM_PROVED : HPSM_UNPROVED;
}

/* Works out what each node can reach. */
static void findings_spread(hpsm__graph *graph) {
    hpsm__graph_spread(graph, HPSM__NODE_MOVES);
    /* Only a move releases a deferred event, so where none can follow, one more changes nothing. */
    const uint32_t unsure = HPSM__NODE_PRUNED | HPSM__NODE_MOVES;
    for (uint32_t node = 1; node < graph->count; node++) {
        uint32_t *facts = &graph->nodes[node].facts;
        if (!(*facts & HPSM__NODE_EXPANDED) || (*facts & unsure) == unsure)
            *facts |= HPSM__NODE_OPEN;
    }
    hpsm__graph_spread(graph, HPSM__NODE_OPEN);
    hpsm__graph_spread(graph, HPSM__NODE_LEAVES);
    hpsm__graph_spread(graph, HPSM__NODE_HOME);
}

hpsm_result hpsm__report(hpsm__search *search, hpsm_verdict *verdict) {
    char message[1024];
    findings_report report = {.search = search,
                              .chart = search->outline.chart,
                              .out.output = search->desc.output,
                              .message = {.data = message, .size = sizeof message},
                              .blind = search->shadow.unseen && !search->desc.trust_hooks};
    report.say.output = hpsm_to_text(&report.message);
    findings_spread(&search->graph);
    if (search->arena->failed)
        return HPSM_E_MEMORY;
    if (search->bound <= HPSM__BOUND_DEFERRED)
        findings_unused(&report);
    if (!findings_cycle(&report) || !findings_dead_ends(&report) || !findings_home(&report))
        return HPSM_E_MEMORY;
    if (search->bound != HPSM__NO_BOUND)
        findings_bound(&report);
    if (report.blind)
        findings_blindness(&report);
    *verdict = findings_summary(&report);
    return report.out.result;
}
