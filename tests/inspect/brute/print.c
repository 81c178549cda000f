/* Samples, paths and tallies as text. */
#include "compare.h"

#include <hpsm/reflect.h>

#define SAY(...) ((void)fprintf(out, __VA_ARGS__))

static const char *const flavour_names[FLAVOURS] = {"no hooks", "declared moves", "run_hooks"};

static const char *const finding_names[FINDING_KINDS] = {
    [HPSM_FOUND_NEVER_ENTERED] = "never entered",
    [HPSM_FOUND_NEVER_FIRES] = "never fires",
    [HPSM_FOUND_DEAD_END] = "dead end",
    [HPSM_FOUND_NO_WAY_HOME] = "no way home",
    [HPSM_FOUND_LEFT_SUSPENDED] = "left suspended",
    [HPSM_FOUND_NEVER_RESTS] = "never rests"};

/* Samples */

static void print_move(FILE *out, const hpsm_chart *chart, hpsm_op op, hpsm_id to) {
    static const char *const verbs[] = {
        [HPSM_CHANGE] = "change to", [HPSM_PUSH] = "push",     [HPSM_POP] = "pop",
        [HPSM_RESET] = "reset to",   [HPSM_POP_TO] = "pop to", [HPSM_SWITCH] = "switch to"};
    SAY("%s", op ? verbs[op] : "stay");
    if (to)
        SAY(" %s", hpsm_state_name(chart, to));
}

static void print_question(FILE *out, const question *asked) {
    if (asked->kind == ASK_NOTHING)
        return;
    SAY(" if %s", asked->negated ? "not " : "");
    if (asked->kind == ASK_OWN_CONDITION)
        SAY("its guard");
    else if (asked->kind == ASK_NAMED_CONDITION)
        SAY("%s", condition_names[asked->subject]);
    else
        SAY(asked->kind == ASK_IS_IN ? "in s%d" : "s%d's counter is 2", asked->subject);
}

static void print_deed(FILE *out, const hpsm_chart *chart, const char *hook, const deed *what) {
    static const char *const verbs[] = {
        [DO_RAISE] = "raise",         [DO_SEND] = "send",     [DO_POST] = "post",
        [DO_POST_OUTLIVING] = "post", [DO_CANCEL] = "cancel", [DO_DISCARD] = "discard"};
    if (what->kind == DO_NOTHING || what->kind == DO_DECLARED_MOVE)
        return;
    SAY("; %s: ", hook);
    if (what->kind == DO_MOVE)
        print_move(out, chart, what->op, what->id);
    else if (what->kind == DO_COUNT)
        SAY("count s%d modulo 3", (int)what->id);
    else if (what->kind == DO_RESTART_CLOCK)
        SAY("restart the clock");
    else
        SAY("%s %s", verbs[what->kind], hpsm_event_name(chart, what->id));
    if (what->kind == DO_POST || what->kind == DO_POST_OUTLIVING)
        SAY(" in %g s%s", what->delay, what->kind == DO_POST ? "" : ", outliving");
    print_question(out, &what->only_if);
}

static int depth_of(const hpsm_chart *chart, hpsm_id state) {
    int depth = 0;
    for (; state > 0; depth++)
        state = hpsm_chart_state(chart, (size_t)hpsm_chart_state_index(chart, state))->parent;
    return depth;
}

static void print_state(FILE *out, const hpsm_chart *chart, const hpsm_state_desc *state) {
    static const char *const kinds[] = {"", " parallel", " final", " history", " deep history"};
    const state_script *script = state->user;
    SAY("%*s%s%s%s%s", 2 * depth_of(chart, state->id), "", state->name, kinds[state->kind],
        state->overlay ? " overlay" : "", state->repeats ? " repeats" : "");
    if (script->defer[0])
        SAY("; defers %s", hpsm_event_name(chart, script->defer[0]));
    if (state->done_event)
        SAY("; when done: %s", hpsm_event_name(chart, state->done_event));
    print_deed(out, chart, "enter", &script->enter);
    print_deed(out, chart, "exit", &script->exit);
    print_deed(out, chart, "pause", &script->pause);
    print_deed(out, chart, "resume", &script->resume);
    SAY("\n");
}

