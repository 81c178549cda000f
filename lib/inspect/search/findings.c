/* Reads a search's graph, and claims no more than it shows. */
#include "bystanders.h"
#include "report.h"

enum { FINDINGS_MOST_OF_A_KIND = 20 };

typedef struct findings_state {
    hpsm__search *search;
    hpsm__report_page page;
    hpsm__bound bound;   /* That the first walk met. */
    uint64_t steps;      /* That it took. */
    bool hooks_may_move; /* Moves that were not explored may undo any finding. */
    bool abridged;       /* There are more dead ends than were told. */
    bool trapped;        /* Some configuration cannot reach some goal. */
    bool undecided;
    size_t faults; /* Certain or not. */
    bool certain_fault;
} findings_state;

/* `seen_in_full`: the walk left out nothing that bears on it. `is_real`: time allows its path. */
static void findings_tell_fault(findings_state *state, hpsm_finding finding, bool seen_in_full,
                                bool is_real) {
    hpsm__writer *say = &state->page.say;
    bool lacks_payload = state->search->model.lacked_payload != 0;
    finding.certain = seen_in_full && is_real && !state->hooks_may_move && !lacks_payload;
    if (!is_real) {
        hpsm__print(say, ", if that can be reached, which depends on ");
        hpsm__say_blamed(&state->page);
    } else if (state->hooks_may_move) {
        hpsm__print(say, ", unless a hook makes a move");
    } else if (!finding.certain) {
        hpsm__print(say, ", as far as the search went");
    }
    state->faults++;
    state->certain_fault |= finding.certain;
    state->undecided |= !is_real;
    if (!state->search->arena->failed)
        hpsm__tell(&state->page, finding);
}

/* An event with another payload would pass such a transition by, and the search sends none. */
static bool findings_payload_may_choose(const hpsm__search *search) {
    for (size_t at = 0; at < search->outline->transition_count; at++)
        if (search->model.needed_payload[search->outline->transitions[at]] &&
            hpsm__hides_another(search->outline, at))
            return true;
    return false;
}

static void findings_unused(findings_state *state) {
    const hpsm__outline *outline = state->search->outline;
    const hpsm__model *model = &state->search->model;
    bool whole = state->bound == HPSM__NO_BOUND && !findings_payload_may_choose(state->search);
    for (size_t place = 0; place < outline->root; place++) {
        const hpsm_state_desc *desc = hpsm_chart_state(outline->chart, place);
        if (model->entered[place] || hpsm__kind_is_history(desc->kind))
            continue;
        HPSM__FILL(&state->page.say, "state $ is never entered", desc->name);
        hpsm_finding finding = {
            .kind = HPSM_FOUND_NEVER_ENTERED, .state = desc->id, .transition = -1};
        findings_tell_fault(state, finding, whole, true);
    }
    for (int32_t transition = 0; (size_t)transition < outline->transition_count; transition++) {
        hpsm_id from = hpsm_chart_transition(outline->chart, (size_t)transition)->from;
        if (model->fired[transition] || (from > 0 && !model->entered[hpsm__place(outline, from)]))
            continue;
        hpsm__print_transition(&state->page.say, outline->chart, transition);
        hpsm__print(&state->page.say, " can never fire");
        hpsm_finding finding = {
            .kind = HPSM_FOUND_NEVER_FIRES, .state = from > 0 ? from : 0, .transition = transition};
        findings_tell_fault(state, finding, whole, true);
    }
}

static void findings_loop(findings_state *state) {
    hpsm_finding finding = {.kind = HPSM_FOUND_NEVER_RESTS};
    if (!state->search->walk.has_loop)
        return;
    bool is_real = hpsm__find_path_to_loop(state->search, &finding);
    hpsm__print(&state->page.say, "the machine never comes to rest: ");
    if (finding.transition >= 0)
        hpsm__print_transition(&state->page.say, state->page.chart, finding.transition);
    hpsm__print(&state->page.say,
                finding.transition >= 0 ? " keeps firing" : "hooks keep asking for more");
    findings_tell_fault(state, finding, true, is_real);
}

