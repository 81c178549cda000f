/* The transitions that a state offers an event, and whether each is enabled. */
#ifndef HPSM_CORE_CANDIDATE_H
#define HPSM_CORE_CANDIDATE_H

#include "../machine/timers.h"
#include "mistake.h"
#include "plan.h"
#include "refusal.h"
#include "step.h"

static HOT bool has_stack_or_tracer(const hpsm_call *call, const hpsm_machine *m, unsigned may) {
    return is_traced(call, may) || ((may & MAY_STACK) && (m->flags & MACHINE_STACKED));
}

/* What the call's request makes transitions wait for. */
static HOT hpsm_id event_of(const hpsm_call *call, unsigned may) {
    return !(may & EVENTLESS) && call->request.id ? call->request.id : HPSM_NO_EVENT;
}

static HOT void trace_verdict(hpsm_call *call, const struct transition *transition,
                              hpsm_result verdict, const struct slot *source, unsigned may) {
    if (is_traced(call, may))
        hpsm__trace_verdict(call, transition, verdict, source);
}

/* An any-state transition is passed over while its target is active or suspended. */
static APART bool is_redundant(hpsm_call *call, const struct transition *transition) {
    const struct state *target = state_of(call->machine, transition->plan.target);
    call->culprit = target->kind == STATE_HISTORY ? target->parent : target;
    if (!transition->plan.op || hpsm__find_newest(call->machine, call->culprit, 0) == NO_SLOT)
        return false;
    trace_verdict(call, transition, HPSM_E_ON_STACK, NULL, GENERAL);
    return true;
}

static HOT bool guard_agrees(hpsm_call *call, const struct transition *transition,
                             struct slot *source) {
    begin_transition(call, transition, source);
    call->flags |= CALL_NO_MOVE;
    bool agrees = transition->desc.guard(call);
    clear_call_flags(call, CALL_NO_MOVE);
    end_transition(call);
    return agrees;
}

/* The call keeps the first verdict that is not HPSM_OK. Returns whether this one is. */
static SHARED bool note_verdict(hpsm_call *call, const struct transition *transition,
                                hpsm_result verdict, const struct slot *source, unsigned may) {
    trace_verdict(call, transition, verdict, source, may);
    if (verdict != HPSM_OK && !(may & EVENTLESS) && !call->refusal.transition) {
        call->refusal.code = verdict;
        call->refusal.transition = transition;
        call->refusal.culprit = verdict < 0 ? call->culprit : NULL;
    }
    return verdict == HPSM_OK;
}

/* Gives a transition's plan if it is enabled: its timer, its guard and its move's rules all agree,
 * asked in that order. `leaf` may be NULL for the last slot. */
static HOT const struct plan *try_transition(hpsm_call *call, hpsm_machine *m,
                                             const struct transition *transition, struct slot *leaf,
                                             struct move *move, unsigned may) {
    const struct plan *plan = &transition->plan;
    unsigned checks = plan->checks & may;
    if (may & MAY_DETOUR)
        move->inside = leaf;
    else if (may & MAY_STACK)
        leaf = end_of_slots(m) - 1;
    if ((may & MAY_STACK) && (m->flags & MACHINE_STACKED) && plan->op == HPSM_CHANGE &&
        (child_back_to(m, leaf, plan->scope)->flags & SLOT_PUSHED))
        checks |= CHECK_STACK;
    if (FOR_SPEED && (may & (MAY_STACK | MAY_DETOUR)) && !checks && !is_traced(call, may))
        return plan;

    struct slot *source = NULL;
    if (checks & CHECK_SOURCE)
        source = may & (MAY_STACK | MAY_DETOUR) ? slot_back_to(leaf, transition->source)
                                                : machine_part(m, transition->source_slot);
    move->source = source;
    HPSM_ASSERT(source || !(checks & CHECK_TIMER));
    bool too_soon = false;
    if (checks & (CHECK_POLLED | CHECK_ANY_STATE | CHECK_TIMER)) {
        if (((checks & CHECK_POLLED) && !(call->flags & CALL_POLLING)) ||
            ((may & MAY_DETOUR) && (checks & CHECK_ANY_STATE) && is_redundant(call, transition)))
            return NULL;
        too_soon = (checks & CHECK_TIMER) && !is_due(timer_of(m, source, transition), source);
    }

    hpsm_result verdict = HPSM_OK;
    if (too_soon) {
        verdict = HPSM_TOO_SOON;
    } else if ((checks & CHECK_GUARD) && !guard_agrees(call, transition, source)) {
        verdict = HPSM_GUARDED;
    } else if (checks & (CHECK_STACK | CHECK_PAYLOAD)) {
        if (checks & CHECK_STACK) {
            move->plan = *plan;
            verdict = hpsm__plan(call, move, leaf ? leaf : end_of_slots(m) - 1);
            plan = &move->plan;
        } else {
            verdict = check_payload(call, plan, leaf);
        }
        if (RARELY(verdict == HPSM_E_PAYLOAD) && transition->on == HPSM_NO_EVENT)
            hpsm__note_payload_needed(call, transition);
    }
    return note_verdict(call, transition, verdict, source, may) ? plan : NULL;
}

/* The next transition that an event matches after `tried`, which is of `state` or NULL. It climbs
 * from there until a state defers the event. In regions, `asked` says by depth which of a leaf's
 * ancestors an earlier leaf has climbed to. */
static HOT const struct transition *next_candidate(const hpsm_chart *chart,
                                                   const struct state *state,
                                                   const struct transition *tried, hpsm_id event,
                                                   bool *asked, unsigned may) {
    for (;; tried = NULL) {
        if ((may & MAY_DETOUR) && RARELY(state->has_patterns))
            tried = hpsm__next_matching(chart, state, event, tried);
        else
            tried = tried ? tried->next_alike : first_on(state, event);
        if (tried ||
            ((may & MAY_DETOUR) && state->desc->defer && hpsm__defers(chart, state, event)))
            return tried;
        state = state->handler;
        if (!state || (asked && asked[state->depth]))
            return NULL;
        if (asked)
            asked[state->depth] = true;
    }
}

static HOT const struct plan *find_enabled(hpsm_call *call, hpsm_machine *m, struct slot *leaf,
                                           const struct transition *first, struct move *move,
                                           bool *asked, unsigned may) {
    const struct plan *plan;
    while (
        (plan = try_transition(call, m, first, leaf, move, may)) == NULL &&
        (first = next_candidate(m->chart, first->source, first, event_of(call, may), asked, may)))
        continue;
    return plan;
}

/* Takes an eventless transition if one is enabled, after which the machine must settle. */
static HOT bool try_eventless(hpsm_call *call, hpsm_machine *m, const struct state *last,
                              unsigned may) {
    if (!FOR_SPEED || RARELY(has_stack_or_tracer(call, m, may)) || RARELY(!last->first_eventless))
        return hpsm__try_any_eventless(call);
    const struct plan *plan = find_enabled(call, m, NULL, last->first_eventless, &call->move, NULL,
                                           (may & MAY_CHECK) | EVENTLESS);
    if (plan)
        hpsm__execute_plan(call, plan);
    return plan != NULL;
}

#endif
