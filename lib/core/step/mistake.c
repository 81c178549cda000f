#include "mistake.h"

static void note_mistake(const hpsm_machine *m, const struct refusal *mistake) {
    if (m->chart->layout.errors)
        errors_of(m)->mistake = *mistake;
    if (m->chart->speak)
        m->chart->speak(m->chart, mistake);
}

/* Any other refusal is routine: it comes of a double tap or a key at the wrong time. */
static bool is_mistake(const struct refusal *refusal) {
    if (refusal->code == HPSM_E_PAYLOAD)
        return true;
    if (refusal->code == HPSM_E_NOTHING_TO_POP)
        return refusal->op == HPSM_POP;
    if (refusal->code ==
        HPSM_E_BARE_OVERLAY) /* Any other overlay is one that a switch would sink. */
        return refusal->op && refusal->culprit->id == refusal->id;
    return refusal->code == HPSM_E_STACK_FULL && refusal->op &&
           !refusal->culprit->parent->has_stack;
}

void hpsm__judge_drop(const hpsm_call *call, const struct refusal *refusal) {
    if (!is_mistake(refusal))
        return;
    struct refusal mistake = *refusal;
    mistake.asker = refusal->op ? call->asker : 0; /* An event's transition names its own source. */
    note_mistake(call->machine, &mistake);
}

void hpsm__note_payload_needed(const hpsm_call *call, const struct transition *transition) {
    if (!(call->flags & CALL_READ_ONLY)) /* A probe changes nothing. */
        note_mistake(call->machine, &(struct refusal){.code = HPSM_E_PAYLOAD,
                                                      .transition = transition,
                                                      .culprit = call->culprit});
}

void hpsm__judge_idle_update(hpsm_machine *m) {
    if (m->slots->flags & SLOT_NEVER_USED)
        note_mistake(m, &(struct refusal){.code = HPSM_E_NOT_RUNNING});
}

/* Transitions that the chart alone shows to be dead */

/* Where following initial states down from a move's first target ends: in a leaf, or in a parallel
 * or history state. */
static const struct state *line_end(const hpsm_chart *chart, const struct plan *plan) {
    const struct state *state = &chart->states[plan->target];
    while (state->kind == STATE_COMPOUND)
        state = &chart->states[*state->initial];
    return state;
}

/* The innermost state that requires a payload from `state` up to, but not including, `above`. */
static const struct state *requirer(const struct state *state, const struct state *above) {
    while (state != above && !state->desc->payload.name)
        state = state->parent;
    return state == above ? NULL : state;
}

/* A state that requires a payload and that the move is sure to enter, or NULL. One in another
 * region, or behind history, is found only when the transition is tried. */
static const struct state *sure_to_require(const hpsm_chart *chart, const struct plan *plan) {
    if (plan->op != HPSM_CHANGE && plan->op != HPSM_PUSH && plan->op != HPSM_RESET)
        return NULL;
    const struct state *above = plan->scope ? plan->scope : chart->states[plan->target].parent;
    return requirer(line_end(chart, plan), above);
}

/* For a change or a reset. */
static bool may_require(const hpsm_chart *chart, const struct plan *plan) {
    if (!chart->requires_payloads)
        return false;
    const struct state *end = line_end(chart, plan);
    const struct state *above = plan->scope ? plan->scope : chart->states;
    return !is_leaf(end) || end->region != above->region || requirer(end, above);
}

/* Whether `earlier` takes every event that would get as far as `later`. */
static bool hides(const hpsm_chart *chart, const struct transition *earlier,
                  const struct transition *later) {
    const struct plan *plan = &earlier->plan;
    if (plan->checks & (CHECK_POLLED | CHECK_ANY_STATE | CHECK_TIMER | CHECK_GUARD))
        return false;
    /* One transition of a file becomes one for each of its events, and those may overlap. */
    if (earlier->desc.user && earlier->desc.user == later->desc.user &&
        earlier->desc.action == later->desc.action && plan->target == later->plan.target)
        return false;
    if (!plan->op)
        return true;
    if ((plan->op != HPSM_CHANGE && plan->op != HPSM_RESET) || may_require(chart, plan))
        return false;
    /* A change is refused while its target is suspended, and `later` may be meant for that case. */
    if (plan->op == HPSM_CHANGE && !(later->plan.checks & (CHECK_GUARD | CHECK_TIMER)))
        return !chart->shows_stacks && later->plan.op == HPSM_CHANGE;
    return true;
}

