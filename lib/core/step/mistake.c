#include "mistake.h"

static void note_mistake(const hpsm_machine *m, const struct refusal *mistake) {
    if (m->chart->layout.mistake)
        *(struct refusal *)PART(m, mistake) = *mistake;
    if (m->chart->speak)
        m->chart->speak(m->chart, mistake);
}

/* A player can cause any other refusal, with a double tap or a key at the wrong time. */
static bool is_mistake(const struct refusal *refusal) {
    if (refusal->code == HPSM_E_PAYLOAD)
        return true;
    if (refusal->code == HPSM_E_NOTHING_TO_POP)
        return refusal->op == HPSM_POP;
    if (refusal->code == HPSM_E_BARE_OVERLAY)
        return refusal->op == HPSM_PUSH;
    return refusal->code == HPSM_E_STACK_FULL && refusal->op &&
           !refusal->culprit->parent->has_stack;
}

void hpsm__judge_drop(const hpsm_call *call, const struct refusal *refusal) {
    if (!is_mistake(refusal))
        return;
    const hpsm_machine *m = call->machine;
    struct refusal mistake = *refusal;
    mistake.where = 0;
    /* A transition names its own source. With regions, no one leaf is where the machine is. */
    if (refusal->op == HPSM_POP && call->move.source)
        mistake.where = call->move.source->state;
    else if (refusal->op && !last_state(m)->region)
        mistake.where = last_state(m)->index;
    note_mistake(m, &mistake);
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

/* A state that requires a payload and that the move is sure to enter, or NULL. It follows only the
 * first target and its initial states: the rest is found when the transition is tried. */
static const struct state *sure_to_require(const hpsm_chart *chart, const struct plan *plan) {
    if (plan->op != HPSM_CHANGE && plan->op != HPSM_PUSH && plan->op != HPSM_RESET)
        return NULL;
    const struct state *state = &chart->states[plan->target];
    const struct state *above = plan->scope ? plan->scope : state->parent;
    while (state->kind == STATE_COMPOUND)
        state = &chart->states[*state->initial];
    for (; state != above; state = state->parent)
        if (state->desc->payload.name)
            return state;
    return NULL;
}

/* The first transition from `first` on, of those alike, that nothing but its stack can refuse. */
static const struct transition *first_unconditional(const struct transition *first) {
    const unsigned conditions =
        CHECK_POLLED | CHECK_ANY_STATE | CHECK_TIMER | CHECK_GUARD | CHECK_STACK | CHECK_PAYLOAD;
    while (first && (first->plan.checks & conditions))
        first = first->next_alike;
    return first;
}

/* A change is refused while its target is suspended, so a pop to, a switch or a reset that follows
 * it may be meant for just that case. */
static const struct transition *first_hidden(const struct transition *first) {
    const struct transition *hider = first_unconditional(first);
    const struct transition *later = hider ? hider->next_alike : NULL;
    while (later && hider->plan.op && later->plan.op != HPSM_CHANGE && later->plan.op != HPSM_PUSH)
        later = later->next_alike;
    return later;
}

bool hpsm__find_dead_transition(const hpsm_chart *chart, const struct transition *transition,
                                struct refusal *mistake) {
    *mistake = (struct refusal){.code = HPSM_E_PAYLOAD, .transition = transition};
    if (transition->on == HPSM_NO_EVENT && chart->requires_payloads)
        mistake->culprit = sure_to_require(chart, &transition->plan);
    if (mistake->culprit)
        return true;
    /* Only the first of those alike looks along them, so a whole chart takes linear time. */
    if (transition != first_on(transition->source, transition->on))
        return false;
    *mistake =
        (struct refusal){.code = HPSM_E_BAD_TRANSITION, .transition = first_hidden(transition)};
    return mistake->transition != NULL;
}

/* Words */

static void say_dead_transition(struct text *text, const hpsm_chart *chart,
                                const struct refusal *mistake) {
    const struct transition *dead = mistake->transition;
    hpsm__say_transition(text, chart, dead);
    if (mistake->code == HPSM_E_PAYLOAD)
        hpsm__say(text,
                  " can never enter " NAMED ", as it has no event to carry the payload of " NAMED
                  " that this requires: leave out its target, and ask for the move in its action",
                  mistake->culprit->desc->name, mistake->culprit->desc->payload.name);
    else
        hpsm__say(text,
                  " can never fire, as transition %d comes first and has no guard: swap them, or "
                  "give that one a guard",
                  (int)first_unconditional(first_on(dead->source, dead->on))->number);
}

static void say_dropped(struct text *text, const hpsm_chart *chart, const struct refusal *mistake) {
    if (mistake->where)
        hpsm__say(text, "in " NAMED ", ", chart->states[mistake->where].desc->name);
    hpsm__say_refusal(text, chart, mistake);
    if (mistake->code == HPSM_E_PAYLOAD)
        hpsm__say(text, ": pass HPSM_PAYLOAD(" NAMED ", &value)",
                  mistake->culprit->desc->payload.name);
    else if (mistake->code == HPSM_E_NOTHING_TO_POP)
        hpsm__say(text, ": enter the state with a push, or leave it with a change");
    else if (mistake->code == HPSM_E_BARE_OVERLAY)
        hpsm__say(text, ": push it only from there, or give it another parent");
}

void hpsm__describe_mistake(const hpsm_chart *chart, const struct refusal *mistake,
                            hpsm_error *error) {
    struct text text = hpsm__begin_refusal(chart, mistake, error);
    if (mistake->code == HPSM_E_NOT_RUNNING)
        hpsm__say(&text,
                  "a machine was updated but never started, so it has not entered " NAMED
                  ": call hpsm_machine_start first",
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
    if (chart->layout.mistake)
        mistake = *(const struct refusal *)PART(machine, mistake);
    bool found = mistake.code != HPSM_OK;
    for (size_t i = chart->desc.transition_count; !found && i-- > 0;)
        found = hpsm__find_dead_transition(chart, &chart->transitions[i], &mistake);
    hpsm__succeed(error);
    if (found && error)
        hpsm__describe_mistake(chart, &mistake, error);
    return found ? mistake.code : HPSM_OK;
}
