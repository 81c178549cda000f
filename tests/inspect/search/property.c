/* Sets the search against ordinary machines, on seeded random charts. */
#include "../common.h"

enum { CHARTS = 400, MOST_STATES = 9, TRANSITION_COUNT = 12, EVENTS = 3, WALK = 150 };

typedef struct trial {
    uint32_t random;
    hpsm_state_desc states[MOST_STATES];
    hpsm_transition_desc transitions[TRANSITION_COUNT];
    bool answers[TRANSITION_COUNT];
    hpsm_chart *chart;
    hpsm_id home;
    /* What the machine did since it was last asked. */
    bool entered[MOST_STATES + 1];
    bool fired[TRANSITION_COUNT];
    unsigned findings[HPSM_FOUND_SUMMARY + 1];
    unsigned replayed;
} trial;

static hpsm_id below(trial *t, hpsm_id count) {
    t->random ^= t->random << 13;
    t->random ^= t->random >> 17;
    t->random ^= t->random << 5;
    return (hpsm_id)((t->random >> 8) % (uint32_t)count);
}

static bool set_answer(const hpsm_call *call) {
    return ((const trial *)hpsm_owner(call))->answers[hpsm_transition(call)];
}

static void note(const hpsm_trace *trace, void *user) {
    trial *t = user;
    if (trace->kind == HPSM_TRACE_ENTER)
        t->entered[trace->state] = true;
    if (trace->kind == HPSM_TRACE_ACTION)
        t->fired[trace->transition] = true;
}

static hpsm_transition_desc random_transition(trial *t, size_t index) {
    static const hpsm_op ops[] = {HPSM_CHANGE, HPSM_CHANGE, HPSM_CHANGE, HPSM_PUSH,  HPSM_PUSH,
                                  HPSM_POP,    HPSM_RESET,  HPSM_POP_TO, HPSM_SWITCH};
    hpsm_transition_desc transition = {.from = 1 + below(t, MOST_STATES)};
    transition.op = ops[below(t, HPSM_COUNT(ops))];
    transition.to = transition.op == HPSM_POP ? 0 : 1 + below(t, MOST_STATES);
    transition.on = below(t, EVENTS + 1);
    transition.guard = below(t, 4) ? NULL : set_answer;
    transition.polled = !transition.on && !below(t, 4);
    if (transition.on ? !below(t, 6) : below(t, 4) || (!transition.guard && !transition.polled))
        transition.after = 1 + (double)index / 7;
    transition.on = transition.on ? transition.on : HPSM_NO_EVENT;
    return transition;
}

/* Makes a chart, again and again until it breaks no rule. */
static void make_chart(trial *t) {
    static const hpsm_kind kinds[] = {HPSM_PARALLEL, HPSM_PARALLEL, HPSM_HISTORY, HPSM_FINAL};
    for (t->chart = NULL; !t->chart;) {
        for (hpsm_id i = 0; i < MOST_STATES; i++) {
            t->states[i] = (hpsm_state_desc){.id = i + 1, .parent = below(t, i / 2 + 1)};
            if (!below(t, 5))
                t->states[i].kind = kinds[below(t, HPSM_COUNT(kinds))];
        }
        for (size_t i = 0; i < TRANSITION_COUNT; i++)
            t->transitions[i] = random_transition(t, i);
        t->chart = hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(t->states),
                                                        HPSM_TRANSITIONS(t->transitions),
                                                        .limits.steps = 40, .quiet = true},
                                     NULL);
    }
    do
        t->home = 1 + below(t, MOST_STATES);
    while (t->states[t->home - 1].kind == HPSM_HISTORY);
}

static void wander(trial *t, hpsm_machine *machine) {
    hpsm_observer observer = {.on_trace = note, .user = t};
    memset(t->entered, 0, sizeof t->entered);
    memset(t->fired, 0, sizeof t->fired);
    hpsm_machine_subscribe(machine, &observer);
    for (int step = 0; step < WALK; step++) {
        t->answers[below(t, TRANSITION_COUNT)] ^= true;
        if (!hpsm_machine_state(machine) && !hpsm_machine_final(machine))
            hpsm_machine_start(machine, NULL);
        else if (below(t, 3))
            hpsm_machine_send(machine, 1 + below(t, EVENTS), NULL);
        else
            hpsm_machine_update(machine, below(t, 1000) / 317.0);
    }
    hpsm_machine_unsubscribe(machine, &observer);
}

static void follow(trial *t, hpsm_machine *machine, const hpsm_finding *finding) {
    memset(t->answers, 0, sizeof t->answers);
    for (size_t i = 0; i < finding->path_length; i++) {
        const hpsm_step *step = &finding->path[i];
        if (step->kind == HPSM_STEP_GUARD)
            t->answers[step->index] = step->answer;
        else if (step->kind == HPSM_STEP_START)
            hpsm_machine_start(machine, NULL);
        else if (step->kind == HPSM_STEP_EVENT)
            hpsm_machine_send(machine, step->id, NULL);
        else
            hpsm_machine_update(machine, step->seconds);
    }
}

static void check_trap(trial *t, hpsm_machine *machine, const hpsm_finding *finding) {
    follow(t, machine, finding);
    hpsm_id there = hpsm_machine_state(machine);
    ck_assert_int_eq(there ? there : hpsm_machine_final(machine), finding->state);
    wander(t, machine);
    if (finding->kind == HPSM_FOUND_DEAD_END)
        ck_assert_int_eq(hpsm_machine_state(machine), there);
    else
        ck_assert(!t->entered[t->home] && !hpsm_machine_is_in(machine, t->home));
    t->replayed++;
}

static void check_finding(const hpsm_finding *finding, void *user) {
    trial *t = user;
    hpsm_machine *machine = hpsm_machine_create(t->chart, t);
    t->findings[finding->kind]++;
    if (finding->replays && finding->kind != HPSM_FOUND_NEVER_RESTS) {
        check_trap(t, machine, finding);
    } else if (finding->kind == HPSM_FOUND_NEVER_ENTERED) {
        wander(t, machine);
        ck_assert_msg(!t->entered[finding->state], "%s", finding->message);
    } else if (finding->kind == HPSM_FOUND_NEVER_FIRES) {
        wander(t, machine);
        ck_assert_msg(!t->fired[finding->transition], "%s", finding->message);
    }
    hpsm_machine_destroy(machine);
}

START_TEST(no_run_of_a_random_chart_refutes_a_finding) {
    trial t = {.random = 2463534242U};
    for (int i = 0; i < CHARTS; i++) {
        make_chart(&t);
        hpsm_search_desc desc = {.home = t.home, .on_finding = check_finding, .user = &t};
        ck_assert_int_ne(hpsm_search(t.chart, &desc, NULL), HPSM_SEARCH_FAILED);
        hpsm_chart_destroy(t.chart);
    }
    for (int kind = HPSM_FOUND_NEVER_ENTERED; kind <= HPSM_FOUND_NO_WAY_HOME; kind++)
        ck_assert_uint_gt(t.findings[kind], CHARTS / 10);
    ck_assert_uint_gt(t.replayed, CHARTS / 2);
}
END_TEST

Suite *search_property_suite(void) {
    return SUITE("search on random charts", no_run_of_a_random_chart_refutes_a_finding);
}