/* The state that a finding about the goal names, once the model is at the end of its path. */
static hpsm_id findings_subject(const hpsm__search *search) {
    const hpsm_machine *there = search->model.machine;
    if (!search->goal.flag)
        return hpsm_chart_state(search->outline->chart, search->goal.place)->id;
    return hpsm_machine_state(there) ? hpsm_machine_state(there) : hpsm_machine_final(there);
}

static void findings_trap(findings_state *state, hpsm_finding_kind kind, uint32_t node) {
    hpsm_finding finding = {.kind = kind, .transition = -1};
    bool is_real = hpsm__find_path_to_trap(state->search, node, &finding);
    finding.state = findings_subject(state->search);
    hpsm__say_trap(&state->page, true);
    findings_tell_fault(state, finding, true, is_real);
    state->trapped = true;
}

/* The goal's first trap that has none of these facts, or 0. */
static uint32_t findings_first_trap(const hpsm__search *search, uint32_t unless) {
    uint32_t first = 0;
    for (size_t i = 0; i < search->in_question.count; i++) {
        uint32_t node = search->in_question.items[i];
        const hpsm__vertex *vertex = &search->walk.graph.vertices[node];
        if (hpsm__is_trap(vertex) && !(vertex->facts & unless) && (!first || node < first))
            first = node;
    }
    return first;
}

/* Those that hold the same states, and differ only in such things as history, are told once. */
static void findings_dead_ends(findings_state *state) {
    hpsm__graph *graph = &state->search->walk.graph;
    uint64_t told[FINDINGS_MOST_OF_A_KIND];
    size_t count = 0;
    hpsm__set_goal(state->search, (hpsm__goal){.flag = HPSM__GOES_ELSEWHERE});
    for (uint32_t node = 1; node < graph->count && !state->search->arena->failed; node++) {
        if (!hpsm__is_trap(&graph->vertices[node]))
            continue;
        graph->vertices[node].facts |= HPSM__DEAD_END;
        size_t same = 0;
        while (same < count && told[same] != graph->vertices[node].states)
            same++;
        state->abridged |= same == HPSM_COUNT(told);
        if (same < count || state->abridged)
            continue;
        told[count++] = graph->vertices[node].states;
        findings_trap(state, HPSM_FOUND_DEAD_END, node);
    }
}

static void findings_home(findings_state *state) {
    if (!state->search->desc->home)
        return;
    hpsm__set_goal(state->search, (hpsm__goal){.flag = HPSM__COMES_HOME});
    uint32_t node = findings_first_trap(state->search, 0);
    if (node && !state->search->arena->failed)
        findings_trap(state, HPSM_FOUND_NO_WAY_HOME, node);
}

/* Nothing resumes in a dead end either, but that has been said. */
static void findings_left_suspended(findings_state *state) {
    hpsm__search *search = state->search;
    size_t count = 0;
    for (size_t place = 0; place < search->outline->root; place++) {
        hpsm__set_goal(search, (hpsm__goal){.place = place});
        uint32_t node = findings_first_trap(search, HPSM__DEAD_END);
        if (!node || search->arena->failed)
            continue;
        if (count++ == FINDINGS_MOST_OF_A_KIND) {
            state->abridged = true;
            return;
        }
        findings_trap(state, HPSM_FOUND_LEFT_SUSPENDED, node);
    }
}

/* Tells of the first configuration from which real time might not allow the way to a goal. */
static void findings_unsure_of(findings_state *state, hpsm__goal goal) {
    hpsm__search *search = state->search;
    if (state->undecided || search->arena->failed)
        return;
    hpsm__set_goal(search, goal);
    uint32_t node = hpsm__first_unsure(search);
    if (!node || search->arena->failed)
        return;
    hpsm_finding finding = {.kind = HPSM_FOUND_UNDECIDED, .transition = -1};
    hpsm__find_path(search, &search->walk.graph, search->walk.graph.vertices[node].step, &finding);
    hpsm__blame_unsure(search);
    finding.state = findings_subject(search);
    hpsm__say_trap(&state->page, false);
    hpsm__print(&state->page.say, "; that depends on ");
    hpsm__say_blamed(&state->page);
    state->undecided = true;
    if (!search->arena->failed)
        hpsm__tell(&state->page, finding);
}