/* It looks at only so many of those that are tried first, so that a chart takes linear time. */
static const struct transition *find_hider(const hpsm_chart *chart,
                                           const struct transition *later) {
    enum { MOST_TRIED = 16 };
    const struct state *source = later->source;
    const struct transition *earlier = NULL;
    for (int tried = 0; tried < MOST_TRIED; tried++) {
        if (later->on > 0 && source->has_patterns)
            earlier = hpsm__next_matching(chart, source, later->on, earlier);
        else
            earlier = earlier ? earlier->next_alike : first_on(source, later->on);
        HPSM_ASSERT(earlier); /* `later` is among them. */
        if (earlier == later)
            break;
        if (hides(chart, earlier, later))
            return earlier;
    }
    return NULL;
}

bool hpsm__is_dead(const hpsm_chart *chart, const struct transition *transition,
                   struct refusal *mistake) {
    *mistake = (struct refusal){.code = HPSM_E_PAYLOAD, .transition = transition};
    if (transition->on == HPSM_NO_EVENT && chart->requires_payloads)
        mistake->culprit = sure_to_require(chart, &transition->plan);
    if (mistake->culprit)
        return true;
    mistake->code = HPSM_E_BAD_TRANSITION;
    return find_hider(chart, transition) != NULL;
}

/* Words */

static void say_dead_transition(struct text *text, const hpsm_chart *chart,
                                const struct refusal *mistake) {
    hpsm__say_transition(text, chart, mistake->transition);
    if (mistake->code == HPSM_E_PAYLOAD) {
        hpsm__say(text,
                  " can never enter " NAMED ", as it has no event to carry the payload of " NAMED
                  " that this requires: leave out its target, and ask for the move in its action",
                  mistake->culprit->desc->name, mistake->culprit->desc->payload.name);
        return;
    }
    const struct transition *hider = find_hider(chart, mistake->transition);
    HPSM_ASSERT(hider);
    bool refusable = hider->plan.op == HPSM_CHANGE;
    hpsm__say(text,
              " can never fire%s transition %d %scomes first and has no guard: swap them, or give "
              "that one a guard",
              refusable ? " unless" : ", as", (int)hider->number,
              refusable ? "is refused, as that " : "");
}

static void say_dropped(struct text *text, const hpsm_chart *chart, const struct refusal *mistake) {
    if (mistake->asker)
        hpsm__say(text, "in " NAMED ", ", chart->states[mistake->asker].desc->name);
    hpsm__say_refusal(text, chart, mistake);
    if (mistake->code == HPSM_E_PAYLOAD)
        hpsm__say(text, ": pass HPSM_PAYLOAD(" NAMED ", &value)%s",
                  mistake->culprit->desc->payload.name,
                  mistake->op ? "" : " with the event, or ask for the move in an action");
    else if (mistake->code == HPSM_E_NOTHING_TO_POP)
        hpsm__say(text, ": enter the state with a push, or leave it with a change");
    else if (mistake->code == HPSM_E_BARE_OVERLAY)
        hpsm__say(text, ": push it only from inside its parent, or give it another");
}

void hpsm__describe_mistake(const hpsm_chart *chart, const struct refusal *mistake,
                            hpsm_error *error) {
    struct text text = hpsm__begin_refusal(chart, mistake, error);
    if (mistake->code == HPSM_E_NOT_RUNNING)
        hpsm__say(&text,
                  "a machine was updated but never started, so it has not entered " NAMED
                  ": call hpsm_machine_start first, and check its result",
                  hpsm_state_name(chart, chart->desc.initial));
    else if (!mistake->op && !mistake->id) /* No request was involved. */
        say_dead_transition(&text, chart, mistake);
    else
        say_dropped(&text, chart, mistake);
}

hpsm_result hpsm_machine_mistake(const hpsm_machine *machine, hpsm_error *error) {
    if (!machine)
        return hpsm__fail(error, HPSM_E_ARGUMENT, "there is no machine");
    const hpsm_chart *chart = machine->chart;
    struct refusal mistake = {.code = HPSM_OK};
    if (chart->layout.errors)
        mistake = errors_of(machine)->mistake;
    bool found = mistake.code != HPSM_OK;
    for (size_t i = chart->desc.transition_count; !found && i-- > 0;)
        found = hpsm__is_dead(chart, &chart->transitions[i], &mistake);
    hpsm__succeed(error);
    if (found && error)
        hpsm__describe_mistake(chart, &mistake, error);
    return found ? mistake.code : HPSM_OK;
}