static void print_transition(FILE *out, const hpsm_chart *chart, size_t index) {
    const hpsm_transition_desc *transition = hpsm_chart_transition(chart, index);
    const transition_script *script = transition->user;
    SAY("  transition %zu: %s", index, hpsm_state_name(chart, transition->from));
    if (transition->on != HPSM_NO_EVENT)
        SAY(" on %s", hpsm_event_name(chart, transition->on));
    if (transition->after > 0)
        SAY(" after %g s", transition->after);
    if (transition->after_fn)
        SAY(" after_fn %g s", script->after);
    SAY("%s%s%s", transition->once ? " once" : "", transition->polled ? " polled" : "",
        transition->internal ? " internal" : "");
    print_question(out, &script->guard);
    SAY(" -> ");
    print_move(out, chart, transition->op, transition->to);
    print_deed(out, chart, "action", &script->action);
    SAY("\n");
}

void print_sample(FILE *out, const sample *shown) {
    const hpsm_chart *chart = shown->chart;
    const hpsm_limits *limits = &shown->desc.limits;
    SAY("  %s; home %s; start %s%s%s\n", flavour_names[shown->flavour],
        hpsm_state_name(chart, shown->search.home), hpsm_state_name(chart, shown->search.start),
        shown->search.may_finish ? "; may finish" : "",
        shown->events[1].family ? "; b is in a's family" : "");
    SAY("  limits: steps %u, repeats %u, deferred %u, delayed %u, max_dt %g\n",
        (unsigned)limits->steps, (unsigned)limits->repeats, (unsigned)limits->deferred,
        (unsigned)limits->delayed, shown->desc.max_dt);
    for (size_t i = 0; i < shown->desc.state_count; i++)
        print_state(out, chart, &shown->states[i]);
    for (size_t i = 0; i < shown->desc.transition_count; i++)
        print_transition(out, chart, i);
    for (size_t i = 0; i < shown->search.move_count; i++) {
        const hpsm_hook_move *move = &shown->moves[i];
        SAY("  move %zu: %s -> ", i, move->from ? hpsm_state_name(chart, move->from) : "outside");
        print_move(out, chart, move->op, move->to);
        SAY("\n");
    }
}

/* Paths */

static void print_world(FILE *out, const sample *of, const world *chosen) {
    for (int i = 0; i < MOST_TRANSITIONS; i++) {
        if (!(chosen->settled >> i & 1U))
            continue;
        const char *answer = chosen->answers >> i & 1U ? "true" : "false";
        if (of->flavour == RUN_HOOKS && i < CONDITIONS)
            SAY(", %s %s", condition_names[i], answer);
        else
            SAY(", guard %d %s", i, answer);
    }
    for (int i = 0; i < chosen->asked_count; i++)
        SAY(", a hook asks for move %d", chosen->asked[i]);
}

static void print_hop(FILE *out, const sample *of, const hop *made) {
    if (made->input.kind == HPSM_STEP_START)
        SAY("    start");
    else if (made->input.kind == HPSM_STEP_EVENT)
        SAY("    send %s", hpsm_event_name(of->chart, made->input.event));
    else if (made->input.kind == HPSM_STEP_MOVE)
        SAY("    move %d", (int)made->input.move);
    else
        SAY("    update %g s", made->input.seconds);
    print_world(out, of, &made->world);
    if (made->result == HPSM_E_STEP_LIMIT)
        SAY(", to the step limit");
}