static void findings_timing(findings_state *state) {
    const hpsm__search *search = state->search;
    if (search->desc->home)
        findings_unsure_of(state, (hpsm__goal){.flag = HPSM__COMES_HOME});
    findings_unsure_of(state, (hpsm__goal){.flag = HPSM__GOES_ELSEWHERE});
    for (size_t place = 0; place < search->outline->root; place++)
        if (search->walk.graph.first_listed[hpsm__state_mark(place)])
            findings_unsure_of(state, (hpsm__goal){.place = place});
}

static void findings_gaps(findings_state *state) {
    const hpsm__model *model = &state->search->model;
    hpsm__report_page *page = &state->page;
    if (state->bound != HPSM__NO_BOUND) {
        hpsm__say_bound(page, state->bound, state->steps);
        hpsm__tell(page, (hpsm_finding){.kind = HPSM_FOUND_CUT_SHORT, .transition = -1});
    }
    if (model->lacked_payload) {
        HPSM__FILL(&page->say,
                   "a move enters $ without the payload that it requires: a real machine refuses "
                   "that, which the search cannot follow",
                   hpsm_state_name(page->chart, model->lacked_payload));
        hpsm__tell(page, (hpsm_finding){.kind = HPSM_FOUND_UNDECIDED,
                                        .state = model->lacked_payload,
                                        .transition = -1});
        state->undecided = true;
    }
    if (state->hooks_may_move) {
        hpsm_id subject = model->skipped_code_of;
        HPSM__FILL(
            &page->say,
            "hooks or actions, such as those of $, may make moves that the search cannot see",
            hpsm_state_name(page->chart, subject));
        hpsm__tell(page, (hpsm_finding){.kind = HPSM_FOUND_UNSEEN_MOVES,
                                        .state = subject > 0 ? subject : 0,
                                        .transition = -1});
    }
}

static hpsm_verdict findings_summary(findings_state *state) {
    const hpsm_search_desc *desc = state->search->desc;
    hpsm__writer *say = &state->page.say;
    size_t count = state->search->walk.configurations;
    bool whole = state->bound == HPSM__NO_BOUND && !state->hooks_may_move && !state->undecided;
    bool proved = whole && state->faults == 0;
    HPSM__FILL(say, "$ configuration$ explored: ", HPSM__COUNT(count), count == 1 ? "" : "s");
    if (proved && desc->home)
        HPSM__FILL(say, "no dead end, and each can get back to $$",
                   hpsm_state_name(state->page.chart, desc->home),
                   desc->may_finish ? " or finish" : "");
    else if (proved)
        hpsm__print(say, "no dead end");
    else
        HPSM__FILL(say, "$ finding$$", HPSM__COUNT(state->faults), state->faults == 1 ? "" : "s",
                   whole ? "" : ", and no proof that this is all");
    if (state->abridged)
        hpsm__print(say, "; further dead ends are not listed");
    hpsm__tell(&state->page, (hpsm_finding){.kind = HPSM_FOUND_SUMMARY, .transition = -1});
    if (state->certain_fault)
        return HPSM_FAULTY;
    return proved ? HPSM_PROVED : HPSM_UNPROVED;
}

hpsm_result hpsm__report(hpsm__search *search, hpsm_verdict *verdict) {
    findings_state state = {.search = search,
                            .bound = search->walk.bound,
                            .steps = search->steps,
                            .hooks_may_move =
                                search->model.skipped_code_of && !search->desc->trust_hooks};
    hpsm__report_begin(&state.page, search);
    if (state.bound != HPSM__NO_BOUND)
        hpsm__find_open(&search->walk.graph);
    if (!hpsm__ends_walk(state.bound))
        findings_unused(&state);
    findings_loop(&state);
    findings_dead_ends(&state);
    findings_home(&state);
    findings_left_suspended(&state);
    if (search->minds_time && state.bound == HPSM__NO_BOUND && !state.hooks_may_move &&
        !state.trapped)
        findings_timing(&state);
    if (search->arena->failed)
        return HPSM_E_MEMORY;
    findings_gaps(&state);
    *verdict = findings_summary(&state);
    return search->arena->failed ? HPSM_E_MEMORY : state.page.out.result;
}