/* Suspended states are in brackets. */
static void print_configuration(FILE *out, const hpsm_chart *chart, const hpsm_machine *machine) {
    if (hpsm_machine_final(machine))
        SAY(" stopped in %s", hpsm_state_name(chart, hpsm_machine_final(machine)));
    hpsm_activation held;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &held); i++) {
        SAY(held.suspended ? " (%s)" : " %s", hpsm_state_name(chart, held.state));
        if (held.data)
            SAY("=%d", *(const uint8_t *)held.data);
    }
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        if (wait.transition >= 0)
            SAY("; transition %d in %g s", (int)wait.transition, wait.seconds);
        else if (wait.kept)
            SAY("; %s kept", hpsm_event_name(chart, wait.event));
        else
            SAY("; %s in %g s", hpsm_event_name(chart, wait.event), wait.seconds);
    }
}

void print_path(FILE *out, const graph *found, int end, const hop *last) {
    const node *at = &found->nodes[end];
    if (happened(&at->first_hop)) {
        print_path(out, found, at->first_hop.from, NULL);
        print_hop(out, found->sample, &at->first_hop);
        SAY("  =>");
        print_configuration(out, found->sample->chart, at->machine);
        SAY("\n");
    } else {
        SAY("  A real machine does this:\n");
    }
    if (last) {
        print_hop(out, found->sample, last);
        SAY("\n");
    }
}

/* Tallies */

void print_error(FILE *out, error_kind error, hpsm_finding_kind about) {
    static const char *const errors[] = {"false finding", "path that does not replay",
                                         "false proof"};
    if (error == FALSE_VERDICT)
        SAY("wrong verdict");
    else
        SAY("%s: %s", errors[error], finding_names[about]);
}

static void print_verdicts(FILE *out, const tally *counts) {
    SAY("\n%-18s %8s %8s %8s %10s\n", "", "charts", "proved", "faulty", "undecided");
    unsigned charts = 0, proved = 0, faulty = 0;
    for (int i = 0; i < FLAVOURS; i++) {
        SAY("%-18s %8u %8u %8u %10u\n", flavour_names[i], counts->charts[i], counts->proved[i],
            counts->faulty[i], counts->charts[i] - counts->proved[i] - counts->faulty[i]);
        charts += counts->charts[i];
        proved += counts->proved[i];
        faulty += counts->faulty[i];
    }
    SAY("%-18s %8u %8u %8u %10u\n", "all", charts, proved, faulty, charts - proved - faulty);
}

static void print_undecided(FILE *out, const tally *counts) {
    static const char *const reasons[REASONS] = {"cut short", "timing", "uncertain finding",
                                                 "other"};
    SAY("\n%-18s %8s %8s %8s\n", "undecided", "sound", "stuck", "unknown");
    for (int i = 0; i < REASONS; i++)
        SAY("%-18s %8u %8u %8u\n", reasons[i], counts->undecided[i][IS_FALSE],
            counts->undecided[i][IS_TRUE], counts->undecided[i][IS_UNKNOWN]);
}

static void print_errors(FILE *out, const tally *counts) {
    SAY("\n%u charts disagree\n", counts->wrong);
    for (int error = 0; error < ERROR_KINDS; error++) {
        for (int kind = 0; kind < FINDING_KINDS; kind++) {
            if (!counts->errors[error][kind])
                continue;
            SAY("%8u  ", counts->errors[error][kind]);
            print_error(out, (error_kind)error, (hpsm_finding_kind)kind);
            SAY(", first at seed %u\n", (unsigned)counts->first_seed[error][kind]);
        }
    }
}

void print_tally(FILE *out, const tally *counts) {
    print_verdicts(out, counts);
    print_undecided(out, counts);
    SAY("\ncertain findings\n");
    for (int kind = 0; kind < FINDING_KINDS; kind++)
        if (finding_names[kind])
            SAY("%-18s %8u\n", finding_names[kind], counts->findings[kind]);
    SAY("\n%u proved charts have a way home that needs time\n", counts->proved_with_time);
    SAY("%u findings were borne out by their own paths\n", counts->replayed);
    SAY("%u charts were too large for the brute force\n", counts->too_large);
    SAY("%u findings or proofs were too large to check in full\n", counts->unsettled);
    print_errors(out, counts);
}
